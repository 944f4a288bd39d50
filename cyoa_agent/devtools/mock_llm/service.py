"""From a request's bytes to a response's: checks, faults, the cache and the answer.

The HTTP server in front of it listens on loopback only.
"""

import re
import select
import threading
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import ModuleType

from cyoa_agent.devtools.mock_llm import chat_api, faults, messages_api, responses_api
from cyoa_agent.devtools.mock_llm.exchange import Answer, Bill, ParsedRequest, Rendered, dump, encode
from cyoa_agent.devtools.mock_llm.responder import ReplayResponder
from cyoa_agent.devtools.mock_llm.rules import Cache, Rejected, check_account, load, price
from cyoa_agent.llm.messages import Json

_APIS: dict[str, tuple[str, ModuleType]] = {
    "/v1/messages": ("messages", messages_api),
    "/v1/responses": ("responses", responses_api),
    "/v1/chat/completions": ("chat", chat_api),
    "/v1beta/openai/chat/completions": ("chat", chat_api),
}
_LOAD = "/api/generate"
HOST = "127.0.0.1"
KEEP_ALIVE_SECONDS = 0.05
SILENT_SECONDS = 2.0
"""How long a `timeout` fault says nothing before it hangs up, unless the client does so first."""


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    content: bytes
    headers: dict[str, str] = field(default_factory=dict)
    fault: str | None = None
    """`timeout`, `keep-alive` and `cut-stream` are carried out by the HTTP server."""


@dataclass(frozen=True, slots=True)
class Served:
    """A request that a real service would have charged for, whether or not its answer arrived."""

    bill: Bill
    output_tokens: int
    usd: float
    was_cut: bool


@dataclass
class Service:
    responder: ReplayResponder
    fault_every: int = 0
    fault_kinds: Sequence[str] = faults.TRANSIENT
    delay: float = 0.0
    """The seconds that the HTTP server waits before each response."""
    account: Collection[str] = ()
    """Any of `rules.ACCOUNTS`."""
    context: int = 0
    """If not 0, a longer prompt is cut in silence. A client that asks is told, as by a local server."""
    parameters: int = 8 * 10**9
    """The size of its model, which a client is told with the context."""
    clock: Callable[[], float] = time.time
    cache: Cache = field(default_factory=Cache)
    served: list[Served] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    """The errors for invalid requests. Injected faults are not listed."""
    last_body: Json = field(default_factory=dict)
    requests: int = 0
    _loaded: list[str] = field(default_factory=list)
    _refused: str = ""
    """The digest of the conversation that the last request was refused in."""
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def billed_usd(self) -> float:
        return sum(served.usd for served in self.served)

    def describe(self, path: str, content: bytes) -> Response:
        """What llama.cpp and Ollama say of themselves. Ollama lists a model only once it is loaded."""
        if path == _LOAD:
            name = load(content)["model"]
            self._loaded.append(name if ":" in name else f"{name}:latest")
        facts = {
            "context_length": self.context,
            "details": {"parameter_size": f"{self.parameters / 1e9:.1f}B"},
        }
        models = [{"name": name, "model": name, **facts} for name in self._loaded]
        pages = {
            "/props": {"default_generation_settings": {"n_ctx": self.context}},
            "/v1/models": {"data": [{"id": "model.gguf", "meta": {"n_params": self.parameters}}]},
            "/api/ps": {"models": models},
        }
        page = (
            (pages | {_LOAD: {"done_reason": "load"}}).get(path.partition("?")[0]) if self.context else None
        )
        return Response(200 if page else 404, encode(dump(page)), {"content-type": "application/json"})

    def respond(self, path: str, key: str, content: bytes, headers: Mapping[str, str]) -> Response:
        """The headers' names are in lower case."""
        name, api = _APIS.get(path.partition("?")[0].removeprefix("/api"), ("", messages_api))
        with self._lock:
            try:
                if not name:
                    raise Rejected(f"There is no {path}.", 404, "not_found_error")
                if not key:
                    raise Rejected("No API key was given.", 401, "authentication_error")
                request = self._parse(api, content)
                request.account, request.has_tools = self.account, bool(self.last_body.get("tools"))
                check_account(self.account, name, self.last_body, headers)
                return self._respond(name, api, key, request)
            except Rejected as rejected:
                self.rejected.append(rejected.message)
                return _error(api, rejected, str(self.last_body.get("model")))

    def _parse(self, api: ModuleType, content: bytes) -> ParsedRequest:
        try:
            self.last_body = dict(load(content))
            request: ParsedRequest = api.parse(self.last_body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Rejected(f"The request is malformed: {error!r}") from None
        return request

    def _respond(self, name: str, api: ModuleType, key: str, request: ParsedRequest) -> Response:
        self.requests += 1
        fault = self.next_fault()
        if rejected := faults.rejection(fault, key, name, request.model, self.clock()):
            return _error(api, rejected, request.model)
        if fault in faults.IN_STREAM:
            return self._fail_late(name, api, request, fault)
        answer = self._answer(request, fault) if request.max_output else Answer()
        bill = self.cache.use(request, self.clock())
        if 0 < self.context < request.tokens:
            bill = Bill(request.tokens_kept(self.context))
        rendered: Rendered = api.render(request, answer, bill)
        self._charge(request, bill, rendered.output_tokens)
        return self._success(rendered.whole, rendered.events, fault)

    def _answer(self, request: ParsedRequest, fault: str | None) -> Answer:
        digests = [block.digest for block in request.blocks]
        has_replies = any(role == "assistant" for role, _ in request.transcript)
        if self._refused in (digests if has_replies else digests[:-1]):
            fault = "refused"  # Only a new conversation is answered again.
        self._refused = digests[-1] if fault == "refused" else ""
        answer = faults.inject_fault(fault, _answer_to_probe(request) or self.responder.answer(request))
        if fault == "rambling":
            request.hidden_thinking = faults.RAMBLING_TOKENS
        if request.hidden_thinking >= request.max_output:
            return replace(answer, calls=(), text="", stop="truncated")
        return answer

    def _fail_late(self, name: str, api: ModuleType, request: ParsedRequest, fault: str) -> Response:
        """Only a Messages stream has reported usage by then, and only that is billed."""
        bill = Bill(request.tokens)
        if name == "messages" and self.is_streamed():
            bill = self.cache.use(request, self.clock())
            self._charge(request, bill, 1)
        error = api.error(faults.IN_STREAM[fault], request.model)
        return self._success(error, [*api.render(request, Answer(), bill).events[:1], error], fault)

    def _charge(self, request: ParsedRequest, bill: Bill, output_tokens: int) -> None:
        fee = chat_api.BYOK_FEE if "byok" in self.account and "/" in request.model else 0
        usd = price(request.model, bill, output_tokens) * (1 + fee)
        self.served.append(Served(bill, output_tokens, usd, bill.prompt < request.tokens))

    def is_streamed(self) -> bool:
        return bool(self.last_body.get("stream"))

    def _success(self, whole: object, events: list[Json], fault: str | None) -> Response:
        if not self.is_streamed():
            return Response(200, encode(dump(whole)), {"content-type": "application/json"}, fault)
        stream = "".join(f"event: {event['type']}\ndata: {dump(event)}\n\n" for event in events)
        return Response(200, encode(stream), {"content-type": "text/event-stream"}, fault)

    def next_fault(self) -> str | None:
        if not self.fault_every or self.requests % self.fault_every:
            return None
        return self.fault_kinds[(self.requests // self.fault_every - 1) % len(self.fault_kinds)]


def _answer_to_probe(request: ParsedRequest) -> Answer | None:
    """`cyoa doctor --model` asks for a word, and shows no turn."""
    said = request.transcript[-1][1] if request.transcript else ""
    if not (asked := re.search(r"(?:Call the tool `(\w+)`|Answer in JSON) with the word `(\w+)`", said)):
        return None
    arguments = {"word": asked[2]}
    if asked[1]:
        return Answer(((asked[1], arguments),), reasoning="A test.", tag=asked[2])
    return Answer(text=dump(arguments))


def _error(api: ModuleType, rejected: Rejected, model: str) -> Response:
    headers = {"content-type": "application/json", **rejected.headers}
    return Response(rejected.status, encode(dump(api.error(rejected, model))), headers)


@contextmanager
def serving(service: Service, port: int = 0) -> Iterator[str]:
    """Serve from a thread, and yield the base URL."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):  # A client may be killed at any moment.
                super().handle()

        def do_GET(self) -> None:
            self._send(service.describe(self.path, b""))

        def do_POST(self) -> None:
            length = int(self.headers.get("content-length", 0))
            content = self.rfile.read(length)
            if len(content) < length:
                self.close_connection = True
                return
            if self.path == _LOAD:
                self._send(service.describe(self.path, content))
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
            self._send(response)

        def _send(self, response: Response) -> None:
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
