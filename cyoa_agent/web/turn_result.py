"""All that came of a turn: the player's choice, and each scripted or queued decision up to the next turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.render import changes_text
from cyoa_agent.core.turn import QueueStop
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record
from cyoa_agent.web.view_models import RunView


@dataclass(frozen=True, slots=True)
class TurnResult:
    records: list[Record]
    """The player's own comes first."""
    queue_stop: QueueStop | None
    finished: bool
    """Whether the game was won in this turn."""

    @classmethod
    def of(cls, reader: RunReader, run: RunView, answer: Record) -> "TurnResult":
        records = list(takewhile(lambda each: each.turn == answer.turn, reader.records(answer.decision)))
        following = reader.turn(answer.turn + 1).shown if answer.turn < run.last.turn else run.waiting
        finished = run.status == "finished" and answer.turn == run.last.turn
        return cls(records, following.queue_stop if following else None, finished)

    def _outcomes(self) -> Iterator[Outcome]:
        return (outcome for record in self.records for outcome in record.outcome.chain())

    @property
    def choices(self) -> list[Outcome]:
        """How each of the player's rows ended, however often a battle or a prompt interrupted it."""
        return _endings(self.records)

    @property
    def battles(self) -> list[BattleResult]:
        return [battle for outcome in self._outcomes() for battle in outcome.battles]

    @property
    def changes(self) -> list[str]:
        return changes_text(change for outcome in self._outcomes() for change in outcome.changes)

    @property
    def verdict(self) -> str:
        """The worst that happened, in a word or two."""
        if self.finished:
            return "finished"
        if any(change.kind == "blackout" for outcome in self._outcomes() for change in outcome.changes):
            return "blacked out"
        if any(outcome.stalled for outcome in self._outcomes()):
            return "stalled"
        if any(outcome.status == "failed" for outcome in self.choices):
            return "failed"
        if any(battle.result == "lost" for battle in self.battles):
            return "lost"
        # The queue went on after each earlier row, so only the last can have been cut short.
        last = max(index for index, record in enumerate(self.records) if not record.scripted)
        cut_short = any(outcome.status == "interrupted" for outcome in _endings(self.records[last:]))
        return "interrupted" if cut_short or self.queue_stop else "done"


def _endings(records: list[Record]) -> list[Outcome]:
    found: list[Outcome] = []
    for record in records:
        if not record.scripted:
            found.append(record.outcome)
        for resumed in list(record.outcome.chain())[1:]:
            if same := [index for index, each in enumerate(found) if each.action == resumed.action]:
                found[same[-1]] = resumed
            else:  # It belongs to an earlier turn.
                found.append(resumed)
    return found
