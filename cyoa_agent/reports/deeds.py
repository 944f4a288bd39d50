"""Finding the frame that shows a deed. The trace says only which decisions hold it, so they are replayed.

Frames are told apart by the names and the portraits on the screen, never by the game's sentences.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile, tee
from typing import Literal, NamedTuple

from cyoa_agent.core.readout import Readout
from cyoa_agent.reports.frames import FrameRenderer, ReplaySource
from cyoa_agent.support.names import fold

FRAMES_BETWEEN_LOOKS = 2
"""With a button held, a finished message may stay for only a few frames."""
DeedKind = Literal["badge", "victory", "defeat", "catch", "gift", "evolution", "hall-of-fame"]


@dataclass(frozen=True, slots=True)
class Deed:
    kind: DeedKind
    name: str
    """What the screen calls the badge, the ball, the gift or the new species. Empty if nothing is named."""
    start: int
    end: int
    """It happened between these two frames."""


class Page(NamedTuple):
    """The first frame at which a message stood complete."""

    frame: int
    state: Readout


def find_frame(renderer: FrameRenderer, source: ReplaySource, deed: Deed) -> int:
    """The frame that shows the deed best. If none is recognised, that of the decision which began it."""
    looks = renderer.play(source, deed.start, deed.end, FRAMES_BETWEEN_LOOKS, render=False)
    states = ((frame, source.cartridge.readout(emulator)) for frame, emulator in looks)
    found = _choose(deed, _pages(Page(frame, state) for frame, state in states if state))
    return found.frame if found else deed.start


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


def _shows_the_same(earlier: Readout, later: Readout) -> bool:
    return earlier.message == later.message and earlier.has_portrait >= later.has_portrait


def _choose(deed: Deed, pages: Iterator[Page]) -> Page | None:
    name = fold(deed.name).replace(".", "")

    def names_it(text: str) -> bool:
        return bool(name) and name in fold(text).replace(".", "")

    match deed.kind:
        case "badge":
            pages, again = tee(pages)
            return _first(pages, lambda state: names_it(state.message)) or _victory(again)
        case "victory":
            return _victory(pages)
        case "defeat":
            return _first(pages, lambda state: bool(state.party) and not any(m.hp for m in state.party))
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


def _battle(pages: Iterable[Page], is_it: Callable[[Readout], bool]) -> list[Page]:
    """The pages of the first such battle. The replay stops at its end."""
    return list(
        takewhile(lambda page: is_it(page.state), dropwhile(lambda page: not is_it(page.state), pages))
    )


def _first(pages: Iterable[Page], fits: Callable[[Readout], bool]) -> Page | None:
    return next((page for page in pages if fits(page.state)), None)


def _best(pages: list[Page], fits: Callable[[Readout], bool]) -> Page | None:
    return _first(pages, fits) or next(iter(pages), None)


def _honours_a_member(state: Readout) -> bool:
    named = any(fold(member.name) in fold(state.labels) for member in state.party)
    return named and state.has_portrait and not state.battle
