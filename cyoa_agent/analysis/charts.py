"""The chart of a comparison: the play time, turns and cost that each player needed to each milestone."""

import io
import threading
import warnings

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from cyoa_agent.analysis.compare import AT_MILESTONE, Comparison, Figures
from cyoa_agent.support.terminal import printable

_COLOURS = ("#c43d2f", "#2a6f97", "#c98a10", "#3d8b5a", "#7b55a8", "#c2579a", "#1f9aa0", "#7a5230", "#555b66")
_MARKERS = "osD^vP"
_INK, _RULE = "#4a443b", "#e2dccd"
_DRAWING = threading.Lock()
"""Matplotlib's fonts are not safe to share between threads."""


def chart(comparison: Comparison, cartridges: list[str], figures: list[str], kind: str = "svg") -> bytes:
    """A row of panels for each cartridge, and in it a panel for each figure."""
    with _DRAWING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        page = Figure(figsize=(4.4 * len(figures), 4.2 * len(cartridges)), layout="constrained")
        for number, cartridge in enumerate(cartridges):
            row = page.add_subfigure(page.add_gridspec(len(cartridges), 1)[number])
            if len(figures) > 1:
                row.suptitle(printable(comparison.titles[cartridge]), color=_INK, parse_math=False)
            for axes, figure in zip(row.subplots(1, len(figures), squeeze=False)[0], figures, strict=True):
                lines = _panel(axes, comparison, cartridge, figure)
            columns = 2 * len(figures)
            legend = row.legend(handles=lines, loc="outside lower center", ncols=columns, frameon=False)
            for text in legend.get_texts():
                text.set(parse_math=False, color=_INK, fontsize=9)
        file = io.BytesIO()
        page.savefig(file, format=kind, dpi=130)
    return file.getvalue()


def _panel(axes: Axes, comparison: Comparison, cartridge: str, figure: str) -> list[Line2D]:
    """A line through each player's means, dashed for a baseline, and a faint dot for each of its runs."""
    players = [player for player in comparison.models if player.cartridge == cartridge]
    names = comparison.milestones[cartridge]
    longest = max((at["play_seconds"] for p in players for at in p.milestones.values()), default=0)
    unit, divisor = ("hours", 3600) if longest > 7200 else ("minutes", 60)

    def points(milestones: dict[str, Figures]) -> tuple[list[int], list[float]]:
        places = [place for place, name in enumerate(names) if name in milestones]
        scale = divisor if figure == "play_seconds" else 1
        return places, [milestones[names[place]][figure] / scale for place in places]

    lines = []
    for number, player in enumerate(players):
        colour, marker = _COLOURS[number % len(_COLOURS)], _MARKERS[number % len(_MARKERS)]
        for run in filter(player.covers, comparison.runs):
            axes.scatter(*points(run.milestones), s=12, color=colour, alpha=0.3, linewidths=0, clip_on=False)
        label = printable(player.label)[:40].lstrip("_")
        style = "--" if player.baseline else "-"
        lines += axes.plot(
            *points(player.milestones), style, color=colour, marker=marker, ms=4, label=label, clip_on=False
        )
    _style_axes(axes, names, f"Play time, in {unit}" if figure == "play_seconds" else AT_MILESTONE[figure])
    if figure == "cost_usd":
        axes.yaxis.set_major_formatter(FuncFormatter(lambda amount, _: f"${amount:g}"))
        if not any(player.figures["cost_usd"] for player in players):
            axes.set_ylim(0, 1)
            axes.text(0.5, 0.5, "Nothing was spent", transform=axes.transAxes, ha="center", color=_INK)
    return lines


def _style_axes(axes: Axes, names: list[str], title: str) -> None:
    axes.set_title(title, loc="left", color=_INK, fontsize=11, fontweight="bold")
    labels = map(printable, names)
    axes.set_xticks(
        range(len(names)), labels, rotation=40, ha="right", rotation_mode="anchor", parse_math=False
    )
    axes.set_xlim(-0.4, len(names) - 0.6)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", color=_RULE)
    axes.set_axisbelow(True)
    axes.tick_params(colors=_INK, length=0, labelsize=9)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(_RULE)
