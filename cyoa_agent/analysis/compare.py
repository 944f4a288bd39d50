"""Runs side by side, and a summary of each group of runs that are alike."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, stdev
from typing import Any

from cyoa_agent.analysis.measure import DOUBTS, FIGURES, TOKENS, Figures, RunLine, measure
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import clock, dollars, price

logger = logging.getLogger(__name__)

HEADS = ("Badges", "Play time", "Turns", "Blackouts", "Owned", "Bosses lost", "Tokens", "Cache hits", "Cost")
AT_MILESTONE = {"play_seconds": "Play time", "turns": "Turns", "cost_usd": "Cost"}
_ALWAYS_NAMED = {"label": "", "assist": "menu", "start": "new game"}
"""A group's label has these, unless they have this usual value."""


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
    conditions: dict[str, str]
    figures: Figures
    spread: dict[str, Figures]
    """For each figure its `min`, its `max` and, from two runs on, its standard deviation `sd`."""
    of_finished: Figures | None
    """The means of only the runs that finished."""
    milestones: dict[str, Figures]

    def covers(self, run: RunLine) -> bool:
        return (run.cartridge, run.conditions) == (self.cartridge, self.conditions)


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
            parts.append(dollars(at["cost_usd"]))
        if at["reached"] < group.runs:
            parts.append(f"{at['reached']} of {group.runs} runs")
        return " · ".join(parts)

    def to_json(self) -> dict[str, Any]:
        return {"runs": [*map(_line_json, self.runs)], "models": [*map(_line_json, self.models)]}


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
    groups: dict[tuple[str, ...], list[RunLine]] = {}
    milestones = {name: dict.fromkeys(info.milestones) for name, info in cartridges.items()}
    for run in runs:
        groups.setdefault((run.cartridge, *run.conditions.values()), []).append(run)
        milestones[run.cartridge] |= dict.fromkeys(run.milestones)
    firsts = [group[0] for group in groups.values()]
    return Comparison(
        runs,
        [_summary(group, firsts) for group in groups.values()],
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
        price(max(0, figures["cost_usd"] - figures["lost_usd"]), figures["unpriced"]) + doubt,
    ]


def _sizes(figures: Figures) -> list[float]:
    """The numbers that `cells` writes."""
    prompt = figures["input"] + figures["cache_read"] + figures["cache_write"]
    counts = (figures[n] for n in ("badges", "play_seconds", "turns", "blackouts", "owned", "bosses_lost"))
    return [*counts, prompt + figures["output"], figures["cache_read"] / (prompt or 1), figures["cost_usd"]]


def _count(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _summary(runs: Sequence[RunLine], others: Sequence[RunLine]) -> PlayerLine:
    first, milestones = runs[0], {}
    for name in dict.fromkeys(name for run in runs for name in run.milestones):
        reached = [run.milestones[name] for run in runs if name in run.milestones]
        milestones[name] = {"reached": len(reached), **_mean_of(reached, AT_MILESTONE)}
    finished = [run.figures for run in runs if run.finished]
    player = max((run.player for run in runs), key=len)
    return PlayerLine(
        player=player,
        baseline=first.baseline,
        cartridge=first.cartridge,
        assist=first.assist,
        runs=len(runs),
        finished=len(finished),
        label=_label(player, first, others),
        conditions=first.conditions,
        figures=_mean_of([run.figures for run in runs], (*FIGURES, *DOUBTS)),
        spread={name: _spread([run.figures[name] for run in runs]) for name in FIGURES},
        of_finished=_mean_of(finished, FIGURES) if finished else None,
        milestones=milestones,
    )


def _label(player: str, run: RunLine, others: Sequence[RunLine]) -> str:
    own = run.conditions
    rivals = [
        other.conditions
        for other in others
        if other.cartridge == run.cartridge
        and all(other.conditions[name] == own[name] for name in ("lineup", *_ALWAYS_NAMED))
    ]
    notes = [
        f"from {own[name]}" if name == "start" else own[name]
        for name, usual in _ALWAYS_NAMED.items()
        if own[name] != usual
    ]
    differing = (name for name in own if any(rival[name] != own[name] for rival in rivals))
    notes += [f"{name.replace('_', ' ')} {own[name] or 'none'}" for name in differing]
    return f"{player} ({', '.join(notes)})" if notes else player


def _mean_of(rows: Sequence[Figures], names: Iterable[str]) -> Figures:
    return {name: fmean(row[name] for row in rows) for name in names}


def _spread(values: Sequence[float]) -> Figures:
    return {"min": min(values), "max": max(values), **({"sd": stdev(values)} if len(values) > 1 else {})}


def _line_json(line: RunLine | PlayerLine) -> dict[str, Any]:
    data = asdict(line)
    figures, milestones = data.pop("figures"), data.pop("milestones")
    tokens = {name: figures.pop(name) for name in TOKENS}
    return {**data, **figures, "tokens": tokens, "milestones": milestones}
