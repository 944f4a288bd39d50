"""A walkthrough file. docs/walkthrough.md describes it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cyoa_agent.core.verbs import RowId
from cyoa_agent.support.data_files import read_data


@dataclass(frozen=True)
class PlanStep:
    place: str
    """Where it is taken, which follows from the steps before it. After `heal` it is wherever that led."""
    action: RowId
    value: str
    optional: bool
    only_if: str
    until: str
    answers: tuple[str, ...]


@dataclass(frozen=True)
class Goal:
    title: str
    until: str
    steps: tuple[PlanStep, ...]
    train_at: str


@dataclass(frozen=True)
class Plan:
    starters: tuple[str, ...]
    nickname: str
    moves: tuple[str, ...]
    """The moves worth keeping, the best first."""
    items: tuple[str, ...]
    """What not to toss when the bag fills up."""
    goals: tuple[Goal, ...]
    tactics: tuple[PlanStep, ...] = ()
    """Rows to take in battle: the first that is offered and whose `if` holds."""
    upkeep: bool = True
    """Whether to heal and to tidy the bag without being told to."""


@cache
def load_plan(name: str) -> Plan:
    data = read_data(Path(__file__).with_name(f"{name}.yaml"))
    inherited = {goal.title: goal for goal in load_plan(data["extends"]).goals} if "extends" in data else {}
    goals: list[Goal] = []
    for entry in data["goals"]:
        if isinstance(entry, str):
            goals.append(inherited[entry])
            continue
        train_at = entry.get("train_at", goals[-1].train_at if goals else "")
        goals.append(
            Goal(entry["goal"], entry.get("until", ""), _steps(entry["from"], entry["steps"]), train_at)
        )
    return Plan(
        tuple(data["starters"]),
        data.get("nickname", ""),
        tuple(data.get("moves", ())),
        tuple(data.get("items", ())),
        tuple(goals),
    )


def scenario_plan(title: str, data: dict[str, Any]) -> Plan:
    """One goal, whose steps are all that the player does."""
    goal = Goal(title.removesuffix("."), "", _steps(data["from"], data["steps"]), "")
    tactics = _steps("", data.get("tactics", []))
    return Plan(("",), "", (), (), (goal,), tactics=tactics, upkeep=False)


def _steps(place: str, entries: list[Any]) -> tuple[PlanStep, ...]:
    steps = []
    for entry in entries:
        fields = entry if isinstance(entry, dict) else {"do": entry}
        words = fields["do"].removeprefix("try ")
        row, _, value = words.partition(" ")
        action = RowId.parse(row)
        if action == "travel":
            place = value
            continue
        conditions = fields.get("if", ""), fields.get("until", "")
        steps.append(
            PlanStep(
                place, action, value, words != fields["do"], *conditions, tuple(fields.get("answers", ()))
            )
        )
        place = fields.get("to") or (action.subject if action.verb == "go" else place)
        place = "" if action == "heal" else place
    return tuple(steps)
