"""What a game supplies to the menu level about a battle: each decision's situation, and its figures."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from cyoa_agent.core.view import Battle, Matchup, Member
from cyoa_agent.levels.keys import BattleInProgress
from cyoa_agent.levels.pokemon import ItemKind, Move, Species
from cyoa_agent.support.names import camel, fold


@dataclass(frozen=True, slots=True)
class Situation:
    """One decision of a battle: its `view`, and what the rows need beyond it.

    In a double battle each active Pokémon has a decision of its own, and so a situation.
    """

    view: Battle
    party: tuple[Member, ...]
    own: Member | None
    """The active Pokémon, with the HP and status that the battle has for it. A Safari game has none."""
    moves: tuple[Move, ...]
    """Those that it has in this battle."""
    barred: Mapping[int, str]
    """By slot, why a move that may have PP cannot be chosen."""
    can_struggle: bool
    catchable: bool
    flight_chance: float
    """In a Safari game, that the foe flees this turn."""
    no_choice: str = ""
    """What fighting does, if the game will not ask for a move."""
    no_escape: str = ""
    """Why it cannot run from a wild Pokémon, as far as the player knows."""
    benched: Mapping[int, str] = field(default_factory=dict)
    """By party slot, why a member that has not fainted cannot come in."""
    targets: tuple[int, ...] = ()
    """In a double battle, the numbers that `Controls.fight` knows the foes by, and then the ally."""


class Revealed(NamedTuple):
    """What the foes have given away in this battle, by `foe_identity`."""

    moves: Mapping[str, Sequence[str]]
    abilities: Mapping[str, str]
    last_moves: Mapping[str, str]
    sleepers: Mapping[str, int]
    """Of both sides, by `sleeper`, as is `confused`."""
    confused: Mapping[str, int]

    def turns_asleep(self, name: str, status: str | None, is_foe: bool = False) -> int:
        return self.sleepers.get(sleeper(name, is_foe), 0) if status == "sleep" else 0

    def turns_confused(self, name: str, conditions: Container[str], is_foe: bool = False) -> int:
        return self.confused.get(sleeper(name, is_foe), 0) if "confused" in conditions else 0

    def with_turns(self, matchup: Matchup, name: str, status: str | None) -> Matchup:
        """With the turns that this member has been asleep and confused."""
        asleep, confused = self.turns_asleep(name, status), self.turns_confused(name, matchup.conditions)
        return (
            replace(matchup, turns_asleep=asleep, turns_confused=confused) if asleep or confused else matchup
        )


def sleeper(name: str, is_foe: bool) -> str:
    """A Pokémon by its name in the battle's messages."""
    return f"{'foe' if is_foe else 'own'} {fold(camel(name))}"


class BattleModel(Protocol):
    """Reads what the player can know of a battle, and does its arithmetic, abilities and items included."""

    def opening(self) -> tuple[Literal["wild", "trainer", "safari", "ghost"], str] | None:
        """The kind of battle that has just begun, and the opponent. None if it is not the player's."""

    def situation(
        self, record: BattleInProgress, turn: int, shown: Revealed, wanted: Sequence[str], must_switch: bool
    ) -> Situation: ...

    def boost_effect(self, item: ItemKind) -> tuple[str, str]:
        """What an X item does, and why it would have no effect now, if so."""

    def is_scripted(self) -> bool:
        """Whether the game put this wild Pokémon in the player's way, and chance did not."""

    def foe(self) -> tuple[Species, int]:
        """Its species and its level."""

    def foe_identity(self) -> str:
        """Tells the foe that is using a move from the rest of its team, even if it leaves and comes back."""

    def foe_moves(self) -> list[Move]:
        """For Mimic's menu, which is the one place where the game shows them."""

    def foe_move(self) -> Move | None:
        """The move that it is using, at the event `foe_move`."""

    def abilities_named(self, text: str) -> dict[str, str]:
        """The abilities of foes that a message gives away, by `foe_identity`."""
        return {}

    def has_sent_in(self, slot: int) -> bool:
        """Whether the game took the switch to this party member."""
        return self.active_slot() == slot

    def has_foe_fled(self) -> bool:
        """At the event `battle_end`, whether the game says that the foe ran, with no move or throw."""
        return False

    def is_foe_standing(self) -> bool: ...
    def safari_mood(self) -> Literal["", "eating", "angry"]: ...
    def active_slot(self) -> int: ...
    def run_attempts(self) -> int: ...
