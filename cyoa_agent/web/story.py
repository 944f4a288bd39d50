"""A run's story: its events, in a section for each badge."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.reports.events import Deed, Event, EventIndex, all_events, find_frame
from cyoa_agent.reports.replay import FrameRenderer, ReplaySource
from cyoa_agent.reports.story_writer import Passage, Tale
from cyoa_agent.reports.wording import shareable
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.web.rendering import STATIC, data_url, render
from cyoa_agent.web.view_models import RunView
from cyoa_agent.web.world_map import world_map

MAX_OF_A_KIND = 6
"""The limit per section on each kind of event that a struggling run has hundreds of."""
_REPEATING = ("blackout", "loop", "issue")


def story_context(
    reader: RunReader, event_index: EventIndex, cartridge: AnyCartridge | None
) -> dict[str, Any]:
    run = RunView.of(reader)
    chapters: list[list[Event]] = [[]]
    left_out, redactor = 0, Redactor(reader.folder)
    for event in all_events(reader, event_index):
        alike = sum(each.kind == event.kind for each in chapters[-1])
        if event.kind in _REPEATING and alike >= MAX_OF_A_KIND:
            left_out += 1
        elif event.kind != "script":
            title, words, detail = (shareable(t, redactor) for t in (event.title, event.words, event.detail))
            chapters[-1].append(replace(event, title=title, words=words, detail=detail))
        if event.kind == "badge":
            chapters.append([])
    with suppress(ValueError):
        chapters.remove([])
    end = run.last.after
    world = world_map(cartridge, event_index, run.last.turn + 1, end.place, end.position)
    return {
        "run": run,
        "chapters": chapters,
        "left_out": left_out,
        "world": world,
        "tale": None,
        "passages": {},
    }


class Story:
    """A story for one file, with its pictures and style inside it. Without a cartridge it has no pictures."""

    def __init__(
        self, reader: RunReader, cartridge: AnyCartridge | None, progress: Callable[[int, int], None]
    ) -> None:
        event_index = EventIndex()
        event_index.update(reader)
        self._context = context = story_context(reader, event_index, cartridge)
        wanted = [event.deed or event.frame for chapter in context["chapters"] for event in chapter]
        wanted = list(dict.fromkeys([*wanted, context["run"].last.totals.frames]))
        self._pictures: dict[Deed | int, str] = {}
        if cartridge:
            source = ReplaySource.of(reader, cartridge)
            with FrameRenderer() as renderer:
                for number, subject in enumerate(wanted, 1):
                    frame = find_frame(renderer, source, subject) if isinstance(subject, Deed) else subject
                    self._pictures[subject] = data_url(renderer.still(source, frame))
                    progress(number, len(wanted))

    def html(self, tale: Tale | None = None) -> str:
        """Each passage of a model's tale opens the chapter in which it begins, or else the ending."""
        ends = [chapter[-1].turn for chapter in self._context["chapters"]]
        passages: dict[int, list[Passage]] = {}
        for passage in tale.passages if tale else ():
            passages.setdefault(bisect_left(ends, passage.turn), []).append(passage)
        style = "".join((STATIC / name).read_text(encoding="utf-8") for name in ("base.css", "story.css"))
        context = self._context | {"tale": tale, "passages": passages}
        return render("story_file.html", **context, picture=self._pictures.get, style=style, linked=False)
