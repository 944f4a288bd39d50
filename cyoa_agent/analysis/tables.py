"""A comparison as CSV: tidy tables of runs and of turns, and one table of runs and their groups."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import groupby

from cyoa_agent.analysis.compare import AT_MILESTONE, Comparison, PlayerLine
from cyoa_agent.analysis.measure import DOUBTS, FIGURES, TOKENS, RunLine, first_turn, starting_figures
from cyoa_agent.llm.usage import Charge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.terminal import printable

_ABOUT = ("run", "player", "baseline", "cartridge", "assist", "seed", "status", "parent")
_OF_A_TURN = (
    *("run", "group", "turn", "player", "model", "kind", "place", "action", "value", "status", "summary"),
    *("scripted", "queued", *TOKENS, "cost_usd", "play_seconds", "badges", "owned", "money", "milestones"),
)


def runs_table(comparison: Comparison) -> str:
    conditions = (
        [name for name in comparison.runs[0].conditions if name not in _ABOUT] if comparison.runs else []
    )
    columns = [*_ABOUT, "group", "finished", *conditions, *FIGURES, *DOUBTS, *_milestone_columns(comparison)]
    rows = (
        {**run.conditions, **_flat(run), "group": comparison.group_of(run).label} for run in comparison.runs
    )
    return csv_text(columns, rows)


def turns_table(comparison: Comparison) -> str:
    pairs = zip(comparison.runs, comparison.folders, strict=True)
    return csv_text(
        _OF_A_TURN, (row for run, folder in pairs for row in _turns(folder, comparison.group_of(run).label))
    )


TABLES = {"runs": runs_table, "turns": turns_table}


def runs_and_groups(comparison: Comparison) -> str:
    """A row for each run, and then one for each group."""
    columns = ["row", *_ABOUT, "runs", *FIGURES, *_milestone_columns(comparison), "finished", "label"]
    runs = ({"row": "run", **_flat(run), "label": comparison.group_of(run).label} for run in comparison.runs)
    return csv_text(columns, [*runs, *({"row": "model", **_flat(group)} for group in comparison.models)])


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.startswith("\t") or text.lstrip().startswith(("=", "+", "-", "@")) else text


def _milestone_columns(comparison: Comparison) -> list[str]:
    names = dict.fromkeys(name for listed in comparison.milestones.values() for name in listed)
    return [f"{name}_{key}" for name in names for key in ("reached", *AT_MILESTONE)]


def _flat(line: RunLine | PlayerLine) -> dict[str, object]:
    at = {f"{name}_{key}": value for name, each in line.milestones.items() for key, value in each.items()}
    return {**asdict(line), **line.figures, **at}


def _turns(folder: RunFolder, group: str) -> Iterator[dict[str, object]]:
    """Each of the run's own turns, with the scripted and queued decisions that followed it."""
    reader, manifest = RunReader(folder), folder.manifest()
    start = starting_figures(reader, manifest)
    first = reader.before_turn(first_turn(manifest)).decision + 1
    for turn, decisions in groupby(reader.records(first), key=lambda record: record.turn):
        records = list(decisions)
        answer, last = records[0], records[-1]
        if not answer.shown:
            continue
        spent = sum((charge for record in records for charge in record.usage.values()), Charge())
        yield {
            "run": folder.name,
            "group": group,
            "turn": turn,
            "player": answer.by,
            "model": answer.model,
            "kind": answer.kind,
            "place": (answer.before or answer.after).place,
            **{name: getattr(answer.outcome, name) for name in ("action", "value", "status")},
            "summary": answer.summary,
            "scripted": sum(record.scripted for record in records),
            "queued": sum(record.queued for record in records),
            **asdict(spent.usage),
            "cost_usd": spent.cost_usd,
            "play_seconds": round(last.totals.play_seconds - start["play_seconds"], 2),
            "badges": len(last.after.badges) - start["badges"],
            "owned": last.after.owned - start["owned"],
            "money": last.after.money,
            "milestones": " ".join(name for name, at in last.totals.milestones.items() if at.turn == turn),
        }
