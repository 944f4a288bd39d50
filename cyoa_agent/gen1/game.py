"""The game as a sequence of decisions."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from cyoa_agent.cartridge import Cartridge, load_cartridge
from cyoa_agent.decision import Decision, Outcome
from cyoa_agent.decision.levels import LEVELS
from cyoa_agent.emulator.pyboy import FRAMES_PER_SECOND
from cyoa_agent.game.snapshot import Checkpoint, Commit
from cyoa_agent.gen1.actions import load_capabilities
from cyoa_agent.gen1.actions.core.context import TEXT_WAITS, ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import LISTENERS
from cyoa_agent.gen1.actions.executor import perform
from cyoa_agent.gen1.actions.system.save import save_game
from cyoa_agent.gen1.modes import Level, MenuMode, level_of
from cyoa_agent.gen1.observe.advice import advise, check_advice
from cyoa_agent.gen1.observe.changes import Holdings, changes_between, holdings
from cyoa_agent.gen1.observe.speech import speech_of
from cyoa_agent.gen1.observe.view import ViewBuilder
from cyoa_agent.gen1.state import keys
from cyoa_agent.gen1.state.harness_state import HarnessState
from cyoa_agent.gen1.sync.console import Console
from cyoa_agent.support.errors import UserError

LARGEST_SEED = 100_000
Source = str | Path | Cartridge | None


class Game:
    """Use `Game.open`. One thread owns a game."""

    def __init__(self, rom: Source, save: bytes | None) -> None:
        load_capabilities()
        self.cartridge = rom if isinstance(rom, Cartridge) else load_cartridge(rom)
        self.opening = Outcome("", "done")
        """What was heard between power-on and the first decision."""
        self._console = Console(self.cartridge, save)
        self._harness_state = HarnessState()
        self._ctx = ActionContext(self.cartridge, self._console, self._harness_state)
        self._console.listener = self._on_mark
        self._viewer = ViewBuilder(self._ctx)
        self._level: Level = MenuMode(self._ctx)
        self.menu_seconds = 0.0
        """The CPU time that the present decision's rows and view took to make."""
        self._menu: Menu | None = None
        self._decision: Decision | None = None

    @classmethod
    def open(
        cls,
        rom: Source = None,
        *,
        seed: int = 1,
        save: bytes | None = None,
        assist: str = "menu",
        advice: Sequence[str] = (),
        text_advance: bool = True,
    ) -> Self:
        """Power on, and play up to the first decision. The seed is idle frames at the main menu."""
        if not 0 <= seed <= LARGEST_SEED:
            raise UserError(f"The seed is a number of idle frames: give one from 0 to {LARGEST_SEED:,}.")
        if assist not in LEVELS:
            raise UserError(f"There is no level of help called {assist!r}. Give one of {', '.join(LEVELS)}.")
        if assist == "menu" and not text_advance:
            raise UserError("the menu always reads text through; give --assist buttons or navigator too")
        cartridge = rom if isinstance(rom, Cartridge) else load_cartridge(rom)
        check_advice(cartridge, advice)
        game = cls(cartridge, save)
        game._harness_state.set(keys.SEED, seed)
        game._harness_state.set(keys.ASSIST, assist)
        game._harness_state.set(keys.ADVICE, list(advice))
        game._harness_state.set(keys.NO_TEXT_ADVANCE, not text_advance)
        game._attach()
        game._console.proceed()
        game.opening = game._conclude(game.opening, Holdings())
        return game

    @classmethod
    def restore(
        cls,
        rom: Source,
        checkpoint: Checkpoint | None,
        commits: Iterable[Commit],
        *,
        save: bytes | None = None,
    ) -> Self:
        """The game after these commits, which follow the checkpoint or else power-on."""
        game = cls(rom, save)
        if checkpoint:
            game._console.emulator.load_state(checkpoint.state)
            game._harness_state.apply(checkpoint.memory)
        for commit in commits:
            game._console.emulator.play(commit.inputs)
            game._harness_state.apply(commit.changes)
        game._console.restore(game._harness_state.get(keys.CONSOLE, []))
        game._attach()
        return game

    def _attach(self) -> None:
        self._level = level_of(self._ctx)
        self._console.attach()

    def decision(self) -> Decision:
        """What the player must decide now. Asking changes nothing."""
        if self._decision is None:
            menu = self._present_menu()
            view = self._viewer.view(menu.battle)
            rows, unavailable = tuple(menu.rows), tuple(menu.unavailable)
            notes = (*menu.notes, *advise(self._ctx, self._harness_state.get(keys.ADVICE, ())))
            self._decision = Decision(
                menu.kind, view, rows, unavailable, menu.prompt, notes, self._level.image()
            )
        return self._decision

    def choose(self, action: str | int, value: str | int | None = None) -> Outcome:
        """Take a row, by number or id, and play on to the next decision. May raise `InvalidChoice`."""
        row, checked = self.decision().select(action, value)
        task, before = self._present_menu().task(row.id, checked), holdings(self._ctx)
        self._harness_state.set(keys.SUBMENU, None)
        return self._conclude(perform(self._ctx, task), before)

    def _present_menu(self) -> Menu:
        if self._menu is None:
            self._menu = self._level.menu()
        return self._menu

    def _conclude(self, outcome: Outcome, before: Holdings) -> Outcome:
        ctx = self._ctx
        self._menu = self._decision = None
        self._menu, outcome = self._level.run_on(outcome)
        after = holdings(ctx)
        ctx.meet(moves=(slot.move.name for m in after.party for slot in m.moves), items=after.items)
        changes = tuple(changes_between(ctx, before if before.places else replace(after, places=()), after))
        heard = tuple(speech_of(ctx, message) for message in self._level.take_messages())
        battles, ctx.battles, ctx.blacked_out = tuple(ctx.battles), [], False
        outcome = replace(outcome, heard=heard, changes=changes, battles=battles)
        self._level.saw(outcome)
        self.decision()
        self.menu_seconds = time.process_time() - ctx.menu_begun
        return outcome

    def _on_mark(self, name: str) -> None:
        self._ctx.blacked_out |= name == "blackout"
        for listener in LISTENERS[name]:
            listener(self._ctx)

    def idle(self, frames: int) -> None:
        """Let frames pass, which changes the game's luck."""
        self._console.idle(frames)
        self._conclude(self.opening, holdings(self._ctx))

    def commit(self) -> Commit:
        """All that happened since the last commit, for `restore`."""
        self._harness_state.set(keys.CONSOLE, self._console.to_data())
        return Commit(self._console.take_inputs(), self._harness_state.take_changes())

    def checkpoint(self) -> Checkpoint:
        """Stands for all commits so far. Call it straight after `commit`."""
        return Checkpoint(self._console.emulator.save_state(), self._harness_state.everything())

    def battery(self) -> bytes:
        """Save through the game's own menu, and give the battery save. This takes game time."""
        at_text, self._ctx.at_text = self._ctx.at_text, lambda: self._ctx.at(*TEXT_WAITS)
        try:
            self._ctx.allow_frames()
            save_game(self._ctx)
        finally:
            self._ctx.at_text = at_text
        self._console.dialogue.take()
        self._menu = self._decision = None
        return self._console.emulator.battery()

    def state_hash(self) -> str:
        """SHA-256 of work, high and cartridge RAM."""
        return self._console.emulator.state_hash()

    @property
    def frames(self) -> int:
        return self._console.frames

    @property
    def play_seconds(self) -> float:
        return self.frames / FRAMES_PER_SECOND

    def close(self) -> None:
        self._level.close()
        self._console.emulator.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
