"""The `Game` of Red, Blue and the practice cartridge, assembled from the parts in `gen1`."""

import time
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.emulator.inputs import last_frames, parse_inputs
from cyoa_agent.games.cartridge import ORIGINAL_RULES
from cyoa_agent.games.game import Game
from cyoa_agent.games.gen1.advice import advise, check_advice
from cyoa_agent.games.gen1.backend import Gen1Backend
from cyoa_agent.games.gen1.cartridge import Gen1Cartridge
from cyoa_agent.games.gen1.console import ConsoleState
from cyoa_agent.games.gen1.modes import MenuMode, Mode, camera_of, mode_of
from cyoa_agent.games.snapshot import Checkpoint, Commit
from cyoa_agent.levels import keys
from cyoa_agent.levels.changes import Holdings, changes_between, holdings, speech_of
from cyoa_agent.levels.menu.level import on_event, perform
from cyoa_agent.levels.menu.tasks import Context, Menu, News
from cyoa_agent.levels.view import ViewBuilder, vocabulary_of
from cyoa_agent.support.harness_state import HarnessState

if TYPE_CHECKING:
    from cyoa_agent.games.gen1.navigator.screenshot import Camera


class Gen1Game(Game):
    cartridge: Gen1Cartridge

    def __init__(self, cartridge: Gen1Cartridge, save: bytes | None) -> None:
        super().__init__(cartridge, save)
        self._backend = Gen1Backend(self.cartridge, save)
        self._console = self._backend.console
        self._harness_state = HarnessState()
        self._ctx = Context(self._backend, self._harness_state)
        self._console.on_event = partial(on_event, self._ctx)
        self._view_builder = ViewBuilder(self._ctx)
        self._mode: Mode = MenuMode(self._ctx)
        self._camera: Camera | None = None
        self._menu: Menu | None = None
        self._decision: Decision | None = None

    def _start(self, seed: int, assist: str, advice: Sequence[str], text_advance: bool) -> None:
        check_advice(self.cartridge, advice)
        if self.cartridge.changed_from or self.cartridge.rules != ORIGINAL_RULES:
            self._harness_state.set(keys.CARTRIDGE, [self.cartridge.sha1, self.cartridge.rules])
        self._harness_state.set(keys.SEED, seed)
        self._harness_state.set(keys.ASSIST, assist)
        self._harness_state.set(keys.ADVICE, list(advice))
        self._harness_state.set(keys.NO_TEXT_ADVANCE, not text_advance)
        self._attach()
        self._console.proceed()
        self.opening = self._conclude(self.opening, Holdings())

    def _replay(self, checkpoint: Checkpoint | None, commits: Iterable[Commit]) -> None:
        if checkpoint:
            self._console.emulator.load_state(checkpoint.state)
            self._harness_state.apply(checkpoint.memory)
        for number, commit in enumerate(commits):
            spans = parse_inputs(commit.inputs)
            if (
                checkpoint
                and number == 0
                and keys.CONSOLE in commit.changes.keys() & checkpoint.memory.keys()
            ):
                # A checkpoint that was taken between two commits holds the start of the second already.
                spans = last_frames(spans, _frames_in(commit.changes) - _frames_in(checkpoint.memory))
            for buttons, frames in spans:
                self._console.emulator.hold(buttons, frames)
            self._harness_state.apply(commit.changes)
        self._console.restore(ConsoleState(*self._harness_state.get(keys.CONSOLE, [])))
        self._attach()

    def _attach(self) -> None:
        """Get ready to play, with the options in the harness's state."""
        self._mode = mode_of(self._ctx)
        self._camera = camera_of(self._ctx, self.cartridge.data)
        self._console.attach()

    def decision(self) -> Decision:
        if self._decision is None:
            menu = self._present_menu()
            view = self._view_builder.view(menu.battle)
            rows, unavailable = tuple(menu.rows), tuple(menu.unavailable)
            notes = (
                *menu.notes,
                *advise(self._ctx, self._backend.state, self._harness_state.get(keys.ADVICE, ())),
            )
            image = self._camera.screenshot() if self._camera else None
            self._decision = Decision(
                menu.kind,
                view,
                rows,
                unavailable,
                menu.prompt,
                notes,
                image,
                vocabulary_of(self._ctx.atlas, self._ctx.tables),
            )
        return self._decision

    def choose(self, action: str | int, value: str | int | None = None) -> Outcome:
        task = self._present_menu().task(self.decision().select(action, value))
        before = holdings(self._ctx)
        self._harness_state.set(keys.SUBMENU, None)
        return self._conclude(perform(self._ctx, task), before)

    def _present_menu(self) -> Menu:
        if self._menu is None:
            self._menu = self._mode.menu()
        return self._menu

    def _conclude(self, outcome: Outcome, before: Holdings) -> Outcome:
        """Play on to the next decision, and add to the outcome what was heard, gained and lost."""
        ctx = self._ctx
        self._menu = self._decision = None
        self._menu, outcome = self._mode.run_on(outcome)
        after = holdings(ctx)
        ctx.meet(moves=(slot.move.name for m in after.party for slot in m.moves), items=after.items)
        if not before.places:  # What a new game or a battery save starts with was not gained.
            before = replace(after, places=())
        changes = tuple(changes_between(ctx, before, after))
        heard = tuple(speech_of(ctx, message) for message in self._mode.end_action(changes))
        outcome = replace(outcome, heard=heard, changes=changes, battles=tuple(ctx.news.battles))
        outcome = replace(outcome, automatic=(*ctx.news.answered, *outcome.automatic))
        ctx.news = News()
        self.decision()
        self.menu_seconds = time.process_time() - ctx.menu_begun
        return outcome

    def idle(self, frames: int) -> None:
        self._console.idle(frames)
        self._conclude(self.opening, holdings(self._ctx))

    def commit(self) -> Commit:
        self._harness_state.set(keys.CONSOLE, list(self._console.state()))
        return Commit(self._console.take_inputs(), self._harness_state.take_changes())

    def checkpoint(self) -> Checkpoint:
        values = self._harness_state.everything()
        values[str(keys.CONSOLE)] = list(self._console.state())  # The stored one is as of the last commit.
        return Checkpoint(self._console.emulator.save_state(), values)

    def battery(self) -> bytes:
        controls = copy(self._ctx.controls)
        controls.text_advance = "all"  # Even in a game where the player reads the text.
        controls.allow_frames()
        controls.save_game()
        self._console.dialogue.take()
        self._menu = self._decision = None
        return self._console.emulator.battery()

    def state_hash(self) -> str:
        return self._console.emulator.state_hash()

    @property
    def frames(self) -> int:
        return self._console.frames

    def close(self) -> None:
        if self._camera:
            self._camera.close()
        self._console.emulator.close()


def _frames_in(values: dict[str, Any]) -> int:
    """The frames since power-on, according to stored values of the harness's state."""
    return ConsoleState(*values[keys.CONSOLE]).frames
