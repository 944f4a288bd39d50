"""Pressing an emulator's buttons, and keeping the log of it."""

from cyoa_agent.emulator.base import Emulator
from cyoa_agent.emulator.inputs import format_inputs


class Controller:
    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator
        self._spans: list[tuple[int, int]] = []
        self.frames = 0
        """Since power-on."""

    def hold(self, buttons: int, frames: int = 1) -> None:
        if not frames:
            return
        self._emulator.hold(buttons, frames)
        self.frames += frames
        if self._spans and self._spans[-1][0] == buttons:
            frames += self._spans.pop()[1]
        self._spans.append((buttons, frames))

    def take_inputs(self) -> str:
        """The input log since this was last called."""
        spans, self._spans = self._spans, []
        return format_inputs(spans)
