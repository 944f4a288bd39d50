"""What a clip shows: some turns of a run, or its highlights, as a list of shots."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from cyoa_agent.emulator import emulator_for
from cyoa_agent.reports.deeds import find_frame
from cyoa_agent.reports.events import Event, EventIndex, Kind
from cyoa_agent.reports.frames import FrameRenderer, ReplaySource
from cyoa_agent.reports.wording import plain_choice, shareable, written
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.store.schema import Record, Totals

DEFAULT_SPEED = 4
ROW_MARK = "▸"
HIGHLIGHTS_SECONDS = 120
MAX_HIGHLIGHTS = 30
MAX_LEAD_SECONDS = 8
HOLD_SECONDS = 1.5
"""How long the picture of a deed, and a clip's last, stands still."""
_RANKS: tuple[Kind, ...] = ("milestone", "badge", "starter", "evolution", "boss", "blackout", "catch", "name")
"""The kinds of event that are highlights, in the order in which they are given a place."""


@dataclass(frozen=True, slots=True)
class Shot:
    """The frames after `start`, up to `end`, under one caption."""

    start: int
    end: int
    turn: int
    place: str
    caption: str
    hold: float = 0
    """The seconds for which its last picture stays."""
    is_moment: bool = False
    """The picture that stays is the story's, in which the game has had time to finish drawing."""

    def seconds(self, frames_a_second: float) -> float:
        return (self.end - self.start) / frames_a_second + self.hold


def frames_a_second(source: ReplaySource, speed: float) -> float:
    """How many of the game's frames pass in a second of a clip."""
    return emulator_for(source.cartridge.platform).frames_per_second * speed


def end_of_play(before: Totals, after: Totals) -> int:
    """The last frame that was played between two records. A fork's new seed adds idle frames after it."""
    return after.frames - (after.idle_frames - before.idle_frames)


def turn_shots(source: ReplaySource, turns: range, speed: float) -> list[Shot]:
    """Every frame of the turns. One that is over before its caption could be read is held until then."""
    shots = []
    for turn in _turns(source.reader, turns):
        reading = min(0.7 + 0.17 * len(turn.caption.split()), 5) / max(1, speed / DEFAULT_SPEED)
        *rows, last = _rows(source.reader, turn)
        shots += [*rows, replace(last, hold=max(0, reading - turn.seconds(frames_a_second(source, speed))))]
    shots[-1] = replace(shots[-1], hold=max(shots[-1].hold, HOLD_SECONDS))
    return shots


def _turns(reader: RunReader, turns: range) -> Iterator[Shot]:
    for turn in turns:
        before, last = reader.before_turn(turn), reader.before_turn(turn + 1)
        caption = _narration(reader.record(before.decision + 1))
        end = end_of_play(before.totals, last.totals)
        yield Shot(before.totals.frames, end, turn, written(before.after.place), caption)


def _rows(reader: RunReader, turn: Shot) -> list[Shot]:
    """A turn with a queue has a shot for each row, which the caption names."""
    records = reader.records(reader.before_turn(turn.turn).decision)
    shots: list[Shot] = []
    summary = ""
    for before, record in pairwise(takewhile(lambda each: each.turn <= turn.turn, records)):
        if record.scripted:
            continue
        summary = summary if record.queued else record.summary
        row, start = plain_choice(record.outcome.action, record.outcome.value), before.totals.frames
        if shots:
            shots[-1] = replace(shots[-1], end=start)
        caption = shareable(f"{summary}\n{ROW_MARK} {row}")
        shots.append(Shot(start, turn.end, turn.turn, written(before.after.place), caption))
    return shots if len(shots) > 1 else [turn]


def _narration(answer: Record) -> str:
    return shareable(answer.summary or plain_choice(answer.outcome.action, answer.outcome.value))


def highlight_shots(
    renderer: FrameRenderer,
    source: ReplaySource,
    turns: range,
    speed: float,
    progress: Callable[[int, int], None],
) -> list[Shot]:
    """The greatest moments, each with the play that led up to it. Without any, the ends of some turns."""
    index = EventIndex()
    index.update(source.reader)
    events = _greatest([event for event in index.events if event.turn in turns])
    moments, redactor = [], Redactor(source.reader.folder)
    for number, event in enumerate(events, 1):
        frame = find_frame(renderer, source, event.deed) if event.deed else event.frame
        caption = shareable(f"{event.title}\n{event.words}", redactor)
        moments.append(Shot(frame, frame, event.turn, written(event.place), caption))
        progress(number, len(events))
    moments = moments or list(_turns(source.reader, turns[:: -(-len(turns) // MAX_HIGHLIGHTS)]))
    lead = min(HIGHLIGHTS_SECONDS / len(moments) - HOLD_SECONDS, MAX_LEAD_SECONDS)
    shots, shown = [], source.reader.before_turn(turns[0]).totals.frames
    for moment in sorted(moments, key=lambda each: each.end):
        start = max(moment.end - round(lead * frames_a_second(source, speed)), min(shown, moment.end))
        shots.append(replace(moment, start=start, hold=HOLD_SECONDS, is_moment=True))
        shown = moment.end
    return shots


def _greatest(events: list[Event]) -> list[Event]:
    """Of a kind that does not fit whole, the latest are kept, which among bosses are the League."""
    kept: list[Event] = []
    for kind in _RANKS:
        kept += [event for event in reversed(events) if event.kind == kind][: MAX_HIGHLIGHTS - len(kept)]
    return sorted(kept, key=lambda event: event.frame)
