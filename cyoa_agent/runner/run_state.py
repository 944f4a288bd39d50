"""What a run remembers between decisions. It is made from the records alone, so a resume finds the same."""

from dataclasses import dataclass, field

from cyoa_agent.decision.turn import Step
from cyoa_agent.players.base import Json
from cyoa_agent.runner.stuck import StuckDetector
from cyoa_agent.store.schema import Record, Settings

CHAPTER_TURNS = 30
"""A chapter's length for every player but a model, whose chapters end at a budget of tokens."""


@dataclass(slots=True)
class RunState:
    states: dict[str, Json] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    helped: list[str] = field(default_factory=list)
    """The files that a person wrote since the player's last turn."""
    chapter: int = 1
    spoken: dict[str, int] = field(default_factory=dict)
    model: str | None = None
    """The model that played the last turn."""
    repeats: StuckDetector = field(default_factory=StuckDetector)

    def apply(self, record: Record) -> None:
        for owner, changed in record.states.items():
            self.states.setdefault(owner, {}).update(changed)
        for owner, keys in record.dropped.items():
            self.states[owner] = {key: value for key, value in self.states[owner].items() if key not in keys}
        if record.shown:
            if record.shown.chapter != self.chapter:
                self.chapter, self.spoken = record.shown.chapter, {}
            self.spoken.update(dict.fromkeys(record.spoken, record.turn))
            self.steps, self.helped, self.model = [], [], record.model
        else:
            self.helped += record.helped
        self.steps.append(Step(record.outcome, record.scripted))
        self.repeats.apply(record)

    def chapter_of(self, turn: int, settings: Settings) -> int:
        """The first turn of the chapter that the next turn belongs to."""
        if settings.model:
            fresh = settings.model != self.model
        else:
            fresh = not self.model and turn - self.chapter >= CHAPTER_TURNS
        return turn if fresh or self.repeats.wants_fresh_chapter(turn - 1) else self.chapter
