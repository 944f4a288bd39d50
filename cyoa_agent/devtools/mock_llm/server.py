"""The stand-in's HTTP server. It listens on loopback only."""

import select
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cyoa_agent.devtools.mock_llm.service import Service

HOST = "127.0.0.1"
KEEP_ALIVE_SECONDS = 0.05
SILENT_SECONDS = 2.0
"""How long a `timeout` fault says nothing before it hangs up, unless the client does so first."""


@contextmanager
def serving(service: Service, port: int = 0) -> Iterator[str]:
    """Serve from a thread, and yield the base URL."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):  # A client may be killed at any moment.
                super().handle()

        def do_POST(self) -> None:
            length = int(self.headers.get("content-length", 0))
            content = self.rfile.read(length)
            if len(content) < length:
                self.close_connection = True
                return
            key = self.headers.get("x-api-key") or self.headers.get("authorization", "").partition(" ")[2]
            headers = {name.lower(): value for name, value in self.headers.items()}
            response = service.respond(self.path, key, content, headers)
            if service.delay:
                select.select([self.connection], [], [], service.delay)  # Or until the client hangs up.
            self.close_connection = response.fault in ("timeout", "cut-stream", "keep-alive")
            if response.fault == "keep-alive":
                self._keep_alive(response.headers["content-type"])
                return
            if response.fault == "timeout":
                select.select([self.connection], [], [], SILENT_SECONDS)
                return
            self.send_response(response.status)
            for name, value in {**response.headers, "content-length": str(len(response.content))}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(response.content[: len(response.content) // (2 if self.close_connection else 1)])

        def _keep_alive(self, content_type: str) -> None:
            """Say nothing, again and again, until the client hangs up."""
            self.send_response(200)
            self.send_header("content-type", content_type)
            self.end_headers()
            while not select.select([self.connection], [], [], KEEP_ALIVE_SECONDS)[0]:
                self.wfile.write(b": keep-alive\n\n" if "stream" in content_type else b"\n")

        def log_message(self, format: str, *args: object) -> None:
            pass

    with ThreadingHTTPServer((HOST, port), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()
