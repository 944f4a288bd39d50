"""Running the viewer."""

import ipaddress
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from cyoa_agent.support.environment import exported
from cyoa_agent.support.errors import UserError
from cyoa_agent.web.app import create_app

NICENESS = 10


class ViewerServer:
    """The viewer's HTTP server. It listens as soon as it is created, so `url` works before `run`."""

    def __init__(self, runs_dir: Path, host: str, port: int, rom: str | None = None) -> None:
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.is_local = ipaddress.ip_address(address).is_loopback
        if address in ("0.0.0.0", "::"):
            address = "localhost"
        self.url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        app = create_app(runs_dir, rom, [host, *exported("CYOA_ALLOWED_HOSTS").split(",")])
        self._server = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=2))

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`."""
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def lower_priority() -> None:
    """Lower this process's priority, so that a run on the same machine gets the processor first."""
    nice: Callable[[int], int] | None = getattr(os, "nice", None)
    if nice:
        with suppress(OSError):
            nice(NICENESS)


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise UserError("--host is empty; give 127.0.0.1, or 0.0.0.0 to serve other machines")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise UserError(
            f"cannot listen on {host[:80]} port {port}: {cause}; give another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
