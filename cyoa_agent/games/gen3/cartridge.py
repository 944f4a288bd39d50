"""FireRed and Emerald as the rest of the program sees them."""

from collections.abc import Mapping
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
from cyoa_agent.games.gen3.rom import ROM_START, Gen3Rom
from cyoa_agent.games.gen3.save_builder import Gen3SaveFacts, build_save
from cyoa_agent.games.gen3.saves import SAVE_SIZE, read_save
from cyoa_agent.games.gen3.view import read_live_state
from cyoa_agent.games.gen3.world.atlas import atlas_of
from cyoa_agent.games.geography import geography_of
from cyoa_agent.support.caching import owned_cache
from cyoa_agent.support.errors import UserError

_SPIN, _SLEEP = bytes.fromhex("918b 181c 0840 0028 fad0"), bytes.fromhex("918b c807 01d1 02df fae7")
"""The loop that waits for the next frame, and one that calls the BIOS's Halt between its looks at the flag.

mGBA can remove such a loop itself, but what it has learned of one is in no saved state.
"""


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

    def backend_for(self, assist: str | None) -> str:
        return "cyoa_agent.games.gen3.menu.backend:Gen3MenuBackend" if assist == "menu" else self.backend

    def with_idle_loop(self) -> Self:
        return type(self)(self.data, self.path, self.profile, idle_loop=True)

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
