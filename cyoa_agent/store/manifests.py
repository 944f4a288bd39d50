"""Reading and writing `run.json`, and standing in for one that was lost."""

import json
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from cyoa_agent.decision.levels import HIDDEN_FACTS
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.migrations import upgrade_manifest
from cyoa_agent.store.schema import (
    BY_OPENING,
    BY_SCRIPT,
    FORMAT,
    CartridgeInfo,
    Manifest,
    Record,
    RunSettings,
)
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import UserError

if TYPE_CHECKING:
    from cyoa_agent.cartridge.base import AnyCartridge

MANIFEST = "run.json"
BACKUP = "run.backup.json"
_OF_THE_MOMENT = {"stop", "status", "reason", "totals", "waiting", "fresh_chapter"}
"""The backup leaves these out, so it is seldom written."""


def describe_cartridge(cartridge: "AnyCartridge") -> CartridgeInfo:
    edition = cartridge.edition
    return CartridgeInfo(
        name=edition.name,
        title=edition.title,
        sha1=cartridge.sha1,
        path=str(cartridge.path),
        milestones=list(edition.milestones),
        walkthrough=edition.walkthrough,
    )


def read_manifest(path: Path) -> Manifest | None:
    """None if the file is missing or damaged."""
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise UserError(f"{path.parent.name} was made by a newer cyoa-agent; upgrade to read it")
        return Manifest.model_validate(upgrade_manifest(data))
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Only a change of settings waits for the disk. The rest can be worked out again from the trace."""
    data = manifest.model_dump()
    lasting = json.dumps({key: data[key] for key in data if key not in _OF_THE_MOMENT}, indent=2).encode()
    backup = folder / BACKUP
    changed = not backup.is_file() or backup.read_bytes() != lasting
    replace_file(folder / MANIFEST, json.dumps(data, indent=2) + "\n", durable=changed)
    if changed:
        replace_file(backup, lasting)


def recover_manifest(trace: AppendLog, save: Path) -> Manifest:
    """The manifest from its backup, or else from the trace. It writes nothing, so any reader may call it."""
    folder = trace.path.parent
    try:
        last = Record.model_validate_json(next(trace.backwards(), b""))
        manifest = read_manifest(folder / BACKUP) or _from_trace(trace, save)
    except ValueError:
        raise UserError(f"{folder / MANIFEST} is damaged; restore the run's folder from a copy") from None
    until = manifest.settings.until
    if until and until in last.totals.milestones:
        reason = StopReason.FINISHED if until == manifest.cartridge.final_milestone else StopReason.REACHED
        manifest.set_stop(Stop(reason=reason, milestone=until))
    else:
        manifest.set_stop(None)  # A reader sees from the lock whether it still plays.
    return manifest


def _from_trace(trace: AppendLog, save: Path) -> Manifest:
    """The trace lacks the limits and the service's address, so a model's run gets a cap of $0."""
    from cyoa_agent.emulator import emulator_for

    line = next(trace.lines())
    opening = Record.model_validate_json(line)
    records = map(Record.model_validate_json, trace.backwards())
    turn = next((record for record in records if record.by != BY_SCRIPT), opening)
    try:
        cartridge, seed = _origin(line, save.read_bytes() if save.is_file() else None)
    except LookupError:
        raise UserError(
            f"{trace.path.with_name(MANIFEST)} is damaged, and rebuilding it needs the run's cartridge; "
            "put that in the ROM folder, or name it in CYOA_ROM"
        ) from None
    info, advice = describe_cartridge(cartridge), opening.memory.get("advice", [])
    settings = RunSettings(
        player="external" if turn.by == BY_OPENING else turn.by,
        model=turn.model,
        seed=seed,
        assist=opening.memory.get("assist", "menu"),
        advice=advice,
        hidden_facts=[name for name in advice if name in HIDDEN_FACTS],
        text_advance=not opening.memory.get("no_text_advance"),
        save=save.is_file(),
        until=info.final_milestone,
    )
    if settings.model:
        settings.max_cost = 0
    return Manifest(
        created=datetime.fromtimestamp(opening.time, UTC).isoformat(timespec="seconds"),
        cartridge=info,
        emulator=dict(emulator_for(cartridge.platform).settings),
        settings=settings,
        external=settings.player == "external",
    )


@lru_cache(maxsize=4)
def _origin(first_line: bytes, save: bytes | None) -> tuple["AnyCartridge", int]:
    """The cartridge on which the opening's buttons give its state, and the idle frames that were its seed."""
    from cyoa_agent.cartridge import load_cartridge, rom_folder
    from cyoa_agent.emulator import emulator_for
    from cyoa_agent.game import Game

    opening = Record.model_validate_json(first_line)
    for place in ["practice", None, *sorted(rom_folder().glob("*"))]:
        with suppress(UserError):
            cartridge = load_cartridge(place)
            with closing(emulator_for(cartridge.platform)(cartridge.data, save)) as emulator:
                emulator.play(opening.inputs)
                if emulator.state_hash() != opening.state_hash:
                    continue
            with Game.open(cartridge, seed=1, save=save, assist=opening.memory.get("assist", "menu")) as game:
                return cartridge, max(0, 1 + opening.totals.frames - game.frames)
    raise LookupError
