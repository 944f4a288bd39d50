"""What a page fetches once it is open: pictures, the game's state beside them, decisions and the map."""

from collections.abc import Iterator

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cyoa_agent.core.live_state import LiveState
from cyoa_agent.llm.messages import Json
from cyoa_agent.reports.clip import end_of_play
from cyoa_agent.reports.events import FrameSearch, all_events, change_title, find_frame
from cyoa_agent.reports.replay import Footage, FrameRenderer, ReplaySource
from cyoa_agent.reports.wording import written
from cyoa_agent.store.schema import Record, Snapshot
from cyoa_agent.web.rendering import render_parts
from cyoa_agent.web.run_index import FramePool, NotFound, decision_of, number, reader_of, run_index_of
from cyoa_agent.web.view_models import RunView, Scene, picture_of, square_of, world_map

MAX_PICTURES = 90
MAX_CLIP_STEP = 64
STATUS_PARTS = ("status", "notice")
WATCH_PARTS = ("narration", "menu", "plan", "figures", "clip")
STAGE_PARTS = ("billing", "telling", "choice", "script", "earlier", "tally")
STATE_PARTS = ("caption", "party", "members", "medals")
BATTLE_PARTS = ("opponent", "own", "foe")


def shown_picture(request: Request) -> Response:
    """The picture that came with a turn, at the assist levels that have one."""
    reader = reader_of(request)
    path = picture_of(reader, number(request, "turn", 1, reader.last().turn + 1))
    if path is None:
        raise NotFound("That turn has no picture.")
    return Response(path.read_bytes(), media_type="image/png")


def map_part(request: Request) -> Response:
    """The map before a decision. `place` is where the decision has led since, if it is under way."""
    reader, run_index = reader_of(request), run_index_of(request)
    before = reader.record(number(request, "decision", 1, reader.last().decision + 1) - 1)
    cartridge, state = run_index.cartridge_if_any(reader), before.after
    place = request.query_params.get("place") or state.place
    with run_index.event_index(reader) as event_index:
        world = world_map(cartridge, event_index, before.turn + 1, place, state.position)
    return HTMLResponse(render_parts("parts.html", ["map"], world, reader.folder.name)["map"])


def marks(request: Request) -> Response:
    reader = reader_of(request)
    with run_index_of(request).event_index(reader) as event_index:
        events = all_events(reader, event_index)
    return HTMLResponse(render_parts("parts.html", ["marks"], RunView(reader), events)["marks"])


def _replay_source(request: Request) -> tuple[ReplaySource, int]:
    reader = reader_of(request)
    return ReplaySource.of(reader, run_index_of(request).cartridge(reader)), reader.last().totals.frames


async def _footage(request: Request, is_clip: bool) -> tuple[ReplaySource, Footage]:
    source, frames = await run_in_threadpool(_replay_source, request)
    pool: FramePool = request.app.state.frame_pool
    has_left = request.is_disconnected
    if not is_clip:
        frame = number(request, "frame", 0, frames, frames)
        return source, await pool.picture((source.key, frame), lambda r: r.still(source, frame), has_left)
    start, step = number(request, "start", 0, frames), number(request, "step", 1, MAX_CLIP_STEP)
    count = number(request, "count", 1, min(MAX_PICTURES, (frames - start) // step))
    key = source.key, start, step, count
    return source, await pool.picture(key, lambda r: r.clip(source, start, step, count), has_left)


async def screens(request: Request) -> Response:
    _, footage = await _footage(request, is_clip=request.scope["path"].endswith("/clip.png"))
    return Response(footage.png, media_type="image/png")


async def event_picture(request: Request) -> Response:
    """By the event's number in the run's index."""

    def look_up() -> FrameSearch | int:
        with run_index_of(request).event_index(source.reader) as event_index:
            return event_index.events[number(request, "moment", 0, len(event_index.events) - 1)].picture

    def render(renderer: FrameRenderer) -> Footage:
        return renderer.still(source, find_frame(renderer, source, picture))

    source, _ = await run_in_threadpool(_replay_source, request)
    picture = await run_in_threadpool(look_up)
    pool: FramePool = request.app.state.frame_pool
    footage = await pool.picture((source.key, picture), render, request.is_disconnected)
    return Response(footage.png, media_type="image/png")


async def states(request: Request) -> Response:
    """The game's state through the `screen.png` or `clip.png` that has the same query."""
    source, footage = await _footage(request, is_clip="start" in request.query_params)
    return JSONResponse(await run_in_threadpool(lambda: list(_state_parts(source, footage))))


def _state_parts(source: ReplaySource, footage: Footage) -> Iterator[Json]:
    """Each has only the parts that changed. The foe's stays as it was while the screen hides it."""
    badges, world = source.cartridge.edition.badges, source.cartridge.geography()
    known: dict[str, str] = {}
    for frame, state in footage.states:
        battle = state.battle
        parts = render_parts("state_parts.html", STATE_PARTS, state, badges)
        parts |= render_parts("state_parts.html", BATTLE_PARTS, battle)
        if battle and not battle.foe:
            del parts["foe"]
        yield {
            **_facts(state),
            "frame": frame,
            "battle": bool(battle),
            "here": square_of(world, state.place, state.position),
            "parts": {name: html for name, html in parts.items() if known.get(name) != html},
        }
        known |= parts


def _facts(state: LiveState | Snapshot) -> Json:
    """What a page needs to tell that the picture has come to an event."""
    return {
        "place": state.place,
        "badges": state.badges,
        "owned": state.owned,
        "species": [member.species for member in state.party],
        "fainted": bool(state.party) and not any(member.hp for member in state.party),
    }


def _banners(record: Record) -> Iterator[Json]:
    """The events that the stage holds the picture for."""
    battles = record.outcome.all_battles
    for battle in battles:
        if battle.result == "caught":
            yield {"kind": "catch", "subject": battle.opponent, "title": f"Caught {written(battle.opponent)}"}
    for change in record.outcome.all_changes:
        if change.kind in ("badge", "evolution"):
            yield {"kind": change.kind, "subject": change.subject, "title": change_title(change)}
        elif change.kind == "blackout":
            foe = next((f" against {written(b.opponent)}" for b in battles if b.result == "lost"), "")
            yield {"kind": "blackout", "subject": "", "title": f"Blacked out{foe}"}


def _status(run: RunView) -> Json:
    totals = run.last.totals
    return {
        "turns": run.turns,
        "frames": totals.frames,
        "status": run.status,
        "decisions": run.last.decision,
        "play_seconds": totals.play_seconds,
    }


def status(request: Request) -> Response:
    run = RunView(reader_of(request))
    return JSONResponse({**_status(run), "parts": render_parts("parts.html", STATUS_PARTS, run)})


def scene(request: Request) -> Response:
    """A decision, by its number or its turn's number. Past the last one, the run's current state."""
    reader = reader_of(request)
    run = RunView(reader)
    if "turn" in request.query_params:
        decision = decision_of(request, reader, run.last)
    else:
        decision = min(number(request, "decision", 1, 10**12, 10**12), run.last.decision + 1)
    shown = Scene(run, decision)
    record = shown.record
    before, after, total = shown.previous.totals, (record or shown.previous).totals, run.last.totals
    return JSONResponse(
        {
            "decision": decision,
            "turn": shown.turn,
            "place": shown.state.place,
            "resting": record is None,
            "words": len(record.summary.split()) if record and record.shown else None,
            "start": before.frames,
            "end": end_of_play(before, after),
            "play_seconds": before.play_seconds,
            "frames_per_second": (total.frames - total.idle_frames) / (total.play_seconds or 1) or 60,
            "facts": _facts(shown.state),
            "moments": list(_banners(record)) if record else [],
            "run": _status(run),
            "parts": {
                **render_parts("parts.html", STATUS_PARTS, run),
                **render_parts("scene_parts.html", WATCH_PARTS + STAGE_PARTS, shown),
                **render_parts("state_parts.html", STATE_PARTS, shown.state, run.badges),
            },
        }
    )


ROUTES = [
    Route("/runs/{run}/turns/{turn}/picture.png", shown_picture),
    Route("/runs/{run}/map", map_part),
    Route("/runs/{run}/marks", marks),
    Route("/runs/{run}/screen.png", screens),
    Route("/runs/{run}/moments/{moment}.png", event_picture),
    Route("/runs/{run}/clip.png", screens),
    Route("/runs/{run}/live-states", states),
    Route("/runs/{run}/scene", scene),
    Route("/runs/{run}/status", status),
]
