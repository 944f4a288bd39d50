"""Making a record: what the game and the players have to commit."""

import json
import re
import time
from typing import TYPE_CHECKING, Any

from cyoa_agent.decision import Outcome
from cyoa_agent.decision.render import chain
from cyoa_agent.players.base import Json
from cyoa_agent.store.append_log import json_line
from cyoa_agent.store.schema import OPENING, SCRIPT, Milestone, Record, Snapshot, Totals

if TYPE_CHECKING:
    from cyoa_agent.game import Game

_PRESS = re.compile(r"[A-Z]+")


def make_record(
    game: "Game", previous: Record | None, by: str, outcome: Outcome, seconds: float, **more: Any
) -> Record:
    commit, view = game.commit(), game.decision().view
    totals = _add(previous.totals if previous else Totals.zero(), by, outcome, commit.inputs)
    totals.frames, totals.play_seconds = game.frames, round(game.play_seconds, 2)
    totals.wall_seconds = round(totals.wall_seconds + seconds, 3)
    now = Milestone(turn=totals.turns, play_seconds=totals.play_seconds)
    totals.milestones = totals.milestones | {n: now for n in view.milestones if n not in totals.milestones}
    return Record(
        decision=previous.decision + 1 if previous else 0,
        turn=totals.turns,
        by=by,
        time=round(time.time(), 3),
        outcome=outcome,
        inputs=commit.inputs,
        after=Snapshot.of(view),
        state_hash=game.state_hash(),
        totals=totals,
        memory=commit.changes,
        **more,
    )


def record_line(record: Record) -> bytes:
    return json_line(record.model_dump(exclude_defaults=True))


def _add(before: Totals, by: str, outcome: Outcome, inputs: str) -> Totals:
    totals = before.model_copy()
    outcomes = list(chain(outcome))
    totals.turns += by not in (SCRIPT, OPENING)
    totals.scripted += by == SCRIPT
    totals.failed_actions += outcome.failed
    totals.stalls += any(each.stalled for each in outcomes)
    totals.blackouts += sum(change.kind == "blackout" for each in outcomes for change in each.changes)
    totals.bosses_lost += sum(b.boss and b.result == "lost" for each in outcomes for b in each.battles)
    if by != OPENING:
        presses = len(_PRESS.findall(inputs))
        chosen = min(presses, outcome.action.startswith("press:"))
        totals.player_presses += chosen
        totals.harness_presses += presses - chosen
    return totals


def state_changes(known: dict[str, Json], now: dict[str, Json]) -> dict[str, dict[str, Any]]:
    """The `states` and `dropped` of a record."""
    changed, dropped = {}, {}
    for owner, state in now.items():
        old = known.get(owner, {})
        # Through JSON, so that a tuple equals the list that it was stored as, and nothing is shared.
        plain = json.loads(json_line({k: v for k, v in state.items() if k not in old or old[k] != v}))
        if new := {key: value for key, value in plain.items() if key not in old or old[key] != value}:
            changed[owner] = new
        if gone := [key for key in old if key not in state]:
            dropped[owner] = gone
    return {"states": changed, "dropped": dropped}
