"""One adapter for each API: from a prompt to a request's body, and from the response to a reply."""

from typing import TYPE_CHECKING

from cyoa_agent.llm.model import Model

if TYPE_CHECKING:
    from cyoa_agent.llm.adapters.base import Adapter


def connect(model: Model) -> "Adapter":
    """Each SDK takes a second or so to import, so only the one in use is imported."""
    if model.api == "messages":
        from cyoa_agent.llm.adapters.anthropic_messages import MessagesAdapter

        return MessagesAdapter(model)
    from cyoa_agent.llm.adapters.openai_apis import ChatAdapter, ResponsesAdapter

    return ResponsesAdapter(model) if model.api == "responses" else ChatAdapter(model)
