"""What a user asks of a new or a continued run, checked before anything is changed."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from cyoa_agent.decision.levels import ADVICE, HIDDEN_FACTS, LEVELS
from cyoa_agent.players.registry import player_module, player_name
from cyoa_agent.players.scripting import player as scripted
from cyoa_agent.runner.seat import player_options
from cyoa_agent.store.schema import CartridgeInfo, Settings
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find

NONE = "none"
"""Lifts a limit, or clears a setting that would be inherited."""
MAX_SEED = 100_000
N = TypeVar("N", int, float)


@dataclass(frozen=True, slots=True)
class Request:
    """The options of `cyoa play`, as typed. What is None is inherited, or takes its default."""

    rom: str | Path | None = None
    player: str | None = None
    model: str | None = None
    base_url: str | None = None
    script: str | Path | None = None
    until: str | None = None
    max_turns: int | str | None = None
    max_cost: float | str | None = None
    patience: int | None = None
    name: str | None = None
    seed: int | None = None
    save: Path | None = None
    assist: str | None = None
    advice: str | None = None
    text_advance: bool | None = None

    def settings(self, inherited: Settings, cartridge: CartridgeInfo) -> Settings:
        changes: dict[str, Any] = self._player(inherited)
        if self.base_url is not None:
            changes["base_url"] = None if _is_none(self.base_url) else _address(self.base_url)
        if self.until is not None:
            changes["until"] = (
                None if _is_none(self.until) else _one_of("until", self.until, cartridge.milestones)
            )
        changes |= self._help()
        if self.max_turns is not None:
            changes["max_turns"] = (
                None if _is_none(self.max_turns) else _number("max-turns", self.max_turns, int)
            )
        if self.max_cost is not None:
            changes["max_cost"] = (
                None if _is_none(self.max_cost) else _number("max-cost", self.max_cost, float)
            )
        if self.patience is not None:
            changes["patience"] = _number("patience", self.patience, int)
        if self.seed is not None:
            changes["seed"] = _number("seed", self.seed, int, MAX_SEED)
        settings = inherited.model_copy(update=changes)
        if check := getattr(player_module(settings.player), "check", None):
            check(player_options(settings, cartridge))
        return settings

    def script_source(
        self, settings: Settings, cartridge: CartridgeInfo, has_one: bool = False, player_before: str = ""
    ) -> str | None:
        """The battle script to put in place, if any. An empty one disarms. A new player brings its own."""
        if _is_none(self.script):
            return "" if has_one else None
        if self.script is not None and settings.assist != "menu":
            raise UserError(f"no script fights at --assist {settings.assist}; leave out --script")
        if self.script is not None:
            return scripted.load_script(str(self.script))
        if has_one or settings.player == player_before:
            return None
        default = getattr(player_module(settings.player), "default_script", None)
        return default(player_options(settings, cartridge)) if default else None

    def _help(self) -> dict[str, Any]:
        changes: dict[str, Any] = {}
        if self.assist is not None:
            changes["assist"] = _one_of("assist", self.assist, LEVELS)
        if self.advice is not None and not _is_none(self.advice):
            named = {_one_of("advice", word, (*ADVICE, "all")) for word in self.advice.split(",")}
            changes["advice"] = [name for name in ADVICE if named & {name, "all"}]
            changes["hidden_facts"] = [name for name in changes["advice"] if name in HIDDEN_FACTS]
        if self.text_advance is not None:
            changes["text_advance"] = self.text_advance
        return changes

    def _player(self, inherited: Settings) -> dict[str, Any]:
        player = None if self.player is None else player_name(self.player)
        if self.model is not None:
            if player not in (None, "model"):
                raise UserError(f"--model and --player {player} name two players; give one of them")
            return {"player": "model", "model": self.model.strip()}
        if player == "model" and not inherited.model:
            raise UserError("--player model needs --model, such as `--model sonnet`; see `cyoa tiers`")
        return {} if player in (None, "model") else {"player": player, "model": None}


def _is_none(word: object) -> bool:
    return isinstance(word, str) and word.strip().lower() == NONE


def _one_of(option: str, word: str, names: list[str] | tuple[str, ...]) -> str:
    if found := find(word, names):
        return found
    raise UserError(f"--{option} cannot be {word[:40]!r} here; use one of {', '.join(names)}")


def _number(option: str, word: float | str, kind: type[N], most: float = math.inf) -> N:
    try:
        number = kind(str(word).strip().removeprefix("$"))
    except ValueError:
        number = kind(-1)
    if not 0 <= number <= most or number == math.inf:
        what = "a whole number" if kind is int else "a number of dollars"
        limit = "up" if most == math.inf else f"to {most:,}"
        raise UserError(f"--{option} cannot be {str(word)[:40]!r}; give {what} from 0 {limit}")
    return number


def _address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise UserError("--base-url is not an address; give one such as http://localhost:11434/v1")
    if parts.username or parts.password or parts.query:
        raise UserError("--base-url is stored with the run, so it cannot hold a key; set the key's variable")
    return url.strip()
