"""Red, Blue, Yellow and the practice cartridge, as the rest of the program sees them."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from cyoa_agent.core.goals import Names
from cyoa_agent.core.live_state import LiveState
from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.games.cartridge import FIXED_RULES, ORIGINAL_RULES, AnyCartridge, Edition, Geography
from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.games.gen1.changed import profile_claimed, what_differs, with_fixed_rules
from cyoa_agent.games.gen1.live_state import read_live_state
from cyoa_agent.games.gen1.profile.loader import known_versions, load_profile
from cyoa_agent.games.gen1.profile.schema import Profile
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.shuffle.world import shuffled
from cyoa_agent.games.gen1.state.save_builder import Gen1SaveFacts, build_save
from cyoa_agent.games.gen1.state.saves import read_save
from cyoa_agent.games.geography import geography_of
from cyoa_agent.support.caching import owned_cache

_SAVE_SIZES = (0x2000, 0x8000)


class Gen1Cartridge(Cartridge, AnyCartridge):
    backend = "cyoa_agent.games.gen1.backend:Gen1Backend"

    def __init__(self, data: bytes, path: Path, profile: Profile, sha1: str = "") -> None:
        """`sha1` is that of the file, if it is not the profile's original."""
        super().__init__(data, profile)
        self.path, self.sha1 = path, sha1 or profile.sha1
        self.changed_from = "" if self.sha1 == profile.sha1 else profile.sha1
        self.platform = "gbc" if profile.colour else "gb"

    @classmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> Self | None:
        if sha1 in known_versions():
            return cls(data, path, load_profile(sha1))
        profile = profile_claimed(data)
        return cls(data, path, profile, sha1) if profile and not what_differs(data, profile) else None

    @classmethod
    def edition_of(cls, sha1: str) -> Edition | None:
        return _edition(load_profile(sha1)) if sha1 in known_versions() else None

    @property
    def edition(self) -> Edition:
        edition = _edition(self.profile)
        if self.changed_from:
            edition = replace(edition.changed(self.sha1), notice=self._notice_of_change())
        return edition.shuffled(self.shuffle).under(self.rules)

    def _notice_of_change(self) -> str:
        notice = f"This is a changed {self.profile.title}, SHA-1 {self.sha1}; its own tables are used"
        if unknown := [name for name, patch in self.changed_arithmetic.items() if patch is None]:
            return f"{notice}, but the figures may be wrong, since its code differs in {', '.join(unknown)}"
        return notice

    def with_rules(self, rules: str) -> AnyCartridge:
        if (self.rules, rules) != (ORIGINAL_RULES, FIXED_RULES) or not self.profile.fingerprint:
            return super().with_rules(rules)
        fixed = type(self)(with_fixed_rules(self), self.path, self.profile, self.sha1)
        fixed.rules, fixed.shuffle = FIXED_RULES, self.shuffle
        return fixed

    def _shuffled(self, shuffle: Shuffle) -> AnyCartridge | None:
        if self.changed_from or not self.profile.shuffle:
            return None
        data, profile = shuffled(self, shuffle)
        copy, digest = type(self)(data, self.path, profile), hashlib.sha1(data, usedforsecurity=False)
        copy.shuffle = shuffle.model_copy(update={"digest": digest.hexdigest()})
        return copy

    @owned_cache()
    def geography(self) -> Geography:
        return geography_of(atlas_of(self))

    def names(self) -> Names:
        return self.edition.names(self.tables, self.map_ids)

    def live_state(self, emulator: Emulator) -> LiveState | None:
        return read_live_state(self, emulator)

    def build_save(self, facts: Mapping[str, Any]) -> bytes:
        return build_save(self, Gen1SaveFacts.model_validate(facts))

    def read_save(self, path: str | Path) -> bytes:
        return read_save(path, self)


def _edition(profile: Profile) -> Edition:
    return Edition(
        name=profile.name,
        title=profile.title,
        milestones=tuple(profile.milestones),
        badges=tuple(profile.badges),
        leaders=tuple(profile.bosses)[: len(profile.badges)],
        walkthrough=profile.walkthrough,
        notice=profile.notice,
        usual_turns=profile.usual_turns,
        save_sizes=_SAVE_SIZES,
    )
