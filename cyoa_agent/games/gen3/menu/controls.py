"""The buttons for the options, the bag, the party, Fly, marts and saving, joined with all the others."""

from cyoa_agent.emulator.inputs import LEFT, RIGHT, A, B
from cyoa_agent.games.gen3.menu.battle_controls import BattleControls
from cyoa_agent.games.gen3.menu.cursors import MENUS
from cyoa_agent.games.gen3.menu.entries import text_at
from cyoa_agent.games.gen3.menu.pc import PC_MENUS, PcControls
from cyoa_agent.games.gen3.menu.prompts import PromptControls
from cyoa_agent.games.gen3.menu.waits import ABANDON, PAGES
from cyoa_agent.levels.backend import Interrupted, Screen, Stall, Wait
from cyoa_agent.levels.pokemon import ItemKind
from cyoa_agent.support.errors import UserError

_CLOSED_UNASKED = {*MENUS, *PC_MENUS, Screen.FLY, Screen.VENDING, Screen.BET, Screen.OPTIONS}
_OPTIONS, _OPTIONS_MASK, _OPTIONS_WANTED = 0x14, 0x0607, 0x0602
_SETTINGS = (2, 1, 1)
"""The first lines of the options: fast text, no battle scenes, and the Set style."""
_OPTIONS_CURSOR = 14
_SWITCH, _ITEM, _TAKE, _MAIL, _TAKE_MAIL, _FIRST_FIELD_MOVE = 1, 3, 5, 6, 7, 18
"""Entries of a party member's menus."""
_ACTIONS, _MAX_ACTIONS = 15, 8
_FIELD_MOVES = 12
_MOST_AT_ONCE = 99
_REGIONS = (
    "sRegionMapSections_Kanto",
    "sRegionMapSections_Sevii123",
    "sRegionMapSections_Sevii45",
    "sRegionMapSections_Sevii67",
)
_MAP_WIDTH, _MAP_HEIGHT, _SECTIONS, _FIRST_SECTION = 22, 15, 108, 0x58
_NO_SECTION = 0xC5


class Gen3Controls(BattleControls, PcControls, PromptControls):
    def advance(self) -> Wait:
        """The options are in the Start menu, so they are set as soon as the player is free."""
        if super().advance().kind is Screen.OVERWORLD and not self._has_options():
            self._set_options()
        return self.console.wait

    def _has_options(self) -> bool:
        return (
            self.state.number(self.behind("gSaveBlock2Ptr", _OPTIONS), 2) & _OPTIONS_MASK == _OPTIONS_WANTED
        )

    def _set_options(self) -> None:
        self.open("options")
        self.expect(Screen.OPTIONS)
        lines = self.behind("sOptionMenuPtr")
        for line, setting in enumerate(_SETTINGS):
            self.steer(lambda: self.state.number(lines + _OPTIONS_CURSOR), line)
            self.steer(lambda: self.state.number(lines + 2 * line), setting, LEFT, RIGHT)  # noqa: B023
        self.press(B)
        if not self._has_options():
            raise Stall("the options did not take")
        self.back_out()

    def open_options(self) -> bool:
        return False

    def dismiss(self) -> bool:
        if self.at(*_CLOSED_UNASKED) or self.console.wait == ABANDON:
            self.press(B)
        elif self.at(Screen.INTRO) or self.console.wait == PAGES:
            self.press(A)
        else:
            return False
        return True

    def save_game(self) -> None:
        if not self.at(Screen.OVERWORLD):
            raise UserError("the game saves only while the player is free to walk; choose an overworld turn")
        if self.state.events() >> self.symbols["FLAG_SYS_SAFARI_MODE"] & 1:
            raise UserError("the game does not save during a Safari game; choose another turn")
        self.open("save")
        while self.at(Screen.YES_NO):
            self.answer(yes=True)
        self.back_out()

    def redraw(self) -> None:
        """This game's map is never drawn wrongly."""

    def _open_bag(self) -> None:
        if not self.at(Screen.LIST):
            self.open("bag")

    def use_item(self, item: ItemKind, slot: int | None = None, move: int | None = None) -> None:
        self._open_bag()
        self.pick_item(item)
        if slot is not None and self.at(Screen.PARTY):  # Sacred Ash is for everyone.
            self.pick_member(slot)
        if move is not None:
            self.pick_move(move)
        if self.console.wait == Wait(Screen.PARTY):  # It stays open after some refusals.
            self.press(B)

    def teach(self, item: ItemKind, slot: int) -> None:
        self.use_item(item, slot)

    def _do_with(self, item: ItemKind, entry: int) -> None:
        """Choose an entry of the item's menu, counting from its end: a ball's lacks Use."""
        self._open_bag()
        self.select_item(item)
        self.pick_at(Screen.USE_TOSS, self.byte("menu.sMenu", 4) + 1 + entry)

    def toss(self, item: ItemKind, count: int) -> None:
        self._do_with(item, -2)
        self.pick_quantity(count)
        self.answer(yes=True)

    def give_item(self, item: ItemKind, slot: int) -> None:
        self._do_with(item, -3)
        self.pick_member(slot)
        if self.at(Screen.YES_NO):
            self.answer(yes=True)

    def take_item(self, slot: int) -> None:
        """Mail goes into the bag too, and not to the PC, which loses its message."""
        item = self.state.party()[slot].item
        is_mail = item and self.symbols["ITEM_ORANGE_MAIL"] <= item.id <= self.symbols["ITEM_RETRO_MAIL"]
        self._open_member(slot, _MAIL if is_mail else _ITEM)
        self._pick_action(_TAKE_MAIL if is_mail else _TAKE)
        if is_mail:
            self.answer(yes=False)
            self.answer(yes=True)

    def _open_member(self, slot: int, action: int) -> None:
        if not self.at(Screen.PARTY):
            self.open("party")
        self.pick_member(slot)
        self._pick_action(action)

    def _pick_action(self, action: int) -> None:
        self.expect(Screen.MEMBER)
        actions = self.state.read(self.behind("sPartyMenuInternal", _ACTIONS), _MAX_ACTIONS + 1)
        if action not in actions[: actions[-1]]:
            self.back_out()
            raise Interrupted("the game does not offer that for this Pokémon")
        self.pick(actions.index(action))

    def use_field_move(self, move: str, slot: int) -> None:
        numbers = self.state.unpack(f"{_FIELD_MOVES}H", self.symbols["sFieldMoves"])
        self._open_member(slot, _FIRST_FIELD_MOVE + [self.tables.moves[n].name for n in numbers].index(move))
        if self.at(Screen.YES_NO):
            self.answer(yes=True)

    def swap(self, one: int, other: int) -> None:
        self._open_member(one, _SWITCH)
        self.pick_member(other)

    def _region(self, section: int) -> bytes:
        """The section of each square of the page of the Town Map that shows this one."""
        pages = [self.state.read(self.symbols[name], _MAP_WIDTH * _MAP_HEIGHT) for name in _REGIONS]
        return next((page for page in pages if section in page), pages[0])

    def read_town_map(self) -> list[str]:
        self.expect(Screen.TOWN_MAP)
        sections = sorted({*self._region(self.byte("gMapHeader", 0x14))} - {_NO_SECTION})
        names = (self.symbols["sMapNames"] + 4 * (section - _FIRST_SECTION) for section in sections)
        return [text_at(self.state, self.state.pointer(name)) for name in names]

    def fly_to(self, town: int) -> None:
        self.expect(Screen.FLY)
        places = self.state.records("BB?", self.symbols["sMapFlyDestinations"], _SECTIONS)
        section = _FIRST_SECTION + list(places).index((*divmod(town, 256), True))
        y, x = divmod(self._region(section).index(section), _MAP_WIDTH)
        cursor = self.behind("sMapCursor")
        self.steer(lambda: self.state.number(cursor), x, LEFT, RIGHT)
        self.steer(lambda: self.state.number(cursor + 2), y)
        self.press(A)

    def buy(self, index: int, count: int) -> None:
        if self.at(Screen.MART):
            self.pick(0)
        for done in range(0, count, _MOST_AT_ONCE):
            self.pick_at(Screen.LIST, index)
            self.pick_quantity(min(_MOST_AT_ONCE, count - done))
            self.answer(yes=True)

    def sell(self, item: ItemKind, count: int) -> None:
        if self.at(Screen.MART):
            self.pick(1)
        for done in range(0, count, _MOST_AT_ONCE):
            self.select_item(item)
            self.pick_quantity(min(_MOST_AT_ONCE, count - done))
            self.answer(yes=True)
