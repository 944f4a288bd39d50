"""Replacing a file so that a reader, a crash or a power cut sees the old one or the new one."""

import os
import time
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, data: bytes | str, durable: bool = True) -> None:
    """Unless `durable`, a power cut may damage the file. That is quicker, and enough for a cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data.encode("utf-8", "replace") if isinstance(data, str) else data)
        (publish if durable else _rename)(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def publish(draft: Path, path: Path) -> None:
    """Move a finished file or folder into place. It is on the disk when this returns."""
    for each in [*draft.rglob("*"), draft]:
        sync(each)
    _rename(draft, path)
    sync(path.parent)


def sync(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    if not path.is_dir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError):  # Windows and some network filesystems cannot sync a folder.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove_drafts(folder: Path) -> None:
    """Delete the temporary files of a killed `replace_file`. No other process may be writing there."""
    for draft in folder.glob(".*.tmp"):
        draft.unlink(missing_ok=True)


def _rename(draft: Path, path: Path) -> None:
    for _ in range(20):
        try:
            draft.replace(path)
            return
        except PermissionError:  # Windows refuses while a reader has the file open.
            time.sleep(0.05)
    draft.replace(path)
