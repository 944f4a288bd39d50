"""Replacing a file so that a reader, or a crash, sees the old one or the new one."""

import os
import time
from pathlib import Path


def replace_file(path: Path, data: bytes | str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data.encode("utf-8", "replace") if isinstance(data, str) else data)
        for _ in range(20):
            try:
                draft.replace(path)
                return
            except PermissionError:  # Windows refuses while a reader has the file open.
                time.sleep(0.05)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Delete the temporary files of a killed `replace_file`. No other process may be writing there."""
    for draft in folder.glob(".*.tmp"):
        draft.unlink(missing_ok=True)
