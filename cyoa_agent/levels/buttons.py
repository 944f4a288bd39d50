"""The buttons level: a picture of the screen, and one press. Also the least that a backend must supply."""

import time
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Protocol

from PIL.Image import Image

from cyoa_agent.core.decision import Decision, Kind, Row
from cyoa_agent.core.outcome import Outcome, OutcomeStatus
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.view import View
from cyoa_agent.core.vocabulary import Vocabulary
from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.inputs import format_inputs
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Stall
from cyoa_agent.levels.picture import enlarged
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.harness_state import HarnessState, Key

_BUTTON_ORDER = ("A", "B", "Up", "Down", "Left", "Right", "Start", "Select", "L", "R")


class Controller:
    """Presses an emulator's buttons, and keeps the input log."""

    key: ClassVar[Key[Any]] = keys.FRAMES
    """Where `to_data` is stored with each commit."""

    def __init__(self, emulator: Emulator) -> None:
        self.emulator = emulator
        emulator.stop_drawing()
        self.frames = self._logged = 0
        self._spans: list[tuple[int, int]] = []

    def hold(self, buttons: int, frames: int = 1) -> None:
        if frames:
            self.emulator.hold(buttons, frames)
            self.frames += frames
            self._log(buttons)

    def _log(self, buttons: int) -> None:
        """These buttons were down in the frames that are not logged yet."""
        frames, self._logged = self.frames - self._logged, self.frames
        if self._spans and self._spans[-1][0] == buttons:
            frames += self._spans.pop()[1]
        if frames:
            self._spans.append((buttons, frames))

    def take_inputs(self) -> str:
        """The input log since this was last called."""
        spans, self._spans = self._spans, []
        return format_inputs(spans)

    def to_data(self) -> Any:
        """What it knows beyond the emulator's state, as JSON."""
        return self.frames

    def frames_in(self, data: Any) -> int:
        return int(data)

    def restore(self, data: Any) -> None:
        self.frames = self._logged = self.frames_in(data)


class LoadedRom(Protocol):
    """What the levels know of a cartridge."""

    data: bytes

    @property
    def title(self) -> str: ...


class ButtonsBackend(ABC):
    """One running game. Its constructor takes the cartridge and a battery save, and runs no frame.

    An action is `begin`, some presses, `run_on` and `report`. What is asked between actions presses nothing.
    """

    console: Controller
    """Every frame goes through it."""
    wait_label = ""
    """That of the `wait` row. With none, there is no such row."""
    wait_frames = 0
    frames_to_draw = 2
    """After which a state that has been loaded is on the screen."""

    def __init__(self, cartridge: LoadedRom) -> None:
        self.cartridge = cartridge
        self.harness_state = HarnessState()
        """All that a replay of the buttons would not restore must be kept here."""
        self._copy: Emulator | None = None
        """A second emulator, in which to look ahead without changing the game."""

    def attach(self) -> None:  # noqa: B027
        """Get ready to play, now that `harness_state` holds the options and any replay is over."""

    @abstractmethod
    def start(self, seed: int) -> None:
        """Play from power-on, with `seed` idle frames on the way."""

    def begin(self) -> None:  # noqa: B027
        """Note what `report` will compare with."""

    @abstractmethod
    def press(self, button: str) -> str:
        """Press one of the emulator's buttons. Gives what there is to say of it, if anything."""

    @abstractmethod
    def idle(self, frames: int) -> None: ...

    def run_on(self) -> None:  # noqa: B027
        """Play on to where the player is needed, if a press leaves the game short of that."""

    def recover(self) -> None:  # noqa: B027
        """After a `Stall`, get back to where the player can go on."""

    def report(self, outcome: Outcome) -> Outcome:
        """Add what was heard, gained and lost since `begin`."""
        return outcome

    def kind(self) -> Kind:
        return "menu"

    def view(self) -> View:
        return View()

    def notes(self) -> list[str]:
        return []

    def vocabulary(self) -> Vocabulary:
        return Vocabulary()

    def battery(self) -> bytes:
        """Save through the game's own menu, and give the battery save."""
        raise UserError(f"the harness cannot save {self.cartridge.title}")

    def screen(self, held: int = 0) -> Image:
        """Drawn by the copy, since the game is played without rendering."""
        if self._copy is None:
            self._copy = type(self.console.emulator)(self.cartridge.data)
        self._copy.load_state(self.console.emulator.save_state())
        self._copy.hold(held, self.frames_to_draw, render=True)
        return self._copy.screen()

    def close(self) -> None:
        if self._copy:
            self._copy.close()
        self.console.emulator.close()


class ButtonsLevel:
    def __init__(self, backend: ButtonsBackend) -> None:
        self.backend, self._stored = backend, backend.harness_state
        self.menu_begun = 0.0

    def decision(self) -> Decision:
        return self._showing(enlarged(self.backend.screen()))

    def _showing(self, image: bytes) -> Decision:
        backend, buttons = self.backend, self.backend.console.emulator.buttons
        rows = [Row("press", name) for name in _BUTTON_ORDER if name.lower() in buttons]
        if backend.wait_label:
            rows.append(Row("wait", label=backend.wait_label))
        notes, words = tuple(backend.notes()), backend.vocabulary()
        return Decision(
            backend.kind(), backend.view(), tuple(rows), notes=notes, image=image, vocabulary=words
        )

    def perform(self, chosen: Selection) -> Outcome:
        try:
            return Outcome(chosen.row.id, *self._carry_out(chosen), chosen.text)
        except Stall as stall:
            self.backend.recover()
            return Outcome(
                chosen.row.id, "failed", f"the harness stalled: {stall}", chosen.text, stalled=True
            )

    def _carry_out(self, chosen: Selection) -> tuple[OutcomeStatus, str]:
        if chosen.row.verb == "press":
            return "done", self.backend.press(chosen.row.target.lower())
        self.backend.idle(self.backend.wait_frames)
        return "done", ""

    def run_on(self, outcome: Outcome) -> Outcome:
        self.backend.run_on()
        outcome = self.backend.report(outcome)
        self.menu_begun = time.process_time()
        return outcome
