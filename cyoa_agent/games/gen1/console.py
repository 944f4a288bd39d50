"""Running the game from one wait for input to the next, and hearing what it says.

Hooks on the game's own routines say when it waits and for what. They only record; everything else
happens between frames. A press is held until the game has read it, so none is lost or repeated.
"""

from collections.abc import Callable
from typing import Any

from cyoa_agent.emulator.inputs import DOWN, SELECT, START, UP, A, B
from cyoa_agent.emulator.pyboy import PyBoyColorEmulator, PyBoyEmulator
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.state.ram import SCREEN_WIDTH, TEXT_BOX_ROW, RamReader
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import MENU, Message, Screen, Stall, Topic, Wait
from cyoa_agent.levels.buttons import Controller
from cyoa_agent.levels.facts import Flag

MAX_FRAMES_TO_WAIT = 20_000
"""Frames that the game may take to reach a wait. The credits, the longest scene, fit well within."""
_QUIET_POLLS = 3
"""Map scripts hand over to each other one poll at a time, so one free poll does not end a scene."""
_NPC_MOVING_POLLS = 200
"""The same, while an NPC is moving, which may be the start of a scene."""
_HOOKED = 48
"""Frames between two looks at a condition that only a hook can make true, since that hook ends the run."""
_TAP_FRAMES = 2
_RESPONSE_FRAMES = 120
"""A menu that takes any button but A and B is at a wait again well within this."""
_ACCEPTED_BUTTONS = {
    Screen.TEXT: A | B,
    Screen.QUANTITY: A | B | UP | DOWN,
    Screen.FLY: A | B | UP | DOWN,
    Screen.OPTIONS: 0xFF & ~SELECT,
}
"""After any other button, these waits go on without passing their hook again."""
_WAITS = {screen.value: Wait(screen) for screen in Screen}
OVERWORLD = Wait(Screen.OVERWORLD)
_LINES = (14, 16)
"""The rows of the screen that the text box writes on."""


class Gen1Dialogue:
    """Collects messages. Each line of the text box is read from the tile map once, before it is cleared."""

    def __init__(self, reader: RamReader) -> None:
        self._reader = reader
        self._messages: list[Message] = []
        self._past_lines: list[list[int]] = []
        self._visible_lines: list[list[int]] = []
        self._writing = False
        self._aside = self._aside_next = False
        self._heading = Message(0, 0, "", False)
        self._battle_ended = False
        self.speaker = 0
        self.addressed: int | None = None
        self.openings = 0

    def on_hook(self, stage: str) -> None:
        """The game has reached the routine of a profile's `text.` role."""
        match stage:
            case "speaker":
                self.openings += 1
                self.speaker = 0 if self._reader.flag("no_speaker") else self._reader.byte("speaker")
                if self.addressed is None:
                    self.addressed = self.speaker
            case "append":
                # The next message is written under the last, which stays in the box and is read again.
                self._visible_lines = []
            case "aside":
                # The next message is a trainer's own words, and so no part of the battle that it ends.
                self._aside_next = True
            case "begin":
                self._finish()
                self._aside, self._aside_next = self._aside_next, False
                self._writing = True
            case "write" | "mute":
                self._writing = stage == "write"
            case "end":
                self._read_box()
            case "page" | "scroll":
                self._read_box()
                leaving = len(_LINES) if stage == "page" else 1
                self._past_lines += self._visible_lines[:leaving]
                self._visible_lines = self._visible_lines[leaving:]

    def _read_box(self) -> None:
        reader = self._reader
        if self._writing and self.is_open():
            starts = (row * SCREEN_WIDTH + 1 for row in _LINES)
            self._visible_lines = [list(reader.read("tile_map", SCREEN_WIDTH - 2, start)) for start in starts]
            in_battle = reader.in_battle()
            speaker = 0 if in_battle else self.speaker
            self._heading = Message(reader.map_id(), speaker, "", in_battle and not self._aside)

    def is_open(self) -> bool:
        corner = self._reader.byte("tile_map", TEXT_BOX_ROW * SCREEN_WIDTH)
        return corner == self._reader.cartridge.sizes.box_corner_tile

    def _finish(self) -> None:
        decode = self._reader.cartridge.decode
        lines = (" ".join(decode(line).split()) for line in self._past_lines + self._visible_lines)
        text = "".join(line if _is_split(line) else f"{line} " for line in lines if line).rstrip()
        if text:
            after_battle = self._battle_ended and self._heading.in_battle
            self._messages.append(self._heading._replace(text=text, after_battle=after_battle))
        self._past_lines = []
        self._visible_lines = []
        self._writing = False

    def end_battle(self) -> None:
        self._finish()
        self._battle_ended = True

    def enter_menu(self, with_last: bool = False) -> None:
        """What is printed from now on is a menu's, until someone speaks or the player is free to walk."""
        self.speaker = MENU
        if with_last and self.peek():
            self._messages[-1] = self._messages[-1]._replace(speaker=MENU)

    def peek(self) -> list[Message]:
        self._finish()
        return self._messages

    def take(self) -> list[Message]:
        self._finish()
        return self.take_finished()

    def drop_battle(self, start: int) -> None:
        self._messages[start:] = [message for message in self.peek()[start:] if not message.in_battle]

    def take_finished(self) -> list[Message]:
        """The messages before the one that is being printed."""
        messages, self._messages = self._messages, []
        self._battle_ended = False
        return messages

    def to_data(self) -> list[Any]:
        """The message that is being printed, as JSON for `restore`."""
        lines = list(self._past_lines), list(self._visible_lines)
        return [*lines, self._writing, list(self._heading[:4]), self._aside]

    def restore(self, data: list[Any]) -> None:
        past_lines, visible_lines, self._writing, heading, self._aside = data
        self._past_lines = list(past_lines)
        self._visible_lines = list(visible_lines)
        self._heading = Message(*heading)


def _is_split(line: str) -> bool:
    """Whether the line ends in the middle of a word."""
    return line.endswith("-") and line[-2:-1].isalpha()


class Gen1Console(Controller):
    """The emulator, with the hooks that say what the game is waiting for."""

    key = keys.CONSOLE
    emulator: PyBoyEmulator

    def __init__(self, cartridge: Cartridge, save: bytes | None = None) -> None:
        machine = PyBoyColorEmulator if cartridge.profile.colour else PyBoyEmulator
        super().__init__(machine(cartridge.data, save))
        self.memory = self.emulator.memory
        self.reader = RamReader(cartridge, self.emulator, self._is_naming)
        self.dialogue = Gen1Dialogue(self.reader)
        self.wait = Wait(Screen.OTHER)
        self.walking = False
        self.on_event: Callable[[str], None] = lambda name: None
        """Called with the name of each game event (a `mark.` hook), at the end of its frame."""

        profile = cartridge.profile
        self._profile = profile
        self._joy_last = profile.ram["joy_last"]
        self._repeating = frozenset(profile.repeating_waits)
        slopes = [cartridge.map(name) for name in profile.slopes]
        # The brake must be on already when the player steps onto a slope from the next map.
        self._slopes = {n for slope in slopes for n in (slope.id, *(c.map for c in slope.connections))}
        self._events: list[str] = []
        self._arrived: Wait | None = None
        self._menu = Wait(Screen.OTHER)
        """The menu that was opened last."""
        self._next_menu = self._next_topic = ""
        """What hooks have announced of a menu that has not opened yet."""
        self._quiet_polls = 0
        """Polls of the overworld in a row at which no scene had the controls."""
        self._rest_buttons = 0
        """Held while nothing is pressed: B on a slope, otherwise none."""
        self._movement: set[str] = set()

    def attach(self) -> None:
        """Install the hooks. Until then the console can replay inputs at the bare emulator's speed."""
        roles_at: dict[int, list[list[str]]] = {}
        for role, places in self._profile.hooks.items():
            for place in places:
                roles_at.setdefault(place, []).append(role.split("."))
        for place, roles in roles_at.items():
            self.emulator.hook(place, self._on_hook, roles)

    def _on_hook(self, roles: list[list[str]]) -> None:
        for family, name in roles:
            if family in ("wait", "mark"):
                self.emulator.end_run()
            match family:
                case "wait" if name == "overworld":
                    self._on_overworld()
                case "wait":
                    self._quiet_polls = self._rest_buttons = 0
                    self._arrived = self._menu if name == "menu" else _WAITS[name]
                case "text":
                    self.dialogue.on_hook(name)
                case "mark":
                    self._on_game_event(name)
                case "menu":
                    self._next_menu = name
                case "topic":
                    self._next_topic = name
                case "open":
                    self._menu = Wait(Screen(self._next_menu or Screen.OTHER), Topic(self._next_topic))
                    self._next_menu = self._next_topic = ""

    def _on_game_event(self, name: str) -> None:
        if name == "bump" and (follower := self._profile.follower) and self._any_set((follower.giving_way,)):
            return
        if name in ("step", "stepped", "bump"):
            self._movement.add(name)
            self._quiet_polls = 0
            self._brake()
        elif name == "returning":  # To the overworld, whose first poll comes before its hook.
            self._brake()
        else:
            self._events.append(name)

    def _on_overworld(self) -> None:
        self._brake()
        self._quiet_polls = 0 if self.is_busy() else self._quiet_polls + 1
        needed = _NPC_MOVING_POLLS if self._any_set(self._profile.npc_moving) else _QUIET_POLLS
        if self._quiet_polls >= needed:
            self._arrived = OVERWORLD
            self._next_menu = self._next_topic = ""
            self.dialogue.speaker = 0

    def _brake(self) -> None:
        """On a slope the player rolls away unless a button is down."""
        is_on_slope = self._slopes and self.reader.map_id() in self._slopes
        self._rest_buttons = B if is_on_slope else 0

    def _any_set(self, flags: tuple[Flag, ...]) -> bool:
        memory = self.memory
        return any(memory[address] & mask for address, mask in flags)

    def _is_naming(self) -> bool:
        return self.wait.topic is Topic.NICKNAME or self.wait.kind is Screen.KEYBOARD

    def is_busy(self) -> bool:
        """Whether a scene has the controls."""
        return self._any_set(self._profile.busy)

    def _run(self, buttons: int | None, until: Callable[[], object], what: str, stride: int = 1) -> None:
        """Run frames with `buttons` down, or with the rest buttons, until the condition holds."""
        emulator, events, end = self.emulator, self._events, self.frames + MAX_FRAMES_TO_WAIT
        while not until():
            if self.frames >= end:
                raise Stall(f"the game did not {what} within {MAX_FRAMES_TO_WAIT} frames")
            wanted = self._rest_buttons if buttons is None else buttons
            if wanted != emulator.held:
                self._log(emulator.held)
                emulator.set_buttons(wanted)
            self.frames += emulator.run(stride)
            while events:
                self.on_event(events.pop(0))

    def _run_for(self, buttons: int | None, frames: int) -> None:
        end = self.frames + frames
        self._run(buttons, lambda: self.frames >= end, "idle")

    def _reached_new_wait(self) -> bool:
        """Whether a wait's hook has fired, other than one that fires on every pass of its loop."""
        return self._arrived is not None and self._arrived.kind not in self._repeating

    def proceed(self) -> Wait:
        self._run(None, lambda: self._arrived, "wait for input", _HOOKED)
        assert self._arrived is not None
        self.wait = self._arrived
        self._arrived = None
        self.walking = False
        return self.wait

    def press(self, button: int, *, may_be_ignored: bool = False) -> Wait:
        """Press a button at the present wait, and run to the next one.

        A wait may ignore a button without passing its hook again. With `may_be_ignored`, it then stays.
        """
        memory, joy_last = self.memory, self._joy_last
        if self.wait.kind not in self._repeating:  # With instant text, a wait can come this early.
            self._run(0, lambda: not self._any_set(self._profile.ignoring_input), "listen to its buttons")
        self._run(0, lambda: not memory[joy_last] & button or self._reached_new_wait(), "see a button let go")
        self._run(button, lambda: memory[joy_last] & button or self._reached_new_wait(), "take a press")
        if not self._reached_new_wait():  # A loop's hook also fired on the passes before the press.
            self._arrived = None
            self._quiet_polls = 0
            if self.wait != OVERWORLD or button == START:  # A menu would take the brake for a press.
                self._rest_buttons = 0
        if may_be_ignored:
            end = self.frames + _RESPONSE_FRAMES
            self._run(None, lambda: self._arrived or self.frames >= end, "respond")
            if self._arrived is None:
                return self.wait
        return self.proceed()

    def tap(self, button: int) -> None:
        """Press any button, even one that the present wait ignores, so that no hook would report it."""
        if button & _ACCEPTED_BUTTONS.get(self.wait.kind, button):
            self.press(button, may_be_ignored=self.wait == self._menu and not button & (A | B))
        else:
            for buttons in (0, button, 0):
                self._run_for(buttons, _TAP_FRAMES)

    def step(self, button: int, hold: bool = False) -> bool:
        movement = self._movement
        movement.clear()
        self.walking = True
        self._run(button, lambda: movement or self._reached_new_wait(), "take a step", _HOOKED)
        if not self._reached_new_wait():
            self._arrived = None
        if "step" in movement:
            held = button if hold else None
            self._run(held, lambda: "stepped" in movement or self._arrived, "finish a step", _HOOKED)
        return "stepped" in movement and self._arrived is None and not self.is_busy()

    def idle(self, frames: int) -> None:
        for done in range(0, frames, MAX_FRAMES_TO_WAIT // 2):
            self._run_for(None, min(frames - done, MAX_FRAMES_TO_WAIT // 2))
        self.wait = self._arrived or self.wait
        self._arrived = None

    def take_inputs(self) -> str:
        self._log(self.emulator.held)
        return super().take_inputs()

    def to_data(self) -> list[Any]:
        """Stored runs depend on this order."""
        menus = *self.wait, *self._menu, self._next_menu, self._next_topic
        return [self.frames, *menus, self._quiet_polls, self._rest_buttons, self.dialogue.speaker]

    def frames_in(self, data: Any) -> int:
        return int(data[0])

    def restore(self, data: Any) -> None:
        super().restore(data)
        _, *menus, self._quiet_polls, self._rest_buttons, self.dialogue.speaker = data
        kind, topic, menu_kind, menu_topic, self._next_menu, self._next_topic = menus
        self.wait = Wait(Screen(kind), Topic(topic))
        self._menu = Wait(Screen(menu_kind), Topic(menu_topic))
