"""From the options of `cyoa eval` to a plan of runs, with every mistake found before one starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from cyoa_agent.experiments.batch.frozen import Frozen
from cyoa_agent.experiments.batch.plan import BatchPlan, PlannedRun, name_part
from cyoa_agent.experiments.evaluation.attempts import Attempt, crashed_runs, judge, read_attempts
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.scenarios.suite import Scenario, all_scenarios, find_scenario
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.llm.usage import Usage
from cyoa_agent.players.registry import is_baseline, player_class
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.runs.spec import NONE, RunSpec
from cyoa_agent.store.folder import RunFolder, check_name
from cyoa_agent.store.schema import GOAL, RunSettings
from cyoa_agent.support.errors import UserError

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
    if player_class(settings.player).is_interactive:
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
