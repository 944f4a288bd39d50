"""Finding what a request names: a run, its cartridge, a number, a decision or an event's frame."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.reports.events import Event, EventIndex
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder, is_run, list_runs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.web.caches import FramePool, PictureOrder, event_index
from cyoa_agent.web.rendering import render
from cyoa_agent.web.view_models import RunView


class NotFound(UserError):
    pass


class ViewerRequest(Request):
    @property
    def runs_dir(self) -> Path:
        return Path(self.app.state.runs_dir).expanduser()

    def folders(self) -> list[RunFolder]:
        """The most recently played run comes first."""
        return [folder for folder in reversed(list_runs(self.runs_dir)) if _is_contained(folder.path)]

    def folder(self, name: str) -> RunFolder:
        """The name comes from a request, so it is matched against the folder's entries and never joined."""
        for path in self.runs_dir.glob("[!.]*"):
            if path.name == name and is_run(path) and _is_contained(path):
                return RunFolder(path)
        raise NotFound(f"There is no run called {name[:90]}.")

    @cached_property
    def reader(self) -> RunReader:
        return RunReader(self.folder(self.path_params["run"]))

    @cached_property
    def run(self) -> RunView:
        return RunView(self.reader)

    def cartridge(self) -> AnyCartridge:
        wanted = self.reader.folder.manifest().cartridge
        key = wanted.identity, wanted.tracks_progress  # One ROM can be played with its profile and without.
        found: dict[tuple[str, bool], AnyCartridge] = self.app.state.cartridges
        if key not in found:
            try:
                found[key] = find_cartridge(wanted, self.app.state.rom)
            except UserError:  # --rom may be meant for other runs.
                found[key] = find_cartridge(wanted)
        return found[key]

    def cartridge_if_any(self) -> AnyCartridge | None:
        try:
            return self.cartridge()
        except UserError:
            return None

    @property
    def pool(self) -> FramePool:
        pool: FramePool = self.app.state.frame_pool
        return pool

    async def order(self, subject: int | range = 0) -> PictureOrder:
        return await run_in_threadpool(
            lambda: PictureOrder(self.reader.identity(), subject, self.reader, self.cartridge())
        )

    async def seen(self, event: Event) -> Event:
        """With the frame and the place of its picture. With no cartridge, the frame by which it is over."""
        if not event.search:
            return event
        if not await run_in_threadpool(self.cartridge_if_any):
            return replace(event, frame=event.search.end)
        return event.seen(await self.pool.sighting(await self.order(), event.search, self.is_disconnected))

    async def placed_events(self) -> EventIndex:
        """The run's index, in which the replay has placed the few events that the trace cannot."""
        index = await run_in_threadpool(lambda: event_index(self.reader))
        index.events = [event if event.is_placed else await self.seen(event) for event in index.events]
        return index

    def number(self, name: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number from the path or the query."""
        text = self.path_params.get(name) or self.query_params.get(name, "")
        if not text and default is not None:
            return default
        if not re.fullmatch(r"[0-9]{1,12}", text) or not low <= int(text) <= high:
            there = f"give one from {low:,} to {high:,}" if low <= high else "this run has none yet"
            raise NotFound(f"There is no {name} {text[:20]}; {there}.")
        return int(text)

    def turn(self, default: int | None = None) -> int:
        """The turn after the last counts too, since files and issues are written in it."""
        return self.number("turn", 1, self.run.last.turn + 1, default)

    def decision(self, default_turn: int | None = None) -> int:
        """The first decision of `turn`, or the one at `frame` if that lies within the turn."""
        turn, frame = self.turn(default_turn), self.number("frame", 0, 10**12, 0)
        reader, frames = self.reader, self.run.last.totals.frames
        if 0 < frame <= frames and max(reader.at_frame(frame - 1).turn, 1) == turn:
            return max(reader.at_frame(frame).decision + (frame == frames), 1)
        return reader.first_decision(turn)

    def page(self, template: str, **context: Any) -> HTMLResponse:
        run = self.run if "run" in self.path_params else None
        return HTMLResponse(render(f"{template}.html", run=run, **context))


def _is_contained(path: Path) -> bool:
    """Whether no symlink could lead out of the runs folder. Checkpoints are verified by hash instead."""
    return not any(each.is_symlink() for each in (path, *path.glob("*"), *path.glob("logs/*")))
