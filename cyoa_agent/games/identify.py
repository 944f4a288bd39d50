"""Finding the cartridge to play, and identifying it. The user's files are only ever read."""

import hashlib
import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from pkgutil import resolve_name
from typing import IO

import platformdirs

from cyoa_agent.games.cartridge import AnyCartridge, Edition
from cyoa_agent.games.diagnose import HEADER_SIZE, describe, is_game
from cyoa_agent.games.gen1.profile.loader import PROFILES, known_versions
from cyoa_agent.games.unknown import UnprofiledCartridge
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, fold

FAMILIES = ["cyoa_agent.games.gen1.cartridge:Gen1Cartridge", "cyoa_agent.games.gen3.cartridge:Gen3Cartridge"]
"""The first that recognises a ROM gets it, and the rest are not imported. If none does, it has no profile."""
PRACTICE = "practice"
_PRACTICE_ROM = PROFILES / PRACTICE / "practice.gb"
MAX_ROM_SIZE = 32 << 20
"""The most that any Game Boy Advance cartridge holds."""
MAX_ZIP_SIZE = 32 << 20
_MAX_MEMBERS = 8
ROM_SUFFIXES = (".gb", ".gbc", ".sgb", ".gba")
_SUPPORTED = "give a cartridge as .gb, .gbc, .gba or .zip, or --rom practice"
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class _Unsupported(Exception):
    """Its message completes a sentence that starts with the file's name."""


def rom_folder() -> Path:
    return platformdirs.user_data_path("cyoa-agent", appauthor=False) / "roms"


def load_cartridge(rom: str | Path | None = None) -> AnyCartridge:
    """The cartridge at `rom`, else at `CYOA_ROM`, else one in the ROM folder, else the practice one.

    Either may also name a file in the ROM folder, with or without its extension, or a game there: `blue`.
    """
    named = str(rom or os.environ.get("CYOA_ROM", "").strip())
    if named.casefold() == PRACTICE:
        return _load(_PRACTICE_ROM)
    if not named:  # Only one with the menu level is played without being named.
        found, _ = _scan(rom_folder())
        return _best([each for each in found if "menu" in each.edition.levels]) or _load(_PRACTICE_ROM)
    if cartridge := _in_rom_folder(named):
        return cartridge
    source = "" if rom else " (from CYOA_ROM)"
    try:
        return _load(_path_of(named))
    except _Unsupported as why:
        raise UserError(f"{named}{source} {why}; {_SUPPORTED}") from None
    except (OSError, RuntimeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UserError(
            f"cannot read {named}{source}: {cause}; check the path, put the cartridge in {rom_folder()}, "
            "or give --rom practice"
        ) from None


def holds_cartridge(path: Path) -> bool:
    """Whether a file is any cartridge, or a zip with one in it, even one that cannot be played."""
    with path.open("rb") as file:
        if is_game(file.read(HEADER_SIZE)):
            return True
        with suppress(*_ZIP_ERRORS, RuntimeError), zipfile.ZipFile(file) as archive:
            if any(name.lower().endswith(ROM_SUFFIXES) for name in archive.namelist()):
                return True
    with suppress(_Unsupported):
        return bool(_load_file(path))
    return False


def known_edition(sha1: str) -> Edition | None:
    """What is known of a cartridge from its hash, without its ROM."""
    return next((edition for family in _families() if (edition := family.edition_of(sha1))), None)


def _families() -> Iterator[type[AnyCartridge]]:
    yield from map(resolve_name, FAMILIES)
    yield UnprofiledCartridge


def without_profile(cartridge: AnyCartridge) -> AnyCartridge:
    """The same ROM, played by its buttons with no memory read."""
    return UnprofiledCartridge.recognise(cartridge.data, cartridge.path, cartridge.sha1) or cartridge


def notice_of(cartridge: AnyCartridge) -> str:
    """The edition's notice, if it has one, followed by why files in the ROM folder were passed over."""
    if not (notice := cartridge.edition.notice) or cartridge.changed_from:
        return notice
    found, problems = _scan(rom_folder())
    others = (each for each in found if "menu" not in each.edition.levels)
    problems += [f"{each.path.name} is {each.description}, which needs --rom and --assist" for each in others]
    return "; ".join([notice.format(folder=rom_folder()), *problems[:3]])


def _path_of(named: str) -> Path:
    """The path as typed, or else the file in the ROM folder that has that name."""
    path = Path(named).expanduser()
    if not path.exists():
        for each in sorted(rom_folder().glob("*"), key=lambda each: each.suffix.lower() not in ROM_SUFFIXES):
            if named.casefold() in (each.name.casefold(), each.stem.casefold()):
                return each.resolve()
    return path.resolve()


def _in_rom_folder(named: str) -> AnyCartridge | None:
    """The game with that name or title, whatever its file is called. A file at the path comes first."""
    if os.path.isfile(named) or Path(named).name != named:  # noqa: PTH113 (never raises)
        return None
    for pattern in (f"{fold(named)}.*", "*"):  # The file is usually named after its game.
        for each in _scan(rom_folder(), pattern)[0]:
            if find(named, (each.edition.name, each.edition.title)):
                return each
    return None


def _scan(folder: Path, pattern: str = "*") -> tuple[list[AnyCartridge], list[str]]:
    """A folder's cartridges, and what is wrong with each file that is named like one but is not."""
    found, problems = [], []
    for path in sorted(folder.glob(pattern)) if os.path.isdir(folder) else ():  # noqa: PTH112 (never raises)
        if path.name.startswith(".") or path.suffix.lower() not in (*ROM_SUFFIXES, ".zip"):
            continue
        try:
            found.append(_load_file(path))
        except _Unsupported as why:
            problems.append(f"{path.name} {why}")
        except OSError as error:
            problems.append(f"{path.name} cannot be read: {error.strerror}")
    return found, problems


def _best(found: list[AnyCartridge]) -> AnyCartridge | None:
    """The first in the order of the profiles' versions, which puts Red before Blue. Others come last."""
    ranks = {sha1: rank for rank, sha1 in enumerate(known_versions())}
    return min(found, key=lambda cartridge: ranks.get(cartridge.sha1, len(ranks)), default=None)


def _load(path: Path) -> AnyCartridge:
    if not path.is_dir():
        return _load_file(path)
    cartridges, problems = _scan(path)
    if (found := _best(cartridges)) is None:
        raise _Unsupported(f"is a folder in which {problems[0] if problems else 'there is no cartridge'}")
    return found


def _load_file(path: Path) -> AnyCartridge:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise _Unsupported("is not an ordinary file")
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
        file.seek(0)
        if is_zip:
            return _unzip(path, status.st_size, file)
        return _identify(path, path.name, status.st_size, file)


def _identify(path: Path, name: str, size: int, file: IO[bytes]) -> AnyCartridge:
    """Of a file that is too large, only the header is read."""
    head = file.read(HEADER_SIZE)
    if size > MAX_ROM_SIZE:
        raise _Unsupported(f"is too large: it is {describe(name, size, head)}")
    data = head + file.read(max(0, size - len(head)))
    sha1 = hashlib.sha1(data, usedforsecurity=False).hexdigest()
    for family in _families():
        if cartridge := family.recognise(data, path, sha1):
            return cartridge
    raise _Unsupported(f"is {describe(name, size, head)}")


def _unzip(path: Path, size: int, file: IO[bytes]) -> AnyCartridge:
    if size > MAX_ZIP_SIZE:
        raise _Unsupported(
            f"is too large for an archive of one cartridge ({size:,} bytes), so unpack it first"
        )
    found, problems = [], []
    try:
        with zipfile.ZipFile(file) as archive:
            for member in _candidates(archive):
                try:
                    with archive.open(member) as content:
                        found.append(_identify(path, member.filename, member.file_size, content))
                except _Unsupported as why:
                    problems.append(f"holds {PurePosixPath(member.filename).name[:60]!r}, which {why}")
    except _ZIP_ERRORS:
        raise _Unsupported("is a zip that is damaged or packed in an unknown way") from None
    if best := _best(found):
        return best
    raise _Unsupported(problems[0])


def _candidates(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The members named like a cartridge, or else the only one. macOS adds a hidden `._` file for each."""
    named = [(m, PurePosixPath(m.filename)) for m in archive.infolist() if not m.filename.endswith("/")]
    shown = [(member, name) for member, name in named if not name.name.startswith(".")]
    members = [member for member, name in shown if name.suffix.lower() in ROM_SUFFIXES or len(shown) == 1]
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
