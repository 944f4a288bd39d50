"""`cyoa batch` and `eval`: many runs under one budget."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import ValidationError
from typer import Argument, Option

from cyoa_agent.cli.options import RUNS, AsJson, Chart, Cluster, RunsDir
from cyoa_agent.cli.output import Output, chart_format, note, table, with_progress, write_chart
from cyoa_agent.experiments.eval_report import HEADS, Report
from cyoa_agent.experiments.evals import OUT_OF_BUDGET, Attempt, Eval, EvalPlan, eval_names, judge, plan_eval
from cyoa_agent.experiments.plan import Batch, read_batch
from cyoa_agent.experiments.scheduler import play_plan, total_spent
from cyoa_agent.games.scenarios.suite import VERSION, find_scenario
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import check_name
from cyoa_agent.store.schema import DEFAULT_MAX_COST, is_own_player
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line, counted, dollars, price

_FAILURES = (StopReason.STUCK, StopReason.CRASH, StopReason.PLAYER_ERROR, StopReason.NOT_STARTED)


def batch(
    file: Annotated[Path, Argument(metavar="FILE", help="YAML with models, seeds and a budget.")],
    spec: RunSpec,
    cluster: Cluster = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Play models and seeds in parallel under one budget. Run it again to resume."""
    plan = read_batch(file, runs_dir.expanduser(), spec, cluster is not None)
    lost_usd, faults = play_plan(plan, cluster)
    reports, rows = [run.report() for run in plan.runs], []
    for report in reports:
        report.reason = faults.get(report.run, report.reason)
        cost = price(report.cost_usd, not report.is_cost_known)
        rows.append([report.run, report.status, report.turns, report.badges, cost, report.reason])
    data = {
        "batch": plan.name,
        "budget": plan.batch.budget,
        "cost_usd": sum(report.cost_usd for report in reports),
        "cost_known": all(report.is_cost_known for report in reports),
        "lost_usd": lost_usd,
        "runs": [report.to_json() for report in reports],
    }
    text = table(["run", "status", "turns", "badges", "cost", "reason"], rows)
    output = Output(data, f"{text}\n{total_spent(reports)}; the budget is {dollars(plan.batch.budget)}.")
    if lost_usd:
        doubt = f"Lost workers may have spent {dollars(lost_usd)} more, which counts against the budget."
        output.notes.append(doubt)
    if any(report.status == "paused" and report.run not in faults for report in reports):
        given = spec.as_typed() | {"cluster": cluster, "runs-dir": runs_dir != RUNS and str(runs_dir)}
        words = (word for name, value in given.items() if value for word in (f"--{name}", value))
        again = command_line("cyoa", "batch", file, *words)
        output.notes.append(f"To continue, raise any limit in the file that was reached, then run: {again}")
    stops = filter(None, (run.stop() for run in plan.runs))
    output.failed = bool(faults) or any(stop.reason in _FAILURES for stop in stops)
    return output


def evaluate(
    model: Annotated[
        list[str] | None, Option(metavar="TIER", help="An LLM to measure. Repeat it for more. Costs money.")
    ] = None,
    player: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="walkthrough, greedy, random or FILE.py:CLASS. Repeat it for more."),
    ] = None,
    scenarios: Annotated[
        list[str] | None,
        Option(metavar="LIST", help="Names from `cyoa scenarios`. Default: all of the cartridge's."),
    ] = None,
    repeats: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="Attempts at each scenario, under different luck.")
    ] = 3,
    budget: Annotated[
        str, Option(metavar="USD", help="The most that these attempts cost together, resumes included.")
    ] = f"{DEFAULT_MAX_COST:g}",
    name: Annotated[str, Option("--name", metavar="NAME", help="Starts the names of its runs.")] = "eval",
    *,
    spec: RunSpec,
    jobs: Annotated[int | None, Option(min=1, max=64, metavar="N", help="Attempts to play at once.")] = None,
    cluster: Cluster = None,
    chart: Chart = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan, and play nothing.")] = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> int:
    """Measure players on the scenarios. Run it again to resume, or with no player to see all results."""
    kind = chart_format(chart) if chart else ""
    stored, wanted = Eval(runs_dir.expanduser(), check_name(name)), _words(scenarios, "scenarios")
    batch = Batch.model_construct(
        models=_words(model, "model"),
        players=_words(player, "player"),
        seeds=list(range(1, repeats + 1)),
        budget=_budget(budget),
        jobs=jobs,
    )
    if plays := bool(batch.models or batch.players):
        plan = plan_eval(name, batch, spec, wanted, stored.runs_dir, cluster is not None)
        attempts = list(map(Attempt.of, plan.runs))
        afresh = stored.crashed_runs({attempt.player for attempt in attempts})
        outline = _show_plan(plan, afresh)
        if dry_run:
            return Output(outline, "").show(as_json)
        if afresh:
            kept = stored.set_aside(afresh)
            note(f"A player that only crashed starts afresh. Its runs are kept in {kept}.")
        stored.add(attempts)
        if cluster is None:
            for scenario, cartridge in with_progress("Making the starts", plan.starts, len(plan.starts)):
                scenario.save(cartridge)
        lost_usd, faults = play_plan(plan, cluster)
    else:
        attempts, lost_usd, faults = _attempts_at(stored, wanted), 0.0, {}
    # The eval's other attempts still tell whether a player has done anything but crash.
    results = {each.attempt.run: each for each in stored.results()}
    for run, fault in faults.items():
        if results[run].verdict == "unfinished":
            results[run] = replace(results[run], reason=fault, is_fault=True)
    report = Report(name, [results[attempt.run] for attempt in attempts], lost_usd)
    Output(report.to_json(), _report_text(report), list(_doubts(report))).show(as_json)
    if chart:
        from cyoa_agent.experiments.eval_chart import chart as draw  # Matplotlib is slow to import.

        write_chart(chart, draw(report, kind))
    return int(plays and any(each.is_fault for each in report.results))


def _words(given: list[str] | None, option: str) -> list[str]:
    words = [word.strip() for each in given or () for word in each.split(",") if word.strip()]
    if given and not words:
        raise UserError(f"--{option} is empty; give a name")
    return words


def _budget(word: str) -> float:
    try:
        return Batch.model_validate({"budget": word}).budget
    except ValidationError:
        raise UserError(f"--budget cannot be {word[:40]!r}; give a number of dollars from 0 up") from None


def _attempts_at(stored: Eval, scenarios: list[str]) -> list[Attempt]:
    wanted = {find_scenario(word).name for word in scenarios}
    attempts = [each for each in stored.attempts() if each.scenario in wanted or not wanted]
    if not attempts:
        others = ", ".join(other for other in eval_names(stored.runs_dir) if other != stored.name)
        raise UserError(
            "name somebody to measure, such as `--model haiku` or `--player greedy`"
            + (f"; or give --name to see the results of {others}" if others else "")
        )
    return attempts


def _show_plan(plan: EvalPlan, afresh: set[str]) -> Json:
    """Print what is left to play and the most that it can cost, and give the same as JSON."""
    players: dict[str, Json] = defaultdict(lambda: {"attempts": 0, "to_play": 0, "most_turns": 0})
    turn_usd, spent, is_paid = {}, 0.0, False
    for run in plan.runs:
        attempt = Attempt.of(run)
        result, line = judge(attempt, None if attempt.run in afresh else run.folder), players[attempt.player]
        line["cost_known"] = not is_own_player(run.settings.player)
        spent += result.cost_usd + result.lost_usd
        line["attempts"] += 1
        if attempt.player not in turn_usd:
            turn_usd[attempt.player] = plan.usual_turn_usd(run)
        if result.verdict == "unfinished":
            line["to_play"] += 1
            line["most_turns"] += (run.settings.max_turns or 0) - result.turns
            is_paid |= bool(turn_usd[attempt.player])
    budget = plan.batch.budget
    note(
        f"{plan.name}: {counted(len(players), 'player')} × {counted(len(plan.starts), 'scenario')} "
        f"(version {VERSION}) × {counted(len(plan.batch.seeds), 'repeat')}"
    )
    for player, line in players.items():
        line["at_limits_usd"] = usd = line["most_turns"] * turn_usd[player]
        cost = f"about {dollars(usd)} if it uses them all" if usd else "free"
        cost = cost if line["cost_known"] else "cost unknown"
        left = f"{line['to_play']} of {counted(line['attempts'], 'attempt')} to play"
        turns = f", in at most {counted(line['most_turns'], 'turn')} · {cost}" if line["to_play"] else ""
        note(f"  {player}: {left}{turns}")
    most = max(0.0, budget - spent) if is_paid else 0.0
    before = f" more; {dollars(spent)} of the budget of {dollars(budget)} is spent" if spent else ""
    unknown = [player for player, line in players.items() if line["to_play"] and not line["cost_known"]]
    if is_paid or not unknown:
        note(f"{'The models' if unknown else 'It'} can cost at most {dollars(most)}{before}.")
    if unknown:
        note(f"--budget cannot see or limit what {' and '.join(unknown)} may spend on a model.")
    listed = [{"player": player, **line} for player, line in players.items()]
    return {"eval": plan.name, "budget": budget, "max_cost_usd": most, "plan": listed}


def _report_text(report: Report) -> str:
    rows = ([score.scenario, score.player, *score.cells] for score in [*report.scores, *report.overall])
    scores = table(["scenario", "player", *(head.lower() for head in HEADS)], rows)
    return "\n".join([scores, "", *(each.sentence for each in report.pairings), f"{report.spent}."])


def _doubts(report: Report) -> Iterator[str]:
    if report.lost_usd:
        yield f"Unanswered requests and lost workers may have cost up to {dollars(report.lost_usd)} more."
    for reason, count in report.unfinished.items():
        yield f"Not counted, {counted(count, 'attempt')}: {reason}"
    if report.unfinished:
        first = "fix that and " * any(each.is_fault for each in report.results)
        budget = ", with a higher --budget" * (OUT_OF_BUDGET in report.unfinished)
        yield f"A rate needs all its attempts. To go on, {first}give the eval's command again{budget}."
