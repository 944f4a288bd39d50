"""What a routine is given: readers of the game's state, and helpers that operate the game's menus."""

from collections.abc import Iterable
from typing import Literal

from cyoa_agent.core.outcome import BattleResult
from cyoa_agent.emulator.inputs import DOWN, START, UP, A, B
from cyoa_agent.games.gen1.actions.core.task import UnexpectedScreen
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.games.gen1.sync.console import OVERWORLD, Console, Stall, Wait
from cyoa_agent.games.gen1.sync.dialogue import Message
from cyoa_agent.games.gen1.world.known_world import KnownWorld
from cyoa_agent.games.gen1.world.routes import Router
from cyoa_agent.support.harness_state import HarnessState

TEXT_WAITS = frozenset({"text", "page"})
FRAME_BUDGET = 150_000
"""The most frames that one action may take: 42 minutes of play, several times the longest walk."""
_MAX_PAGES = 500
_MAX_PRESSES = 200
_SCREEN_LINES = range(0, 18)


class ActionContext:
    def __init__(self, cartridge: Cartridge, console: Console, harness_state: HarnessState) -> None:
        self.cartridge = cartridge
        self.profile = cartridge.profile
        self.console = console
        self.harness_state = harness_state
        self.reader = RamReader(cartridge, console.emulator)
        self.known_world = KnownWorld(self.reader, harness_state)
        self.router = Router(self.known_world, self.reader, harness_state)
        self.battles: list[BattleResult] = []
        """The battles that ended since the last decision."""
        self.answered: list[str] = []
        """The rows that a routine has answered for the player since then."""
        self.parted_with: dict[str, str] = {}
        """By item, the verb for how it left the bag since then, where that was `Sold` or `Tossed`."""
        self.blacked_out = False
        self.leaver: Literal["player", "foe"] = "player"
        """Who will have fled, if the battle ends now with both sides standing."""
        self.menu_begun = 0.0
        """The CPU clock when the last menu was begun, for the benchmark."""
        self.deadline = 0
        """The frame by which the present action must be over."""
        self.text_advance: Literal["all", "dialogue", "none"] = "all"
        """What `advance` presses through. With `dialogue`, a status page is left for the player to see."""

    @property
    def wait(self) -> Wait:
        return self.console.wait

    def allow_frames(self) -> None:
        """Start the budget of a new action."""
        self.deadline = self.console.frames + FRAME_BUDGET

    def at(self, *kinds: str) -> bool:
        return self.wait.kind in kinds

    def _should_advance(self) -> bool:
        if self.text_advance == "dialogue":
            return self.at("text") and self.console.dialogue.is_open()
        return self.text_advance == "all" and self.wait.kind in TEXT_WAITS

    def advance(self) -> Wait:
        """Press B through any text, up to a wait that needs an answer. B is never pressed at that wait."""
        for _ in range(_MAX_PAGES):
            if self.console.frames > self.deadline:
                raise Stall("the action used up its frames")
            if not self._should_advance():
                if self.wait == OVERWORLD:
                    self.known_world.note_here()
                return self.wait
            self.console.press(B)
        raise Stall("the text never ended")

    def press(self, button: int) -> Wait:
        self.console.press(button)
        return self.advance()

    def expect(self, *kinds: str) -> None:
        """Raise `UnexpectedScreen` unless the game is at one of these kinds of wait."""
        if not self.at(*kinds):
            raise UnexpectedScreen

    def last_said(self) -> str:
        """The game's latest message in this action, which after a refusal says why."""
        messages = self.console.dialogue.peek()
        return messages[-1].text if messages else ""

    def speaker_of(self, message: Message) -> MapObject | None:
        objects = self.cartridge.map(message.map).objects if message.speaker else ()
        return next((obj for obj in objects if obj.slot == message.speaker), None)

    def cursor(self) -> int:
        return self.reader.byte("cursor") + (
            (self.reader.optional_byte("list_scroll") or 0) if self.at("list") else 0
        )

    def point(self, index: int) -> None:
        """Move the cursor of the present menu or list to an entry."""
        kind = self.wait.kind
        for _ in range(_MAX_PRESSES):
            if self.cursor() == index:
                return
            self.press(DOWN if self.cursor() < index else UP)
            self.expect(kind)
        raise Stall(f"the cursor of the {kind} menu never reached entry {index}")

    def pick(self, index: int) -> Wait:
        """Choose an entry of the present menu or list with A."""
        self.point(index)
        return self.press(A)

    def pick_move(self, slot: int) -> None:
        """Choose a move. The cursor counts from 1 and wraps, so the last move is one press from the first."""
        self.expect("moves")
        count = self.reader.byte("cursor_last") - 1
        if count > 2 and {self.cursor(), slot + 1} == {1, count}:
            self.press(UP if slot else DOWN)
        self.point(slot + 1)
        self.press(A)

    def pick_item(self, name: str) -> Wait:
        """Choose an item in the open bag."""
        self.expect("list")
        return self.pick([stack.item.name for stack in self.reader.items()].index(name))

    def answer(self, yes: bool) -> Wait:
        self.expect("yes_no")
        return self.pick(0 if yes else 1)

    def confirm(self) -> None:
        """Say yes if the game now asks whether to do what the row has named."""
        if self.wait == Wait("yes_no"):
            self.answer(yes=True)
            self.answered.append("yes")

    def pick_quantity(self, count: int) -> Wait:
        """Set the quantity box and confirm it. The number wraps, so this takes the shorter direction."""
        self.expect("quantity")
        most = self.reader.byte("quantity_most")
        for _ in range(_MAX_PRESSES):
            ahead = (count - self.reader.byte("quantity")) % most
            if not ahead:
                return self.press(A)
            self.press(UP if ahead <= most // 2 else DOWN)
        raise Stall(f"the quantity never reached {count}")

    def open_start_menu(self, entry: str) -> Wait:
        """From the overworld, open the Start menu and choose `party`, `bag` or another entry."""
        self.expect("overworld")
        self.press(START)
        self.expect("start")
        self.console.dialogue.enter_menu()
        entries = [e for e in self.profile.start_menu if e != "pokedex" or self.reader.flag("has_pokedex")]
        return self.pick(entries.index(entry))

    def back_out(self, *through: str) -> Wait:
        """Press B until the game leaves these kinds of menu: by default, the Start menu and its submenus."""
        for _ in range(_MAX_PRESSES):
            if not self.at(*(through or ("start", "list", "party", "member", "use_toss", "quantity"))):
                return self.wait
            self.press(B)
        raise Stall(f"the {self.wait.kind} menu would not close")

    def open_item(self, name: str) -> Wait:
        """From the overworld, choose an item in the bag. Most then ask whether to use or toss."""
        self.open_start_menu("bag")
        return self.pick_item(name)

    def open_member(self, slot: int, entry: str) -> Wait:
        """From the overworld, choose a party member, and then a field move's name, `stats` or `switch`."""
        self.open_start_menu("party")
        self.expect("party")
        self.pick(slot)
        self.expect("member")
        known = (known.move.name for known in self.reader.party()[slot].moves)
        entries = [name for name in known if name in self.profile.field_moves]
        return self.pick([*entries, "stats", "switch"].index(entry))

    def menu_entries(self) -> list[str]:
        """The on-screen text of each entry of the present menu."""
        reader = self.reader
        top = reader.byte("menu_top")
        left = reader.byte("menu_left")
        spacing = 1 if reader.flag("single_spaced") else 2
        rows = (top + spacing * index for index in range(reader.byte("cursor_last") + 1))
        return [reader.screen_row(row, left + 1).strip() if row in _SCREEN_LINES else "" for row in rows]

    def meet(self, *, moves: Iterable[str] = (), items: Iterable[str] = ()) -> None:
        """Record that the player has seen these moves and items, which adds them to /dex/."""
        self.harness_state.add(keys.MET_MOVES, *moves)
        self.harness_state.add(keys.MET_ITEMS, *items)
