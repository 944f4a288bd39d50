"""The page of an eval, with its chart and its JSON."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cyoa_agent.experiments.eval_report import HEADS, Report
from cyoa_agent.experiments.evals import eval_names, judge_all, read_attempts
from cyoa_agent.games.scenarios.suite import all_scenarios
from cyoa_agent.web.rendering import render
from cyoa_agent.web.run_index import NotFound, run_index_of


def _report(request: Request) -> Report:
    """Of the eval that `name` gives, or else the latest. The name is matched, and never joined to a path."""
    run_index = run_index_of(request)
    names = eval_names(run_index.runs_dir)
    name = request.query_params.get("name") or next(iter(names), "")
    if name not in names:
        raise NotFound("There is no such eval.")
    return Report.of(name, judge_all(read_attempts(run_index.runs_dir, name), run_index.folders()))


def eval_page(request: Request) -> Response:
    names = eval_names(run_index_of(request).runs_dir)
    report = _report(request) if names or "name" in request.query_params else None
    context = {"names": names, "report": report, "heads": HEADS, "scenarios": all_scenarios()}
    return HTMLResponse(render("eval.html", run=None, **context))


def eval_json(request: Request) -> Response:
    return JSONResponse(_report(request).to_json())


def eval_chart(request: Request) -> Response:
    from cyoa_agent.experiments.eval_chart import chart

    return Response(chart(_report(request)), media_type="image/svg+xml")


ROUTES = [Route("/eval", eval_page), Route("/eval.json", eval_json), Route("/eval.svg", eval_chart)]
