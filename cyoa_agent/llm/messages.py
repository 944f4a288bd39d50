"""Prompts and replies, in a form that is independent of any provider's API."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

from cyoa_agent.llm.usage import Usage

Json = dict[str, Any]
Stop = Literal["done", "truncated", "refused", "overflow"]


@dataclass(frozen=True, slots=True)
class Call:
    """A tool call. `arguments` is None when the model wrote something other than a JSON object."""

    id: str
    name: str
    arguments: Json | None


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

    @property
    def kept(self) -> bool:
        """Whether it joins the conversation. The APIs refuse an empty or unfinished reply sent back."""
        return self.stop == "done" and bool(self.calls or self.text.strip())

    def to_json(self) -> Json:
        return asdict(self)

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
    """A tool that a model may call. Every parameter is a string."""

    name: str
    description: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    @property
    def schema(self) -> Json:
        properties = {name: {"type": "string"} for name in self.required + self.optional}
        return {"type": "object", "properties": properties, "required": list(self.required)}


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    messages: list[Message]
    schema: Json | None = None
    """The JSON schema that the answer must fit. Without one, the model is given the tools."""
    tools: tuple[Tool, ...] = ()


def parse_arguments(text: object) -> Json | None:
    try:
        value = json.loads(text or "{}", strict=False) if isinstance(text, str) else text
    except (ValueError, RecursionError):
        return None
    return well_formed(value) if isinstance(value, dict) else None


def well_formed(value: Json) -> Json:
    """The same data without lone surrogates, which cannot be sent or stored."""
    cleaned: Json = json.loads(json.dumps(value, ensure_ascii=False).encode("utf-8", "replace"))
    return cleaned
