"""What a run remembers between decisions. It is made from the records alone, so a resume finds the same."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from cyoa_agent.core.turn import Step
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.stuck import StuckDetector
from cyoa_agent.store.schema import Record


@dataclass(slots=True)
class RunState:
    """Checkpoints store it, so raise `checkpoints.VERSION` if the meaning of a field changes."""

    states: dict[str, Json] = field(default_factory=dict)
    """The state of the battle script, the queue and each player, by `Record.by`."""
    steps: list[Step] = field(default_factory=list)
    """The player's last choice, and each scripted or queued one since."""
    helped: list[str] = field(default_factory=list)
    """The files that a person wrote since the player's last turn."""
    chapter: int = 1
    """The first turn of the last turn's chapter."""
    spoken: dict[str, int] = field(default_factory=dict)
    """For each speech, the turn of this chapter that showed it in full."""
    model: str | None = None
    """The model that played the last turn."""
    stuck: Annotated[StuckDetector, Field(alias="repeats")] = field(default_factory=StuckDetector)

    def apply(self, record: Record) -> None:
        for owner, changed in record.states.items():
            self.states.setdefault(owner, {}).update(changed)
        for owner, keys in record.dropped.items():
            self.states[owner] = {key: value for key, value in self.states[owner].items() if key not in keys}
        if record.shown:
            if record.shown.chapter != self.chapter:
                self.chapter = record.shown.chapter
                self.spoken = {}
            self.spoken.update(dict.fromkeys(record.spoken, record.turn))
            self.steps = []
            self.helped = []
            self.model = record.model
        else:
            self.helped += record.helped
        self.steps.append(Step(record.outcome, record.scripted, record.queued))
        self.stuck.apply(record)

    def state_of(self, owner: str) -> Json:
        """A copy, which its owner may change."""
        return deepcopy(self.states.get(owner, {}))
