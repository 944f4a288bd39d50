"""Carrying files and runs between machines that share no disk."""

import io
import tempfile
import zipfile
from pathlib import Path

from cyoa_agent.store.folder import TRACE, RunFolder
from cyoa_agent.store.issues import copy_out, read_issues
from cyoa_agent.store.manifests import MANIFEST
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.atomic import publish

_LOCK = "run.lock"


def pack(path: Path) -> bytes:
    """A file, or a folder without what is hidden in it."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as parcel:
        for each in [path, *path.rglob("*")]:
            inside = each.relative_to(path).parts
            if each.name != _LOCK and not any(part.startswith(".") for part in inside):
                parcel.write(each, Path(path.resolve().name, *inside))
    return data.getvalue()


def unpack(data: bytes, folder: Path) -> Path:
    with zipfile.ZipFile(io.BytesIO(data)) as parcel:
        first, *others = parcel.namelist()
        parcel.extractall(folder, others)
        return Path(parcel.extract(first, folder))


def receive_run(data: bytes, runs_dir: Path) -> None:
    """Add a run, or bring the one of its name up to date. The caller holds that one's lock."""
    runs_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=runs_dir) as hidden:
        draft = unpack(data, Path(hidden))
        folder = RunFolder(runs_dir / draft.name)
        if folder.path.exists():
            _update(folder, draft)
        else:
            publish(draft, folder.path)
    reader = RunReader(folder)
    for issue in read_issues(reader):
        copy_out(reader, issue.title)


def _update(folder: RunFolder, draft: Path) -> None:
    """In the order in which a writer commits, so that a crash in between leaves a run that resumes."""
    names = {path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
    for name in sorted(names, key=lambda name: (name == Path(MANIFEST), name == Path(TRACE))):
        (folder.path / name).parent.mkdir(parents=True, exist_ok=True)
        publish(draft / name, folder.path / name)
    for place in (folder.checkpoints, folder.files, folder.inbox):
        for path in place.rglob("*"):
            if path.is_file() and path.relative_to(folder.path) not in names:
                path.unlink()
