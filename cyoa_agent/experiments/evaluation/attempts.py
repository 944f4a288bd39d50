"""Which runs are an eval's attempts, and what came of each."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from cyoa_agent.store.folder import RunFolder, list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted

EVALS = ".evals"
"""In the runs folder. It holds a list of attempts for each eval; their results are in the runs alone."""
CRASHED = Path(EVALS, "crashed")
OUT_OF_BUDGET = "the budget ran out"
_INTERRUPTS = (StopReason.INTERRUPTED, StopReason.ACTION_INTERRUPTED)


class Attempt(BaseModel, frozen=True):
    run: str
    player: str
    scenario: str
    seed: int

    @property
    def start(self) -> tuple[str, int]:
        return self.scenario, self.seed


_ATTEMPTS = TypeAdapter(list[Attempt])


@dataclass(frozen=True, slots=True)
class AttemptResult:
    attempt: Attempt
    verdict: Literal["solved", "failed", "unfinished"]
    """Only a cause outside the player leaves an attempt unfinished, which counts neither way."""
    reason: str
    turns: int = 0
    cost_usd: float = 0.0
    lost_usd: float = 0.0
    """The most that requests which were never answered may add."""
    is_started: bool = True
    is_fault: bool = False
    """It is unfinished because something broke or refused, and not for the budget or an interrupt."""
    is_crash: bool = False
    """The user's own player raised an error, or ended its process."""
    is_cost_known: bool = True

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
    settings, stop = manifest.settings, manifest.stop
    if (rules := settings.scenario) is None or rules.name != attempt.scenario:
        return AttemptResult(attempt, "unfinished", "another run has its name", is_fault=True)
    result = AttemptResult(
        attempt,
        "failed",
        manifest.reason or "playing",
        totals.turns,
        spent.settled_usd,
        spent.lost_usd,
        is_cost_known=not (spent.unpriced or reader.is_unmetered(manifest)),
    )
    if (goal := totals.milestones.get(GOAL)) and goal.turn <= rules.turns:
        return replace(result, verdict="solved", reason="reached the goal", turns=goal.turn)
    if totals.turns >= rules.turns:
        return replace(result, reason="ran out of turns", turns=rules.turns)
    if totals.blackouts:
        return replace(result, reason="blacked out")
    if stop is None or stop.reason in _INTERRUPTS:
        return replace(result, verdict="unfinished")
    if stop.bad_play or stop.reason is StopReason.STUCK:
        return result
    if stop.reason is StopReason.PLAYER_ERROR:
        return replace(result, is_crash=True)
    if stop.reason is StopReason.PLAYER and not settings.model:  # A model pauses only for its service.
        return replace(result, reason=f"gave up: {stop.sentence}")
    if stop.reason is StopReason.MAX_COST:
        return replace(result, verdict="unfinished", reason=OUT_OF_BUDGET)
    return replace(result, verdict="unfinished", is_fault=True)


def judge_all(attempts: Iterable[Attempt], folders: Iterable[RunFolder]) -> list[AttemptResult]:
    """A crash is a failure, unless the player has done nothing but crash: then it has not been measured."""
    by_name = {folder.name: folder for folder in folders}
    results = [_judge_readable(attempt, by_name.get(attempt.run)) for attempt in attempts]
    measured = {each.attempt.player for each in results if each.verdict != "unfinished" and not each.is_crash}
    return [
        replace(each, verdict="unfinished", is_fault=True)
        if each.is_crash and each.attempt.player not in measured
        else each
        for each in results
    ]


def _judge_readable(attempt: Attempt, folder: RunFolder | None) -> AttemptResult:
    try:
        return judge(attempt, folder)
    except UserError as error:
        return AttemptResult(attempt, "unfinished", str(error), is_fault=True)


def crashed_runs(runs_dir: Path, name: str) -> set[str]:
    """All attempts of the players that have done nothing but crash. These may be fixed, and start afresh."""
    results = judge_all(read_attempts(runs_dir, name), list_runs(runs_dir))
    crashed = {each.attempt.player for each in results if each.is_crash and each.verdict == "unfinished"}
    return {each.attempt.run for each in results if each.attempt.player in crashed}


def set_aside(runs_dir: Path, name: str, runs: Collection[str]) -> None:
    """Take these runs out of the eval, and keep them in `CRASHED`."""
    folders = [folder for folder in list_runs(runs_dir) if folder.name in runs]
    if any(folder.is_locked() for folder in folders):
        raise UserError(f"{name} is already playing; stop that process first")
    for folder in folders:
        (runs_dir / CRASHED).mkdir(exist_ok=True)
        places = (runs_dir / CRASHED / f"{folder.name}-{number}" for number in count(1))
        folder.path.rename(next(place for place in places if not place.exists()))
    _write_attempts(runs_dir, name, [each for each in read_attempts(runs_dir, name) if each.run not in runs])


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
    _write_attempts(runs_dir, name, list(by_run.values()))


def _write_attempts(runs_dir: Path, name: str, attempts: list[Attempt]) -> None:
    replace_file(runs_dir / EVALS / f"{name}.json", _ATTEMPTS.dump_json(attempts))
