"""A walkthrough file. docs/walkthrough.md describes it."""

from collections.abc import Sequence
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
    answers: Sequence[str]


@dataclass(frozen=True)
class Goal:
    title: str
    steps: Sequence[PlanStep]
    until: str = ""
    train_at: str = ""
    only_if: str = ""


@dataclass(frozen=True)
class Plan:
    goals: Sequence[Goal]
    starters: Sequence[str] = ("",)
    nickname: str = ""
    moves: Sequence[str] = ()
    """The moves worth keeping, the best first."""
    items: Sequence[str] = ()
    """What not to toss when the bag fills up."""
    declines: Sequence[str] = ()
    """Words of the questions to say no to, whichever row leads to them."""
    full_bag: int = 18
    """The kinds of item at which it counts as full."""
    tactics: Sequence[PlanStep] = ()
    """Rows to take in battle: the first that is offered and whose `if` holds."""
    upkeep: bool = True
    """Whether to heal and to tidy the bag without being told to."""

    def rank(self, move: str) -> int:
        """The higher, the sooner the move is forgotten."""
        return self.moves.index(move) if move in self.moves else len(self.moves)


@cache
def load_plan(name: str) -> Plan:
    data = dict(read_data(Path(__file__).with_name(f"{name}.yaml")))
    inherited = load_plan(data.pop("extends")).goals if "extends" in data else ()
    goals: list[Goal] = []
    for entry in data.pop("goals"):
        if isinstance(entry, str):
            goals.append({goal.title: goal for goal in inherited}[entry])
            continue
        train_at = entry.get("train_at", goals[-1].train_at if goals else "")
        steps = _steps(entry["from"], entry["steps"])
        goals.append(Goal(entry["goal"], steps, entry.get("until", ""), train_at, entry.get("if", "")))
    return Plan(goals, **data)


def scenario_plan(title: str, data: dict[str, Any]) -> Plan:
    """One goal, whose steps are all that the player does."""
    goal = Goal(title, _steps(data["from"], data["steps"]))
    return Plan([goal], tactics=_steps("", data.get("tactics", [])), upkeep=False)


def _steps(place: str, entries: list[Any]) -> list[PlanStep]:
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
        optional = words != fields["do"]
        steps.append(PlanStep(place, action, value, optional, *conditions, fields.get("answers", ())))
        place = fields.get("to") or (action.subject if action.verb == "go" else place)
        place = "" if action == "heal" else place
    return steps
