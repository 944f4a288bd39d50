"""Saying what a file is, when no profile knows it."""

import re
from pathlib import PurePath

HEADER_SIZE = 0x150
_TITLE, _SUMMED = slice(0x134, 0x143), slice(0x134, 0x14D)
_CONTROLLER, _SIZE_CODE, _REGION, _CHECKSUM = 0x147, 0x148, 0x14A, 0x14D
_ENTRY, _JUMPS = slice(0x100, 0x104), (b"\x00\xc3", b"\xc3", b"\x18", b"\xf3\xc3")
_EUROPEAN_CONTROLLER = 0x1B
_SMALLEST_ROM = _SAVE_SIZE = 0x8000
_SAVE_FOOTER = 64
_ROM_BANK = 0x4000
_COLOUR_FLAG = 0x143
_ADVANCE_TITLE = slice(0xA0, 0xAC)
_FLASH_SECTOR, _FLASH_SIGNATURE = 0x1000, (0x08012025).to_bytes(4, "little")

_OTHER_GAMES = {
    "POKEMON YEL": "Pokémon Yellow",
    "POKEMON GREEN": "Pokémon Green",
    "POKEMON_GLD": "Pokémon Gold",
    "POKEMON_SLV": "Pokémon Silver",
    "PM_CRYSTAL": "Pokémon Crystal",
}
_SIGNATURES = {
    (b"7z\xbc\xaf", b"Rar!", b"\x1f\x8b", b"\xfd7zXZ", b"BZh"): "an archive, but no zip, so unpack it first",
    (b"PK\x03\x04",): "an archive inside an archive, so unpack it first",
    (b"PATCH", b"BPS1", b"UPS1"): "a patch, not a cartridge",
}


def describe(name: str, size: int, head: bytes) -> str:
    """Complete "this file is ...", from its name, its size and its first `HEADER_SIZE` bytes."""
    suffix = PurePath(name).suffix.lower()
    if not size:
        return "empty"
    if _is_game_boy_game(head):
        return _game_boy_game(size, head)
    if _is_advance_game(head):
        return f"a Game Boy Advance game ({_printable(head[_ADVANCE_TITLE])})"
    if words := next((words for starts, words in _SIGNATURES.items() if head.startswith(starts)), ""):
        return words
    if suffix in (".sav", ".srm", ".ram") or _SAVE_SIZE <= size <= _SAVE_SIZE + _SAVE_FOOTER:
        return "a saved game, by its look, which goes with --save and is no cartridge"
    if size < HEADER_SIZE and suffix in (".gb", ".gbc"):
        return f"a truncated dump of only {size:,} bytes"
    return f"no Game Boy cartridge ({size:,} bytes)"


def is_advance_save(data: bytes) -> bool:
    """Whether a Pokémon game of the Game Boy Advance wrote it. Those sign each sector, near its end."""
    return any(
        data.startswith(_FLASH_SIGNATURE, at - 8) for at in range(_FLASH_SECTOR, len(data), _FLASH_SECTOR)
    )


def platform_of(rom: bytes) -> str:
    """The machine that runs it. Empty for a file that is no whole ROM."""
    if _is_advance_game(rom):
        return "gba"
    if not _is_game_boy_game(rom) or len(rom) < _whole_size(rom) or len(rom) % _ROM_BANK:
        return ""
    return "gbc" if rom[_COLOUR_FLAG] & 0x80 else "gb"


def title_of(head: bytes) -> str:
    title = _printable(head[_ADVANCE_TITLE if _is_advance_game(head) else _TITLE])
    return next((game for start, game in _OTHER_GAMES.items() if title.startswith(start)), title)


def _whole_size(head: bytes) -> int:
    return _SMALLEST_ROM << min(head[_SIZE_CODE], 8)


def is_game(head: bytes) -> bool:
    """Whether a file starts like any cartridge. One file in 256 passes the checksum alone."""
    return _is_advance_game(head) or (_is_game_boy_game(head) and head[_ENTRY].startswith(_JUMPS))


def _is_game_boy_game(head: bytes) -> bool:
    return len(head) >= HEADER_SIZE and head[_CHECKSUM] == -sum(byte + 1 for byte in head[_SUMMED]) & 0xFF


def _is_advance_game(head: bytes) -> bool:
    return len(head) > 0xBD and head[0xB2] == 0x96 and head[0xBD] == -(sum(head[0xA0:0xBD]) + 0x19) & 0xFF


def _printable(title: bytes) -> str:
    return re.sub(rb"[^ -~].*", b"", title, flags=re.DOTALL).decode().strip() or "untitled"


def _game_boy_game(size: int, head: bytes) -> str:
    title, whole = title_of(head), _whole_size(head)
    is_red_or_blue = title in ("POKEMON RED", "POKEMON BLUE")
    if is_red_or_blue:
        game = f"Pokémon {title.split()[1].title()}"
    elif title == "CYOA PRACTICE":
        game = "another build of the practice cartridge"
    else:
        game = title if title in _OTHER_GAMES.values() else f"another Game Boy game ({title})"
    if size != whole:
        fault = "truncated" if size < whole else "padded"
        return f"a {fault} dump of {game} ({size:,} bytes, not {whole:,})"
    if not is_red_or_blue:
        return game
    if not head[_REGION]:
        return f"the Japanese {game}"
    if head[_CONTROLLER] == _EUROPEAN_CONTROLLER:
        return f"a translation of {game}, or a hack"
    return f"a changed {game}: a hack, a fan translation or a bad dump"
