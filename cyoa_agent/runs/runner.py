"""The play loop: get a choice from the script, the queue or the player, carry it out, and commit it."""

import gc
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import spoken_whole, turn_text
from cyoa_agent.core.turn import QueueStop, Turn
from cyoa_agent.core.values import read_queue
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.players.base import Choice, ContextUnusable, Pause, Player, PlayerContext, Standing
from cyoa_agent.players.own import Guarded
from cyoa_agent.players.registry import own_player, player_class
from cyoa_agent.players.scripting.install import how_to_arm
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.runs import checkpoints
from cyoa_agent.runs.conditions import record_setup
from cyoa_agent.runs.limits import limit_reached
from cyoa_agent.runs.queue import Queue
from cyoa_agent.runs.recorder import make_record, state_changes
from cyoa_agent.runs.recovery import CrashHandler
from cyoa_agent.runs.restarts import Restarts
from cyoa_agent.runs.scenario import goal_notices, with_goal
from cyoa_agent.runs.signals import Interrupts
from cyoa_agent.runs.watchdog import Hang, HangLog, Hung, Watchdog
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import BY_QUEUE, BY_SCRIPT, Record, Shown
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.atomic import replace_file

if TYPE_CHECKING:
    from cyoa_agent.games.cartridge import AnyCartridge
    from cyoa_agent.games.game import Game

logger = logging.getLogger(__name__)

CHAPTER_TURNS = 30
"""A chapter's length when no model is playing. A model's chapter ends when its context is full."""
MAX_QUOTED_CHARACTERS = 400
"""A file that a person wrote is quoted in the next turn if it is no longer than this."""
GC_OBJECTS = 20_000
"""New objects between two runs of the garbage collector."""


class Runner:
    """A run that is open for playing. It holds the run's lock until it is closed.

    with Runner(folder) as runner:
        stop = runner.run()
    """

    def __init__(self, folder: RunFolder, rom: str | Path | None = None) -> None:
        self._rom = rom
        self._told_to_arm = False
        self._game: Game | None = None
        self._last_commit_time = time.monotonic()
        with ExitStack() as opened:
            self.writer = opened.enter_context(closing(RunWriter(folder)))
            self.reader = self.writer.reader
            self.manifest = self.writer.manifest
            self._state = checkpoints.run_state_at(self.reader, self.last)
            self._script = BattleScript(
                self.writer.files, self.writer.logs, self.manifest.settings, self._state.state_of(BY_SCRIPT)
            )
            opened.callback(self._script.close)
            opened.callback(self._close_game)
            self._watchdog, self._hangs = Watchdog(), HangLog(self.writer)
            self.filesystem = self._script.filesystem(self.reader)
            self.filesystem.templates = self.reader.templates(self.manifest)
            self._resources = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    @property
    def last(self) -> Record:
        """The last committed record."""
        return self.writer.last

    @cached_property
    def cartridge(self) -> "AnyCartridge":
        return checkpoints.find_cartridge(self.manifest.cartridge, self._rom)

    @property
    def game(self) -> "Game":
        """Restored to the last commit when it is first needed."""
        if self._game is None:
            self._game = checkpoints.game_at(self.reader, self.last, self.cartridge)
            self.manifest.cartridge.path = str(self.cartridge.path)
            checkpoints.adopt_emulator(self.writer.folder, self.manifest, self.cartridge)
        return self._game

    def run(
        self,
        on_record: Callable[[Record], None] | None = None,
        player: Player | None = None,
    ) -> Stop:
        """Play until something stops the run. With no `player`, the one in the settings is restored."""
        self.game.decision()  # A missing cartridge or key is raised to the caller, and the status is kept.
        player = player or self._restore_player()
        record_setup(self.writer.folder, self.manifest, self.last.turn + 1)
        if self._script.awaits_owner and not self._told_to_arm:
            self._told_to_arm = True
            logger.warning("%s", how_to_arm(self.writer.folder))
        crashes = CrashHandler(self.writer)
        self._restarts = Restarts(self.writer)
        self._last_commit_time = time.monotonic()
        with closing(player), Interrupts() as interrupts, _gc_frozen():
            try:
                self.writer.write_running()
                stop = self._hangs.review() or self._play(player, interrupts, crashes, on_record)
                self._checkpoint(keep=False)
            except Pause as pause:  # From a hook after the choice, whose decision is then not committed.
                stop = pause.stop
            except KeyboardInterrupt:
                stop = Stop(reason=StopReason.ACTION_INTERRUPTED)
            except Exception as error:
                stop = crashes.stop_for(error)
            with suppress(OSError):  # On a full disk, the run reads as paused once its lock is free.
                self.writer.write_stopped(stop)
        return stop

    def _play(
        self,
        player: Player,
        interrupts: Interrupts,
        crashes: CrashHandler,
        on_record: Callable[[Record], None] | None,
    ) -> Stop:
        while not (stop := limit_reached(self.manifest, self.last, self._state.stuck.progress_turn)):
            decision = self.game.decision()
            self.filesystem.view = decision.view
            self.writer.take_inbox()
            try:
                with interrupts.allowed():
                    choice, turn = self._choose(player, decision)
            except Pause as pause:
                return pause.stop
            except KeyboardInterrupt:
                return Stop(reason=StopReason.INTERRUPTED)
            with interrupts.allowed(after=2):
                outcome = self._carry_out(choice, crashes, interrupts)
            self._script.on_outcome(outcome)
            player.on_outcome(choice, outcome)
            self._commit(player, decision, turn, choice, outcome)
            if on_record:
                on_record(self.last)
        return stop

    def _choose(self, player: Player, decision: Decision) -> tuple[Choice, Turn | None]:
        """The choice, and the turn that the player was shown unless the battle script or the queue chose."""
        if choice := self._script.choose(decision):
            player.on_idle()
            return choice, None
        queued = self._queue.choose(decision, self._state.steps)
        if isinstance(queued, Choice):
            self._script.postpone_notices()
            player.on_idle()
            return queued, None
        restart = False
        while True:
            turn = self._build_turn(player, decision, restart, queued)
            model = player.model
            try:
                ask = partial(player.choose, turn)
                choice = self._watchdog.watch(ask) if player.answers_at_once else ask()
            except ContextUnusable as error:
                self._restarts.failed(model, error, is_replaced=player.model != model)
                restart = True
            else:
                self._restarts.answered(model, turn, self._state.chapter)
                return replace(choice, then=read_queue(choice.then)), turn

    def _build_turn(self, player: Player, decision: Decision, restart: bool, stop: QueueStop | None) -> Turn:
        state = self._state
        number = self.last.turn + 1
        progress_turn = state.stuck.progress_turn if self._tracks_progress else None
        player.before_turn(Standing(number, progress_turn, tuple(state.steps), decision.view.bosses_lost))
        if restart or self._starts_chapter(player, number):
            chapter = number
            player.start_chapter(number)
        else:
            chapter = state.chapter
        notices = [
            *goal_notices(self.manifest.settings, number, is_first=chapter == number),
            *self._help_notices(),
            *(state.stuck.notices(self.last.turn, decision.view) if self._tracks_progress else ()),
            *self._script.notices(state.steps),
            *player.notices(number, decision),
        ]
        turn = Turn(
            number, decision, tuple(state.steps), tuple(notices), chapter, state.spoken, queue_stop=stop
        )
        turn = replace(turn, text=turn_text(turn))
        shown = self.writer.shown = Shown.of(turn)
        self.writer.files.unseen.clear()
        if decision.image and shown.screenshot:
            replace_file(self.writer.folder.path / shown.screenshot, decision.image)
        return turn

    def _starts_chapter(self, player: Player, number: int) -> bool:
        """Every rule for when a chapter starts."""
        state = self._state
        if number in (1, self.manifest.fresh_chapter) or player.needs_new_chapter(number):
            return True
        if self._tracks_progress and state.stuck.wants_new_chapter(number - 1):
            return True
        if player.model:
            return player.model != state.model
        return not state.model and number - state.chapter >= CHAPTER_TURNS

    def _carry_out(self, choice: Choice, crashes: CrashHandler, interrupts: Interrupts) -> Outcome:
        if outcome := self._hangs.backed_out(choice):
            return outcome
        game = self.game
        try:
            outcome = self._watchdog.watch(partial(_act, game, choice), lambda: game.frames)
        except InvalidChoice:
            raise  # The player's mistake, not the action's. Nothing was pressed.
        except Hung as hung:
            self._close_game()  # It is restored to the last commit when it is next used.
            plain = Choice(choice.action, choice.value, source=choice.source)
            self._hangs.add(Hang(self.last.decision, str(hung), plain, bool(interrupts.received)))
            if stop := self._hangs.review():
                raise Pause(stop) from None
            return self._carry_out(choice, crashes, interrupts)
        except Exception as error:
            outcome = crashes.back_out(choice, error)
            self._close_game()
        else:
            crashes.file_if_stalled(choice, outcome)
        return outcome

    def _commit(
        self, player: Player, decision: Decision, turn: Turn | None, choice: Choice, outcome: Outcome
    ) -> None:
        writer, previous = self.writer, self.last
        by = {"script": BY_SCRIPT, "queue": BY_QUEUE}.get(choice.source, self.manifest.settings.player)
        states = {BY_SCRIPT: self._script.state(), BY_QUEUE: self._queue.after(choice, decision).state()}
        if by != BY_SCRIPT:
            states[self.manifest.settings.player] = player.state()
        changed, dropped = state_changes(self._state.states, states)
        now = time.monotonic()
        record = make_record(
            self.game,
            previous,
            by,
            outcome,
            seconds=now - self._last_commit_time,
            model=choice.model,
            model_id=choice.model_id,
            kind=decision.kind,
            shown=writer.shown if turn else None,
            then=choice.then,
            summary=choice.summary,
            reasoning=choice.reasoning,
            tool_calls=choice.tool_calls,
            usage=writer.meter.take_uncommitted(),
            helped=writer.files.written_by_people(),
            before=previous.after if by != BY_SCRIPT else None,
            spoken=spoken_whole(turn) if turn else [],
            states=changed,
            dropped=dropped,
            logs=previous.logs | writer.logs.sizes(),
        )
        record = with_goal(record, self.manifest.settings.scenario, self.game.decision().view)
        self._last_commit_time = now
        writer.commit(record)
        self._state.apply(record)
        if checkpoints.is_due(previous, record, player.answers_at_once):
            self._checkpoint(keep=True)
            writer.write_running()

    def _restore_player(self) -> Player:
        writer, settings = self.writer, self.manifest.settings
        context = PlayerContext(
            settings, self.manifest.cartridge, self.filesystem, writer.meter, self.reader, writer.logs
        )
        state = self._state.state_of(settings.player)
        if own := own_player(settings.player):
            return Guarded.restore(own, context, state)
        return player_class(settings.player).create(context, state)

    def _help_notices(self) -> Iterator[str]:
        """A line for each file that a person wrote since the last turn. The script reports its own."""
        files = self.writer.files
        for path in dict.fromkeys([*self._state.helped, *files.written_by_people()]):
            if path == SCRIPT:
                continue
            if path not in files:
                yield f"A person deleted {path}."
            elif len(files[path]) <= MAX_QUOTED_CHARACTERS:
                yield f"A person wrote {path}: {' '.join(files[path].split())}"
            else:
                yield f"A person wrote {path}; read it."

    @property
    def _queue(self) -> Queue:
        return Queue(**self._state.states.get(BY_QUEUE, {}))

    @property
    def _tracks_progress(self) -> bool:
        return self.manifest.cartridge.tracks_progress

    def _checkpoint(self, keep: bool) -> None:
        checkpoints.write(self.writer.folder, self.last.decision, self._state, self.game, keep)

    def _close_game(self) -> None:
        if self._game:
            self._game.close()
        self._game = None


def _act(game: "Game", choice: Choice) -> Outcome:
    outcome = game.choose(choice.action, choice.value)
    game.decision()
    return outcome


@contextmanager
def _gc_frozen() -> Iterator[None]:
    """Hide existing objects from the garbage collector. Scanning the loaded libraries takes 0.1 s.

    It also runs less often: play makes many objects and few cycles.
    """
    if gc.get_freeze_count():  # The calling program has frozen its own objects, which we must not unfreeze.
        yield
        return
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(GC_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
