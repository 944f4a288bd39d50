"""A decision: its rows, the values that they take, and which row an answer selects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from cyoa_agent.decision import values
from cyoa_agent.decision.obstacle import Obstacle
from cyoa_agent.decision.values import InvalidChoice
from cyoa_agent.decision.view import View
from cyoa_agent.support.names import find, fold, nearest

Kind = Literal[
    "overworld", "battle", "question", "naming", "learn-move", "mart", "pc", "bag", "party", "menu"
]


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
        """The value in its canonical spelling, or `InvalidChoice`."""
        match self.kind:
            case "name":
                return values.read_name(text, self.options[0], self.high)
            case "count":
                return str(values.read_count(text, self.low, self.high))
            case "option":
                return values.read_option(text, self.options)
            case "list":
                return values.read_list(text, self.options, self.low, self.high)
            case "row":
                return self._row(text)
            case "text":
                return values.read_text(text, self.high)
            case "tile":
                return values.read_tile(text, self.options)[0]
            case "tile_text":
                tile, words = values.read_tile(text, self.options)
                return f"{tile} {values.read_text(words, self.high)}".strip()

    def _row(self, text: str) -> str:
        action, _, rest = text.partition(" ")
        known = [*(row.id for row in self.rows), *(blocked.id for blocked in self.unavailable)]
        if fold(action) and not find(action, known):  # A bare target means the first row that has it.
            action = next((name for name in known if fold(name.partition(":")[2]) == fold(action)), action)
        row, value = select(self.rows, self.unavailable, action, rest)
        return f"{row.id} {value}" if value else row.id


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
    """Facts that matter to this decision, a line each, such as the steps left in the Safari Zone."""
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
        raise InvalidChoice(f"{row.id} needs a value" + (f" ({row.label})" if row.label else ""))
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
