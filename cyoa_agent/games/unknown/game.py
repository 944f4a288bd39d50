"""The `Game` of a cartridge with no profile: a picture, and one press or a wait. No memory is read."""

import zlib
from collections.abc import Sequence
from functools import cached_property

from PIL import Image

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Change, Outcome
from cyoa_agent.core.view import View
from cyoa_agent.games.recorded import RecordedGame
from cyoa_agent.levels import keys
from cyoa_agent.levels.manual.grid import press_rows
from cyoa_agent.levels.manual.overlay import enlarged
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.harness_state import KeyFamily

PRESS_FRAMES = 8
"""Long enough to turn and take one step in a game that walks by tiles, and too short for a second."""
FRAMES_AFTER_PRESS = 32
WAIT_FRAMES = 180
BOOT_FRAMES = 120
SEEN = KeyFamily[bool]("seen")
"""By its `_fingerprint`, each screen that has been shown."""
_THUMBNAIL, _SHADES = (5, 4), 8


class UnprofiledGame(RecordedGame):
    def _start(self, seed: int, assist: str, advice: Sequence[str], text_advance: bool) -> None:
        if advice:
            raise UserError(f"advice needs a profile, and {self.cartridge.edition.title} has none")
        self._harness_state.set(keys.ASSIST, assist)
        self.idle(BOOT_FRAMES + seed)
        self._is_new_screen()

    @cached_property
    def _frame(self) -> Image.Image:
        return self._screen()

    @cached_property
    def _decision(self) -> Decision:
        rows = (*press_rows(self._emulator.buttons), Row("wait", label="press nothing for 3 seconds"))
        return Decision("menu", View(), rows, image=enlarged(self._frame))

    def decision(self) -> Decision:
        return self._decision

    def choose(self, action: str | int, value: str | int | None = None) -> Outcome:
        row, _ = self.decision().select(action, value)
        before = self._frame
        if row.verb == "press":
            self._controller.hold(self._emulator.buttons[row.target.lower()], PRESS_FRAMES)
        self.idle(FRAMES_AFTER_PRESS if row.verb == "press" else WAIT_FRAMES)
        detail = "the screen is as it was" if self._frame == before else ""
        changes = (Change("story", "", 1, ""),) if self._is_new_screen() else ()
        return Outcome(row.id, "done", detail, changes=changes)

    def idle(self, frames: int) -> None:
        self._controller.hold(0, frames)
        for cached in ("_frame", "_decision"):
            vars(self).pop(cached, None)

    def _is_new_screen(self) -> bool:
        """The only progress that can be told without memory. The screen is not new a second time."""
        key = SEEN(_fingerprint(self._frame))
        is_new = not self._harness_state.get(key)
        self._harness_state.set(key, True)
        return is_new


def _fingerprint(frame: Image.Image) -> int:
    """Coarse, so that a blinking cursor or a waving flower seldom changes it."""
    thumbnail = frame.resize(_THUMBNAIL, Image.Resampling.BOX).tobytes()
    return zlib.crc32(bytes(value * _SHADES // 256 for value in thumbnail))
