"""Bringing a run back to any of its decisions: a checkpoint, and then the records after it.

Checkpoints only save time. Without a good one, the buttons are replayed from power-on.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from cyoa_agent.runner.run_state import RunState
from cyoa_agent.store.append_log import json_line
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import CartridgeInfo, Manifest, Record, Settings
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from cyoa_agent.cartridge.base import AnyCartridge
    from cyoa_agent.game import Game

EVERY_DECISIONS = 200
EVERY_FRAMES = 10_000
"""So that any turn is restored within about a second."""
EVERY_FRAMES_AT_SPEED = 30_000
"""For a player that answers at once, beside which a checkpoint's 30 ms would show."""
_LEDGER = TypeAdapter(RunState)


@dataclass(frozen=True, slots=True)
class Stored:
    decision: int
    ledger: RunState
    game: bytes
    """For `Checkpoint.from_bytes`."""


def is_due(previous: Record, record: Record, settings: Settings) -> bool:
    every = EVERY_FRAMES if settings.player in ("model", "external", "human") else EVERY_FRAMES_AT_SPEED
    crossed = previous.totals.frames // every != record.totals.frames // every
    return crossed or record.decision % EVERY_DECISIONS == 0


def store(folder: RunFolder, decision: int, ledger: RunState, game: "Game", keep: bool = True) -> None:
    """Write a checkpoint. One that is not to be kept lasts until the next such."""
    data = json_line(_LEDGER.dump_python(ledger)) + b"\n" + game.checkpoint().to_bytes(compress=False)
    path = folder.checkpoints / f"{decision:08}.{'checkpoint' if keep else 'last'}"
    replace_file(path, zlib.compress(data, 1))
    if not keep:
        for older in set(folder.checkpoints.glob("*.last")) - {path}:
            older.unlink(missing_ok=True)


def listed(folder: RunFolder) -> list[tuple[int, Path]]:
    """Each checkpoint's decision and file, latest first."""
    paths = folder.checkpoints.glob("[0-9]*.*")
    return sorted(((int(path.stem), path) for path in paths if path.stem.isdecimal()), reverse=True)


def stored_before(folder: RunFolder, decision: int) -> Iterator[Stored]:
    """The readable checkpoints at or before a decision, latest first."""
    for number, path in listed(folder):
        if number <= decision:
            with suppress(OSError, ValueError, zlib.error):
                ledger, _, game = zlib.decompress(path.read_bytes()).partition(b"\n")
                yield Stored(number, _LEDGER.validate_json(ledger), game)


def ledger_at(reader: RunReader, record: Record) -> RunState:
    """The ledger as it was just after that record."""
    stored = next(stored_before(reader.folder, record.decision), None)
    ledger = stored.ledger if stored else RunState()
    for each in _since(reader, stored, record):
        ledger.apply(each)
    return ledger


def game_at(reader: RunReader, record: Record, cartridge: "AnyCartridge") -> "Game":
    """The game as it was just after that record."""
    from cyoa_agent.emulator import emulator_for
    from cyoa_agent.game import Checkpoint, Commit, Game

    folder, manifest = reader.folder, reader.folder.manifest()
    save = folder.save.read_bytes() if manifest.settings.save else None
    same_emulator = manifest.emulator == emulator_for(cartridge.platform).settings
    usable = islice(stored_before(folder, record.decision), 2 if same_emulator else 0)
    for stored in [*usable, None]:
        commits = (Commit(each.inputs, each.memory) for each in _since(reader, stored, record))
        checkpoint = Checkpoint.from_bytes(stored.game) if stored else None
        game = Game.restore(cartridge, checkpoint, commits, save=save)
        if game.state_hash() == record.state_hash:
            return game
        game.close()
    raise UserError(f"{folder.name} does not replay to its recorded state; see `cyoa replay --verify`")


def adopt_emulator(folder: RunFolder, manifest: Manifest, cartridge: "AnyCartridge") -> None:
    """Once another emulator has replayed a run to its recorded state, the old checkpoints give way."""
    from cyoa_agent.emulator import emulator_for

    settings = emulator_for(cartridge.platform).settings
    if manifest.emulator != settings:
        for _, path in listed(folder):
            path.unlink()
        manifest.emulator = dict(settings)


def _since(reader: RunReader, stored: Stored | None, last: Record) -> Iterator[Record]:
    first = stored.decision + 1 if stored else 0
    return islice(reader.records(first), last.decision + 1 - first)


def find_cartridge(wanted: CartridgeInfo, rom: str | Path | None = None) -> "AnyCartridge":
    """The run's cartridge: `rom` if given, else wherever one with its hash is found."""
    from cyoa_agent.cartridge import load_cartridge, rom_folder

    if rom:
        cartridge = load_cartridge(rom)
        if cartridge.sha1 != wanted.sha1:
            raise UserError(
                f"{rom} is {cartridge.edition.title}, but this run needs {wanted.title}; give that"
            )
        return cartridge
    for place in [wanted.path, None, wanted.name, *sorted(rom_folder().glob("*"))]:
        with suppress(UserError):
            if (cartridge := load_cartridge(place)).sha1 == wanted.sha1:
                return cartridge
    where = f"no longer at {wanted.path}" if wanted.path else f"not in {rom_folder()}"
    raise UserError(f"this run needs {wanted.title}, which is {where}; give it with --rom")
