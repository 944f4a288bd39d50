"""The picture that goes with a decision. The game is played without rendering, so a copy draws it."""

from cyoa_agent.emulator.inputs import B
from cyoa_agent.emulator.pyboy import PyBoyEmulator
from cyoa_agent.games.gen1.navigator.grid import ScreenGrid
from cyoa_agent.games.gen1.navigator.press import console_of
from cyoa_agent.levels.backend import Screen
from cyoa_agent.levels.manual.annotations import Annotations
from cyoa_agent.levels.manual.overlay import draw_overlay, enlarged
from cyoa_agent.levels.menu.tasks import Context

_FRAMES_TO_SHOW = 4
"""The game copies a third of its tiles to the screen in each frame."""


class Camera:
    """Runs a second emulator a few frames ahead, so that taking a picture changes nothing in the game."""

    def __init__(self, ctx: Context, data: bytes, draws_grid: bool) -> None:
        self._ctx = ctx
        self._draws_grid = draws_grid
        self._copy = PyBoyEmulator(data)

    def screenshot(self) -> bytes:
        """A PNG."""
        ctx = self._ctx
        in_overworld = ctx.at(Screen.OVERWORLD)
        self._copy.load_state(console_of(ctx).emulator.save_state())
        brake = B if in_overworld else 0  # On a slope the player would roll away.
        self._copy.hold(brake, _FRAMES_TO_SHOW, render=True)
        frame = self._copy.screen()
        if self._draws_grid and in_overworld:
            grid, annotations = ScreenGrid(ctx), Annotations(ctx.harness_state)
            labels = annotations.labels(ctx.state.map_id())
            return draw_overlay(frame, grid, annotations.visited_squares(grid), labels)
        return enlarged(frame)

    def close(self) -> None:
        self._copy.close()
