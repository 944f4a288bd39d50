"""What stands out in a run: its moments, and the places that it went through."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from cyoa_agent.decision import BattleResult, Change, Outcome
from cyoa_agent.emulator.inputs import START, parse_inputs
from cyoa_agent.players.base import SCRIPT_PATH
from cyoa_agent.runner.stuck import REPEATS_TOLD, StuckDetector
from cyoa_agent.store.issues import read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import SCRIPT, Record
from cyoa_agent.support.names import fold, spaced

Kind = Literal[
    "starter", "name", "catch", "evolution", "badge", "milestone", "blackout", "loop", "script", "issue"
]
_NAMED = re.compile(r"^(?:Give (\S+) a nickname|Name (yourself|your rival))", re.MULTILINE)
_MILESTONES = {"pokedex": "Received the Pokédex", "hall-of-fame": "Entered the Hall of Fame"}


@dataclass(slots=True)
class Moment:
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
class Fought:
    battle: BattleResult
    turn: int
    place: str


@dataclass(slots=True)
class EventIndex:
    """Each `update` reads only the records that are new."""

    moments: list[Moment] = field(default_factory=list)
    battles: list[Fought] = field(default_factory=list)
    arrivals: dict[str, int] = field(default_factory=dict)
    """By place: the turn that first led there."""
    stays: list[tuple[int, str]] = field(default_factory=list)
    """Each turn at which the player was in another place than at the turn before, with that place."""
    _last: Record | None = None
    _words: str = ""
    _caught: list[str] = field(default_factory=list)
    _repeats: StuckDetector = field(default_factory=StuckDetector)
    _loop: tuple[int, Moment] | None = None
    """The last loop, with the turn of the progress that came before it."""

    def update(self, reader: RunReader) -> None:
        for record in reader.records(self._last.decision + 1 if self._last else 0):
            self._visit(record)
            if self._last:
                self._words = record.summary if record.shown else self._words
                self.moments += self._moments(self._last, record)
                self._watch_for_loops(self._last, record)
            self._last = record

    def _visit(self, record: Record) -> None:
        changes = record.outcome.all_changes
        for place in filter(None, [*(c.subject for c in changes if c.kind == "place"), record.after.place]):
            self.arrivals.setdefault(place, record.turn)
        if record.before and (not self.stays or self.stays[-1][1] != record.before.place):
            self.stays.append((record.turn, record.before.place))

    def _moments(self, previous: Record, record: Record) -> Iterator[Moment]:
        start, end = previous.totals.frames, record.totals.frames

        def moment(kind: Kind, title: str, frame: int, detail: str = "") -> Moment:
            return Moment(kind, title, max(record.turn, 1), frame, previous.after.place, self._words, detail)

        if title := _naming(record):
            yield moment("name", title, start + _frames_until_start(record.inputs))
        for outcome in record.outcome.chain():
            for battle in outcome.battles:
                self.battles.append(Fought(battle, max(record.turn, 1), previous.after.place))
                if battle.result == "caught":
                    self._caught.append(fold(battle.opponent))
                    yield moment("catch", f"Caught {spaced(battle.opponent)}", start)
            for change in outcome.changes:
                if told := self._tell(change, outcome, previous):
                    yield moment(*told, end if told[0] == "evolution" else start)
        badges = {fold(badge) for badge in record.after.badges}
        for name in record.totals.milestones:
            if name not in previous.totals.milestones and name != "starter" and fold(name) not in badges:
                yield moment("milestone", _MILESTONES.get(name, f"Reached {name}"), end)
        if trouble := record.states.get(SCRIPT, {}).get("trouble"):
            yield moment("script", "Trouble with the battle script", start, str(trouble))

    def _tell(self, change: Change, outcome: Outcome, previous: Record) -> tuple[Kind, str] | None:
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
                elif previous.totals.milestones or any(each.kind == "starter" for each in self.moments):
                    return "catch", f"Received {spaced(change.subject)}"
                else:
                    return "starter", f"Chose {spaced(change.subject)}"
        return None

    def _watch_for_loops(self, previous: Record, record: Record) -> None:
        """A loop is one action repeated with no progress, as the player is told. It counts once a stretch."""
        repeats = self._repeats
        repeats.apply(record)
        tries = repeats.tries.get(repeats.latest)
        if not (record.shown and tries and tries.count >= REPEATS_TOLD):
            return
        if not self._loop or self._loop[0] != repeats.progress_turn:
            frame, place = previous.totals.frames, previous.after.place
            found = Moment("loop", f"Went in circles: {tries.action}", record.turn, frame, place, self._words)
            self.moments.append(found)
            self._loop = repeats.progress_turn, found
        self._loop[1].detail = f"No progress from turn {repeats.progress_turn + 1} to turn {record.turn}."


def all_moments(reader: RunReader, chronicle: EventIndex) -> list[Moment]:
    """The chronicle's moments, with the changes of script and the issues, in order of turn."""
    written: list[tuple[Kind, str, int, str]] = []
    for write in reader.file_writes():
        if write["path"] == SCRIPT_PATH:
            author = {"player": "The player", "person": "A person"}.get(write["by"], "An option")
            verb = "set" if write["by"] == "option" else "wrote"
            title = f"{author} {verb if write['content'] else 'removed'} the battle script"
            written.append(("script", title, write["turn"], ""))
    written += [("issue", issue.title, issue.turn, issue.body) for issue in read_issues(reader)]
    moments, played = list(chronicle.moments), reader.last().turn
    for kind, title, turn, detail in written:
        turn = min(turn, played + 1)
        before, words = reader.before_turn(turn), reader.turn(turn).summary if turn <= played else ""
        moments.append(Moment(kind, title, turn, before.totals.frames, before.after.place, words, detail))
    return sorted(moments, key=lambda moment: (moment.turn, moment.frame))


def _naming(record: Record) -> str:
    verb, _, preset = record.outcome.action.partition(":")
    if not record.shown or record.kind != "naming" or verb != "name" or record.outcome.status == "failed":
        return ""
    asked = _NAMED.search(record.shown.text)
    whom = (
        {"yourself": "the hero", "your rival": "the rival"}.get(asked[2], asked[1]) if asked else "a Pokémon"
    )
    return f"Named {whom} “{record.outcome.value or preset}”"


def _frames_until_start(inputs: str) -> int:
    """Start ends the typing of a name, so just before it the screen shows the whole name."""
    try:
        spans = parse_inputs(inputs)
    except ValueError:
        return 0
    starts = accumulate((frames for _, frames in spans), initial=0)
    return next((at for at, (buttons, _) in zip(starts, spans, strict=False) if buttons & START), 0)
