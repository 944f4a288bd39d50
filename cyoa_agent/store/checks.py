"""Checks of what a run's files claim, for a folder that may be damaged or may come from a stranger."""

import math
from collections.abc import Callable, Iterator
from dataclasses import asdict

from cyoa_agent.core.levels import ADVICE, LEVELS
from cyoa_agent.llm.usage import Spending
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.charges import spending_at
from cyoa_agent.store.schema import GOAL, Manifest, Record
from cyoa_agent.support.errors import UserError

ROUNDING_USD = 1e-6


def checked_spending(
    log: AppendLog, committed: int, end: int | None = None, playing: Callable[[], bool] = lambda: False
) -> Spending:
    """The spending at `end`. The trace gives the log's `committed` size, so a lost one is not $0."""
    if log.size < committed:
        raise UserError(
            f"{log.path} is missing or cut short, so what the run has spent is unknown; "
            "restore it from a copy"
        )
    try:
        spending = spending_at(log, end, playing=playing)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        raise log.damaged() from None
    check_spending(spending, log)
    return spending


def check_spending(spending: Spending, log: AppendLog) -> None:
    overruns = map(asdict, spending.overruns.values())
    try:
        is_possible = _are_amounts([spending.to_json(), spending.total.to_json(), *overruns])
    except TypeError:  # Something is not a number.
        is_possible = False
    if not is_possible:
        raise UserError(f"{log.path} holds an impossible cost or count; restore it from a copy")


def check_settings(manifest: Manifest) -> None:
    """Raise `UserError` for a setting that no option could have given."""
    settings = manifest.settings
    possible = {
        "player": _is_player_name(settings.player),
        "label": (settings.label or "").isprintable(),
        "model": (settings.model or "").isprintable(),
        "assist": settings.assist in LEVELS,
        "advice": set(settings.advice) <= set(ADVICE),
        "until": settings.until in (None, *manifest.cartridge.milestones, settings.scenario and GOAL),
        **{name: _are_amounts(getattr(settings, name)) for name in ("max_cost", "max_turns", "patience")},
    }
    for name, is_possible in possible.items():
        if not is_possible:
            raise UserError(f"its `{name}` cannot be {str(getattr(settings, name))[:40]!r}")
    if not _are_amounts(manifest.totals):
        raise UserError("its totals are impossible")


def _is_player_name(name: str) -> bool:
    """That of a player of the user's own has no folder."""
    place, _, last = name.rpartition(":")
    is_place = "." in place and place.isprintable() and not {*place} & {*"/\\"}
    return last.replace("-", "_").isidentifier() and (is_place or last == name)


def check_record(record: Record, previous: Record | None) -> None:
    """Raise `UserError` unless the record's counts can follow those of the one before."""
    decision, turns = (previous.decision + 1, (previous.turn, previous.turn + 1)) if previous else (0, (0,))
    follows = record.decision == decision and record.turn == record.totals.turns and record.turn in turns
    costs = [charge.cost_usd + ROUNDING_USD for charge in record.usage.values()]
    if not follows or not _are_amounts([record.totals.model_dump(), record.logs, costs]):
        raise UserError(f"decision {decision} has impossible totals")


def _are_amounts(value: object) -> bool:
    """Whether every number in it, at any depth, is finite and not below zero."""
    return all(0 <= number < math.inf for number in _numbers(value))


def _numbers(value: object) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _numbers(each)
