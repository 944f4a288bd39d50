"""What a queued row may not do, because the player wrote it before seeing the decision.

`steps` is always the last row that the player or its queue chose, and then the script's decisions since.
"""

from collections.abc import Sequence

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.turn import QueueStopReason, Step
from cyoa_agent.core.values import Entries, Trip
from cyoa_agent.core.verbs import Where
from cyoa_agent.support.names import without_suffix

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
        elif step.outcome.battles and (step.scripted or last.action.meaning.where is Where.BATTLE):
            cause = None
    return cause


def _aim(outcome: Outcome) -> str:
    """Whom an action sets out to meet, or its verb if that has no name. Empty for a mere walk."""
    verb = outcome.action.verb
    if verb in ("talk", "travel"):
        return outcome.action.subject or without_suffix(Trip.parse(outcome.value or "").target)
    return verb if verb in ("hunt", "fish", "bag", "use") else ""


def risk_of(chosen: Selection, decision: Decision, steps: Sequence[Step], has_seen: bool) -> Refusal | None:
    """Why the player must make this choice itself. `has_seen` says that it answered in this battle."""
    row = chosen.row
    if row.figures.get("wasteful"):
        return "warning", f"{row.id} cannot be undone ({row.label})"
    if row.irreversible and row.id == "yes":
        return "warning", "this cannot be undone, so answer it yourself"
    if row.verb in ("release", "trade") and (name := _with_namesake(chosen, decision)):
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


def _with_namesake(chosen: Selection, decision: Decision) -> str:
    """A name in the choice that another Pokémon shares. Which of them gets the suffix was not seen."""
    row, value = chosen
    if isinstance(value, Entries) and row.value:
        named, offered = value.names, list(row.value.options)
    else:
        named, offered = [row.target], [other.target for other in decision.rows]
    stems = list(map(without_suffix, offered))
    return next((stem for stem in map(without_suffix, named) if stems.count(stem) > 1), "")
