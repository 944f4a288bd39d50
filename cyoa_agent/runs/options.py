"""How an option of `RunSpec` is declared, and how the words that a user gives it are read."""

import json
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    model_validator,
)

from cyoa_agent.core.levels import LEVELS
from cyoa_agent.games.cartridge import RULES
from cyoa_agent.llm.model import check_base_url
from cyoa_agent.store.schema import NO_ESCALATION
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find
from cyoa_agent.support.userfiles import UserSettings

NONE = "none"
"""Lifts a limit, or clears a setting that would be inherited."""
DEFAULT = "default"
"""Gives `--patience` or `--templates` back its default."""
MAX_LABEL_CHARACTERS = 60
PER_RUN = ("model", "player", "seed", "scenario", "name")
"""The options that differ between the runs of a plan, which takes each as a list or in its own sense."""
PLANS = ("eval", "batch", "batch-file")


class Option(NamedTuple):
    """An option as one command offers it."""

    metavar: str
    help: str


def option(metavar: str, taken_by: str, help: str, expected: str = "another value", **help_in: str) -> Any:
    """Declare a field of `RunSpec`. Its type checks it, and an error says what is `expected`.

    `taken_by` names the commands that have it. `help_in` has the help for a command in which it means
    something else. Evals, batches and batch files take all that `play` does, but for those in `PER_RUN`.
    """
    commands = [*taken_by.split(), *(PLANS if "play" in taken_by.split() else ())]
    offers = {command: [metavar, help_in.get(command, help)] for command in commands}
    return Field(None, description=expected, json_schema_extra=cast(Any, offers))


def says(word: object, keyword: str) -> bool:
    return isinstance(word, str) and word.strip().lower() == keyword


def _one_of(flag: str, word: str, names: list[str] | tuple[str, ...]) -> str:
    if found := find(word, names):
        return found
    raise UserError(f"--{flag} cannot be {word[:40]!r} here; use one of {', '.join(names) or NONE}")


def read_patience(word: object) -> object:
    if says(word, DEFAULT):
        return None
    return 0 if says(word, NONE) else word


def read_stronger_tier(word: str) -> str | None:
    """`none` is kept, since it overrides the tier's own setting. `default` goes back to that."""
    if not word.strip():
        raise UserError(f"--escalate needs a tier or {NONE}; `cyoa tiers` lists them")
    return {NONE: NO_ESCALATION, DEFAULT: None}.get(word.strip().lower(), word.strip())


def read_label(text: str | None) -> str | None:
    if text is not None and not (0 < len(text.strip()) <= MAX_LABEL_CHARACTERS and text.isprintable()):
        raise UserError(f"--label needs one line of 1 to {MAX_LABEL_CHARACTERS} characters, or {NONE}")
    return text and text.strip()


def read_arguments(given: object) -> dict[str, str]:
    """From `KEY=VALUE` words, or from a mapping as in a file or in Python."""
    if says(given, NONE) or given == [NONE]:
        return {}
    if isinstance(given, dict):
        texts = {
            k: each if isinstance(each, str | Path) else json.dumps(each, default=str)
            for k, each in given.items()
        }
        given = [f"{key}={text}" for key, text in texts.items()]
    arguments = {}
    for word in given if isinstance(given, list | tuple) else [given]:
        key, equals, value = str(word).partition("=")
        if not (equals and (name := key.strip().replace("-", "_")).isidentifier()):
            raise UserError(f"--player-option cannot be {str(word)[:40]!r}; give KEY=VALUE, such as depth=3")
        if name in arguments:
            raise UserError(f"--player-option {name} is given twice; remove one")
        arguments[name] = value.strip()
    return arguments


OrNone = BeforeValidator(lambda word: None if says(word, NONE) else word)
Url = Annotated[str, AfterValidator(check_base_url)]
LevelName = Annotated[str, AfterValidator(lambda word: _one_of("assist", word, LEVELS))]
RulesName = Annotated[str, AfterValidator(lambda word: _one_of("rules", word, RULES))]
COUNT = "a whole number from 0 up"


class GivenOptions(UserSettings):
    @model_validator(mode="before")
    @classmethod
    def _leave_out_missing(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        optional = [name for name, each in cls.model_fields.items() if each.default is None]
        return {key: value for key, value in data.items() if value is not None or not find(key, optional)}
