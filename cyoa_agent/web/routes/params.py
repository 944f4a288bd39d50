"""What a route takes from its request."""

import re

from starlette.requests import Request

from cyoa_agent.store.reader import RunReader
from cyoa_agent.web.run_index import NotFound, RunIndex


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
