"""One adapter for each API: from a prompt to a request's body, and from the response to a reply."""

from typing import Protocol

from cyoa_agent.llm.messages import Json, Prompt, Reply
from cyoa_agent.llm.model import Model


class Adapter(Protocol):
    cache_seconds: float | None
    """How long the service keeps an unused prefix. None if no cache is to be expected."""

    def body(self, prompt: Prompt) -> Json: ...

    def send(self, body: Json) -> Reply:
        """Make one request, or raise `ProviderError`. The caller retries, since it enforces the cost cap."""

    def renewal(self, body: Json) -> Json | None:
        """A request that renews the cache of `body` and generates nothing, if one is worth making."""

    def close(self) -> None: ...


def connect(model: Model) -> Adapter:
    """Each SDK takes a second or so to import, so only the one in use is imported."""
    if model.api == "messages":
        from cyoa_agent.llm.adapters.anthropic_messages import MessagesAdapter

        return MessagesAdapter(model)
    if model.api == "responses":
        from cyoa_agent.llm.adapters.openai_responses import ResponsesAdapter

        return ResponsesAdapter(model)
    from cyoa_agent.llm.adapters.openai_chat import ChatAdapter

    return ChatAdapter(model)
