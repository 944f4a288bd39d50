"""From a request's bytes to a response's: checks, faults, the cache and the answer."""

import json
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import ModuleType

from cyoa_agent.devtools.mock_llm import chat_api, faults, messages_api, responses_api
from cyoa_agent.devtools.mock_llm.cache import Cache
from cyoa_agent.devtools.mock_llm.exchange import Answer, Bill, ParsedRequest, Rejected, Rendered, dump
from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.llm.messages import Json

_APIS: dict[str, tuple[str, ModuleType]] = {
    "/v1/messages": ("messages", messages_api),
    "/v1/responses": ("responses", responses_api),
    "/v1/chat/completions": ("chat", chat_api),
}


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    content: bytes
    headers: dict[str, str] = field(default_factory=dict)
    fault: str | None = None
    """`timeout` and `cut-stream` are carried out by the HTTP server."""


@dataclass(frozen=True, slots=True)
class Served:
    """A request that a real service would have charged for, whether or not its answer arrived."""

    bill: Bill
    output_tokens: int
    fault: str | None


@dataclass
class Service:
    responder: ReplayResponder
    fault_every: int = 0
    fault_kinds: Sequence[str] = faults.TRANSIENT
    next_faults: deque[str | None] = field(default_factory=deque)
    """What to do to the coming requests, one each, before `fault_every` applies."""
    streams: bool = True
    """If not, every answer comes whole, as from a proxy that cannot stream."""
    delay: float = 0.0
    """The seconds that the HTTP server waits before each response."""
    clock: Callable[[], float] = time.time
    cache: Cache = field(default_factory=Cache)
    served: list[Served] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    """The errors for invalid requests. Injected faults are not listed."""
    last_body: Json = field(default_factory=dict)
    requests: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def respond(self, path: str, key: str, content: bytes) -> Response:
        name, api = _APIS.get(path.partition("?")[0].removeprefix("/api"), ("", messages_api))
        with self._lock:
            try:
                if not name:
                    raise Rejected(f"There is no {path}.", 404, "not_found_error")
                if not key:
                    raise Rejected("No API key was given.", 401, "authentication_error")
                return self._respond(name, api, key, self._parse(api, content))
            except Rejected as rejected:
                self.rejected.append(str(rejected))
                return _error(api, rejected)

    def _parse(self, api: ModuleType, content: bytes) -> ParsedRequest:
        try:
            self.last_body = json.loads(content)
            request: ParsedRequest = api.parse(self.last_body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Rejected(f"The request is malformed: {error!r}") from None
        return request

    def _respond(self, name: str, api: ModuleType, key: str, request: ParsedRequest) -> Response:
        fault = self._next_fault()
        if rejected := faults.rejection(fault, key, name):
            return _error(api, rejected)
        answer = (
            faults.inject_fault(fault, self.responder.answer(request)) if request.max_output else Answer()
        )
        bill = self.cache.use(request, self.clock())
        rendered: Rendered = api.render(request, answer, bill)
        self.served.append(Served(bill, rendered.output_tokens, fault))
        overloaded = api.error(Rejected("Overloaded.", 502, "overloaded_error", "server_error"))
        if not (self.last_body.get("stream") and self.streams):
            whole = overloaded if fault == "error-in-200" else rendered.whole
            return Response(200, dump(whole).encode(), {"content-type": "application/json"}, fault)
        events = [*rendered.events[:2], overloaded] if fault == "error-in-200" else rendered.events
        stream = "".join(f"event: {event['type']}\ndata: {dump(event)}\n\n" for event in events)
        return Response(200, stream.encode(), {"content-type": "text/event-stream"}, fault)

    def _next_fault(self) -> str | None:
        self.requests += 1
        if self.next_faults:
            return self.next_faults.popleft()
        if not self.fault_every or self.requests % self.fault_every:
            return None
        return self.fault_kinds[(self.requests // self.fault_every - 1) % len(self.fault_kinds)]


def _error(api: ModuleType, rejected: Rejected) -> Response:
    headers = {"content-type": "application/json", **rejected.headers}
    return Response(rejected.status, dump(api.error(rejected)).encode(), headers)
