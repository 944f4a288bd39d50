"""Runs side by side, and their means for each model or baseline. Every figure comes from the trace."""

import csv
import io
import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from cyoa_agent.players.registry import is_baseline
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import clock, dollars, price
from cyoa_agent.support.terminal import printable

logger = logging.getLogger(__name__)

Figures = dict[str, float]
TOKENS = ("input", "cache_read", "cache_write", "output")
HEADS = ("Badges", "Play time", "Turns", "Blackouts", "Owned", "Bosses lost", "Tokens", "Cache hits", "Cost")
AT_MILESTONE = {"play_seconds": "Play time", "turns": "Turns", "cost_usd": "Cost"}
_TOTALS = ("play_seconds", "turns", "scripted", "blackouts", "bosses_lost", "failed_actions", "stalls")
_FIGURES = ("badges", "owned", *_TOTALS, *TOKENS, "cost_usd")


@dataclass(frozen=True, slots=True)
class RunLine:
    run: str
    player: str
    """The model or player. Several who took over from one another are joined by ` + `."""
    baseline: bool
    cartridge: str
    assist: str
    seed: int
    status: str
    parent: str | None
    figures: Figures
    milestones: dict[str, Figures]


@dataclass(frozen=True, slots=True)
class PlayerLine:
    """The means of one player's runs on one cartridge. A milestone's are of the runs that `reached` it."""

    player: str
    baseline: bool
    cartridge: str
    assist: str
    runs: int
    figures: Figures
    milestones: dict[str, Figures]

    @property
    def label(self) -> str:
        return self.player if self.assist == "menu" else f"{self.player} ({self.assist})"

    def covers(self, run: RunLine) -> bool:
        return (run.player, run.cartridge, run.assist) == (self.player, self.cartridge, self.assist)


@dataclass(frozen=True, slots=True)
class Comparison:
    runs: list[RunLine]
    models: list[PlayerLine]
    milestones: dict[str, list[str]]
    """By cartridge, in order."""
    titles: dict[str, str]

    def to_json(self) -> dict[str, Any]:
        return {"runs": [*map(_line_json, self.runs)], "models": [*map(_line_json, self.models)]}

    def to_csv(self) -> str:
        """A row for each run, and then one for each model."""
        names = dict.fromkeys(name for listed in self.milestones.values() for name in listed)
        about = [
            "row",
            "run",
            "player",
            "baseline",
            "cartridge",
            "assist",
            "seed",
            "status",
            "parent",
            "runs",
        ]
        columns = [*about, *_FIGURES, *(f"{n}_{key}" for n in names for key in ("reached", *AT_MILESTONE))]
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(map(_cell, columns))
        lines: list[RunLine | PlayerLine] = [*self.runs, *self.models]
        for line in lines:
            cells = {"row": "run" if isinstance(line, RunLine) else "model", **asdict(line), **line.figures}
            for name, figures in line.milestones.items():
                cells |= {f"{name}_{key}": value for key, value in figures.items()}
            writer.writerow(_cell(cells.get(column)) for column in columns)
        return text.getvalue()


def compare(folders: Iterable[RunFolder]) -> Comparison:
    return _comparison([(folder, _run_line(folder)) for folder in folders])


def compare_readable(folders: Iterable[RunFolder]) -> Comparison:
    """As `compare`, but a damaged run is left out."""
    measured = []
    for folder in folders:
        try:
            measured.append((folder, _run_line(folder)))
        except UserError as error:
            logger.info("Left out: %s", error)
    return _comparison(measured)


def _comparison(measured: Sequence[tuple[RunFolder, RunLine]]) -> Comparison:
    cartridges = {info.name: info for info in (folder.manifest().cartridge for folder, _ in measured)}
    runs = sorted((line for _, line in measured), key=lambda r: (r.cartridge, r.baseline, r.player, r.run))
    groups: dict[tuple[str, str, str], list[RunLine]] = {}
    for run in runs:
        groups.setdefault((run.cartridge, run.player, run.assist), []).append(run)
    return Comparison(
        runs,
        [_means(group) for group in groups.values()],
        {name: info.milestones for name, info in cartridges.items()},
        {name: info.title for name, info in cartridges.items()},
    )


def _run_line(folder: RunFolder) -> RunLine:
    reader = RunReader(folder)
    manifest = reader.manifest()
    last, settings = reader.last(), manifest.settings
    spent = reader.spending(last).total
    players = reader.players() or [(settings.player, settings.model)]
    figures = {"badges": len(last.after.badges), "owned": last.after.owned}
    figures |= {name: getattr(last.totals, name) for name in _TOTALS}
    milestones = {
        name: {
            "reached": 1,
            "play_seconds": reached.play_seconds,
            "turns": reached.turn,
            "cost_usd": reader.spending(reader.at_milestone(name)).total.cost_usd,
        }
        for name, reached in last.totals.milestones.items()
    }
    return RunLine(
        run=folder.name,
        player=" + ".join(model or name for name, model in players),
        baseline=all(is_baseline(name) for name, _ in players),
        cartridge=manifest.cartridge.name,
        assist=settings.assist,
        seed=settings.seed,
        status=manifest.status,
        parent=manifest.parent.run if manifest.parent else None,
        figures={**figures, **asdict(spent.usage), "cost_usd": spent.cost_usd, "unpriced": spent.unpriced},
        milestones=milestones,
    )


def cells(figures: Figures) -> list[str]:
    """The figures under `HEADS`."""
    prompt = figures["input"] + figures["cache_read"] + figures["cache_write"]
    return [
        _count(figures["badges"]),
        clock(figures["play_seconds"]),
        *(_count(figures[name]) for name in ("turns", "blackouts", "owned", "bosses_lost")),
        f"{prompt + figures['output']:,.0f}" if prompt else "–",
        f"{figures['cache_read'] / prompt:.0%}" if prompt else "–",
        price(figures["cost_usd"], figures["unpriced"]),
    ]


def milestone_cell(line: PlayerLine, name: str) -> str:
    if not (at := line.milestones.get(name)):
        return "–"
    parts = [clock(at["play_seconds"]), f"turn {at['turns']:,.0f}"]
    if line.figures["cost_usd"]:
        parts.append(dollars(at["cost_usd"]))
    if at["reached"] < line.runs:
        parts.append(f"{at['reached']} of {line.runs} runs")
    return " · ".join(parts)


def _count(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _means(runs: Sequence[RunLine]) -> PlayerLine:
    first, milestones = runs[0], {}
    for name in dict.fromkeys(name for run in runs for name in run.milestones):
        reached = [run.milestones[name] for run in runs if name in run.milestones]
        milestones[name] = {"reached": len(reached), **_mean_of(reached, AT_MILESTONE)}
    figures = _mean_of([run.figures for run in runs], (*_FIGURES, "unpriced"))
    return PlayerLine(
        first.player, first.baseline, first.cartridge, first.assist, len(runs), figures, milestones
    )


def _mean_of(rows: Sequence[Figures], names: Iterable[str]) -> Figures:
    return {name: fmean(row[name] for row in rows) for name in names}


def _line_json(line: RunLine | PlayerLine) -> dict[str, Any]:
    data = asdict(line)
    figures, milestones = data.pop("figures"), data.pop("milestones")
    tokens = {name: figures.pop(name) for name in TOKENS}
    return {**data, **figures, "tokens": tokens, "milestones": milestones}


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.startswith("\t") or text.lstrip().startswith(("=", "+", "-", "@")) else text
