"""A request and its answer, in a form that the stand-in's APIs share."""

import hashlib
import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal

from cyoa_agent.llm.messages import Json

CHARACTERS_PER_TOKEN = 3
IMAGE_TOKENS = 1_000
_IMAGE = re.compile(r'(?<!\\)"((?:iVBOR|data:image/)[^"]*)"')
_MARKERS = ("cache_control", "prompt_cache_breakpoint")


@dataclass(frozen=True, slots=True)
class Block:
    """A place where a prefix can end. `digest` and `tokens` cover all of the prompt up to here."""

    digest: str
    tokens: int
    position: int
    """What Anthropic's look back counts: a run of tool calls, or of results, is one."""
    lifetime: float | None
    """Set where the request puts a cache breakpoint."""


@dataclass(slots=True)
class ParsedRequest:
    model: str
    blocks: list[Block] = field(default_factory=list)
    transcript: list[tuple[Literal["user", "assistant"], str]] = field(default_factory=list)
    """The text of each message to the model, and the call ids and text of each reply."""
    schema: Json | None = None
    has_tools: bool = True
    max_output: int = 0
    look_back: int | None = None
    paid_writes: bool = True
    hidden_thinking: int = 0
    """The tokens that the model thinks before it answers, and does not show."""
    system_tokens: int = 0
    """With the tools."""
    account: Collection[str] = ()
    content: str = ""
    """A digest of the prompt so far without the settings, to which a reply's reasoning is bound."""

    @property
    def tokens(self) -> int:
        return self.blocks[-1].tokens if self.blocks else 0

    def tokens_kept(self, context: int) -> int:
        """Ollama drops the oldest messages, and then keeps half its context (ollama/ollama#8531, #17427)."""
        starts = [block.tokens for block in self.blocks[:-1] if block.tokens >= self.system_tokens]
        lengths = (self.system_tokens + self.tokens - start for start in starts)
        return next((length for length in lengths if length <= context), context // 2 + 2)

    def split_output(self, shown: int) -> tuple[int, int]:
        """An answer's shown and hidden tokens. Thinking that reaches the limit leaves room for no more."""
        if self.hidden_thinking >= self.max_output > 0:
            return 0, self.max_output
        return shown, self.hidden_thinking

    def add(self, item: object, lifetime: float | None = None, *, same_position: bool = False) -> None:
        data = _without_markers(item)
        self.content = sign(self.content, data)
        last = self.blocks[-1] if self.blocks else Block(self.model, 0, 0, None)
        position = last.position + (not same_position)
        self.blocks.append(Block(sign(last.digest, data), last.tokens + count(data), position, lifetime))

    def add_text(self, role: Literal["user", "assistant"], text: str) -> None:
        """Add to the transcript, in which all that one side sends in a row is one message."""
        if self.transcript and self.transcript[-1][0] == role:
            text = f"{self.transcript.pop()[1]}\n{text}"
        self.transcript.append((role, text))

    def add_settings(self, settings: object) -> None:
        """Settings take no tokens, but all that follows them is cached under them."""
        last = self.blocks[-1] if self.blocks else Block(self.model, 0, 0, None)
        self.blocks.append(Block(sign(last.digest, settings), last.tokens, last.position, None))

    def set_final_breakpoint(self, lifetime: float) -> None:
        self.blocks[-1] = replace(self.blocks[-1], lifetime=lifetime)


@dataclass(frozen=True, slots=True)
class Answer:
    """What the stand-in says. A call's arguments are sent as they are if they are a string."""

    calls: tuple[tuple[str, Json | str], ...] = ()
    text: str = ""
    reasoning: str = ""
    stop: Literal["done", "truncated", "refused"] = "done"
    tag: str = "0"
    """Goes into its call ids, by which a later request shows how far the turn has got."""

    def numbered_calls(self, prefix: str) -> list[tuple[str, str, str]]:
        """Each call's id, name and arguments."""
        return [
            (f"{prefix}_{self.tag}_{index}", name, given if isinstance(given, str) else dump(given))
            for index, (name, given) in enumerate(self.calls)
        ]


@dataclass(frozen=True, slots=True)
class Bill:
    """A prompt's tokens by what the cache did with them. `hour_writes` is a part of `written`."""

    prompt: int
    read: int = 0
    written: int = 0
    hour_writes: int = 0


@dataclass(frozen=True, slots=True)
class Rendered:
    """A response: whole, and as the events of a stream."""

    whole: Json
    events: list[Json]
    output_tokens: int


def dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def encode(text: str) -> bytes:
    """Half an emoji goes out as a JSON escape."""
    return text.encode("utf-8", "backslashreplace")


def sign(*values: object) -> str:
    return hashlib.blake2b(encode(dump(values)), digest_size=8).hexdigest()


def count(item: object) -> int:
    """Tokens, from the length of the item's JSON. An image counts the same whatever its size."""
    images = _IMAGE.findall(dump(item))
    characters = len(dump(item)) - sum(map(len, images))
    return -(-characters // CHARACTERS_PER_TOKEN) + IMAGE_TOKENS * len(images)


def text_of(content: str | list[Json] | None) -> str:
    if isinstance(content, list):
        return "\n".join(part.get("text", "") for part in content)
    return content or ""


def _without_markers(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_markers(each) for key, each in sorted(value.items()) if key not in _MARKERS}
    return [_without_markers(each) for each in value] if isinstance(value, list) else value
