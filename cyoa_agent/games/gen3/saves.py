"""The flash memory that holds a saved game: checking a user's, and filling one."""

import struct
from pathlib import Path

from cyoa_agent.games.gen3.profile import Gen3Profile
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_start

SAVE_SIZE = 0x20000
_MAX_FILE_SIZE = 1 << 20
"""Flash carts pad a save to the size of their own memory, and emulators append a clock."""
_CONTENT_SIZE = 3968
_SECTOR = struct.Struct(f"<{_CONTENT_SIZE}s116xHHII")
"""Its data, its number within the save, a checksum, the signature and how many times the game was saved."""
_SIGNATURE = 0x08012025
_SECTORS_IN_A_SLOT = 14
_SLOT_SIZE = _SECTORS_IN_A_SLOT * _SECTOR.size
BLOCK_SIZES = (_CONTENT_SIZE, 4 * _CONTENT_SIZE, 9 * _CONTENT_SIZE)
"""The room in a slot for the second save block, the first, and the PC's boxes."""
_GAME_CODE, _END_OF_RUBYS_DATA = slice(0xAC, 0xB0), 0x890
_FIX = "save in the game's own menu, and give that file"


def _checksum(content: bytes) -> int:
    total: int = sum(word for (word,) in struct.iter_unpack("<I", content)) & 0xFFFFFFFF
    return (total + (total >> 16)) & 0xFFFF


def flash_of(blocks: bytes) -> bytes:
    """A flash in which the game has been saved once. `blocks` are the three of `BLOCK_SIZES`, joined."""
    parts = enumerate(part for (part,) in struct.iter_unpack(f"{_CONTENT_SIZE}s", blocks))
    slot = b"".join(_SECTOR.pack(part, number, _checksum(part), _SIGNATURE, 1) for number, part in parts)
    return (b"\xff" * _SLOT_SIZE + slot).ljust(SAVE_SIZE, b"\xff")


def _whole_save(slot: bytes) -> tuple[int, bytes] | None:
    """How many times the game had been saved, and the first sector. None if a sector is damaged."""
    sectors = {
        number: (count, content)
        for content, number, checksum, signature, count in _SECTOR.iter_unpack(slot)
        if signature == _SIGNATURE and _checksum(content) == checksum
    }
    is_whole = sectors.keys() == set(range(_SECTORS_IN_A_SLOT)) and len({n for n, _ in sectors.values()}) == 1
    return sectors[0] if is_whole else None


def _games_of(first_sector: bytes) -> str:
    if int.from_bytes(first_sector[_GAME_CODE], "little") == 1:
        return "Pokémon FireRed or LeafGreen"
    return "Pokémon Emerald" if any(first_sector[_END_OF_RUBYS_DATA:]) else "Pokémon Ruby or Sapphire"


def read_save(path: str | Path, profile: Gen3Profile) -> bytes:
    """The flash from a file, without what follows it. Raises `UserError` if it is unplayable."""
    data = read_start(path, _MAX_FILE_SIZE + 1)
    if not _SLOT_SIZE <= len(data) <= _MAX_FILE_SIZE:
        raise UserError(f"{path} is not the size of a battery save of {profile.title}, which is 128 KB")
    data = data[:SAVE_SIZE].ljust(SAVE_SIZE, b"\xff")
    slots = [data[:_SLOT_SIZE], data[_SLOT_SIZE : 2 * _SLOT_SIZE]]
    saves = [(*save, number) for number, slot in enumerate(slots) if (save := _whole_save(slot))]
    if not saves:
        raise UserError(f"{path} holds no whole saved game; {_FIX}")
    count, first_sector, number = max(saves)
    if (games := _games_of(first_sector)) != profile.saves_of:
        raise UserError(f"{path} is a save of {games}, not of {profile.title}")
    if count % 2 != number:  # The count tells the game which slot to load, and some tools keep only one.
        slots.reverse()
    return b"".join(slots) + data[2 * _SLOT_SIZE :]
