"""The pages about one run."""

from itertools import islice
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from cyoa_agent.analysis.events import all_events
from cyoa_agent.analysis.search import search
from cyoa_agent.players.scripting.reports import Reports
from cyoa_agent.store.issues import read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.vfs import PLAN
from cyoa_agent.web import view_models
from cyoa_agent.web.file_history import history
from cyoa_agent.web.rendering import render, run_url
from cyoa_agent.web.routes.params import number, reader_of, run_index_of
from cyoa_agent.web.run_index import NotFound
from cyoa_agent.web.story import story_context
from cyoa_agent.web.view_models import RunView, Scene

HITS_PER_PAGE = 100
BATTLES_PER_PAGE = 200


def _open(request: Request) -> tuple[RunReader, RunView]:
    reader = reader_of(request)
    return reader, RunView.of(reader)


def _page(template: str, run: RunView, **context: Any) -> Response:
    return HTMLResponse(render(f"{template}.html", run=run, **context))


def _scene_of_turn(reader: RunReader, run: RunView, turn: int) -> Scene:
    return Scene.of(reader, run, reader.before_turn(turn).decision + 1)


def watch(request: Request) -> Response:
    """A run that is being played opens at its latest turn, and any other at its first."""
    reader, run = _open(request)
    start = max(run.last.turn, 1) if run.status in ("running", "waiting") else 1
    scene = _scene_of_turn(reader, run, number(request, "turn", 1, run.last.turn + 1, start))
    return _page("watch", run, scene=scene, has_screen=bool(run_index_of(request).cartridge_if_any(reader)))


def turn(request: Request) -> Response:
    reader, run = _open(request)
    scene = _scene_of_turn(reader, run, number(request, "turn", 1, run.turns))
    answer = scene.chosen
    by_model = answer and answer.model and scene.shown
    return _page(
        "turn",
        run,
        scene=scene,
        has_screen=bool(run_index_of(request).cartridge_if_any(reader)),
        has_picture=bool(view_models.picture_of(reader, scene.turn)),
        scripted=view_models.scripted_after(reader, answer) if answer else [],
        chapter=view_models.chapter_of(reader, scene.shown) if by_model and scene.shown else None,
        messages=list(view_models.messages_of(reader, scene.turn)) if by_model else [],
        fork=reader.folder.command("fork", "--turn", scene.turn),
    )


def go_to_turn(request: Request) -> Response:
    _, run = _open(request)
    return RedirectResponse(
        run_url(run.name, "turns", number(request, "turn", 1, run.turns, max(run.turns, 1)))
    )


def timeline(request: Request) -> Response:
    reader, run = _open(request)
    words, kind = request.query_params.get("q", "").strip()[:200], request.query_params.get("kind", "")
    found = search(reader.folder, words, number(request, "turn", 1, run.last.turn + 1, 1))
    hits = list(islice(found, HITS_PER_PAGE))
    more = None
    for hit in found:  # A page ends with a whole turn, so that the next can start at one.
        if hit.turn > hits[-1].turn:
            more = hit.turn
            break
    with run_index_of(request).event_index(reader) as event_index:
        events = all_events(reader, event_index)
    return _page("timeline", run, events=events, kind=kind, words=words, hits=hits, more=more)


def files(request: Request) -> Response:
    reader, run = _open(request)
    turn = number(request, "turn", 1, run.last.turn + 1, 0) or None
    contents, path = reader.files(turn), request.query_params.get("path", PLAN)
    changes = history(reader, path, turn)
    return _page("files", run, turn=turn, path=path, contents=contents, history=changes)


def _reports(reader: RunReader) -> tuple[Reports, dict[int, str]]:
    reports = Reports(reader.folder.log("battles"))
    return reports, {int(name.partition("-")[0]): name for name in reports}


def battles(request: Request) -> Response:
    reader, run = _open(request)
    only = request.query_params.get("only")
    with run_index_of(request).event_index(reader) as event_index:
        fought = [
            each
            for each in reversed(event_index.battles)
            if only in (None, each.battle.kind, each.battle.result) or (only == "boss" and each.battle.boss)
        ]
    page = number(request, "page", 1, len(fought) // BATTLES_PER_PAGE + 1, 1)
    shown, older = (
        fought[(page - 1) * BATTLES_PER_PAGE :][:BATTLES_PER_PAGE],
        len(fought) > page * BATTLES_PER_PAGE,
    )
    paging = {"count": len(fought), "page": page, "older": older}
    return _page("battles", run, fought=shown, only=only, reported=_reports(reader)[1], **paging)


def battle(request: Request) -> Response:
    reader, run = _open(request)
    reports, names = _reports(reader)
    wanted = number(request, "battle", 1, 10**9)
    with run_index_of(request).event_index(reader) as event_index:
        fought = next((each for each in event_index.battles if each.battle.number == wanted), None)
    if wanted not in names:
        raise NotFound(f"Battle {wanted} has no report. Only a battle with a script armed gets one.")
    title, _, text = reports[names[wanted]].partition("\n")
    return _page("battle", run, title=title.lstrip("# "), text=text.strip(), fought=fought)


def issues(request: Request) -> Response:
    reader, run = _open(request)
    return _page("issues", run, issues=read_issues(reader))


def story(request: Request) -> Response:
    reader, run_index = reader_of(request), run_index_of(request)
    cartridge, name = run_index.cartridge_if_any(reader), reader.folder.name
    with run_index.event_index(reader) as event_index:
        context = story_context(reader, event_index, cartridge)

    def picture(frame: int) -> str | None:
        return run_url(name, "screen.png", frame=frame) if cartridge else None

    return _page("story", **context, picture=picture, linked=True, command=reader.folder.command("story"))


ROUTES = [
    Route("/runs/{run}", watch),
    Route("/runs/{run}/turns", go_to_turn),
    Route("/runs/{run}/turns/{turn}", turn),
    Route("/runs/{run}/timeline", timeline),
    Route("/runs/{run}/files", files),
    Route("/runs/{run}/battles", battles),
    Route("/runs/{run}/battles/{battle}", battle),
    Route("/runs/{run}/issues", issues),
    Route("/runs/{run}/story", story),
]
