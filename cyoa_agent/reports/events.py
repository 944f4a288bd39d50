"""A run's notable events, such as badges and catches, and the places it visited, as its trace gives them."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal, NamedTuple

from cyoa_agent.core.goals import is_condition
from cyoa_agent.core.outcome import BattleResult, Change
from cyoa_agent.emulator.inputs import START, parse_inputs
from cyoa_agent.reports.sightings import FrameSearch, SearchKind, Sighting
from cyoa_agent.reports.wording import plain_queued, sentence, without_title, written
from cyoa_agent.runs.progress import REPEATS_TOLD, StuckDetector
from cyoa_agent.store.issues import read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import GOAL
from cyoa_agent.store.trace import BY_SCRIPT, Record
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.names import fold

HALL_OF_FAME = "hall-of-fame"
Kind = Literal[
    "starter",
    "name",
    "catch",
    "evolution",
    "boss",
    "badge",
    "milestone",
    "blackout",
    "loss",
    "loop",
    "script",
    "issue",
]
_PEOPLE = ("the hero", "the rival")
"""In the order in which a new game asks for their names."""
_PROMPTS = ("question", "naming", "learn-move")
"""The kinds of decision that the game asks for after an event, and before the trace reports it."""


@dataclass(slots=True)
class Event:
    kind: Kind
    title: str
    turn: int
    frame: int
    """The frame whose screen shows it or, if it has a `search`, at which that begins."""
    place: str
    words: str
    """The player's summary of that turn."""
    detail: str = ""
    """Markdown for an issue, and otherwise plain text."""
    search: FrameSearch | None = None
    is_placed: bool = True
    """If not, it happened on the way from one place to another, and `place` is a guess until it is `seen`."""
    is_boss: bool = False
    """It came of a battle with a boss, whatever its `kind`."""

    def is_a(self, kind: str) -> bool:
        return self.kind == kind or (kind == "boss" and self.is_boss)

    def seen(self, sighting: Sighting) -> "Event":
        """With the frame and the place that the replay gave."""
        place = self.place if self.is_placed else sighting.place or self.place
        return replace(self, frame=sighting.frame, place=place, is_placed=True)

    @property
    def picture(self) -> FrameSearch | int:
        """What to look for, or else the frame."""
        return self.search or self.frame


class _Cause(NamedTuple):
    """The latest decision that was more than an answer to a prompt."""

    turn: int = 1
    frame: int = 0
    words: str = ""
    target: str = ""


class BattleEvent(NamedTuple):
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
    _words: str = ""
    """The last summary that was not of an answer to a prompt."""
    _cause: _Cause = field(default_factory=_Cause)
    _victory: Event | None = None
    """The last boss that was beaten. If that wins a badge, the event becomes the badge's."""
    _people_named: int = 0
    _caught: list[str] = field(default_factory=list)
    _stuck: StuckDetector = field(default_factory=StuckDetector)
    _loop: tuple[int, Event] | None = None
    """The last loop, with the turn of the progress that came before it."""

    @classmethod
    def of(cls, reader: RunReader) -> "EventIndex":
        index = cls()
        index.update(reader)
        return index

    def update(self, reader: RunReader) -> None:
        for record in reader.records(self._last.decision + 1 if self._last else 0):
            self._visit(record)
            if self._last:
                self._summary = record.summary if record.shown else self._summary
                self._follow_cause(self._last, record)
                self._add_events(self._last, record)
                self._watch_for_loops(self._last, record)
            self._last = record

    def ending(self, last: Record) -> Event | None:
        """The entry into the Hall of Fame, if the run ends with it. The credits then send the player home."""
        entered = (each for each in self.events if each.search and each.search.kind == HALL_OF_FAME)
        return next((each for each in entered if each.search and each.search.end == last.totals.frames), None)

    def _follow_cause(self, previous: Record, record: Record) -> None:
        if record.kind in _PROMPTS:
            return
        if record.shown or record.queued:  # A queue may follow the answer to a prompt.
            self._words = self._summary
        turn, target = max(record.turn, 1), record.outcome.action.target
        self._cause = _Cause(turn, previous.totals.frames, self._words, target)

    def _visit(self, record: Record) -> None:
        """The opening's changes are left out, since they name each town that a save has been to."""
        changes = record.outcome.all_changes if record.decision else ()
        for place in filter(None, [*(c.subject for c in changes if c.kind == "place"), record.after.place]):
            self.arrivals.setdefault(place, record.turn)
        asked_in = record.before if record.shown else None  # A queued decision is no turn.
        if asked_in and (not self.stays or self.stays[-1][1] != asked_in.place):
            self.stays.append((record.turn, asked_in.place))

    def _add_events(self, previous: Record, record: Record) -> None:
        cause, end, outcome = self._cause, record.totals.frames, record.outcome
        start, finish = previous.after.place, record.after.place

        def add(kind: Kind, title: str, shows: SearchKind, name: str = "", of: object = None) -> Event:
            """What a battle or a prompt brings comes before any walk that goes on after it."""
            is_at_start = record.kind != "overworld" and of in (*outcome.battles, *outcome.changes)
            place = start if is_at_start or kind == "blackout" else finish
            event = Event(kind, title, cause.turn, cause.frame, place, cause.words)
            event.search = FrameSearch(shows, name, cause.frame, end)
            event.is_placed = is_at_start or (start == finish and kind != "blackout")
            event.is_boss = isinstance(of, BattleResult) and of.boss
            self.events.append(event)
            return event

        blacked_out = any(change.kind == "blackout" for change in outcome.all_changes)
        for battle in outcome.all_battles:
            self.battles.append(BattleEvent(battle, max(record.turn, 1), start))
            if battle.result == "caught":
                self._caught.append(fold(battle.opponent))
                add("catch", f"Caught {written(battle.opponent)}", "catch", cause.target, battle)
            elif battle.boss and battle.result == "won":
                foe = "the Champion" if start.endswith("ChampionsRoom") else _opponent(battle)
                self._victory = add("boss", f"Defeated {foe}", "victory", of=battle)
            elif battle.boss and battle.result == "lost" and not blacked_out:
                add("boss", f"Lost to {_opponent(battle)}", "defeat", of=battle)
        for change in outcome.all_changes:
            if change.kind == "badge" and (won := self._victory) and won.search and won.place == start:
                won.kind, won.title, won.detail = "badge", change.text, sentence(won.title)
                won.search = replace(won.search, kind="badge", name=f"{change.subject}Badge", end=end)
                self._victory = None
            elif change.kind == "badge":
                add("badge", change.text, "gift", f"{change.subject}Badge", change)
            elif change.kind == "evolution":
                add("evolution", _title(change), "evolution", change.subject, change)
            elif change.kind == "loss":
                add("loss", _title(change), "faint", change.subject, change)
            elif change.kind == "blackout":
                lost = next((battle for battle in outcome.all_battles if battle.result == "lost"), None)
                title = f"Blacked out against {_opponent(lost)}" if lost else "Blacked out"
                add("blackout", title, "defeat", of=lost)
            elif change.kind == "pokemon" and change.amount > 0:
                if self._caught:  # It joins the party only once it has been named.
                    self._caught.pop()
                elif previous.totals.milestones or any(each.kind == "starter" for each in self.events):
                    add("catch", f"Received {written(change.subject)}", "gift", change.subject, change)
                else:
                    add("starter", f"Chose {written(change.subject)}", "gift", change.subject, change)
        if title := self._naming(previous, record):
            self._add_here("name", title, previous, record).frame += _frames_until_start(record.inputs)
        badges = {fold(badge) for badge in record.after.badges}
        for name in record.totals.milestones:
            if name in previous.totals.milestones or name == "starter" or fold(name) in badges:
                continue
            if name == "pokedex":
                add("milestone", "Received the Pokédex", "gift", "Pokedex")
            elif name == HALL_OF_FAME:
                entered = add("milestone", "Entered the Hall of Fame", "hall-of-fame")
                entered.place, entered.is_placed = "HallOfFame", True
            else:
                words = f"the goal: {name}" if is_condition(name) else "the goal" if name == GOAL else name
                self.events.append(
                    Event("milestone", f"Reached {words}", cause.turn, end, finish, self._summary)
                )
        if trouble := record.states.get(BY_SCRIPT, {}).get("trouble"):
            self._add_here("script", "Trouble with the battle script", previous, record).detail = str(trouble)

    def _add_here(self, kind: Kind, title: str, previous: Record, record: Record) -> Event:
        """Add an event at the start of this decision, whatever led to it."""
        frame, place = previous.totals.frames, previous.after.place
        self.events.append(Event(kind, title, max(record.turn, 1), frame, place, self._summary))
        return self.events[-1]

    def _naming(self, previous: Record, record: Record) -> str:
        """The title of the event, if this decision gave someone a name."""
        verb, preset = record.outcome.action.verb, record.outcome.action.target
        if record.kind != "naming" or verb != "name" or record.outcome.status == "failed":
            return ""
        name = record.outcome.value or preset
        has_presets = record.shown and any(row.id.startswith("name:") for row in record.shown.rows)
        if preset or has_presets or not record.after.party:  # FireRed has no presets for the hero.
            whom = _PEOPLE[self._people_named % len(_PEOPLE)]
            self._people_named += 1
        else:
            whom = written(_named_species(previous, record, name))
        return f"Named {whom} “{name}”"

    def _watch_for_loops(self, previous: Record, record: Record) -> None:
        """Add one event for each stretch without progress in which the player is warned of repeating."""
        stuck = self._stuck
        stuck.apply(record)
        tries = stuck.tries.get(stuck.latest)
        if not (record.shown and tries and tries.count >= REPEATS_TOLD):
            return
        if not self._loop or self._loop[0] != stuck.progress_turn:
            action = plain_queued(tries.action.partition(" in ")[0])
            found = self._add_here("loop", f"Went in circles: {action}", previous, record)
            self._loop = stuck.progress_turn, found
        self._loop[1].detail = f"No progress from turn {stuck.progress_turn + 1} to turn {record.turn}."


def all_events(reader: RunReader, event_index: EventIndex) -> list[Event]:
    """The indexed events, with the changes of script and the issues, in order of turn."""
    noted: list[tuple[Kind, str, int, str]] = []
    for write in reader.file_writes():
        if write.path == SCRIPT:
            author = {"player": "The player", "person": "A person"}.get(write.by, "An option")
            verb = "set" if write.by == "option" else "wrote"
            title = f"{author} {verb if write.content else 'removed'} the battle script"
            noted.append(("script", title, write.turn, ""))
    for issue in read_issues(reader):  # The harness's own words are for developers.
        noted.append(
            ("issue", issue.title, issue.turn, "" if issue.by == "harness" else without_title(issue.body))
        )
    events, played = list(event_index.events), reader.last().turn
    for kind, title, turn, detail in noted:
        turn = min(turn, played + 1)
        before, words = reader.before_turn(turn), reader.turn(turn).summary if turn <= played else ""
        events.append(Event(kind, title, turn, before.totals.frames, before.after.place, words, detail))
    return sorted(events, key=lambda event: (event.turn, event.frame))


def _title(change: Change) -> str:
    """A change's text, which has its subject as an id."""
    before, subject, after = change.text.rpartition(change.subject)
    return before + written(subject) + after


def _opponent(battle: BattleResult) -> str:
    return "the rival" if battle.opponent == "Rival" else written(battle.opponent)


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
