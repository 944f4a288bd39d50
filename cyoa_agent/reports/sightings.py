"""Finding the frame that shows an event, and where the player is in it.

The trace says only which decisions hold an event, so they are replayed. Frames are told apart by the names
and the portraits on the screen, never by the game's sentences.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile, tee
from typing import Literal, NamedTuple

from cyoa_agent.core.live_state import LiveState
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.support.names import fold

FRAMES_BETWEEN_LOOKS = 2
"""With a button held, a finished message may stay for only a few frames."""
FRAMES_OF_FADING = 60
"""So long before its end, a battle still shows its last message."""
SearchKind = Literal["badge", "victory", "defeat", "faint", "catch", "gift", "evolution", "hall-of-fame"]
_OF_A_BATTLE = ("badge", "victory", "defeat", "faint", "catch")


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


class Sighting(NamedTuple):
    frame: int
    place: str = ""
    """Empty if the frame does not say."""


def sight(renderer: FrameRenderer, search: FrameSearch) -> Sighting:
    """The frame that shows the event best. If none is recognised, the end of its battle or its decision."""
    fallback = Sighting(search.end)

    def looks() -> Iterator[Page]:
        nonlocal fallback
        place = ""  # That of the first battle, while it lasts.
        for frame in renderer.play(range(search.start, search.end + 1, FRAMES_BETWEEN_LOOKS), render=False):
            if not (state := renderer.state()):
                continue
            if place and not state.battle and search.kind in _OF_A_BATTLE and not fallback.place:
                fallback = Sighting(max(frame - FRAMES_OF_FADING, search.start), place)
            place = state.place if state.battle else ""
            yield Page(frame, state)

    found = _choose(search, _pages(looks()))
    return Sighting(found.frame, found.state.place) if found else fallback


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
