"""Runs side by side, and a summary of each group of runs that are alike."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, stdev
from typing import Any

from cyoa_agent.reports.measure import DOUBTS, FIGURES, TOKENS, Figures, RunLine, is_cost_known, measure
from cyoa_agent.runs.conditions import NEW_GAME, THEN, Conditions
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import GOAL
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
    spread: dict[str, Figures]
    """For each figure its `min`, its `max` and, from two runs on, its standard deviation `sd`."""
    of_finished: Figures | None
    """The means of only the runs that finished."""
    milestones: dict[str, Figures]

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
        turns = [r.milestones[name]["turns"] for r in self.runs if group.covers(r) and name in r.milestones]
        spread = f" ({min(turns):,} to {max(turns):,})" if min(turns) < max(turns) else ""
        parts = [clock(at["play_seconds"]), f"turn {at['turns']:,.0f}{spread}"]
        if group.figures["cost_usd"]:
            parts.append(price(at["cost_usd"], not is_cost_known(group.figures)))
        if at["reached"] < group.runs:
            parts.append(f"{at['reached']} of {group.runs} runs")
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


def _comparison(measured: list[tuple[RunFolder, RunLine]]) -> Comparison:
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
    *_, tokens, hit_rate, _ = _sizes(figures)
    doubt = f" + up to {dollars(figures['lost_usd'])}" if figures["lost_usd"] > 0 else ""
    return [
        _count(figures["badges"]),
        clock(figures["play_seconds"]),
        *(_count(figures[name]) for name in ("turns", "blackouts", "owned", "bosses_lost")),
        f"{tokens:,.0f}" if tokens else "–",
        f"{hit_rate:.0%}" if tokens else "–",
        price(max(0, figures["cost_usd"] - figures["lost_usd"]), not is_cost_known(figures)) + doubt,
    ]


def _sizes(figures: Figures) -> list[float]:
    """The numbers that `cells` writes."""
    prompt = figures["input"] + figures["cache_read"] + figures["cache_write"]
    counts = (figures[n] for n in ("badges", "play_seconds", "turns", "blackouts", "owned", "bosses_lost"))
    return [*counts, prompt + figures["output"], figures["cache_read"] / (prompt or 1), figures["cost_usd"]]


def _count(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _summary(runs: Sequence[RunLine], label: str) -> PlayerLine:
    first, milestones = runs[0], {}
    for name in dict.fromkeys(name for run in runs for name in run.milestones):
        reached = [run.milestones[name] for run in runs if name in run.milestones]
        milestones[name] = {"reached": len(reached), **_mean_of(reached, AT_MILESTONE)}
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
        figures=_mean_of([run.figures for run in runs], (*FIGURES, *DOUBTS)),
        spread={name: _spread([run.figures[name] for run in runs]) for name in FIGURES},
        of_finished=_mean_of(finished, FIGURES) if finished else None,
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


def _mean_of(rows: Sequence[Figures], names: Iterable[str]) -> Figures:
    return {name: fmean(row[name] for row in rows) for name in names}


def _spread(values: Sequence[float]) -> Figures:
    return {"min": min(values), "max": max(values), **({"sd": stdev(values)} if len(values) > 1 else {})}


def line_json(line: RunLine | PlayerLine) -> dict[str, Any]:
    """A cost that is not wholly known is null."""
    data = asdict(line)
    figures, milestones = data.pop("figures"), data.pop("milestones")
    tokens = {name: figures.pop(name) for name in TOKENS}
    data = {**data, **figures, "tokens": tokens, "milestones": milestones}
    if not is_cost_known(figures):
        for holder in filter(None, (data, *milestones.values(), data.get("spread"), data.get("of_finished"))):
            holder["cost_usd"] = None
    return data
