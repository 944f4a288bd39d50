"""The buttons for the PC. Pokémon are moved in its `Move Pokémon` program, which can do every errand."""

from typing import Literal

from cyoa_agent.emulator.inputs import LEFT, RIGHT, START, UP, A, B
from cyoa_agent.games.gen3.memory import BOXED_SIZE
from cyoa_agent.games.gen3.menu.cursors import Cursors
from cyoa_agent.levels.backend import Interrupted, PcProgram, Screen
from cyoa_agent.levels.pokemon import ItemKind

PC_MENUS = (Screen.PC, Screen.PC_OWN, Screen.PC_ITEMS, Screen.PC_BOXES, Screen.PC_BOX, Screen.PC_MEMBER)
BOX_SIZE = 30
_COLUMNS = 6
_BOXES, _OWN, _RATING = range(3)
"""The entries of the first menu."""
_MOVE_POKEMON = 2
_TO_OR_FROM_PARTY, _RELEASE = 2, 4
"""In the menu of one Pokémon."""
_IN_BOX, _ON_TITLE = 0, 2
"""Where the hand is."""
_CHOSEN_BOX = 0x244
_HAS_SPECIES_AT, _HAS_SPECIES = 19, 2


class PcControls(Cursors):
    def open_pc(self, program: PcProgram) -> None:
        """The PC at home opens on the player's own menu."""
        if program == "rating":
            self.pick_at(Screen.PC, _RATING)
            self.answer(yes=True)
            return
        self.console.dialogue.enter_menu(since=2)
        if program == "boxes":
            self.pick_at(Screen.PC, _BOXES)
            self.pick_at(Screen.PC_BOXES, _MOVE_POKEMON)
            return
        if self.at(Screen.PC):
            self.pick(_OWN)
        self.pick_at(Screen.PC_OWN, 0)
        self.pick_at(Screen.PC_ITEMS, ("take", "store").index(program))

    def close_pc(self) -> None:
        self.close(Screen.LIST, *PC_MENUS)

    def _to_title(self) -> None:
        self.expect(Screen.PC_BOX)
        if self.byte("sCursorArea") != _ON_TITLE:
            self.press(START)

    def change_box(self, box: int) -> None:
        self._to_title()
        self.steer(self.state.box_number, box, LEFT, RIGHT)

    def _hand(self) -> int:
        return self.byte("sCursorPosition")

    def move_pokemon(self, errand: Literal["deposit", "withdraw", "release"], slot: int) -> None:
        box = self.state.box_number()
        had = len(self.state.boxes()[box])
        if errand == "deposit":
            self._deposit(slot, box)
        else:
            self._point_at(slot, box)
            self.press(A)
            self.pick_at(Screen.PC_MEMBER, _RELEASE if errand == "release" else _TO_OR_FROM_PARTY)
            if self.at(Screen.YES_NO):
                self.answer(yes=True)
        if errand != "withdraw" and len(self.state.boxes()[box]) == had:
            self.close_pc()
            why = (
                "it holds mail"
                if errand == "deposit"
                else "it is an egg, or the last that knows Surf or Dive"
            )
            raise Interrupted(f"the PC refused: {why}")

    def _deposit(self, slot: int, box: int) -> None:
        """The button that shows the party is above the box's title."""
        self._to_title()
        self.press(UP)
        self.press(A)
        self.steer(self._hand, slot)
        self.press(A)
        self.pick_at(Screen.PC_MEMBER, _TO_OR_FROM_PARTY)
        if self.at(Screen.PC_BOXES):
            chosen = self.behind("sChooseBoxMenu", _CHOSEN_BOX)
            self.steer(lambda: self.state.number(chosen), box, LEFT, RIGHT)
            self.press(A)
        self.press(B)

    def _point_at(self, slot: int, box: int) -> None:
        """A box may have gaps, which `slot` does not count."""
        first = self.behind("gPokemonStoragePtr", 4 + BOXED_SIZE * BOX_SIZE * box + _HAS_SPECIES_AT)
        taken = [n for n in range(BOX_SIZE) if self.state.number(first + BOXED_SIZE * n) & _HAS_SPECIES]
        self.steer(lambda: -self.byte("sCursorArea"), _IN_BOX)
        self.steer(lambda: self._hand() % _COLUMNS, taken[slot] % _COLUMNS, LEFT, RIGHT)
        self.steer(self._hand, taken[slot])

    def move_item(self, errand: PcProgram, item: ItemKind, count: int) -> None:
        if errand == "store":
            self.select_item(item)
        else:
            self.pick_at(Screen.LIST, [stack.item for stack in self.state.items("stored_items")].index(item))
            self.pick_at(Screen.USE_TOSS, 0)
        self.pick_quantity(count)
