"""What every adapter does around its SDK, and the lenient reading of what comes back.

The SDK's client gets no credentials but the model's, each request has a deadline, and the SDK's errors
become `ProviderError`.
"""

import json
import logging
import os
import re
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import httpx2

from cyoa_agent.llm import errors
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Call, Json, Prompt, Reply, as_object, well_formed
from cyoa_agent.llm.model import Model
from cyoa_agent.support.errors import UserError

logger = logging.getLogger(__name__)

FETCH_SECONDS = 10
_SDK_VARIABLE = re.compile(r"OPENAI_|ANTHROPIC_(?!OPEN_TELEMETRY)")
_UNSENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.LocalProtocolError)
_ODD_DATA = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_MUST_THINK = re.compile(r"(thinking|reasoning).{0,60}disabled|'none' is not supported|not support 'none'")


@dataclass(slots=True)
class Receipt:
    """What a response has shown so far of its cost, for when it ends badly."""

    seen: Reply | None = None
    """Only its usage and charge count."""
    final: bool = False
    """The usage is complete."""
    generating: bool = False
    """Output has come that the usage does not count."""


class Adapter(ABC):
    sdk: ModuleType
    cache_seconds: float | None = None
    """How long the service keeps an unused prefix. None if no cache is to be expected."""
    renews = False
    """Whether a `Prompt.renewal` is worth sending."""

    def __init__(self, model: Model, make_client: Callable[..., Any]) -> None:
        if model.address.doubt:
            raise UserError(model.address.doubt)
        self._model = model
        self._effort = model.effort
        self._make_client = make_client
        self._connect()

    @abstractmethod
    def body(self, prompt: Prompt) -> Json: ...

    def send(self, prompt: Prompt) -> Reply:
        """Get a reply, or raise `ProviderError`. The caller retries, since it enforces the cost cap.

        If the service rejects an optional setting, the prompt is sent again without it. That is free.
        """
        while True:
            body, receipt = self.body(prompt), Receipt()
            try:
                return self._by_deadline(body, receipt)
            except ProviderError as error:
                if error.status in (400, 422) and not receipt.seen and self._adapt(body, error.body):
                    continue
                error.seen = receipt.seen
                if receipt.final or (error.status and self._model.provider == "openrouter"):
                    error.maybe_billed = False  # OpenRouter bills no error that had no output.
                error.maybe_billed |= receipt.generating and not receipt.final
                raise

    def fetch(self, path: str, body: Json | None) -> Json:
        """A `local_servers.Fetch`. Raises `ProviderError` if the server is not up, or is still loading."""
        url = self._model.base_url.removesuffix("/v1") + path
        try:
            if body is None:
                response = self._client.get(url, cast_to=httpx2.Response, options={"timeout": FETCH_SECONDS})
            else:
                response = self._client.post(url, cast_to=httpx2.Response, body=body)
            return as_object(response.json())
        except self.sdk.APIStatusError as error:
            if error.status_code == 503:
                raise errors.from_response(503, error.body, {}) from None
        except (self.sdk.APITimeoutError, *_ODD_DATA):
            pass
        except (self.sdk.APIConnectionError, httpx2.HTTPError) as error:
            raise _unanswered(error) from None
        return {}

    def close(self) -> None:
        self._client.close()

    @abstractmethod
    def _exchange(self, body: Json, receipt: Receipt) -> Reply:
        """Make one request through the SDK, and keep the receipt up to date."""

    def _adapt(self, body: Json, complaint: str) -> bool:
        """Change the settings to suit a service that rejected `body`. False if none is to blame."""
        if self._effort != "none" or not _MUST_THINK.search(complaint):
            return False
        logger.warning("%s cannot stop thinking, so it plays at effort low", self._model.name)
        self._effort = "low"
        return True

    def _connect(self) -> None:
        model = self._model
        key, headers, query = model.key or "none", model.headers, model.query  # Before they are hidden.
        with _without_sdk_variables():
            self._client = self._make_client(
                api_key=key,
                default_headers=headers,
                default_query=query,
                base_url=model.base_url,
                max_retries=0,
                timeout=model.timeout,
                http_client=self.sdk.DefaultHttpxClient(event_hooks={"request": [self._before_sending]}),
            )

    def _before_sending(self, request: httpx2.Request) -> None:
        """A redirect would carry a tier's headers, which may hold a key, to any server that it names."""
        url, given = request.url, httpx2.URL(self._model.base_url)
        upgraded = url.scheme == "https" and url.netloc == given.netloc
        if url.origin != given.origin and not upgraded:
            target = f"{url.scheme}://{url.netloc.decode()}"
            raise ProviderError(f"the service redirects to {target}; to go there, give that address", "pause")
        self._sent = True

    def _by_deadline(self, body: Json, receipt: Receipt) -> Reply:
        """The SDKs time each read, so a trickle of keep-alives would hold them for ever."""
        result: Future[Reply] = Future()
        self._sent = False

        def work() -> None:
            try:
                result.set_result(self._exchange(body, receipt))
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=work, name="request", daemon=True).start()
        if not wait([result], self._model.deadline).done:
            self.close()  # The thread ends at its next read.
            self._connect()
            raise _unanswered(TimeoutError())
        try:
            return result.result()
        except self.sdk.APIStatusError as error:
            raise errors.from_response(error.status_code, error.body, error.response.headers) from None
        except (self.sdk.APIConnectionError, httpx2.HTTPError) as error:
            raise _unanswered(error) from None
        except self.sdk.APIError as error:
            raise errors.from_response(200, error.body, {}) from None
        except _ODD_DATA as error:
            if not self._sent:
                raise ProviderError(f"the request cannot be sent ({error})", "new chapter") from None
            raise ProviderError("the response is not this API's", "retry", maybe_billed=True) from None


def _unanswered(error: BaseException) -> ProviderError:
    """No complete response came. Only a request that never connected is sure to cost nothing."""
    cause = error.__cause__ if isinstance(error.__cause__, httpx2.HTTPError | ProviderError) else error
    if isinstance(cause, ProviderError):
        return cause
    if isinstance(cause, _UNSENT):
        return ProviderError("the server cannot be reached", "retry")
    if isinstance(cause, httpx2.TimeoutException | TimeoutError):
        return ProviderError("the request timed out", "retry", maybe_billed=True)
    return errors.cut_short()


def unstreamed(response: httpx2.Response) -> Json | None:
    """The body, if a request for a stream was answered without streaming, as some proxies do."""
    if not response.headers.get("content-type", "").startswith("application/json"):
        return None
    body: Json = json.loads(response.read())
    return body


@contextmanager
def _without_sdk_variables() -> Iterator[None]:
    """A new client takes keys, ids and headers from these, and sends them to whatever address it has."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if _SDK_VARIABLE.match(name)}
    try:
        yield
    finally:
        os.environ.update(hidden)


def plain_text(value: object) -> str:
    """The text of a field that should be a string, but may be a list of parts or anything else."""
    if isinstance(value, list):
        return "\n".join(filter(None, map(plain_text, value)))
    if isinstance(value, dict):
        return plain_text(value.get("text"))
    return value if isinstance(value, str) else ""


def amount(value: object) -> float | None:
    """A count or a price, if the value can be one."""
    text = str(value)
    return float(text) if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?(e-[0-9]+)?", text) else None


def read_calls(found: Iterable[tuple[object, object, object]], position: int) -> tuple[Call, ...]:
    """Calls that can be sent back, from each one's id, name and arguments. Servers omit or repeat ids."""
    calls: dict[str, Call] = {}
    for given, name, arguments in found:
        usable = isinstance(given, str) and given.strip() and given not in calls
        call_id = str(given) if usable else f"call_{position}_{len(calls)}"
        tool = re.sub(r"[^A-Za-z0-9_-]", "_", plain_text(name).strip())[:64] or "unnamed"
        calls[call_id] = Call(call_id, tool, _parse_arguments(arguments))
    return tuple(calls.values())


def _parse_arguments(text: object) -> Json | None:
    try:
        value = json.loads(text or "{}", strict=False) if isinstance(text, str) else text
    except (ValueError, RecursionError):
        return None
    return dict(well_formed(value)) if isinstance(value, dict) else None
