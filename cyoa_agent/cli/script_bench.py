"""What `cyoa script bench` does and prints."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from cyoa_agent.cli.output import note, say, say_json, say_table, with_progress
from cyoa_agent.experiments import fights, gauntlet
from cyoa_agent.experiments.fights import Fight, Fought, ScriptScore
from cyoa_agent.experiments.statistics import Interval, PairedTest
from cyoa_agent.experiments.workers import Job, Workers
from cyoa_agent.games.identify import load_cartridge, notice_of
from cyoa_agent.players.scripting.player import MAX_IDLE_DECISIONS
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import fold

_LOSSES_SHOWN = 3
_HEADS = ("wins", "95% interval", "faints", "items used", "asks", "errors", "decisions")


class Course(NamedTuple):
    """The battles to fight."""

    cartridge: CartridgeInfo
    starts: list[gauntlet.BattleStart]
    run: str | None = None


class _Loss(NamedTuple):
    fight: Fight
    overview: tuple[str, ...]
    report: Path


def gauntlet_course(
    rom: str | None, battles: Sequence[str], parties: Sequence[str], workers: Workers
) -> Course:
    cartridge = load_cartridge(rom)
    if not rom and (notice := notice_of(cartridge)):
        note(notice)
    info = describe_cartridge(cartridge)
    jobs = gauntlet.starts_jobs(info, battles, parties)
    made = workers.map(Job.of(gauntlet.make_starts, job) for job in jobs)
    made = with_progress("Loading the starts", made, len(jobs))
    return Course(info, gauntlet.select([start for starts in made for start in starts], battles))


def run_course(
    folder: RunFolder, rom: str | None, opponents: Sequence[str], bosses: bool, last: int | None
) -> Course:
    reader, wanted = RunReader(folder), set(map(fold, opponents))
    battles = [
        each
        for each in gauntlet.trainer_battles(reader)
        if (each.battle.boss or not bosses) and (fold(each.battle.opponent) in wanted or not wanted)
    ][-(last or 0) :]
    if not battles:
        kind = "boss battle" if bosses else "trainer battle"
        kind = f"battle against {' or '.join(opponents)}" if wanted else kind
        raise UserError(f"{folder.name} has finished no {kind}; play further or give another run")
    cartridge = find_cartridge(folder.manifest().cartridge, rom)
    made = (gauntlet.recorded_start(reader, cartridge, each) for each in battles)
    starts = list(with_progress("Loading the starts", made, len(battles)))
    return Course(describe_cartridge(cartridge), starts, folder.name)


def bench(
    course: Course, scripts: Mapping[str, str], seeds: range, folder: Path, workers: Workers, as_json: bool
) -> None:
    """Fight each start with each script and seed, keep the losses in `folder`, and print the results."""
    planned = [
        Fight(cartridge=course.cartridge, start=start, script=script, source=source, seed=seed)
        for start in course.starts
        for seed in seeds
        for script, source in scripts.items()
    ]
    results = workers.map(Job.of(fights.play_fight, fight) for fight in planned)
    fought: list[Fought] = []
    losses: list[_Loss] = []
    for fight, result in zip(planned, with_progress("Fighting", results, len(planned)), strict=True):
        fought.append((fight, result))
        if not result.won:
            losses.append(_Loss(fight, result.overview, fights.keep_loss(folder, fight, result)))
    ranked = sorted(fights.scores(fought), key=lambda score: score.rank)
    if as_json:
        sizes = {"run": course.run, "battles": len(course.starts), "seeds": len(seeds)}
        say_json(sizes | _json(fought, ranked, losses))
        return
    rows = ((battle, *_cells(score)) for battle, score in fights.scores_by_battle(fought))
    say_table(("opponent", "script", *_HEADS), rows)
    say("")
    say_table(("script", *_HEADS), map(_cells, ranked))
    for first, second, comparison in fights.comparisons(fought):
        say(_verdict(first, second, comparison))
    for score in ranked:
        if score.first_error:
            say(f"{score.script}: {score.first_error}")
    for script in scripts:
        _say_stalls(script, [fight for fight, result in fought if fight.script == script and result.stalled])
        _say_losses(script, [loss for loss in losses if loss.fight.script == script])


def _cells(s: ScriptScore) -> tuple[object, ...]:
    interval = Interval(s.low, s.high)
    return s.script, f"{s.wins}/{s.battles}", interval, s.faints, s.items_used, s.asks, s.errors, s.decisions


def _verdict(first: str, second: str, comparison: PairedTest) -> str:
    only_first, only_second, p_value = comparison
    p = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    counts = f"{first} won {only_first} that {second} lost, and lost {only_second} that it won ({p})"
    if not comparison.differ:
        return (
            f"Too little to tell {first} from {second}: {counts}. More battles and parties would tell more."
        )
    return f"{first if only_first > only_second else second} is better: {counts}."


def _say_stalls(script: str, stalled: Sequence[Fight]) -> None:
    if stalled:
        first = stalled[0]
        say(
            f"{script} stalled in {len(stalled)} of its fights, first against {first.start.battle} "
            f"(party {first.start.party}, seed {first.seed}). "
            f"After {MAX_IDLE_DECISIONS} decisions with no progress, each later one counts as an ask."
        )


def _say_losses(script: str, losses: Sequence[_Loss]) -> None:
    """A few of them, spread over the course, each with the lines that open its report."""
    if not losses:
        return
    count = "1 fight, whose report is" if len(losses) == 1 else f"{len(losses)} fights, whose reports are"
    say(f"\n{script} lost {count} in {losses[0].report.parent}")
    shown = losses[::-1][:: -(-len(losses) // _LOSSES_SHOWN)][::-1]
    for _, overview, report in shown:
        say(f"- {report.name}: {' '.join(overview)}")
    if len(shown) < len(losses):
        say("Those are a sample. The .fight file beside each report is for replaying it.")
    say(f"To watch one: {fights.replay_command(shown[-1].report)}")


def _json(
    fought: Sequence[Fought], ranked: Sequence[ScriptScore], losses: Sequence[_Loss]
) -> dict[str, object]:
    return {
        "scripts": [{"rank": rank, **asdict(score)} for rank, score in enumerate(ranked, 1)],
        "opponents": [{"opponent": name, **asdict(score)} for name, score in fights.scores_by_battle(fought)],
        "comparisons": [
            {"first": first, "second": second, **comparison._asdict(), "differ": comparison.differ}
            for first, second, comparison in fights.comparisons(fought)
        ],
        "losses": [
            {
                "script": fight.script,
                "opponent": fight.start.battle,
                "party": fight.start.party,
                "seed": fight.seed,
                "overview": list(overview),
                "report": str(report),
                "command": fights.replay_command(report),
            }
            for fight, overview, report in losses
        ],
    }
