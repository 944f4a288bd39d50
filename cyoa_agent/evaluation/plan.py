"""From the options of `cyoa eval` to a plan of runs, with every mistake found before one starts."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cyoa_agent.batch.plan import BatchPlan, PlannedRun
from cyoa_agent.cartridge import load_cartridge
from cyoa_agent.cartridge.base import AnyCartridge
from cyoa_agent.evaluation.attempts import Attempt, crashed_runs, judge
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.llm.usage import Usage
from cyoa_agent.players.registry import is_baseline, own_player, player_class
from cyoa_agent.runner.create import describe_cartridge
from cyoa_agent.runner.settings import NONE, RunOverrides
from cyoa_agent.scenarios.suite import Scenario, all_scenarios, find_scenario
from cyoa_agent.store.folder import RunFolder, check_name
from cyoa_agent.store.schema import GOAL, RunSettings
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import hyphenated

USUAL_TURN = Usage(input=0, cache_read=9_300, cache_write=710, output=320)
"""The mean of a turn through the stand-in, when attempts run to their limits."""
_NAME_ROOM, _PLAYER_ROOM = 20, 32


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
    firsts: dict[tuple[str, str], PlannedRun] = {}
    for scenario, cartridge in scenarios:
        for entrant in entrants:
            player, run = _first_attempt(options, entrant, scenario, cartridge, runs_dir)
            if firsts.setdefault((scenario.name, player), run) is not run:
                raise UserError(f"{player} is named twice; remove one")
    given = RunOverrides.parse(templates=options.templates)
    prompt = given.read_templates(strict=True).digest if options.models else ""
    runs, crashed = {}, crashed_runs(runs_dir, options.name)
    for seed in range(1, options.repeats + 1):
        for (scenario_name, player), first in firsts.items():
            name = check_name(f"{first.folder.name}-{seed}")
            runs[Attempt(run=name, player=player, scenario=scenario_name, seed=seed)] = run = PlannedRun(
                RunFolder(runs_dir / name),
                first.cartridge,
                first.settings.model_copy(update={"seed": seed}),
                {**first.play_options, "seed": seed},
                first.resume_options,
                is_brief=is_baseline(first.settings.player),
            )
            if name not in crashed and (changed := _changed(run, prompt)):
                raise UserError(
                    f"{name} was played with another {changed}; "
                    "give a --label to tell the two apart, or another --name"
                )
    return EvalPlan(scenarios, runs, options)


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
) -> tuple[str, PlannedRun]:
    """The player's name in the report, and its run without the seed."""
    info = describe_cartridge(cartridge)
    shared = RunOverrides.parse(label=options.label, templates=options.templates)
    new = {**entrant, "scenario": scenario.name, "label": shared.label, "templates": shared.templates_folder}
    settings = RunOverrides.parse(**new).new_settings(info, options.is_remote)
    if player_class(settings.player).is_interactive:
        raise UserError(f"the {settings.player} player needs somebody there; use `cyoa play --scenario`")
    player = (settings.model or settings.player) + (f" ({settings.label})" if settings.label else "")
    name = f"{_word(options.name, _NAME_ROOM)}-{scenario.name}-{_word(player, _PLAYER_ROOM)}"
    again: dict[str, object] = {"until": GOAL, "max_turns": scenario.turns}
    if settings.model:
        again["base_url"] = options.base_url or NONE
    return player, PlannedRun(RunFolder(runs_dir / name), info, settings, new, again)


def _word(text: str, room: int) -> str:
    """Part of a run's name. One that is cut ends in a hash, so that it stays distinct."""
    word = hyphenated(text).lower()
    return word if len(word) <= room else f"{word[: room - 6]}{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def _changed(run: PlannedRun, prompt: str) -> str:
    """What an attempt that exists was played with, and would not be now."""
    if not run.folder.path.exists():
        return ""
    manifest, wanted = run.folder.manifest(), run.settings
    stored, own = manifest.settings, own_player(wanted.player)
    models = player_class(wanted.player).models(wanted)
    same = {
        "cartridge": manifest.cartridge.sha1 == run.cartridge.sha1,
        "version of the scenario": stored.scenario == wanted.scenario,
        "player": (stored.player, stored.label, stored.seed) == (wanted.player, wanted.label, wanted.seed),
        "model or tier": all(each.models == models for each in manifest.setups),
        "player's file": all(each.code == (own.digest if own else "") for each in manifest.setups),
        "prompt": not wanted.model or all(each.templates == prompt for each in manifest.setups),
    }
    return next((what for what, is_same in same.items() if not is_same), "")


def usual_turn_usd(settings: RunSettings) -> float:
    pricing = Model.of(find_tier(settings.model), settings.address).pricing if settings.model else None
    return pricing.charge(USUAL_TURN).cost_usd if pricing else 0.0
