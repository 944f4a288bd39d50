"""Any Game Boy or Game Boy Advance cartridge that has no profile, and is known only by its header.

No memory is read. A turn is a picture, and one press or a wait.
"""

import re
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from PIL import Image

from cyoa_agent.core.outcome import Change, Outcome
from cyoa_agent.emulator import EMULATORS
from cyoa_agent.games.cartridge import AnyCartridge, Edition
from cyoa_agent.games.diagnose import describe, platform_of, title_of
from cyoa_agent.games.gen1.changed import profile_claimed, what_differs
from cyoa_agent.levels.buttons import ButtonsBackend, Controller
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.harness_state import KeyFamily
from cyoa_agent.support.names import camel

PRESS_FRAMES = 8
"""Long enough to turn and take one step in a game that walks by tiles, and too short for a second."""
FRAMES_AFTER_PRESS = 32
WAIT_FRAMES = 180
BOOT_FRAMES = 120
SEEN = KeyFamily[bool]("seen")
"""By its `_fingerprint`, each screen that has been shown."""
_THUMBNAIL, _SHADES = (5, 4), 8
_MAX_TITLE_LENGTH = 40


@dataclass(eq=False)
class UnprofiledCartridge(AnyCartridge):
    backend = f"{__name__}:UnprofiledBackend"
    data: bytes
    path: Path
    sha1: str
    platform: str

    @classmethod
    def recognise(cls, data: bytes, path: Path, sha1: str) -> Self | None:
        platform = platform_of(data)
        return cls(data, path, sha1, platform) if platform else None

    @property
    def edition(self) -> Edition:
        return edition_titled(title_of(self.data))

    @property
    def description(self) -> str:
        return describe(self.path.name, len(self.data), self.data)

    def check_level(self, assist: str) -> None:
        if assist in self.edition.levels:
            return
        why = "which has no profile"
        if profile := profile_claimed(self.data):
            differences = what_differs(self.data, profile)
            why = f"with SHA-1 {self.sha1}, and differs from the profile in {differences}"
        raise UserError(f"{self.path.name} is {self.description}, {why}; play it with --assist buttons")


def edition_titled(title: str) -> Edition:
    """The title comes from a header or from somebody else's run, so only its plain characters are kept."""
    title = re.sub(r"[^\w &'.!-]", "", title)[:_MAX_TITLE_LENGTH].strip() or "untitled"
    name = camel(title.removeprefix("Pokémon ")).lower() or "untitled"
    return Edition(name, title, levels=("buttons",))


class UnprofiledBackend(ButtonsBackend):
    wait_label, wait_frames = "press nothing for 3 seconds", WAIT_FRAMES

    def __init__(self, cartridge: AnyCartridge, save: bytes | None) -> None:
        super().__init__(cartridge)
        self.console = Controller(EMULATORS[cartridge.platform](cartridge.data, save))
        self._frame: Image.Image | None = None
        self._before: Image.Image | None = None

    def start(self, seed: int) -> None:
        self.idle(BOOT_FRAMES + seed)

    def begin(self) -> None:
        self._before = self.screen()

    def press(self, button: str) -> str:
        self.console.hold(self.console.emulator.buttons[button], PRESS_FRAMES)
        self.idle(FRAMES_AFTER_PRESS)
        return ""

    def idle(self, frames: int) -> None:
        self.console.hold(0, frames)
        self._frame = None

    def screen(self, held: int = 0) -> Image.Image:
        self._frame = self._frame or super().screen(held)
        return self._frame

    def report(self, outcome: Outcome) -> Outcome:
        """A screen that is new is the only progress that can be told without memory."""
        seen = SEEN(_fingerprint(self.screen()))
        changes = (Change("story", "", 1, ""),) if self._before and not self.harness_state.get(seen) else ()
        self.harness_state.set(seen, True)
        detail = "the screen is as it was" if self.screen() == self._before else ""
        return replace(outcome, detail=detail, changes=changes)


def _fingerprint(frame: Image.Image) -> int:
    """Coarse, so that a blinking cursor or a waving flower seldom changes it."""
    thumbnail = frame.resize(_THUMBNAIL, Image.Resampling.BOX).tobytes()
    return zlib.crc32(bytes(value * _SHADES // 256 for value in thumbnail))
