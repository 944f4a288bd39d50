"""Finding the cartridge to play, and knowing it by its hash. The user's files are only ever read."""

import hashlib
import os
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

import platformdirs

from cyoa_agent.cartridge.diagnose import HEADER_SIZE, describe
from cyoa_agent.gen1.profile.loader import PROFILES, known_versions, load_profile
from cyoa_agent.gen1.rom.cartridge import Cartridge
from cyoa_agent.support.errors import UserError

PRACTICE = "practice"
_PRACTICE_ROM = PROFILES / PRACTICE / "practice.gb"
LARGEST_ROM = 8 << 20
"""The most that any Game Boy cartridge holds."""
LARGEST_ARCHIVE = 32 << 20
_MAX_MEMBERS = 8
_ROM_SUFFIXES = (".gb", ".gbc", ".sgb", ".gba")
_SUPPORTED = (
    "supported are the unchanged English Pokémon Red and Blue, as .gb, .gbc or .zip, and --rom practice"
)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class _Unsupported(Exception):
    """Holds what follows the file's name in a sentence that says why."""


def rom_folder() -> Path:
    return platformdirs.user_data_path("cyoa-agent", appauthor=False) / "roms"


def load_cartridge(rom: str | Path | None = None) -> Cartridge:
    """The cartridge at `rom`, else at `CYOA_ROM`, else one in the ROM folder, else the practice one."""
    named = str(rom or os.environ.get("CYOA_ROM", "").strip())
    if named.casefold() == PRACTICE:
        return _load(_PRACTICE_ROM)
    if not named:
        return _search(rom_folder())[0] or _load(_PRACTICE_ROM)
    source = "" if rom else " (from CYOA_ROM)"
    try:
        return _load(Path(named).expanduser().resolve())
    except _Unsupported as why:
        raise UserError(f"{named}{source} {why}; {_SUPPORTED}") from None
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(
            f"cannot read {named}{source}: {cause}; check the path, or give --rom practice"
        ) from None


def notice_of(cartridge: Cartridge) -> str:
    """Its profile's notice, if any: where a cartridge would be found, and why those there will not do."""
    if not (notice := cartridge.profile.notice):
        return ""
    return "; ".join([notice.format(folder=rom_folder()), *_search(rom_folder())[1][:3]])


def _search(folder: Path) -> tuple[Cartridge | None, list[str]]:
    """A folder's best cartridge, and what is wrong with each file that is named like one but is not."""
    found, faults = [], []
    for path in sorted(folder.glob("*")) if os.path.isdir(folder) else ():  # noqa: PTH112 (never raises)
        if path.name.startswith(".") or path.suffix.lower() not in (*_ROM_SUFFIXES, ".zip"):
            continue
        try:
            found.append(_load_file(path))
        except _Unsupported as why:
            faults.append(f"{path.name} {why}")
        except OSError as error:
            faults.append(f"{path.name} cannot be read: {error.strerror}")
    return _best(found), faults


def _best(found: list[Cartridge]) -> Cartridge | None:
    """The first in the order of the profiles' versions, which puts Red before Blue."""
    order = list(known_versions())
    return min(found, key=lambda cartridge: order.index(cartridge.sha1), default=None)


def _load(path: Path) -> Cartridge:
    if not path.is_dir():
        return _load_file(path)
    found, faults = _search(path)
    if found is None:
        raise _Unsupported(f"is a folder in which {faults[0] if faults else 'there is no cartridge'}")
    return found


def _load_file(path: Path) -> Cartridge:
    facts = path.stat()
    if not stat.S_ISREG(facts.st_mode):
        raise _Unsupported("is not an ordinary file")
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
        file.seek(0)
        return (
            _unzip(path, facts.st_size, file) if is_zip else _identify(path, path.name, facts.st_size, file)
        )


def _identify(path: Path, name: str, size: int, file: IO[bytes]) -> Cartridge:
    """Of a file that is too large, only the header is read."""
    head = file.read(HEADER_SIZE)
    if size > LARGEST_ROM:
        raise _Unsupported(f"is too large: it is {describe(name, size, head)}")
    data = head + file.read(max(0, size - len(head)))
    sha1 = hashlib.sha1(data, usedforsecurity=False).hexdigest()
    if sha1 not in known_versions():
        raise _Unsupported(f"is {describe(name, size, head)}")
    return Cartridge(data, path, load_profile(sha1))


def _unzip(path: Path, size: int, file: IO[bytes]) -> Cartridge:
    if size > LARGEST_ARCHIVE:
        raise _Unsupported(
            f"is too large for an archive of one cartridge ({size:,} bytes), so unpack it first"
        )
    found, faults = [], []
    try:
        with zipfile.ZipFile(file) as archive:
            for member in _candidates(archive):
                try:
                    with archive.open(member) as content:
                        found.append(_identify(path, member.filename, member.file_size, content))
                except _Unsupported as why:
                    faults.append(f"holds {PurePosixPath(member.filename).name[:60]!r}, which {why}")
    except _ZIP_FAULTS:
        raise _Unsupported("is a zip that is damaged or packed in an unknown way") from None
    if best := _best(found):
        return best
    raise _Unsupported(faults[0])


def _candidates(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The members named like a cartridge, or else the only one. macOS adds a hidden twin of each."""
    named = [(m, PurePosixPath(m.filename)) for m in archive.infolist() if not m.filename.endswith("/")]
    shown = [(member, name) for member, name in named if not name.name.startswith(".")]
    members = [member for member, name in shown if name.suffix.lower() in _ROM_SUFFIXES or len(shown) == 1]
    if not members:
        raise _Unsupported("is a zip that holds no cartridge")
    if len(members) > _MAX_MEMBERS:
        raise _Unsupported(f"is a zip of {len(members):,} games, so unpack the one that you want")
    if any(member.flag_bits & 1 for member in members):
        raise _Unsupported("is a zip with a password, so unpack it first")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        # zipfile bounds what these two inflate to, and no others.
        raise _Unsupported("is a zip that is packed in an unusual way, so unpack it first")
    return members
