"""What the runner, and a program that uses the library, can ask of any game."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol, Self, cast

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.levels import CHALLENGES, LEVEL_CAP, LEVELS
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.selecting import Selection
from cyoa_agent.core.verbs import RowId
from cyoa_agent.emulator.inputs import last_frames, parse_inputs
from cyoa_agent.games.cartridge import ORIGINAL_RULES, AnyCartridge
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.levels import keys
from cyoa_agent.levels.advice import advise, check_advice
from cyoa_agent.levels.buttons import ButtonsBackend, ButtonsLevel
from cyoa_agent.levels.menu.level import MenuLevel
from cyoa_agent.levels.navigator import NavigatorLevel
from cyoa_agent.support.errors import UserError

MAX_SEED = 100_000
RomSource = str | Path | AnyCartridge | None
_NO_ACTION = Outcome(RowId(""), "done")


class Level(Protocol):
    """A level of help: which rows a decision has, and what a chosen one presses."""

    @property
    def menu_begun(self) -> float:
        """The CPU clock when the present decision was begun."""

    def decision(self) -> Decision: ...

    def perform(self, chosen: Selection) -> Outcome: ...

    def run_on(self, outcome: Outcome) -> Outcome:
        """Play on to the next decision, and add what was heard, gained and lost."""


_LEVELS: dict[str, Callable[[Any], Level]] = {
    "menu": MenuLevel,
    "navigator": NavigatorLevel,
    "buttons": ButtonsLevel,
}


class Game:
    """A game as a sequence of decisions. One thread owns it.

    >>> with Game.open("practice") as game:
    ...     outcome = game.choose(game.decision().rows[0].id)
    """

    def __init__(self, backend: ButtonsBackend, level: str) -> None:
        """Use `open` or `restore`."""
        self.backend, self.cartridge = backend, cast(AnyCartridge, backend.cartridge)
        self._new_level = partial(_LEVELS[level], backend)
        self.level = self._new_level()
        self.opening = _NO_ACTION
        """What was heard between power-on and the first decision."""
        self.menu_seconds = 0.0
        """The CPU time that the present decision's rows and view took to make."""
        self._decision: Decision | None = None
        backend.attach()

    @classmethod
    def open(
        cls,
        rom: RomSource = None,
        *,
        seed: int = 1,
        save: bytes | None = None,
        assist: str = "menu",
        advice: Sequence[str] = (),
        text_advance: bool = True,
        challenge: Sequence[str] = (),
    ) -> Self:
        """Power on, and play up to the first decision. The seed is idle frames at the main menu."""
        if not 0 <= seed <= MAX_SEED:
            raise UserError(f"The seed is a number of idle frames: give one from 0 to {MAX_SEED:,}.")
        if assist not in LEVELS:
            raise UserError(f"There is no level of help called {assist!r}. Give one of {', '.join(LEVELS)}.")
        if assist == "menu" and not text_advance:
            raise UserError("the menu always reads text through; give --assist buttons or navigator too")
        cartridge = _loaded(rom)
        cartridge.check_level(assist)
        backend: ButtonsBackend = resolve_name(cartridge.backend_for(assist))(cartridge, save)
        check_advice(backend, advice)
        check_challenges(backend, assist, challenge)
        stored = backend.harness_state
        if cartridge.changed_from or cartridge.shuffle or cartridge.rules != ORIGINAL_RULES:
            sha1 = cartridge.shuffle.digest if cartridge.shuffle else cartridge.sha1
            stored.set(keys.CARTRIDGE, [sha1, cartridge.rules])
        stored.set(keys.ASSIST, assist)
        stored.set(keys.ADVICE, list(advice))
        stored.set(keys.CHALLENGES, list(challenge) or None)
        stored.set(keys.NO_TEXT_ADVANCE, not text_advance)
        game = cls(backend, assist)
        backend.start(seed)
        game.opening = game.run_on()
        return game

    @classmethod
    def restore(
        cls,
        rom: RomSource,
        checkpoint: Checkpoint | None,
        commits: Iterable[Commit],
        *,
        save: bytes | None = None,
    ) -> Self:
        """The game after these commits, which follow the checkpoint or else power-on."""
        cartridge, commits = _loaded(rom), list(commits)
        first = checkpoint.memory if checkpoint else commits[0].changes if commits else {}
        backend: ButtonsBackend = resolve_name(cartridge.backend_for(first.get(keys.ASSIST)))(cartridge, save)
        _replay(backend, checkpoint, commits)
        return cls(backend, backend.harness_state.get(keys.ASSIST, cartridge.edition.levels[0]))

    def decision(self) -> Decision:
        """What the player must decide now. Asking changes nothing."""
        if self._decision is None:
            decision = self.level.decision()
            if advice := advise(self.backend, self.backend.harness_state.get(keys.ADVICE, ())):
                decision = replace(decision, notes=(*decision.notes, *advice))
            self._decision = decision
        return self._decision

    def choose(self, action: str | int, value: str | int | None = None) -> Outcome:
        """Take a row, by number or id, and play on to the next decision.

        Raises `InvalidChoice`, with nothing pressed, if there is no such row or the value does not suit it.
        """
        chosen = self.decision().select(action, value)
        self.backend.begin()
        return self.run_on(self.level.perform(chosen))

    def idle(self, frames: int) -> None:
        """Let frames pass, which advances the game's random number generator."""
        self.backend.begin()
        self.backend.idle(frames)
        self.run_on()

    def run_on(self, outcome: Outcome = _NO_ACTION) -> Outcome:
        """Play on to the next decision, from wherever the backend has been left."""
        self._decision = None
        outcome = self.level.run_on(outcome)
        self.decision()
        self.menu_seconds = time.process_time() - self.level.menu_begun
        return outcome

    def commit(self) -> Commit:
        """All that happened since the last commit, for `restore`."""
        console, stored = self.backend.console, self.backend.harness_state
        stored.set(console.key, console.to_data())
        return Commit(console.take_inputs(), stored.take_changes())

    def checkpoint(self) -> Checkpoint:
        """The game as it is now, committed or not. `restore` takes it with the commits made after it."""
        console = self.backend.console
        memory = self.backend.harness_state.everything() | {str(console.key): console.to_data()}
        return Checkpoint(console.emulator.save_state(), memory)

    def battery(self) -> bytes:
        """Save through the game's own menu, and give the battery save. This takes game time."""
        data = self.backend.battery()
        self.level, self._decision = self._new_level(), None
        return data

    def state_hash(self) -> str:
        """The emulator's digest of the game's memory, which a bare replay of the buttons must match."""
        return self.backend.console.emulator.state_hash()

    @property
    def frames(self) -> int:
        """Since power-on."""
        return self.backend.console.frames

    @property
    def play_seconds(self) -> float:
        """How long the frames so far would take on the real machine."""
        return self.frames / self.backend.console.emulator.frames_per_second

    def close(self) -> None:
        self.backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def check_challenges(backend: ButtonsBackend, assist: str, names: Sequence[str]) -> None:
    """Raises `UserError` unless the game can be played with them."""
    for name in names:
        if name not in CHALLENGES:
            raise UserError(f"there is no challenge {name[:40]!r}; use {', '.join(CHALLENGES)}")
        if assist != "menu":
            raise UserError("only the menu can enforce a challenge; leave out --challenge or --assist")
        if name == LEVEL_CAP:
            check_advice(backend, [name])  # It needs the same facts.


def _loaded(rom: RomSource) -> AnyCartridge:
    return load_cartridge(rom) if rom is None or isinstance(rom, str | PathLike) else rom


def _replay(backend: ButtonsBackend, checkpoint: Checkpoint | None, commits: Iterable[Commit]) -> None:
    console, stored = backend.console, backend.harness_state
    if checkpoint:
        console.emulator.load_state(checkpoint.state)
        stored.apply(checkpoint.memory)
    for number, commit in enumerate(commits):
        spans = parse_inputs(commit.inputs)
        if number == 0 and (start := stored.get(console.key)) and (end := commit.changes.get(console.key)):
            # A checkpoint that was taken between two commits holds the start of the second already.
            spans = last_frames(spans, console.frames_in(end) - console.frames_in(start))
        for buttons, frames in spans:
            console.emulator.hold(buttons, frames)
        stored.apply(commit.changes)
    if data := stored.get(console.key):
        console.restore(data)
