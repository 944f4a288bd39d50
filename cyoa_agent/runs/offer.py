"""Which rows a model is offered. One that is left out can still be named."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.render import far_places, is_low_on_pp
from cyoa_agent.core.view import Member
from cyoa_agent.runs.progress import REPEATS_TOLD, StuckDetector

_NOT_IN_SHORT_TURNS = ("onward", "search")
"""They need explaining, and the game can be won without them."""
_CURES = ("heal", "mend")
"""The party may be hurt again with no progress."""
_FIT_FROM_HP = 0.75


def looping(stuck: StuckDetector, decision: Decision, at_once: bool) -> list[Row]:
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


def unlist(decision: Decision, looping: Sequence[Row], is_short: bool) -> Decision:
    """The decision as a model is offered it."""
    idle = (row for row in decision.rows if is_short and _is_idle(row, decision))
    ids = {row.id for row in (*looping, *idle)}
    if not ids:
        return decision
    rows = tuple(row for row in decision.rows if row.id not in ids) or decision.rows
    left_out = (replace(row, listed=False) for row in decision.rows if row not in rows)
    return replace(decision, rows=rows, unlisted=(*decision.unlisted, *left_out))


def way_back_last(decision: Decision, came_from: str) -> Decision:
    """A small model that sees nothing new takes the first row, and so would turn round."""
    rows = sorted(decision.rows, key=lambda row: row.verb == "go" and row.id.subject == came_from)
    return replace(decision, rows=tuple(rows))


def _is_needed_cure(row: Row) -> bool:
    return row.id in _CURES and row.figures.get("needed", True)


def _is_idle(row: Row, decision: Decision) -> bool:
    """For a small model, which walks back to heal the least scratch."""
    if row.id == "travel":
        return not far_places(decision)
    return row.id in _NOT_IN_SHORT_TURNS or (row.id in _CURES and all(map(_is_fit, decision.view.party)))


def _is_fit(member: Member) -> bool:
    return member.hp >= member.max_hp * _FIT_FROM_HP and not member.status and not is_low_on_pp(member)


def _is_way_on(row: Row, decision: Decision) -> bool:
    """One that a player may be left with, so none that costs something or leads nowhere."""
    if decision.kind != "overworld":
        return row.id == "leave"
    is_open = row.verb in ("go", "talk", "use") and not row.figures.get("refused")
    return row.verb == "starter" or (is_open and not row.irreversible)
