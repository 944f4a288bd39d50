"""A folder of runs that is driven through the command line alone, so that any release can be compared."""

import base64
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[2]
TIERS = Path(__file__).with_name("tiers.yaml")
KEYS = dict.fromkeys(("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY"), "stand-in-key-0123456789")
USER_SETTINGS = ("CYOA_", "ANTHROPIC_", "OPENAI_", "OPENROUTER_", "PYTHONPATH")
TIMEOUT_SECONDS = 1800
BASE64_PNG = re.compile(rb"iVBORw0KGg[A-Za-z0-9+/=]+")


class Workspace:
    """Runs this source tree's `cyoa`, or with `python` the one that is installed for that interpreter."""

    def __init__(self, folder, python=None):
        self.folder = Path(folder).absolute()
        self.runs = self.folder / "runs"
        (self.folder / "templates").mkdir(parents=True, exist_ok=True)
        self._command = [python or sys.executable, "-m", "cyoa_agent"]
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(USER_SETTINGS)},
            **KEYS,
            **({} if python else {"PYTHONPATH": str(ROOT)}),
            "CYOA_RUNS_DIR": str(self.runs),
            "CYOA_TIERS": str(TIERS),
            "CYOA_TEMPLATES": str(self.folder / "templates"),
            "XDG_DATA_HOME": str(self.folder / "data"),
        }

    def cyoa(self, *words):
        """Carry out a command, and return its JSON. A run that ends badly is left for the caller to judge."""
        with self._start(*words, "--json") as process:
            try:
                out, err = process.communicate(timeout=TIMEOUT_SECONDS)
            finally:
                process.kill()
        assert out, f"cyoa {words} exited with {process.returncode}:\n{err}"
        return json.loads(out)

    @contextmanager
    def stand_in(self, run):
        """Answer as that run did. Yields the base URL, and a list that gets each request's path and body."""
        with self._start("stand-in", run, "--port", 0) as process:
            try:
                url = process.stdout.readline().strip()
                assert url.startswith("http://127.0.0.1:"), process.stderr.read()
                with _recording_proxy(url.removeprefix("http://")) as proxy:
                    yield proxy
            finally:
                process.kill()

    def _start(self, *words):
        return subprocess.Popen(
            [*self._command, *map(str, words)],
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )


def pixel_hash(png):
    """A picture's identity. Its compressed bytes depend on the platform's zlib."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return hashlib.sha256(repr(image.size).encode() + image.tobytes()).hexdigest()


@contextmanager
def _recording_proxy(address):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            portable = BASE64_PNG.sub(lambda found: pixel_hash(base64.b64decode(found[0])).encode(), body)
            requests.append(f"{self.path} {portable.decode()}")
            with closing(HTTPConnection(address)) as connection:
                connection.request("POST", self.path, body, dict(self.headers))
                response = connection.getresponse()
                content = response.read()
            self.send_response(response.status)
            self.send_header("content-type", response.getheader("content-type"))
            self.send_header("content-length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()
