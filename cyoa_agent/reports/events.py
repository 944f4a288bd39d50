"""A run's notable events, such as badges and catches, the frames that show them, and the places it visited.

The trace says only which decisions hold an event, so they are replayed to find its frame. Frames are told
apart by the names and the portraits on the screen, never by the game's sentences.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, dropwhile, takewhile, tee
from typing import Literal, NamedTuple

from cyoa_agent.core.goals import is_condition
from cyoa_agent.core.live_state import LiveState
from cyoa_agent.core.outcome import BattleResult, Change
from cyoa_agent.emulator.inputs import START, parse_inputs
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.reports.wording import written
from cyoa_agent.runs.progress import REPEATS_TOLD, StuckDetector
from cyoa_agent.store.issues import read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import BY_SCRIPT, Record
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.names import fold

FRAMES_BETWEEN_LOOKS = 2
"""With a button held, a finished message may stay for only a few frames."""
SearchKind = Literal["badge", "victory", "defeat", "faint", "catch", "gift", "evolution", "hall-of-fame"]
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


@dataclass(frozen=True, slots=True)
class FrameSearch:
    """What to look for in the replay, to find the frame that shows an event."""

    kind: SearchKind
    name: str
    """What the screen calls the badge, the ball, the gift or the new species. Empty if nothing is named."""
    start: int
    end: int
    """It happened between these two frames."""


class Page(NamedTuple):
    """The first frame at which a message stood complete."""

    frame: int
    state: LiveState


def find_frame(renderer: FrameRenderer, search: FrameSearch | int) -> int:
    """The frame that shows the event best. If none is recognised, that of the decision which began it."""
    if isinstance(search, int):
        return search
    frames = renderer.play(range(search.start, search.end + 1, FRAMES_BETWEEN_LOOKS), render=False)
    states = ((frame, renderer.state()) for frame in frames)
    found = _choose(search, _pages(Page(frame, state) for frame, state in states if state))
    return found.frame if found else search.start


def _pages(looks: Iterable[Page]) -> Iterator[Page]:
    """A message is typed letter by letter, so it is complete when what follows does not continue it."""
    last: Page | None = None
    for look in looks:
        if last and not look.state.message.startswith(last.state.message):
            yield last
            last = None
        if look.state.message and not (last and _shows_the_same(last.state, look.state)):
            last = look
    if last:
        yield last


def _shows_the_same(earlier: LiveState, later: LiveState) -> bool:
    return earlier.message == later.message and earlier.has_portrait >= later.has_portrait


def _choose(search: FrameSearch, pages: Iterator[Page]) -> Page | None:
    name = fold(search.name).replace(".", "")

    def names_it(text: str) -> bool:
        return bool(name) and name in fold(text).replace(".", "")

    match search.kind:
        case "badge":
            pages, again = tee(pages)
            return _first(pages, lambda state: names_it(state.message)) or _victory(again)
        case "victory":
            return _victory(pages)
        case "defeat":
            return _first(pages, lambda state: bool(state.party) and not any(m.hp for m in state.party))
        case "faint":
            return _first(
                pages, lambda state: any(not m.hp and m.species == search.name for m in state.party)
            )
        case "catch":
            battle = _battle(pages, lambda state: bool(state.battle and not state.battle.trainer))
            in_view = [page for page in battle if page.state.battle and page.state.battle.foe]
            return _best(in_view, lambda state: names_it(state.message))
        case "evolution":
            named = [page for page in pages if names_it(page.state.message)]
            return _best(named, lambda state: state.has_portrait and not state.labels)
        case "gift":  # It is offered before it is given, so later is better.
            named = [page for page in pages if names_it(page.state.message + page.state.labels)][::-1]
            pictured = _first(named, lambda state: state.has_portrait and not state.battle)
            return pictured or _best(named, lambda state: names_it(state.message))
        case "hall-of-fame":
            return _first(pages, _honours_a_member)


def _victory(pages: Iterable[Page]) -> Page | None:
    """The beaten trainer comes back to say a few words. The battle's last page is the prize money."""
    battle = _battle(pages, lambda state: bool(state.battle and state.battle.trainer))
    return next(iter(battle[-2:]), None)


def _battle(pages: Iterable[Page], is_it: Callable[[LiveState], bool]) -> list[Page]:
    """The pages of the first such battle. The replay stops at its end."""
    from_its_start = dropwhile(lambda page: not is_it(page.state), pages)
    return list(takewhile(lambda page: is_it(page.state), from_its_start))


def _first(pages: Iterable[Page], fits: Callable[[LiveState], bool]) -> Page | None:
    return next((page for page in pages if fits(page.state)), None)


def _best(pages: list[Page], fits: Callable[[LiveState], bool]) -> Page | None:
    return _first(pages, fits) or next(iter(pages), None)


def _honours_a_member(state: LiveState) -> bool:
    named = any(fold(member.name) in fold(state.labels) for member in state.party)
    return named and state.has_portrait and not state.battle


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
    search: FrameSearch | None = None

    @property
    def picture(self) -> FrameSearch | int:
        """What `find_frame` takes."""
        return self.search or self.frame


class _Cause(NamedTuple):
    """The latest decision that was more than an answer to a prompt."""

    turn: int = 1
    frame: int = 0
    place: str = ""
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

    def _follow_cause(self, previous: Record, record: Record) -> None:
        if record.kind in _PROMPTS:  # The decision may have begun far from where the prompt came.
            self._cause = self._cause._replace(place=previous.after.place)
            return
        if record.shown or record.queued:  # A queue may follow the answer to a prompt.
            self._words = self._summary
        turn, target = max(record.turn, 1), record.outcome.action.target
        self._cause = _Cause(turn, previous.totals.frames, previous.after.place, self._words, target)

    def _visit(self, record: Record) -> None:
        changes = record.outcome.all_changes
        for place in filter(None, [*(c.subject for c in changes if c.kind == "place"), record.after.place]):
            self.arrivals.setdefault(place, record.turn)
        if record.before and (not self.stays or self.stays[-1][1] != record.before.place):
            self.stays.append((record.turn, record.before.place))

    def _add_events(self, previous: Record, record: Record) -> None:
        cause, end = self._cause, record.totals.frames

        def add(kind: Kind, title: str, shows: SearchKind, name: str = "") -> Event:
            event = Event(kind, title, cause.turn, cause.frame, cause.place, cause.words)
            event.search = FrameSearch(shows, name, cause.frame, end)
            self.events.append(event)
            return event

        blacked_out = any(change.kind == "blackout" for change in record.outcome.all_changes)
        for battle in record.outcome.all_battles:
            self.battles.append(BattleEvent(battle, max(record.turn, 1), previous.after.place))
            if battle.result == "caught":
                self._caught.append(fold(battle.opponent))
                add("catch", f"Caught {written(battle.opponent)}", "catch", cause.target)
            elif battle.boss and battle.result == "won":
                foe = "the Champion" if cause.place == "ChampionsRoom" else _opponent(battle)
                self._victory = add("boss", f"Defeated {foe}", "victory")
            elif battle.boss and battle.result == "lost" and not blacked_out:
                add("boss", f"Lost to {_opponent(battle)}", "defeat")
        for change in record.outcome.all_changes:
            if change.kind == "badge" and (won := self._victory) and won.search and won.place == cause.place:
                won.kind, won.title, won.detail = "badge", change.text, f"{won.title}."
                won.search = replace(won.search, kind="badge", name=f"{change.subject}Badge")
                self._victory = None
            elif change.kind == "badge":
                add("badge", change.text, "gift", f"{change.subject}Badge")
            elif change.kind == "evolution":
                add("evolution", change_title(change), "evolution", change.subject)
            elif change.kind == "loss":
                add("loss", change_title(change), "faint", change.subject)
            elif change.kind == "blackout":
                foes = [_opponent(battle) for battle in record.outcome.all_battles if battle.result == "lost"]
                add("blackout", f"Blacked out against {foes[0]}" if foes else "Blacked out", "defeat")
            elif change.kind == "pokemon" and change.amount > 0:
                if self._caught:  # It joins the party only once it has been named.
                    self._caught.pop()
                elif previous.totals.milestones or any(each.kind == "starter" for each in self.events):
                    add("catch", f"Received {written(change.subject)}", "gift", change.subject)
                else:
                    add("starter", f"Chose {written(change.subject)}", "gift", change.subject)
        if title := self._naming(previous, record):
            self._add_here("name", title, previous, record).frame += _frames_until_start(record.inputs)
        badges = {fold(badge) for badge in record.after.badges}
        for name in record.totals.milestones:
            if name in previous.totals.milestones or name == "starter" or fold(name) in badges:
                continue
            if name == "pokedex":
                add("milestone", "Received the Pokédex", "gift", "Pokedex")
            elif name == "hall-of-fame":
                add("milestone", "Entered the Hall of Fame", "hall-of-fame").place = "HallOfFame"
            else:
                title = f"Reached the goal: {name}" if is_condition(name) else f"Reached {name}"
                self._add_here("milestone", title, previous, record).frame = end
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
        if record.shown:
            is_person = any(row.id.startswith("name:") for row in record.shown.rows)  # People have presets.
        else:
            is_person = bool(preset) or not record.after.party
        if is_person:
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
            found = self._add_here("loop", f"Went in circles: {tries.action}", previous, record)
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
        noted.append(("issue", issue.title, issue.turn, "" if issue.by == "harness" else issue.body))
    events, played = list(event_index.events), reader.last().turn
    for kind, title, turn, detail in noted:
        turn = min(turn, played + 1)
        before, words = reader.before_turn(turn), reader.turn(turn).summary if turn <= played else ""
        events.append(Event(kind, title, turn, before.totals.frames, before.after.place, words, detail))
    return sorted(events, key=lambda event: (event.turn, event.frame))


def change_title(change: Change) -> str:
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
