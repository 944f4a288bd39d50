"""A chosen row while it is carried out, and the ways in which that ends."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cyoa_agent.decision.outcome import OutcomeStatus
from cyoa_agent.gen1.state.keys import TaskData


@dataclass
class Task:
    """Plain data, so that a task that a battle interrupts can go on in another process."""

    action: str
    value: str | None
    routine: str
    args: dict[str, Any] = field(default_factory=dict)
    """What the row gave, and whatever the routine notes of its own progress."""
    given: str | None = None
    """The value as the player gave it, where that answered a submenu and `value` is only its end."""

    def to_data(self) -> TaskData:
        return TaskData(
            action=self.action, value=self.value, routine=self.routine, args=self.args, given=self.given
        )


class Result(NamedTuple):
    status: OutcomeStatus
    detail: str = ""


def done(detail: str = "") -> Result:
    return Result("done", detail)


def interrupted(detail: str) -> Result:
    """The effect is absent, and a battle, a scene or a refusal by the game explains it."""
    return Result("interrupted", detail)


def failed(detail: str) -> Result:
    """The effect is absent, and nothing explains it. This is always a fault of the harness."""
    return Result("failed", detail)


class TaskEnded(Exception):
    """Ends a task with this result, from any depth."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.detail)
        self.result = result


class UnexpectedScreen(Exception):
    """The game asks for something that is not the routine's to answer, such as a move in battle."""
