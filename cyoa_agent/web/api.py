"""What a page fetches once it is open: pictures, the game's state beside them, decisions and the map."""

from collections.abc import Iterator

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse, Response

from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.llm.messages import Json
from cyoa_agent.reports.clip import end_of_play
from cyoa_agent.reports.events import HALL_OF_FAME, Event, all_events
from cyoa_agent.reports.replay import Footage
from cyoa_agent.runs.pace import reading_seconds
from cyoa_agent.web.caches import event_index
from cyoa_agent.web.rendering import render_parts
from cyoa_agent.web.request import NotFound, ViewerRequest
from cyoa_agent.web.view_models import RunView, Scene
from cyoa_agent.web.world_map import WorldMap, square_of

MAX_PICTURES = 90
MAX_CLIP_STEP = 64
STATUS_PARTS = ("status", "notice")
WATCH_PARTS = ("narration", "menu", "plan", "figures", "clip")
STAGE_PARTS = ("billing", "telling", "choice", "script", "earlier", "tally")
STATE_PARTS = ("caption", "party", "members", "medals")
MOMENTS = ("badge", "catch", "evolution", "loss", "blackout", "milestone")
"""The kinds of event that the stage holds the picture for."""
BATTLE_PARTS = ("opponent", "own", "foe")


def shown_picture(request: ViewerRequest) -> Response:
    """The picture that came with a turn, at the assist levels that have one."""
    path = request.run.picture(request.turn())
    if path is None:
        raise NotFound("That turn has no picture.")
    return Response(path.read_bytes(), media_type="image/png")


def map_part(request: ViewerRequest) -> Response:
    """The map before a decision. `place` is where the decision has led since, if it is under way."""
    reader = request.reader
    before = reader.record(request.number("decision", 1, reader.last().decision + 1) - 1)
    place = request.query_params.get("place", "")
    world = WorldMap(request.cartridge_if_any(), event_index(reader), before, place)
    return HTMLResponse(render_parts("parts.html", ["map"], world, reader.folder.name)["map"])


def marks(request: ViewerRequest) -> Response:
    events = all_events(request.reader, event_index(request.reader))
    return HTMLResponse(render_parts("parts.html", ["marks"], request.run, events)["marks"])


def _subject(request: ViewerRequest) -> int | Event | range:
    if "moment" in request.path_params:  # The event's number in the run's index.
        events = event_index(request.reader).events
        return events[request.number("moment", 0, len(events) - 1)]
    if request.scope["path"].endswith("/ending.png"):
        last = request.reader.last()
        is_champion = HALL_OF_FAME in last.totals.milestones
        return (is_champion and event_index(request.reader).ending(last)) or last.totals.frames
    frames = request.reader.last().totals.frames
    if not (request.scope["path"].endswith("/clip.png") or "start" in request.query_params):
        return request.number("frame", 0, frames, frames)
    start, step = request.number("start", 0, frames), request.number("step", 1, MAX_CLIP_STEP)
    count = request.number("count", 1, min(MAX_PICTURES, (frames - start) // step))
    return range(start, start + step * count + 1, step)


async def _footage(request: ViewerRequest) -> Footage:
    """It waits for a renderer without taking one of the threads that serve pages."""
    subject = await run_in_threadpool(_subject, request)
    frames = (await request.seen(subject)).frame if isinstance(subject, Event) else subject
    return await request.pool.picture(await request.order(frames), request.is_disconnected)


async def screens(request: ViewerRequest) -> Response:
    return Response((await _footage(request)).png, media_type="image/png")


async def states(request: ViewerRequest) -> Response:
    """The game's state through the `screen.png` or `clip.png` that has the same query."""
    footage = await _footage(request)
    return JSONResponse(await run_in_threadpool(lambda: list(_state_parts(request.cartridge(), footage))))


def _state_parts(cartridge: AnyCartridge, footage: Footage) -> Iterator[Json]:
    """Each has only the parts that changed. The foe's stays as it was while the screen hides it."""
    badges, world = cartridge.edition.badges, cartridge.geography()
    known: dict[str, str] = {}
    for frame, state in footage.states:
        battle = state.battle
        parts = render_parts("state_parts.html", STATE_PARTS, state, badges)
        parts |= render_parts("state_parts.html", BATTLE_PARTS, battle)
        if battle and not battle.foe:
            del parts["foe"]
        yield {
            "place": state.place,
            "frame": frame,
            "battle": bool(battle),
            "here": square_of(world, state.place, state.position),
            "parts": {name: html for name, html in parts.items() if known.get(name) != html},
        }
        known |= parts


def _status(run: RunView) -> Json:
    """A paced run is shown as it is played, so the picture is due only at the start of its last decision."""
    is_paced = run.manifest.settings.pace and run.is_playing
    due = run.reader.record(max(run.last.decision - 1, 0)) if is_paced else run.last
    return {
        "created": run.manifest.created,
        "turns": run.turns,
        "frames": run.last.totals.frames,
        "status": run.status,
        "kind": run.now.kind,
        "label": run.now.label,
        "decisions": run.last.decision,
        "play_seconds": due.totals.play_seconds,
    }


def status(request: ViewerRequest) -> Response:
    parts = render_parts("parts.html", STATUS_PARTS, request.run)
    return JSONResponse({**_status(request.run), "parts": parts})


async def scene(request: ViewerRequest) -> Response:
    """A decision, by its number or its turn's number. Past the last one, the run's current state.

    With `moments`, it has each event whose decisions it is one of, with the frame of that event's picture.
    """
    data, events = await run_in_threadpool(_scene, request)
    seen = [await request.seen(event) for event in events]
    moments = [{"kind": each.kind, "title": each.title, "frame": each.frame} for each in seen]
    return JSONResponse({**data, "moments": sorted(moments, key=lambda each: each["frame"])})


def _scene(request: ViewerRequest) -> tuple[Json, list[Event]]:
    run = request.run
    if "turn" in request.query_params:
        decision = request.decision()
    else:
        decision = min(request.number("decision", 1, 10**12, 10**12), run.last.decision + 1)
    shown = Scene(run, decision)
    record = shown.record
    before, after, total = shown.previous.totals, (record or shown.previous).totals, run.last.totals
    events = [
        event
        for event in (event_index(run.reader).events if "moments" in request.query_params else ())
        if event.kind in MOMENTS and event.search and event.search.start <= before.frames < event.search.end
    ]
    data = {
        "decision": decision,
        "turn": shown.turn,
        "place": shown.state.place,
        "resting": record is None,
        "reading_seconds": reading_seconds(record.summary) if record and record.shown else 0,
        "start": before.frames,
        "end": end_of_play(before, after),
        "play_seconds": before.play_seconds,
        "frames_per_second": (total.frames - total.idle_frames) / (total.play_seconds or 1) or 60,
        "run": _status(run),
        "parts": {
            **render_parts("parts.html", STATUS_PARTS, run),
            **render_parts("scene_parts.html", WATCH_PARTS + STAGE_PARTS, shown),
            **render_parts("state_parts.html", STATE_PARTS, shown.state, run.badges),
        },
    }
    return data, events


ROUTES = {
    "/runs/{run}/turns/{turn}/picture.png": shown_picture,
    "/runs/{run}/map": map_part,
    "/runs/{run}/marks": marks,
    "/runs/{run}/screen.png": screens,
    "/runs/{run}/moments/{moment}.png": screens,
    "/runs/{run}/ending.png": screens,
    "/runs/{run}/clip.png": screens,
    "/runs/{run}/live-states": states,
    "/runs/{run}/scene": scene,
    "/runs/{run}/status": status,
}
