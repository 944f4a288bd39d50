"""The buttons that work a battle's menus."""

from typing import Literal

from cyoa_agent.emulator.inputs import DOWN, LEFT, RIGHT, UP, A
from cyoa_agent.games.gen3.battle.state import chooser, screen_order
from cyoa_agent.games.gen3.menu.cursors import Cursors
from cyoa_agent.levels.backend import Screen, Stall
from cyoa_agent.levels.pokemon import ItemKind

_COMMANDS = ("fight", "bag", "party", "run")
_SAFARI_COMMANDS = ("ball", "bait", "rock")
_BATTLERS = 4


class BattleControls(Cursors):
    def _pick_corner(self, cursors: str, corner: int) -> None:
        """Of a menu of two by two, in which each Pokémon has a cursor. The last corners may be empty."""
        number = chooser(self.state)
        if self.byte(cursors, number) >> 1 > corner >> 1:
            self.press(UP)
        self.steer(lambda: self.byte(cursors, number) & 1, corner & 1, LEFT, RIGHT)
        self.steer(lambda: self.byte(cursors, number), corner, UP, DOWN)
        self.press(A)

    def _command(self, corner: int) -> None:
        self.expect(Screen.BATTLE)
        self._pick_corner("gActionSelectionCursor", corner)

    def fight(self, move: int | None, target: int | None = None) -> None:
        """Under Encore, or with no move left, the game does not ask which."""
        self._command(_COMMANDS.index("fight"))
        if move is not None and self.at(Screen.MOVES):
            self._pick_corner("gMoveSelectionCursor", move)
        if self.at(Screen.TARGET):
            self._pick_target(target)

    def _pick_target(self, target: int | None) -> None:
        for _ in range(_BATTLERS):
            if target in (None, self.byte("gMultiUsePlayerCursor")):
                self.press(A)
                return
            self.press(RIGHT)
        raise Stall("the cursor never reached the target")

    def switch(self, slot: int) -> None:
        if self.at(Screen.BATTLE):
            self._command(_COMMANDS.index("party"))
        elif self.at(Screen.YES_NO):
            self.answer(yes=True)
        self.pick_member(screen_order(self.state).index(slot))
        self.pick_at(Screen.SWITCH_STATS, 0)

    def run(self) -> None:
        if self.at(Screen.YES_NO):
            self.answer(yes=False)
        else:
            self._command(_COMMANDS.index("run"))

    def use_in_battle(self, item: ItemKind, slot: int | None, move: int | None) -> None:
        self._command(_COMMANDS.index("bag"))
        self.pick_item(item)
        if slot is not None:
            self.pick_member(screen_order(self.state).index(slot))
        if move is not None:
            self.pick_move(move)

    def throw_on_safari(self, what: Literal["ball", "rock", "bait"]) -> None:
        self._command(_SAFARI_COMMANDS.index(what))
