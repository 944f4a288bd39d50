"""FireRed and Emerald as the rest of the program sees them."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from cyoa_agent.core.goals import Names
from cyoa_agent.core.levels import LEVELS
from cyoa_agent.core.live_state import LiveState
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.mgba import MgbaEmulator
from cyoa_agent.games.cartridge import AnyCartridge, Edition, Geography
from cyoa_agent.games.gen3.memory import Memory
from cyoa_agent.games.gen3.profile import FINAL_MILESTONE, Gen3Profile, profile_of
from cyoa_agent.games.gen3.rom import Gen3Rom
from cyoa_agent.games.gen3.save_builder import Gen3SaveFacts, build_save
from cyoa_agent.games.gen3.saves import SAVE_SIZE, read_save
from cyoa_agent.games.gen3.view import read_live_state
from cyoa_agent.games.gen3.world.atlas import atlas_of
from cyoa_agent.games.geography import geography_of
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.errors import UserError

IDLE_WORK = {
    # WaitForVBlank spins. mGBA can remove such a loop itself, but what it learns of one is in no saved state.
    "918b 181c 0840 0028 fad0": "918b c807 01d1 02df fae7",  # Call the BIOS's Halt between looks at the flag.
    # Nobody hears the sound. Tunes keep their time, since scenes wait for them, but a cry ends at once.
    "2b64 0020 0590": "2b64 d0e0 0590",  # ply_note finds no free channel.
    "4379 002b 2cd0": "cfe1 002b 2cd0",  # SoundMainRAM mixes nothing.
    "0849 8020 0880 70bc": "0849 0020 0880 70bc",  # SampleFreqSet starts no timer.
}
"""Code that costs the emulator most of its time and does nothing for the game, and what replaces it."""


def _replaced(data: bytes, changes: Iterable[tuple[str, str]]) -> bytes:
    copy = bytearray(data)
    for old, new in ((bytes.fromhex(old), bytes.fromhex(new)) for old, new in changes):
        at = copy.index(old)
        copy[at : at + len(new)] = new
    return bytes(copy)


class Gen3Cartridge(Gen3Rom, AnyCartridge):
    platform = "gba"
    backend = "cyoa_agent.games.gen3.backend:Gen3Backend"

    def __init__(self, data: bytes, path: Path, profile: Gen3Profile, idle_loop: bool = False) -> None:
        super().__init__(data if idle_loop else _replaced(data, IDLE_WORK.items()), profile)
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

    def backend_for(self, assist: str | None) -> str:
        return "cyoa_agent.games.gen3.menu.backend:Gen3MenuBackend" if assist == "menu" else self.backend

    def with_idle_loop(self) -> Self:
        data = _replaced(self.data, ((new, old) for old, new in IDLE_WORK.items()))
        return type(self)(data, self.path, self.profile, idle_loop=True)

    def names(self) -> Names:
        return self.edition.names(self.tables, (name for group in self.profile.maps for name in group))

    @owned_cache()
    def geography(self) -> Geography:
        if "menu" not in self.edition.levels:
            return Geography()
        return geography_of(atlas_of(self), [("SaffronCity", "SaffronCityConnection")])

    def live_state(self, emulator: Emulator) -> LiveState | None:
        assert isinstance(emulator, MgbaEmulator)
        return read_live_state(Memory(self, emulator))

    def build_save(self, facts: Mapping[str, Any]) -> bytes:
        if not self.profile.builds_saves:
            raise UserError(f"no battery save can be built for {self.title}")
        return build_save(self, Gen3SaveFacts.model_validate(facts))

    def read_save(self, path: str | Path) -> bytes:
        return read_save(path, self.profile)


def _edition(profile: Gen3Profile) -> Edition:
    first = ("starter", "pokedex") if profile.walkthrough else ()
    return Edition(
        name=profile.name,
        title=profile.title,
        milestones=(*first, *(gym.badge.lower() for gym in profile.gyms), FINAL_MILESTONE),
        badges=tuple(gym.badge for gym in profile.gyms),
        leaders=tuple(gym.leader for gym in profile.gyms),
        save_sizes=(SAVE_SIZE,),
        walkthrough=profile.walkthrough,
        levels=LEVELS if profile.walkthrough else ("navigator", "buttons"),
    )
