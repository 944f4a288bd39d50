"""Making a manifest from the trace alone, for a run that has lost both `run.json` and its backup."""

import logging
from contextlib import closing, suppress
from datetime import UTC, datetime

from cyoa_agent.emulator import emulator_for
from cyoa_agent.games.cartridge import ORIGINAL_RULES, AnyCartridge
from cyoa_agent.games.game import Game
from cyoa_agent.games.identify import load_cartridge, rom_folder
from cyoa_agent.runs.checkpoints import emulator_settings
from cyoa_agent.runs.create import describe_cartridge
from cyoa_agent.store.folder import MANIFEST, RunFolder, write_backup
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import Manifest, Record, RunSettings
from cyoa_agent.support.errors import UserError

logger = logging.getLogger(__name__)


def rebuild_manifest(folder: RunFolder) -> None:
    """Write a new backup. The trace lacks the limits and the service's address, so a model's cap is $0."""
    reader = RunReader(folder)
    opening, turn = reader.record(0), next(reader.turns_backwards(), None)
    save = folder.save.read_bytes() if folder.save.is_file() else None
    cartridge = _cartridge_of(opening, save)
    if cartridge is None:
        raise UserError(
            f"{folder.path / MANIFEST} is damaged, and rebuilding it needs the run's cartridge; "
            "put that in the ROM folder, or name it in CYOA_ROM"
        )
    info = describe_cartridge(cartridge)
    assist, advice = opening.memory.get("assist", "menu"), opening.memory.get("advice", [])
    with Game.open(cartridge, seed=1, save=save, assist=assist) as game:
        seed = max(0, 1 + opening.totals.frames - game.frames)  # A seed is idle frames in the opening.
    settings = RunSettings(
        player=turn.by if turn else "external",
        model=turn.model if turn else None,
        seed=seed,
        assist=assist,
        advice=advice,
        text_advance=not opening.memory.get("no_text_advance"),
        save=save is not None,
        until=info.final_milestone,
    )
    if settings.model:
        settings.max_cost = 0
    manifest = Manifest(
        created=datetime.fromtimestamp(opening.time, UTC).isoformat(timespec="seconds"),
        cartridge=info,
        emulator=emulator_settings(cartridge),
        settings=settings,
        external=settings.player == "external",
    )
    write_backup(folder.path, manifest)
    fix = "; give --max-cost, and any --base-url, again" if settings.model else ""
    logger.warning("The settings of %s were rebuilt from its trace, without its limits%s", folder.name, fix)


def _cartridge_of(opening: Record, save: bytes | None) -> AnyCartridge | None:
    """The cartridge on which the opening's buttons give its recorded state."""
    sha1, rules = opening.memory.get("cartridge", ("", ORIGINAL_RULES))
    for place in ["practice", None, *sorted(rom_folder().glob("*"))]:
        with suppress(UserError, ValueError):
            cartridge = load_cartridge(place).with_rules(rules)
            if (sha1 or cartridge.changed_from) and cartridge.sha1 != sha1:
                continue
            with closing(emulator_for(cartridge.platform)(cartridge.data, save)) as emulator:
                emulator.play(opening.inputs)
                if emulator.state_hash() == opening.state_hash:
                    return cartridge
    return None
