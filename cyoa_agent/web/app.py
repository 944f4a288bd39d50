"""The viewer as an ASGI application. Every route only reads."""

import ipaddress
from collections.abc import AsyncIterator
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


def create_app(runs_dir: Path, rom: str | None = None, local_only: bool = True) -> Starlette:
    app = Starlette(
        routes=[
            *overview.ROUTES,
            *evals.ROUTES,
            *run.ROUTES,
            *api.ROUTES,
            *live.ROUTES,
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(_SecurityMiddleware, local_only=local_only)],
        exception_handlers=dict.fromkeys([UserError, OSError, HTTPException], _error_page),
        lifespan=_lifespan,
    )
    app.state.run_index = RunIndex(runs_dir, rom)
    return app


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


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
    """Sets the security headers. On loopback it also refuses other host names, against DNS rebinding.

    Starlette's `TrustedHostMiddleware` takes a list of names, and so cannot allow all of 127.0.0.0/8.
    """

    def __init__(self, app: ASGIApp, local_only: bool) -> None:
        self._app = app
        self._local_only = local_only

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http" and self._local_only:
            host = Headers(scope=scope).get("host", "")
            if not (is_loopback(host) or is_loopback(host.rpartition(":")[0])):
                app = PlainTextResponse("Open this as localhost, or start the viewer with --host.", 400)
        await app(scope, receive, send_with_headers)
