"""What a page fetches once it is open: pictures, the next decision, the map and the timeline's events."""

from collections.abc import Hashable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cyoa_agent.analysis.events import all_events
from cyoa_agent.analysis.frames import ReplaySource
from cyoa_agent.web.frame_pool import Render
from cyoa_agent.web.rendering import render_part
from cyoa_agent.web.routes.params import number, reader_of, run_index_of
from cyoa_agent.web.run_index import NotFound
from cyoa_agent.web.view_models import RunView, Scene, picture_of
from cyoa_agent.web.world_map import world_map

MAX_PICTURES = 90
MAX_CLIP_STEP = 64
LIVE_PARTS = ("status", "caption", "narration", "menu", "party", "plan", "figures")


def _replay_source(request: Request) -> tuple[ReplaySource, int]:
    reader = reader_of(request)
    return ReplaySource.of(reader, run_index_of(request).cartridge(reader)), reader.last().totals.frames


async def _picture(request: Request, key: Hashable, render_picture: Render) -> Response:
    footage = await request.app.state.frame_pool.picture(key, render_picture, request.is_disconnected)
    return Response(footage.png, media_type="image/png")


async def screen(request: Request) -> Response:
    source, frames = await run_in_threadpool(_replay_source, request)
    frame = number(request, "frame", 0, frames, frames)
    return await _picture(
        request, (source.key, frame), lambda renderer: renderer.still_footage(source, frame)
    )


async def clip(request: Request) -> Response:
    source, frames = await run_in_threadpool(_replay_source, request)
    start, step = number(request, "start", 0, frames), number(request, "step", 1, MAX_CLIP_STEP)
    count = number(request, "count", 1, min(MAX_PICTURES, (frames - start) // step))
    key = source.key, start, step, count
    return await _picture(request, key, lambda renderer: renderer.clip(source, start, step, count))


def shown_picture(request: Request) -> Response:
    """The picture that came with a turn, at the assist levels that have one."""
    reader = reader_of(request)
    path = picture_of(reader, number(request, "turn", 1, reader.last().turn + 1))
    if path is None:
        raise NotFound("That turn has no picture.")
    return Response(path.read_bytes(), media_type="image/png")


def scene(request: Request) -> Response:
    """A decision, by its number or its turn's number. Past the last one, the run's current state."""
    reader = reader_of(request)
    run = RunView.of(reader)
    if "turn" in request.query_params:
        decision = reader.before_turn(number(request, "turn", 1, run.last.turn + 1)).decision + 1
    else:
        decision = min(number(request, "decision", 1, 10**12, 10**12), run.last.decision + 1)
    shown = Scene.of(reader, run, decision)
    record = shown.record
    return JSONResponse(
        {
            "decision": decision,
            "turn": shown.turn,
            "place": shown.state.place,
            "resting": record is None,
            "words": len(record.summary.split()) if record and record.shown else None,
            "start": shown.previous.totals.frames,
            "end": (record or shown.previous).totals.frames,
            "run": {"turns": run.turns, "frames": run.last.totals.frames, "status": run.status},
            "parts": {name: render_part(name, run if name == "status" else shown) for name in LIVE_PARTS},
        }
    )


def map_part(request: Request) -> Response:
    reader, run_index = reader_of(request), run_index_of(request)
    before = reader.record(number(request, "decision", 1, reader.last().decision + 1) - 1)
    cartridge, state = run_index.cartridge_if_any(reader), before.after
    with run_index.event_index(reader) as event_index:
        world = world_map(cartridge, event_index, before.turn + 1, state.place, state.position)
    return HTMLResponse(render_part("map", world, reader.folder.name))


def marks(request: Request) -> Response:
    reader = reader_of(request)
    with run_index_of(request).event_index(reader) as event_index:
        events = all_events(reader, event_index)
    return HTMLResponse(render_part("marks", RunView.of(reader), events))


ROUTES = [
    Route("/runs/{run}/screen.png", screen),
    Route("/runs/{run}/clip.png", clip),
    Route("/runs/{run}/turns/{turn}/picture.png", shown_picture),
    Route("/runs/{run}/scene", scene),
    Route("/runs/{run}/map", map_part),
    Route("/runs/{run}/marks", marks),
]
