"""What the harness needs from an emulator to record, resume, replay and show a run."""

import sys
from abc import abstractmethod
from collections.abc import Mapping
from importlib import metadata
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from cyoa_agent.emulator.inputs import parse_inputs
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import command_line

if TYPE_CHECKING:
    from PIL.Image import Image


class Emulator(Protocol):
    """A deterministic machine: the ROM, the battery save, `settings` and the buttons decide all it does."""

    name: ClassVar[str]
    requirement: ClassVar[str]
    """What to give `pip install` if it does not load."""
    buttons: ClassVar[Mapping[str, int]]
    """Each button's bit, by name. `inputs` gives each bit its letter in the input log."""
    frames_per_second: ClassVar[float]
    is_monochrome: ClassVar[bool]
    """Whether the screen has only four greys, which the viewer tints."""

    @abstractmethod
    def __init__(self, rom: bytes, save: bytes | None = None) -> None:
        """Power on, with `save` in the cartridge's battery-backed RAM."""

    @classmethod
    @abstractmethod
    def settings(cls) -> dict[str, Any]:
        """Its version and options. A run records them, and loads saved states only while they match."""

    @classmethod
    def difference_from(cls, recorded: Mapping[str, Any]) -> str:
        """How a run's `settings` differ from the present ones, and what to do about it if that is known."""
        return f"it was played on {recorded}, and this is {cls.settings()}"

    def stop_drawing(self) -> None:
        """Nothing will be rendered from now on, which may save time. The game runs as it would have."""
        return

    @abstractmethod
    def hold(self, buttons: int, frames: int, render: bool = False) -> None:
        """Run with exactly these buttons down. With `render`, the last frame is drawn."""

    def play(self, inputs: str) -> None:
        """Replay a line of the input log."""
        for buttons, frames in parse_inputs(inputs):
            self.hold(buttons, frames)

    @abstractmethod
    def screen(self) -> "Image":
        """The last frame that was drawn, in RGB, at the machine's own size."""

    @abstractmethod
    def state_hash(self) -> str:
        """A digest of the game's memory. Rendering, and saving and loading a state, must not change it."""

    @abstractmethod
    def save_state(self) -> bytes:
        """All that is needed to go on from this frame, the buttons that are down included."""

    @abstractmethod
    def load_state(self, state: bytes) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


def check_version(name: str, package: str, version: str) -> None:
    """Another version may time the game differently, and a run would record it as this one."""
    try:
        installed = metadata.version(package)
    except metadata.PackageNotFoundError:
        installed = "none"
    if installed != version:
        fix = command_line(sys.executable, "-m", "pip", "install", f"{package}=={version}")
        raise UserError(f"{name} {version} is needed, but {installed} is installed; run `{fix}`")
