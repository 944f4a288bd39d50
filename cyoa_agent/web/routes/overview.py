"""The pages about all runs: their list, their issues and their comparison."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cyoa_agent.experiments import csv_tables as tables
from cyoa_agent.reports import compare
from cyoa_agent.store.issues import all_issues, by_title
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.web.rendering import render
from cyoa_agent.web.routes.params import run_index_of
from cyoa_agent.web.run_index import NotFound
from cyoa_agent.web.view_models import RunView


def index(request: Request) -> Response:
    run_index, runs, damaged = run_index_of(request), [], []
    for folder in run_index.folders():
        try:
            runs.append(RunView.of(RunReader(folder)))
        except UserError:
            damaged.append(folder.name)
    runs.sort(key=lambda run: run.status != "running")
    return HTMLResponse(render("index.html", run=None, runs=runs, damaged=damaged, folder=run_index.runs_dir))


def issues(request: Request) -> Response:
    run_index = run_index_of(request)
    order = {folder.name: place for place, folder in enumerate(run_index.folders())}
    found = [issue for issue in all_issues(run_index.runs_dir) if issue.run in order]
    groups = by_title(sorted(found, key=lambda issue: order[issue.run]))
    return HTMLResponse(render("issues.html", run=None, groups=groups))


def _comparison(request: Request) -> compare.Comparison:
    run_index = run_index_of(request)
    if names := dict.fromkeys(request.query_params.getlist("run")):
        return compare.compare(run_index.reader(name).folder for name in names)
    return compare.compare_readable(run_index.folders())


def compare_page(request: Request) -> Response:
    chosen = [("run", name) for name in request.query_params.getlist("run")]
    context = {"comparison": _comparison(request), "compare": compare, "chosen": chosen}
    return HTMLResponse(render("compare.html", run=None, **context))


def compare_json(request: Request) -> Response:
    return JSONResponse(_comparison(request).to_json())


def compare_csv(request: Request) -> Response:
    table = request.query_params.get("table", "runs")
    if not (to_csv := tables.TABLES.get(table)):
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


ROUTES = [
    Route("/", index),
    Route("/issues", issues),
    Route("/compare", compare_page),
    Route("/compare.json", compare_json),
    Route("/compare.csv", compare_csv),
    Route("/compare.svg", compare_chart),
]
