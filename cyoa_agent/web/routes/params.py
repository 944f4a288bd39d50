"""What a route takes from its request."""

import re

from starlette.requests import Request

from cyoa_agent.store.reader import RunReader
from cyoa_agent.web.run_index import NotFound, RunIndex
from cyoa_agent.web.view_models import RunView


def run_index_of(request: Request) -> RunIndex:
    run_index: RunIndex = request.app.state.run_index
    return run_index


def reader_of(request: Request) -> RunReader:
    return run_index_of(request).reader(request.path_params["run"])


def number(request: Request, name: str, low: int, high: int, default: int | None = None) -> int:
    """A whole number from the path or the query."""
    text = request.path_params.get(name) or request.query_params.get(name, "")
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[0-9]{1,12}", text) or not low <= int(text) <= high:
        there = f"give one from {low:,} to {high:,}" if low <= high else "this run has none yet"
        raise NotFound(f"There is no {name} {text[:20]}; {there}.")
    return int(text)


def decision_of(request: Request, reader: RunReader, run: RunView, default_turn: int | None = None) -> int:
    """The first decision of `turn`, or the one at `frame` if that lies within the turn."""
    turn = number(request, "turn", 1, run.last.turn + 1, default_turn)
    frame = number(request, "frame", 0, 10**12, 0)
    if 0 < frame <= run.last.totals.frames and reader.at_frame(frame - 1).turn == turn:
        return reader.at_frame(frame).decision + (frame == run.last.totals.frames)
    return reader.before_turn(turn).decision + 1
