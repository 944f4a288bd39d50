"""Looking for bugs: `random` and `greedy` play on from each map that the walkthrough visits."""

import logging
import math
import shutil
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from cyoa_agent.decision.render import outcome_text
from cyoa_agent.llm.messages import Json
from cyoa_agent.runner.create import create_run, fork_run
from cyoa_agent.runner.runner import Runner
from cyoa_agent.runner.settings import NONE, RunOverrides
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record

logger = logging.getLogger(__name__)

PLAYERS = (("random", True), ("greedy", True), ("random", True), ("random", False), ("greedy", True))
"""Who plays from each state in turn, and whether the walkthrough's script fights for it."""


class State(NamedTuple):
    number: int
    turn: int
    place: str


@dataclass
class Tally:
    """Counts of the player's turns. Failures are counted in scripted decisions too."""

    kinds: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def count(self, run: str, record: Record) -> None:
        if record.scripted:
            self.totals["scripted"] += 1
        else:
            self.kinds[record.kind] += 1
            self.chosen[_verb(record.outcome.action)] += 1
        self.totals["stalls"] += record.outcome.stalled
        for outcome in record.outcome.chain():
            if outcome.status == "failed":
                self.failed[_verb(outcome.action)] += 1
                self.faults.append(
                    f"{run}, turn {record.turn}, {record.after.place}: {outcome_text(outcome)}"
                )

    def add(self, other: "Tally") -> None:
        for name in ("kinds", "chosen", "failed", "totals"):
            getattr(self, name).update(getattr(other, name))
        self.faults += other.faults


def _verb(action: str) -> str:
    return action.partition(":")[0]


def walk_through(runs_dir: Path, rom: str | None, seed: int) -> RunFolder:
    """The whole walkthrough, with what it does after the game's last milestone."""
    folder = create_run(runs_dir, RunOverrides.parse(rom=rom, seed=seed, until=NONE))
    with Runner(folder) as runner:
        runner.run()
    return folder


def states_of(folder: RunFolder, most: int | None) -> list[State]:
    """The first overworld turn on each map, thinned evenly if there are too many."""
    firsts: dict[str, int] = {}
    for record in RunReader(folder).records():
        if record.kind == "overworld" and record.before:
            firsts.setdefault(record.before.place, record.turn)
    found = list(firsts.items())
    count = min(most or len(found), len(found))
    picked = (found[number * len(found) // count] for number in range(count))
    return [State(number, turn, place) for number, (place, turn) in enumerate(picked)]


def _play_from(parent: Path, runs_dir: Path, rom: str | None, turns: int, state: State) -> Tally:
    """The fork is kept only if it hit a bug."""
    player, scripted = PLAYERS[state.number % len(PLAYERS)]
    limit, script = state.turn - 1 + turns, None if scripted else NONE
    overrides = RunOverrides.parse(
        rom=rom, player=player, script=script, until=NONE, max_turns=limit, patience=0
    )
    folder, tally = fork_run(RunFolder(parent), state.turn, runs_dir, overrides), Tally()
    with Runner(folder, rom) as runner:
        stop = runner.run(partial(tally.count, folder.name))
        if runner.last.turn < limit:
            tally.totals["crashes"] += 1
            tally.faults.append(f"{folder.name}, turn {runner.last.turn + 1}: {stop.sentence}")
    if not tally.faults:
        shutil.rmtree(folder.path)
    return tally


def soak(
    parent: RunFolder,
    states: list[State],
    decisions: int,
    jobs: int,
    rom: str | None = None,
) -> Json:
    """Share the decisions among the states. The forks go beside their parent."""
    total = Tally()
    each = partial(_play_from, parent.path, parent.path.parent, rom, math.ceil(decisions / len(states)))
    with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
        for state, tally in zip(states, pool.map(each, states), strict=True):
            total.add(tally)
            logger.info(
                f"{state.number + 1}/{len(states)} {state.place}: {total.kinds.total():,} decisions so far"
            )
            for fault in tally.faults:
                logger.info(f"  {fault}")
    verbs = dict.fromkeys([*dict(total.chosen.most_common()), *total.failed])
    return {
        "run": parent.name,
        "states": [state.place for state in states],
        "decisions": total.kinds.total(),
        "kinds": dict(total.kinds.most_common()),
        "failed_actions": total.failed.total(),
        **{name: total.totals[name] for name in ("scripted", "stalls", "crashes")},
        "verbs": {verb: {"chosen": total.chosen[verb], "failed": total.failed[verb]} for verb in verbs},
        "faults": total.faults,
    }
