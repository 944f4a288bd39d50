"""`cyoa script`: testing and comparing battle scripts."""

from collections.abc import Iterator, Sequence
from itertools import product
from operator import attrgetter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from battle_sandbox import host
from battle_sandbox.host import EXAMPLES, Sandbox
from cyoa_agent.cli.commands.serve import serving
from cyoa_agent.cli.options import RUNS, Cluster, Rom, RunsDir, as_command
from cyoa_agent.cli.output import Output, note, say, table, with_progress
from cyoa_agent.experiments import fights, gauntlet
from cyoa_agent.experiments.fights import Fight, Fought, ScriptScore
from cyoa_agent.experiments.losses import (
    keep_losses,
    read_loss,
    replay_command,
    replay_loss,
    report_path,
    win_beside,
    with_script_beside,
)
from cyoa_agent.experiments.statistics import Interval, PairedTest
from cyoa_agent.experiments.workers import Job, open_workers
from cyoa_agent.games.identify import PRACTICE, load_cartridge, notice_of
from cyoa_agent.players.scripting.check import CheckReport, check, read_script
from cyoa_agent.players.scripting.player import MAX_IDLE_DECISIONS
from cyoa_agent.players.scripting.spelling import misspellings
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.store.folder import find_run
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.names import find

script = Typer(help="Test and compare battle scripts.", rich_markup_mode=None)

_FILE = f"A script, or an example's name: {', '.join(EXAMPLES)}."
_LOSSES_SHOWN = 3
_BATTLE, _PARTY = attrgetter("battle"), attrgetter("party")
_HEADS = ("script", "wins", "95% interval", "faints", "items used", "asks", "errors", "decisions")


@script.command()
@as_command
def test(file: Annotated[str, Argument(metavar="FILE", help=_FILE)], rom: Rom = None) -> Output:
    """Test a script on synthetic battles. Exits 0 if a run would arm (use) it, and 1 if not.

    The species, moves and items that it names are checked against the cartridge's.
    """
    source = read_script(file)
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    report = report._replace(warnings=(*_misspellings(report, rom), *report.warnings))
    verdict = "The script would be armed." if report.passed else "The script would not be armed."
    return Output(report.to_json(), f"{report.text(printed=True)}\n{verdict}", failed=not report.passed)


def _misspellings(report: CheckReport, rom: str | None) -> list[str]:
    """The test needs no cartridge, so one that was not asked for may be missing, or be the wrong game."""
    try:
        cartridge = load_cartridge(rom)
        names = cartridge.names()
    except UserError as error:
        if rom:
            raise
        note(f"Its names were not checked: {error}")
        return []
    is_stand_in = not rom and cartridge.edition.name == PRACTICE
    if is_stand_in and any(use.kind for use in report.names):
        note("Its names were checked only against the practice cartridge's. For your game's, give --rom.")
    return list(misspellings(report.names, names, cartridge.title, only_slips=is_stand_in))


@script.command()
def example(
    name: Annotated[str, Argument(help=f"One of {', '.join(EXAMPLES)}.")] = "simple",
) -> None:
    """Print an example script, to start your own from."""
    known = find(name, EXAMPLES)
    if known is None:
        raise UserError(f"there is no example {name!r}; use one of {', '.join(EXAMPLES)}")
    say(host.example(known).rstrip())


@script.command(short_help="Rank scripts in the gauntlet, or in a run's trainer battles.")
@as_command
def bench(
    files: Annotated[list[str], Argument(metavar="FILE...", help=_FILE)],
    battle: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Only this battle, such as Lance, or League for five in a row. Repeatable.",
        ),
    ] = None,
    party: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="Only this party, such as fire, or a YAML file with your own. Repeatable."
        ),
    ] = None,
    seeds: Annotated[
        int | None,
        Option(min=1, max=1000, help="Times to fight each. Default: 1 in the whole gauntlet, otherwise 3."),
    ] = None,
    first_seed: Annotated[int, Option(min=1, max=1000, help="To check a tuned script on fresh luck.")] = 1,
    run: Annotated[
        str | None, Option("--run", metavar="RUN", help="Fight this run's battles instead.")
    ] = None,
    last: Annotated[int | None, Option(min=1, help="With --run: only this many of the latest.")] = None,
    bosses: Annotated[bool, Option("--bosses", help="With --run: only those against bosses.")] = False,
    losses: Annotated[
        Path | None, Option(metavar="DIR", help="Where losses are kept. Default: losses, beside the runs.")
    ] = None,
    again: Annotated[bool, Option("--again", help="Fight even those whose results are known.")] = False,
    jobs: Annotated[int | None, Option(min=1, help="Processes. Default: one for each processor.")] = None,
    cluster: Cluster = None,
    rom: Rom = None,
    runs_dir: RunsDir = RUNS,
) -> Output:
    """Fight every boss of the game with each script and several parties, and rank the scripts."""
    scripts = {file: _for_bench(file) for file in files}
    if run is not None and party:
        raise UserError("a run's battles have its own party; leave out --party or --run")
    if run is None and last:
        raise UserError("--last picks from a run's battles; give --run too, or pick with --battle")
    kept = losses.expanduser() if losses else runs_dir.expanduser().parent / "losses"
    with open_workers(runs_dir.expanduser(), jobs, cluster) as workers:
        if run is None:
            cartridge = load_cartridge(rom)
            if not rom and (notice := notice_of(cartridge)):
                note(notice)
            wanted = gauntlet.starts_jobs(describe_cartridge(cartridge), battle or [], party or [])
            made = workers.map(Job.of(gauntlet.make_starts, job) for job in wanted)
            starts = gauntlet.select(with_progress("Loading the starts", made, len(wanted)), battle or [])
        else:
            reader = RunReader(find_run(run, runs_dir))
            run, battles = reader.folder.name, gauntlet.chosen_battles(reader, battle or [], bosses, last)
            cartridge = find_cartridge(reader.folder.manifest().cartridge, rom)
            loading = with_progress("Loading the starts", battles, len(battles))
            starts = [gauntlet.recorded_start(reader, cartridge, each) for each in loading]
        count = seeds or (1 if run is None and not battle and len(starts) > 20 else 3)
        info = describe_cartridge(cartridge)
        planned = [
            Fight(cartridge=info, start=start, script=name, source=scripts[name], seed=seed)
            for start, seed, name in product(starts, range(first_seed, first_seed + count), scripts)
        ]
        known = [None if again else fights.known_result(each) for each in planned]
        if reused := sum(map(bool, known)):
            note(f"Known from earlier benches: {reused} of {counted(len(planned), 'fight')}. See --again.")
        playing = keep_losses(fights.play_fights(planned, known, workers), kept)
        fought = list(with_progress("Fighting", playing, len(planned)))
    data = {"run": run, "battles": len(starts), "seeds": count, "reused": reused, **_bench_json(fought, kept)}
    by_party = run is None and len({start.party for start in starts}) > 1
    return Output(data, "\n".join(_bench_lines(fought, kept, by_party)))


@script.command(short_help="Watch a fight that the bench lost.")
def replay(
    report: Annotated[Path, Argument(metavar="REPORT", help="A loss that `script bench` kept.")],
    beside: Annotated[
        str | None,
        Option(metavar="FILE", help="A script to show beside it. Default: one that won."),
    ] = None,
    serve: Annotated[bool, Option(help="Show it in the viewer, until Ctrl-C.")] = True,
    rom: Rom = None,
) -> None:
    """Fight a kept loss again, blow for blow, as a run beside its report."""
    loss = read_loss(report)
    if beside is not None:
        loss = with_script_beside(loss, beside, _for_bench(beside), rom)
    folder = replay_loss(loss, report, rom)
    say(f"The fight went as it did before, and is now the run {folder.path}")
    if other := loss.beside:
        ending = "wins" if other.result.won else "loses too"
        say(f"Beside it, {other.fight.script} {ending} from the same start, with seed {other.fight.seed}.")
    else:
        note("To see another script fight from the same start, give --beside, as in `--beside champion`.")
    if serve:
        with serving(folder, rom, page="/beside" if other else ""):
            pass


def _for_bench(file: str) -> str:
    """Read a script. One that fails its test still competes, unless it always raises or hits a limit."""
    source = read_script(file)
    with Sandbox() as sandbox:
        report = check(source, sandbox)
    if report.verdict == "stopped" or all(played.error for played in report.played):
        raise UserError(f"{file} cannot fight ({report.first_error}); find out why with `cyoa script test`")
    if not report.passed:
        note(f"{file} would not be armed in a run: {report.first_error}")
    return source


def _bench_json(fought: Sequence[Fought], kept: Path) -> dict[str, object]:
    return {
        "scripts": [{"rank": rank, **vars(score)} for rank, score in enumerate(fights.ranking(fought), 1)],
        "opponents": [{"opponent": name, **vars(score)} for name, score in fights.scores_by(fought, _BATTLE)],
        "parties": [{"party": name, **vars(score)} for name, score in fights.scores_by(fought, _PARTY)],
        "comparisons": [
            {"first": first, "second": second, **comparison._asdict(), "differ": comparison.differ}
            for first, second, comparison in fights.comparisons(fought)
        ],
        "losses": [
            {
                "script": each.fight.script,
                "opponent": each.fight.start.battle,
                "party": each.fight.start.party,
                "seed": each.fight.seed,
                "won_by": win.fight.script if (win := win_beside(each, fought)) else None,
                "overview": each.result.overview,
                "report": str(report_path(each, kept)),
                "command": replay_command(report_path(each, kept)),
            }
            for each in fought
            if not each.result.won
        ],
    }


def _bench_lines(fought: Sequence[Fought], kept: Path, by_party: bool) -> Iterator[str]:
    ranking = fights.ranking(fought)
    for head, name_of in {"opponent": _BATTLE, "party": _PARTY}.items():
        if head == "opponent" or by_party:
            rows = ((group, *_cells(score)) for group, score in fights.scores_by(fought, name_of))
            yield table((head, *_HEADS), rows) + "\n"
    yield table(_HEADS, map(_cells, ranking))
    series = [each for each in fought if each.fight.start.onward]
    for battle, score in fights.scores_by(series, _BATTLE):
        mean, length = score.battles_won / score.battles, len(series[0].fight.start.onward) + 1
        yield f"{battle}: {score.script} won {mean:.1f} of its {length} battles on average."
    yield from (_verdict(*comparison) for comparison in fights.comparisons(fought))
    yield from (f"{score.script}: {score.first_error}" for score in ranking if score.first_error)
    for name, own in grouped(fought, lambda each: each.fight.script).items():
        if stalled := [each.fight for each in own if each.result.stalled]:
            yield (
                f"{name} stalled in {len(stalled)} of its fights, first against {stalled[0].start.battle} "
                f"(party {stalled[0].start.party}, seed {stalled[0].seed}). "
                f"After {MAX_IDLE_DECISIONS} decisions with no progress, the rest of that foe counts as asks."
            )
        if losses := [each for each in own if not each.result.won]:
            yield from _loss_lines(name, losses, kept, fought)


def _cells(s: ScriptScore) -> tuple[object, ...]:
    interval = Interval(s.low, s.high)
    return s.script, f"{s.wins}/{s.battles}", interval, s.faints, s.items_used, s.asks, s.errors, s.decisions


def _verdict(first: str, second: str, comparison: PairedTest) -> str:
    only_first, only_second, p_value = comparison
    p = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    counts = f"{first} won {only_first} that {second} lost, and lost {only_second} that it won ({p})"
    if comparison.differ:
        return f"{first if only_first > only_second else second} is better: {counts}."
    return f"Too little to tell {first} from {second}: {counts}. More battles and parties would tell more."


def _loss_lines(name: str, losses: Sequence[Fought], kept: Path, fought: Sequence[Fought]) -> Iterator[str]:
    """A few of them, spread over the battles, each with the lines that open its report."""
    count = "1 fight, whose report is" if len(losses) == 1 else f"{len(losses)} fights, whose reports are"
    yield f"\n{name} lost {count} in {report_path(losses[0], kept).parent}"
    shown = losses[::-1][:: -(-len(losses) // _LOSSES_SHOWN)][::-1]
    yield from (f"- {report_path(each, kept).name}: {' '.join(each.result.overview)}" for each in shown)
    if len(shown) < len(losses):
        yield "Those are a sample. The .fight file beside each report is for replaying it."
    paired = ((each, win) for each in (*shown[::-1], *losses) if (win := win_beside(each, fought)))
    loss, win = next(paired, (shown[-1], None))
    beside = f" beside the win of {win.fight.script}" if win else ""
    yield f"To watch one{beside}: {replay_command(report_path(loss, kept))}"
