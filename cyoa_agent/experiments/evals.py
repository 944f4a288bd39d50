"""Which runs are an eval's attempts, and what came of each.

From the options of `cyoa eval` to a plan of runs, with every mistake found before one starts.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from cyoa_agent.experiments.plan import BatchPlan, Frozen, PlannedRun, name_part
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.suite import Scenario, all_scenarios, find_scenario
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.llm.usage import Usage
from cyoa_agent.players.registry import is_baseline, is_interactive
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import NONE, RunSpec
from cyoa_agent.store.folder import RunFolder, check_name, list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL, RunSettings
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


USUAL_TURN = Usage(input=0, cache_read=9_300, cache_write=710, output=320)
"""The mean of a turn through the stand-in, when attempts run to their limits."""
_NAME_ROOM, _PLAYER_ROOM = 20, 32
_OF_SCENARIO = ("start", "origin", "rom", "script")
"""The conditions that a scenario brings."""


@dataclass(frozen=True, slots=True)
class EvalOptions:
    name: str
    models: Sequence[str]
    players: Sequence[str]
    scenarios: Sequence[str]
    """Empty for all of the cartridge's."""
    repeats: int
    budget: float
    rom: str | None = None
    base_url: str | None = None
    label: str | None = None
    templates: str | None = None
    jobs: int | None = None
    is_remote: bool = False


@dataclass(frozen=True, slots=True)
class EvalPlan:
    scenarios: list[tuple[Scenario, AnyCartridge]]
    runs: dict[Attempt, PlannedRun]
    """Players take each start in turn, so a budget that runs out leaves them the same starts."""
    options: EvalOptions

    def to_play(self) -> BatchPlan:
        attempts = {run.folder: attempt for attempt, run in self.runs.items()}

        def is_over(run: PlannedRun) -> bool:
            return judge(attempts[run.folder], run.folder).verdict != "unfinished"

        def verdict(run: PlannedRun) -> str:
            return judge(attempts[run.folder], run.folder).sentence

        name, budget, jobs = self.options.name, self.options.budget, self.options.jobs
        runs = list(self.runs.values())
        return BatchPlan(name, budget, runs, jobs, in_order=True, is_over=is_over, verdict=verdict)


def plan_eval(options: EvalOptions, runs_dir: Path) -> EvalPlan:
    check_name(options.name)
    if options.base_url and not options.models:
        raise UserError("--base-url is where a model's requests go; give --model too")
    scenarios = _scenarios(options)
    entrants: list[Mapping[str, str | None]] = [
        *({"model": model, "base_url": options.base_url} for model in options.models),
        *({"player": player} for player in options.players),
    ]
    frozen = Frozen.now(RunSpec.parse(templates=options.templates).read_templates(bool(options.models)))
    firsts: dict[tuple[str, str], PlannedRun] = {}
    for scenario, cartridge in scenarios:
        for entrant in entrants:
            player, run = _first_attempt(options, entrant, scenario, cartridge, runs_dir, frozen)
            if firsts.setdefault((scenario.name, player), run) is not run:
                raise UserError(f"{player} is named twice; remove one")
    runs = {}
    for seed in range(1, options.repeats + 1):
        for (scenario_name, player), first in firsts.items():
            name = check_name(f"{first.folder.name}-{seed}")
            runs[Attempt(run=name, player=player, scenario=scenario_name, seed=seed)] = replace(
                first,
                folder=RunFolder(runs_dir / name),
                settings=first.settings.model_copy(update={"seed": seed}),
                play_options={**first.play_options, "seed": seed},
            )
    plan = EvalPlan(scenarios, runs, options)
    _refuse_changes(plan, runs_dir)
    return plan


def _scenarios(options: EvalOptions) -> list[tuple[Scenario, AnyCartridge]]:
    load = cache(load_cartridge)
    if options.scenarios:
        named = {each.name: each for each in map(find_scenario, options.scenarios)}
        return [(each, load(each.rom(options.rom))) for each in named.values()]
    cartridge = load(options.rom)
    fitting = [each for each in all_scenarios().values() if cartridge.edition.name in each.cartridges]
    if not fitting:
        raise UserError(f"there is no scenario for {cartridge.edition.title}; give another --rom")
    return [(each, cartridge) for each in fitting]


def _first_attempt(
    options: EvalOptions,
    entrant: Mapping[str, str | None],
    scenario: Scenario,
    cartridge: AnyCartridge,
    runs_dir: Path,
    frozen: Frozen,
) -> tuple[str, PlannedRun]:
    """The player's name in the report, and its run without the seed."""
    info = describe_cartridge(cartridge)
    new = {**entrant, "scenario": scenario.name, "label": RunSpec.parse(label=options.label).label}
    overrides = RunSpec.parse(**new)
    settings = overrides.new_settings(info, options.is_remote)
    if is_interactive(settings.player):
        raise UserError(f"the {settings.player} player needs somebody there; use `cyoa play --scenario`")
    player = (settings.model or settings.player) + (f" ({settings.label})" if settings.label else "")
    name = f"{name_part(options.name, _NAME_ROOM)}-{scenario.name}-{name_part(player, _PLAYER_ROOM)}"
    again: dict[str, object] = {"until": GOAL, "max_turns": scenario.turns}
    if settings.model:
        again["base_url"] = options.base_url or NONE
    script, is_brief = overrides.script_source(settings) or "", is_baseline(settings.player)
    return player, PlannedRun(
        RunFolder(runs_dir / name), info, settings, new, again, frozen, script, is_brief
    )


def _refuse_changes(plan: EvalPlan, runs_dir: Path) -> None:
    """The report pools all of a player's attempts, also those at scenarios that this command leaves out."""
    name, playing = plan.options.name, plan.to_play()
    crashed = crashed_runs(runs_dir, name)
    ignored = ["version"] if not crashed and all(map(playing.is_over, playing.runs)) else []
    by_player = {attempt.player: run for attempt, run in plan.runs.items()}
    by_scenario = {(attempt.player, attempt.scenario): run for attempt, run in plan.runs.items()}
    for attempt in dict.fromkeys([*plan.runs, *read_attempts(runs_dir, name)]):
        if attempt.run in crashed or attempt.player not in by_player:
            continue
        folder, same = RunFolder(runs_dir / attempt.run), by_scenario.get((attempt.player, attempt.scenario))
        changed = (same or by_player[attempt.player]).unlike(
            folder, [*ignored, *([] if same else _OF_SCENARIO)]
        )
        if folder.path.exists() and folder.manifest().settings.seed != attempt.seed:
            changed.append("seed")
        if changed:
            how = "a person's help" if changed == ["helped"] else f"another {' and '.join(changed)}"
            raise UserError(
                f"{attempt.run} was played with {how}; "
                "give a --label to tell the two apart, or another --name"
            )


def usual_turn_usd(settings: RunSettings) -> float:
    pricing = Model.of(find_tier(settings.model), settings.address).pricing if settings.model else None
    return pricing.charge(USUAL_TURN).cost_usd if pricing else 0.0
