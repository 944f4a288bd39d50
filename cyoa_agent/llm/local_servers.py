"""Asking a server on the user's machine how large a model is, and how long a context it gives it."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from cyoa_agent.llm.messages import Json, as_object
from cyoa_agent.llm.model import Model

Fetch = Callable[[str, Json | None], Json]
"""From a path beside `/v1`, and a body to post there if any, to the answer, or else to `{}`."""
_SCALES = {"K": 10**3, "M": 10**6, "B": 10**9, "T": 10**12}


class ServerFacts(NamedTuple):
    """Each is None if the server does not say, as an old one or a proxy may not."""

    context: int | None
    parameters: int | None


def ask_server(model: Model, fetch: Fetch) -> ServerFacts:
    said = _of_ollama(model.id, fetch) if model.provider == "ollama" else _of_llama_cpp(model.id, fetch)
    return ServerFacts(*(each if isinstance(each, int) and each > 0 else None for each in said))


def how_to_set_context(model: Model, tokens: int) -> str:
    if model.provider == "llamacpp":
        return f"restart llama-server with -c {tokens}"
    return f"restart Ollama with OLLAMA_CONTEXT_LENGTH={tokens}"


def _of_llama_cpp(name: str, fetch: Fetch) -> tuple[object, object]:
    """The context is that of one slot. A server of one model answers to any name."""
    properties = fetch(f"/props?{urlencode({'model': name})}", None)
    models = _listed(fetch("/v1/models", None), "data") or []
    model = next((each for each in models if each.get("id") == name or len(models) == 1), {})
    context = as_object(properties.get("default_generation_settings")).get("n_ctx")
    return context, as_object(model.get("meta")).get("n_params")


def _of_ollama(name: str, fetch: Fetch) -> tuple[object, object]:
    """It settles on a context when it loads the model, which a request with no prompt makes it do."""
    names = {name.lower(), f"{name.lower()}:latest"}

    def loaded() -> list[Json] | None:
        models = _listed(fetch("/api/ps", None), "models")
        return models and [each for each in models if str(each.get("model")).lower() in names]

    if (found := loaded()) == []:
        fetch("/api/generate", {"model": name, "stream": False})
        found = loaded()
    model = found[0] if found else {}
    size = re.fullmatch(
        r"(\d+(?:\.\d+)?)([KMBT])", str(as_object(model.get("details")).get("parameter_size"))
    )
    return model.get("context_length"), size and round(float(size[1]) * _SCALES[size[2]])


def _listed(page: Json, key: str) -> list[Json] | None:
    entries = page.get(key)
    return list(map(as_object, entries)) if isinstance(entries, list) else None
