"""`cyoa eval`."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from typer import Option

from cyoa_agent.cli.options import RUNS, AsJson, Cluster, RunsDir, run_options
from cyoa_agent.cli.output import chart_format, note, say, say_json, say_table, with_progress, write_chart
from cyoa_agent.experiments.eval_report import HEADS, Report
from cyoa_agent.experiments.evals import (
    CRASHED,
    OUT_OF_BUDGET,
    Attempt,
    EvalPlan,
    add_attempts,
    crashed_runs,
    eval_names,
    judge,
    judge_all,
    plan_eval,
    read_attempts,
    set_aside,
    usual_turn_usd,
)
from cyoa_agent.experiments.plan import Batch
from cyoa_agent.experiments.scheduler import play_plan
from cyoa_agent.games.scenarios.starts import start_save
from cyoa_agent.games.scenarios.suite import VERSION, find_scenario
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import check_name, list_runs
from cyoa_agent.store.schema import DEFAULT_MAX_COST, is_own_player
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted, dollars

commands = typer.Typer()


@commands.command("eval")
@run_options("eval")
def eval_command(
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
    chart: Annotated[Path | None, Option(metavar="FILE", help="Draw a chart: .png, .svg or .pdf.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan, and play nothing.")] = False,
    runs_dir: RunsDir = RUNS,
    as_json: AsJson = False,
) -> None:
    """Measure players on the scenarios. Run it again to resume, or with no player to see all results."""
    runs_dir = runs_dir.expanduser()
    kind = chart_format(chart) if chart else ""
    name, wanted = check_name(name), _words(scenarios, "scenarios")
    batch = Batch.model_construct(
        models=_words(model, "model"),
        players=_words(player, "player"),
        seeds=list(range(1, repeats + 1)),
        budget=_budget(budget),
        jobs=jobs,
    )
    lost_usd, faults = 0.0, {}
    if plays := bool(batch.models or batch.players):
        plan = plan_eval(name, batch, spec, wanted, runs_dir, cluster is not None)
        attempts = list(map(Attempt.of, plan.runs))
        afresh = crashed_runs(runs_dir, name, {attempt.player for attempt in attempts})
        outline = _show_plan(plan, afresh)
        if dry_run:
            return say_json(outline) if as_json else None
        if afresh:
            set_aside(runs_dir, name, afresh)
            note(f"A player that only crashed starts afresh. Its runs are kept in {runs_dir / CRASHED}.")
        add_attempts(runs_dir, name, attempts)
        if cluster is None:
            for start in with_progress("Making the starts", plan.starts, len(plan.starts)):
                start_save(*start)
        played = play_plan(plan, cluster)
        lost_usd, faults = played.lost_usd, played.faults
    else:
        attempts = _stored(name, wanted, runs_dir)
    report = _report(name, attempts, faults, runs_dir)
    data = report.to_json()
    data["lost_usd"] += lost_usd
    if as_json:
        say_json(data)
    else:
        _say_report(report)
    _note_doubts(report, data["lost_usd"])
    if chart:
        from cyoa_agent.experiments.eval_chart import chart as draw  # Matplotlib is slow to import.

        write_chart(chart, draw(report, kind))
    if plays and any(each.is_fault for each in report.results):
        raise typer.Exit(1)
    return None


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


def _stored(name: str, scenarios: list[str], runs_dir: Path) -> list[Attempt]:
    wanted = {find_scenario(word).name for word in scenarios}
    attempts = [each for each in read_attempts(runs_dir, name) if each.scenario in wanted or not wanted]
    if not attempts:
        others = ", ".join(other for other in eval_names(runs_dir) if other != name)
        raise UserError(
            "name somebody to measure, such as `--model haiku` or `--player greedy`"
            + (f"; or give --name to see the results of {others}" if others else "")
        )
    return attempts


def _report(name: str, attempts: list[Attempt], faults: dict[str, str], runs_dir: Path) -> Report:
    """Of these attempts. The eval's others still tell whether a player has done anything but crash."""
    results = {}
    for each in judge_all(read_attempts(runs_dir, name), list_runs(runs_dir)):
        run, is_open = each.attempt.run, each.verdict == "unfinished"
        results[run] = replace(each, reason=faults[run], is_fault=True) if is_open and run in faults else each
    return Report.of(name, [results[attempt.run] for attempt in attempts])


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
            turn_usd[attempt.player] = usual_turn_usd(run.settings)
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


def _say_report(report: Report) -> None:
    scores = [*report.scores, *report.overall]
    say_table(
        ["scenario", "player", *(head.lower() for head in HEADS)],
        ([score.scenario, score.player, *score.cells] for score in scores),
    )
    say("\n".join(["", *(each.sentence for each in report.pairings), f"{report.spent}."]))


def _note_doubts(report: Report, lost_usd: float) -> None:
    if lost_usd:
        note(f"Unanswered requests and lost workers may have cost up to {dollars(lost_usd)} more.")
    for reason, count in report.unfinished.items():
        note(f"Not counted, {counted(count, 'attempt')}: {reason}")
    if report.unfinished:
        first = "fix that and " * any(each.is_fault for each in report.results)
        budget = ", with a higher --budget" * (OUT_OF_BUDGET in report.unfinished)
        note(f"A rate needs all its attempts. To go on, {first}give the eval's command again{budget}.")
