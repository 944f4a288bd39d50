"""What a queued row may not do, because the player wrote it before seeing the decision.

`steps` is always the last row that the player or its queue chose, and then the script's decisions since.
"""

from collections.abc import Sequence

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.trip import Trip
from cyoa_agent.core.turn import QueueStopReason, Step
from cyoa_agent.core.values import entries
from cyoa_agent.core.verbs import Where, verb_named
from cyoa_agent.players.base import Choice

Refusal = tuple[QueueStopReason, str]


def is_foreseen(decision: Decision, steps: Sequence[Step]) -> bool:
    """Whether the rows behind the last one can have been written for this battle or prompt.

    They were if it is what that row set out for, or if the row is only a walk, on which anything may come.
    """
    cause = _cause(steps)
    if cause is None:  # A battle has ended, and the game asks about an evolution or a nickname.
        return steps[0].outcome.status == "done" or not _aim(steps[0].outcome)
    challenger = decision.view.battle.opponent if decision.view.battle else None
    return cause.status == "done" or _aim(cause) in ("", challenger)


def _cause(steps: Sequence[Step]) -> Outcome | None:
    """The action during or after which the present battle or prompt began."""
    cause: Outcome | None = steps[0].outcome
    for step in steps:
        *earlier, last = step.outcome.chain()
        if earlier:
            cause = last
        elif step.outcome.battles and (step.scripted or _where(last) is Where.BATTLE):
            cause = None
    return cause


def _where(outcome: Outcome) -> Where | None:
    return verb_named(outcome.action.partition(":")[0]).where


def _aim(outcome: Outcome) -> str:
    """Whom an action sets out to meet, or its verb if that has no name. Empty for a mere walk."""
    verb, _, target = outcome.action.partition(":")
    if verb in ("talk", "travel"):
        return (target or Trip.of(outcome.value or "").target).partition(".")[0]
    return verb if verb in ("hunt", "fish", "bag", "use") else ""


def risk_of(choice: Choice, decision: Decision, steps: Sequence[Step], has_seen: bool) -> Refusal | None:
    """Why the player must make this choice itself. `has_seen` says that it answered in this battle."""
    row, value = _innermost(next(row for row in decision.rows if row.id == choice.action), choice.value)
    if row.figures.get("wasteful"):
        return "warning", f"{row.id} cannot be undone ({row.label})"
    if row.irreversible and row.id == "yes":
        return "warning", "this cannot be undone, so answer it yourself"
    if row.verb in ("release", "trade") and (name := _with_namesake(row, value, decision)):
        return "ambiguous", f"you have more than one {name}, so choose that yourself"
    if not (battle := decision.view.battle):
        return None
    is_sought = battle.foe.one_time or battle.foe.wanted
    if row.verb == "throw" and row.irreversible and not is_sought:
        return "battle", f"{row.id} is kept for a Pokémon that you went looking for"
    if has_seen:
        return None
    if is_sought and row.verb != "throw":
        why = "can be met only once" if battle.foe.one_time else "is what you went looking for"
        return "battle", f"this Pokémon {why}, so the battle is yours"
    if row.verb == "throw" and (cause := _cause(steps)) and cause.status != "done":
        return "battle", "this is not a Pokémon that you went looking for"
    return None


def _innermost(row: Row, value: str | None) -> tuple[Row, str]:
    """The row of a submenu and its value, if that is what the value names."""
    row_id, _, rest = (value or "").partition(" ")
    inner = next((each for each in (row.value.rows if row.value else ()) if each.id == row_id), None)
    return (inner, rest) if inner else (row, value or "")


def _with_namesake(row: Row, value: str, decision: Decision) -> str:
    """A name in the choice that another Pokémon shares. Which of them gets the suffix was not seen."""
    names = row.value.options if row.verb == "release" and row.value else [r.target for r in decision.rows]
    stems = [name.partition(".")[0] for name in names]
    chosen = [row.target] if row.target else [name for name, _ in entries(value)]
    return next((stem for name in chosen if stems.count(stem := name.partition(".")[0]) > 1), "")
