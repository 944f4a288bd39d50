"""The four tools: how they are described to a model, and how its calls are read and carried out.

A model that cannot call tools answers in JSON that fits a schema, which is then read as calls.
"""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row, Value
from cyoa_agent.llm.messages import STRINGS, Call, Json, Reply, Tool, find_object, well_formed
from cyoa_agent.llm.model import Model
from cyoa_agent.players.base import Choice
from cyoa_agent.players.model.conversation import Conversation
from cyoa_agent.store.trace import CHOOSE, ToolCall
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.store.vfs.paths import PLAN
from cyoa_agent.support.errors import UserError

MAX_FILE_CALLS = 12
"""In one turn."""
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


class TurnCalls:
    """Carries out the calls of one turn."""

    def __init__(self, conversation: Conversation, filesystem: Filesystem, decision: Decision) -> None:
        self._conversation = conversation
        self._filesystem = filesystem
        self._decision = decision
        self._file_calls = 0
        self.mistake = ""
        """Why the last reply has to be corrected. A file call that merely fails is no mistake."""

    def carry_out(self) -> Choice | None:
        """Answer the open calls, files first. A valid choice stays open: the next turn is its result."""
        self.mistake = ""
        unsaved = self.call_files()
        choice = None
        for index, call in list(self._conversation.open_calls.items()):
            try:
                if choice:
                    raise BadCall(
                        f"only one choice is taken a turn, and that was {choice.action}; use `then`"
                    )
                if unsaved and self._conversation.chapter.shown["last"]:
                    raise BadCall("not taken, since a write failed and the chapter ends here")
                choice = self._choice(call)
            except UserError as error:
                self._refuse(index, error)
        if not choice and self.mistake and (unsaved or self._file_calls > MAX_FILE_CALLS):
            # A model distrusts an instruction inside a tool's result.
            first = "Make the write again if it matters, and choose" if unsaved else "Choose now"
            self._conversation.add_correction(f"{first}: {some_rows(self._decision)}")
        return choice

    def call_files(self) -> bool:
        """Answer the open calls that are not choices. True if a write failed."""
        unsaved = False
        for index, call in list(self._conversation.open_calls.items()):
            if call.name == CHOOSE:
                continue
            try:
                self._conversation.answer(index, self._call_file(index, call))
            except BadCall as error:
                self._refuse(index, error)
            except UserError as error:
                self._conversation.answer(index, f"Error: {error}", error=True)
                unsaved |= call.name != "read_file"
        return unsaved

    def _call_file(self, index: int, call: Call) -> str:
        arguments = read_arguments(call.name, call.arguments)
        self._file_calls += 1
        if self._file_calls > MAX_FILE_CALLS:
            raise BadCall(f"a turn allows {MAX_FILE_CALLS} file calls")
        if call.name != "edit_file":
            return call_file_tool(self._filesystem, call.name, arguments)
        content = self._filesystem.edited(arguments["path"], arguments["old"], arguments["new"])
        self._conversation.record_edit(index, arguments["path"], content)
        return self._filesystem.write(arguments["path"], content)

    def _choice(self, call: Call) -> Choice:
        try:
            arguments = read_arguments(call.name, call.arguments)
        except BadCall as error:
            raise BadCall(f"{error}; rows: {some_rows(self._decision)}") from None
        return Choice(
            arguments["action"],
            arguments["value"] or None,
            then=tuple(arguments["then"].splitlines()),
            summary=" ".join(arguments["summary"].split())[:300],
            reasoning="\n".join(self._conversation.thoughts),
            tool_calls=tuple(
                ToolCall(done.name, done.arguments or {}, result)
                for done, result in self._conversation.answered
            ),
        ).as_read(self._decision)

    def _refuse(self, index: int, error: UserError) -> None:
        self.mistake = str(error)
        self._conversation.answer(index, f"Error: {error}", error=True)


MAX_SUMMARY_CHARACTERS = 120
MAX_PLAN_CHARACTERS = 600
_THEN = {"type": "array", "items": {"type": "string", "maxLength": 60}, "maxItems": 8}
"""Short, since a small model that is held to a grammar may otherwise never end the list."""


def schema_of(fields: tuple[str, ...], **others: Json) -> Json:
    """An object with just these fields. Each is a string, unless `others` gives its schema."""
    return _object({name: others.get(name, {"type": "string"}) for name in fields})


def _object(properties: Json, optional: str = "") -> Json:
    required = [name for name in properties if name != optional]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def answer_schema(model: Model, decision: Decision, fields: Collection[str]) -> Json:
    """A schema that only this turn's rows and their values fit. A local server enforces it as a grammar.

    `fields` are any of `summary`, `then` and `plan`. No schema can list a queue's rows, which come later.
    """
    if not model.local:  # The schema is part of the cached prefix, and so must not change.
        names = ("summary", "action", "value", "then", "plan") if fields else ("action", "value")
        return schema_of(names, then=STRINGS)

    def shape(rows: list[Row], value: Json | None = None) -> Json:
        properties = {
            "summary": {"type": "string", "maxLength": MAX_SUMMARY_CHARACTERS},
            "action": {"enum": [row.id for row in rows]},
            "value": value,
            "then": _THEN,
            "plan": {"type": "string", "maxLength": MAX_PLAN_CHARACTERS},
        }
        wanted = {"action", *fields, *(["value"] if value else [])}
        return _object({name: each for name, each in properties.items() if name in wanted}, optional="then")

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
