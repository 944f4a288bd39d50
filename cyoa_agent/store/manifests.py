"""Reading and writing `run.json`, and its backup."""

import json
from pathlib import Path

from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.migrations import upgrade_manifest
from cyoa_agent.store.schema import (
    FORMAT,
    Manifest,
    Record,
)
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.atomic import replace_file
from cyoa_agent.support.errors import ManifestLost, UserError

MANIFEST = "run.json"
BACKUP = "run.backup.json"
_OF_THE_MOMENT = {"stop", "totals", "waiting", "fresh_chapter"}
"""The backup leaves these out, so it is seldom written."""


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
    backup = folder / BACKUP
    changed = not backup.is_file() or backup.read_bytes() != _lasting_part(manifest)
    replace_file(folder / MANIFEST, json.dumps(manifest.model_dump(), indent=2) + "\n", durable=changed)
    if changed:
        write_backup(folder, manifest)


def write_backup(folder: Path, manifest: Manifest) -> None:
    replace_file(folder / BACKUP, _lasting_part(manifest))


def _lasting_part(manifest: Manifest) -> bytes:
    return json.dumps(manifest.model_dump(exclude=_OF_THE_MOMENT), indent=2).encode() + b"\n"


def recover_manifest(trace: AppendLog) -> Manifest:
    """The manifest from its backup. This writes nothing, so any reader may call it."""
    folder = trace.path.parent
    try:
        last = Record.model_validate_json(next(trace.backwards(), b""))
    except ValueError:
        raise UserError(f"{folder / MANIFEST} is damaged; restore the run's folder from a copy") from None
    manifest = read_manifest(folder / BACKUP)
    if manifest is None:
        raise ManifestLost(folder)
    until = manifest.settings.until
    if until and until in last.totals.milestones:
        reason = StopReason.FINISHED if until == manifest.cartridge.final_milestone else StopReason.REACHED
        manifest.set_stop(Stop(reason=reason, milestone=until))
    else:
        manifest.set_stop(None)  # A reader sees from the lock whether it still plays.
    return manifest
