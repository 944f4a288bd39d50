"""The pages about all runs (their list, issues, comparison and evals), and those about one run."""

from dataclasses import replace
from itertools import islice, takewhile
from typing import NamedTuple

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from cyoa_agent.experiments.csv_tables import TABLES
from cyoa_agent.experiments.eval_report import HEADS, Report
from cyoa_agent.experiments.evals import Eval, eval_names
from cyoa_agent.games.scenarios.suite import all_scenarios
from cyoa_agent.reports import compare
from cyoa_agent.reports.events import EventIndex, all_events
from cyoa_agent.reports.search import search
from cyoa_agent.reports.sightings import FrameSearch
from cyoa_agent.store.issue_list import AUTHORS, STATUSES, IssueFilter, MergedIssue, all_issues, issues_of_run
from cyoa_agent.store.issues import read_issues
from cyoa_agent.store.reader import RunReader, readable
from cyoa_agent.store.trace import Record
from cyoa_agent.store.vfs.paths import PLAN, SCRIPT
from cyoa_agent.support.formatting import counted
from cyoa_agent.web.caches import event_index
from cyoa_agent.web.rendering import render, run_url
from cyoa_agent.web.request import NotFound, ViewerRequest
from cyoa_agent.web.story import Story
from cyoa_agent.web.view_models import FileHistory, RunView, Scene, TurnResult

SPEEDS = (1, 2, 4, 8, 16)
HITS_PER_PAGE = 100
BATTLES_PER_PAGE = 200


def index(request: ViewerRequest) -> Response:
    folders = request.folders()
    runs = sorted(readable(folders, RunView), key=lambda run: run.status != "running")
    shown = {run.name for run in runs}
    damaged = [folder.name for folder in folders if folder.name not in shown]
    return request.page("index", runs=runs, damaged=damaged, folder=request.runs_dir)


def every_issue(request: ViewerRequest) -> Response:
    return _issues_page(request, all_issues(request.folders()))


def _issues_page(request: ViewerRequest, filed: list[MergedIssue]) -> Response:
    """`id` opens one, whatever its status."""
    query = request.query_params
    status, by = query.get("status", "open"), query.get("by", "")
    if status not in STATUSES or by not in ("", *AUTHORS):
        raise NotFound("There is no such kind of issue.")
    wanted = IssueFilter(status, by, query.get("q", "").strip()[:200])
    counts = {each: sum(map(replace(wanted, status=each), filed)) for each in STATUSES}
    shown = [each for each in filed if each.first.id == query.get("id")] or list(filter(wanted, filed))
    return request.page("issues", filed=filed, shown=shown, wanted=wanted, counts=counts, authors=AUTHORS)


def _comparison(request: ViewerRequest) -> compare.Comparison:
    if names := dict.fromkeys(request.query_params.getlist("run")):
        return compare.compare(map(request.folder, names))
    return compare.Comparison(readable(request.folders(), compare.RunLine))


def compare_page(request: ViewerRequest) -> Response:
    chosen = [("run", name) for name in request.query_params.getlist("run")]
    return request.page("compare", comparison=_comparison(request), compare=compare, chosen=chosen)


def compare_json(request: ViewerRequest) -> Response:
    return JSONResponse(_comparison(request).to_json())


def compare_csv(request: ViewerRequest) -> Response:
    table = request.query_params.get("table", "runs")
    if not (to_csv := TABLES.get(table)):
        raise NotFound("There is no such table.")
    headers = {"content-disposition": f'attachment; filename="{table}.csv"'}
    return Response(to_csv(_comparison(request)), media_type="text/csv", headers=headers)


def compare_chart(request: ViewerRequest) -> Response:
    from cyoa_agent.reports.charts import chart, themed

    comparison = _comparison(request)
    cartridge, figure = (request.query_params.get(name, "") for name in ("cartridge", "figure"))
    if cartridge not in comparison.milestones or figure not in compare.AT_MILESTONE:
        raise NotFound("There is no such chart.")
    return Response(themed(chart(comparison, [cartridge], [figure])), media_type="image/svg+xml")


def _eval_report(request: ViewerRequest) -> Report:
    """Of the eval that `name` gives, or else the latest. The name is matched, and never joined to a path."""
    names = eval_names(request.runs_dir)
    name = request.query_params.get("name") or next(iter(names), "")
    if name not in names:
        raise NotFound("There is no such eval.")
    return Report(name, Eval(request.runs_dir, name).results(request.folders()))


def eval_page(request: ViewerRequest) -> Response:
    names = eval_names(request.runs_dir)
    report = _eval_report(request) if names or "name" in request.query_params else None
    return request.page("eval", names=names, report=report, heads=HEADS, scenarios=all_scenarios())


def eval_json(request: ViewerRequest) -> Response:
    return JSONResponse(_eval_report(request).to_json())


def eval_chart(request: ViewerRequest) -> Response:
    from cyoa_agent.experiments.eval_chart import chart
    from cyoa_agent.reports.charts import themed

    picture = chart(_eval_report(request), is_narrow="narrow" in request.query_params)
    return Response(themed(picture), media_type="image/svg+xml")


def _playback_page(request: ViewerRequest, template: str, latest: bool) -> Response:
    """Unless the address says where, it opens at the run's latest turn or at its first."""
    run = request.run
    decision = request.decision(max(run.last.turn, 1) if latest else 1)
    if run.manifest.settings.pace and run.is_playing and "turn" not in request.query_params:
        decision = max(run.last.decision, 1)  # The one that is being shown.
    scene = Scene(run, decision)
    has_screen = bool(request.cartridge_if_any())
    return request.page(template, scene=scene, has_screen=has_screen, speeds=SPEEDS, speed=_speed(request))


def _speed(request: ViewerRequest) -> int | None:
    return next((each for each in SPEEDS if str(each) == request.query_params.get("speed")), None)


def watch(request: ViewerRequest) -> Response:
    return _playback_page(request, "watch", latest=request.run.is_playing or not request.run.has_started)


def stage(request: ViewerRequest) -> Response:
    """Only a run that is over is shown from its start. A stream may be set up before its run exists."""
    try:
        run = request.run
    except NotFound:
        return HTMLResponse(render("stage_waiting.html", name=request.path_params["run"][:90]))
    return _playback_page(request, "stage", latest=not run.is_over)


def beside(request: ViewerRequest) -> Response:
    """A replayed fight, and another script's from the same start."""
    run = request.run
    if not run.manifest.beside:
        raise NotFound("This run has no other beside it. `cyoa script replay --beside` makes such a pair.")
    ours, theirs = sides = _Side.of(run), _Side.of(RunView(RunReader(request.folder(run.manifest.beside))))
    pairs = zip(ours.records, theirs.records, strict=False)
    differing = (
        a for a, b in pairs if (a.outcome.action, a.outcome.value) != (b.outcome.action, b.outcome.value)
    )
    return request.page(
        "beside",
        sides=sides,
        parting=next((record.decision for record in differing), None),
        same_luck=len({side.run.reader.record(0).state_hash for side in sides}) == 1,
        has_screen=bool(request.cartridge_if_any()),
        speeds=SPEEDS,
        speed=_speed(request),
    )


class _Side(NamedTuple):
    run: RunView
    records: list[Record]
    won: bool

    @classmethod
    def of(cls, run: RunView) -> "_Side":
        ended = run.last.outcome.all_battles
        won = bool(ended) and ended[-1].result == "won" and not run.last.totals.blackouts
        return cls(run, list(run.reader.records(1)), won)


def turn(request: ViewerRequest) -> Response:
    run, reader, turn = request.run, request.reader, request.turn()
    scene = Scene(run, reader.before_turn(turn).decision + 1)
    answer = scene.record if turn <= run.last.turn else None
    shown = answer.shown if answer else None
    return request.page(
        "turn",
        turn=turn,
        scene=scene,
        answer=answer,
        text=shown.text if shown else run.unanswered_text(),
        has_screen=bool(request.cartridge_if_any()),
        result=TurnResult.of(run, answer) if answer else None,
        chapter=run.chapter(shown) if shown and answer and answer.model else None,
        messages=list(run.messages(turn)),
        writes=[write for write in reader.file_writes() if write.turn == turn and write.by != "option"],
        issues=[issue for issue in read_issues(reader) if turn in issue.turns],
        events=[event for event in all_events(reader, event_index(reader)) if event.turn == turn],
        before_any=list(takewhile(lambda each: not each.turn, reader.records())) if turn == 1 else [],
        fork=run.choose_differently(turn),
    )


def go_to_turn(request: ViewerRequest) -> Response:
    return RedirectResponse(run_url(request.run.name, "turns", request.turn(max(request.run.turns, 1))))


async def timeline(request: ViewerRequest) -> Response:
    return await run_in_threadpool(_timeline, request, await request.placed_events())


def _timeline(request: ViewerRequest, index: EventIndex) -> Response:
    words, kind = request.query_params.get("q", "").strip()[:200], request.query_params.get("kind", "")
    events = all_events(request.reader, index)
    found = search(request.reader, words, request.turn(1), events)
    hits = list(islice(found, HITS_PER_PAGE))
    more = None
    for hit in found:  # A page ends with a whole turn, so that the next can start at one.
        if hit.turn > hits[-1].turn:
            more = hit.turn
            break
        hits.append(hit)
    return request.page("timeline", events=events, kind=kind, words=words, hits=hits, more=more)


def files(request: ViewerRequest) -> Response:
    """As they are, as they were when `turn` was shown, or just after the file's write number `version`."""
    turn = request.turn(0) or None
    version = request.number("version", 1, 10**9, 0) or None
    path, plain = request.query_params.get("path", PLAN), "plain" in request.query_params
    history = FileHistory(request.reader, path, turn, version)
    if version and version != history.version:
        raise NotFound(f"That file has no version {version:,}; it has {counted(history.version, 'version')}.")
    if version:
        turn = history.revisions[0].turn
    armed = request.run.armed_script(history, turn) if path == SCRIPT else None
    return request.page(
        "files", turn=turn, version=version, path=path, plain=plain, history=history, armed=armed
    )


def battles(request: ViewerRequest) -> Response:
    only = request.query_params.get("only")
    fought = [
        each
        for each in reversed(event_index(request.reader).battles)
        if only in (None, each.battle.kind, each.battle.result) or (only == "boss" and each.battle.boss)
    ]
    page = request.number("page", 1, len(fought) // BATTLES_PER_PAGE + 1, 1)
    shown = fought[(page - 1) * BATTLES_PER_PAGE :][:BATTLES_PER_PAGE]
    older = len(fought) > page * BATTLES_PER_PAGE
    return request.page("battles", fought=shown, only=only, count=len(fought), page=page, older=older)


def battle(request: ViewerRequest) -> Response:
    run, wanted = request.run, request.number("battle", 1, 10**9)
    if wanted not in run.reported:
        raise NotFound(f"Battle {wanted} has no report. Only a battle with a script armed gets one.")
    fought = next((each for each in event_index(run.reader).battles if each.battle.number == wanted), None)
    title, _, text = run.reports[run.reported[wanted]].partition("\n")
    return request.page("battle", title=title.lstrip("# "), text=text.strip(), fought=fought)


def issues(request: ViewerRequest) -> Response:
    return _issues_page(request, issues_of_run(request.reader.folder))


async def story(request: ViewerRequest) -> Response:
    return await run_in_threadpool(_story, request, await request.placed_events())


def _story(request: ViewerRequest, index: EventIndex) -> Response:
    run, cartridge = request.run, request.cartridge_if_any()
    numbers = {event.search: number for number, event in enumerate(index.events)}

    def picture(subject: FrameSearch | int) -> str | None:
        if not cartridge:
            return None
        if isinstance(subject, FrameSearch):
            return run_url(run.name, "moments", f"{numbers[subject]}.png")
        return run_url(run.name, "screen.png", frame=subject)

    story = Story(run.reader, index, cartridge)
    return request.page("story", story=story, model_story=None, passages={}, picture=picture, linked=True)


ROUTES = {
    "/": index,
    "/issues": every_issue,
    "/compare": compare_page,
    "/compare.json": compare_json,
    "/compare.csv": compare_csv,
    "/compare.svg": compare_chart,
    "/eval": eval_page,
    "/eval.json": eval_json,
    "/eval.svg": eval_chart,
    "/runs/{run}": watch,
    "/runs/{run}/stage": stage,
    "/runs/{run}/beside": beside,
    "/runs/{run}/turns": go_to_turn,
    "/runs/{run}/turns/{turn}": turn,
    "/runs/{run}/timeline": timeline,
    "/runs/{run}/files": files,
    "/runs/{run}/battles": battles,
    "/runs/{run}/battles/{battle}": battle,
    "/runs/{run}/issues": issues,
    "/runs/{run}/story": story,
}
