"""Which runs are an eval's attempts, and what came of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from cyoa_agent.players.registry import is_baseline
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted

EVALS = ".evals"
"""In the runs folder. It holds a list of attempts for each eval; their results are in the runs alone."""
_INTERRUPTS = (StopReason.INTERRUPTED, StopReason.ACTION_INTERRUPTED)


class Attempt(BaseModel, frozen=True):
    run: str
    player: str
    scenario: str
    seed: int


_ATTEMPTS = TypeAdapter(list[Attempt])


@dataclass(frozen=True, slots=True)
class AttemptResult:
    attempt: Attempt
    verdict: Literal["solved", "failed", "unfinished"]
    """An unfinished attempt counts neither way."""
    reason: str
    turns: int = 0
    cost_usd: float = 0.0
    lost_usd: float = 0.0
    """The most that requests which were never answered may add."""
    is_started: bool = True
    is_fault: bool = False
    """It is unfinished because something broke or refused, and not for the budget or an interrupt."""

    @property
    def sentence(self) -> str:
        why = "" if self.verdict == "solved" else f": {self.reason}"
        return f"{self.verdict} after {counted(self.turns, 'turn')}{why}"


def judge(attempt: Attempt, folder: RunFolder | None) -> AttemptResult:
    """By the rules that the run stores, so play past the scenario's limit changes nothing."""
    if folder is None or not folder.path.exists():
        return AttemptResult(
            attempt, "unfinished", Stop(reason=StopReason.NOT_STARTED).sentence, is_started=False
        )
    reader = RunReader(folder)
    manifest, totals, spent = reader.manifest(), reader.last().totals, reader.spending().total
    rules, stop, costs = manifest.settings.scenario, manifest.stop, (spent.settled_usd, spent.lost_usd)
    if rules is None or rules.name != attempt.scenario:
        return AttemptResult(attempt, "unfinished", "another run has its name")
    if (goal := totals.milestones.get(GOAL)) and goal.turn <= rules.turns:
        return AttemptResult(attempt, "solved", "reached the goal", goal.turn, *costs)
    if totals.turns >= rules.turns:
        return AttemptResult(attempt, "failed", "ran out of turns", rules.turns, *costs)
    if totals.blackouts:
        return AttemptResult(attempt, "failed", "blacked out", totals.turns, *costs)
    if stop and stop.reason is StopReason.PLAYER and is_baseline(manifest.settings.player):
        return AttemptResult(attempt, "failed", "gave up", totals.turns, *costs)
    if stop and stop.reason is StopReason.MAX_COST:
        return AttemptResult(attempt, "unfinished", "the budget ran out", totals.turns, *costs)
    is_fault = stop is not None and stop.reason not in _INTERRUPTS
    return AttemptResult(
        attempt, "unfinished", manifest.reason or "playing", totals.turns, *costs, is_fault=is_fault
    )


def eval_names(runs_dir: Path) -> list[str]:
    """The one last played comes first."""
    files = (path for path in (runs_dir / EVALS).glob("*.json") if not path.is_symlink())
    return [path.stem for path in sorted(files, key=lambda path: -path.stat().st_mtime)]


def read_attempts(runs_dir: Path, name: str) -> list[Attempt]:
    path = runs_dir / EVALS / f"{name}.json"
    try:
        return _ATTEMPTS.validate_json(path.read_bytes()) if path.exists() else []
    except ValidationError:
        raise UserError(f"{path} is damaged; delete it and give the eval's command again") from None


def add_attempts(runs_dir: Path, name: str, attempts: Iterable[Attempt]) -> None:
    by_run = {each.run: each for each in [*read_attempts(runs_dir, name), *attempts]}
    replace_file(runs_dir / EVALS / f"{name}.json", _ATTEMPTS.dump_json(list(by_run.values())))
