"""FireRed and Emerald as the rest of the program sees them, and the check of a user's battery save."""

import struct
from pathlib import Path
from typing import Self

from cyoa_agent.core.live_state import LiveState
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.cartridge import AnyCartridge, Edition
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.profile import FINAL_MILESTONE, Gen3Profile, profile_of
from cyoa_agent.games.gen3.rom import ROM_START, Gen3Rom
from cyoa_agent.games.gen3.view import read_live_state
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.userfiles import read_start

_SPIN, _SLEEP = bytes.fromhex("918b 181c 0840 0028 fad0"), bytes.fromhex("918b c807 01d1 02df fae7")
"""The loop that waits for the next frame, and one that calls the BIOS's Halt between its looks at the flag.

mGBA can remove such a loop itself, but what it has learned of one is in no saved state.
"""
SAVE_SIZE = 0x20000
_MAX_FOOTER = 64
"""Some emulators add the state of the clock."""
_SECTOR = struct.Struct("<3968s116xHHII")
"""Its data, its number within the save, a checksum, the signature and how many times the game was saved."""
_SIGNATURE = 0x08012025
_SECTORS_IN_A_SAVE = 14
_FIX = "save in the game's own menu, and give that file"
_GAME_CODE, _END_OF_RUBYS_DATA = slice(0xAC, 0xB0), 0x890


def _first_sector(data: bytes) -> bytes | None:
    """Of the latest save that is whole. The flash holds two."""
    saves: dict[int, dict[int, bytes]] = {}
    for content, number, checksum, signature, count in _SECTOR.iter_unpack(data):
        total = sum(word for (word,) in struct.iter_unpack("<I", content)) & 0xFFFFFFFF
        if signature == _SIGNATURE and (total + (total >> 16)) & 0xFFFF == checksum:
            saves.setdefault(count, {})[number] = content
    whole = [count for count, sectors in saves.items() if sectors.keys() >= set(range(_SECTORS_IN_A_SAVE))]
    return saves[max(whole)][0] if whole else None


def _game_of(first_sector: bytes) -> str:
    """LeafGreen's saves are the same as FireRed's."""
    if int.from_bytes(first_sector[_GAME_CODE], "little") == 1:
        return "Pokémon FireRed"
    return "Pokémon Emerald" if any(first_sector[_END_OF_RUBYS_DATA:]) else "Pokémon Ruby or Sapphire"


class Gen3Cartridge(Gen3Rom, AnyCartridge):
    platform = "gba"
    backend = "cyoa_agent.games.gen3.backend:Gen3Backend"

    def __init__(self, data: bytes, path: Path, profile: Gen3Profile, idle_loop: bool = False) -> None:
        at, whole = profile.addresses.idle_loop - ROM_START, memoryview(data)
        code = _SPIN if idle_loop else _SLEEP
        super().__init__(b"".join((whole[:at], code, whole[at + len(code) :])), profile)
        self.path, self.sha1, self.idle_loop_removed = path, profile.sha1, not idle_loop

    @classmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> Self | None:
        return cls(data, path, profile) if (profile := profile_of(sha1)) else None

    @classmethod
    def edition_of(cls, sha1: str) -> Edition | None:
        return _edition(profile) if (profile := profile_of(sha1)) else None

    @property
    def edition(self) -> Edition:
        return _edition(self.profile)

    def with_idle_loop(self) -> Self:
        return type(self)(self.data, self.path, self.profile, idle_loop=True)

    def live_state(self, emulator: Emulator) -> LiveState | None:
        assert isinstance(emulator, MgbaEmulator)
        return read_live_state(Memory(self, emulator))

    def read_save(self, path: str | Path) -> bytes:
        data = read_start(path, SAVE_SIZE + _MAX_FOOTER + 1)
        if not SAVE_SIZE // 2 <= len(data) <= SAVE_SIZE + _MAX_FOOTER:
            raise UserError(f"{path} is not the size of a battery save of {self.title}, which is 128 KB")
        data = data[:SAVE_SIZE].ljust(SAVE_SIZE, b"\xff")
        first = _first_sector(data)
        if first is None:
            raise UserError(f"{path} holds no whole saved game; {_FIX}")
        if (game := _game_of(first)) != self.title:
            raise UserError(f"{path} is a save of {game}, not of {self.title}")
        return data


def _edition(profile: Gen3Profile) -> Edition:
    return Edition(
        name=profile.name,
        title=profile.title,
        milestones=(*(gym.badge.lower() for gym in profile.gyms), FINAL_MILESTONE),
        badges=tuple(gym.badge for gym in profile.gyms),
        leaders=tuple(gym.leader for gym in profile.gyms),
        save_sizes=(SAVE_SIZE,),
        levels=("navigator", "buttons"),
    )
