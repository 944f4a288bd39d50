"""The buttons that work Generation 1's menus."""

from collections.abc import Callable
from typing import Literal

from cyoa_agent.emulator.inputs import BUTTONS, DOWN, LEFT, RIGHT, SELECT, START, UP, A, B
from cyoa_agent.games.gen1.console import Gen1Console
from cyoa_agent.games.gen1.rom.reader import from_bcd
from cyoa_agent.games.gen1.state.ram import SCREEN_HEIGHT
from cyoa_agent.levels.backend import Controls, Interrupted, ItemStore, Offer, PcProgram, Screen, Stall, Topic
from cyoa_agent.levels.pokemon import ItemKind, Move, Species
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import camel

_MAX_PRESSES = 200
_MENUS = (
    Screen.START, Screen.LIST, Screen.PARTY, Screen.MEMBER, Screen.USE_TOSS, Screen.QUANTITY, Screen.MOVES,
    Screen.SWITCH_STATS, Screen.TOWN_MAP,
)  # fmt: skip
_PC_PROGRAMS = (Screen.PC_BOXES, Screen.PC_ITEMS)
"""The menus that the first entries of a PC's main menu lead to."""
_PC_MENUS = (Screen.PC, *_PC_PROGRAMS, Screen.PC_MEMBER, Screen.PC_BOX)
_CLOSED_UNASKED = {*_MENUS, *_PC_MENUS, Screen.FLY, Screen.BET, Screen.VENDING, Screen.PRINTER, Screen.FORGET}
"""Leaving the list of moves to forget leads back to the question whether to learn the move."""
_BOX_ERRANDS = ("withdraw", "deposit", "release", "change")
_ITEM_ERRANDS = ("take", "store", "toss")
_CORNERS = {"fight": (False, 0), "item": (False, 1), "party": (True, 0), "run": (True, 1)}
"""Of the battle menu: whether each is on the right, and its row."""
_SAFARI_CORNERS = {"ball": "fight", "rock": "item", "bait": "party"}
_BOARD_COLUMNS = (1, 6)
_BOARD_WORD = 4
_PRIZES = 3
_MAX_BET = 3


class Gen1Controls(Controls):
    console: Gen1Console

    def __init__(self, console: Gen1Console) -> None:
        self.console = console
        self.on_overworld = lambda: None
        self._reader = console.reader
        self._cartridge = self._reader.cartridge
        self._profile = self._cartridge.profile

    def dismiss(self) -> bool:
        kind, topic = self.console.wait
        if kind in _CLOSED_UNASKED or (kind, topic) == (Screen.YES_NO, Topic.ABANDON):
            self.press(B)
        elif kind in (Screen.INTRO, Screen.CONTINUE, Screen.WHEELS):
            self.press(A)
        elif (kind, topic) == (Screen.YES_NO, Topic.PAGES):
            self.answer(yes=True)
        elif kind is Screen.OPTIONS:
            self._set_options()
        else:
            return False
        return True

    def entries(self) -> list[str]:
        reader = self._reader
        top, left = reader.byte("menu_top"), reader.byte("menu_left")
        spacing = 1 if reader.flag("single_spaced") else 2
        rows = (top + spacing * index for index in range(reader.byte("cursor_last") + 1))
        return [reader.screen_row(row, left + 1).strip() if row < SCREEN_HEIGHT else "" for row in rows]

    def _cursor(self) -> int:
        scroll = self._reader.optional_byte("list_scroll") if self.at(Screen.LIST) else 0
        return self._reader.byte("cursor") + (scroll or 0)

    def pick(self, index: int) -> None:
        kind = self.console.wait.kind
        if kind is Screen.PARTY:
            self._check_present(index)
        for _ in range(_MAX_PRESSES):
            if self._cursor() == index:
                self.press(A)
                return
            self.press(DOWN if self._cursor() < index else UP)
            self.expect(kind)
        raise Stall(f"the cursor of the {kind} menu never reached entry {index}")

    def _check_present(self, slot: int) -> None:
        reader = self._reader
        if reader.follower_stays() and reader.is_follower(member := reader.party()[slot]):
            self.back_out()
            self.close_pc()
            raise Interrupted(
                f"{member.nickname} does not respond until it follows you again; go outside first"
            )

    def _pick_at(self, kind: Screen, index: int) -> None:
        self.expect(kind)
        self.pick(index)

    def answer(self, yes: bool) -> None:
        self._pick_at(Screen.YES_NO, 0 if yes else 1)

    def pick_move(self, move: int) -> None:
        """The cursor counts from 1 and wraps, so the last move is one press from the first."""
        self.expect(Screen.MOVES)
        count = self._reader.byte("cursor_last") - 1
        if count > 2 and {self._cursor(), move + 1} == {1, count}:
            self.press(UP if move else DOWN)
        self.pick(move + 1)

    def _pick_item(self, item: ItemKind, role: ItemStore = "bag") -> None:
        self._pick_at(Screen.LIST, [stack.item for stack in self._reader.items(role)].index(item))

    def _pick_quantity(self, count: int) -> None:
        """The number wraps, so this takes the shorter direction."""
        self.expect(Screen.QUANTITY)
        most = self._reader.byte("quantity_most")
        for _ in range(_MAX_PRESSES):
            if not (ahead := (count - self._reader.byte("quantity")) % most):
                self.press(A)
                return
            self.press(UP if ahead <= most // 2 else DOWN)
        raise Stall(f"the quantity never reached {count}")

    def _close(self, *kinds: Screen) -> None:
        for _ in range(_MAX_PRESSES):
            if not self.at(*kinds):
                return
            self.press(B)
        raise Stall(f"the {self.console.wait.kind} menu would not close")

    def back_out(self) -> None:
        self._close(*_MENUS)

    def open_options(self) -> bool:
        """The entries are Continue if there is a save, New Game, and Option."""
        options = self._profile.options
        if not options or self._reader.byte("options") == options.result:
            return False
        self.pick(self._reader.byte("cursor_last"))
        return True

    def _set_options(self) -> None:
        """A press with a mask is made only if those bits are wrong."""
        assert self._profile.options is not None, "this screen is opened only if the profile describes it"
        wanted = self._profile.options.result
        for name, mask in self._profile.options.presses:
            if not mask or (self._reader.byte("options") ^ wanted) & mask:
                self.press(BUTTONS[name])
        if self._reader.byte("options") != wanted:
            raise Stall("the options did not take")
        self.press(B)

    def _open(self, entry: str) -> None:
        """From the overworld, open the Start menu and choose `party`, `bag` or another entry."""
        self.expect(Screen.OVERWORLD)
        self.press(START)
        self.expect(Screen.START)
        self.console.dialogue.enter_menu()
        entries = [e for e in self._profile.start_menu if e != "pokedex" or self._reader.flag("has_pokedex")]
        self.pick(entries.index(entry))

    def save_game(self) -> None:
        """It asks a second question if the save file belongs to another player."""
        if self._profile.save is None:
            raise UserError(f"{self._profile.title} keeps no battery save; export the run without --save")
        if not self.at(Screen.OVERWORLD):
            raise UserError("the game saves only while the player is free to walk; choose an overworld turn")
        self._open("save")
        while self.at(Screen.YES_NO):
            self.answer(yes=True)
        self.back_out()

    def redraw(self) -> None:
        """With over ten sprites in sight, the game writes over the tiles that it checks each step against."""
        self.press(START)
        self.back_out()

    def _open_bag(self) -> None:
        if not self.at(Screen.LIST):
            self._open("bag")

    def use_item(self, item: ItemKind, slot: int | None = None, move: int | None = None) -> None:
        self._open_bag()
        self._pick_item(item)
        if self.at(Screen.USE_TOSS):
            self.pick(0)
        self._apply(slot, move)

    def _apply(self, slot: int | None, move: int | None) -> None:
        if slot is not None:
            self._pick_at(Screen.PARTY, slot)
        if move is not None:
            self.pick_move(move)

    def teach(self, item: ItemKind, slot: int) -> None:
        self.use_item(item)
        self.answer(yes=True)
        self._pick_at(Screen.PARTY, slot)

    def _remove(
        self, item: ItemKind, count: int, confirm: Callable[[int], None], role: ItemStore = "bag"
    ) -> None:
        """From an open list, a stack at a time. `confirm` goes from the chosen stack back to the list."""
        while count:
            part = min(count, next(stack.count for stack in self._reader.items(role) if stack.item is item))
            self._pick_item(item, role)
            confirm(part)
            count -= part

    def _agree(self, count: int) -> None:
        self._pick_quantity(count)
        self.answer(yes=True)

    def toss(self, item: ItemKind, count: int) -> None:
        def confirm(part: int) -> None:
            self._pick_at(Screen.USE_TOSS, 1)
            self._agree(part)

        self._open_bag()
        self._remove(item, count, confirm)

    def read_town_map(self) -> list[str]:
        """Up cycles through its places."""
        self.expect(Screen.TOWN_MAP)
        names: list[str] = []
        while len(names) < _MAX_PRESSES and (len(names) < 2 or names[-1] != names[0]):
            self.press(UP)
            names.append(self._reader.screen_row(0).strip())
        return names

    def _open_member(self, slot: int, entry: str) -> None:
        """Choose a party member, and then a field move's name or `switch`."""
        if not self.at(Screen.PARTY):
            self._open("party")
        self._pick_at(Screen.PARTY, slot)
        known = (known.move.name for known in self._reader.party()[slot].moves)
        entries = [name for name in known if name in self._profile.field_moves]
        self._pick_at(Screen.MEMBER, [*entries, "stats", "switch"].index(entry))

    def use_field_move(self, move: str, slot: int) -> None:
        self._open_member(slot, move)

    def swap(self, one: int, other: int) -> None:
        self._open_member(one, "switch")
        self._pick_at(Screen.PARTY, other)

    def fly_to(self, town: int) -> None:
        """The list starts at the first town, and Up goes to the next one visited."""
        self.expect(Screen.FLY)
        for _ in range((self._reader.towns_visited() & ((1 << town) - 1)).bit_count()):
            self.press(UP)
        self.press(A)

    def buy(self, index: int, count: int) -> None:
        if self.at(Screen.MART):
            self.pick(0)
        self._pick_at(Screen.LIST, index)
        self._agree(count)

    def sell(self, item: ItemKind, count: int) -> None:
        if self.at(Screen.MART):
            self.pick(1)
        self._remove(item, count, self._agree)

    def open_pc(self, program: PcProgram) -> None:
        """A PC that has only one program opens on it."""
        if program == "rating":
            self._pick_at(Screen.PC, len(_PC_PROGRAMS))
            self.answer(yes=True)
            return
        screen = Screen.PC_BOXES if program == "boxes" else Screen.PC_ITEMS
        if self.at(Screen.PC, *_PC_PROGRAMS):
            self.console.dialogue.enter_menu(with_last=True)
        if self.at(Screen.PC):
            self.pick(_PC_PROGRAMS.index(screen))
        self.expect(screen)
        if program != "boxes":
            self.pick(_ITEM_ERRANDS.index(program))

    def close_pc(self) -> None:
        self._close(Screen.LIST, Screen.PC, *_PC_PROGRAMS)

    def change_box(self, box: int) -> None:
        self.pick(_BOX_ERRANDS.index("change"))
        self.answer(yes=True)
        self._pick_at(Screen.PC_BOX, box)

    def move_pokemon(self, errand: Literal["deposit", "withdraw", "release"], slot: int) -> None:
        if errand == "deposit":
            self._check_present(slot)
        self.pick(_BOX_ERRANDS.index(errand))
        self._pick_at(Screen.LIST, slot)
        self._pick_at(Screen.YES_NO if errand == "release" else Screen.PC_MEMBER, 0)

    def move_item(self, errand: PcProgram, item: ItemKind, count: int) -> None:
        def confirm(part: int) -> None:
            if self.at(Screen.QUANTITY):  # Not asked of a key item.
                self._pick_quantity(part)
            if errand == "toss":
                self.answer(yes=True)

        self._remove(item, count, confirm, "bag" if errand == "store" else "stored_items")

    def _command(self, corner: str) -> None:
        self.expect(Screen.BATTLE)
        right, row = _CORNERS[corner]
        if right != (self._reader.byte("menu_left") >= self._cartridge.sizes.battle_right_column):
            self.press(RIGHT if right else LEFT)
        self.pick(row)

    def fight(self, move: int | None, target: int | None = None) -> None:
        self._command("fight")
        self._apply(None, move)

    def switch(self, slot: int) -> None:
        if self.at(Screen.BATTLE):
            self._command("party")
        elif self.at(Screen.YES_NO):
            self.answer(yes=True)
        self._pick_at(Screen.PARTY, slot)
        if self.at(Screen.SWITCH_STATS):
            self.pick(0)

    def run(self) -> None:
        if self.at(Screen.YES_NO):
            self.answer(yes=False)
        else:
            self._command("run")

    def use_in_battle(self, item: ItemKind, slot: int | None, move: int | None) -> None:
        self._command("item")
        self._pick_item(item)
        self._apply(slot, move)

    def throw_on_safari(self, what: Literal["ball", "rock", "bait"]) -> None:
        self._command(_SAFARI_CORNERS[what])

    def learner(self) -> int:
        return self._reader.byte("learner")

    def move_to_learn(self) -> Move:
        return self._cartridge.moves[self._reader.byte("move_to_learn")]

    def forget(self, move: int) -> None:
        self.answer(yes=True)
        self._pick_at(Screen.FORGET, move)

    def evolving_into(self) -> Species:
        return self._cartridge.species[self._reader.byte("evolving_into")]

    def is_evolution_forced(self) -> bool:
        return bool(self._reader.optional_byte("evolution_forced"))

    def named_species(self) -> Species:
        return self._cartridge.species[self._reader.byte("named_species")]

    def is_naming_person(self) -> bool:
        return (self._reader.optional_byte("keyboard_subject") or 0) < 2

    def type_name(self, name: str) -> str:
        if not self.at(Screen.KEYBOARD):
            self.pick(0)
        self.expect(Screen.KEYBOARD)
        lower = False
        for character in name:
            if character.isalpha() and character.islower() != lower:
                self.press(SELECT)
                lower = not lower
            self._type(character.upper())
        typed = self._reader.name("typed")
        self.press(START)
        return typed

    def _type(self, key: str) -> None:
        """The cursor's row counts from 1, and its column is every second tile from 1."""
        lines = enumerate(self._profile.keyboard, 1)
        row, column = next((n, line.index(key)) for n, line in lines if key in line)
        for _ in range(_MAX_PRESSES):
            down = row - self._reader.byte("keyboard_row")
            right = column - self._reader.byte("menu_left") // 2
            if not down and not right:
                self.press(A)
                return
            self.press((DOWN if down > 0 else UP) if down else (RIGHT if right > 0 else LEFT))
        raise Stall(f"the keyboard's cursor never reached {key!r}")

    def topics(self) -> list[str]:
        reader = self._reader
        if self.at(Screen.LIST):
            return list(self._profile.badges)
        if not self.at(Screen.BLACKBOARD):
            return self.entries()[:-1]
        rows = [reader.byte("menu_top") + 2 * entry for entry in range(reader.byte("cursor_last") + 1)]
        words = [reader.screen_row(row, x + 1, x + 1 + _BOARD_WORD) for x in _BOARD_COLUMNS for row in rows]
        return words[:-1]

    def read_topic(self, index: int) -> None:
        if self.at(Screen.BLACKBOARD):
            column, index = divmod(index, self._reader.byte("cursor_last") + 1)
            if self._reader.byte("menu_left") != _BOARD_COLUMNS[column]:
                self.press(RIGHT if column else LEFT)
        self.pick(index)

    def wanted_items(self) -> list[ItemKind]:
        numbers = self._reader.read("offered_items", self._reader.byte("cursor_last") + 1)
        return [self._cartridge.items[number] for number in numbers]

    def trade(self) -> tuple[Species, Species]:
        species, reader = self._cartridge.species, self._reader
        return species[reader.byte("trade_wants")], species[reader.byte("trade_gives")]

    def offers(self) -> list[Offer]:
        """The bicycle, whose price stands under its name, or the Game Corner's prizes."""
        reader, cartridge, corner = self._reader, self._cartridge, self._profile.game_corner
        if self.at(Screen.BIKE_SHOP):
            price = int("".join(filter(str.isdigit, reader.screen_row(reader.byte("menu_top") + 1))))
            return [Offer(camel(self.entries()[0]), price)]
        are_items = corner is not None and reader.byte("prize_counter") == corner.item_counter
        offers = []
        for index, number in enumerate(reader.read("prizes", _PRIZES)):
            item = cartridge.items[number] if are_items else None
            price = from_bcd(reader.read("prize_prices", 2, 2 * index))
            offers.append(Offer((item or cartridge.species[number]).name, price, item))
        return offers

    def spin(self, bet: int) -> None:
        """The reels are stopped at once, with no attempt at timing."""
        self.pick(_MAX_BET - bet)
        while self.at(Screen.WHEELS):
            self.press(A)
