"""Bringing a run back to any of its decisions: a checkpoint, and then the records after it.

Checkpoints only save time. Without a good one, the buttons are replayed from power-on.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from cyoa_agent.emulator import EMULATORS
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.identify import load_cartridge, rom_folder, without_profile
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.runs.recorder import RunState
from cyoa_agent.store.append_log import json_line
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo, Manifest
from cyoa_agent.store.trace import Record
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game

EVERY_DECISIONS = 200
EVERY_FRAMES = 10_000
"""So that any turn is restored within about a second."""
RARER_AT_SPEED = 6
"""How many times as seldom for a baseline, which is so quick that a checkpoint's 45 ms shows."""
ADVANCE_EVERY_FRAMES = 5_000
"""For any player. The Game Boy Advance takes several seconds to replay even so many."""
VERSION = 3
"""Of the run state in a checkpoint."""
_RUN_STATE = TypeAdapter(RunState)


@dataclass(frozen=True, slots=True)
class RunCheckpoint:
    decision: int
    run_state: RunState
    game: bytes
    """For `Checkpoint.from_bytes`."""


def is_due(previous: Record, record: Record, is_baseline: bool, platform: str) -> bool:
    rarer = RARER_AT_SPEED if is_baseline else 1
    frames = ADVANCE_EVERY_FRAMES if platform == "gba" else EVERY_FRAMES * rarer
    decisions = EVERY_DECISIONS * rarer
    crossed = previous.totals.frames // frames != record.totals.frames // frames
    return crossed or record.decision % decisions == 0


def write(folder: RunFolder, decision: int, state: RunState, game: "Game", keep: bool = True) -> None:
    """Write a checkpoint. Unless `keep`, it is replaced by the next one that is not kept."""
    header = json_line({"version": VERSION, **_RUN_STATE.dump_python(state, by_alias=True)})
    path = folder.checkpoints / f"{decision:08}.{'checkpoint' if keep else 'last'}"
    data = zlib.compress(header + b"\n" + game.checkpoint().to_bytes(compress=False), 1)
    replace_file(path, data, durable=False)
    if not keep:
        for older in set(folder.checkpoints.glob("*.last")) - {path}:
            older.unlink(missing_ok=True)


def stored_before(folder: RunFolder, decision: int) -> Iterator[RunCheckpoint]:
    """The usable checkpoints at or before a decision, latest first."""
    for number, path in folder.list_checkpoints():
        if number <= decision:
            with suppress(OSError, ValueError, zlib.error):
                header, _, game = zlib.decompress(path.read_bytes()).partition(b"\n")
                yield RunCheckpoint(number, _read_run_state(header), game)


def _read_run_state(header: bytes) -> RunState:
    """Raises `ValueError` unless it has this version and, at every depth, exactly `RunState`'s fields."""
    data = json.loads(header)
    if not isinstance(data, dict) or data.pop("version", None) != VERSION:
        raise ValueError("the checkpoint has another version")
    state = _RUN_STATE.validate_python(data)
    # Validation alone would give a missing field its default, and ignore an unknown one.
    if _RUN_STATE.dump_python(state, mode="json", by_alias=True) != data:
        raise ValueError("the checkpoint has other fields")
    return state


def run_state_at(reader: RunReader, record: Record) -> RunState:
    """The run state as it was just after that record."""
    stored = next(stored_before(reader.folder, record.decision), None)
    state = stored.run_state if stored else RunState()
    for each in _since(reader, stored, record):
        state.apply(each)
    return state


def game_at(reader: RunReader, record: Record, cartridge: AnyCartridge) -> "Game":
    """The game as it was just after that record."""
    from cyoa_agent.games.game import Game

    folder, manifest = reader.folder, reader.folder.manifest()
    save = folder.read_save() if manifest.settings.save else None
    same_emulator = manifest.emulator == emulator_settings(cartridge)
    usable = islice(stored_before(folder, record.decision), 2 if same_emulator else 0)
    for stored in [*usable, None]:
        commits = (Commit(each.inputs, each.memory) for each in _since(reader, stored, record))
        try:
            checkpoint = Checkpoint.from_bytes(stored.game) if stored else None
            game = Game.restore(cartridge, checkpoint, commits, save=save)
        except Exception:  # An emulator raises whatever it likes for a state that is not its own.
            if stored is None:
                raise
            continue
        if game.state_hash() == record.state_hash:
            return game
        game.close()
    cause = other_emulator(manifest, cartridge)
    raise UserError(f"{folder.name} does not replay to its recorded state{cause}; see `cyoa replay --verify`")


def emulator_settings(cartridge: AnyCartridge) -> dict[str, Any]:
    """What `run.json` records of the emulator. A checkpoint is loaded only under the same settings."""
    return EMULATORS[cartridge.platform].settings()


def other_emulator(manifest: Manifest, cartridge: AnyCartridge) -> str:
    """What to add to the news that a run does not replay, if its emulator is not the present one."""
    emulator, recorded = EMULATORS[cartridge.platform], manifest.emulator
    return "" if recorded == emulator.settings() else f" ({emulator.difference_from(recorded)})"


def adopt_emulator(folder: RunFolder, manifest: Manifest, cartridge: AnyCartridge) -> None:
    """Once another emulator has replayed a run to its recorded state, delete the old one's checkpoints."""
    settings = emulator_settings(cartridge)
    if manifest.emulator != settings:
        for _, path in folder.list_checkpoints():
            path.unlink()
        manifest.emulator = settings


def _since(reader: RunReader, stored: RunCheckpoint | None, last: Record) -> Iterator[Record]:
    first = stored.decision + 1 if stored else 0
    return islice(reader.records(first), last.decision + 1 - first)


def find_cartridge(wanted: CartridgeInfo, rom: str | Path | None = None) -> AnyCartridge:
    """The run's cartridge: `rom` if given, else wherever one with its hash is found."""

    def as_played(cartridge: AnyCartridge) -> AnyCartridge:
        """A run that began with no profile goes on with none, even if its game has one by now."""
        cartridge = cartridge.with_shuffle(wanted.shuffle)
        cartridge = cartridge if wanted.idle_loop_removed else cartridge.with_idle_loop()
        return (cartridge if wanted.tracks_progress else without_profile(cartridge)).with_rules(wanted.rules)

    if rom:
        cartridge = load_cartridge(rom)
        if cartridge.sha1 != wanted.sha1:
            raise UserError(
                f"{rom} is {cartridge.edition.title}, but this run needs {wanted.title}; give that"
            )
        return as_played(cartridge)
    for place in [wanted.path, None, wanted.name, *sorted(rom_folder().glob("*"))]:
        with suppress(UserError):
            if (cartridge := load_cartridge(place)).sha1 == wanted.sha1:
                return as_played(cartridge)
    where = f"no longer at {wanted.path}" if wanted.path else f"not in {rom_folder()}"
    raise UserError(f"this run needs {wanted.title}, which is {where}; give it with --rom")
