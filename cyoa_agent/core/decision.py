"""A decision: its rows, and the values that they take."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypedDict

from cyoa_agent.core import values
from cyoa_agent.core.obstacle import Obstacle
from cyoa_agent.core.selecting import Selection, Selector
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View
from cyoa_agent.core.vocabulary import Vocabulary

Kind = Literal[
    "overworld", "battle", "question", "naming", "learn-move", "mart", "pc", "bag", "party", "menu"
]
ValueData = str | int | values.Entries | values.Orders | values.Trip | values.Tile | Selection
MAX_OPTIONS_NAMED = 20
MAX_PLACES_NAMED = 4


@dataclass(frozen=True, slots=True)
class Value:
    """The value that a row takes.

    | kind | the player gives | which is read as |
    |---|---|---|
    | `name` | up to `high` of the characters in `options[0]` | `str` |
    | `text` | any words, which are cut to `high` characters | `str` |
    | `count` | a whole number from `low` to `high` | `int` |
    | `option` | one of `options` | `str` |
    | `member` | one of `options`, which are `NAME` or `NAME/MOVE` | `Entries`, with one |
    | `list` | `OPTION [COUNT]`, one or more, with commas between | `Entries` |
    | `orders` | a `list` to buy, and after `sell` one of the `sellable` | `Orders` |
    | `trip` | a place in `options`, or one of the `destinations` | `Trip` |
    | `row` | `ID [VALUE]`: an answer to `rows`, the menu that this row would open | `Selection` |
    | `tile` | `X,Y`, one of `options`; with `tile_text`, words too | `Tile` |
    """

    kind: Literal[
        "name", "text", "count", "option", "member", "list", "orders", "trip", "row", "tile", "tile_text"
    ]
    required: bool = True
    options: tuple[str, ...] = ()
    low: int = 1
    high: int = 99
    """0 for a `list` that takes no numbers."""
    is_level: bool = False
    """The numbers of a `list` are levels to reach, and not counts."""
    rows: tuple["Row", ...] = ()
    unavailable: tuple["Unavailable", ...] = ()
    sellable: tuple[str, ...] = ()
    destinations: values.Destinations = field(default_factory=values.Destinations)

    def read(self, text: str, words: Vocabulary) -> "ValueData":
        """The value as data, or `InvalidChoice`."""
        match self.kind:
            case "name":
                return values.read_name(text, self.options[0], self.high)
            case "text":
                return values.read_text(text, self.high)
            case "count":
                return values.read_count(text, self.low, self.high)
            case "option":
                return values.read_option(text, self.options, words)
            case "member":
                return values.Entries.parse(values.read_option(text, self.options, words))
            case "list":
                return values.read_list(text, self.options, self.low, self.high, words, self.is_level)
            case "orders":
                return values.read_orders(text, self.options, self.sellable, self.high, words)
            case "trip":
                return values.read_trip(text, self.options, self.destinations, words)
            case "row":
                return Selector(self.rows, self.unavailable, words).select_unopened(text)
            case "tile" | "tile_text":
                return values.read_tile(text, self.options, self.high if self.kind == "tile_text" else 0)

    def describe(self) -> str:
        """What `read` takes, for a player that gave nothing."""
        match self.kind:
            case "name":
                return f"a name of up to {self.high} characters"
            case "count":
                return f"a whole number from {self.low} to {self.high}"
            case "trip":
                return f"a place, such as {' or '.join(self.options[:MAX_PLACES_NAMED])}"
            case "option" | "member":
                return f"one of {_some(self.options)}"
            case "list" | "orders":
                names = f"one or more of {_some(self.options)}" if self.options else "one or more names"
                return f"{names}, with commas between"
            case "row":
                return f"one of {_some([row.id for row in self.rows if row.listed])}"
            case "text":
                return f"any words, up to {self.high} characters"
            case "tile":
                return f"a tile as X,Y, such as {_some(self.options[:1])}"
            case "tile_text":
                return f"a tile as X,Y, such as {_some(self.options[:1])}, and then any words"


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
    trainer: bool
    """Whether a trainer is still to be beaten. Anyone else's row has no such figure."""
    room: int
    """How many more stacks the bag holds."""
    needed: bool
    """Whether healing would change anything."""
    wild_level: int
    """The highest level met where the row would train."""
    items: dict[str, int]
    """What healing from the bag would use."""
    price: int
    prices: dict[str, int]
    coins: int
    move: str
    power: int
    type: str
    accuracy: float
    pp: int
    effect: str
    """As in `MoveFacts`."""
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
    aliases: tuple[RowId, ...] = field(default=(), compare=False)
    """Other ids that select it, such as `talk:Bill` for `talk:SuperNerd`."""
    irreversible: bool = False
    """It loses something for good or spends money, so only its own verb and whole names select it.

    It is set for every row of a verb such as `toss`.
    """
    listed: bool = True
    """If not, no turn shows it and it has no number, but its id selects it. So naming it costs no request."""
    id: RowId = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", RowId(self.verb, self.target))
        if self.id.meaning.irreversible:
            object.__setattr__(self, "irreversible", True)


@dataclass(frozen=True, slots=True)
class Unavailable:
    id: RowId
    reason: str
    blocked_by: Obstacle | None = field(default=None, compare=False, repr=False)
    """What `reason` was made from, if the row cannot be walked to."""
    instead: values.Trip | None = field(default=None, compare=False, repr=False)
    """A `travel` that does the same by a known way round. A queue takes it in this row's place."""
    aliases: tuple[RowId, ...] = field(default=(), compare=False, repr=False)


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
    unlisted: tuple[Row, ...] = ()
    """Rows that are not worth a line, such as `mend` when nobody is hurt. Only an id selects one."""

    def select(self, action: str | int, value: str | int | None = None, *, unseen: bool = False) -> Selection:
        """The row that a number or an id selects and its checked value, or `InvalidChoice`.

        With `unseen`, the answer was written before this menu was shown: a number selects nothing, and a
        near name selects a row if no other fits it and it can be undone.
        """
        rows = (*self.rows, *(replace(row, listed=False) for row in self.unlisted))
        selector = Selector(rows, self.unavailable, self.vocabulary.seen_in(self.view), unseen)
        return selector.select(str(action), "" if value is None else str(value))
