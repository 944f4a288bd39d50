"""The process in which scripts run: a line of JSON in, a line of JSON out."""

import contextlib
import json
import os
import signal
import sys
from typing import BinaryIO

from battle_sandbox import limits
from battle_sandbox.child.budget import OUT_OF_MEMORY
from battle_sandbox.child.runner import execute
from battle_sandbox.data import SandboxResult

_BLOCKED_EVENTS = (
    "open",
    "import",
    "os.",
    "socket.",
    "subprocess.",
    "ctypes.",
    "shutil.",
    "winreg.",
    "_winapi.",
)


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # Until now it was the pipe for replies.
    confine()
    serve(sys.stdin.buffer, sys.stdout.buffer, timed=True)


def confine() -> None:
    """Irreversibly drop access to files, processes and the network, in case a script escapes the policy."""
    os.environ.clear()
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        caps = dict.fromkeys(
            (resource.RLIMIT_CORE, resource.RLIMIT_FSIZE, resource.RLIMIT_NOFILE, resource.RLIMIT_NPROC), 0
        )
        for cap, limit in {**caps, resource.RLIMIT_AS: limits.MAX_MEGABYTES << 20}.items():
            with contextlib.suppress(ValueError, OSError):  # macOS refuses the cap on memory.
                resource.setrlimit(cap, (limit, limit))
    sys.addaudithook(block_system_access)


def block_system_access(event: str, _: object) -> None:
    if event.startswith(_BLOCKED_EVENTS):
        raise PermissionError(f"a script has no access to files, processes or the network ({event})")


def serve(requests: BinaryIO, replies: BinaryIO, timed: bool = False) -> None:
    """Say that the process is ready, then answer each request until the input ends."""
    replies.write(b"ready\n")
    replies.flush()
    for request in requests:
        if timed and sys.platform != "win32":
            # The signal's default action ends the process, even inside one long call into C.
            signal.setitimer(signal.ITIMER_PROF, limits.MAX_CPU_SECONDS)
        try:
            result = execute(**json.loads(request))
        except MemoryError:
            result = SandboxResult(error=OUT_OF_MEMORY, stopped=True)
        replies.write(json.dumps(result.to_json()).encode() + b"\n")
        replies.flush()
