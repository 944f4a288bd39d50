"""All that a player may know, as frozen data. Names are the game's own, in CamelCase.

Battle scripts see the fields of `Battle`, `Foe`, `Member`, `Matchup`, `KnownMove`, `Attack` and `Item`. To
add one, follow "Adding a field" in docs/battle-scripts.md.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, Self

from cyoa_agent.core.obstacle import Obstacle
from cyoa_agent.core.verbs import RowId

Status = Literal["sleep", "poison", "burn", "freeze", "paralysis"]
STAGES = ("attack", "defense", "speed", "special", "accuracy", "evasion")
ALL = 999
"""As an amount of HP or PP, more than any Pokémon has."""


def _neutral_stages() -> dict[str, int]:
    return dict.fromkeys(STAGES, 0)


@dataclass(frozen=True, slots=True)
class KnownMove:
    """A move that one of the player's Pokémon knows."""

    name: str
    type: str
    power: int
    accuracy: float
    pp: int
    max_pp: int
    effect: str = ""
    """What it does besides damage: a status, `attack_up`, `speed_down`, `flinch`, `heal` and so on."""
    is_special: bool = False
    """It uses Special instead of Attack and Defense."""
    two_turn: bool = False
    recharges: bool = False
    recoil: float = 0.0
    """The share of the damage that the user takes."""
    max_hits: int = 1
    hits_ally: bool = False
    """In a double battle it strikes the user's partner too."""
    own_stages: Mapping[str, int] = field(default_factory=dict, hash=False)
    """By how much its effect changes each of the user's stages, as `foe_stages` does the target's."""
    foe_stages: Mapping[str, int] = field(default_factory=dict, hash=False)
    heals: float = 0.0
    """The share of its maximum HP that the user gets back."""
    dodges: bool = False
    """Between its two turns the user is out of reach, as with Fly and Dig."""


@dataclass(frozen=True, slots=True)
class Member:
    """A Pokémon in the party or in a box. `ref` names it in row ids and values; `slot` counts from 0."""

    slot: int
    ref: str
    name: str
    species: str
    level: int
    hp: int
    max_hp: int
    status: Status | None
    types: tuple[str, ...]
    moves: tuple[KnownMove, ...]
    stats: Mapping[str, int] = field(default_factory=dict)
    traded: bool = False
    ability: str = ""
    """Empty in a game that has none, as are `nature` and the `item` that it holds."""
    nature: str = ""
    item: str = ""
    base_stats: Mapping[str, int] = field(default_factory=dict)
    experience: int = 0
    to_next_level: int = 0
    """The experience that it still needs. 0 at the highest level."""


@dataclass(frozen=True, slots=True)
class Item:
    """A stack of items. `role` is what it is for: ball, heal, cure, revive, pp, boost, machine, ..."""

    name: str
    count: int
    role: str = ""
    key: bool = False
    heals: int = 0
    """HP, or `ALL`, as with `restores_pp`."""
    restores_pp: int = 0
    revives: float = 0.0
    """The share of its maximum HP that a fainted Pokémon comes back with."""
    cures: tuple[str, ...] = ()
    """Statuses, and `confusion`."""
    raises: str = ""
    """Of an X item: a stat, `accuracy`, `critical` or `guard`."""


@dataclass(frozen=True, slots=True)
class Attack:
    """A move of the active Pokémon, with what it is estimated to do to the present foe."""

    move: KnownMove
    usable: bool
    effectiveness: float
    min_damage: int
    max_damage: int
    hit_chance: float
    ko_chance: float
    expected_damage: float = 0.0
    """The mean of one use, with misses and critical hits counted."""
    damage_per_turn: float = 0.0
    """`expected_damage` over the turns that one use takes."""
    max_crit_damage: int = 0
    effect_chance: float = 0.0
    """That one use has the move's `effect`, with misses counted."""
    first_chance: float = 0.5
    """That it goes before the foe's move."""
    crit_chance: float = 0.0
    priority: int = 0


@dataclass(frozen=True, slots=True)
class Matchup:
    """How a member stands against the present foe. The threats are estimates, from the foe's likely moves."""

    first_chance: float = 0.5
    """That an ordinary move of the member's goes before the foe's."""
    threat: float = 0.0
    """The mean damage of the foe's strongest move, critical hits included, but at most `max_threat`."""
    max_threat: int = 0
    """The most that one of the foe's moves does, without a critical hit."""
    faint_chance: float = 0.0
    """That the foe's deadliest move knocks the member out."""
    stages: Mapping[str, int] = field(default_factory=_neutral_stages)
    conditions: tuple[str, ...] = ()
    """Volatile statuses, such as `confused` and `reflect`."""
    max_crit_threat: int = 0
    """As `max_threat`, with a critical hit."""
    turns_asleep: int = 0
    """How many turns of its present sleep it has slept through in this battle."""
    turns_confused: int = 0
    """How often the game has said that it is confused, since it became so."""
    stats_now: Mapping[str, int] = field(default_factory=dict)
    """With its stages, status and the player's badges."""


@dataclass(frozen=True, slots=True)
class Foe:
    """What the screen shows of the foe. `hp` and `max_hp` are estimates."""

    species: str
    level: int
    hp: int
    max_hp: int
    hp_frac: float
    types: tuple[str, ...]
    status: Status | None
    is_owned: bool = False
    is_legendary: bool = False
    one_time: bool = False
    wanted: bool = False
    stages: Mapping[str, int] = field(default_factory=_neutral_stages)
    conditions: tuple[str, ...] = ()
    seen_moves: tuple[str, ...] = ()
    """Those that it has used in this battle."""
    abilities: tuple[str, ...] = ()
    """Those that it may have: its species', until the battle's text has named one."""
    last_move: str | None = None
    turns_asleep: int = 0
    base_stats: Mapping[str, int] = field(default_factory=dict)
    stats: Mapping[str, int] = field(default_factory=dict)
    """The middle estimate, from its species and level."""
    stats_now: Mapping[str, int] = field(default_factory=dict)
    """With its stages and status."""
    turns_confused: int = 0
    disabled_move: str | None = None


class BattleChange(NamedTuple):
    """Something that might happen to a member or to the foe."""

    side: Literal["own", "foe"]
    kind: Literal["stage", "boost", "status", "cure", "condition", "hp", "weather"]
    """`boost` is an X item, named by what it raises. `cure` is an item that only ends a status."""
    name: str = ""
    """The stat, status, condition or weather. An empty status is none."""
    amount: int = 0
    """By how much a stage changes, or what HP becomes."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """How a member would stand against the foe."""

    hp: int
    status: Status | None
    matchup: Matchup
    attacks: tuple[Attack, ...]
    foe_attacks: tuple[Attack, ...]
    """The foe's likely moves, with what each would do to the member."""
    other_attacks: tuple[Attack, ...] = ()
    """As `attacks`, against the other foe of a double battle."""


class Duel(Protocol):
    """A member as it is or would come in, and what is known of the foe. It never reads the game."""

    def after(self, change: BattleChange) -> Self: ...
    def outlook(self) -> Outlook: ...


@dataclass(frozen=True, slots=True)
class WhatIf:
    """Works out a member's `Outlook` after some changes, only when it is called."""

    duel_of: Callable[[int], Duel]

    def __call__(self, slot: int, changes: Iterable[BattleChange] = ()) -> Outlook:
        duel = self.duel_of(slot)
        for change in changes:
            duel = duel.after(change)
        return duel.outlook()

    def __reduce__(self) -> tuple[Any, ...]:
        """It holds the cartridge, so a view that is sent to another process has None in its place."""
        return type(None), ()


@dataclass(frozen=True, slots=True)
class Battle:
    """The battle in progress. `number` counts the game's battles and `turn` this one's turns, from 1."""

    number: int
    kind: Literal["wild", "trainer", "safari", "ghost"]
    opponent: str
    boss: bool
    turn: int
    active: int
    foe: Foe
    foes_left: int
    must_switch: bool
    attacks: Mapping[int, tuple[Attack, ...]]
    """By party slot: what each member's moves would do to this foe."""
    catch_chances: Mapping[str, float]
    """By the name of each ball that the cartridge has, whether or not it is in the bag."""
    escape_chance: float | None
    """None at a level of help that has no figures."""
    matchups: Mapping[int, Matchup] = field(default_factory=dict)
    """By party slot."""
    has_room: bool = True
    """The party or the current box has room for a catch."""
    still_wanted: tuple[str, ...] = ()
    """What the hunt or fishing that met this foe is after: species, or `new` for any that is not owned."""
    weather: Literal["", "rain", "sun", "sandstorm", "hail"] = ""
    ally: int | None = None
    """In a double battle, the party slot of the player's other Pokémon on the field."""
    other_foe: Foe | None = None
    other_attacks: Mapping[int, tuple[Attack, ...]] = field(default_factory=dict)
    """As `attacks`, against the other foe."""
    what_if: WhatIf | None = field(default=None, compare=False, repr=False)
    team_size: int = 1
    """The foes that have fainted too."""
    faint_is_final: bool = False
    """As in a Nuzlocke."""


@dataclass(frozen=True, slots=True)
class Lead:
    """An exit, person or item that the player has seen and not tried, with what is in the way."""

    id: RowId
    blocked_by: Obstacle | None = None
    opened: bool = False
    """It was blocked when the player last saw it, and is not now."""
    gift: bool = False
    """A person whose gift did not fit in the bag."""
    outdoors: bool = False
    """An exit over the map's edge, and not a door."""


@dataclass(frozen=True, slots=True)
class Place:
    """A map that the player has visited, the maps that it leads to, and what is untried there."""

    name: str
    neighbours: tuple[str, ...] = ()
    leads: tuple[Lead, ...] = ()


@dataclass(frozen=True, slots=True)
class SpeciesFacts:
    name: str
    number: int
    types: tuple[str, ...]
    base_stats: Mapping[str, int]
    owned: bool
    evolutions: tuple[str, ...] = ()
    learnset: tuple[tuple[int, str], ...] = ()
    machines: tuple[str, ...] = ()
    abilities: Mapping[str, str] = field(default_factory=dict)
    """With what each does."""


@dataclass(frozen=True, slots=True)
class MoveFacts:
    name: str
    type: str
    power: int
    accuracy: float
    pp: int
    effect: str = ""
    """The game's kind of effect, such as `freeze side1`."""
    does: str = ""
    """The effect in plain words, if there is a description of it."""


@dataclass(frozen=True, slots=True)
class ItemFacts:
    name: str
    price: int
    role: str = ""
    description: str = ""
    teaches: str = ""
    """The move of a TM or an HM."""
    cures: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Dex:
    """The species, moves and items that the player has met, and the pairs of types that are not neutral."""

    species: tuple[SpeciesFacts, ...] = ()
    moves: tuple[MoveFacts, ...] = ()
    items: tuple[ItemFacts, ...] = ()
    type_chart: tuple[tuple[str, str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class View:
    place: str = ""
    """The map's name in ids, such as `CeruleanCity`. Empty before the game has begun."""
    position: tuple[int, int] = (0, 0)
    money: int = 0
    coins: int = 0
    badges: tuple[str, ...] = ()
    party: tuple[Member, ...] = ()
    bag: tuple[Item, ...] = ()
    stored_items: tuple[Item, ...] = ()
    boxes: tuple[tuple[Member, ...], ...] = ()
    current_box: int = 0
    field_moves: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each field move that the party knows, with the refs of those who know it."""
    places: tuple[Place, ...] = ()
    """In the order first visited."""
    map_text: str = ""
    """The present map, drawn in characters, with a legend."""
    dex: Dex = Dex()
    bosses_lost: Mapping[str, int] = field(default_factory=dict)
    milestones: tuple[str, ...] = ()
    battle: Battle | None = None
