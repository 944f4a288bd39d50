"""The viewer as an ASGI application, and the server that runs it. Every route only reads."""

import ipaddress
import logging
import os
import re
import socket
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Any

import uvicorn
from anyio import to_thread
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cyoa_agent.support.environment import exported
from cyoa_agent.support.errors import UserError
from cyoa_agent.web import api, pages
from cyoa_agent.web.caches import FramePool
from cyoa_agent.web.rendering import STATIC, render
from cyoa_agent.web.request import NotFound, ViewerRequest

PAGE_THREADS = 4
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
NICENESS = 10


def create_app(runs_dir: Path, rom: str | None = None, host_names: Iterable[str] = ()) -> Starlette:
    routes = [_route(path, view) for path, view in (pages.ROUTES | api.ROUTES).items()]
    app = Starlette(
        routes=[*routes, Mount("/static", StaticFiles(directory=STATIC))],
        middleware=[Middleware(_SecurityMiddleware, host_names=host_names)],
        exception_handlers=dict.fromkeys([UserError, OSError, HTTPException], _error_page),
        lifespan=_lifespan,
    )
    app.state.runs_dir, app.state.rom, app.state.cartridges = runs_dir, rom, {}
    return app


def _route(path: str, view: Callable[[ViewerRequest], Any]) -> Route:
    async def endpoint(plain: Request) -> Any:
        request = ViewerRequest(plain.scope, plain.receive)
        return await (view(request) if iscoroutinefunction(view) else to_thread.run_sync(view, request))

    return Route(path, endpoint)


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = PAGE_THREADS
    with closing(FramePool()) as app.state.frame_pool:
        yield


def _error_page(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if status == 404 else "The viewer only reads."
    else:
        status, message = 404 if isinstance(error, NotFound) else 409, str(error)
    return HTMLResponse(render("error.html", run=None, message=message), status)


class _SecurityMiddleware:
    """Sets the security headers, and refuses a host name that it was not given, against DNS rebinding.

    An IP address cannot be rebound, so any is answered. Starlette's `TrustedHostMiddleware` cannot do that.
    """

    def __init__(self, app: ASGIApp, host_names: Iterable[str]) -> None:
        self._app = app
        self._names = {"localhost", *map(_without_port, host_names)} - {""}

    def _answers(self, host: str) -> bool:
        name = _without_port(host)
        try:
            ipaddress.ip_address(name.strip("[]"))
        except ValueError:
            return name in self._names
        return True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not self._answers(Headers(scope=scope).get("host", "")):
            advice = "Open this as localhost or by its IP address, or put its name in CYOA_ALLOWED_HOSTS."
            app = PlainTextResponse(advice, 400)
        await app(scope, receive, send_with_headers)


def _without_port(host: str) -> str:
    return re.sub(r":\d*$", "", host.strip().lower())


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
        errors = logging.getLogger("uvicorn.error")
        errors.addFilter(self._is_worth_logging)
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])
        errors.removeFilter(self._is_worth_logging)

    def _is_worth_logging(self, record: logging.LogRecord) -> bool:
        """Stopping cancels each request that is still being rendered, which uvicorn takes for a crash."""
        return not self._server.should_exit

    def stop(self) -> None:
        self._server.should_exit = True


def lower_priority() -> None:
    """Lower this process's priority, so that a run on the same machine gets the processor first."""
    if hasattr(os, "nice"):
        with suppress(OSError):
            os.nice(NICENESS)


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
