"""Answers as JSON that fits a schema, for models that cannot call tools."""

import json
import re
from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.llm.messages import STRINGS, Call, Json, Reply, well_formed
from cyoa_agent.players.model.tools import CHOOSE
from cyoa_agent.store.vfs.paths import PLAN

MAX_SUMMARY_CHARACTERS = 120
MAX_PLAN_CHARACTERS = 600
_THEN = {"type": "array", "items": {"type": "string", "maxLength": 60}, "maxItems": 8}
"""Short, since a small model that is held to a grammar may otherwise never end the list."""


def schema_of(fields: tuple[str, ...], lists: tuple[str, ...] = ()) -> Json:
    """An object with just these fields: strings, or for those in `lists`, lists of strings."""
    properties = {name: STRINGS if name in lists else {"type": "string"} for name in fields}
    return {
        "type": "object",
        "properties": properties,
        "required": list(fields),
        "additionalProperties": False,
    }


FIXED_SCHEMA = schema_of(("summary", "action", "value", "then", "plan"), lists=("then",))
"""For hosted services, where the schema is part of the cached prefix and so must not change."""


def turn_schema(decision: Decision, *, with_plan: bool) -> Json:
    """A schema that only this turn's rows and their values fit. A local server enforces it as a grammar."""

    def shape(rows: list[Row], value: Json | None = None) -> Json:
        properties = {
            "summary": {"type": "string", "maxLength": MAX_SUMMARY_CHARACTERS},
            "action": {"enum": [row.id for row in rows]},
            **({"value": value} if value else {}),
            "then": _THEN,
            **({"plan": {"type": "string", "maxLength": MAX_PLAN_CHARACTERS}} if with_plan else {}),
        }
        required = [name for name in properties if name != "then"]
        return {
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": False,
        }

    bare = [row for row in decision.rows if not (row.value and row.value.required)]
    shapes = [shape([row], value) for row in decision.rows if row.value and (value := _values(row.value))]
    return {"anyOf": [shape(bare), *shapes] if bare else shapes}


def _values(value: Value) -> Json | None:
    """The values that are sure to be valid. None leaves the row to be taken without one."""
    match value.kind:
        case "name":
            return {"type": "string", "pattern": f"^[A-Za-z]{{1,{value.high}}}$"}
        case "count":
            return {"type": "integer", "minimum": value.low, "maximum": value.high}
        case "option" | "member" | "trip" | "list" | "orders" | "tile" if value.options:
            return {"enum": list(value.options)}
    return {"type": "string", "minLength": 1, "maxLength": 60} if value.required else None


def as_calls(reply: Reply) -> Reply:
    """Convert the JSON in a reply's text to tool calls. They have no id, and get no result."""
    answer = find_object(reply.text, "action")
    if answer is None:
        return replace(reply, calls=())
    calls = [Call("", CHOOSE, answer)]
    if isinstance(plan := answer.pop("plan", None), str) and plan.strip():
        calls.insert(0, Call("", "write_file", {"path": PLAN, "content": plan}))
    return replace(reply, calls=tuple(calls))


def find_object(text: str, *keys: str) -> Json | None:
    """The first object with one of these keys, whatever thinking, prose or code fence is around it."""
    text = re.sub(r"(?s)<think>.*?</think>", "", text)
    decoder = json.JSONDecoder(strict=False)
    for brace in re.finditer(r"\{", text):
        try:
            value, _ = decoder.raw_decode(text, brace.start())
        except (ValueError, RecursionError):
            continue
        if any(key in value for key in keys):
            return dict(well_formed(value))
    return None
