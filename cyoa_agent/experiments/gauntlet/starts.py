"""A start: a game at the first decision of a trainer's battle. These are taken from a run."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.runs.checkpoints import game_at
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Record


class Stored(BaseModel):
    """Plain data that can be sent to another process, or kept as JSON."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class BattleStart(Stored):
    battle: str
    """Its row in the table, such as `Lance`."""
    party: str
    """What tells it from other starts of that battle."""
    checkpoint: bytes
    save: bytes | None
    """With `inputs`, what leads to the checkpoint from power-on."""
    inputs: str


class RecordedBattle(NamedTuple):
    """A trainer battle of a run, and the last record before its first decision."""

    before: Record
    battle: BattleResult


def trainer_battles(reader: RunReader) -> Iterator[RecordedBattle]:
    previous = start = None
    for record in reader.records():
        if record.kind == "battle" and start is None:
            start = previous
        if ended := next(iter(record.outcome.all_battles), None):
            if start and ended.kind == "trainer":
                yield RecordedBattle(start, ended)
            start = None
        previous = record


def recorded_start(reader: RunReader, cartridge: AnyCartridge, recorded: RecordedBattle) -> BattleStart:
    """The run is only read."""
    folder = reader.folder
    with game_at(reader, recorded.before, cartridge) as game:
        checkpoint = game.checkpoint().to_bytes()
    lines = islice(folder.inputs().lines(), recorded.before.decision + 1)
    return BattleStart(
        battle=recorded.battle.opponent,
        party=f"battle{recorded.battle.number}",
        checkpoint=checkpoint,
        save=folder.read_save() if folder.manifest().settings.save else None,
        inputs=" ".join(b" ".join(lines).decode().split()),
    )
