"""An eval is a batch with scenarios and a scorer: its plan, its list of attempts, and what came of each."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from itertools import count
from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import BaseModel, TypeAdapter, ValidationError

from cyoa_agent.core.goals import holds, is_condition
from cyoa_agent.experiments.plan import (
    NOT_STARTED,
    Batch,
    BatchPlan,
    PlannedRun,
    PlannedStart,
    load_scenarios,
    name_part,
    plan_runs,
)
from cyoa_agent.experiments.progress import NO_GAINS, Gains
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.own import WHOLE_GAME
from cyoa_agent.games.scenarios.suite import all_scenarios
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.llm.usage import Usage
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.conditions import Conditions
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder, check_name, list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL, RunSettings, is_own_player
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted

EVALS = ".evals"
"""In the runs folder. It holds a list of attempts for each eval; their results are in the runs alone."""
OUT_OF_BUDGET = "the budget ran out"
USUAL_TURN = Usage(input=0, cache_read=9_300, cache_write=710, output=320)
"""The mean of a turn through the stand-in, when attempts run to their limits."""
_NAME_ROOM, _PLAYER_ROOM = 20, 32
_OF_SCENARIO = ("start", "origin", "rom", "shuffle", "script", "goal")
"""The conditions that a scenario brings."""
_OF_TASK = ("start", "origin", "rules", "shuffle", "goal", "challenge")
"""The conditions that players must share in order to be compared."""
_INTERRUPTS = (StopReason.INTERRUPTED, StopReason.ACTION_INTERRUPTED)


class Attempt(BaseModel, frozen=True):
    run: str
    player: str
    scenario: str
    """Its name, or `WHOLE_GAME`."""
    seed: int
    until: str = GOAL
    turns: int | None = None
    """Its limit, unless that is the scenario's. A run's own `until` and limit may be changed afterwards."""

    @classmethod
    def of(cls, run: PlannedRun) -> Self:
        settings = run.settings
        is_usual = settings.scenario and settings.scenario.turns == settings.max_turns
        return cls(
            run=run.folder.name,
            player=_player_name(settings),
            scenario=run.start.name,
            seed=settings.seed,
            until=settings.until or GOAL,
            turns=None if is_usual else settings.max_turns,
        )

    @property
    def task(self) -> tuple[str, str]:
        """Its scenario, and the label of its player. All attempts that share these must be set the same."""
        return self.scenario, self.player.partition(" (")[2]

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
    progress: Gains = NO_GAINS
    """Of a failed attempt, as `Eval.results` gives it."""

    @property
    def is_solved(self) -> bool:
        return self.verdict == "solved"

    @property
    def sentence(self) -> str:
        why = "" if self.verdict == "solved" else f": {self.reason}"
        return f"{self.verdict} after {counted(self.turns, 'turn')}{why}"


def judge(attempt: Attempt, folder: RunFolder | None) -> AttemptResult:
    """By the rules that the attempt began with, so play past its limit changes nothing."""
    if folder is None or not folder.path.exists():
        return AttemptResult(attempt, "unfinished", NOT_STARTED.sentence, is_started=False)
    reader = RunReader(folder)
    manifest, totals, spent = reader.manifest(), reader.last().totals, reader.spending().total
    settings, stop = manifest.settings, manifest.stop
    rules = settings.scenario
    limit = attempt.turns or (rules and rules.turns)
    if not limit or attempt.scenario != (rules.name if rules else WHOLE_GAME):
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
    if attempt.until in reader.record(0).totals.milestones:
        return replace(result, verdict="unfinished", reason="its goal held at the start", is_fault=True)
    if (goal := totals.milestones.get(attempt.until)) and goal.turn <= limit:
        return replace(result, verdict="solved", reason="reached the goal", turns=goal.turn)
    if totals.turns >= limit:
        return replace(result, reason="ran out of turns", turns=limit)
    if totals.wiped_out:
        return replace(result, reason="lost the Nuzlocke")
    if totals.blackouts and attempt.until == GOAL:
        return replace(result, reason="blacked out")
    if stop is None or stop.reason in _INTERRUPTS:
        return replace(result, verdict="unfinished")
    if stop.bad_play or stop.reason is StopReason.STUCK:
        return result
    if stop.reason is StopReason.PLAYER_ERROR:
        return replace(result, is_crash=True)
    if stop.reason is StopReason.PLAYER and not (settings.model or stop.by_service):
        return replace(result, reason=f"gave up: {stop.sentence}")
    if stop.reason is StopReason.MAX_COST:
        return replace(result, verdict="unfinished", reason=OUT_OF_BUDGET)
    return replace(result, verdict="unfinished", is_fault=True)


@dataclass(frozen=True, slots=True)
class Eval:
    """The attempts of all the commands that gave this name."""

    runs_dir: Path
    name: str

    @property
    def _path(self) -> Path:
        return self.runs_dir / EVALS / f"{self.name}.json"

    def attempts(self) -> list[Attempt]:
        try:
            return _ATTEMPTS.validate_json(self._path.read_bytes()) if self._path.exists() else []
        except ValidationError:
            raise UserError(f"{self._path} is damaged; delete it and give the eval's command again") from None

    def add(self, attempts: Iterable[Attempt]) -> None:
        by_run = {each.run: each for each in [*self.attempts(), *attempts]}
        replace_file(self._path, _ATTEMPTS.dump_json(list(by_run.values())))

    def results(self, folders: Iterable[RunFolder] | None = None) -> list[AttemptResult]:
        """A crash is a failure, unless the player has done nothing but crash: then it is not measured."""
        by_name = {
            folder.name: folder for folder in (list_runs(self.runs_dir) if folders is None else folders)
        }
        results = []
        for attempt in self.attempts():
            try:
                result = judge(attempt, folder := by_name.get(attempt.run))
                if folder and result.verdict == "failed":
                    progress = Gains.of(RunReader(folder), attempt.until, result.turns)
                    result = replace(result, progress=progress)
                results.append(result)
            except UserError as error:
                results.append(AttemptResult(attempt, "unfinished", str(error), is_fault=True))
        played = {
            each.attempt.player for each in results if each.verdict != "unfinished" and not each.is_crash
        }
        return [
            replace(each, verdict="unfinished", is_fault=True)
            if each.is_crash and each.attempt.player not in played
            else each
            for each in results
        ]

    def crashed_runs(self, among: Collection[str] = ()) -> set[str]:
        """All attempts of the players that have done nothing but crash. These may be fixed, and start afresh.

        If `among` names some players, the others are left out.
        """
        results = self.results()
        crashed = {each.attempt.player for each in results if each.is_crash and each.verdict == "unfinished"}
        crashed &= set(among or crashed)
        return {each.attempt.run for each in results if each.attempt.player in crashed}

    def set_aside(self, runs: Collection[str]) -> Path:
        """Take these runs out of the eval. Gives the folder in which they are kept."""
        crashed = self.runs_dir / EVALS / "crashed"
        folders = [folder for folder in list_runs(self.runs_dir) if folder.name in runs]
        if any(folder.is_locked() for folder in folders):
            raise UserError(f"{self.name} is already playing; stop that process first")
        for folder in folders:
            crashed.mkdir(exist_ok=True)
            places = (crashed / f"{folder.name}-{number}" for number in count(1))
            folder.path.rename(next(place for place in places if not place.exists()))
        kept = [each for each in self.attempts() if each.run not in runs]
        replace_file(self._path, _ATTEMPTS.dump_json(kept))
        return crashed


def eval_names(runs_dir: Path) -> list[str]:
    """The one last played comes first."""
    files = (path for path in (runs_dir / EVALS).glob("*.json") if not path.is_symlink())
    return [path.stem for path in sorted(files, key=lambda path: -path.stat().st_mtime)]


@dataclass(frozen=True)
class EvalPlan(BatchPlan):
    in_order: ClassVar[bool] = True

    def is_over(self, run: PlannedRun) -> bool:
        return judge(Attempt.of(run), run.folder).verdict != "unfinished"

    def verdict(self, run: PlannedRun) -> str:
        return judge(Attempt.of(run), run.folder).sentence

    def usual_turn_usd(self, run: PlannedRun) -> float:
        tier = run.settings.model
        pricing = Model(find_tier(tier), run.settings.address).pricing if tier else None
        return pricing.charge(USUAL_TURN).cost_usd if pricing else 0.0


def plan_eval(name: str, batch: Batch, spec: RunSpec, runs_dir: Path, is_remote: bool = False) -> EvalPlan:
    if spec.base_url and not (batch.models or any(map(is_own_player, batch.players))):
        raise UserError("--base-url is where a model's requests go; give --model too")

    if batch.scenarios and "until" in spec.model_fields_set:
        raise UserError(
            "a scenario is judged by its own test; leave out --until, or put it in a scenario file's `test`"
        )

    def name_of(run: PlannedRun, seed: int) -> str:
        player = name_part(_player_name(run.settings), _PLAYER_ROOM)
        return check_name(f"{name_part(name, _NAME_ROOM)}-{run.start.name}-{player}-{seed}")

    starts = eval_starts(batch.scenarios, spec)
    plan = EvalPlan(name, batch, plan_runs(batch, spec, starts, name_of, runs_dir, is_remote), starts)
    if not all(run.settings.until for run in plan.runs):
        raise UserError('an attempt needs a goal; give one, such as --until "caught 10 species"')
    if not all(run.settings.max_turns for run in plan.runs):
        raise UserError("an attempt needs a limit of turns; give --max-turns from 1 up")
    if not plan.runs[0].start.scenario:
        _refuse_goal_that_holds(plan.runs[0])
    _refuse_changes(plan)
    _refuse_other_tasks(plan)
    return plan


def _player_name(settings: RunSettings) -> str:
    return (settings.model or settings.player) + (f" ({settings.label})" if settings.label else "")


def eval_starts(scenarios: Sequence[str], spec: RunSpec) -> list[PlannedStart]:
    """Those named; or else the game itself, given a goal, save or shuffle; or else the unshuffled suite."""
    if scenarios:
        return [PlannedStart.of(spec, each) for each in load_scenarios(scenarios)]
    if spec.model_fields_set & {"until", "save", "shuffle"}:
        return [PlannedStart.of(spec)]
    edition = load_cartridge(spec.rom).edition
    plain = (each for each in all_scenarios().values() if not each.first_shuffle)
    fitting = [each for each in plain if edition.name in each.cartridges]
    if not fitting:
        raise UserError(
            f"there is no scenario for {edition.title}; give another --rom, or a goal with --until"
        )
    return [PlannedStart.of(spec, each) for each in fitting]


def _refuse_goal_that_holds(run: PlannedRun) -> None:
    """Of the game itself. A scenario's test is checked whenever a run of it starts."""
    from cyoa_agent.games.game import Game

    until = run.settings.until or GOAL
    test = until if is_condition(until) else f"reached {until}"
    with Game.open(find_cartridge(run.cartridge), save=run.start.save, assist=run.settings.assist) as game:
        if holds(test, game.decision().view):
            raise UserError(f"`{test}` already holds at the start; give another --until")


def _refuse_other_tasks(plan: EvalPlan) -> None:
    """Players are paired by scenario and seed, so under one label a scenario's name must mean one task."""
    stored = Eval(plan.runs_dir, plan.name)
    planned = {Attempt.of(run).task: run for run in plan.runs}
    ignored = [field.name for field in fields(Conditions) if field.name not in _OF_TASK]
    crashed = stored.crashed_runs()
    for attempt in stored.attempts():
        run = planned.get(attempt.task)
        if run is None or attempt.run in crashed or not (plan.runs_dir / attempt.run).exists():
            continue
        if (attempt.until, attempt.turns) != (Attempt.of(run).until, Attempt.of(run).turns):
            raise UserError(
                f"{attempt.run} had another --until or --max-turns; change that back, or give a --label "
                "or another name to keep them apart"
            )
        run.with_seed(attempt.seed, attempt.run).refuse_changes(ignored)


def _refuse_changes(plan: EvalPlan) -> None:
    """The report pools all of a player's attempts, also those at scenarios that this command leaves out."""
    stored = Eval(plan.runs_dir, plan.name)
    crashed = stored.crashed_runs()
    ignored = ["version"] if not crashed and all(map(plan.is_over, plan.runs)) else []
    planned = {Attempt.of(run): run for run in plan.runs}
    by_player = {attempt.player: run for attempt, run in planned.items()}
    by_scenario = {(attempt.player, attempt.scenario): run for attempt, run in planned.items()}
    for attempt in dict.fromkeys([*planned, *stored.attempts()]):
        if attempt.run not in crashed and attempt.player in by_player:
            same = by_scenario.get((attempt.player, attempt.scenario))
            run = (same or by_player[attempt.player]).with_seed(attempt.seed, attempt.run)
            run.refuse_changes(ignored if same else [*ignored, *_OF_SCENARIO])
