"""One run's own figures, and the conditions that it was played under."""

from dataclasses import asdict, dataclass

from cyoa_agent.llm.usage import Charge
from cyoa_agent.players.registry import is_baseline
from cyoa_agent.runs.conditions import THEN, Conditions, first_turn, setups_from
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Manifest, Record, is_unmetered
from cyoa_agent.store.stop import StopReason

Figures = dict[str, float]
TOKENS = ("input", "cache_read", "cache_write", "output")
_TOTALS = ("play_seconds", "turns", "scripted", "blackouts", "bosses_lost", "failed_actions", "stalls")
FIGURES = ("badges", "owned", *_TOTALS, *TOKENS, "cost_usd")
DOUBTS = ("lost_usd", "unpriced", "unmetered")
"""What is uncertain about `cost_usd`."""


@dataclass(frozen=True, slots=True)
class RunLine:
    """A fork, or a run from a battery save, counts only what it added to its start."""

    run: str
    player: str
    """Who answered its turns. Several who took over from one another are joined by ` + `."""
    baseline: bool
    cartridge: str
    assist: str
    seed: int
    status: str
    """That of `cyoa show`, or `lost` after the blackout that ends a scenario."""
    scenario: str | None
    parent: str | None
    finished: bool
    """It reached the milestone that it was to play until, or else the game's last."""
    conditions: Conditions
    figures: Figures
    milestones: dict[str, Figures]


def is_cost_known(figures: Figures) -> bool:
    return not (figures["unpriced"] or figures["unmetered"])


def measure(folder: RunFolder) -> RunLine:
    reader = RunReader(folder)
    manifest, last = reader.manifest(), reader.last()
    settings, start = manifest.settings, starting_figures(reader, manifest)
    inherited = reader.before_turn(first_turn(manifest)).totals.milestones
    goal = settings.until or manifest.cartridge.final_milestone
    players = reader.players(first_turn(manifest)) or [(settings.player, settings.model)]
    baseline = all(is_baseline(name) for name, _ in players)
    first, conditions = first_turn(manifest), Conditions.of_run(reader)
    setups = setups_from(
        first, [each for each in reader.setups(manifest) if each.turn <= max(first, last.turn)]
    )
    names = [model or name for name, model in players]
    if len(names) == 1 and THEN in conditions.lineup:  # One tier stood for two models.
        names = [conditions.lineup]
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
        player=" + ".join(names),
        baseline=baseline,
        cartridge=manifest.cartridge.name,
        assist=settings.assist,
        seed=settings.seed,
        status="lost" if manifest.stop and manifest.stop.reason is StopReason.LOST else manifest.status,
        scenario=settings.scenario.name if settings.scenario else None,
        parent=manifest.parent.run if manifest.parent else None,
        finished=goal in milestones,
        conditions=conditions,
        figures={name: round(value - start[name], 9) for name, value in figures.items()}
        | {"unmetered": int(any(is_unmetered(setup.player) for setup in setups))},
        milestones=milestones,
    )


def starting_figures(reader: RunReader, manifest: Manifest) -> Figures:
    """What was there before the run's own play."""
    before = reader.before_turn(first_turn(manifest))
    figures = _figures(before, reader.spending(before).total)
    if first_turn(manifest) > 1:
        return figures
    return {name: value if name in ("badges", "owned") else 0 for name, value in figures.items()}


def _figures(record: Record, spent: Charge) -> Figures:
    return {
        "badges": len(record.after.badges),
        "owned": record.after.owned,
        **{name: getattr(record.totals, name) for name in _TOTALS},
        **asdict(spent.usage),
        **{name: getattr(spent, name) for name in ("cost_usd", "lost_usd", "unpriced")},
    }
