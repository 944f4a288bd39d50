"""An eval's chart: success with its interval, turns and cost, by scenario and overall."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from cyoa_agent.experiments.eval_report import OVERALL, Report
from cyoa_agent.reports.charts import DOLLARS, RULE, add_legend, look, picture_of, style
from cyoa_agent.support.formatting import printable

_LEGEND_COLUMNS = 3
_NARROW_INCHES = 3.8
_BAND = 0.7
"""The share of a scenario's row over which its players are spread."""


def chart(report: Report, kind: str = "svg", is_narrow: bool = False) -> bytes:
    """A narrow one, for a phone, has its panels one under another."""
    return picture_of(lambda: _draw(report, is_narrow), kind)


def _draw(report: Report, is_narrow: bool) -> Figure:
    players = [score.player for score in report.overall]
    rows = list(dict.fromkeys([OVERALL, *(score.scenario for score in report.scores)]))
    is_partial = any(score.attempts and score.unfinished for score in report.overall)
    solved = "Solved (95% interval)" if is_narrow else "Solved, with its 95% interval"
    if is_partial:
        solved += "\nDotted: unfinished" if is_narrow else " (dotted: unfinished)"
    titles = [solved, "Turns to solve", *(["Mean cost"] if report.cost_usd else [])]
    columns = 1 if is_narrow else _LEGEND_COLUMNS
    legend, panel = 0.3 * -(-len(players) // columns), 0.9 + len(rows) * (0.16 + 0.11 * len(players))
    if is_narrow:
        page = Figure(figsize=(_NARROW_INCHES, legend + panel * len(titles)), layout="constrained")
        panels = page.subplots(len(titles), 1, sharey=True)
    else:
        page = Figure(figsize=(10, legend + panel), layout="constrained")
        panels = page.subplots(1, len(titles), sharey=True, width_ratios=[2, 1, 1][: len(titles)])
    for score in (score for score in [*report.overall, *report.scores] if score.attempts):
        number = players.index(score.player)
        y = rows.index(score.scenario) + _BAND * ((number + 0.5) / len(players) - 0.5)
        colour, marker = look(number)
        panels[0].hlines(
            y, score.low, score.high, color=colour, linewidth=1.4, ls=":" if score.unfinished else "-"
        )
        for axes, value in zip(panels, (score.rate, score.turns, score.mean_cost_usd), strict=False):
            if value is not None and not score.unfinished:
                axes.plot(value, y, color=colour, marker=marker, ms=4.5, clip_on=False)
    for axes, title in zip(panels, titles, strict=True):
        _style(axes, title, len(rows))
    for axes in panels if is_narrow else panels[:1]:
        axes.set_yticks(range(len(rows)), map(printable, rows), parse_math=False)
        axes.get_yticklabels()[0].set_fontweight("bold")
    panels[0].set(xlim=(-0.02, 1.02), ylim=(len(rows) - 0.5, -0.5))
    panels[0].xaxis.set_major_formatter(PercentFormatter(1))
    if report.cost_usd:
        panels[2].xaxis.set_major_formatter(DOLLARS)
    looks = map(look, range(len(players)))
    lines = [Line2D([], [], color=colour, marker=marker, ms=4.5) for colour, marker in looks]
    labels = [textwrap.fill(printable(player).lstrip("_"), 40, max_lines=2) for player in players]
    add_legend(page, lines, labels, loc="outside upper center", ncols=columns)
    return page


def _style(axes: Axes, title: str, rows: int) -> None:
    style(axes, title, axes.xaxis)
    for row in range(0, rows, 2):
        axes.axhspan(row - 0.5, row + 0.5, color=RULE, alpha=0.35, linewidth=0, zorder=0)
    axes.set_xlim(0, 1.05 * axes.get_xlim()[1])
    axes.spines[:].set_visible(False)
