"""The four tools: how they are described to a model, and how a call to one is read."""

import json
import re
from contextlib import suppress

from cyoa_agent.core.decision import Decision
from cyoa_agent.llm.messages import Json, Tool, well_formed
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.support.errors import UserError

CHOOSE = "choose_action"


TOOLS = (
    Tool(
        CHOOSE,
        "Take one row of the present turn. action: its id. summary: why, in one short sentence. "
        "value: only if the row takes one. then: the rows to take after it, each as `ID VALUE`.",
        ("action", "summary"),
        ("value",),
        lists=("then",),
    ),
    Tool("read_file", "Read a file, or list a folder.", ("path",)),
    Tool("write_file", "Create or replace a file.", ("path", "content")),
    Tool(
        "edit_file",
        "Replace the one occurrence of old in a file with new. An empty old adds new as a last line.",
        ("path", "old", "new"),
    ),
)


class BadCall(UserError):
    """A call names no tool, or its arguments do not fit."""


def read_arguments(name: str, arguments: Json | None) -> dict[str, str]:
    """A call's arguments as text, with an empty text for each that may be left out.

    A list has a line for each entry.
    """
    tool = next((tool for tool in TOOLS if tool.name == name), None)
    if tool is None:
        raise BadCall(f"there is no tool {name[:40]!r}; the tools are {', '.join(t.name for t in TOOLS)}")
    signature = f"{name}({', '.join([*tool.required, *(f'{key}?' for key in tool.optional + tool.lists)])})"
    if arguments is None:
        raise BadCall(f"the arguments are not a JSON object; call {signature} again")
    # A choice without its summary is still a choice, and asking again would cost a request.
    if missing := [key for key in tool.required if arguments.get(key) is None and key != "summary"]:
        raise BadCall(f"`{missing[0]}` is missing; call {signature} again")
    texts = {key: _text(arguments.get(key)) for key in tool.required + tool.optional}
    return texts | {key: "\n".join(_entries(arguments.get(key))) for key in tool.lists}


def _entries(value: object) -> list[str]:
    """Rows with their values. Models also send them as objects, as JSON in a string, or in one string."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            if isinstance(parsed := json.loads(value), list | dict):
                return _entries(well_formed({"then": parsed})["then"])
        return re.split(r"[;\n]", value)
    return [" ".join(_entry(each).split()) for each in (value if isinstance(value, list) else [value])]


def _entry(value: object) -> str:
    if isinstance(value, dict) and "action" in value:
        value = [value["action"], value.get("value")]
    return " ".join(map(_text, value)) if isinstance(value, list) else _text(value)


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def call_file_tool(filesystem: Filesystem, name: str, arguments: dict[str, str]) -> str:
    match name:
        case "read_file":
            return filesystem.read(arguments["path"])
        case "write_file":
            return filesystem.write(arguments["path"], arguments["content"])
    return filesystem.edit(arguments["path"], arguments["old"], arguments["new"])


def some_rows(decision: Decision, count: int = 8) -> str:
    ids = [row.id for row in decision.rows]
    return ", ".join(ids[:count]) + (", ..." if len(ids) > count else "")
