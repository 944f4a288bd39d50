"""A decision: its rows, and the values that they take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

from cyoa_agent.core import values
from cyoa_agent.core.obstacle import Obstacle
from cyoa_agent.core.selecting import Selector
from cyoa_agent.core.verbs import verb_named
from cyoa_agent.core.view import View
from cyoa_agent.core.vocabulary import NotPossible, NotUnderstood, Vocabulary, not_named_whole
from cyoa_agent.support.names import find

Kind = Literal[
    "overworld", "battle", "question", "naming", "learn-move", "mart", "pc", "bag", "party", "menu"
]
MAX_OPTIONS_NAMED = 20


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
    """0 for a `list` that takes no numbers."""
    is_level: bool = False
    """The numbers of a `list` are levels to reach, and not counts."""
    rows: tuple["Row", ...] = ()
    unavailable: tuple["Unavailable", ...] = ()
    sellable: tuple[str, ...] | None = None
    """For a shop's `list`, which may end in `sell` and a list of these."""

    def read(self, text: str, words: Vocabulary | None = None) -> str:
        """The value in its canonical spelling, or `InvalidChoice`."""
        words = words or Vocabulary()
        match self.kind:
            case "name":
                return values.read_name(text, self.options[0], self.high)
            case "count":
                return str(values.read_count(text, self.low, self.high))
            case "option":
                return values.read_option(text, self.options, words)
            case "list" if self.sellable is not None:
                return self._orders(text, self.sellable, replace(words, whole=True))
            case "list":
                return values.read_list(text, self.options, self.low, self.high, words, self.is_level)
            case "row":
                return self._row(text, words)
            case "text":
                return values.read_text(text, self.high)
            case "tile":
                return values.read_tile(text, self.options)[0]
            case "tile_text":
                tile, rest = values.read_tile(text, self.options)
                return f"{tile} {values.read_text(rest, self.high)}".strip()

    def describe(self) -> str:
        """What `read` takes, for a player that gave nothing."""
        match self.kind:
            case "name":
                return f"a name of up to {self.high} characters"
            case "count":
                return f"a whole number from {self.low} to {self.high}"
            case "option":
                return f"one of {_some(self.options)}"
            case "list":
                names = f"one or more of {_some(self.options)}" if self.options else "one or more names"
                return f"{names}, with commas between"
            case "row":
                return f"one of {_some([row.id for row in self.rows])}"
            case "text":
                return f"any words, up to {self.high} characters"
            case "tile":
                return f"a tile as X,Y, such as {_some(self.options[:1])}"
            case "tile_text":
                return f"a tile as X,Y, such as {_some(self.options[:1])}, and then any words"

    def _orders(self, text: str, sellable: tuple[str, ...], words: Vocabulary) -> str:
        """`buy` and `sell` each hold until the next of them. The canonical order is what to buy first."""
        parts = re.split(r"(?:\b(?:and|then)\s+)*\b(buy|sell)\b:?", f"buy {text}", flags=re.IGNORECASE)
        orders: dict[str, list[str]] = {"buy": [], "sell": []}
        for verb, wares in zip(map(str.lower, parts[1::2]), parts[2::2], strict=True):
            if wares.strip(" ,;"):
                options = self.options if verb == "buy" else sellable
                if not options:
                    raise NotPossible("you have nothing that a mart buys")
                orders[verb].append(values.read_list(wares, options, self.low, self.high, words))
        if not any(orders.values()):
            raise NotUnderstood("name what to buy or sell")
        if orders["sell"]:
            orders["sell"][0] = f"sell {orders['sell'][0]}"
        return ", ".join([*orders["buy"], *orders["sell"]])

    def _row(self, text: str, words: Vocabulary) -> str:
        action, _, rest = text.partition(" — ")[0].partition(" ")
        ids = [*(row.id for row in self.rows), *(blocked.id for blocked in self.unavailable)]
        written = action
        if not find(action, ids):  # A bare target means the first row that has it.
            given = text.split()
            splits = ((" ".join(given[:count]), " ".join(given[count:])) for count in (3, 2, 1))
            named = (
                (row_id, after)
                for name, after in splits
                for row_id in ids
                if ":" in row_id and words.spelled(name, [row_id.partition(":")[2]])
            )
            action, rest = next(named, (action, rest))
        is_number = re.match("#?[0-9]", action) is not None
        row, value = Selector(self.rows, self.unavailable, words, unseen=not is_number).select(action, rest)
        if row.irreversible and (is_number or action != written):  # The menu was not shown.
            raise not_named_whole(text, row.id)
        return f"{row.id} {value}" if value else row.id


def _some(options: Sequence[str]) -> str:
    more = len(options) - MAX_OPTIONS_NAMED
    return ", ".join(options[:MAX_OPTIONS_NAMED]) + (f" and {more} more" if more > 0 else "")


class RowFigures(TypedDict, total=False):
    """The facts in a row's label, as data. A row has only those that apply to it."""

    steps: int
    """The length of the walk."""
    new: bool
    """Whether the row leads to something that the player has not tried."""
    refused: bool
    """Whether the player was turned back at this exit, and nothing has changed since."""
    wasteful: bool
    """Whether the row would use up a chance that comes once, with no way to gain by it."""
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
    aliases: tuple[str, ...] = field(default=(), compare=False)
    """Other ids that select it, such as `talk:Bill` for `talk:SuperNerd`."""
    irreversible: bool = False
    """It loses something for good or spends money, so only its own verb and whole names select it.

    It is set for every row of a verb such as `toss`.
    """

    def __post_init__(self) -> None:
        if verb_named(self.verb).irreversible:
            object.__setattr__(self, "irreversible", True)

    @property
    def id(self) -> str:
        return f"{self.verb}:{self.target}" if self.target else self.verb


@dataclass(frozen=True, slots=True)
class Unavailable:
    id: str
    reason: str
    blocked_by: Obstacle | None = field(default=None, compare=False, repr=False)
    """What `reason` was made from, if the row cannot be walked to."""
    instead: str = field(default="", compare=False, repr=False)
    """An answer that does the same by a known way round. A queue takes it in this row's place."""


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
    vocabulary: Vocabulary = field(default_factory=Vocabulary, compare=False, repr=False)
    """The game's names, which help to read an answer."""

    def select(
        self, action: str | int, value: str | int | None = None, *, unseen: bool = False
    ) -> tuple[Row, str | None]:
        """The row that a number or an id selects and its checked value, or `InvalidChoice`.

        With `unseen`, the answer was written before this menu was shown: a number selects nothing, and a
        near name selects a row if no other fits it and it can be undone.
        """
        selector = Selector(self.rows, self.unavailable, self.vocabulary.seen_in(self.view), unseen)
        return selector.select(str(action), "" if value is None else str(value))
