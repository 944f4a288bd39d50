"""Taking several steps of a goal with one `travel` or `onward` row, and telling afterwards how far it got."""

from collections.abc import Sequence
from typing import NamedTuple

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.values import Trip
from cyoa_agent.core.view import View
from cyoa_agent.players.walkthrough.plan import PlanStep


class TravelRow(NamedTuple):
    action: str
    value: str
    last: int
    """The last step that it is sure to take. `onward` may take more."""


def _is(verb: str, steps: Sequence[PlanStep], index: int) -> bool:
    """Whether there is such a step, with that verb and nothing that needs a turn of its own."""
    step = steps[index] if index < len(steps) else None
    plain = step is not None and not (step.optional or step.only_if or step.until or step.answers)
    return step is not None and plain and step.action.verb == verb


def _end_of_exits(steps: Sequence[PlanStep], first: int) -> int:
    return next(index for index in range(first, len(steps) + 1) if not _is("go", steps, index))


def _is_new(decision: Decision, step: PlanStep) -> bool:
    return any(row.id == step.action and row.figures.get("new") for row in decision.rows)


def _is_only_way_in(view: View, step: PlanStep) -> bool:
    """Whether `travel` would enter a new place by the exit that the step names."""
    leads = (lead for place in view.places for lead in place.leads if lead.id.verb == "go")
    ways = [lead for lead in leads if lead.id.subject == step.action.subject]
    return [lead.id for lead in [lead for lead in ways if not lead.blocked_by] or ways] == [step.action]


def travel_row(steps: Sequence[PlanStep], at: int, decision: Decision) -> TravelRow | None:
    """One row for the step `at` and as many after it as can be trusted to it, if that saves a turn."""
    view, heals = decision.view, _is("heal", steps, at)
    first = at + heals
    end = _end_of_exits(steps, first)
    if not heals and end > at + 1 and steps[at].place in ("", view.place) and _is_new(decision, steps[at]):
        return TravelRow("onward", steps[at].action.target, at)
    visited = {place.name for place in view.places}
    new = next((index for index in range(first, end) if steps[index].action.subject not in visited), None)
    if new is not None and _is_only_way_in(view, steps[new]):
        last, place = new, steps[new].action.subject
    elif heals and end > first and steps[first].action.subject in visited:
        last, place = first, steps[first].action.subject  # Out of the Pokémon Center.
    elif first < len(steps) and steps[first].place not in ("", view.place):
        last, place = first - 1, steps[first].place
    else:
        return None
    if last == new and last + 1 < end:
        return TravelRow("onward", str(Trip(place, heal_first=heals)), last)
    if _is("talk", steps, last + 1) and steps[last + 1].place == place:
        return TravelRow("travel", str(Trip(place, steps[last + 1].action.target, heals)), last + 1)
    saves_a_turn = last > at or (last == at and steps[at].place != view.place) or heals
    return TravelRow("travel", str(Trip(place, heal_first=heals)), last) if saves_a_turn else None


def step_after(steps: Sequence[PlanStep], at: int, last: int, done: bool, decision: Decision) -> int:
    """The step to go on with, after a row from `at` that was to take `last`."""
    here = decision.view.place
    start = last + 1 if done else at
    exits = range(start, _end_of_exits(steps, max(start, at + _is("heal", steps, at))))
    places = {start: steps[start].place if start < len(steps) else ""}
    places |= {index + 1: steps[index].action.subject for index in exits if _is("go", steps, index)}

    def fit(index: int) -> tuple[bool, bool]:
        """A route may cross one map twice. Its next exit is the one that is open, and not yet taken."""
        if index == len(steps):
            return False, False
        return _is_new(decision, steps[index]), any(row.id == steps[index].action for row in decision.rows)

    return max((index for index, place in places.items() if place == here), key=fit, default=start)
