"""Running the game from one wait for input to the next.

Hooks on the game's own routines say when it waits and for what. They only record; everything else
happens between frames. A press is held until the game has read it, so none is lost or repeated.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from cyoa_agent.emulator.inputs import START, B, format_inputs
from cyoa_agent.emulator.pyboy import Emulator
from cyoa_agent.gen1.profile.roles import Flag
from cyoa_agent.gen1.rom.cartridge import Cartridge
from cyoa_agent.gen1.sync.dialogue import Dialogue

PATIENCE = 20_000
"""Frames that the game may take to reach a wait. The credits, the longest scene, fit well within."""
_QUIET_POLLS = 3
"""Map scripts hand over to each other one poll at a time, so one free poll does not end a scene."""
_STIRRING_POLLS = 200
_TAP_FRAMES = 2


class Stall(Exception):
    """The harness lost step with the game."""


class Wait(NamedTuple):
    """What the game is waiting for: `kind` names the routine or menu, and `topic` what led to it."""

    kind: str
    topic: str = ""


OVERWORLD = Wait("overworld")


class Console:
    def __init__(self, cartridge: Cartridge, save: bytes | None = None) -> None:
        self.emulator = Emulator(cartridge.data, save)
        self.memory = self.emulator.memory
        self.dialogue = Dialogue(cartridge, self.memory)
        self.frames = 0
        self.wait = Wait("power-on")
        self.walking = False
        """A step was taken, and the game has not yet come to a wait."""
        self.listener: Callable[[str], None] = lambda mark: None
        """Told of each mark at the end of its frame."""

        profile = cartridge.profile
        self._profile = profile
        self._joy_last = profile.ram["joy_last"]
        self._repeating = frozenset(profile.repeating_waits)
        slopes = [cartridge.map(name) for name in profile.slopes]
        # The brake must be on already when the player steps onto a slope from the next map.
        self._slopes = {n for slope in slopes for n in (slope.id, *(c.map for c in slope.connections))}
        self._marks: list[str] = []
        self._spans: list[tuple[int, int]] = []
        self._span_start = 0
        self._arrived: Wait | None = None
        self._menu = Wait("other")
        self._next_menu = self._next_topic = ""
        self._quiet = 0
        self._resting = 0
        self._motion: set[str] = set()

    def attach(self) -> None:
        """Install the hooks. Until then the console can replay inputs at the bare emulator's speed."""
        handlers: dict[int, list[Callable[[], None]]] = {}
        for role, places in self._profile.hooks.items():
            family, name = role.split(".")
            if family == "text":
                handler = getattr(self.dialogue, f"on_{name}")
            else:
                handler = partial(getattr(self, f"_on_{family}"), name)
            for place in places:
                handlers.setdefault(place, []).append(handler)
        for place, shared in handlers.items():
            self.emulator.hook(place, _call_each, shared)

    def _on_menu(self, name: str) -> None:
        self._next_menu = name

    def _on_topic(self, name: str) -> None:
        self._next_topic = name

    def _on_open(self, _: str) -> None:
        self._menu = Wait(self._next_menu or "other", self._next_topic)
        self._next_menu = self._next_topic = ""

    def _on_mark(self, name: str) -> None:
        if name in ("step", "stepped", "bump"):
            self._motion.add(name)
            self._quiet = 0
            self._brake()
        elif name == "returning":  # To the overworld, whose first poll comes before its hook.
            self._brake()
        else:
            self._marks.append(name)

    def _on_wait(self, name: str) -> None:
        if name == "overworld":
            self._on_overworld()
            return
        self._quiet = self._resting = 0
        self._arrived = self._menu if name == "menu" else Wait(name)

    def _on_overworld(self) -> None:
        self._brake()
        self._quiet = 0 if self.is_busy() else self._quiet + 1
        if self._quiet >= (_STIRRING_POLLS if self._any_set(self._profile.npc_moving) else _QUIET_POLLS):
            self._arrived = OVERWORLD
            self._next_menu = self._next_topic = ""
            self.dialogue.speaker = 0

    def _brake(self) -> None:
        """On a slope the player rolls away unless a button is down."""
        self._resting = B if self._slopes and self.memory[self._profile.ram["map"]] in self._slopes else 0

    def _any_set(self, flags: tuple[Flag, ...]) -> bool:
        memory = self.memory
        return any(memory[address] & mask for address, mask in flags)

    def is_busy(self) -> bool:
        """Whether a scene has the controls."""
        return self._any_set(self._profile.busy)

    def _run(self, buttons: int | None, until: Callable[[], object], what: str) -> None:
        """Run frames with `buttons` down, or with the resting ones, until the condition holds."""
        emulator, tick, marks = self.emulator, self.emulator.tick, self._marks
        for _ in range(PATIENCE):
            if until():
                return
            wanted = self._resting if buttons is None else buttons
            if wanted != emulator.held:
                self._change_buttons(wanted)
            tick(1, False, False)
            self.frames += 1
            while marks:
                self.listener(marks.pop(0))
        raise Stall(f"the game did not {what} within {PATIENCE} frames")

    def _change_buttons(self, buttons: int) -> None:
        self._end_span()
        self.emulator.set_buttons(buttons)

    def _end_span(self) -> None:
        if self.frames > self._span_start:
            self._spans.append((self.emulator.held, self.frames - self._span_start))
        self._span_start = self.frames

    def _diverted(self) -> bool:
        return self._arrived is not None and self._arrived.kind not in self._repeating

    def proceed(self) -> Wait:
        """Run, pressing nothing, to the next wait."""
        self._run(None, lambda: self._arrived, "wait for input")
        assert self._arrived is not None
        self.wait, self._arrived, self.walking = self._arrived, None, False
        return self.wait

    def press(self, button: int) -> Wait:
        """Press a button at the present wait, and run to the next one."""
        memory, joy_last = self.memory, self._joy_last
        self._run(0, lambda: not memory[joy_last] & button or self._diverted(), "see a button let go")
        self._run(button, lambda: memory[joy_last] & button or self._diverted(), "take a press")
        if not self._diverted():  # A loop's hook also fired on the passes before the press.
            self._arrived, self._quiet = None, 0
            if self.wait != OVERWORLD or button == START:  # A menu would take the brake for a press.
                self._resting = 0
        return self.proceed()

    def press_in_vain(self, button: int) -> None:
        """Press and let go of a button that the present wait does not heed, and so no hook reports."""
        for buttons in (0, button, 0):
            end = self.frames + _TAP_FRAMES
            self._run(buttons, lambda end=end: self.frames >= end, "idle")  # type: ignore[misc]

    def step(self, button: int, hold: bool = False) -> bool:
        """Walk one square. True if the player is free to walk straight on; else call `proceed`.

        With `hold` the button stays down until the step is over, which is how a carpet's warp is taken.
        """
        motion = self._motion
        motion.clear()
        self.walking = True
        self._run(button, lambda: motion or self._diverted(), "take a step")
        if not self._diverted():
            self._arrived = None
        if "step" in motion:
            self._run(button if hold else None, lambda: "stepped" in motion or self._arrived, "finish a step")
        return "stepped" in motion and self._arrived is None and not self.is_busy()

    def idle(self, frames: int) -> None:
        """Let time pass at the present wait."""
        for done in range(0, frames, PATIENCE // 2):
            end = self.frames + min(frames - done, PATIENCE // 2)
            self._run(None, lambda end=end: self.frames >= end, "idle")  # type: ignore[misc]
        self.wait, self._arrived = self._arrived or self.wait, None

    def take_inputs(self) -> str:
        """The input log since this was last called."""
        self._end_span()
        spans, self._spans = self._spans, []
        return format_inputs(spans)

    def to_data(self) -> list[Any]:
        """What the console knows at a wait that the emulator's state does not hold."""
        pending = [self._next_menu, self._next_topic, self._quiet, self._resting, self.dialogue.speaker]
        return [self.frames, *self.wait, *self._menu, *pending]

    def restore(self, data: list[Any]) -> None:
        self.frames = self._span_start = data[0]
        self.wait, self._menu = Wait(*data[1:3]), Wait(*data[3:5])
        self._next_menu, self._next_topic, self._quiet, self._resting, self.dialogue.speaker = data[5:]


def _call_each(handlers: list[Callable[[], None]]) -> None:
    for handler in handlers:
        handler()
