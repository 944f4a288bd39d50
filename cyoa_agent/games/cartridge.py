"""What the runner, the store and the viewer may know of a cartridge, whatever its game."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol

from cyoa_agent.core.goals import Names
from cyoa_agent.core.levels import LEVELS
from cyoa_agent.core.live_state import LiveState
from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, spaced

if TYPE_CHECKING:
    from cyoa_agent.levels.pokemon import Tables

RuleSet = Literal["original", "fixed"]
RULES: tuple[RuleSet, RuleSet] = ("original", "fixed")
ORIGINAL_RULES, FIXED_RULES = RULES


@dataclass(frozen=True, slots=True)
class Edition:
    """One release of a game. For a cartridge with no profile, a name and a title are enough."""

    name: str
    """For run names and JSON, such as `red`."""
    title: str
    milestones: tuple[str, ...] = ()
    """In the order of the story. The last one ends the game."""
    badges: tuple[str, ...] = ()
    walkthrough: str = ""
    notice: str = ""
    """Shown before a run starts. `{folder}` stands for the ROM folder."""
    usual_turns: int | None = None
    """The turns that a model needs for a whole game, for the forecast of its cost."""
    save_sizes: tuple[int, ...] = ()
    """The sizes of battery save that an imported run may start from."""
    leaders: tuple[str, ...] = ()
    """Who gives each of the `badges`."""
    levels: tuple[str, ...] = LEVELS
    """The levels of help that it can be played at."""

    def changed(self, sha1: str) -> "Edition":
        """That of a changed copy. Each has a name of its own, so that its runs are kept apart."""
        return replace(self, name=f"{self.name}-{sha1[:8]}", title=f"{self.title} (changed, {sha1[:8]})")

    def shuffled(self, shuffle: Shuffle | None) -> "Edition":
        return replace(self, title=f"{self.title}, {shuffle}", walkthrough="") if shuffle else self

    def under(self, rules: str) -> "Edition":
        return self if rules == ORIGINAL_RULES else replace(self, title=f"{self.title} with {rules} rules")

    def milestone_named(self, word: str) -> str | None:
        """The milestone that a gym's leader or its badge stands for: `Brock`, `Boulder Badge`."""
        for badge, leader in zip(self.badges, self.leaders, strict=False):
            if find(word.replace(".", ""), (f"{badge} Badge", leader, spaced(leader).split()[-1])):
                return find(badge, self.milestones)
        return None

    def names(self, tables: "Tables", places: Iterable[str]) -> Names:
        """For `AnyCartridge.names`."""
        names = {
            "place": places,
            "item": tables.items_by_name,
            "species": (species.name for species in tables.species.values() if species.number),
            "move": (move.name for move in tables.moves.values()),
            "milestone": self.milestones,
        }
        spellings = {kind: {name: name for name in each if name} for kind, each in names.items()}
        for word in (*self.leaders, *(f"{badge} Badge" for badge in self.badges)):
            if milestone := self.milestone_named(word):
                spellings["milestone"][word] = milestone
        return spellings


@dataclass(frozen=True, slots=True)
class Area:
    """An outdoor map's place in the world, in squares, and its picture, with a pixel for each square."""

    x: int
    y: int
    width: int
    height: int
    png: bytes


@dataclass(frozen=True, slots=True)
class Geography:
    """The world that the viewer's map draws, by the names in `View.place`."""

    areas: Mapping[str, Area] = field(default_factory=dict)
    doors: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """For each indoor map: the outdoor square that is fewest doors from it."""


class AnyCartridge(Protocol):
    """A ROM that can be played. There is a subclass for each family of games, in `identify.FAMILIES`."""

    platform: str
    """Chooses the emulator."""
    backend: ClassVar[str]
    """The class that runs it, as `module:name`, so that it is imported only when a game is played."""
    data: bytes
    path: Path
    sha1: str
    """Of the user's file. `data` differs under other `rules`, in a `shuffle`, or without the idle loop."""
    idle_loop_removed: bool = False
    """Whether the game sleeps until each frame, where the original spins. That is quicker to emulate."""
    rules: RuleSet = ORIGINAL_RULES
    shuffle: Shuffle | None = None
    changed_from: str = ""
    """The hash of the release whose profile a changed cartridge is played with. Otherwise empty."""

    @classmethod
    @abstractmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> "AnyCartridge | None":
        """The cartridge, if the ROM belongs to this family."""

    @classmethod
    def edition_of(cls, sha1: str) -> Edition | None:
        """What the family knows from a hash alone: runs are viewed and imported without their ROM."""
        return None

    @property
    @abstractmethod
    def edition(self) -> Edition: ...

    @property
    def title(self) -> str:
        return self.edition.title

    @property
    def description(self) -> str:
        """Completes "this file is ..."."""
        return self.title

    def with_rules(self, rules: str) -> "AnyCartridge":
        """The cartridge under one of `RULES`: itself, or a corrected copy. Raises `UserError`."""
        if rules not in RULES:
            raise UserError(f"--rules cannot be {rules[:40]!r}; use one of {', '.join(RULES)}")
        if rules != self.rules:
            raise UserError(f"{self.edition.title} cannot be played with {rules} rules; leave out --rules")
        return self

    def with_shuffle(self, shuffle: Shuffle | None) -> "AnyCartridge":
        """A shuffled copy of an original, to which other rules can then be applied. Raises `UserError`."""
        if shuffle is None:
            return self
        if (copy := self._shuffled(shuffle)) is None or copy.shuffle is None:
            raise UserError(
                f"{self.edition.title} cannot be shuffled; give an original Red, Blue or Yellow with --rom"
            )
        if shuffle.digest not in ("", copy.shuffle.digest):
            raise UserError(
                f"{shuffle} does not give the cartridge that was recorded; the record is damaged, "
                "or from a later version of cyoa-agent"
            )
        return copy

    def _shuffled(self, shuffle: Shuffle) -> "AnyCartridge | None":
        """None if it cannot be shuffled."""
        return None

    def with_idle_loop(self) -> "AnyCartridge":
        """The cartridge for a run that was begun with the loop in place."""
        return self

    def check_level(self, assist: str) -> None:
        """Raises `UserError` if the game cannot be played at that level of help."""
        if assist not in self.edition.levels:
            options = " or ".join(f"--assist {level}" for level in self.edition.levels)
            raise UserError(f"{self.edition.title} has no {assist} level; play it with {options}")

    def names(self) -> Names:
        """Those that a condition may have. Raises `UserError` if the game's memory cannot be read."""
        raise UserError(f"{self.edition.title} has no profile, so no condition can be tested on it")

    def backend_for(self, assist: str | None) -> str:
        """`backend`, unless a family has another for that level of help."""
        return self.backend

    def geography(self) -> Geography:
        """Empty if the game's maps are not known."""
        return Geography()

    def live_state(self, emulator: Emulator) -> LiveState | None:
        """The game's state at the emulator's present frame. None if its memory cannot be read."""
        return None

    def build_save(self, facts: Mapping[str, Any]) -> bytes:
        """A battery save of a game in progress. The family defines the facts. Raises `UserError`."""
        raise UserError(f"{self.edition.title} cannot start from a battery save")

    def read_save(self, path: str | Path) -> bytes:
        """A user's battery save, checked and ready for `Game.open`. Raises `UserError`."""
        raise UserError(f"{self.edition.title} cannot start from a battery save; leave out --save")
