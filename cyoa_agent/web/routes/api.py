"""What a page fetches once it is open: a turn's picture, the map and the timeline's events."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from cyoa_agent.reports.events import all_events
from cyoa_agent.web.rendering import render_part
from cyoa_agent.web.routes.params import number, reader_of, run_index_of
from cyoa_agent.web.run_index import NotFound
from cyoa_agent.web.view_models import RunView, picture_of
from cyoa_agent.web.world_map import world_map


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
    return HTMLResponse(render_part("map", world, reader.folder.name))


def marks(request: Request) -> Response:
    reader = reader_of(request)
    with run_index_of(request).event_index(reader) as event_index:
        events = all_events(reader, event_index)
    return HTMLResponse(render_part("marks", RunView.of(reader), events))


ROUTES = [
    Route("/runs/{run}/turns/{turn}/picture.png", shown_picture),
    Route("/runs/{run}/map", map_part),
    Route("/runs/{run}/marks", marks),
]
