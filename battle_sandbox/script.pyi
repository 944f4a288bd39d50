"""What a battle script sees, for editors and type checkers.

Begin a script with `from battle_sandbox.script import battle`. The sandbox ignores that line.
"""

from typing import Any, Literal, NoReturn

Status = Literal["sleep", "poison", "burn", "freeze", "paralysis"]
Stat = Literal[
    "attack", "defense", "speed", "special", "special_attack", "special_defense", "accuracy", "evasion"
]

class Move:
    """A move, with what it is estimated to do to the present foe, or for a foe's move, to one member."""

    name: str
    type: str
    power: int
    accuracy: float
    """The move's own, from 0 to 1."""
    hit_chance: float
    """After changes to accuracy and evasion."""
    pp: int
    max_pp: int
    usable: bool
    """It has PP and is not disabled."""
    effectiveness: float
    min_damage: int
    max_damage: int
    expected_damage: float
    """The mean of one use, with misses and critical hits counted."""
    damage_per_turn: float
    """Less than `expected_damage` for a move that takes two turns or recharges."""
    max_crit_damage: int
    crit_chance: float
    ko_chance: float
    priority: int
    first_chance: float
    """That it goes before the foe's move."""
    effect: str
    """Such as sleep, burn, confusion, flinch, attack_up, speed_down, heal or explode. Empty for none."""
    effect_chance: float
    """That one use has its effect on this foe, with misses counted."""
    own_stages: dict[Stat, int]
    """By how much its effect changes the user's stages, as `foe_stages` does the target's."""
    foe_stages: dict[Stat, int]
    heals: float
    """The share of its maximum HP that the user gets back."""
    is_special: bool
    two_turn: bool
    dodges: bool
    """Between its two turns the user is out of reach, as with Fly and Dig."""
    recharges: bool
    recoil: float
    """The share of the damage that the user takes."""
    max_hits: int
    hits_ally: bool
    """In a double battle it strikes the partner too, as Earthquake does."""
    def against(self, foe: Foe) -> Move:
        """The move with its figures against one of `battle.foes`. `fight` then aims it there."""

class Member:
    """A Pokémon of the party."""

    slot: int
    """Its index in `battle.party`, from 0."""
    name: str
    species: str
    level: int
    hp: int
    max_hp: int
    hp_frac: float
    types: list[str]
    status: Status | None
    turns_asleep: int
    turns_confused: int
    experience: int
    to_next_level: int
    """The experience that it still needs."""
    traded: bool
    """Another trainer caught it, so it may disobey."""
    stats: dict[Stat, int]
    """As its summary shows them."""
    stats_now: dict[Stat, int]
    """With stages, status and badges."""
    base_stats: dict[str, int]
    ability: str
    """Empty in Generation 1, as are `nature` and the `item` that it holds."""
    nature: str
    item: str
    moves: list[Move]
    best_move: Move | None
    first_chance: float
    """That its ordinary move goes before the foe's."""
    foe_moves: list[Move]
    """The foe's seen and likely moves, with what each would do to this member."""
    threat_move: Move | None
    """Of those, the one with the highest `expected_damage`."""
    threat: float
    """That move's mean damage, but never more than `max_threat`."""
    max_threat: int
    """The most that a likely move of the foe's does to it, without a critical hit."""
    max_crit_threat: int
    """The most with one."""
    faint_chance: float
    """That the foe's deadliest likely move knocks it out."""
    stages: dict[Stat, int]
    """From -6 to 6."""
    conditions: list[str]
    """Such as confused, seeded, reflect, light_screen or substitute."""
    def what_if(
        self,
        *uses: Item | Move | str,
        stages: dict[Stat, int] = ...,
        status: Status | None = ...,
        conditions: list[str] = ...,
        hp: float = ...,
        foe_stages: dict[Stat, int] = ...,
        foe_status: Status | None = ...,
        foe_conditions: list[str] = ...,
        foe_hp: float = ...,
    ) -> Member:
        """The member with its figures after these items and moves had their effect, and then the rest."""

class Item:
    name: str
    count: int
    role: str
    """Such as ball, heal, cure, revive, pp or boost."""
    heals: int
    """HP, or 999 for all of it, as with `restores_pp`."""
    restores_pp: int
    revives: float
    """The share of its maximum HP that a fainted member comes back with."""
    cures: list[str]
    raises: str
    """Of an X item: a stat, accuracy, critical or guard."""

class Species:
    name: str
    types: list[str]
    base_stats: dict[str, int]
    learnset: list[tuple[int, str]]
    machines: list[str]
    evolutions: list[str]
    abilities: list[str]
    is_owned: bool

class Foe:
    species: str
    level: int
    hp: int
    """Estimated from the bar, as is `max_hp`."""
    max_hp: int
    hp_frac: float
    types: list[str]
    status: Status | None
    turns_asleep: int
    turns_confused: int
    stats: dict[Stat, int]
    """Estimated from its species and level."""
    stats_now: dict[Stat, int]
    base_stats: dict[str, int]
    stages: dict[Stat, int]
    conditions: list[str]
    last_move: str | None
    disabled_move: str | None
    seen_moves: list[str]
    """Those that it has used in this battle."""
    abilities: list[str]
    """Those that it may have: its species', until the game has named one."""
    is_legendary: bool
    is_owned: bool
    is_one_time: bool
    is_wanted: bool
    """The player went looking for this species."""
    def catch_chance(self, ball: Item | str = "PokeBall") -> float: ...

class Battle:
    me: Member
    foe: Foe
    foes: list[Foe]
    """`foe`, and in a double battle the other."""
    ally: Member | None
    """In a double battle, the member that stands beside `me`."""
    weather: Literal["", "rain", "sun", "sandstorm", "hail"]
    party: list[Member]
    bench: list[Member]
    """The members that can be switched in."""
    bag: list[Item]
    best_move: Move | None
    """None without a usable move that does damage."""
    turn: int
    is_wild: bool
    is_boss: bool
    opponent: str
    foes_left: int
    team_size: int
    """The foes that have fainted too."""
    escape_chance: float
    still_wanted: list[str]
    """What the hunt that met this foe is after: species, or `new` for any not owned. Else it is empty."""
    has_room: bool
    """The party or the box has room for a catch."""
    must_switch: bool
    """After a faint. Any action but `switch` or `ask` then sends in the first healthy member."""
    can_choose_move: bool
    """False when asleep, frozen, trapped or out of PP. Any `fight` is legal then."""
    memory: dict[Any, Any]
    """Lasts one battle."""
    last_round: str
    """What the game said since the last decision of this battle."""
    def effectiveness(self, attack: Move | str, target: Member | Foe | Species | list[str] | str) -> float:
        """By the cartridge's type chart."""
    def species(self, name: Member | Foe | str) -> Species | None:
        """None unless the player has seen it."""
    def has(self, name: Item | str) -> bool: ...
    def can_use(self, item: Item | str, target: Member | Move | int | str | None = None) -> bool:
        """Whether `use_item` would be legal."""
    def allow(self, *what: Literal["one_time", "wanted", "master_ball"]) -> None:
        """Let this decision's action stand where it would go to the player."""
    def fight(self, move: Move | str | None = None, target: Foe | Member | str | None = None) -> NoReturn: ...
    def switch(self, member: Member | int | str) -> NoReturn: ...
    def use_item(self, item: Item | str, target: Member | Move | int | str | None = None) -> NoReturn: ...
    def run(self) -> NoReturn: ...
    def ask(self, reason: str = "") -> NoReturn:
        """Hand this decision to the player."""

battle: Battle
