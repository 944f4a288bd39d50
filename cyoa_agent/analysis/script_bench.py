"""Compares scripts by replaying a run's trainer battles with each, on the cartridge."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from battle_sandbox.host.process import Sandbox
from cyoa_agent.cartridge.base import AnyCartridge
from cyoa_agent.decision import BattleResult, Decision, Outcome, Row
from cyoa_agent.game import Game
from cyoa_agent.players.scripting.convert import is_scriptable
from cyoa_agent.players.scripting.decide import ScriptBattleState, run_script
from cyoa_agent.players.scripting.reports import items_used
from cyoa_agent.runner.checkpoints import game_at
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record

MAX_DECISIONS = 300
"""A battle that lasts longer is not won."""
FRAMES_PER_SEED = 7
"""A seed is a number of idle frames before the battle, which shifts the game's RNG."""


class RecordedBattle(NamedTuple):
    """A trainer battle of the run, and the last record before its first decision."""

    before: Record
    battle: BattleResult


@dataclass(slots=True)
class Score:
    script: str
    battles: int = 0
    wins: int = 0
    faints: int = 0
    items_used: int = 0
    asks: int = 0
    errors: int = 0
    decisions: int = 0
    first_error: str = ""
    lost_to: list[str] = field(default_factory=list)

    @property
    def rank(self) -> tuple[int, ...]:
        """Lower is better."""
        return -self.wins, self.errors, self.faints, self.asks, self.items_used, self.decisions


def trainer_battles(reader: RunReader) -> Iterator[RecordedBattle]:
    previous = start = None
    for record in reader.records():
        if record.kind == "battle" and start is None:
            start = previous
        if ended := _ended(record.outcome):
            if start and ended.kind == "trainer":
                yield RecordedBattle(start, ended)
            start = None
        previous = record


def bench(
    reader: RunReader,
    cartridge: AnyCartridge,
    battles: Sequence[RecordedBattle],
    scripts: Mapping[str, str],
    seeds: int,
    announce: Callable[[RecordedBattle], None] = lambda recorded: None,
) -> list[Score]:
    """Each script's score over all battles and seeds, best first. The run is only read."""
    scores = [Score(name) for name in scripts]
    with Sandbox() as sandbox:
        for recorded in battles:
            announce(recorded)
            with game_at(reader, recorded.before, cartridge) as game:
                start = game.checkpoint()
            for score, seed in product(scores, range(1, seeds + 1)):
                with Game.restore(cartridge, start, ()) as game:
                    game.idle(seed * FRAMES_PER_SEED)
                    won = _fight(game, sandbox, scripts[score.script], score)
                score.battles += 1
                score.wins += won
                if not won:
                    score.lost_to.append(recorded.battle.opponent)
    return sorted(scores, key=lambda score: score.rank)


def _fight(game: Game, sandbox: Sandbox, source: str, score: Score) -> bool:
    state = ScriptBattleState()
    for _ in range(MAX_DECISIONS):
        decision = game.decision()
        if is_scriptable(decision):
            result = run_script(sandbox, source, decision, state)
            state = result.state
            score.decisions += 1
            score.errors += bool(result.error)
            score.asks += bool(result.reason)
            score.first_error = score.first_error or result.error
            outcome = game.choose(
                result.action or _fallback_row(decision, bool(result.error)).id, result.value
            )
            score.items_used += len(items_used([outcome]))
        else:
            outcome = game.choose(_decline(decision).id)
        ended = _ended(outcome)
        score.faints += _faints(decision, game.decision(), ended)
        if ended:
            return ended.result == "won"
    return False


def _fallback_row(decision: Decision, after_error: bool) -> Row:
    """An ask is answered with the strongest move, and an error with the first."""
    rows = [row for row in decision.rows if row.verb in ("fight", "switch")]
    return rows[0] if after_error else max(rows, key=lambda row: row.figures.get("max_damage", 0))


def _decline(decision: Decision) -> Row:
    """The row that declines a prompt within a battle, such as a move to learn."""
    plain = [row for row in decision.rows if not (row.value and row.value.required)]
    return next((row for row in plain if row.verb in ("skip", "no", "keep")), plain[0])


def _ended(outcome: Outcome) -> BattleResult | None:
    return next(iter(outcome.all_battles), None)


def _faints(before: Decision, after: Decision, ended: BattleResult | None) -> int:
    """A blackout heals the party before the next decision, so a loss counts every member that had HP."""
    standing = [member.slot for member in before.view.party if member.hp]
    if ended and ended.result == "lost":
        return len(standing)
    return sum(member.slot in standing and not member.hp for member in after.view.party)
