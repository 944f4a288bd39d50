"""A run's story: its moments, in a chapter for each badge."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cyoa_agent.analysis.events import EventIndex, Moment, all_moments
from cyoa_agent.analysis.frames import FrameRenderer, ReplaySource
from cyoa_agent.cartridge.base import AnyCartridge
from cyoa_agent.store.reader import RunReader
from cyoa_agent.web.rendering import STATIC, data_url, render
from cyoa_agent.web.view_models import Run
from cyoa_agent.web.world_map import world_map

MAX_OF_A_KIND = 6
"""In one chapter, for the kinds that a run in trouble has hundreds of."""
_REPEATING = ("blackout", "loop", "issue")


def story_context(reader: RunReader, chronicle: EventIndex, cartridge: AnyCartridge | None) -> dict[str, Any]:
    run = Run.of(reader)
    chapters: list[list[Moment]] = [[]]
    left_out = 0
    for moment in all_moments(reader, chronicle):
        alike = sum(each.kind == moment.kind for each in chapters[-1])
        if moment.kind in _REPEATING and alike >= MAX_OF_A_KIND:
            left_out += 1
        elif moment.kind != "script":
            chapters[-1].append(moment)
        if moment.kind == "badge":
            chapters.append([])
    with suppress(ValueError):
        chapters.remove([])
    end = run.last.after
    world = world_map(cartridge, chronicle, run.last.turn + 1, end.place, end.position)
    return {"run": run, "chapters": chapters, "left_out": left_out, "world": world}


def story_page(
    reader: RunReader, cartridge: AnyCartridge | None, progress: Callable[[int, int], None]
) -> str:
    """One file, with its pictures and style inside it. Without a cartridge it has no pictures."""
    chronicle = EventIndex()
    chronicle.update(reader)
    context = story_context(reader, chronicle, cartridge)
    frames = {moment.frame for chapter in context["chapters"] for moment in chapter}
    frames.add(context["run"].last.totals.frames)
    pictures = {}
    if cartridge:
        reel = ReplaySource.of(reader, cartridge)
        with FrameRenderer() as projector:
            for number, frame in enumerate(sorted(frames), 1):
                pictures[frame] = data_url(projector.still(reel, frame))
                progress(number, len(frames))
    style = "".join((STATIC / name).read_text(encoding="utf-8") for name in ("base.css", "story.css"))
    return render("story_file.html", **context, picture=pictures.get, style=style, linked=False)
