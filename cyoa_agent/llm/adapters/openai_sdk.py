"""What the two APIs that go through the openai SDK share."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
import openai

from cyoa_agent.llm import errors
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.usage import Usage


class OpenAIAdapter:
    def __init__(self, model: Model) -> None:
        self._model = model
        # A key is always given, or the SDK would send OPENAI_API_KEY to another service.
        self._client = openai.OpenAI(
            api_key=model.key or "none", base_url=model.base_url, max_retries=0, timeout=model.timeout
        )

    def renewal(self, body: Json) -> Json | None:
        return None

    def close(self) -> None:
        self._client.close()


@contextmanager
def as_provider_errors() -> Iterator[None]:
    try:
        yield
    except openai.APIStatusError as error:
        raise errors.from_response(error.status_code, error.body, error.response.headers) from None
    except (openai.APIConnectionError, httpx2.HTTPError) as error:
        raise errors.from_connection(error) from None
    except openai.APIError as error:
        raise errors.from_response(200, error.body, {}) from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise errors.ProviderError("the response is not this API's", "retry", maybe_billed=True) from None


def read_usage(usage: Json | None, prompt: str, output: str) -> Usage | None:
    """These APIs count cached tokens within the prompt; `Usage` counts them apart."""
    if not usage or not usage.get(prompt):
        return None
    details = usage.get(f"{prompt}_details") or {}
    read, written = details.get("cached_tokens") or 0, details.get("cache_write_tokens") or 0
    return Usage(max(0, usage[prompt] - read - written), read, written, usage.get(output) or 0)
