"""A scenario in a file of the user's own: reading it, and writing it. docs/tasks.md describes the format."""

import hashlib
import json
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator

from cyoa_agent.core.goals import ScenarioRules, in_words, read_condition, read_goal
from cyoa_agent.core.levels import CHALLENGES
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.scenarios.recording import Recording
from cyoa_agent.games.scenarios.suite import (
    SHUFFLED,
    SUITE_SCRIPT,
    Kind,
    Scenario,
    Start,
    all_scenarios,
    find_scenario,
)
from cyoa_agent.games.snapshot import Commit
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, hyphenated
from cyoa_agent.support.userfiles import CommaList, UserSettings, parse_yaml, read_text, some_of

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game

SUFFIXES = (".yaml", ".yml")
WHOLE_GAME = "game"
"""What an eval calls a task that is no scenario."""
MAX_NAME_CHARACTERS = 30
_PROBLEMS = {
    "model_type": "write a Pokémon as {species: Oddish, level: 12}",
    "dict_type": "write names with their numbers, as {Potion: 3}",
    "tuple_type": "write a list, in square brackets",
}
"""For mistakes in `facts`, by pydantic's type of error, where its own words name our classes or Python's."""
_HEADING = (
    "# A scenario for cyoa-agent. Play it with `cyoa play --scenario FILE`. Edit any of it but `start`.\n"
)


def read_name(text: str) -> str:
    name = hyphenated(text).lower()
    if not 0 < len(name) <= MAX_NAME_CHARACTERS:
        raise UserError(f"a scenario's name has 1 to {MAX_NAME_CHARACTERS} letters, digits and hyphens")
    if find(name, [WHOLE_GAME, SHUFFLED, *all_scenarios()]):
        raise UserError(f"the name {name} is taken by the suite; call the scenario something else")
    return name


def _read_script(word: str | None) -> str | None:
    """Scenarios are passed on, so one never brings code."""
    if word is None or word.lower() == "none":
        return None
    if word.lower() != SUITE_SCRIPT:
        raise UserError(f"write {SUITE_SCRIPT}, which is the suite's, or none; give your own with --script")
    return SUITE_SCRIPT


def _refuse_shuffle(seed: object) -> None:
    raise UserError(
        "a file cannot name one; play with --shuffle SEED, and then `cyoa export RUN --scenario FILE`"
    )


class _StartKeys(UserSettings):
    facts: dict[str, Any] | None = None
    recording: Annotated[Recording | None, BeforeValidator(Recording.unpack)] = None

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if self.facts is not None and self.recording:
            raise ValueError("it has both `facts` and a `recording`; remove one")
        return self


class _Keys(UserSettings):
    name: Annotated[str, AfterValidator(read_name)] | None = None
    cartridges: CommaList[Annotated[str, AfterValidator(lambda word: word.lower())]] = Field([])
    kind: Kind = "errand"
    goal: Annotated[str, AfterValidator(read_goal)] | None = None
    test: str
    turns: int = Field(ge=1)
    script: Annotated[str | None, AfterValidator(_read_script)] = None
    challenge: Annotated[list[str], some_of("challenge", CHALLENGES)] = Field([])
    start: _StartKeys | None = None
    shuffle: Annotated[None, BeforeValidator(_refuse_shuffle)] = None


class OwnScenario(Scenario):
    """Its `test` is as it was typed and its `goal` may be empty, until `rules_on` has met a cartridge."""

    file: str
    """For errors. No run stores it."""
    source: str

    @contextmanager
    def _locating(self, key: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as errors:
            error = errors.errors()[0]
            where = ".".join(map(str, (key, *error["loc"])))
            problem = _PROBLEMS.get(error["type"], error["msg"].removeprefix("Value error, "))
            raise UserError(f"{self.file}, {where}: {problem}") from None
        except UserError as error:
            raise UserError(f"{self.file}, {key}: {error}") from None

    def rules_on(self, cartridge: AnyCartridge) -> ScenarioRules:
        with self._locating("test"):
            test = read_condition(self.test, cartridge.names())
        built = None if self.recording else self.save(cartridge)  # Facts may be spelt in many ways.
        start = [built and built.hex(), self.recording and self.recording.digest]
        digest = hashlib.sha256(json.dumps(start).encode()).hexdigest()[:12]
        goal = self.goal or in_words(test)
        return ScenarioRules(name=self.name, suite=0, goal=goal, test=test, turns=self.turns, start=digest)

    def save(self, cartridge: AnyCartridge) -> bytes | None:
        if self.recording is None:
            with self._locating("start.facts"):
                return super().save(cartridge)
        with self._locating("start"):
            self.recording.checkpoint(cartridge)
        return self.recording.save

    def game(self, cartridge: AnyCartridge, options: Mapping[str, Any]) -> "Game":
        from cyoa_agent.games.game import Game

        assert self.recording
        checkpoint = self.recording.checkpoint(cartridge)
        return Game.restore(cartridge, checkpoint, [Commit("", dict(options))], save=self.recording.save)


def load_scenario(word: str) -> Scenario:
    """One of the suite by its name, or the user's by its file."""
    path = Path(word)
    is_path = path.suffix.lower() in SUFFIXES or len(path.parts) > 1
    if not is_path and (find(word, all_scenarios()) or not _is_file(path)):
        return find_scenario(word)
    return parse_scenario(read_text(word), word)


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # The word is too long for a file's name.
        return False


@lru_cache(maxsize=64)
def parse_scenario(text: str, file: str) -> OwnScenario:
    keys = parse_yaml(text, _Keys, file)
    start = keys.start or _StartKeys()
    try:
        name = keys.name or read_name(Path(file).stem)
    except UserError as error:
        raise UserError(f"{file}: {error}, by its file's name or with `name:`") from None
    return OwnScenario(
        **keys.model_dump(include={"cartridges", "kind", "test", "turns", "script", "challenge"}),
        name=name,
        goal=keys.goal or "",
        start=Start(facts=start.facts, buttons=start.recording.buttons if start.recording else ""),
        recording=start.recording,
        walkthrough={},
        file=file,
        source=text,
    )


def scenario_text(keys: Mapping[str, object], recording: Recording) -> str:
    """The file of a scenario that starts at a recording."""
    about = yaml.safe_dump(
        dict(keys), allow_unicode=True, sort_keys=False, default_flow_style=None, width=110
    )
    lines = textwrap.indent("\n".join(textwrap.wrap(recording.packed(), 100)), " " * 4)
    return f"{_HEADING}{about}start:\n  recording: |\n{lines}\n"
