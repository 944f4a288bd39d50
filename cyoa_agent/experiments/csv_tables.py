"""A comparison as CSV: tidy tables of runs, with the verdicts of scenarios, and of turns."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from itertools import groupby

from cyoa_agent.experiments.evals import Attempt, judge
from cyoa_agent.llm.usage import Charge
from cyoa_agent.reports.compare import ABOUT_A_RUN, AT_MILESTONE, DOUBTS, FIGURES, TOKENS, Comparison, RunLine
from cyoa_agent.runs.conditions import Conditions, first_turn
from cyoa_agent.store.schema import GOAL
from cyoa_agent.support.formatting import printable

_ABOUT = (*ABOUT_A_RUN, "parent")
_OF_A_TURN = (
    *("run", "group", "turn", "player", "model", "kind", "place", "action", "value", "status", "summary"),
    *("scripted", "queued", *TOKENS, "cost_usd", "play_seconds", "badges", "owned", "money", "milestones"),
)


def runs_table(comparison: Comparison) -> str:
    conditions = [field.name for field in fields(Conditions) if field.name not in _ABOUT]
    milestones = dict.fromkeys(name for listed in comparison.milestones.values() for name in listed)
    at = [f"{name}_{key}" for name in milestones for key in ("reached", *AT_MILESTONE)]
    columns = [*_ABOUT, "group", "finished", "scenario", "verdict", *conditions, *FIGURES, *DOUBTS, *at]
    return csv_text(columns, (_run_row(comparison, run) for run in comparison.runs))


def turns_table(comparison: Comparison) -> str:
    rows = (row for run in comparison.runs for row in _turns(run, comparison.group_of(run).label))
    return csv_text(_OF_A_TURN, rows)


TABLES = {"runs": runs_table, "turns": turns_table}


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


def _run_row(comparison: Comparison, run: RunLine) -> dict[str, object]:
    """A milestone is blank only if it is another game's, or came before the run's start."""
    reader, line = run.reader, run.to_json()
    manifest = reader.manifest()
    possible = {*manifest.cartridge.milestones, *([GOAL] if run.scenario else [])}
    missed = {name: {"reached": 0} for name in possible - reader.last().totals.milestones.keys()}
    at = {
        f"{name}_{k}": value
        for name, each in (missed | line["milestones"]).items()
        for k, value in each.items()
    }
    row = {**line["conditions"], **line, **line["tokens"], **at, "group": comparison.group_of(run).label}
    if run.scenario:
        attempt = Attempt(run=run.run, player=run.player, scenario=run.scenario, seed=run.seed)
        row["verdict"] = judge(attempt, reader.folder).verdict
    return row


def _turns(run: RunLine, group: str) -> Iterator[dict[str, object]]:
    """Each of the run's own turns, with the scripted and queued decisions that followed it."""
    reader, start = run.reader, run.start
    first = reader.before_turn(first_turn(reader.manifest())).decision + 1
    unmetered = {each.player for each in reader.setups(reader.manifest()) if each.is_unmetered}
    for turn, decisions in groupby(reader.records(first), key=lambda record: record.turn):
        records = list(decisions)
        answer, last = records[0], records[-1]
        if not answer.shown:
            continue
        spent = sum((charge for record in records for charge in record.usage.values()), Charge())
        yield {
            "run": run.run,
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
            "cost_usd": None if spent.unpriced or answer.by in unmetered else spent.cost_usd,
            "play_seconds": round(last.totals.play_seconds - start.play_seconds, 2),
            "badges": len(last.after.badges) - start.badges,
            "owned": last.after.owned - start.owned,
            "money": last.after.money,
            "milestones": " ".join(name for name, at in last.totals.milestones.items() if at.turn == turn),
        }
