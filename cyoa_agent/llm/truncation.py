"""Detecting a server that cuts a prompt to fit its context, and says nothing, as Ollama does.

The only sign is its count of the prompt's tokens, which is taken after the cut (ollama/ollama#3839). But a
count is also low if it leaves out cached tokens, or if the chat template drops old thinking. So a low count
is put to a test: the prompt is sent again with padding, and only a server that cuts fails to count that.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from cyoa_agent.llm.messages import Message, Prompt, Reply
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import claude_version, provider_of

LEAST_KEPT = 256
"""No server has so small a context. A lower count leaves out the cache, or is made up."""
MARGIN = 128
"""How far the padding goes past the prompt's estimated length."""
_WORD = re.compile(r"[A-Za-z]+|[0-9]+")
"""Each is at least one token."""


def is_too_low(count: int, model: Model, system: str, messages: Sequence[Message]) -> bool:
    """Whether it is less than the prompt's words, or than the last count plus the words added since."""
    is_vendors = provider_of(model.id) not in (None, "openrouter") or claude_version(model.id)
    if is_vendors and not model.local:
        return False  # A vendor's own API refuses a prompt that is too long.
    least = len(_WORD.findall(system))
    for message in messages:
        if isinstance(message, Reply):
            if message.usage and model.provider != "openrouter":  # Each of its hosts counts in its own way.
                least = max(least, message.usage.prompt)
            texts = [str(call.arguments) for call in message.calls] or [message.text]
        else:
            texts = [part.text for part in message]
        least += len(_WORD.findall(" ".join(texts)))
    return LEAST_KEPT <= count < least


def padded(prompt: Prompt, tokens: int) -> Prompt:
    """The padding comes first, so that nothing is found in a cache."""
    return replace(prompt, system="from " * tokens + prompt.system)
