"""The viewer as an ASGI application. Every route only reads."""

import ipaddress
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from anyio import to_thread
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cyoa_agent.support.errors import UserError
from cyoa_agent.web.frame_pool import FramePool
from cyoa_agent.web.rendering import STATIC, render
from cyoa_agent.web.routes import api, evals, live, overview, run
from cyoa_agent.web.run_index import NotFound, RunIndex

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


def create_app(runs_dir: Path, rom: str | None = None, host_names: Iterable[str] = ()) -> Starlette:
    app = Starlette(
        routes=[
            *overview.ROUTES,
            *evals.ROUTES,
            *run.ROUTES,
            *api.ROUTES,
            *live.ROUTES,
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(_SecurityMiddleware, host_names=host_names)],
        exception_handlers=dict.fromkeys([UserError, OSError, HTTPException], _error_page),
        lifespan=_lifespan,
    )
    app.state.run_index = RunIndex(runs_dir, rom)
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = PAGE_THREADS
    app.state.frame_pool = FramePool()
    try:
        yield
    finally:
        app.state.frame_pool.close()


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
