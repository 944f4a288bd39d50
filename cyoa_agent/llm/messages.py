"""Prompts and replies, in a form that is independent of any provider's API."""

import hashlib
import json
import math
import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from cyoa_agent.llm.usage import Usage

Json = dict[str, Any]
Stop = Literal["done", "truncated", "refused", "overflow"]
STRINGS: Json = {"type": "array", "items": {"type": "string"}}
"""The JSON schema of a list of strings."""
MAX_DEPTH = 32
CHARACTERS_PER_TOKEN = 3
IMAGE_TOKENS = 5_000
FRAMING_TOKENS = 1_000
"""At most what a service adds to a request: role markers, and its own instructions on calling tools."""
_AROUND_A_CALL = re.compile(r"\A(```\w*|\[TOOL_CALLS\]|<\|python_tag\|>)|```\Z")
"""A code fence, and Mistral's and Llama's marks."""


@dataclass(frozen=True, slots=True)
class Call:
    """A tool call. `arguments` is None when the model wrote something other than a JSON object."""

    id: str
    name: str
    arguments: Json | None

    @property
    def arguments_text(self) -> str:
        """Servers parse old calls for their templates, and fail on arguments that are not JSON."""
        return json.dumps(self.arguments or {}, ensure_ascii=False)


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's answer. `raw` is its content in the API's own form, to be sent back unchanged."""

    raw: list[Json]
    calls: tuple[Call, ...] = ()
    text: str = ""
    reasoning: str = ""
    stop: Stop = "done"
    usage: Usage | None = None
    hour_writes: int = 0
    billed_usd: float | None = None
    """The charge, where the service states it."""
    refusal: str = ""
    """The service's reason, if it refused."""
    model: str = ""
    """The model that answered, by the service's word. A router picks one for each request."""

    @property
    def kept(self) -> bool:
        """Whether it joins the conversation. The APIs refuse an empty or unfinished reply sent back."""
        return self.stop == "done" and bool(self.calls or self.text.strip())

    def with_calls_in_text(self) -> "Reply":
        """It still goes back as the text that it was, which a template with no tool calls can show."""
        return self if self.calls else replace(self, calls=calls_in_text(self.text))

    @classmethod
    def from_json(cls, data: Json) -> "Reply":
        calls = tuple(Call(**call) for call in data["calls"])
        return cls(**{**data, "calls": calls, "usage": data["usage"] and Usage(**data["usage"])})


@dataclass(frozen=True, slots=True)
class Part:
    """Part of a message to the model: the result of the tool call `call_id`, or else user text."""

    text: str
    call_id: str | None = None
    error: bool = False
    image: str | None = None
    """A PNG, in base 64."""

    @property
    def image_url(self) -> str:
        return f"data:image/png;base64,{self.image}"


Message = Reply | list[Part]
"""A reply, or everything sent between two replies, with the tool results first."""


@dataclass(frozen=True, slots=True)
class Tool:
    """A tool that a model may call. `required` and `optional` name its parameters that are strings."""

    name: str
    description: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    """Optional parameters that are lists of strings."""

    @property
    def schema(self) -> Json:
        properties: Json = {name: {"type": "string"} for name in self.required + self.optional}
        properties |= dict.fromkeys(self.lists, STRINGS)
        return {"type": "object", "properties": properties, "required": list(self.required)}

    def definition(self, schema_key: str) -> Json:
        return {"name": self.name, "description": self.description, schema_key: self.schema}


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    messages: list[Message]
    schema: Json | None = None
    """The JSON schema that the answer must fit. Without one, the model is given any tools."""
    tools: tuple[Tool, ...] = ()
    renewal: bool = False
    """It only renews the cache, and nothing is to be generated."""


@dataclass(slots=True)
class Transcript:
    """The messages to send, with what is known of their size and of the last request made from them."""

    system: str = ""
    messages: list[Message] = field(default_factory=list)
    last_request: Json = field(default_factory=dict)
    """What the last request's prefix was, and when it was sent."""
    first_tokens: int = 0
    counted_tokens: int = 0
    """The length of the conversation up to its last reply, by the service's count."""
    uncounted_bytes: int = 0
    uncounted_images: int = 0

    @property
    def tokens(self) -> int:
        """About how long the next prompt is."""
        return self.counted_tokens + self.uncounted_bytes // CHARACTERS_PER_TOKEN

    @property
    def most_tokens(self) -> int:
        """The longest that the next prompt can be: no token is shorter than a byte."""
        unknown = self.uncounted_bytes + self.uncounted_images * IMAGE_TOKENS
        return self.counted_tokens + unknown + FRAMING_TOKENS


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def well_formed(value: Any, depth: int = 0) -> Any:
    """The same JSON without what cannot be sent or stored: half an emoji, `NaN`, endless nesting."""
    if isinstance(value, str):
        return (
            value if value.isascii() else value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )
    if depth > MAX_DEPTH or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if isinstance(value, dict):
        return {well_formed(key): well_formed(each, depth + 1) for key, each in value.items()}
    return [well_formed(each, depth + 1) for each in value] if isinstance(value, list) else value


def find_object(text: str, *keys: str) -> Json | None:
    """The first object with one of any given keys, whatever thinking, prose or code fence is around it."""
    text = re.sub(r"(?s)<think>.*?</think>", "", text)
    decoder = json.JSONDecoder(strict=False)
    for brace in re.finditer(r"\{", text):
        try:
            value, _ = decoder.raw_decode(text, brace.start())
        except (ValueError, RecursionError):
            continue
        if not keys or any(key in value for key in keys):
            return dict(well_formed(value))
    return None


def calls_in_text(text: str) -> tuple[Call, ...]:
    """Those that a server has left unparsed: each in `<tool_call>` tags, or else the whole text as JSON.

    They have no id. One that is only mentioned, in prose or in thinking, is no call.
    """
    text = text.rpartition("</think>")[2].strip()
    tagged = re.findall(r"(?s)<tool_call>(.*?)(?:</tool_call>|\Z)", text)
    calls = []
    for block in () if text.startswith("<think>") else tagged or [_AROUND_A_CALL.sub("", text)]:
        found = _parsed(block)
        for each in map(as_object, found if isinstance(found, list) else [found]):
            each = as_object(each.get("function")) or each
            arguments = each.get("arguments", each.get("parameters"))
            arguments = _parsed(arguments) if isinstance(arguments, str) else arguments
            if tagged or (isinstance(each.get("name"), str) and arguments is not None):
                named = re.search(r'"name":\s*"(\w+)"', block)  # For the error, if it is not JSON.
                name = str(each.get("name") or (named[1] if named else "unnamed"))
                calls.append(Call("", name, arguments if isinstance(arguments, dict) else None))
    return tuple(calls)


def _parsed(text: str) -> Any:
    try:
        return well_formed(json.loads(text, strict=False))
    except (ValueError, RecursionError):
        return None


def digest(value: object) -> str:
    return hashlib.blake2b(json.dumps(value).encode(), digest_size=6).hexdigest()
