"""A run's story: its events, in a section for each badge."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.reports.events import Event, EventIndex, all_events
from cyoa_agent.reports.replay import FrameRenderer
from cyoa_agent.reports.sightings import FrameSearch, sight
from cyoa_agent.reports.story_writer import ModelStory
from cyoa_agent.reports.wording import shareable
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.support.grouping import grouped
from cyoa_agent.web.rendering import STATIC, data_url, render
from cyoa_agent.web.view_models import RunView
from cyoa_agent.web.world_map import WorldMap

MAX_OF_A_KIND = 6
"""The limit per section on each kind of event that a struggling run has hundreds of."""
_REPEATING = ("blackout", "loop", "issue")


class Story:
    def __init__(self, reader: RunReader, event_index: EventIndex, cartridge: AnyCartridge | None) -> None:
        self.run = RunView(reader)
        self.chapters: list[list[Event]] = [[]]
        self.left_out = 0
        self._cartridge = cartridge
        self._pictures: dict[FrameSearch | int, str] = {}
        share = partial(shareable, redactor=Redactor(reader.folder))
        for event in all_events(reader, event_index):
            alike = sum(each.kind == event.kind for each in self.chapters[-1])
            if event.kind in _REPEATING and alike >= MAX_OF_A_KIND:
                self.left_out += 1
            elif event.kind != "script":
                title, words, detail = map(share, (event.title, event.words, event.detail))
                self.chapters[-1].append(replace(event, title=title, words=words, detail=detail))
            if event.kind == "badge":
                self.chapters.append([])
        self.chapters = [chapter for chapter in self.chapters if chapter]
        last, ending = self.run.last, event_index.ending(self.run.last)
        self.ending = ending.picture if ending else last.totals.frames
        """The last picture."""
        self.world = WorldMap(cartridge, event_index, last, ending.place if ending else last.after.place)

    def take_pictures(self, progress: Callable[[int, int], None]) -> None:
        """For `html`. Without a cartridge there are none."""
        if not self._cartridge:
            return
        done, total = 0, sum(map(len, self.chapters))
        with closing(FrameRenderer(self.run.reader, self._cartridge)) as renderer:

            def take(subject: FrameSearch | int, frame: int) -> None:
                if subject not in self._pictures:
                    self._pictures[subject] = data_url(renderer.still(frame).png)

            for chapter in self.chapters:
                for number, event in enumerate(chapter):
                    chapter[number] = event.seen(sight(renderer, event.search)) if event.search else event
                    take(event.picture, chapter[number].frame)
                    progress(done := done + 1, total)
            take(self.ending, self.run.last.totals.frames)

    def html(self, model_story: ModelStory | None = None) -> str:
        """One file, with its pictures and style. A model's passage opens the chapter in which it begins."""
        ends = [chapter[-1].turn for chapter in self.chapters]
        passages = grouped(model_story.passages if model_story else (), lambda p: bisect_left(ends, p.turn))
        style = "".join((STATIC / name).read_text(encoding="utf-8") for name in ("base.css", "story.css"))
        context = {"run": self.run, "story": self, "model_story": model_story, "passages": passages}
        return render("story_file.html", **context, picture=self._pictures.get, style=style, linked=False)
