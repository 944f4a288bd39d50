"""The chart of a comparison: the play time, turns and cost that each player needed to each milestone."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from cyoa_agent.reports.compare import AT_MILESTONE, Comparison, Group, RunLine
from cyoa_agent.support.formatting import printable

COLOURS = (
    *("#c43d2f", "#2a6f97", "#c98a10", "#3d8b5a", "#7b55a8", "#c2579a"),
    *("#1f9aa0", "#7a5230", "#555b66", "#8fae1b", "#6ea8e6", "#111111"),
)
MARKERS = "osD^vPX"
INK, RULE = "#4a443b", "#e2dccd"
_IN_THE_DARK = {
    **{INK: "#d9d3c5", RULE: "#3d4049", "#ffffff": "transparent"},
    **{
        "#2a6f97": "#4f9ccb",
        "#7b55a8": "#a583d1",
        "#7a5230": "#b98a60",
        "#555b66": "#9aa1ad",
        "#111111": "#f2f2f2",
    },
}
"""The colours that change on a dark page."""
DOLLARS = "${x:g}"
_PANEL_INCHES = 4.4
_LINE_INCHES = 0.2
"""The height of a line of a legend or of a label."""
_UNCLIPPED: dict[str, Any] = {"clip_on": False, "in_layout": False}
"""A mark on an axis is drawn whole. The layout ignores marks, or an empty line would collapse it."""
_DRAWING = threading.Lock()
"""Matplotlib's fonts are not safe to share between threads."""


class _Row:
    """What is drawn of one cartridge."""

    def __init__(self, comparison: Comparison, cartridge: str) -> None:
        self.title = printable(comparison.titles[cartridge])
        self.players = [group for group in comparison.models if group.cartridge == cartridge]
        reached = {name for player in self.players for name in player.milestones}
        self.names = [name for name in comparison.milestones[cartridge] if name in reached]
        self.is_by_player = len(self.names) <= 1
        """With one milestone there is no line to draw, so each player gets a row of its own."""
        self.labels = [self._label(player) for player in self.players]

    def _label(self, player: Group) -> str:
        note = "" if player.milestones or self.is_by_player else ": no milestone"
        text = printable(player.label).lstrip("_") + note
        return textwrap.fill(text, 24 if self.is_by_player else 48, max_lines=4, placeholder="…")

    def inches(self, panels: int) -> float:
        lines = max((label.count("\n") + 1 for label in self.labels), default=1)
        if self.is_by_player:
            return 1.3 + len(self.players) * (lines + 0.6) * _LINE_INCHES
        return 3.8 + -(-len(self.players) // panels) * lines * _LINE_INCHES * 1.1

    def unit(self, figure: str) -> tuple[str, float]:
        """A panel's title, and what its values are divided by."""
        if figure != "play_seconds":
            return AT_MILESTONE[figure], 1
        is_long = any(at.play_seconds > 7200 for each in self.players for at in each.milestones.values())
        return ("Play time, in hours", 3600) if is_long else ("Play time, in minutes", 60)


def _shows(player: Group, figure: str) -> bool:
    return figure != "cost_usd" or player.figures.is_cost_known


def chart(comparison: Comparison, cartridges: list[str], figures: list[str], kind: str = "svg") -> bytes:
    return picture_of(lambda: draw(comparison, cartridges, figures), kind)


def picture_of(draw: Callable[[], Figure], kind: str) -> bytes:
    with _DRAWING, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        file = io.BytesIO()
        draw().savefig(file, format=kind, dpi=130)
    return file.getvalue()


def themed(svg: bytes) -> bytes:
    """For a page: the picture follows the reader's light or dark theme."""
    text, rules = svg.decode(), ""
    for light, dark in _IN_THE_DARK.items():
        text = text.replace(f": {light}", f": var(--c{light[1:]}, {light})")
        rules += f"--c{light[1:]}: {dark};"
    theme = f"<style>@media (prefers-color-scheme: dark) {{ svg {{ {rules} }} }}</style>"
    return text.replace("</svg>", f"{theme}</svg>").encode()


def look(number: int) -> tuple[str, str]:
    """The colour and the marker of that player."""
    return COLOURS[number % len(COLOURS)], MARKERS[number % len(MARKERS)]


def style(axes: Axes, title: str, values: Axis, is_whole: bool = False) -> None:
    """`values` is the axis that is measured along, in whole numbers or in any."""
    axes.set_title(title, loc="left", color=INK, fontsize=11, fontweight="bold")
    axes.set_axisbelow(True)
    axes.tick_params(colors=INK, length=0, labelsize=9)
    values.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=is_whole))
    values.grid(color=RULE)


def add_legend(place: Figure | SubFigure, lines: list[Line2D], labels: list[str], **layout: Any) -> None:
    for text in place.legend(lines, labels, frameon=False, **layout).get_texts():
        text.set(parse_math=False, color=INK, fontsize=9)


def draw(comparison: Comparison, cartridges: list[str], figures: list[str]) -> Figure:
    """A row of panels for each cartridge, and in it a panel for each figure."""
    rows = [_Row(comparison, cartridge) for cartridge in cartridges]
    heights = [row.inches(len(figures)) for row in rows]
    page = Figure(figsize=(_PANEL_INCHES * len(figures), sum(heights)), layout="constrained")
    grid = page.add_gridspec(len(rows), 1, height_ratios=heights)
    for number, row in enumerate(rows):
        _draw_row(page.add_subfigure(grid[number]), row, figures)
    return page


def _draw_row(place: SubFigure, row: _Row, figures: list[str]) -> None:
    if len(figures) > 1:
        place.suptitle(row.title, color=INK, parse_math=False)
    panels = place.subplots(1, len(figures), squeeze=False, sharey=row.is_by_player)[0]
    for axes, figure in zip(panels, figures, strict=True):
        (_by_player if row.is_by_player else _by_milestone)(axes, row, figure)
        _style(axes, row, figure)
    if not row.is_by_player:
        lines = panels[-1].get_lines()
        add_legend(place, lines, row.labels, loc="outside lower center", ncols=len(figures), fontsize=9)


def _by_milestone(axes: Axes, row: _Row, figure: str) -> None:
    """A line through each player's means, dashed for a baseline. Players are set apart, to hide none."""
    divisor = row.unit(figure)[1]

    def points(line: RunLine | Group, shift: float) -> tuple[list[float], list[float]]:
        reached = [name for name in row.names if name in line.milestones]
        values = [getattr(line.milestones[name], figure) / divisor for name in reached]
        return [row.names.index(name) + shift for name in reached], values

    for number, player in enumerate(row.players):
        shift = (number - (len(row.players) - 1) / 2) * min(0.06, 0.5 / len(row.players))
        is_shown = _shows(player, figure)
        for run in player.runs if is_shown else []:
            _dots(axes, *points(run, shift), number)
        x, y = points(player, shift) if is_shown else ([], [])
        _means(axes, x, y, number, "--" if player.baseline else "-")
    labels = map(printable, row.names)
    axes.set_xticks(
        range(len(row.names)), labels, rotation=40, ha="right", rotation_mode="anchor", parse_math=False
    )
    axes.set_xlim(-0.4, len(row.names) - 0.6)
    axes.set_ylim(bottom=0)


def _by_player(axes: Axes, row: _Row, figure: str) -> None:
    divisor = row.unit(figure)[1]
    for number, player in enumerate(row.players):
        if not _shows(player, figure):
            axes.text(0.01, number, "unknown", transform=axes.get_yaxis_transform(), color=INK, fontsize=7)
            continue
        reached = [at for run in player.runs for at in run.milestones.values()]
        _dots(axes, [getattr(at, figure) / divisor for at in reached], [number] * len(reached), number)
        if reached:
            _means(axes, [getattr(player.milestones[row.names[0]], figure) / divisor], [number], number, "")
        if len(reached) < len(player.runs):
            note = f"{len(reached)} of {len(player.runs)} got there"
            axes.text(0.01, number - 0.12, note, transform=axes.get_yaxis_transform(), color=INK, fontsize=7)
    axes.set_yticks(range(len(row.players)), row.labels, parse_math=False)
    axes.set_ylim(len(row.players) - 0.5, -0.5)
    axes.set_xlim(0, axes.get_xlim()[1] * 1.05 if row.names else 1)
    about = f"to {printable(row.names[0])}" if row.names else "no milestone was reached"
    axes.set_xlabel(about, color=INK, fontsize=9, parse_math=False)


def _dots(axes: Axes, x: Sequence[float], y: Sequence[float], number: int) -> None:
    axes.scatter(x, y, s=14, color=look(number)[0], alpha=0.3, linewidths=0, **_UNCLIPPED)


def _means(axes: Axes, x: Sequence[float], y: Sequence[float], number: int, style: str) -> None:
    colour, marker = look(number)
    axes.plot(x, y, linestyle=style, color=colour, marker=marker, ms=4 if style else 6, **_UNCLIPPED)


def _style(axes: Axes, row: _Row, figure: str) -> None:
    values = axes.xaxis if row.is_by_player else axes.yaxis
    style(axes, row.unit(figure)[0], values, is_whole=figure == "turns")
    if figure == "cost_usd":
        values.set_major_formatter(DOLLARS)
        known = [player for player in row.players if _shows(player, figure)]
        if not any(player.figures.cost_usd for player in known):
            (axes.set_xlim if row.is_by_player else axes.set_ylim)(0, 1)
            note = "Nothing was spent" if known == row.players else "No cost is known"
            axes.text(0.5, 0.5, note, transform=axes.transAxes, ha="center", color=INK)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(RULE)
