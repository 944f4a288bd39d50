"""A fight is a script in one start, with one seed: playing it, caching its result, and scoring many.

The seeds of one start go alike, so the statistics count them as one trial.
"""

import atexit
import hashlib
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import combinations

from battle_sandbox.host import Sandbox
from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import member_text
from cyoa_agent.core.view import KnownMove
from cyoa_agent.experiments.gauntlet import BattleStart, Stored, cartridge_of, machine_of
from cyoa_agent.experiments.statistics import PairedTest, compare_paired, success_interval
from cyoa_agent.experiments.workers import Job, Workers
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.game import Game
from cyoa_agent.games.snapshot import Checkpoint
from cyoa_agent.players.base import Choice
from cyoa_agent.players.scripting.convert import is_scriptable
from cyoa_agent.players.scripting.player import BattleScript, ScriptResult
from cyoa_agent.players.scripting.reports import items_used
from cyoa_agent.runs.session import unstored_session
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.support.grouping import grouped
from cyoa_agent.support.start_cache import read_cached, write_cached

MAX_DECISIONS = 300
"""A battle that lasts longer is not won."""
FRAMES_PER_SEED = 7
"""A seed is a number of idle frames before the battle, which shifts the game's RNG."""


class Fight(Stored):
    cartridge: CartridgeInfo
    start: BattleStart
    script: str
    """As the user named it."""
    source: str
    seed: int

    def identity(self) -> list[object]:
        """All that decides the result, besides the harness's code, which the cache checks. No name does."""
        start = hashlib.sha256(self.start.checkpoint).hexdigest()
        return [machine_of(self.cartridge), start, self.start.onward, self.source, self.seed, _interpreter()]


class FightResult(Stored):
    won: bool
    faints: int
    items_used: int
    asks: int
    errors: tuple[str, ...]
    decisions: int
    """Those put to the script."""
    choices: tuple[tuple[str, str | None], ...]
    """Every row that was taken, with its value."""
    state_hash: str
    overview: tuple[str, ...]
    """The lines that open the report."""
    report: str
    stalled: bool = False
    """The script made no progress for so long that the rest of the battle was taken from it."""
    battles_won: int = 0
    """Of a start that has several."""
    hit_limit: bool = False
    """The sandbox had to be stopped. That may be the machine's doing, so the result is not cached."""


@cache
def _interpreter() -> tuple[str, str]:
    return sys.version, version("RestrictedPython")


@cache
def _sandbox(thread: int) -> Sandbox:
    """A cluster's worker may fight in several threads."""
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox


def open_fight(fight: Fight, cartridge: AnyCartridge) -> Game:
    """The game at the fight's first decision. The frames of its seed are not yet committed."""
    game = Game.restore(cartridge, Checkpoint.from_bytes(fight.start.checkpoint), ())
    game.idle(fight.seed * FRAMES_PER_SEED)
    return game


class _BenchScript(BattleScript):
    """It is asked again after an error, so that each one is counted. Its sandbox outlives the fight."""

    disarms = False

    def remark(self, result: ScriptResult) -> str:
        if result.error:
            return f"The bench chose the first move, as the script failed: {result.error}"
        return result.reason and f"The bench chose the strongest move. {result.reason}"

    def close(self) -> None:
        pass


def play_fight(fight: Fight) -> FightResult:
    """No player takes part: an ask gets the strongest move, an error the first, and a prompt is declined.

    Between the battles of a series the bench only walks, so each begins with what the last one left.
    """
    script = _BenchScript({"source": fight.source}, sandbox=_sandbox(threading.get_ident()))
    results: list[ScriptResult] = []
    outcomes: list[Outcome] = []
    parties: dict[int, str] = {}
    onward, faints, wins, hit_limit = fight.start.onward, 0, 0, False
    game = open_fight(fight, cartridge_of(fight.cartridge))
    with unstored_session(game, fight.cartridge, RunSettings(), script) as session:
        limit = MAX_DECISIONS
        while wins <= len(onward) and len(outcomes) < limit:
            decision = game.decision()
            if decision.kind == "battle" and decision.view.battle:
                parties.setdefault(decision.view.battle.number, _party_text(decision))
            ways = onward[wins - 1] if wins else ()
            record = session.step() or session.answer(Choice(_bench_row(decision, script.result, ways).id))
            if is_scriptable(decision):
                results.append(script.result)
                hit_limit |= bool(script.result.error) and script.sandbox.pid is None
            outcomes.append(record.outcome)
            ended = [battle.result for battle in record.outcome.all_battles]
            is_lost = "lost" in ended or any(each.kind == "blackout" for each in record.outcome.all_changes)
            faints += _faints(decision, game.decision(), is_lost)
            if "won" in ended:
                wins, limit = wins + ended.count("won"), len(outcomes) + MAX_DECISIONS
            if is_lost or set(ended) - {"won"}:
                break
        reports = list(script.reports.values())[::-1]
        series = [f"Won {wins} of {len(onward) + 1} battles in a row. In the last:"] if onward else []
        return FightResult(
            won=wins > len(onward),
            faints=faints,
            items_used=len(items_used(outcomes)),
            asks=sum(bool(result.reason) for result in results),
            errors=tuple(result.error for result in results if result.error),
            decisions=len(results),
            choices=tuple((outcome.action, outcome.value) for outcome in outcomes),
            state_hash=game.state_hash(),
            overview=(*series, *next(iter(script.reports.overviews()), ())),
            report="\n".join(map(str.__add__, reports, parties.values())),
            stalled=any(result.state.given_up for result in results),
            battles_won=wins,
            hit_limit=hit_limit,
        )


def _party_text(decision: Decision) -> str:
    """The script's writer did not choose the gauntlet's parties, and sees them nowhere else."""

    def move_text(move: KnownMove) -> str:
        return move.name if move.pp == move.max_pp else f"{move.name} ({move.pp}/{move.max_pp} PP)"

    lines = [
        f"- {member_text(member)}: {', '.join(map(move_text, member.moves))}\n"
        for member in decision.view.party
    ]
    bag = ", ".join(f"{item.name} ×{item.count}" for item in decision.view.bag) or "empty"
    return f"\nThe party at the start:\n{''.join(lines)}The bag: {bag}\n"


def _bench_row(decision: Decision, result: ScriptResult, ways: Sequence[str]) -> Row:
    """Of the `ways` to the next battle it takes the last on offer, so an interrupted walk is taken again."""
    if decision.kind == "overworld":
        offered = [row for way in ways for row in decision.rows if row.id == way]
        if not offered:
            raise RuntimeError(f"the gauntlet finds none of {', '.join(ways)} in {decision.view.place}")
        return offered[-1]
    if not is_scriptable(decision):
        return declining_row(decision)
    rows = [row for row in decision.rows if row.verb in ("fight", "switch")]
    return rows[0] if result.error else max(rows, key=lambda row: row.figures.get("max_damage", 0))


def declining_row(decision: Decision) -> Row:
    """The row that declines a prompt within a battle, such as a move to learn."""
    plain = [row for row in decision.rows if not (row.value and row.value.required)]
    return next((row for row in plain if row.verb in ("skip", "no", "keep")), plain[0])


def _faints(before: Decision, after: Decision, is_lost: bool) -> int:
    """A blackout heals the party before the next decision, so a loss counts every member that had HP."""
    standing = [member.slot for member in before.view.party if member.hp]
    if is_lost:
        return len(standing)
    return sum(member.slot in standing and not member.hp for member in after.view.party)


class Fought(Stored):
    fight: Fight
    result: FightResult


def known_result(fight: Fight) -> FightResult | None:
    """The result of the same fight in an earlier bench."""
    data = read_cached("fights", fight.identity())
    return FightResult.model_validate_json(zlib.decompress(data)) if data else None


def _remember(fight: Fight, result: FightResult) -> FightResult:
    if not result.hit_limit:
        write_cached("fights", fight.identity(), zlib.compress(result.model_dump_json().encode()))
    return result


def play_and_remember(fight: Fight) -> FightResult:
    """In the worker, so that a fight which ends ahead of its turn outlives an interruption too."""
    return _remember(fight, play_fight(fight))


def play_fights(
    fights: Sequence[Fight], known: Sequence[FightResult | None], workers: Workers
) -> Iterator[Fought]:
    """Those with no known result are played."""
    unknown = (fight for fight, result in zip(fights, known, strict=True) if not result)
    played = workers.map(Job.of(play_and_remember, fight) for fight in unknown)
    for fight, result in zip(fights, known, strict=True):
        if not result:
            result = _remember(fight, next(played)) if workers.is_remote else next(played)
        yield Fought(fight=fight, result=result)


class ScriptScore:
    """Of one script's fights. The attributes are keys of the command's JSON."""

    def __init__(self, fought: Sequence[Fought]) -> None:
        results = [each.result for each in fought]
        errors = [error for result in results for error in result.errors]
        starts = len(set(map(start_of, fought)))
        self.script = fought[0].fight.script
        self.battles = len(results)
        self.wins = sum(result.won for result in results)
        interval = success_interval(self.wins * starts / self.battles, starts)
        self.low, self.high = round(interval.low, 3), round(interval.high, 3)
        """The 95% interval of the rate of wins."""
        self.battles_won = sum(result.battles_won for result in results)
        """More than `wins` only in the League, where a fight is several battles."""
        self.faints = sum(result.faints for result in results)
        self.items_used = sum(result.items_used for result in results)
        self.asks = sum(result.asks for result in results)
        self.errors = len(errors)
        self.decisions = sum(result.decisions for result in results)
        self.first_error = errors[0] if errors else ""
        self.lost_to = [each.fight.start.battle for each in fought if not each.result.won]


def ranking(fought: Sequence[Fought]) -> list[ScriptScore]:
    """The best script comes first."""
    return sorted(
        scores(fought), key=lambda s: (-s.wins, s.errors, s.faints, s.asks, s.items_used, s.decisions)
    )


def scores(fought: Sequence[Fought]) -> list[ScriptScore]:
    """Each script's, in the order given."""
    return [ScriptScore(own) for own in grouped(fought, lambda each: each.fight.script).values()]


def scores_by(fought: Sequence[Fought], name: Callable[[BattleStart], str]) -> list[tuple[str, ScriptScore]]:
    """Each script's in each group of starts, such as those of one battle or one party."""
    groups = grouped(fought, lambda each: name(each.fight.start))
    return [(group, score) for group, own in groups.items() for score in scores(own)]


def comparisons(fought: Sequence[Fought]) -> Iterator[tuple[str, str, PairedTest]]:
    """Each pair of scripts. All must have had the same starts and seeds, in the same order."""
    by_script = grouped(fought, lambda each: each.fight.script)
    for (first, ours), (second, theirs) in combinations(by_script.items(), 2):
        wins = [each.result.won for each in ours], [each.result.won for each in theirs]
        yield first, second, compare_paired(*wins, list(map(start_of, ours)))


def start_of(fought: Fought) -> tuple[str, str]:
    return fought.fight.start.battle, fought.fight.start.party
