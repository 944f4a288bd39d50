"""How far an attempt came, which tells apart two players that both failed."""

from itertools import takewhile
from typing import NamedTuple

from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL
from cyoa_agent.store.trace import Record


class Gains(NamedTuple):
    """What was gained since the start, or the mean of that. Two are compared field by field."""

    to_goal: float = 0
    """The species or the levels, if the goal asks for a number of them."""
    milestones: float = 0
    places: float = 0

    @classmethod
    def of(cls, reader: RunReader, until: str, turns: int) -> "Gains":
        """In the run's first `turns` turns."""
        manifest = reader.manifest()
        scenario = manifest.settings.scenario
        words = (scenario.test if scenario and until == GOAL else until).split()
        story = set(manifest.cartridge.milestones)

        def counts(record: Record) -> tuple[int, int]:
            state = record.after
            top_level = max((member.level for member in state.party), default=0)
            to_goal = state.owned * ("species" in words) + top_level * ("level" in words)
            return to_goal, len(story & record.totals.milestones.keys())

        first = last = reader.record(0)
        places = 0
        for last in takewhile(lambda record: record.turn <= turns, reader.records(1)):
            places += sum(change.kind == "place" for change in last.outcome.all_changes)
        to_goal, milestones = (end - start for end, start in zip(counts(last), counts(first), strict=True))
        return cls(to_goal, milestones, places)

    def __str__(self) -> str:
        names = ("to the goal", "milestones", "places")
        parts = [f"{value:.1f} {name}" for value, name in zip(self, names, strict=True) if value]
        return ", ".join(parts) or "none"


NO_GAINS = Gains()
