"""One run's own figures, and the conditions that it was played under."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from cyoa_agent.game.base import MAX_SEED
from cyoa_agent.llm.usage import Charge
from cyoa_agent.players.registry import is_baseline
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Manifest, Record, Setup
from cyoa_agent.store.writer import MESSAGES
from cyoa_agent.vfs import SCRIPT

Figures = dict[str, float]
TOKENS = ("input", "cache_read", "cache_write", "output")
_TOTALS = ("play_seconds", "turns", "scripted", "blackouts", "bosses_lost", "failed_actions", "stalls")
FIGURES = ("badges", "owned", *_TOTALS, *TOKENS, "cost_usd")
DOUBTS = ("lost_usd", "unpriced")
"""What is uncertain about `cost_usd`."""


@dataclass(frozen=True, slots=True)
class RunLine:
    """A fork, or a run from a battery save, counts only what it added to its start."""

    run: str
    player: str
    """The model or player. Several who took over from one another are joined by ` + `."""
    baseline: bool
    cartridge: str
    assist: str
    seed: int
    status: str
    parent: str | None
    finished: bool
    """It reached the milestone that it was to play until, or else the game's last."""
    conditions: dict[str, str]
    """Runs are alike if all of these are."""
    figures: Figures
    milestones: dict[str, Figures]


def first_turn(manifest: Manifest) -> int:
    return manifest.parent.turn if manifest.parent else 1


def measure(folder: RunFolder) -> RunLine:
    reader = RunReader(folder)
    manifest, last = reader.manifest(), reader.last()
    settings, start = manifest.settings, starting_figures(reader, manifest)
    inherited = reader.before_turn(first_turn(manifest)).totals.milestones
    goal = settings.until or manifest.cartridge.final_milestone
    players = reader.players(first_turn(manifest)) or [(settings.player, settings.model)]
    baseline = all(is_baseline(name) for name, _ in players)
    figures = _figures(last, reader.spending().total)
    milestones = {
        name: {
            "reached": 1,
            "play_seconds": round(reached.play_seconds - start["play_seconds"], 2),
            "turns": reached.turn - start["turns"],
            "cost_usd": reader.spending(reader.at_milestone(name)).total.cost_usd - start["cost_usd"],
        }
        for name, reached in last.totals.milestones.items()
        if name not in inherited
    }
    return RunLine(
        run=folder.name,
        player=" + ".join(model or name for name, model in players),
        baseline=baseline,
        cartridge=manifest.cartridge.name,
        assist=settings.assist,
        seed=settings.seed,
        status=manifest.status,
        parent=manifest.parent.run if manifest.parent else None,
        finished=goal in milestones,
        conditions=_conditions(reader, manifest, [model or name for name, model in players], baseline),
        figures={name: round(value - start[name], 9) for name, value in figures.items()},
        milestones=milestones,
    )


def starting_figures(reader: RunReader, manifest: Manifest) -> Figures:
    """What was there before the run's own play."""
    before = reader.before_turn(first_turn(manifest))
    figures = _figures(before, reader.spending(before).total)
    if manifest.parent:
        return figures
    start: Figures = dict.fromkeys(figures, 0) | {name: figures[name] for name in ("badges", "owned")}
    if not before.totals.idle_frames:  # The first release counted the seed's idle frames as play.
        last = reader.last().totals
        idle = min(manifest.settings.seed % (MAX_SEED + 1), before.totals.frames)
        start["play_seconds"] = round(last.play_seconds * idle / max(last.frames, 1), 2)
    return start


def _figures(record: Record, spent: Charge) -> Figures:
    return {
        "badges": len(record.after.badges),
        "owned": record.after.owned,
        **{name: getattr(record.totals, name) for name in _TOTALS},
        **asdict(spent.usage),
        **{name: getattr(spent, name) for name in ("cost_usd", *DOUBTS)},
    }


def _conditions(reader: RunReader, manifest: Manifest, played: list[str], baseline: bool) -> dict[str, str]:
    settings, first = manifest.settings, first_turn(manifest)
    setups = _setups_in_play(manifest.setups, first, reader.last().turn)
    writes = list(reader.file_writes())
    scripts = [w for w in writes if w["path"] == SCRIPT and w["by"] != "player"]
    at_start = [w for w in scripts if w["turn"] <= first][-1:]
    scripts = [*at_start, *(w for w in scripts if w["turn"] > first)]
    prompts = [setup.templates[:6] for setup in setups] or _logged_prompts(reader, first)
    return {
        # Whether the stronger tier was ever called on is a result, not a condition.
        "lineup": _in_turn([next(iter(setup.models), setup.player) for setup in setups] or played),
        "label": settings.label or "",
        "assist": settings.assist,
        "rules": manifest.cartridge.rules,
        "start": _start(reader, manifest),
        "until": settings.until or manifest.cartridge.final_milestone or "",
        "advice": " ".join(settings.advice),
        "script": _in_turn(_digest(write["content"]) for write in scripts),
        "prompt": "" if baseline else _in_turn(prompts),
        "tier": _in_turn(_digest(setup.models) for setup in setups),
        "code": _in_turn(setup.code[:6] for setup in setups),
        "client": manifest.client or "",
        "shortcuts": _in_turn(_on_or_off(each.shortcuts) for each in setups) or "off",
        "text_advance": _on_or_off(settings.text_advance),
        "helped": "yes" if any(w["by"] == "person" and w["turn"] >= first for w in writes) else "no",
        "version": _in_turn(setup.version for setup in setups),
    }


def _setups_in_play(setups: list[Setup], first: int, last: int) -> list[Setup]:
    """Empty unless they go back to the run's first turn, as they do not in a run of the first release."""
    opening = [setup for setup in setups if setup.turn <= first][-1:]
    return opening and [*opening, *(setup for setup in setups if first < setup.turn <= last)]


def _logged_prompts(reader: RunReader, first: int) -> list[str]:
    """A run of the first release has no templates, but its conversation has each chapter's system prompt."""
    entries = (json.loads(line) for line in reader.folder.log(MESSAGES).lines() if b'"system"' in line)
    return [_digest(entry["system"]) for entry in entries if "system" in entry and entry["turn"] >= first]


def _start(reader: RunReader, manifest: Manifest) -> str:
    if manifest.parent and manifest.parent.turn > 1:
        return f"{manifest.parent.run} turn {manifest.parent.turn}"
    if scenario := manifest.settings.scenario:
        return f"{scenario.name} of suite {scenario.suite}"
    return f"save {_digest(reader.folder.read_save().hex())}" if manifest.settings.save else "new game"


def _in_turn(values: Iterable[str]) -> str:
    return " then ".join(filter(None, dict.fromkeys(values)))


def _on_or_off(is_on: bool) -> str:
    return "on" if is_on else "off"


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:6] if value else ""
