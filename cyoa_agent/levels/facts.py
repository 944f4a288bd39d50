"""What the levels of help know of one game's places and people. A generation's profile extends `Facts`.

A field with a default is optional, and a game that leaves it out lacks that feature. An "appearance" is a map
object's name without its suffix: `Boulder` for `Boulder.2`.
"""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict

from cyoa_agent.core.view import Status

Names = tuple[str, ...]
Flag = tuple[int, int]
"""Where the game keeps it, such as an address, and a mask. The flag is set when any masked bit is."""
Coordinates = tuple[int, int]
"""x and y from a map's top left corner."""
ItemRole = Literal[
    "", "ball", "heal", "cure", "revive", "pp", "pp_up", "boost", "doll", "vitamin", "candy", "stone",
    "repel", "rope", "bicycle", "rod", "flute", "finder", "town_map", "coin_case", "machine", "case",
    "gadget",
]  # fmt: skip
"""What an item is for. Empty for one that has no action of its own.

A `case` holds a pocket of the bag. A `gadget` can be used in the game, but has no row.
"""


class Section(BaseModel):
    """Read-only, and an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ItemEffect(Section):
    role: ItemRole = ""
    amount: int | None = None
    """HP or PP restored, with 0 for all of it, or the steps that a repellent lasts."""
    share: float = 1
    """The fraction of maximum HP that a revive restores."""
    cures: tuple[Status, ...] = ()
    ends_confusion: bool = False
    all_moves: bool = False
    """It restores the PP of every move."""
    raises: str = ""
    """A stat, `accuracy`, `critical` or `guard`."""
    sure: bool = False
    """A ball that never fails."""
    irreversible: bool = False
    """No shop has another, or it changes a Pokémon for good."""
    roll: int = 256
    """The catch formula's first random number is below this."""
    divisor: int = 12
    """The catch formula divides the foe's maximum HP by this."""


class Starters(Section):
    map: str
    balls: dict[str, str | int]
    """The species in each map object: its name, or the ROM offset of its id.

    The rival takes the one after the player's. With none, the story gives the player a Pokémon.
    """
    rival_tables: tuple[tuple[int, ...], ...] = ()
    """The ROM offsets of each list in which the game looks for the rival's starter until it finds it."""


class Safari(Section):
    gate: str
    """The map where the fee is paid."""
    entrance: str
    """The first map inside."""
    fee: int
    zone: tuple[str, ...]
    """Every map inside."""
    admits_the_poor: bool = False
    """A player who lacks the fee is let in for whatever it has."""


class Departure(Section):
    """Maps that go away for good, in the player's sight."""

    maps: tuple[str, ...]
    exit: tuple[str, str]
    """The map and the exit that sets it off, once `ready` is set."""
    ready: Flag
    gone: Flag
    reason: str
    ends_at: tuple[str, int, int] | None = None
    """The map, x and y where the scene leaves the player, if that is not where the exit leads."""


class GameCorner(Section):
    map: str
    seller: str
    """The map object that sells a `lot` of coins for `price`."""
    lot: int
    price: int
    case_full: int
    """No coins are sold to a player who has this many."""
    item_counter: int | None = None
    """Which prize counter gives items rather than Pokémon, if its menu does not say."""


class LockedDoors(Section):
    key: str
    """The item that opens them."""


class Elevator(Section):
    key: str | None = None
    """The item that it needs."""


class Port(Section):
    entry: str
    """Its line in a sailor's menu."""
    at: Coordinates
    """Where the ferry sets the player down. The sailor is spoken to from there, facing down."""


class Ferry(Section):
    ticket: str
    runs: Flag | None = None
    """It runs only while this is set."""
    ports: Names
    """It goes from each of these to every other."""


class Switch(Section):
    flag: Flag
    reset_on: tuple[str, ...]
    """Entering one of these maps turns it off."""
    shows: dict[str, str] = {}
    """By map, an object that is there only while the switch is on. `hides` is the opposite."""
    hides: dict[str, str] = {}


class Gates(Section):
    reason: str
    """What the player is told when one is in the way."""


class BoulderGoal(Section):
    """A floor switch or a hole that a boulder can be pushed to."""

    at: Coordinates
    throws: str | None = None
    """The switch that this turns on."""
    takes: str | None = None
    """For a hole, the boulder that the game then removes."""


class WaterCurrent(Section):
    calmed_by: tuple[Flag, ...]
    """It stops once all of these are set."""
    bars: tuple[Coordinates, ...]
    """Squares that cannot be surfed onto."""
    catches: tuple[Coordinates, ...]
    """A player who lands on one of these is swept `to` a map, x and y."""
    to: tuple[str, int, int]


class Facts(Section):
    # The story.
    milestones: dict[str, Flag]
    """In story order. A milestone is reached when its flag is set."""
    badges: Names
    """In the order of their bits."""
    starters: Starters
    bosses: Names = ()
    """Trainer classes."""
    legendary: tuple[int, ...] = ()
    """Pokédex numbers."""
    keyboard: Names
    """The rows of the naming screen."""
    rods: Names = ()
    """From worst to best."""
    deaf_frames: int = 0
    """For so long the main menu reads no button. A seed's idle frames come after, so that each one counts."""
    twin_seeds: tuple[tuple[int, ...], tuple[int, ...]] = (), ()
    """With no save and with one: seeds whose idling the menu still misses, so that they would play as seed 1.

    They idle again at the next wait. More deaf frames would instead change the game of every seed.
    """

    # People and objects.
    verbs: dict[str, str] = {}
    """A row's verb, by appearance or `MAP.APPEARANCE`, where it is not the default `talk` or `use`."""
    one_of: Names = ()
    """Each `MAP.APPEARANCE` of which the player may take only one."""
    asks_again: Names = ()
    """Appearances whose question only asks whether to take or use them, which their row has said."""
    proper_names: dict[str, str] = {}
    """By `MAP.NAME`, what the game calls an object whose id does not say it."""
    used_facing: dict[str, tuple[Literal["up", "down", "left", "right"], ...]] = {}
    """By appearance, the ways that the player must face to use it."""
    computers: dict[str, tuple[Literal["pokemon", "items", "rating"], ...]] = {}
    """By appearance, what each kind of PC offers."""
    computers_off: Flag | None = None
    """While it is set, no PC works."""
    repels_linger: bool = False
    """Whether the game refuses a Repel while another is at work."""
    sleeper: str | None = None
    """The appearance of what the Poké Flute wakes."""
    boulder: str | None = None
    """The appearance of what Strength pushes."""
    bin: str | None = None
    """The appearance of the trash cans in the Vermilion Gym's puzzle."""
    daycare_takes_hms: bool = False
    """Whether the Day Care accepts a Pokémon that knows an HM's move."""
    game_corner: GameCorner | None = None
    safari: Safari | None = None

    # Routes.
    field_moves: dict[str, str | None] = {}
    """The badge that each move needs outside battle, if any."""
    needed_moves: Names = ()
    """Field moves without which the player may be stranded."""
    towns: int = 0
    """How many of the atlas's `landings` Fly can go to."""
    obstacles_ask: bool = False
    """A press of A at a tree, water, a boulder or a sleeper offers to deal with it."""
    worth_cycling: int = 30
    """Steps. On a shorter walk, opening the bag takes longer than the bicycle saves."""
    landmarks: Names = ()
    """Buildings recognisable from outside, which a route may enter unvisited."""
    door_names: dict[str, str] = {}
    """By building, what its door is called from outside, where that must not tell what is behind it."""
    slopes: Names = ()
    """Maps where the player rolls downhill unless a button is held."""
    locked_doors: LockedDoors | None = None
    elevators: Mapping[str, Elevator] = {}
    ports: dict[str, Port] = {}
    """By map."""
    more_ports: Names = ()
    """The entries of a sailor's menus that lead to a further menu, in the order in which they come."""
    ferries: dict[str, Ferry] = {}
    barred_exits: dict[str, dict[str, str]] = {}
    """By map and exit, why the game refuses it."""
    departures: tuple[Departure, ...] = ()
    dead_exits: dict[str, Names] = {}
    """By map, warps that nobody can reach. They are never shown, and the others keep their suffixes."""

    # Puzzles.
    switches: dict[str, Switch] = {}
    levers: dict[str, str] = {}
    """By appearance, the switch that using the object flips."""
    move_doors: dict[str, str] = {}
    """By `MAP.NAME`, the field move that opens a door when it is used in front of it."""
    gates: Mapping[str, Gates] = {}
    """By map."""
    boulder_goals: dict[str, dict[str, BoulderGoal]] = {}
    """By map and row name."""
    currents: dict[str, tuple[WaterCurrent, ...]] = {}
    """By map."""
