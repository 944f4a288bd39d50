"""FireRed and Emerald, as the rest of the program sees them."""

from pathlib import Path
from typing import Self

from cyoa_agent.core.readout import Readout
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.cartridge import AnyCartridge, Edition
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.profile import Gen3Profile, profile_of
from cyoa_agent.games.gen3.rom import Gen3Rom
from cyoa_agent.games.gen3.saves import SAVE_SIZE, read_save
from cyoa_agent.games.gen3.view import readout_of


class Gen3Cartridge(Gen3Rom, AnyCartridge):
    platform = "gba"
    family = "gen3"

    def __init__(self, data: bytes, path: Path, profile: Gen3Profile) -> None:
        super().__init__(data, profile)
        self.path, self.sha1 = path, profile.sha1

    @classmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> Self | None:
        return cls(data, path, profile) if (profile := profile_of(sha1)) else None

    @classmethod
    def edition_of(cls, sha1: str) -> Edition | None:
        return _edition(profile) if (profile := profile_of(sha1)) else None

    @property
    def edition(self) -> Edition:
        return _edition(self.profile)

    def readout(self, emulator: Emulator) -> Readout | None:
        assert isinstance(emulator, MgbaEmulator)
        return readout_of(Memory(self, emulator))

    def read_save(self, path: str | Path) -> bytes:
        return read_save(path, self.profile)


def _edition(profile: Gen3Profile) -> Edition:
    return Edition(
        name=profile.name,
        title=profile.title,
        milestones=profile.milestones,
        badges=tuple(gym.badge for gym in profile.gyms),
        leaders=tuple(gym.leader for gym in profile.gyms),
        save_sizes=(SAVE_SIZE,),
        levels=("navigator", "buttons"),
    )
