"""Making a record, and the state that a run's records add up to.

That state is made from the records alone, so a resumed run finds the same one.
"""

import json
import re
import time
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field

from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import Step
from cyoa_agent.llm.messages import Json
from cyoa_agent.runs.progress import StuckDetector
from cyoa_agent.runs.trail import Trail
from cyoa_agent.store.append_log import json_line
from cyoa_agent.store.trace import BY_OPENING, BY_QUEUE, BY_SCRIPT, Loss, Record, Snapshot, Totals

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game


_PRESS = re.compile(r"[A-Z]+")


def make_record(
    game: "Game",
    previous: Record | None,
    by: str,
    outcome: Outcome,
    seconds: float,
    idle_frames: int = 0,
    **more: Any,
) -> Record:
    commit, view = game.commit(), game.decision().view
    totals = _add(previous.totals if previous else Totals.zero(), by, outcome, commit.inputs)
    totals.frames = game.frames
    totals.idle_frames += idle_frames
    totals.play_seconds = round(game.play_seconds * (1 - totals.idle_frames / max(game.frames, 1)), 2)
    totals.wall_seconds = round(totals.wall_seconds + seconds, 3)
    totals.reach(view.milestones)
    _add_losses(totals, outcome, previous.after.place if previous else view.place)
    return Record(
        decision=previous.decision + 1 if previous else 0,
        turn=totals.turns,
        by=by,
        time=round(time.time(), 3),
        outcome=outcome,
        inputs=commit.inputs,
        after=Snapshot.of(view, totals.wiped_out),
        state_hash=game.state_hash(),
        totals=totals,
        memory=commit.changes,
        **more,
    )


def opening_record(game: "Game", inputs: str = "", seconds: float = 0, idle_frames: int = 0) -> Record:
    """A run's first record. `inputs` led to the game's last commit, if it has made one."""
    memory = game.checkpoint().memory if inputs else None
    record = make_record(game, None, BY_OPENING, game.opening, seconds, idle_frames)
    if memory is not None:
        record.inputs, record.memory = f"{inputs} {record.inputs}".strip(), memory
    return record


def idled(game: "Game", committed: Record, frames: int) -> Record:
    """The record that the game has just committed, as if its decision had ended with this much idling."""
    record, before = committed.model_copy(deep=True), game.frames
    game.idle(frames)
    commit = game.commit()
    record.totals.frames = game.frames
    record.totals.idle_frames += game.frames - before
    record.inputs = f"{record.inputs} {commit.inputs}".strip()
    record.memory |= commit.changes
    record.after = Snapshot.of(game.decision().view, record.totals.wiped_out)
    record.state_hash = game.state_hash()
    return record


def _add(before: Totals, by: str, outcome: Outcome, inputs: str) -> Totals:
    totals = before.model_copy()
    totals.turns += by not in (BY_SCRIPT, BY_QUEUE, BY_OPENING)
    totals.queued += by == BY_QUEUE
    totals.scripted += by == BY_SCRIPT
    totals.failed_actions += outcome.failed
    totals.stalls += any(each.stalled for each in outcome.chain())
    totals.blackouts += sum(change.kind == "blackout" for change in outcome.all_changes)
    totals.bosses_lost += sum(battle.boss and battle.result == "lost" for battle in outcome.all_battles)
    if by != BY_OPENING:
        presses = len(_PRESS.findall(inputs))
        chosen = min(presses, outcome.action.startswith("press:"))
        totals.player_presses += chosen
        totals.harness_presses += presses - chosen
    return totals


def _add_losses(totals: Totals, outcome: Outcome, place: str) -> None:
    """The list is replaced, since earlier records share it."""
    for change in outcome.all_changes:
        if change.kind == "loss":
            loss = Loss(turn=totals.turns, place=place, species=change.subject, text=change.text)
            totals.losses = [*totals.losses, loss]
        totals.wiped_out |= change.kind == "wipeout"


def state_changes(
    known: dict[str, Json], now: dict[str, Json]
) -> tuple[dict[str, Json], dict[str, list[str]]]:
    """By owner, the keys that changed and those that were removed: a record's `states` and `dropped`."""
    changed, dropped = {}, {}
    for owner, state in now.items():
        old = known.get(owner, {})
        # Through JSON, so that a tuple equals the list that it was stored as, and nothing is shared.
        plain = json.loads(json_line({k: v for k, v in state.items() if k not in old or old[k] != v}))
        if new := {key: value for key, value in plain.items() if key not in old or old[key] != value}:
            changed[owner] = new
        if gone := [key for key in old if key not in state]:
            dropped[owner] = gone
    return changed, dropped


@dataclass(slots=True)
class RunState:
    """Checkpoints store it, so raise `checkpoints.VERSION` if the meaning of a field changes."""

    states: dict[str, Json] = field(default_factory=dict)
    """The state of the battle script, the queue and each player, by `Record.by`."""
    steps: list[Step] = field(default_factory=list)
    """The player's last choice, and each scripted or queued one since."""
    helped: list[str] = field(default_factory=list)
    """The files that a person wrote since the player's last turn."""
    chapter: int = 1
    """The first turn of the last turn's chapter."""
    spoken: dict[str, int] = field(default_factory=dict)
    """For each speech, the turn of this chapter that showed it in full."""
    model: str | None = None
    """The model that played the last turn."""
    stuck: Annotated[StuckDetector, Field(alias="repeats")] = field(default_factory=StuckDetector)
    trail: Trail = field(default_factory=Trail)

    @classmethod
    def at(cls, opening: Record) -> Self:
        state = cls()
        state.apply(opening)
        return state

    def apply(self, record: Record) -> None:
        for owner, changed in record.states.items():
            self.states.setdefault(owner, {}).update(changed)
        for owner, keys in record.dropped.items():
            self.states[owner] = {key: value for key, value in self.states[owner].items() if key not in keys}
        if record.shown:
            if record.shown.chapter != self.chapter:
                self.chapter = record.shown.chapter
                self.spoken = {}
            self.spoken.update(dict.fromkeys(record.spoken, record.turn))
            self.steps = []
            self.helped = []
            self.model = record.model
        else:
            self.helped += record.helped
        self.steps.append(record.step)
        self.stuck.apply(record)
        self.trail.apply(record)

    def state_of(self, owner: str) -> Json:
        """A copy, which its owner may change."""
        return deepcopy(self.states.get(owner, {}))
