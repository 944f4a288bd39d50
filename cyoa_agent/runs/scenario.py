"""What a scenario adds to the play loop: telling the goal, and noticing that it is reached."""

from cyoa_agent.core.goals import ScenarioRules, holds
from cyoa_agent.core.view import View
from cyoa_agent.store.schema import GOAL, Milestone, Record, RunSettings
from cyoa_agent.support.formatting import counted


def goal_notices(settings: RunSettings, turn: int, is_first: bool) -> list[str]:
    """A line for the turn. The first of a chapter has the rules too."""
    if not settings.scenario or settings.until != GOAL:
        return []
    rules = " This replaces finishing the game, and a blackout loses it." if is_first else ""
    left = "" if settings.max_turns is None else f" {counted(settings.max_turns - turn + 1, 'turn')} left."
    return [f"Goal: {settings.scenario.goal}{rules}{left}"]


def with_goal(record: Record, scenario: ScenarioRules | None, view: View) -> Record:
    """The record with the milestone `GOAL`, if the game now passes the scenario's test."""
    totals = record.totals
    if not scenario or GOAL in totals.milestones or totals.blackouts or not holds(scenario.test, view):
        return record
    reached = totals.milestones | {GOAL: Milestone(turn=totals.turns, play_seconds=totals.play_seconds)}
    return record.model_copy(update={"totals": totals.model_copy(update={"milestones": reached})})
