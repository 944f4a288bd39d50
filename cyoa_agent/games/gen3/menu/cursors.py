"""Reading the game's menus, and moving their cursors."""

from collections.abc import Callable

from cyoa_agent.emulator.inputs import DOWN, LEFT, RIGHT, START, UP, A, B
from cyoa_agent.games.gen3.menu.console import WaitConsole
from cyoa_agent.games.gen3.menu.entries import entries_of, list_cursor
from cyoa_agent.games.gen3.menu.waits import TAKES_A
from cyoa_agent.levels.backend import Controls, Screen, Stall, Topic, Wait
from cyoa_agent.levels.pokemon import ItemKind

MAX_PRESSES = 200
MENUS = (
    Screen.START, Screen.LIST, Screen.PARTY, Screen.MEMBER, Screen.USE_TOSS, Screen.QUANTITY, Screen.MOVES,
    Screen.TARGET, Screen.SWITCH_STATS, Screen.TOWN_MAP,
)  # fmt: skip
_START_MENU = ("pokedex", "party", "bag", "card", "save", "options")
_BAG_POCKETS = ("items", "key", "ball")
_CASES = {
    "machine": ("ITEM_TM_CASE", "tm_case.CB2_Idle"),
    "berry": ("ITEM_BERRY_POUCH", "CB2_BerryPouchIdle"),
}
"""The pockets that are opened from a key item, with that item and the callback of their screen."""
_SECOND_CURSOR = (8, 10)
"""What a party screen is doing while it has one: swapping two members, or sharing HP."""
_QUANTITY_TASKS = {
    "Task_BuyHowManyDialogueHandleInput": 1,
    "Task_SelectQuantityToToss": 8,
    "Task_SelectQuantityToSell": 8,
    "Task_SelectQuantityToDeposit": 8,
    "Task_QuantitySelect_HandleInput": 8,
    "Task_Toss_SelectMultiple": 8,
    "Task_Sell_SelectMultiple": 8,
    "Task_ItemPcHandleWithdrawMultiple": 8,
}
"""Where in its data each keeps the number."""
_QUANTITY_LEAP = 10


class Cursors(Controls):
    console: WaitConsole

    def __init__(self, console: WaitConsole) -> None:
        self.console, self.state, self.waits = console, console.state, console.waits
        self.symbols, self.tables = self.state.symbols, self.state.rom.tables
        self.on_overworld = lambda: None

    def advance(self) -> Wait:
        while (wait := super().advance()).kind is TAKES_A:
            self.console.press(A)
        return wait

    def byte(self, symbol: str, offset: int = 0) -> int:
        return self.state.number(self.symbols[symbol] + offset)

    def behind(self, pointer: str, offset: int = 0) -> int:
        """An address in what a pointer leads to."""
        return self.state.pointer(self.symbols[pointer]) + offset

    def steer(self, cursor: Callable[[], int], to: int, back: int = UP, forth: int = DOWN) -> None:
        """Press one way or the other, within the present screen, until the cursor is there."""
        kind = self.console.wait.kind
        for _ in range(MAX_PRESSES):
            if (now := cursor()) == to:
                return
            self.press(forth if now < to else back)
            self.expect(kind)
        raise Stall(f"the cursor of the {kind} menu never reached entry {to}")

    def entries(self) -> list[str]:
        return entries_of(self.console)

    def _cursor(self) -> int:
        if self.at(Screen.PARTY):
            return self.byte("gPartyMenu", 10 if self.byte("gPartyMenu", 11) in _SECOND_CURSOR else 9)
        if self.at(Screen.FORGET):
            return self.byte("sMoveSelectionCursorPos")
        is_plain = not self.at(Screen.LIST, Screen.OTHER) or self.waits.task(
            "Task_MultichoiceMenu_HandleInput"
        )
        in_list = None if is_plain else list_cursor(self.waits)
        return self.byte("menu.sMenu", 2) if in_list is None else in_list

    def pick(self, index: int) -> None:
        wait = self.console.wait
        if self.at(Screen.YES_NO):
            self.press(DOWN if index else UP)
        elif self.at(Screen.TOPICS):
            columns = self.byte("menu.sMenu", 9)
            self.steer(lambda: self._cursor() % columns, index % columns, LEFT, RIGHT)
            self.steer(self._cursor, index)
        elif not self.at(Screen.INTRO, Screen.MAIN) and not (
            self.at(Screen.OTHER) and len(self.entries()) < 2
        ):
            self.steer(self._cursor, index)
        self.press(A)
        if wait.topic is Topic.DAYCARE and self.at(Screen.MEMBER):
            self.pick(0)

    def pick_at(self, kind: Screen, index: int) -> None:
        self.expect(kind)
        self.pick(index)

    def answer(self, yes: bool) -> None:
        self.pick_at(Screen.YES_NO, 0 if yes else 1)

    def pick_member(self, slot: int) -> None:
        self.pick_at(Screen.PARTY, slot)

    def pick_move(self, move: int) -> None:
        self.pick_at(Screen.MOVES, move)

    def pick_quantity(self, count: int) -> None:
        """The game does not ask about a stack of one."""
        if not self.at(Screen.QUANTITY):
            return
        task, place = next((t, n) for name, n in _QUANTITY_TASKS.items() if (t := self.waits.task(name)))
        for _ in range((count - 1) // _QUANTITY_LEAP):
            self.press(RIGHT)
        self.steer(lambda: self.waits.data(task, place), count, DOWN, UP)
        self.press(A)

    def close(self, *kinds: Screen) -> None:
        for _ in range(MAX_PRESSES):
            if not self.at(*kinds) or self.console.wait.topic is Topic.REPLACE:
                return
            self.press(B)
        raise Stall(f"the {self.console.wait.kind} menu would not close")

    def back_out(self) -> None:
        self.close(*MENUS)

    def open(self, entry: str) -> None:
        """From the overworld, open the Start menu and choose `party`, `bag` or another entry."""
        self.expect(Screen.OVERWORLD)
        self.press(START)
        self.console.dialogue.enter_menu()
        self.pick_at(
            Screen.START, self.state.read(self.symbols["sStartMenuOrder"], 9).index(_START_MENU.index(entry))
        )

    def select_item(self, item: ItemKind) -> None:
        """From any list of the bag, find the item in its pocket and press A."""
        self.expect(Screen.LIST)
        case, screen = _CASES.get(item.pocket, ("", "CB2_BagMenuRun"))
        if self.console.screen not in (self.symbols[screen], self.symbols["CB2_BagMenuRun"]):
            self.press(B)
        if not case:
            self.steer(lambda: self.byte("gBagMenuState", 6), _BAG_POCKETS.index(item.pocket), LEFT, RIGHT)
        elif self.console.screen != self.symbols[screen]:
            self.pick_item(self.tables.items[self.symbols[case]])
        # A case is sorted as it opens.
        pocket = [stack.item for stack in self.state.items() if stack.item.pocket == item.pocket]
        self.pick_at(Screen.LIST, pocket.index(item))

    def pick_item(self, item: ItemKind) -> None:
        """Select it, and then Use or Open."""
        self.select_item(item)
        if self.at(Screen.USE_TOSS):
            self.pick(0)
