"""The pages about all runs (their list, issues and comparison), and those about one run."""

from itertools import islice
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from cyoa_agent.experiments.csv_tables import TABLES
from cyoa_agent.players.scripting.reports import Reports
from cyoa_agent.reports import compare
from cyoa_agent.reports.events import FrameSearch, all_events
from cyoa_agent.reports.search import search
from cyoa_agent.store.issues import all_issues, by_title, read_issues
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import PLAN, SCRIPT
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted
from cyoa_agent.web import view_models
from cyoa_agent.web.rendering import render, run_url
from cyoa_agent.web.run_index import NotFound, decision_of, number, reader_of, run_index_of
from cyoa_agent.web.story import Story
from cyoa_agent.web.view_models import RunView, Scene, TurnResult, armed_script, history

SPEEDS = (1, 2, 4, 8, 16)
HITS_PER_PAGE = 100
BATTLES_PER_PAGE = 200


def index(request: Request) -> Response:
    run_index, runs, damaged = run_index_of(request), [], []
    for folder in run_index.folders():
        try:
            runs.append(RunView(RunReader(folder)))
        except UserError:
            damaged.append(folder.name)
    runs.sort(key=lambda run: run.status != "running")
    return _page("index", None, runs=runs, damaged=damaged, folder=run_index.runs_dir)


def every_issue(request: Request) -> Response:
    run_index = run_index_of(request)
    order = {folder.name: place for place, folder in enumerate(run_index.folders())}
    found = [issue for issue in all_issues(run_index.runs_dir) if issue.run in order]
    groups = by_title(sorted(found, key=lambda issue: order[issue.run]))
    return _page("issues", None, groups=groups)


def _comparison(request: Request) -> compare.Comparison:
    run_index = run_index_of(request)
    if names := dict.fromkeys(request.query_params.getlist("run")):
        return compare.compare(run_index.reader(name).folder for name in names)
    return compare.compare_readable(run_index.folders())


def compare_page(request: Request) -> Response:
    chosen = [("run", name) for name in request.query_params.getlist("run")]
    context = {"comparison": _comparison(request), "compare": compare, "chosen": chosen}
    return _page("compare", None, **context)


def compare_json(request: Request) -> Response:
    return JSONResponse(_comparison(request).to_json())


def compare_csv(request: Request) -> Response:
    table = request.query_params.get("table", "runs")
    if not (to_csv := TABLES.get(table)):
        raise NotFound("There is no such table.")
    headers = {"content-disposition": f'attachment; filename="{table}.csv"'}
    return Response(to_csv(_comparison(request)), media_type="text/csv", headers=headers)


def compare_chart(request: Request) -> Response:
    from cyoa_agent.reports.charts import chart

    comparison = _comparison(request)
    cartridge, figure = (request.query_params.get(name, "") for name in ("cartridge", "figure"))
    if cartridge not in comparison.milestones or figure not in compare.AT_MILESTONE:
        raise NotFound("There is no such chart.")
    return Response(chart(comparison, [cartridge], [figure]), media_type="image/svg+xml")


def _run(request: Request) -> RunView:
    return RunView(reader_of(request))


def _page(template: str, run: RunView | None, **context: Any) -> Response:
    return HTMLResponse(render(f"{template}.html", run=run, **context))


def _playback_page(request: Request, template: str, run: RunView, latest: bool) -> Response:
    """Unless the address says where, it opens at the run's latest turn or at its first."""
    scene = Scene(run, decision_of(request, run.reader, run.last, max(run.last.turn, 1) if latest else 1))
    has_screen = bool(run_index_of(request).cartridge_if_any(run.reader))
    speed = next((each for each in SPEEDS if str(each) == request.query_params.get("speed")), None)
    return _page(template, run, scene=scene, has_screen=has_screen, speeds=SPEEDS, speed=speed)


def watch(request: Request) -> Response:
    run = _run(request)
    return _playback_page(request, "watch", run, latest=run.is_playing or not run.has_started)


def stage(request: Request) -> Response:
    """Only a run that has reached its goal is shown from its start: any other may go on."""
    run = _run(request)
    return _playback_page(request, "stage", run, latest=run.status not in ("finished", "reached"))


def turn(request: Request) -> Response:
    """The turn after the last has a page too, since files and issues are written in it."""
    run = _run(request)
    reader, turn = run.reader, number(request, "turn", 1, run.last.turn + 1)
    scene = Scene(run, reader.before_turn(turn).decision + 1)
    answer = scene.record if turn <= run.last.turn else None
    shown = answer.shown if answer else None
    return _page(
        "turn",
        run,
        turn=turn,
        scene=scene,
        answer=answer,
        text=shown.text if shown else view_models.unanswered_text(run),
        has_screen=bool(run_index_of(request).cartridge_if_any(reader)),
        has_picture=bool(view_models.picture_of(reader, turn)),
        result=TurnResult.of(run, answer) if answer else None,
        reported=_reports(reader)[1],
        chapter=view_models.chapter_of(reader, shown) if shown and answer and answer.model else None,
        messages=list(view_models.messages_of(reader, turn)),
        writes=[write for write in reader.file_writes() if write.turn == turn and write.by != "option"],
        issues=[issue for issue in read_issues(reader) if turn in issue.turns],
        fork=reader.folder.command("fork", "--turn", turn),
    )


def go_to_turn(request: Request) -> Response:
    run = _run(request)
    turn = number(request, "turn", 1, run.last.turn + 1, max(run.turns, 1))
    return RedirectResponse(run_url(run.name, "turns", turn))


def timeline(request: Request) -> Response:
    run = _run(request)
    words, kind = request.query_params.get("q", "").strip()[:200], request.query_params.get("kind", "")
    found = search(run.reader.folder, words, number(request, "turn", 1, run.last.turn + 1, 1))
    hits = list(islice(found, HITS_PER_PAGE))
    more = None
    for hit in found:  # A page ends with a whole turn, so that the next can start at one.
        if hit.turn > hits[-1].turn:
            more = hit.turn
            break
        hits.append(hit)
    with run_index_of(request).event_index(run.reader) as event_index:
        events = all_events(run.reader, event_index)
    return _page("timeline", run, events=events, kind=kind, words=words, hits=hits, more=more)


def files(request: Request) -> Response:
    """As they are, as they were when `turn` was shown, or just after the file's write number `version`."""
    run = _run(request)
    turn = number(request, "turn", 1, run.last.turn + 1, 0) or None
    version = number(request, "version", 1, 10**9, 0) or None
    path, plain = request.query_params.get("path", PLAN), "plain" in request.query_params
    changes = history(run.reader, path, turn, version)
    if version and version != changes.version:
        raise NotFound(f"That file has no version {version:,}; it has {counted(changes.version, 'version')}.")
    if version:
        turn = changes.revisions[0].turn
    armed = armed_script(run.reader, changes, turn) if path == SCRIPT else None
    return _page(
        "files", run, turn=turn, version=version, path=path, plain=plain, history=changes, armed=armed
    )


def _reports(reader: RunReader) -> tuple[Reports, dict[int, str]]:
    reports = Reports(reader.folder.log("battles"))
    return reports, {int(name.partition("-")[0]): name for name in reports}


def battles(request: Request) -> Response:
    run = _run(request)
    only = request.query_params.get("only")
    with run_index_of(request).event_index(run.reader) as event_index:
        fought = [
            each
            for each in reversed(event_index.battles)
            if only in (None, each.battle.kind, each.battle.result) or (only == "boss" and each.battle.boss)
        ]
    page = number(request, "page", 1, len(fought) // BATTLES_PER_PAGE + 1, 1)
    shown = fought[(page - 1) * BATTLES_PER_PAGE :][:BATTLES_PER_PAGE]
    paging = {"count": len(fought), "page": page, "older": len(fought) > page * BATTLES_PER_PAGE}
    return _page("battles", run, fought=shown, only=only, reported=_reports(run.reader)[1], **paging)


def battle(request: Request) -> Response:
    run = _run(request)
    reports, names = _reports(run.reader)
    wanted = number(request, "battle", 1, 10**9)
    with run_index_of(request).event_index(run.reader) as event_index:
        fought = next((each for each in event_index.battles if each.battle.number == wanted), None)
    if wanted not in names:
        raise NotFound(f"Battle {wanted} has no report. Only a battle with a script armed gets one.")
    title, _, text = reports[names[wanted]].partition("\n")
    return _page("battle", run, title=title.lstrip("# "), text=text.strip(), fought=fought)


def issues(request: Request) -> Response:
    run = _run(request)
    return _page("issues", run, groups=[[issue] for issue in read_issues(run.reader)])


def story(request: Request) -> Response:
    reader, run_index = reader_of(request), run_index_of(request)
    cartridge, name = run_index.cartridge_if_any(reader), reader.folder.name
    with run_index.event_index(reader) as event_index:
        story = Story(reader, event_index, cartridge)
        numbers = {event.search: n for n, event in enumerate(event_index.events)}

    def picture(subject: FrameSearch | int) -> str | None:
        if not cartridge:
            return None
        if isinstance(subject, FrameSearch):
            return run_url(name, "moments", f"{numbers[subject]}.png")
        return run_url(name, "screen.png", frame=subject)

    return _page("story", story.run, story=story, model_story=None, passages={}, picture=picture, linked=True)


ROUTES = [
    Route("/", index),
    Route("/issues", every_issue),
    Route("/compare", compare_page),
    Route("/compare.json", compare_json),
    Route("/compare.csv", compare_csv),
    Route("/compare.svg", compare_chart),
    Route("/runs/{run}", watch),
    Route("/runs/{run}/stage", stage),
    Route("/runs/{run}/turns", go_to_turn),
    Route("/runs/{run}/turns/{turn}", turn),
    Route("/runs/{run}/timeline", timeline),
    Route("/runs/{run}/files", files),
    Route("/runs/{run}/battles", battles),
    Route("/runs/{run}/battles/{battle}", battle),
    Route("/runs/{run}/issues", issues),
    Route("/runs/{run}/story", story),
]
