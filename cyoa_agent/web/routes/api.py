"""What a page fetches once it is open: pictures, the next decision, the map and the timeline's marks."""

from collections.abc import Hashable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cyoa_agent.analysis.events import all_moments
from cyoa_agent.analysis.frames import ReplaySource
from cyoa_agent.web.frame_pool import Render
from cyoa_agent.web.rendering import render_part
from cyoa_agent.web.routes.params import library_of, number, reader_of
from cyoa_agent.web.run_index import NotFound
from cyoa_agent.web.view_models import Run, Scene, picture_of
from cyoa_agent.web.world_map import world_map

MAX_PICTURES = 90
LONGEST_STEP = 64
LIVE_PARTS = ("status", "caption", "narration", "menu", "party", "plan", "figures")


def _reel(request: Request) -> tuple[ReplaySource, int]:
    reader = reader_of(request)
    return ReplaySource.of(reader, library_of(request).cartridge(reader)), reader.last().totals.frames


async def _picture(request: Request, key: Hashable, shoot: Render) -> Response:
    png = await request.app.state.cinema.picture(key, shoot, request.is_disconnected)
    return Response(png, media_type="image/png")


async def screen(request: Request) -> Response:
    reel, frames = await run_in_threadpool(_reel, request)
    frame = number(request, "frame", 0, frames, frames)
    return await _picture(request, (reel.key, frame), lambda projector: projector.still(reel, frame))


async def clip(request: Request) -> Response:
    reel, frames = await run_in_threadpool(_reel, request)
    start, step = number(request, "start", 0, frames), number(request, "step", 1, LONGEST_STEP)
    count = number(request, "count", 1, min(MAX_PICTURES, (frames - start) // step))
    key = reel.key, start, step, count
    return await _picture(request, key, lambda projector: projector.clip(reel, start, step, count))


def shown_picture(request: Request) -> Response:
    """The picture that came with a turn, at the levels of help that have one."""
    reader = reader_of(request)
    path = picture_of(reader, number(request, "turn", 1, reader.last().turn + 1))
    if path is None:
        raise NotFound("That turn has no picture.")
    return Response(path.read_bytes(), media_type="image/png")


def scene(request: Request) -> Response:
    """A decision, by its number or its turn's. Past the last one, how the run rests."""
    reader = reader_of(request)
    run = Run.of(reader)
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
    reader, library = reader_of(request), library_of(request)
    before = reader.record(number(request, "decision", 1, reader.last().decision + 1) - 1)
    cartridge, state = library.cartridge_if_any(reader), before.after
    with library.chronicle(reader) as chronicle:
        world = world_map(cartridge, chronicle, before.turn + 1, state.place, state.position)
    return HTMLResponse(render_part("map", world, reader.folder.name))


def marks(request: Request) -> Response:
    reader = reader_of(request)
    with library_of(request).chronicle(reader) as chronicle:
        moments = all_moments(reader, chronicle)
    return HTMLResponse(render_part("marks", Run.of(reader), moments))


ROUTES = [
    Route("/runs/{run}/screen.png", screen),
    Route("/runs/{run}/clip.png", clip),
    Route("/runs/{run}/turns/{turn}/picture.png", shown_picture),
    Route("/runs/{run}/scene", scene),
    Route("/runs/{run}/map", map_part),
    Route("/runs/{run}/marks", marks),
]
