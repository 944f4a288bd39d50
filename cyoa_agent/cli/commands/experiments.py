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
from cyoa_agent.experiments.plan import Batch, BatchPlan, read_batch
from cyoa_agent.experiments.scheduler import play_plan, total_spent
from cyoa_agent.games.scenarios.own import load_scenario
from cyoa_agent.games.scenarios.suite import VERSION, spelled_out
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import check_name
from cyoa_agent.store.schema import DEFAULT_MAX_COST, is_own_player
from cyoa_agent.store.stop import StopReason
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line, counted, dollars, price
from cyoa_agent.support.names import find

_FAILURES = (StopReason.STUCK, StopReason.CRASH, StopReason.PLAYER_ERROR, StopReason.NOT_STARTED)

Models = Annotated[
    list[str] | None, Option(metavar="TIER", help="An LLM to play. Repeat it for more. Costs money.")
]
Players = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="walkthrough, greedy, random or FILE.py:CLASS. Repeat it for more."),
]
Scenarios = Annotated[
    list[str] | None,
    Option(
        "--scenarios",
        "--scenario",
        metavar="LIST",
        help="Names from `cyoa scenarios`, files of yours, or `shuffled` for all the shuffled ones.",
    ),
]
FirstSeed = Annotated[
    int | None, Option("--first-seed", "--seed", metavar="N", help="Number the seeds from this one on.")
]


def batch(
    file: Annotated[Path, Argument(metavar="FILE", help="YAML with models, seeds and a budget.")],
    model: Models = None,
    player: Players = None,
    scenarios: Scenarios = None,
    first_seed: FirstSeed = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Starts the names of its runs.")
    ] = None,
    *,
    spec: RunSpec,
    cluster: Cluster = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Play models and seeds in parallel under one budget. Run it again to resume.

    An option replaces what the file says. --model or --player replaces both its lists of who plays.
    """
    keys: Json = {"models": _words(model, "model"), "players": _words(player, "player")}
    keys = keys if model or player else {}
    keys |= {"scenarios": _words(scenarios, "scenarios")} if scenarios else {}
    keys |= {} if name is None else {"name": check_name(name)}
    plan = read_batch(file, runs_dir.expanduser(), spec, cluster is not None, keys, first_seed)
    _make_starts(plan, cluster)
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
    stops = [stop for run in plan.runs if (stop := run.stop()) and run.folder.name not in faults]
    if any(stop.status == "paused" for stop in stops):
        lists = {"model": model, "player": player, "scenarios": scenarios}
        given = {flag: words and ",".join(words) for flag, words in lists.items()}
        others = {"first-seed": first_seed, "name": name, "cluster": cluster}
        options = {**given, **others, "runs-dir": runs_dir if runs_dir != RUNS else None}
        words = (
            word for flag, value in options.items() if value is not None for word in (f"--{flag}", value)
        )
        again = command_line("cyoa", "batch", file, *spec.as_arguments(), *words)
        output.notes.append(f"To continue, raise any limit in the file that was reached, then run: {again}")
    output.failed = bool(faults) or any(stop.reason in _FAILURES for stop in stops)
    return output


def evaluate(
    model: Models = None,
    player: Players = None,
    scenarios: Scenarios = None,
    repeats: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="Attempts at each scenario, under different luck.")
    ] = 3,
    first_seed: FirstSeed = None,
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
    """Measure players on the scenarios. Run it again to resume, or with no player to see all results.

    It plays the --scenarios; or else the game itself, if --until, --save or --shuffle is given; or else the
    cartridge's unshuffled suite.
    """
    first = 1 if first_seed is None else first_seed
    kind = chart_format(chart) if chart else ""
    stored, wanted = Eval(runs_dir.expanduser(), check_name(name)), _words(scenarios, "scenarios")
    batch = Batch.model_construct(
        models=_words(model, "model"),
        players=_words(player, "player"),
        scenarios=wanted,
        seeds=list(range(first, first + repeats)),
        budget=_budget(budget),
        jobs=jobs,
    )
    if plays := bool(batch.models or batch.players):
        plan = plan_eval(name, batch, spec, stored.runs_dir, cluster is not None)
        attempts = list(map(Attempt.of, plan.runs))
        afresh = stored.crashed_runs({attempt.player for attempt in attempts})
        outline = _show_plan(plan, afresh)
        if dry_run:
            return Output(outline, "").show(as_json)
        if afresh:
            kept = stored.set_aside(afresh)
            note(f"A player that only crashed starts afresh. Its runs are kept in {kept}.")
        _make_starts(plan, cluster)
        stored.add(attempts)
        lost_usd, faults = play_plan(plan, cluster)
    else:
        attempts, lost_usd, faults = _attempts_at(stored, wanted), 0.0, {}
    # The eval's other attempts still tell whether a player has done anything but crash.
    results = {each.attempt.run: each for each in stored.results()}
    for run, fault in faults.items():
        if results[run].verdict == "unfinished":
            results[run] = replace(results[run], reason=fault, is_fault=True)
    report = Report(name, [results[attempt.run] for attempt in attempts], lost_usd)
    Output(report.to_json(), _report_text(report), list(_doubts(report, spec))).show(as_json)
    if chart:
        from cyoa_agent.experiments.eval_chart import chart as draw  # Matplotlib is slow to import.

        write_chart(chart, draw(report, kind))
    return int(plays and any(each.is_fault for each in report.results))


def _make_starts(plan: BatchPlan, cluster: str | None) -> None:
    if cluster is None:
        for start in with_progress("Making the starts", plan.starts, len(plan.starts)):
            start.prepare()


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
    played = {each.scenario for each in stored.attempts()}
    wanted = {find(word, played) or load_scenario(word).name for word in spelled_out(scenarios)}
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
            is_paid |= bool(turn_usd[attempt.player]) or not line["cost_known"]
    budget = plan.batch.budget
    has_suite = any(run.settings.scenario and run.settings.scenario.suite for run in plan.runs)
    note(
        f"{plan.name}: {counted(len(players), 'player')} × {counted(len(plan.starts), 'scenario')} "
        f"{f'(version {VERSION}) ' * has_suite}× {counted(len(plan.batch.seeds), 'repeat')}"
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
    note(f"It can cost at most {dollars(most)}{before}.")
    if unknown:
        note(
            f"That leaves out any model that {' or '.join(unknown)} asks through a client of its own making."
        )
    listed = [{"player": player, **line} for player, line in players.items()]
    return {"eval": plan.name, "budget": budget, "max_cost_usd": most, "plan": listed}


def _report_text(report: Report) -> str:
    rows = ([score.scenario, score.player, *score.cells] for score in [*report.scores, *report.overall])
    scores = table(["scenario", "player", *(head.lower() for head in HEADS)], rows)
    return "\n".join([scores, "", *(each.sentence for each in report.pairings), f"{report.spent}."])


def _doubts(report: Report, spec: RunSpec) -> Iterator[str]:
    if report.lost_usd:
        yield f"Unanswered requests and lost workers may have cost up to {dollars(report.lost_usd)} more."
    for reason, count in report.unfinished.items():
        yield f"Not counted, {counted(count, 'attempt')}: {reason}"
    if report.unfinished:
        first = "fix that and " * any(each.is_fault for each in report.results)
        caps = "--budget" if spec.max_cost is None else "--budget or --max-cost"
        budget = f", with a higher {caps}" * (OUT_OF_BUDGET in report.unfinished)
        yield f"A rate needs all its attempts. To go on, {first}give the eval's command again{budget}."
