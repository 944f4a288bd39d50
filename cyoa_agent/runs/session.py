"""The play loop. Each decision goes to the battle script, then to the queue, and only then to the player.

Every way of playing drives a `Session`: `turn()` gives what the player has to answer, and `answer(choice)`
carries the answer out and records it. `play(player)` does both until the run stops.
"""

import logging
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome
from cyoa_agent.core.render import short_turn_text, spoken_whole, turn_text
from cyoa_agent.core.turn import QueueStop, Turn
from cyoa_agent.core.values import read_queue
from cyoa_agent.players.base import (
    MAX_RESTARTS,
    ChapterPlayer,
    Choice,
    ContextUnusable,
    Pause,
    Player,
    Standing,
)
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.runs.faults import Interrupts
from cyoa_agent.runs.offer import offer
from cyoa_agent.runs.progress import goal_notices, limit_reached, mark_goals
from cyoa_agent.runs.queue import Queue
from cyoa_agent.runs.recorder import RunState, make_record, opening_record, state_changes
from cyoa_agent.store.files import RunFiles
from cyoa_agent.store.schema import CartridgeInfo, Manifest, RunSettings
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.trace import BY_QUEUE, BY_SCRIPT, Record, Shown
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.store.writer import RunWriter
from cyoa_agent.support.atomic import replace_file

if TYPE_CHECKING:
    from cyoa_agent.games.game import Game

logger = logging.getLogger(__name__)

CHAPTER_TURNS = 30
"""A chapter's length when no model is playing. A model's chapter ends when its context is full."""
MAX_QUOTED_CHARACTERS = 400
"""A file that a person wrote is quoted in the next turn if it is no longer than this."""


class Session:
    """A game that is being played. It is stored if it has a `writer`, and otherwise touches no file.

    `Runner` opens the session of a run folder, and `unstored_session` makes one without.
    """

    def __init__(
        self,
        manifest: Manifest,
        last: Record,
        state: RunState,
        script: BattleScript,
        game: "Game | None" = None,
        writer: RunWriter | None = None,
    ) -> None:
        self.manifest = manifest
        self.last = last
        """The last committed record."""
        self.script = script
        self.writer = writer
        self._state = state
        self._game = game
        self._player: Player | None = None
        self._interrupts = Interrupts()
        self._needs_player = False
        """The script and the queue have left the present decision to the player."""
        self._queue_stop: QueueStop | None = None
        self._turn: Turn | None = None
        self._restart_cause = ""
        self._last_commit_time = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._close_game()
        self.script.close()

    @property
    def game(self) -> "Game":
        assert self._game, "the session is closed"
        return self._game

    @property
    def player(self) -> Player | None:
        """The one that last played."""
        return self._player

    @property
    def stop(self) -> Stop | None:
        """The limit that has been reached, if any."""
        return limit_reached(self.manifest, self.last, self._state.stuck.progress_turn)

    def play(self, player: Player, on_record: Callable[[Record], None] | None = None) -> Stop:
        """Play up to a limit. A player that cannot go on raises `Pause`."""
        self._player, self._needs_player = player, False
        self._last_commit_time = time.monotonic()
        mark_goals(self.last.totals, self.manifest.settings, self.game.decision().view)  # A new one may hold.
        while not (stop := self.stop):
            if not self.step():
                with self._interrupts.allowed():
                    choice = self._ask(player)
                self.answer(choice)
            if on_record:
                on_record(self.last)
        return stop

    def turn(self, new_chapter: bool = False) -> Turn:
        """Let the script and the queue play, and give the turn at which they leave off or a limit is met."""
        while not self.stop and self.step():
            pass
        self._turn = turn = self._build_turn(self.game.decision(), new_chapter)
        if writer := self.writer:
            writer.show(shown := Shown.of(turn))
            writer.files.unseen.clear()
            if turn.decision.image and shown.screenshot:
                replace_file(writer.folder.path / shown.screenshot, turn.decision.image)
        return turn

    def answer(self, choice: Choice) -> Record:
        """Carry out the player's choice. Raises `InvalidChoice`, with nothing pressed, if it fits no row."""
        turn = self._turn or self.turn()
        if not self._needs_player and (stop := self.stop):
            raise Pause(stop)
        return self._take(replace(choice, then=read_queue(choice.then)), turn.decision, turn)

    def step(self) -> Record | None:
        """One decision by the battle script or else the queue. None if it is the player's."""
        if self._needs_player:
            return None
        decision = self.game.decision()
        if self.writer:
            self.writer.take_inbox()
        with self._interrupts.allowed():
            choice = self.script.choose(decision) or self._queue.choose(decision, self._state.steps)
            if not isinstance(choice, Choice):
                self._needs_player, self._queue_stop = True, choice
                return None
            if choice.source == "queue":
                self.script.postpone_notices()
            self._on_idle()
        return self._take(choice, decision, None)

    def _on_idle(self) -> None:
        if isinstance(self._player, ChapterPlayer):
            self._player.on_idle()

    def _ask(self, player: Player) -> Choice:
        """A player that cannot use its chapter is asked again in a new one, a few times for each model."""
        failed: list[str | None] = []
        while True:
            turn = self.turn(new_chapter=bool(failed))
            model = self._model
            try:
                return player.choose(turn)
            except ContextUnusable as error:
                self._restart_cause = cause = f"{error}; {error.advice}"
                if model == self._model and failed.count(model) >= MAX_RESTARTS:
                    theirs = error.by_service
                    stop = Stop(
                        reason=StopReason.PLAYER, detail=cause, bad_play=not theirs, by_service=theirs
                    )
                    raise Pause(stop) from None
                if model == self._model and model not in failed:
                    logger.warning("%s; starting a new chapter", error)
                failed.append(model)

    def _build_turn(self, decision: Decision, new_chapter: bool) -> Turn:
        state, number, steps = self._state, self.last.turn + 1, tuple(self._state.steps)
        tracks_progress = self.manifest.cartridge.tracks_progress
        player = self._player if isinstance(self._player, ChapterPlayer) else None
        if player:
            progress_turn = state.stuck.progress_turn if tracks_progress else None
            standing = Standing(number, progress_turn, steps, decision.view.bosses_lost)
            new_chapter |= player.before_turn(standing)
        new_chapter = new_chapter or self._starts_chapter(number)
        if player and new_chapter:
            player.start_chapter(number)
        chapter = number if new_chapter else state.chapter
        is_short, left_out = bool(player and player.wants_short_turns), list[Row]()
        if self._model and tracks_progress:
            decision, left_out = offer(decision, state.stuck, state.trail, is_short)
        is_told = tracks_progress and not is_short
        notices = (
            *goal_notices(self.manifest, self.last, is_first=chapter == number),
            *(_help_notices(self.writer.files, state.helped) if self.writer else ()),
            *(state.stuck.notices(self.last.turn, decision.view, left_out) if is_told else ()),
            *self.script.notices(steps),
            *(player.notices(number, decision) if player else ()),
        )
        turn = Turn(number, decision, steps, notices, chapter, state.spoken, queue_stop=self._queue_stop)
        return replace(turn, text=short_turn_text(turn) if is_short else turn_text(turn))

    def _starts_chapter(self, number: int) -> bool:
        """The session's own rules for when a chapter starts. The player may have more."""
        state = self._state
        if number in (1, self.manifest.fresh_chapter):
            return True
        if self.manifest.cartridge.tracks_progress and state.stuck.wants_new_chapter(number - 1):
            return True
        if self._model:
            return self._model != state.model
        return not state.model and number - state.chapter >= CHAPTER_TURNS

    def _take(self, choice: Choice, decision: Decision, turn: Turn | None) -> Record:
        """Press the buttons, and commit the record. There is a `turn` only if the player chose."""
        outcome = self._carry_out(choice)
        self.script.on_outcome(outcome)
        record = self._record(choice, decision, turn, outcome)
        if self.writer:
            self.writer.commit(record)
        self.last = record
        self._state.apply(record)
        self._needs_player, self._queue_stop, self._turn = False, None, None
        return record

    def _carry_out(self, choice: Choice) -> Outcome:
        return act(self.game, choice)

    def _record(self, choice: Choice, decision: Decision, turn: Turn | None, outcome: Outcome) -> Record:
        writer, previous, settings = self.writer, self.last, self.manifest.settings
        by = {"script": BY_SCRIPT, "queue": BY_QUEUE}.get(choice.source, settings.player)
        states = {BY_SCRIPT: self.script.state(), BY_QUEUE: self._queue.after(choice, decision).state()}
        if self._player and by != BY_SCRIPT:
            states[settings.player] = self._player.state()
        changed, dropped = state_changes(self._state.states, states)
        began, self._last_commit_time = self._last_commit_time, time.monotonic()
        record = make_record(
            self.game,
            previous,
            by,
            outcome,
            seconds=self._last_commit_time - began,
            model=choice.model,
            model_id=choice.model_id,
            kind=decision.kind,
            shown=Shown.of(turn) if turn else None,
            typed=choice.as_typed() if turn else None,
            then=choice.then,
            summary=choice.summary,
            reasoning=choice.reasoning,
            tool_calls=choice.tool_calls,
            before=previous.after if by != BY_SCRIPT else None,
            spoken=spoken_whole(turn) if turn else [],
            states=changed,
            dropped=dropped,
        )
        if writer:
            record.usage = writer.meter.take_uncommitted()
            record.helped = writer.files.written_by_people()
            record.logs = previous.logs | writer.logs.sizes()
        mark_goals(record.totals, settings, self.game.decision().view)
        return record

    @property
    def _queue(self) -> Queue:
        return Queue(**self._state.states.get(BY_QUEUE, {}))

    @property
    def _model(self) -> str | None:
        return self._player.model if isinstance(self._player, ChapterPlayer) else None

    def _close_game(self) -> None:
        if self._game:
            self._game.close()
        self._game = None


def unstored_session(
    game: "Game",
    cartridge: CartridgeInfo,
    settings: RunSettings,
    script: BattleScript,
    opening: Record | None = None,
) -> Session:
    """A session that starts at the game's present decision. It closes the game and the script."""
    opening = opening or opening_record(game)
    manifest = Manifest(created="", cartridge=cartridge, emulator={}, settings=settings)
    return Session(manifest, opening, RunState.at(opening), script, game)


def act(game: "Game", choice: Choice) -> Outcome:
    """Take the row, and read the next decision, so that a fault in either counts as the action's."""
    outcome = game.choose(choice.action, choice.value)
    game.decision()
    return outcome


def _help_notices(files: RunFiles, helped: list[str]) -> Iterator[str]:
    """A line for each file that a person wrote since the last turn. The script reports its own."""
    for path in dict.fromkeys([*helped, *files.written_by_people()]):
        if path == SCRIPT:
            continue
        if path not in files:
            yield f"A person deleted {path}."
        elif len(files[path]) <= MAX_QUOTED_CHARACTERS:
            yield f"A person wrote {path}: {' '.join(files[path].split())}"
        else:
            yield f"A person wrote {path}; read it."
