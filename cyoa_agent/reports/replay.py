"""Replaying a run's buttons from power-on in a bare emulator, with no hooks and no harness."""

from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from cyoa_agent.emulator import emulator_for
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.inputs import parse_inputs
from cyoa_agent.runs.checkpoints import find_cartridge
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record


@dataclass(frozen=True, slots=True)
class Replay:
    decisions: int
    frames: int
    state_hash: str
    problem: str = ""
    """The first thing that differs from the record. Empty if nothing does."""


def replay(folder: RunFolder, rom: str | Path | None = None) -> Replay:
    """Press the buttons of the input log, and compare the state with the trace's after every decision."""
    reader, manifest = RunReader(folder), folder.manifest()
    cartridge = find_cartridge(manifest.cartridge, rom)
    # A live run writes its trace before its input log, which may therefore lack the last lines.
    log = folder.inputs().path
    *texts, unended = (log.read_text("utf-8-sig", "replace") if log.exists() else "").split("\n")
    last = reader.last()
    is_live = manifest.status == "running" or folder.is_locked()
    texts += [unended] if unended.strip() == last.inputs else []  # An editor took only its line end.
    # An empty line has no buttons, whether a decision or an editor left it.
    lines = filter(None, map(str.strip, texts))
    save = folder.read_save() if manifest.settings.save else None
    with closing(emulator_for(cartridge.platform)(cartridge.data, save)) as emulator:
        frames = 0
        for number, record in enumerate(islice(reader.records(), last.decision + 1)):
            line = next(lines, record.inputs if is_live else "") if record.inputs else ""
            if problem := _replay_decision(emulator, line, record, number, frames):
                where = f"decision {number} (turn {record.turn})"
                return Replay(number, frames, emulator.state_hash(), f"{where}: {problem}")
            frames = record.totals.frames
        state_hash = emulator.state_hash()
    problem = ""
    if next(lines, None):
        problem = f"the input log has more lines than the trace's {last.decision + 1} records"
    elif manifest.status != "running" and manifest.totals.get("state_hash", state_hash) != state_hash:
        problem = "run.json gives another state"
    return Replay(last.decision, frames, state_hash, problem)


def _replay_decision(emulator: Emulator, line: str, record: Record, number: int, frames: int) -> str:
    """Press one line of the input log. Returns what differs from its record, if anything."""
    if record.decision != number:
        return "its record is missing from the trace"
    if line != record.inputs:
        return "the input log and the trace give different buttons"
    try:
        spans = parse_inputs(line)
    except ValueError as error:
        return str(error)
    if frames + sum(length for _, length in spans) != record.totals.frames:
        return "its buttons do not last the recorded number of frames"
    emulator.play(line)
    return (
        "" if emulator.state_hash() == record.state_hash else "the game's state differs from the recorded one"
    )
