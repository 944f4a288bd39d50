"""The recording and restoring of a game that is played without hooks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cyoa_agent.emulator import emulator_for
from cyoa_agent.emulator.inputs import last_frames, parse_inputs
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.games.game import Game
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.levels.manual.controller import Controller
from cyoa_agent.support.harness_state import HarnessState, Key

if TYPE_CHECKING:
    from PIL.Image import Image

FRAMES = Key[int]("frames")
_FRAMES_TO_DRAW = 2


class RecordedGame(Game):
    """A subclass presses through `_controller`, and keeps what buttons cannot restore in `_harness_state`."""

    def __init__(self, cartridge: AnyCartridge, save: bytes | None) -> None:
        super().__init__(cartridge, save)
        self._emulator = emulator_for(cartridge.platform)(cartridge.data, save)
        self._copy = emulator_for(cartridge.platform)(cartridge.data)
        """For looking ahead without changing the game."""
        self._controller = Controller(self._emulator)
        self._harness_state = HarnessState()

    def _replay(self, checkpoint: Checkpoint | None, commits: Iterable[Commit]) -> None:
        if checkpoint:
            self._emulator.load_state(checkpoint.state)
            self._harness_state.apply(checkpoint.memory)
        for commit in commits:
            before = self._harness_state.get(FRAMES, 0)
            self._harness_state.apply(commit.changes)
            # A checkpoint that was taken between two commits holds the start of the second already.
            for span in last_frames(parse_inputs(commit.inputs), self._harness_state.get(FRAMES, 0) - before):
                self._emulator.hold(*span)
        self._controller.frames = self._harness_state.get(FRAMES, 0)

    def _screen(self) -> "Image":
        """Drawn by the copy, since a game that has just been restored has drawn nothing."""
        self._copy.load_state(self._emulator.save_state())
        self._copy.hold(0, _FRAMES_TO_DRAW, render=True)
        return self._copy.screen()

    def commit(self) -> Commit:
        self._harness_state.set(FRAMES, self.frames)
        return Commit(self._controller.take_inputs(), self._harness_state.take_changes())

    def checkpoint(self) -> Checkpoint:
        memory = self._harness_state.everything() | {str(FRAMES): self.frames}
        return Checkpoint(self._emulator.save_state(), memory)

    def state_hash(self) -> str:
        return self._emulator.state_hash()

    @property
    def frames(self) -> int:
        return self._controller.frames

    def close(self) -> None:
        self._copy.close()
        self._emulator.close()
