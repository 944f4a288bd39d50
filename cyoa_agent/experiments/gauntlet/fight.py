"""One fight: a script in one battle, with one seed. It is a job that any process can do."""

import atexit
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import TypeVar

from battle_sandbox.host import Sandbox
from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import BattleResult, Outcome
from cyoa_agent.core.render import member_text
from cyoa_agent.experiments.gauntlet.starts import BattleStart, Stored
from cyoa_agent.experiments.workers import Host, Job, Workers
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.game import Game
from cyoa_agent.games.snapshot import Checkpoint
from cyoa_agent.players.base import Choice
from cyoa_agent.players.scripting.convert import is_scriptable
from cyoa_agent.players.scripting.decide import ScriptResult
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.players.scripting.reports import (
    items_used,
)
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.session import unstored_session
from cyoa_agent.store.schema import CartridgeInfo, RunSettings

Given = TypeVar("Given")
Done = TypeVar("Done")

MAX_DECISIONS = 300
"""A battle that lasts longer is not won."""
FRAMES_PER_SEED = 7
"""A seed is a number of idle frames before the battle, which shifts the game's RNG."""
_CARTRIDGES: dict[str, AnyCartridge] = {}


class Fight(Stored):
    cartridge: CartridgeInfo
    start: BattleStart
    script: str
    """As the user named it."""
    source: str
    seed: int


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


def map_jobs(work: Callable[[Given], Done], each: Sequence[Given], workers: Workers) -> Iterator[Done]:
    """`map`, on the workers. All that it takes and gives must be picklable."""
    return workers.map(Job(partial(_anywhere, work, given)) for given in each)


def _anywhere(work: Callable[[Given], Done], given: Given, host: Host) -> Done:
    return work(given)


def cartridge_of(wanted: CartridgeInfo) -> AnyCartridge:
    """Loaded once in each process, from that machine's own copy."""
    if wanted.identity not in _CARTRIDGES:
        _CARTRIDGES[wanted.identity] = find_cartridge(wanted)
    return _CARTRIDGES[wanted.identity]


@cache
def _sandbox(thread: int) -> Sandbox:
    """A cluster's worker may fight in several threads."""
    sandbox = Sandbox()
    atexit.register(sandbox.close)
    return sandbox


def open_fight(fight: Fight) -> Game:
    """The game at the fight's first decision. The frames of its seed are not yet committed."""
    game = Game.restore(cartridge_of(fight.cartridge), Checkpoint.from_bytes(fight.start.checkpoint), ())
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
    """No player takes part: an ask gets the strongest move, an error the first, and a prompt is declined."""
    script = _BenchScript({"source": fight.source}, sandbox=_sandbox(threading.get_ident()))
    results: list[ScriptResult] = []
    outcomes: list[Outcome] = []
    faints, ended = 0, None
    with unstored_session(open_fight(fight), fight.cartridge, RunSettings(), script) as session:
        game = session.game
        party = _party_text(game.decision())
        while not ended and len(outcomes) < MAX_DECISIONS:
            decision = game.decision()
            record = session.step() or session.answer(Choice(_fallback_row(decision, script.result).id))
            if is_scriptable(decision):
                results.append(script.result)
            outcomes.append(record.outcome)
            ended = next(iter(record.outcome.all_battles), None)
            faints += _faints(decision, game.decision(), ended)
        return FightResult(
            won=bool(ended and ended.result == "won"),
            faints=faints,
            items_used=len(items_used(outcomes)),
            asks=sum(bool(result.reason) for result in results),
            errors=tuple(result.error for result in results if result.error),
            decisions=len(results),
            choices=tuple((outcome.action, outcome.value) for outcome in outcomes),
            state_hash=game.state_hash(),
            overview=tuple(next(iter(script.reports.overviews()), ())),
            report="".join(report + party for report in script.reports.values()),
            stalled=any(result.state.given_up for result in results),
        )


def _party_text(decision: Decision) -> str:
    """The script's writer did not choose the gauntlet's parties, and sees them nowhere else."""
    lines = [
        f"- {member_text(member)}: {', '.join(move.name for move in member.moves)}\n"
        for member in decision.view.party
    ]
    bag = ", ".join(f"{item.name} ×{item.count}" for item in decision.view.bag) or "empty"
    return f"\nThe party at the start:\n{''.join(lines)}The bag: {bag}\n"


def _fallback_row(decision: Decision, result: ScriptResult) -> Row:
    if not is_scriptable(decision):
        return _decline(decision)
    rows = [row for row in decision.rows if row.verb in ("fight", "switch")]
    return rows[0] if result.error else max(rows, key=lambda row: row.figures.get("max_damage", 0))


def _decline(decision: Decision) -> Row:
    """The row that declines a prompt within a battle, such as a move to learn."""
    plain = [row for row in decision.rows if not (row.value and row.value.required)]
    return next((row for row in plain if row.verb in ("skip", "no", "keep")), plain[0])


def _faints(before: Decision, after: Decision, ended: BattleResult | None) -> int:
    """A blackout heals the party before the next decision, so a loss counts every member that had HP."""
    standing = [member.slot for member in before.view.party if member.hp]
    if ended and ended.result == "lost":
        return len(standing)
    return sum(member.slot in standing and not member.hp for member in after.view.party)
