"""The session of a run folder: its lock and checkpoints, and what becomes of Ctrl-C, a crash or a hang."""

import gc
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property, partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.turn import Turn
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.cartridge import AnyCartridge
from cyoa_agent.players.asking import Halt
from cyoa_agent.players.base import Choice, Pause, Player, PlayerContext
from cyoa_agent.players.registry import create_player, is_baseline
from cyoa_agent.players.scripting.check import how_to_arm
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.runs import checkpoints
from cyoa_agent.runs.conditions import record_model, record_setup
from cyoa_agent.runs.faults import Faults, Hang, Hung, Interrupts, Watchdog, backed_out
from cyoa_agent.runs.pace import Pace
from cyoa_agent.runs.session import Session
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.issues import Filing
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import BY_SCRIPT, Record
from cyoa_agent.store.writer import RunWriter

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game

logger = logging.getLogger(__name__)

GC_OBJECTS = 20_000
"""New objects between two runs of the garbage collector."""
FREEZES_BETWEEN_COLLECTIONS = 20
_freezes = count(1)
SHORT_CHAPTER_TURNS = 2
REPORT_AT = 3
"""This many short chapters in a row are reported."""
SHORT_CHAPTERS = "A new chapter starts at almost every turn"
_FULL = "the chapter is full as soon as it starts; raise the tier's `context` or `chapter_tokens`"


class Runner(Session):
    """A run that is open for playing. It holds the run's lock until it is closed.

    with Runner(folder) as runner:
        stop = runner.run()
    """

    writer: RunWriter

    def __init__(self, folder: RunFolder, rom: str | Path | None = None) -> None:
        self._rom = rom
        self._told_to_arm = self._told_of_chapters = False
        self._short_chapters = 0
        self._is_acting = False
        """The game may be ahead of the trace."""
        with ExitStack() as opened:
            writer = opened.enter_context(closing(RunWriter(folder)))
            self.reader = writer.reader
            state = checkpoints.run_state_at(self.reader, writer.last)
            script = BattleScript(state.state_of(BY_SCRIPT), writer.files, writer.logs)
            super().__init__(writer.manifest, writer.last, state, script, writer=writer)
            opened.callback(super().close)
            self._watchdog, self._faults = Watchdog(), Faults(writer)
            self.filesystem = script.filesystem(self.reader, self.manifest)
            self._resources = opened.pop_all()

    def close(self) -> None:
        self._resources.close()

    @cached_property
    def cartridge(self) -> AnyCartridge:
        return checkpoints.find_cartridge(self.manifest.cartridge, self._rom)

    @property
    def game(self) -> "Game":
        """Restored to the last commit when it is first needed."""
        if self._game is None:
            self._game = checkpoints.game_at(self.reader, self.last, self.cartridge)
            self.manifest.cartridge.path = str(self.cartridge.path)
            checkpoints.adopt_emulator(self.writer.folder, self.manifest, self.cartridge)
        return self._game

    def run(self, on_record: Callable[[Record], None] | None = None, player: Player | None = None) -> Stop:
        """`play`, storing whatever stops the run. With no `player`, the one in the settings is restored."""
        self.game.decision()  # A missing cartridge or key is raised to the caller, and the status is kept.
        record_setup(self.writer.folder, self.manifest, self.last.turn + 1)
        with closing(self._new_context()) as context:
            try:
                player = player or create_player(context, self._state.state_of(context.settings.player))
            except Halt as halt:  # It asked a model while it was built.
                self.writer.write_stopped(halt.stop)
                return halt.stop
            return self._run(player, on_record)

    def _run(self, player: Player, on_record: Callable[[Record], None] | None) -> Stop:
        if self.script.awaits_owner and not self._told_to_arm:
            self._told_to_arm = True
            logger.warning("%s", how_to_arm(self.writer.folder))
        self._faults = Faults(self.writer)
        with closing(player), closing(self._watchdog), Interrupts() as self._interrupts, _gc_frozen():
            try:
                self.writer.write_running()
                stop = self._faults.review_hang() or self._play_until_stopped(player, on_record)
                if not self._is_acting:
                    self._checkpoint(keep=False)
            except Exception as error:
                stop = self._faults.stop_for(error)
            with suppress(OSError):  # On a full disk, the run reads as paused once its lock is free.
                self.writer.write_stopped(stop)
        self.last = self.writer.last  # A commit that failed may have reached the trace.
        return stop

    def _play_until_stopped(self, player: Player, on_record: Callable[[Record], None] | None) -> Stop:
        try:
            return self.play(player, on_record)
        except (Pause, Halt) as pause:
            return pause.stop
        except KeyboardInterrupt:
            return Stop(reason=StopReason.ACTION_INTERRUPTED if self._is_acting else StopReason.INTERRUPTED)

    def _new_context(self) -> PlayerContext:
        writer, manifest = self.writer, self.manifest
        self.filesystem.view = self.game.decision().view
        given = manifest.settings, manifest.cartridge, self.filesystem, writer.meter, self.reader, writer.logs
        return PlayerContext(*given, on_model=partial(record_model, manifest))

    def _ask(self, player: Player) -> Choice:
        """A baseline waits for nobody, so one that takes long has hung."""
        self.filesystem.view = self.game.decision().view
        ask = partial(super()._ask, player)
        choice = self._watchdog.watch(ask) if is_baseline(self.manifest.settings.player) else ask()
        if self._model and self._turn and self._turn.chapter == self._turn.number:
            self._count_chapter(self._turn.number)
        return choice

    def _count_chapter(self, turn: int) -> None:
        """A model has answered the first turn of a chapter. File an issue if they keep ending at once."""
        is_short = 0 < turn - self._state.chapter <= SHORT_CHAPTER_TURNS
        self._short_chapters = self._short_chapters + 1 if is_short else 0
        if not is_short:
            self._restart_cause = ""
        if self._short_chapters >= REPORT_AT and not self._told_of_chapters:
            self._told_of_chapters = True
            cause = self._restart_cause or _FULL
            body = f"Each one pays for a whole prompt, and forgets the turns before. Cause: {cause}."
            self.writer.file_issue(Filing(turn, SHORT_CHAPTERS, body))
            logger.warning("%s. %s See `%s`.", SHORT_CHAPTERS, body, self.writer.folder.command("issues"))

    @cached_property
    def _pace(self) -> Pace:
        return Pace(self.reader.record(max(self.last.decision - 1, 0)), self.last)

    def _take(self, choice: Choice, decision: Decision, turn: Turn | None) -> Record:
        if pace := self._pace if self.manifest.settings.pace else None:
            with self._interrupts.allowed():
                pace.wait(self._on_idle)
        previous, self._is_acting = self.last, True
        record = super()._take(choice, decision, turn)
        self._is_acting = False
        if pace:
            pace.add(previous, record)
        if checkpoints.is_due(
            previous, record, is_baseline(self.manifest.settings.player), self.cartridge.platform
        ):
            self._checkpoint(keep=True)
            self.writer.write_running()
        return record

    def _carry_out(self, choice: Choice) -> Outcome:
        """After a hang or a crash the game is closed, and so is restored to the last commit."""
        if self._faults.always_hangs(choice):
            return backed_out(choice)
        game = self.game
        try:
            with self._interrupts.allowed(after=2):
                outcome = self._watchdog.watch(partial(super()._carry_out, choice), lambda: game.frames)
        except InvalidChoice:
            raise  # The player's mistake, not the action's. Nothing was pressed.
        except Hung as hung:
            self._close_game()
            plain = Choice(choice.action, choice.value, source=choice.source)
            self._faults.add_hang(Hang(self.last.decision, str(hung), plain, bool(self._interrupts.received)))
            if stop := self._faults.review_hang():
                raise Pause(stop) from None
            return self._carry_out(choice)
        except Exception as error:
            self._faults.file_crash(choice, error)
            self._close_game()
            return backed_out(choice)
        self._faults.file_if_stalled(choice, outcome)
        return outcome

    def _checkpoint(self, keep: bool) -> None:
        checkpoints.write(self.writer.folder, self.last.decision, self._state, self.game, keep)


@contextmanager
def _gc_frozen() -> Iterator[None]:
    """Hide existing objects from the garbage collector. Scanning the loaded libraries takes 0.1 s.

    It also runs less often: play makes many objects and few cycles.
    """
    if gc.get_freeze_count():  # The calling program has frozen its own objects, which we must not unfreeze.
        yield
        return
    if next(_freezes) % FREEZES_BETWEEN_COLLECTIONS == 0:
        gc.collect()  # What has been frozen never prompts one, so closed games would pile up, 15 MB each.
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(GC_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
