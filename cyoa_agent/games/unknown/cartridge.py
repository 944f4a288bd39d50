"""Any other Game Boy, Game Boy Color or Game Boy Advance cartridge, known only by its header."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cyoa_agent.games.cartridge import AnyCartridge, Edition
from cyoa_agent.games.diagnose import HEADER_SIZE, describe, platform_of, title_of
from cyoa_agent.games.gen1.changed import profile_claimed, what_differs
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import camel

_MAX_TITLE_LENGTH = 40


@dataclass(eq=False)
class UnprofiledCartridge(AnyCartridge):
    family = "unprofiled"
    data: bytes
    path: Path
    sha1: str
    platform: str

    @classmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> Self | None:
        platform = platform_of(len(data), data[:HEADER_SIZE])
        return cls(data, path, sha1, platform) if platform else None

    @classmethod
    def edition_of(cls, sha1: str) -> None:
        return None

    @property
    def edition(self) -> Edition:
        return edition_titled(title_of(self.data[:HEADER_SIZE]))

    @property
    def description(self) -> str:
        """Completes "this file is ..."."""
        return describe(self.path.name, len(self.data), self.data[:HEADER_SIZE])

    def check_level(self, assist: str) -> None:
        if assist in self.edition.levels:
            return
        why = "which has no profile"
        if profile := profile_claimed(self.data):
            why = (
                f"with SHA-1 {self.sha1}, and differs from the profile in {what_differs(self.data, profile)}"
            )
        raise UserError(f"{self.path.name} is {self.description}, {why}; play it with --assist buttons")


def edition_titled(title: str) -> Edition:
    """The title comes from a header or from somebody else's run, so only its plain characters are kept."""
    title = re.sub(r"[^\w &'.!-]", "", title)[:_MAX_TITLE_LENGTH].strip() or "untitled"
    name = camel(title.removeprefix("Pokémon ")).lower() or "untitled"
    return Edition(name, title, levels=("buttons",))
