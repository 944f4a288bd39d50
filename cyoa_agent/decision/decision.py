"""A decision: its rows, the values that they take, and which row an answer selects."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from cyoa_agent.decision.obstacle import Obstacle
from cyoa_agent.decision.tiles import split_tile, tile_of
from cyoa_agent.decision.view import View
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, fold, nearest

Kind = Literal[
    "overworld", "battle", "question", "naming", "learn-move", "mart", "pc", "bag", "party", "menu"
]


class InvalidChoice(UserError):
    """The answer selects no row, or gives a value that its row cannot take. Nothing was pressed."""


@dataclass(frozen=True, slots=True)
class Value:
    """The value that a row takes.

    | kind | the value is |
    |---|---|
    | `name` | up to `high` of the characters in `options[0]` |
    | `count` | a whole number from `low` to `high` |
    | `option` | one of `options` |
    | `list` | `OPTION [COUNT]`, one or more, with commas between; any word, if there are no `options` |
    | `row` | `ID [VALUE]`: an answer to `rows`, the menu that this row would open |
    | `text` | any words; cut to `high` characters |
    | `tile` | `X,Y`, one of `options` |
    | `tile_text` | a `tile`, and then a `text`, which may be empty |
    """

    kind: Literal["name", "count", "option", "list", "row", "text", "tile", "tile_text"]
    required: bool = True
    options: tuple[str, ...] = ()
    low: int = 1
    high: int = 99
    rows: tuple["Row", ...] = ()
    unavailable: tuple["Unavailable", ...] = ()

    def read(self, text: str) -> str:
        """The value in its one spelling, or `InvalidChoice`."""
        match self.kind:
            case "name":
                return self._name(text)
            case "count":
                return str(self._count(text))
            case "option":
                return self._option(text)
            case "list":
                return self._list(text)
            case "row":
                return self._row(text)
            case "text":
                return self._text(text)
            case "tile" | "tile_text":
                return self._tile(text)

    def _text(self, text: str) -> str:
        return " ".join("".join(c if c.isprintable() else " " for c in text).split())[: self.high].strip()

    def _tile(self, text: str) -> str:
        tile, words = split_tile(text)
        if not tile:
            raise InvalidChoice(f"give a tile as X,Y, such as {self.options[0]}")
        if tile not in self.options:
            close = sorted(self.options, key=lambda option: math.dist(tile_of(option), tile_of(tile)))
            raise InvalidChoice(f"{tile} is not possible here; nearest: {' '.join(close[:4])}")
        return f"{tile} {self._text(words)}".strip() if self.kind == "tile_text" else tile

    def _name(self, text: str) -> str:
        if len(text) > self.high:
            raise InvalidChoice(f"a name has at most {self.high} characters")
        if odd := sorted(set(text) - set(self.options[0])):
            others = "".join(c for c in self.options[0] if not c.isalpha() and c != " ")
            raise InvalidChoice(f"the keyboard has no {odd[0]!r}, only letters, spaces and {others}")
        return text

    def _count(self, text: str) -> int:
        digits = re.fullmatch(r"[xX×L]?\s*([0-9]{1,6})", text)
        if not digits or not self.low <= int(digits[1]) <= self.high:
            raise InvalidChoice(f"{text[:40]!r} is not a whole number from {self.low} to {self.high}")
        return int(digits[1])

    def _option(self, text: str) -> str:
        if found := find(text, self.options):
            return found
        starts = [option for option in self.options if fold(text) and fold(option).startswith(fold(text))]
        if len(starts) == 1:
            return starts[0]
        close = ", ".join(nearest(text, self.options, 6))
        raise InvalidChoice(f"{text[:40]!r} is not possible here; nearest: {close}")

    def _list(self, text: str) -> str:
        entries = []
        for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
            word, count = entry, ""
            if not find(entry, self.options):
                if after := re.fullmatch(r"(.+?)[\s:=]+([xX×L]?\s*\d+)", entry):
                    word, count = after[1], f" {self._count(after[2])}"
                elif before := re.fullmatch(r"(\d+)[xX×]?\s+(.+)", entry):
                    word, count = before[2], f" {self._count(before[1])}"
            entries.append((self._option(word) if self.options else fold(word)) + count)
        if not entries or not all(entry.split(" ")[0] for entry in entries):
            raise InvalidChoice("give names, each with an optional number, and commas between them")
        return ", ".join(entries)

    def _row(self, text: str) -> str:
        action, _, rest = text.partition(" ")
        known = [*(row.id for row in self.rows), *(blocked.id for blocked in self.unavailable)]
        if fold(action) and not find(action, known):  # A bare target means the first row that has it.
            action = next((name for name in known if fold(name.partition(":")[2]) == fold(action)), action)
        row, value = select(self.rows, self.unavailable, action, rest)
        return f"{row.id} {value}" if value else row.id


def entries(value: str) -> list[tuple[str, int | None]]:
    """The words and counts of a `list` value that `Value.read` has spelled."""
    pairs = (entry.partition(" ") for entry in value.split(", "))
    return [(word, int(count) if count else None) for word, _, count in pairs]


class RowFigures(TypedDict, total=False):
    """The facts in a row's label, as data. A row has only those that apply to it."""

    steps: int
    """The length of the walk."""
    new: bool
    """Whether the row leads to something that the player has not tried."""
    refused: bool
    """Whether the player was turned back at this exit, and nothing has changed since."""
    needed: bool
    """Whether healing would change anything."""
    items: dict[str, int]
    """What healing from the bag would use."""
    price: int
    prices: dict[str, int]
    coins: int
    move: str
    power: int
    type: str
    slot: int
    """The party slot of the Pokémon that could learn the move."""
    can: tuple[str, ...]
    """The party members that can learn the move."""
    cannot: tuple[str, ...]
    min_damage: int
    max_damage: int
    ko_chance: float
    hit_chance: float
    effectiveness: float
    catch_chance: float
    escape_chance: float


@dataclass(frozen=True, slots=True)
class Row:
    """One thing that the player can do. `figures` holds the label's facts as data, such as `steps`."""

    verb: str
    target: str = ""
    label: str = ""
    value: Value | None = None
    figures: RowFigures = field(default_factory=RowFigures)

    @property
    def id(self) -> str:
        return f"{self.verb}:{self.target}" if self.target else self.verb


@dataclass(frozen=True, slots=True)
class Unavailable:
    id: str
    reason: str
    blocked_by: Obstacle | None = field(default=None, compare=False, repr=False)
    """What `reason` was made from, if the row cannot be walked to."""


@dataclass(frozen=True, slots=True)
class Decision:
    kind: Kind
    view: View
    rows: tuple[Row, ...]
    unavailable: tuple[Unavailable, ...] = ()
    prompt: str = ""
    """What is being asked, where the rows do not say it: the foe, the move to learn, whom to name."""
    notes: tuple[str, ...] = ()
    """Facts that bear on this decision, a line each, such as the steps left in the Safari Zone."""
    image: bytes | None = None
    """A PNG of the screen, at the levels of help that show one."""

    def select(self, action: str | int, value: str | int | None = None) -> tuple[Row, str | None]:
        """The row that a number or an id selects and its checked value, or `InvalidChoice`."""
        return select(self.rows, self.unavailable, action, value)


def select(
    rows: Sequence[Row], unavailable: Sequence[Unavailable], action: str | int, value: str | int | None
) -> tuple[Row, str | None]:
    row = _find_row(rows, unavailable, str(action).strip())
    text = "" if value is None else str(value).strip()
    if row.value is None or not (text or row.value.required):
        return row, None
    if not text:
        raise InvalidChoice(f"{row.id} needs a value ({row.label})")
    try:
        return row, row.value.read(text)
    except InvalidChoice as error:
        raise InvalidChoice(f"{row.id}: {error}") from None


def _find_row(rows: Sequence[Row], unavailable: Sequence[Unavailable], action: str) -> Row:
    if number := re.fullmatch(r"([0-9]{1,6})\.?", action):
        if 1 <= int(number[1]) <= len(rows):
            return rows[int(number[1]) - 1]
        raise InvalidChoice(f"there is no row {number[1]}; the rows are 1 to {len(rows)}")
    wanted = fold(re.sub(r"^[0-9]+\.\s+", "", action))
    for row in rows:
        if fold(row.id) == wanted:
            return row
    close = ", ".join(nearest(action, [row.id for row in rows]))
    for blocked in unavailable:
        if fold(blocked.id) == wanted:
            raise InvalidChoice(f"{blocked.id} is not possible now ({blocked.reason}); nearest rows: {close}")
    raise InvalidChoice(f"there is no row {action[:60]!r}; nearest rows: {close}")
