"""The plain data that crosses the boundary of the sandbox's process."""

import json
import marshal
from collections.abc import Callable
from typing import Any, BinaryIO, Literal, NamedTuple, NotRequired, TypedDict

Fields = dict[str, Any]
"""An object's fields, under the names in `script.pyi`. The sandbox hands all of them to the script."""
Answerer = Callable[[list[Any]], Any]
"""The host's answer to a question, which is a topic and its arguments. Both are fit for JSON."""
QUESTION = b"?"
"""Begins a line from the child that is a question, and not its result."""
_SIZE_BYTES = 4
Status = Literal["sleep", "poison", "burn", "freeze", "paralysis"]
Stat = Literal[
    "attack", "defense", "speed", "special", "special_attack", "special_defense", "accuracy", "evasion"
]


def packed(value: Any) -> bytes:
    """A message to the child. `marshal` is several times as fast as JSON, but unsafe for the way back."""
    try:
        body = marshal.dumps(value)
    except ValueError:  # It takes no subclass of a built-in type.
        body = marshal.dumps(json.loads(json.dumps(value)))
    return len(body).to_bytes(_SIZE_BYTES) + body


def unpack_next(stream: BinaryIO) -> Any:
    """Raises `EOFError` once the host has gone."""
    return marshal.loads(stream.read(int.from_bytes(stream.read(_SIZE_BYTES))))


def no_answer(question: list[Any]) -> Any:
    """For a caller whose script is known to ask nothing."""
    raise LookupError(f"nobody is there to answer {question[0]}")


class Action(NamedTuple):
    """Something that a script can do. All but `ask` are legal actions that the host sent."""

    verb: Literal["fight", "switch", "use", "run", "ask"]
    name: str = ""
    """The move, the item or the member's nickname; for `ask`, the reason."""
    row: str = ""
    """The id of the row that carries the action out, with `value` as that row's value."""
    value: str | None = None
    slot: int | None = None
    """The party slot to switch to, or to use the item on. For a move, its target: each foe, then the ally."""
    move: str = ""
    """The move to use the item on."""

    def __str__(self) -> str:
        if self.verb == "ask" and self.name:
            return f"ask ({self.name})"
        return f"{self.verb} {self.name}".strip()


class ScriptInput(TypedDict):
    """One decision of a battle."""

    battle: Fields
    active: int
    """The party slot of `battle.me`."""
    party: list[Fields]
    move_columns: list[str]
    """A member's `moves` are sent as a table with this header, which halves the JSON."""
    foe: Fields
    other_foe: Fields | None
    """In a double battle. Each member then has `other_moves` too, with the figures against this foe."""
    bag: list[Fields]
    legal: list[tuple[Any, ...]]
    """Each has the fields of an `Action`."""
    type_chart: str
    """JSON, which each side keeps parsed: for each pair of types that is not neutral, both and the factor."""
    allowed: NotRequired[list[str]]
    """The guards that the player has lifted for this battle."""


class NameUse(NamedTuple):
    """A string in a script's source."""

    line: int
    text: str
    kind: str
    """`species`, `move` or `item` if it is used as one, and otherwise empty."""
    is_exact: bool
    """It is compared with a plain string, so its case and spaces count."""


class SandboxResult(NamedTuple):
    """What one execution of a script gave: an `action`, or else an `error`."""

    action: Action | None = None
    error: str = ""
    stopped: bool = False
    """The error is a resource limit."""
    missing_key: bool = False
    """The error is an uncaught `KeyError`."""
    printed: str = ""
    memory: str = ""
    """`battle.memory`, to pass to the next decision of the same battle."""
    guard: str = ""
    """The guard that turned the script's action into `ask`, for want of a `battle.allow`."""
    replaced: bool = False
    """The script asked for something that the game does not offer now, and `action` stands in for it."""
    lint_warnings: tuple[str, ...] = ()
    """Names in the source that look misspelled, whether or not their lines ran."""
    lint_errors: tuple[str, ...] = ()
    """Likewise the fields that do not exist."""
    names: tuple[NameUse, ...] = ()

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "SandboxResult":
        data["action"] = Action._make(data["action"]) if data["action"] else None
        data["lint_warnings"], data["lint_errors"] = tuple(data["lint_warnings"]), tuple(data["lint_errors"])
        data["names"] = tuple(map(NameUse._make, data["names"]))
        return cls(**data)
