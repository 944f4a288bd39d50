"""Running the game from one wait for input to the next.

Hooks on the game's own routines say when it waits and for what. They only record; everything else
happens between frames. A press is held until the game has read it, so none is lost or repeated.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from cyoa_agent.emulator.inputs import START, B
from cyoa_agent.emulator.pyboy import PyBoyColorEmulator, PyBoyEmulator
from cyoa_agent.games.gen1.dialogue import Gen1Dialogue
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Screen, Stall, Topic, Wait
from cyoa_agent.levels.buttons import Controller
from cyoa_agent.levels.facts import Flag

MAX_FRAMES_TO_WAIT = 20_000
"""Frames that the game may take to reach a wait. The credits, the longest scene, fit well within."""
_QUIET_POLLS = 3
"""Map scripts hand over to each other one poll at a time, so one free poll does not end a scene."""
_NPC_MOVING_POLLS = 200
"""The same, while an NPC is moving, which may be the start of a scene."""
_TAP_FRAMES = 2
_RESPONSE_FRAMES = 120
"""A menu that takes any button but A and B is at a wait again well within this."""
_WAITS = {screen.value: Wait(screen) for screen in Screen}
OVERWORLD = Wait(Screen.OVERWORLD)


class ConsoleState(NamedTuple):
    """What the console knows at a wait, beyond the emulator's state. It is stored as a list, in order."""

    frames: int
    wait_kind: str
    wait_topic: str
    menu_kind: str
    """With `menu_topic`, the menu that was opened last."""
    menu_topic: str
    next_menu: str
    """With `next_topic`, what hooks have announced of a menu that has not opened yet."""
    next_topic: str
    quiet_polls: int
    """Polls of the overworld in a row at which no scene had the controls."""
    rest_buttons: int
    """Held while nothing is pressed: B on a slope, otherwise none."""
    speaker: int


class Gen1Console(Controller):
    """The emulator, with the hooks that say what the game is waiting for."""

    key = keys.CONSOLE
    emulator: PyBoyEmulator

    def __init__(self, cartridge: Cartridge, save: bytes | None = None) -> None:
        machine = PyBoyColorEmulator if cartridge.profile.colour else PyBoyEmulator
        super().__init__(machine(cartridge.data, save))
        self.memory = self.emulator.memory
        self.dialogue = Gen1Dialogue(cartridge, self.memory)
        self.wait = Wait(Screen.OTHER)
        self.walking = False
        """A step was taken, and the game has not yet come to a wait."""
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
        self._next_menu = self._next_topic = ""
        self._quiet_polls = 0
        self._rest_buttons = 0
        self._movement: set[str] = set()

    def attach(self) -> None:
        """Install the hooks. Until then the console can replay inputs at the bare emulator's speed."""
        by_family: dict[str, Callable[[str], None]] = {
            "wait": self._on_wait,
            "menu": self._on_menu,
            "topic": self._on_topic,
            "open": self._on_open,
            "mark": self._on_game_event,
        }
        text_hooks = self.dialogue.hooks()
        handlers: dict[int, list[Callable[[], None]]] = {}
        for role, places in self._profile.hooks.items():
            family, name = role.split(".")
            handler = text_hooks[name] if family == "text" else partial(by_family[family], name)
            for place in places:
                handlers.setdefault(place, []).append(handler)
        for place, shared in handlers.items():
            self.emulator.hook(place, _call_each, shared)

    def _on_menu(self, name: str) -> None:
        self._next_menu = name

    def _on_topic(self, name: str) -> None:
        self._next_topic = name

    def _on_open(self, _: str) -> None:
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

    def _on_wait(self, name: str) -> None:
        if name == "overworld":
            self._on_overworld()
            return
        self._quiet_polls = self._rest_buttons = 0
        self._arrived = self._menu if name == "menu" else _WAITS[name]

    def _on_overworld(self) -> None:
        self._brake()
        self._quiet_polls = 0 if self.is_busy() else self._quiet_polls + 1
        if self._quiet_polls >= (
            _NPC_MOVING_POLLS if self._any_set(self._profile.npc_moving) else _QUIET_POLLS
        ):
            self._arrived = OVERWORLD
            self._next_menu = self._next_topic = ""
            self.dialogue.speaker = 0

    def _brake(self) -> None:
        """On a slope the player rolls away unless a button is down."""
        self._rest_buttons = (
            B if self._slopes and self.memory[self._profile.ram["map"]] in self._slopes else 0
        )

    def _any_set(self, flags: tuple[Flag, ...]) -> bool:
        memory = self.memory
        return any(memory[address] & mask for address, mask in flags)

    @property
    def is_at_menu(self) -> bool:
        return self.wait == self._menu

    def is_naming(self) -> bool:
        return self.wait.topic is Topic.NICKNAME or self.wait.kind is Screen.KEYBOARD

    def is_busy(self) -> bool:
        """Whether a scene has the controls."""
        return self._any_set(self._profile.busy)

    def _run(self, buttons: int | None, until: Callable[[], object], what: str) -> None:
        """Run frames with `buttons` down, or with the rest buttons, until the condition holds."""
        emulator, tick, events = self.emulator, self.emulator.tick, self._events
        for _ in range(MAX_FRAMES_TO_WAIT):
            if until():
                return
            wanted = self._rest_buttons if buttons is None else buttons
            if wanted != emulator.held:
                self._log(emulator.held)
                emulator.set_buttons(wanted)
            tick(1, False, False)
            self.frames += 1
            while events:
                self.on_event(events.pop(0))
        raise Stall(f"the game did not {what} within {MAX_FRAMES_TO_WAIT} frames")

    def _run_for(self, buttons: int | None, frames: int) -> None:
        end = self.frames + frames
        self._run(buttons, lambda: self.frames >= end, "idle")

    def _reached_new_wait(self) -> bool:
        """Whether a wait's hook has fired, other than one that fires on every pass of its loop."""
        return self._arrived is not None and self._arrived.kind not in self._repeating

    def proceed(self) -> Wait:
        self._run(None, lambda: self._arrived, "wait for input")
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
        """Press and release a button that the present wait ignores, so that no hook would report it."""
        for buttons in (0, button, 0):
            self._run_for(buttons, _TAP_FRAMES)

    def step(self, button: int, hold: bool = False) -> bool:
        movement = self._movement
        movement.clear()
        self.walking = True
        self._run(button, lambda: movement or self._reached_new_wait(), "take a step")
        if not self._reached_new_wait():
            self._arrived = None
        if "step" in movement:
            self._run(
                button if hold else None, lambda: "stepped" in movement or self._arrived, "finish a step"
            )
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
        state = ConsoleState(
            frames=self.frames,
            wait_kind=self.wait.kind,
            wait_topic=self.wait.topic,
            menu_kind=self._menu.kind,
            menu_topic=self._menu.topic,
            next_menu=self._next_menu,
            next_topic=self._next_topic,
            quiet_polls=self._quiet_polls,
            rest_buttons=self._rest_buttons,
            speaker=self.dialogue.speaker,
        )
        return list(state)

    def frames_in(self, data: Any) -> int:
        return ConsoleState(*data).frames

    def restore(self, data: Any) -> None:
        super().restore(data)
        state = ConsoleState(*data)
        self.wait = Wait(Screen(state.wait_kind), Topic(state.wait_topic))
        self._menu = Wait(Screen(state.menu_kind), Topic(state.menu_topic))
        self._next_menu = state.next_menu
        self._next_topic = state.next_topic
        self._quiet_polls = state.quiet_polls
        self._rest_buttons = state.rest_buttons
        self.dialogue.speaker = state.speaker


def _call_each(handlers: list[Callable[[], None]]) -> None:
    for handler in handlers:
        handler()
