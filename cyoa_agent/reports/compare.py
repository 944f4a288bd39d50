"""Runs side by side: each run's own figures, and a summary of each group of runs that are alike."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, stdev
from typing import Any, NamedTuple

from cyoa_agent.llm.usage import Charge, Usage
from cyoa_agent.players.registry import is_baseline
from cyoa_agent.runs.conditions import NEW_GAME, THEN, Conditions, first_turn, setups_from
from cyoa_agent.store.folder import IMPORTED, RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL, Manifest, Record, is_unmetered
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import clock, dollars, price

logger = logging.getLogger(__name__)
HEADS = ("Badges", "Play time", "Turns", "Blackouts", "Owned", "Bosses lost", "Tokens", "Cache hits", "Cost")
AT_MILESTONE = {"play_seconds": "Play time", "turns": "Turns", "cost_usd": "Cost"}
_ALWAYS_NAMED = {
    "escalate": ("", "may escalate to {}"),
    "label": ("", "{}"),
    "assist": ("menu", "{}"),
    "start": (NEW_GAME, "from {}"),
    "helped": ("no", "helped {}"),
}
"""The conditions that a group's name has unless they have their usual value, and their wording."""


class Figures(NamedTuple):
    """Of one run, or the means of several. The last three are what is uncertain about `cost_usd`."""

    badges: float
    owned: float
    play_seconds: float = 0
    turns: float = 0
    scripted: float = 0
    blackouts: float = 0
    bosses_lost: float = 0
    failed_actions: float = 0
    stalls: float = 0
    input: float = 0
    cache_read: float = 0
    cache_write: float = 0
    output: float = 0
    cost_usd: float = 0
    lost_usd: float = 0
    unpriced: float = 0
    unmetered: float = 0

    @classmethod
    def of(cls, record: Record, spent: Charge) -> "Figures":
        known = {**dict(record.totals), **asdict(spent), **asdict(spent.usage)}
        counts = {name: known[name] for name in cls._fields if name in known}
        return cls(len(record.after.badges), record.after.owned, **counts)

    @property
    def is_cost_known(self) -> bool:
        return not (self.unpriced or self.unmetered)


TOKENS = tuple(asdict(Usage()))
FIGURES, DOUBTS = Figures._fields[:-3], Figures._fields[-3:]


class AtMilestone(NamedTuple):
    """How many runs reached a milestone, and their means until then."""

    reached: int
    play_seconds: float
    turns: float
    cost_usd: float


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
    milestones: dict[str, AtMilestone]


def measure(folder: RunFolder) -> RunLine:
    reader = RunReader(folder)
    manifest, last = reader.manifest(), reader.last()
    settings, start = manifest.settings, starting_figures(reader, manifest)
    first, conditions = first_turn(manifest), Conditions.of_run(reader)
    inherited = reader.before_turn(first).totals.milestones
    goal = settings.until or manifest.cartridge.final_milestone
    players = reader.players(first) or [(settings.player, settings.model)]
    baseline = all(is_baseline(name) for name, _ in players)
    setups = setups_from(
        first, [each for each in reader.setups(manifest) if each.turn <= max(first, last.turn)]
    )
    names = [model or name for name, model in players]
    if len(names) == 1 and THEN in conditions.lineup:  # One tier stood for two models.
        names = [conditions.lineup]
    own = Figures(
        *(round(a - b, 9) for a, b in zip(Figures.of(last, reader.spending().total), start, strict=True))
    )
    milestones = {
        name: AtMilestone(
            reached=1,
            play_seconds=round(reached.play_seconds - start.play_seconds, 2),
            turns=reached.turn - start.turns,
            cost_usd=reader.spending(reader.at_milestone(name)).total.cost_usd - start.cost_usd,
        )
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
        figures=own._replace(unmetered=int(any(is_unmetered(setup.player) for setup in setups))),
        milestones=milestones,
    )


def starting_figures(reader: RunReader, manifest: Manifest) -> Figures:
    """What was there before the run's own play."""
    before = reader.before_turn(first_turn(manifest))
    figures = Figures.of(before, reader.spending(before).total)
    return figures if first_turn(manifest) > 1 else Figures(figures.badges, figures.owned)


@dataclass(frozen=True, slots=True)
class PlayerLine:
    """The means of runs that are alike. A milestone's are of the runs that `reached` it."""

    player: str
    baseline: bool
    cartridge: str
    assist: str
    runs: int
    finished: int
    label: str
    """The player, with whatever tells this group from another of the same player."""
    conditions: Conditions
    figures: Figures
    spread: dict[str, dict[str, float]]
    """For each figure its `min`, its `max` and, from two runs on, its standard deviation `sd`."""
    of_finished: Figures | None
    """The means of only the runs that finished."""
    milestones: dict[str, AtMilestone]

    def covers(self, run: RunLine) -> bool:
        return run.conditions == self.conditions


@dataclass(frozen=True, slots=True)
class Comparison:
    runs: list[RunLine]
    models: list[PlayerLine]
    milestones: dict[str, list[str]]
    """By cartridge, in order."""
    titles: dict[str, str]
    folders: list[RunFolder]
    """Those of `runs`."""

    def group_of(self, run: RunLine) -> PlayerLine:
        return next(group for group in self.models if group.covers(run))

    def name_of(self, run: RunLine) -> str:
        """Its group's name, and who played if the stronger tier did."""
        group = self.group_of(run)
        is_escalated = group.conditions.escalate and run.player != group.conditions.lineup
        return f"{group.label}: {run.player}" if is_escalated else group.label

    def cells(self, group: PlayerLine) -> list[str]:
        """Under `HEADS`: the mean and the range. Finished and unfinished runs have no mean in common."""
        runs = [run.figures for run in self.runs if group.covers(run)]
        row = []
        for column, mean in enumerate(cells(group.figures)):
            ranked = sorted(runs, key=lambda figures: _sizes(figures)[column])
            low, high = cells(ranked[0])[column], cells(ranked[-1])[column]
            is_mixed = 0 < group.finished < group.runs
            row.append(
                mean if low == high else f"{low} to {high}" if is_mixed else f"{mean} ({low} to {high})"
            )
        return row

    def milestone_cell(self, group: PlayerLine, name: str) -> str:
        if not (at := group.milestones.get(name)):
            return "–"
        turns = [r.milestones[name].turns for r in self.runs if group.covers(r) and name in r.milestones]
        spread = f" ({min(turns):,} to {max(turns):,})" if min(turns) < max(turns) else ""
        parts = [clock(at.play_seconds), f"turn {at.turns:,.0f}{spread}"]
        if group.figures.cost_usd:
            parts.append(price(at.cost_usd, not group.figures.is_cost_known))
        if at.reached < group.runs:
            parts.append(f"{at.reached} of {group.runs} runs")
        return " · ".join(parts)

    def to_json(self) -> dict[str, Any]:
        return {"runs": [*map(line_json, self.runs)], "models": [*map(line_json, self.models)]}


def compare(folders: Iterable[RunFolder]) -> Comparison:
    return _comparison([(folder, measure(folder)) for folder in folders])


def compare_readable(folders: Iterable[RunFolder]) -> Comparison:
    """As `compare`, but a damaged run is left out."""
    measured = []
    for folder in folders:
        try:
            measured.append((folder, measure(folder)))
        except UserError as error:
            logger.info("Left out: %s", error)
    return _comparison(measured)


def _without_copies(folders: list[RunFolder]) -> list[RunFolder]:
    """An imported run that has no play of its own would count that of the run it came from twice."""
    kept = list(folders)
    for folder in (each for each in reversed(folders) if (each.path / IMPORTED).exists()):
        others = (other for other in kept if other != folder)
        if original := next((other for other in others if _is_copy(folder, other)), None):
            logger.info("Left out: %s is an imported copy of %s", folder.name, original.name)
            kept.remove(folder)
    return kept


def _is_copy(copy: RunFolder, original: RunFolder) -> bool:
    """The original may have played on since. A fork shares records too, but not its parent."""
    first, second = copy.manifest(), original.manifest()
    if (first.created, first.parent) != (second.created, second.parent):
        return False
    last = RunReader(copy).last()
    same = next(RunReader(original).records(last.decision), None)
    return bool(same and same.time == last.time)


def _comparison(measured: list[tuple[RunFolder, RunLine]]) -> Comparison:
    kept = _without_copies([folder for folder, _ in measured])
    measured = [(folder, line) for folder, line in measured if folder in kept]
    cartridges = {info.name: info for info in (folder.manifest().cartridge for folder, _ in measured)}
    measured.sort(key=lambda pair: (pair[1].cartridge, pair[1].baseline, pair[1].player, pair[1].run))
    runs = [line for _, line in measured]
    groups: dict[Conditions, list[RunLine]] = {}
    milestones = {name: dict.fromkeys(info.milestones) for name, info in cartridges.items()}
    for run in runs:
        groups.setdefault(run.conditions, []).append(run)
        milestones[run.cartridge] |= dict.fromkeys([*run.milestones, *([GOAL] if run.scenario else [])])
    labels = _names(list(groups))
    return Comparison(
        runs,
        [_summary(group, labels[conditions]) for conditions, group in groups.items()],
        {name: list(names) for name, names in milestones.items()},
        {name: info.title for name, info in cartridges.items()},
        [folder for folder, _ in measured],
    )


def cells(figures: Figures) -> list[str]:
    """The figures under `HEADS`. The cost is split as `cyoa show` splits it."""
    badges, seconds, *counts, tokens, hit_rate, cost = _sizes(figures)
    doubt = f" + up to {dollars(figures.lost_usd)}" if figures.lost_usd > 0 else ""
    return [
        _count(badges),
        clock(seconds),
        *map(_count, counts),
        f"{tokens:,.0f}" if tokens else "–",
        f"{hit_rate:.0%}" if tokens else "–",
        price(max(0, cost - figures.lost_usd), not figures.is_cost_known) + doubt,
    ]


def _sizes(figures: Figures) -> list[float]:
    """The numbers that `cells` writes."""
    prompt = figures.input + figures.cache_read + figures.cache_write
    counts = figures.badges, figures.play_seconds, figures.turns, figures.blackouts, figures.owned
    tokens, hit_rate = prompt + figures.output, figures.cache_read / (prompt or 1)
    return [*counts, figures.bosses_lost, tokens, hit_rate, figures.cost_usd]


def _count(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _summary(runs: Sequence[RunLine], label: str) -> PlayerLine:
    first, milestones = runs[0], {}
    for name in dict.fromkeys(name for run in runs for name in run.milestones):
        reached = [run.milestones[name] for run in runs if name in run.milestones]
        milestones[name] = AtMilestone(len(reached), *_means(reached)[1:])
    finished = [run.figures for run in runs if run.finished]
    return PlayerLine(
        player=" or ".join(filter(None, [first.conditions.lineup, first.conditions.escalate])),
        baseline=first.baseline,
        cartridge=first.cartridge,
        assist=first.assist,
        runs=len(runs),
        finished=len(finished),
        label=label,
        conditions=first.conditions,
        figures=Figures(*_means([run.figures for run in runs])),
        spread={name: _spread([getattr(run.figures, name) for run in runs]) for name in FIGURES},
        of_finished=Figures(*_means(finished)) if finished else None,
        milestones=milestones,
    )


def _names(groups: Sequence[Conditions]) -> dict[Conditions, str]:
    """Each says what is unusual, what changed in mid-run, and what tells it from a namesake."""
    names: dict[Conditions, str] = {}
    for group in groups:
        own = asdict(group)
        notes = [
            form.format(own[name]) for name, (usual, form) in _ALWAYS_NAMED.items() if own[name] != usual
        ]
        differences = (set(group.differences(other)) for other in groups)
        named = ("lineup", *_ALWAYS_NAMED)
        telling = {name for each in differences if each.isdisjoint(named) for name in each}
        notes += [
            f"{name.replace('_', ' ')} {value or 'none'}"
            for name, value in own.items()
            if name not in named and (name in telling or THEN in value)
        ]
        name = f"{group.lineup} ({', '.join(notes)})" if notes else group.lineup
        # A label can be worded like any other note.
        names[group] = f"{name} #{len(names) + 1}" if name in names.values() else name
    return names


def _means(rows: Sequence[Sequence[float]]) -> list[float]:
    return [fmean(column) for column in zip(*rows, strict=True)]


def _spread(values: Sequence[float]) -> dict[str, float]:
    return {"min": min(values), "max": max(values), **({"sd": stdev(values)} if len(values) > 1 else {})}


def line_json(line: RunLine | PlayerLine) -> dict[str, Any]:
    """A cost that is not wholly known is null."""
    data = asdict(line)
    figures = data.pop("figures")._asdict()
    milestones = {name: at._asdict() for name, at in data.pop("milestones").items()}
    if finished := data.get("of_finished"):
        data["of_finished"] = dict(zip(FIGURES, finished, strict=False))
    tokens = {name: figures.pop(name) for name in TOKENS}
    data = {**data, **figures, "tokens": tokens, "milestones": milestones}
    if not line.figures.is_cost_known:
        for holder in filter(None, (data, *milestones.values(), data.get("spread"), data.get("of_finished"))):
            holder["cost_usd"] = None
    return data
