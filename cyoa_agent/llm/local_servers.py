"""Asking a server on the user's machine how long a context it gives a model."""

from collections.abc import Callable
from urllib.parse import urlencode

from cyoa_agent.llm.messages import Json, as_object
from cyoa_agent.llm.model import Model

Fetch = Callable[[str, Json | None], Json]
"""From a path beside `/v1`, and a body to post there if any, to the answer, or else to `{}`."""


def served_context(model: Model, fetch: Fetch) -> int | None:
    """None if the server does not say, as an old one or a proxy may not."""
    tokens = _of_ollama(model.id, fetch) if model.provider == "ollama" else _of_llama_cpp(model.id, fetch)
    return tokens if isinstance(tokens, int) and tokens > 0 else None


def how_to_set_context(model: Model, tokens: int) -> str:
    if model.provider == "llamacpp":
        return f"restart llama-server with -c {tokens}"
    return f"restart Ollama with OLLAMA_CONTEXT_LENGTH={tokens}"


def _of_llama_cpp(name: str, fetch: Fetch) -> object:
    """That of one slot. A server of several models has to be told which."""
    properties = fetch(f"/props?{urlencode({'model': name})}", None)
    return as_object(properties.get("default_generation_settings")).get("n_ctx")


def _of_ollama(name: str, fetch: Fetch) -> object:
    """It settles on a context when it loads the model, which a request with no prompt makes it do."""
    names = {name.lower(), f"{name.lower()}:latest"}

    def loaded() -> list[Json] | None:
        models = fetch("/api/ps", None).get("models")
        if not isinstance(models, list):
            return None
        return [each for each in map(as_object, models) if str(each.get("model")).lower() in names]

    if (found := loaded()) == []:
        fetch("/api/generate", {"model": name, "stream": False})
        found = loaded()
    return found[0].get("context_length") if found else None
