"""A run's notable events, such as badges and catches, and the places that it visited."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from cyoa_agent.decision import BattleResult, Change, Outcome
from cyoa_agent.emulator.inputs import START, parse_inputs
from cyoa_agent.runner.stuck import REPEATS_TOLD, StuckDetector
from cyoa_agent.store.issues import read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import BY_SCRIPT, Record
from cyoa_agent.support.names import fold, spaced
from cyoa_agent.vfs import SCRIPT

Kind = Literal[
    "starter", "name", "catch", "evolution", "badge", "milestone", "blackout", "loop", "script", "issue"
]
_PEOPLE = ("the hero", "the rival")
"""In the order in which a new game asks for their names."""
_MILESTONES = {"pokedex": "Received the Pokédex", "hall-of-fame": "Entered the Hall of Fame"}


@dataclass(slots=True)
class Event:
    kind: Kind
    title: str
    turn: int
    frame: int
    """The frame whose screen shows it best."""
    place: str
    words: str
    """The player's summary of that turn."""
    detail: str = ""


@dataclass(frozen=True, slots=True)
class BattleEvent:
    battle: BattleResult
    turn: int
    place: str


@dataclass(slots=True)
class EventIndex:
    """A run's events, battles and places. Each `update` reads only the records that are new."""

    events: list[Event] = field(default_factory=list)
    battles: list[BattleEvent] = field(default_factory=list)
    arrivals: dict[str, int] = field(default_factory=dict)
    """By place: the turn that first led there."""
    stays: list[tuple[int, str]] = field(default_factory=list)
    """Each turn at which the player's place had changed, with the new place."""
    _last: Record | None = None
    _summary: str = ""
    _people_named: int = 0
    _caught: list[str] = field(default_factory=list)
    _stuck: StuckDetector = field(default_factory=StuckDetector)
    _loop: tuple[int, Event] | None = None
    """The last loop, with the turn of the progress that came before it."""

    def update(self, reader: RunReader) -> None:
        for record in reader.records(self._last.decision + 1 if self._last else 0):
            self._visit(record)
            if self._last:
                self._summary = record.summary if record.shown else self._summary
                self.events += self._events(self._last, record)
                self._watch_for_loops(self._last, record)
            self._last = record

    def _visit(self, record: Record) -> None:
        changes = record.outcome.all_changes
        for place in filter(None, [*(c.subject for c in changes if c.kind == "place"), record.after.place]):
            self.arrivals.setdefault(place, record.turn)
        if record.before and (not self.stays or self.stays[-1][1] != record.before.place):
            self.stays.append((record.turn, record.before.place))

    def _events(self, previous: Record, record: Record) -> Iterator[Event]:
        start, end = previous.totals.frames, record.totals.frames

        def event(kind: Kind, title: str, frame: int, detail: str = "") -> Event:
            return Event(kind, title, max(record.turn, 1), frame, previous.after.place, self._summary, detail)

        if title := self._naming(previous, record):
            yield event("name", title, start + _frames_until_start(record.inputs))
        for outcome in record.outcome.chain():
            for battle in outcome.battles:
                self.battles.append(BattleEvent(battle, max(record.turn, 1), previous.after.place))
                if battle.result == "caught":
                    self._caught.append(fold(battle.opponent))
                    yield event("catch", f"Caught {spaced(battle.opponent)}", start)
            for change in outcome.changes:
                if described := self._describe_change(change, outcome, previous):
                    yield event(*described, end if described[0] == "evolution" else start)
        badges = {fold(badge) for badge in record.after.badges}
        for name in record.totals.milestones:
            if name not in previous.totals.milestones and name != "starter" and fold(name) not in badges:
                yield event("milestone", _MILESTONES.get(name, f"Reached {name}"), end)
        if trouble := record.states.get(BY_SCRIPT, {}).get("trouble"):
            yield event("script", "Trouble with the battle script", start, str(trouble))

    def _naming(self, previous: Record, record: Record) -> str:
        """The title of the event, if this decision gave someone a name."""
        verb, _, preset = record.outcome.action.partition(":")
        if not record.shown or record.kind != "naming" or verb != "name" or record.outcome.status == "failed":
            return ""
        name = record.outcome.value or preset
        is_person = any(row.id.startswith("name:") for row in record.shown.rows)  # Only people have presets.
        if is_person:
            whom = _PEOPLE[self._people_named % len(_PEOPLE)]
            self._people_named += 1
        else:
            whom = _named_species(previous, record, name)
        return f"Named {whom} “{name}”"

    def _describe_change(self, change: Change, outcome: Outcome, previous: Record) -> tuple[Kind, str] | None:
        match change.kind:
            case "badge":
                return "badge", change.text
            case "evolution":
                return "evolution", change.text
            case "blackout":
                lost = (battle.opponent for battle in outcome.battles if battle.result == "lost")
                foe = next(lost, "")
                return "blackout", f"Blacked out against {spaced(foe)}" if foe else "Blacked out"
            case "pokemon" if change.amount > 0:
                if self._caught:  # It joins the party only once it has been named.
                    self._caught.pop()
                elif previous.totals.milestones or any(each.kind == "starter" for each in self.events):
                    return "catch", f"Received {spaced(change.subject)}"
                else:
                    return "starter", f"Chose {spaced(change.subject)}"
        return None

    def _watch_for_loops(self, previous: Record, record: Record) -> None:
        """Add one event for each stretch without progress in which the player is warned of repeating."""
        stuck = self._stuck
        stuck.apply(record)
        tries = stuck.tries.get(stuck.latest)
        if not (record.shown and tries and tries.count >= REPEATS_TOLD):
            return
        if not self._loop or self._loop[0] != stuck.progress_turn:
            frame, place = previous.totals.frames, previous.after.place
            found = Event(
                "loop", f"Went in circles: {tries.action}", record.turn, frame, place, self._summary
            )
            self.events.append(found)
            self._loop = stuck.progress_turn, found
        self._loop[1].detail = f"No progress from turn {stuck.progress_turn + 1} to turn {record.turn}."


def all_events(reader: RunReader, event_index: EventIndex) -> list[Event]:
    """The indexed events, with the changes of script and the issues, in order of turn."""
    written: list[tuple[Kind, str, int, str]] = []
    for write in reader.file_writes():
        if write["path"] == SCRIPT:
            author = {"player": "The player", "person": "A person"}.get(write["by"], "An option")
            verb = "set" if write["by"] == "option" else "wrote"
            title = f"{author} {verb if write['content'] else 'removed'} the battle script"
            written.append(("script", title, write["turn"], ""))
    written += [("issue", issue.title, issue.turn, issue.body) for issue in read_issues(reader)]
    events, played = list(event_index.events), reader.last().turn
    for kind, title, turn, detail in written:
        turn = min(turn, played + 1)
        before, words = reader.before_turn(turn), reader.turn(turn).summary if turn <= played else ""
        events.append(Event(kind, title, turn, before.totals.frames, before.after.place, words, detail))
    return sorted(events, key=lambda event: (event.turn, event.frame))


def _named_species(previous: Record, record: Record, name: str) -> str:
    """The species that has just been given this name. With a full party it goes straight to a box."""
    known = Counter((member.species, member.name) for member in previous.after.party)
    new = Counter((member.species, member.name) for member in record.after.party) - known
    in_party = [species for species, nickname in new if nickname == name]
    gained = [c.subject for c in record.outcome.all_changes if c.kind == "pokemon" and c.amount > 0]
    return next(iter(in_party + gained), "a Pokémon")


def _frames_until_start(inputs: str) -> int:
    """Start ends the typing of a name, so just before it the screen shows the whole name."""
    try:
        spans = parse_inputs(inputs)
    except ValueError:
        return 0
    starts = accumulate((frames for _, frames in spans), initial=0)
    return next((at for at, (buttons, _) in zip(starts, spans, strict=False) if buttons & START), 0)
