"""The scenarios, read from the YAML files beside this one."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from cyoa_agent.core.goals import ScenarioRules
from cyoa_agent.core.shuffle import MAX_SHUFFLE_SEED, Shuffle
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import PRACTICE, load_cartridge
from cyoa_agent.games.scenarios.recording import Recording
from cyoa_agent.games.snapshot import Commit
from cyoa_agent.levels.facts import Section
from cyoa_agent.support.data_files import read_data
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, nearest
from cyoa_agent.support.start_cache import cached_start

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game

_TITLES = {"firered": "FireRed", "leafgreen": "LeafGreen"}
_FIRERED = "firered-"
"""It begins the name of each of FireRed's scenarios, which is otherwise that of one of Red's."""
VERSION = 1
"""Raise it with any change to a start, a goal, a test, a limit or a script. A test pins each version."""
FRAMES_PER_SEED = 7
"""Red ignores the buttons for a few frames at its main menu, so 1, 2 and 3 frames give the same luck."""
SUITE_SCRIPT = "script.py"
Kind = Literal["maze", "errand", "battle", "catch", "recovery"]
_FOLDER = Path(__file__).parent
_FILES = ("red.yaml", "yellow.yaml", "firered.yaml", "practice.yaml", "shuffled.yaml")
SHUFFLED = "shuffled"
"""In a list of scenarios, it stands for all whose seed picks a shuffle."""


class Start(Section):
    """A battery save's facts, or a log of buttons. With neither, the game starts at power-on."""

    facts: dict[str, Any] | None = None
    buttons: str = ""
    memory: dict[str, Any] = Field(default_factory=dict)
    """The harness state after the buttons."""


class Scenario(Section):
    name: str
    cartridges: tuple[str, ...]
    """Empty for any."""
    kind: Kind
    warm_up: bool = False
    """Random play may solve it."""
    goal: str
    test: str
    turns: int
    script: str | None = None
    """A file in this folder."""
    start: Start = Start()
    walkthrough: dict[str, Any]
    """The walkthrough player's plan. No other player sees it."""
    first_shuffle: int | None = Field(None, exclude=True)
    """A run is played on this shuffle plus its seed."""
    challenge: tuple[str, ...] = Field((), exclude=True)
    recording: Recording | None = Field(None, exclude=True)
    """Where `start.buttons` came from, in a user's file."""

    def rules_on(self, cartridge: AnyCartridge) -> ScenarioRules:
        task = self.model_dump(include={"name", "goal", "test", "turns"})
        return ScenarioRules(**task, suite=VERSION, first_shuffle=self.first_shuffle)

    def shuffle(self, seed: int) -> Shuffle | None:
        """The one that a run with that seed is played on."""
        if self.first_shuffle is None:
            return self.recording.shuffle if self.recording else None
        return Shuffle(seed=(self.first_shuffle + seed) % (MAX_SHUFFLE_SEED + 1))

    @property
    def script_source(self) -> str | None:
        return (_FOLDER / self.script).read_text(encoding="utf-8") if self.script else None

    def rom(self, given: str | None) -> str | None:
        """What `--rom` comes to. If the usual cartridge does not fit, one that does need not be named."""
        if given is None and self.cartridges == (PRACTICE,):
            return PRACTICE
        for name in filter(str.isalnum, self.cartridges if given is None else ()):
            with suppress(UserError):
                if load_cartridge().edition.name in self.cartridges:
                    return None
                return str(load_cartridge(name).path)
        return given

    def save(self, cartridge: AnyCartridge) -> bytes | None:
        """The battery save that it starts from, if it has one, made from the user's own cartridge."""
        facts = self.start.facts
        if facts is None:
            return None
        if cartridge.shuffle:  # It holds the doors of its map, and there are too many shuffles to keep.
            return cartridge.build_save(facts)
        key = [VERSION, cartridge.sha1, facts]
        return cached_start("scenarios", key, lambda: cartridge.build_save(facts))

    def game(self, cartridge: AnyCartridge, options: Mapping[str, Any]) -> "Game":
        """The game after `start.buttons`. `options` replace keys of its harness state."""
        from cyoa_agent.games.game import Game

        return Game.restore(cartridge, None, [Commit(self.start.buttons, {**self.start.memory, **options})])

    def check(self, name: str, title: str) -> None:
        """Refuse a cartridge of that name, unless the scenario is for it."""
        if self.cartridges and name not in self.cartridges:
            needed = " or ".join(_TITLES.get(each, each.capitalize()) for each in self.cartridges)
            twin = all_scenarios().get(f"{_FIRERED}{self.name}") or all_scenarios().get(
                self.name.removeprefix(_FIRERED)
            )
            instead = f"play {twin.name}" if twin and name in twin.cartridges else "see `cyoa scenarios`"
            raise UserError(
                f"the scenario {self.name} needs {needed}, not {title}; give another --rom, or {instead}"
            )


@cache
def all_scenarios() -> Mapping[str, Scenario]:
    scenarios: dict[str, Scenario] = {}
    for file in _FILES:
        data = read_data(_FOLDER / file)
        for each in (scenarios[name] for name in data.get("shared", ())):
            scenarios[each.name] = each.model_copy(
                update={"cartridges": (*each.cartridges, *data["cartridges"])}
            )
        for name, fields in data["scenarios"].items():
            scenarios[name] = Scenario(name=name, cartridges=data["cartridges"], **fields)
    return scenarios


def spelled_out(words: Iterable[str]) -> list[str]:
    """A user's list of scenarios, with those of `SHUFFLED` in its place."""
    shuffled = [name for name, each in all_scenarios().items() if each.first_shuffle]
    return [name for word in words for name in (shuffled if find(word, [SHUFFLED]) else [word])]


def find_scenario(word: str) -> Scenario:
    if name := find(word, all_scenarios()):
        return all_scenarios()[name]
    if find(word, [SHUFFLED]):
        raise UserError(f"{SHUFFLED} is a whole suite; give one of {', '.join(spelled_out([word]))}")
    closest = ", ".join(nearest(word, all_scenarios()))
    raise UserError(f"there is no scenario {word[:40]!r}; nearest: {closest}. `cyoa scenarios` lists them")
