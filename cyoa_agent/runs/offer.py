"""Which rows a model is offered. One that is left out can still be named."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.runs.progress import REPEATS_TOLD, StuckDetector
from cyoa_agent.runs.shortlist import CURES, shortlist
from cyoa_agent.runs.trail import Trail


def offer(
    decision: Decision, stuck: StuckDetector, trail: Trail, is_short: bool
) -> tuple[Decision, list[Row]]:
    """The decision as a model is offered it, and the rows that are left out for being a loop."""
    if is_short and decision.kind == "overworld":
        return _with_rows(decision, shortlist(decision, trail)), []
    loop = _looping(stuck, decision, at_once=is_short)
    rows = [row for row in decision.rows if row not in loop]
    return _with_rows(decision, _plain_answers(rows) if is_short else rows), loop


def _looping(stuck: StuckDetector, decision: Decision, at_once: bool) -> list[Row]:
    """The rows that were taken here again and again with no progress, and more often than some way on.

    So a row comes back once every way on has had its turn. A prompt has no way on, and loses no answer.
    With `at_once`, one time is enough, and a row counts whatever value it was given.
    """
    counts: Counter[str] = Counter()
    for tries in stuck.tries.values():
        if tries.place == decision.view.place:
            counts[tries.row] += tries.count
    ways = [counts[row.id] for row in decision.rows if _is_way_on(row, decision)]
    limit = max(1 if at_once else REPEATS_TOLD, min(ways, default=math.inf) + 1)
    repeated = (row for row in decision.rows if counts[row.id] >= limit and not _is_needed_cure(row))
    return [row for row in repeated if at_once or not row.value]


def _with_rows(decision: Decision, rows: Sequence[Row]) -> Decision:
    if not rows:
        return decision
    ids = {row.id for row in rows}
    left_out = (replace(row, listed=False) for row in decision.rows if row.id not in ids)
    return replace(decision, rows=tuple(rows), unlisted=(*decision.unlisted, *left_out))


def _plain_answers(rows: Sequence[Row]) -> list[Row]:
    """Of the moves to forget, only the weakest. Shown them all, a small model tends to skip."""
    old = [row for row in rows if row.verb == "forget"]
    weakest = sorted(old, key=lambda row: row.figures.get("power", 0))[:1]
    learn = (replace(row, label=f"learn the new move in its place; {row.label}") for row in weakest)
    return [*learn, *(row for row in rows if row not in old and row.id != "stop")]


def _is_needed_cure(row: Row) -> bool:
    return row.id in CURES and row.figures.get("needed", True)


def _is_way_on(row: Row, decision: Decision) -> bool:
    """One that a player may be left with, so none that costs something or leads nowhere."""
    if decision.kind != "overworld":
        return row.id == "leave"
    is_open = row.verb in ("go", "talk", "use") and not row.figures.get("refused")
    return row.verb == "starter" or (is_open and not row.irreversible)
