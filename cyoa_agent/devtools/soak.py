"""Looking for bugs: aimless players go on from each map that a run visits, and from battery saves."""

import logging
import math
import re
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import NamedTuple

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import outcome_text
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.values import Trip
from cyoa_agent.experiments.workers import Host, Job, Workers
from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.base import Choice
from cyoa_agent.players.baselines import RandomPlayer, random_answer
from cyoa_agent.players.walkthrough.player import WALKTHROUGH_SCRIPT
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.runs.create import create_run, describe_cartridge, fork_run
from cyoa_agent.runs.options import NONE
from cyoa_agent.runs.runner import Runner
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo
from cyoa_agent.store.stop import StopReason
from cyoa_agent.store.trace import Record, Snapshot
from cyoa_agent.support.names import without_suffix

logger = logging.getLogger(__name__)

KINDS = tuple(name + script for name in ("queue", "greedy", "random") for script in ("", "+script"))
"""A player for which the run's script fights takes several times the frames for each of its decisions."""
PLAYERS = ("queue+script", "greedy+script", "random+script", "random", "queue+script")
"""Who plays from each state in turn, by default."""
Probe = Callable[[Game], list[str]]
"""A further check of each overworld decision, which returns faults. It must be fit to send to a process."""
_MAX_QUEUED = 4
_GOING = ("travel", "onward")
_NAMES_ITS_SPEAKER = re.compile(r"[A-Z. ]+: ")
"""In a scene of FireRed's, only the text says who speaks."""


class State(NamedTuple):
    path: Path
    """Of a run's folder, or of a battery save."""
    turn: int
    place: str


class QueuePlayer(RandomPlayer):
    """A random player that queues rows, often travels, and gives those rows every form of value."""

    def choose(self, turn: Turn) -> Choice:
        dice = Random(f"{self.seed}:{turn.number}")
        first, *later = (self._answer(turn.decision.rows, dice) for _ in range(dice.randint(1, _MAX_QUEUED)))
        then = (" ".join(filter(None, answer)) + dice.choice(["", "?"]) for answer in later)
        return Choice(*first, then=tuple(then))

    def _answer(self, rows: Sequence[Row], dice: Random) -> tuple[str, str | None]:
        going = [row for row in rows if row.verb in _GOING]
        row = dice.choice(going if going and dice.random() < 0.3 else rows)
        action, value = random_answer([row], dice)
        if value and row.value and row.value.kind == "trip":
            known = row.value.destinations.known
            trip = dice.choice(
                [Trip(value), Trip(value), *known[-1:], *dice.sample(known, min(1, len(known)))]
            )
            value = str(trip._replace(heal_first=dice.random() < 0.2))
        return action, value


def keeps_its_word(travel: Outcome, before: Snapshot, record: Record, now: Decision) -> bool:
    """Whether a `travel` arrived, was refused before its first step, or was stopped by a battle or a scene.

    It goes by what happened in this record, never by the reason that the row gave.
    """
    trip, outcome, after = Trip.parse(travel.value or ""), record.outcome, record.after
    if after.place in (trip.place, without_suffix(trip.target)):
        return True
    since_battle = list(takewhile(lambda speech: not speech.in_battle, reversed(outcome.all_heard)))
    someone_spoke = any(
        speech.speaker not in ("", "Nurse") or _NAMES_ITS_SPEAKER.match(speech.text)
        for speech in since_battle
    )
    turned_back = since_battle and any(row.figures.get("refused") for row in now.rows)
    answered = since_battle and record.kind == "question"  # Such as a gatekeeper's, who has no name.
    waits = now.kind != "overworld"
    if travel.status == "done":  # Whoever was spoken to may lead the player away.
        return bool(trip.target) and (someone_spoke or waits)
    stayed = (before.place, before.position) == (after.place, after.position)
    refused_or_fought = stayed and (not record.inputs or record.kind != "overworld")
    blacked_out = any(change.kind == "blackout" for change in outcome.all_changes)
    return bool(waits or refused_or_fought or blacked_out or someone_spoke or turned_back or answered)


@dataclass
class Tally:
    """Counts of the player's decisions, queued or not. Failures are counted in scripted decisions too."""

    kinds: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    before: Snapshot | None = None
    """The state after the last record. A scripted record does not repeat it."""

    def count(self, run: str, game: Game, probe: Probe | None, record: Record) -> None:
        now, before = game.decision(), record.before or self.before or record.after
        self.before = record.after
        faults = probe(game) if probe and now.kind == "overworld" else []
        self.totals["queued"] += record.queued
        if record.scripted:
            self.totals["scripted"] += 1
        else:
            self.kinds[record.kind] += 1
            self.chosen[record.outcome.action.verb] += 1
        self.totals["stalls"] += record.outcome.stalled
        for outcome in record.outcome.chain():
            if outcome.status == "failed":
                self.failed[outcome.action.verb] += 1
                faults.append(outcome_text(outcome))
            elif outcome.action == "travel" and not keeps_its_word(outcome, before, record, now):
                faults.append(f"nothing explains why it did not arrive: {outcome_text(outcome)}")
        self.faults += [f"{run}, turn {record.turn}, {record.after.place}: {fault}" for fault in faults]

    def add(self, other: "Tally") -> None:
        for name in ("kinds", "chosen", "failed", "totals"):
            getattr(self, name).update(getattr(other, name))
        self.faults += other.faults


def walk_through(runs_dir: Path, rom: str | None, seed: int) -> RunFolder:
    """The whole walkthrough, with what it does after the game's last milestone."""
    folder = create_run(runs_dir, RunSpec.parse(rom=rom, seed=seed, until=NONE))
    with Runner(folder) as runner:
        runner.run()
    return folder


def states_of(folder: RunFolder, most: int | None) -> list[State]:
    """The first overworld turn on each map, thinned evenly if there are too many."""
    firsts: dict[str, int] = {}
    for record in RunReader(folder).records():
        if record.kind == "overworld" and record.before and record.shown:
            firsts.setdefault(record.before.place, record.turn)
    found = list(firsts.items())
    count = min(most or len(found), len(found))
    picked = (found[number * len(found) // count] for number in range(count))
    return [State(folder.path, turn, place) for place, turn in picked]


def with_saves(states: list[State], saves: Sequence[Path], players: Sequence[str] = PLAYERS) -> list[State]:
    """Each save is a state for each of the players."""
    return states + [State(save, 1, save.name) for save in saves for _ in players]


def _play_from(
    cartridge: CartridgeInfo,
    turns: int,
    probe: Probe | None,
    kind: str,
    number: int,
    state: State,
    host: Host,
) -> Tally:
    """The run is kept only if it hit a bug."""
    rom, source = str(host.cartridge(cartridge).path), host.source or state.path
    player, _, scripted = kind.partition("+")
    queues = QueuePlayer(number) if player == "queue" else None
    limit, script = state.turn - 1 + turns, None if scripted else NONE
    named = "random" if queues else player
    spec = RunSpec.parse(rom=rom, player=named, until=NONE, max_turns=limit, patience=0)
    if source.is_dir():
        folder = fork_run(RunFolder(source), state.turn, host.runs_dir, spec | RunSpec.parse(script=script))
    else:
        spec |= RunSpec.parse(script=script or str(WALKTHROUGH_SCRIPT), save=source, seed=number)
        folder = create_run(host.runs_dir, spec)
    tally = Tally()
    with Runner(folder, rom) as runner:
        stop = runner.run(lambda record: tally.count(folder.name, runner.game, probe, record), queues)
        if stop.reason in (StopReason.INTERRUPTED, StopReason.ACTION_INTERRUPTED):
            raise KeyboardInterrupt  # The runner caught it, but it was meant for the whole soak.
        if runner.last.turn < limit:
            tally.totals["crashes"] += 1
            tally.faults.append(f"{folder.name}, turn {runner.last.turn + 1}: {stop.sentence}")
    if not tally.faults:
        shutil.rmtree(folder.path)
    return tally


def soak(
    parent: RunFolder | None,
    states: list[State],
    workers: Workers,
    decisions: int,
    rom: str | None = None,
    probe: Probe | None = None,
    players: Sequence[str] = PLAYERS,
) -> Json:
    """Share the decisions among the states. A player that queues makes more than its share."""
    total = Tally()
    turns = math.ceil(decisions / len(states))
    cartridge = find_cartridge(parent.manifest().cartridge, rom) if parent else load_cartridge(rom)
    play = partial(_play_from, describe_cartridge(cartridge), turns, probe)
    jobs = [
        Job(partial(play, players[number % len(players)], number, state), source=state.path)
        for number, state in enumerate(states)
    ]
    for number, (state, tally) in enumerate(zip(states, workers.map(jobs), strict=True), 1):
        total.add(tally)
        logger.info(f"{number}/{len(states)} {state.place}: {total.kinds.total():,} decisions so far")
        for fault in tally.faults:
            logger.info(f"  {fault}")
    verbs = dict.fromkeys([*dict(total.chosen.most_common()), *total.failed])
    return {
        "run": parent.name if parent else None,
        "states": [state.place for state in states],
        "decisions": total.kinds.total(),
        "kinds": dict(total.kinds.most_common()),
        "failed_actions": total.failed.total(),
        **{name: total.totals[name] for name in ("queued", "scripted", "stalls", "crashes")},
        "verbs": {verb: {"chosen": total.chosen[verb], "failed": total.failed[verb]} for verb in verbs},
        "faults": total.faults,
    }
