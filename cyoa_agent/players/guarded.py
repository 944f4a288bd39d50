"""Playing a player of the user's own, and telling its mistakes from the harness's."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.turn import Turn
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.asking import Halt
from cyoa_agent.players.base import (
    MAX_TRIES,
    ChapterPlayer,
    Choice,
    ContextUnusable,
    Pause,
    Player,
    PlayerContext,
    Standing,
    corrected,
)
from cyoa_agent.players.own import OwnPlayer, described
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.errors import Signalled, UserError
from cyoa_agent.support.liveness import CLOSING, report_activity

logger = logging.getLogger(__name__)

MODEL_STATE = "cyoa_agent.ModelPlayer"
"""The key of the player's state under which that of a `ModelPlayer` in it is kept."""


class Guarded(ChapterPlayer):
    """Whatever the player inside does wrong fails the run in that player's name, and files no issue.

    If that player is or holds a `ModelPlayer`, this gives it its chapters and keeps its state.
    """

    def __init__(self, name: str, player: Player, chapters: ChapterPlayer | None = None) -> None:
        self._name = name
        self._player = player
        self._chapters = chapters
        self.model = chapters.model if chapters else None
        self.error: BaseException | None = None

    @classmethod
    def restore(cls, own: OwnPlayer, context: PlayerContext, state: Json) -> "Guarded":
        context.model_state = state.pop(MODEL_STATE, {})
        report_activity("in `create`")
        try:
            player = own.create(context, state)
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, UserError) else f"{described(error)}; fix that first"
            raise UserError(f"{own.name} cannot be created: {cause}") from None
        except Halt:
            report_activity("")
            raise
        report_activity("")
        return cls(own.name, player, context.model_player)

    def before_turn(self, standing: Standing) -> bool:
        if not self._chapters:
            return False
        with self._blamed(f"at turn {standing.turn}"):
            is_new = self._chapters.before_turn(standing)
        self.model, self.wants_short_turns = self._chapters.model, self._chapters.wants_short_turns
        return is_new

    def start_chapter(self, turn: int) -> None:
        if self._chapters:
            with self._blamed(f"at turn {turn}"):
                self._chapters.start_chapter(turn)

    def notices(self, turn: int, decision: Decision) -> Sequence[str]:
        if not self._chapters:
            return ()
        with self._blamed(f"at turn {turn}"):
            return self._chapters.notices(turn, decision)

    def choose(self, turn: Turn) -> Choice:
        """An answer that cannot be taken is corrected as a model's is, and as often."""
        asked = turn
        for _ in range(MAX_TRIES):
            with self._blamed(f"at turn {turn.number}"):
                answer = self._player.choose(asked)
                try:
                    choice = _checked(answer, turn.decision)
                except (UserError, TypeError) as error:
                    mistake = error
                else:
                    return self._chapters.taken(turn, choice) if self._chapters else choice
            asked = corrected(turn, str(mistake))
        self.error = mistake
        detail = f"{self._name} chose badly at turn {turn.number}, {MAX_TRIES} times: {mistake}"
        raise Pause(Stop(reason=StopReason.PLAYER_ERROR, detail=detail, bad_play=True))

    def on_idle(self) -> None:
        if self._chapters:
            self._chapters.on_idle()

    def state(self) -> Json:
        with self._blamed("in `state`"):
            of_model = {MODEL_STATE: self._chapters.chapter_state()} if self._chapters else {}
            state: Json = json.loads(json.dumps({**self._player.state(), **of_model}, allow_nan=False))
            return state

    def close(self) -> None:
        try:
            with self._blamed(CLOSING):
                self._player.close()
        except (Pause, Halt) as pause:  # The run has stopped already.
            logger.warning("%s", pause)
        report_activity(CLOSING)  # A thread that it leaves behind can keep the process from ending.

    @contextmanager
    def _blamed(self, when: str) -> Iterator[None]:
        """The player's own `Pause` cannot say that the budget, the harness or the user stopped it."""
        report_activity(when)
        try:
            yield
        except (Signalled, Halt):
            raise
        except ContextUnusable:
            self.model = (
                self._chapters.model if self._chapters else None
            )  # The other tier may have taken over.
            raise
        except Pause as pause:
            raise Pause.because(str(pause)) from None
        except BaseException as error:
            if isinstance(error.__context__, Signalled | Halt):  # It caught that, to end in its own way.
                raise error.__context__ from None
            self.error = error
            detail = f"{self._name} failed {when}: {described(error)}"
            raise Pause(Stop(reason=StopReason.PLAYER_ERROR, detail=detail)) from error
        finally:
            report_activity("")


def _checked(answer: object, decision: Decision) -> Choice:
    if not isinstance(answer, Choice):
        raise TypeError(f"`choose` must return a cyoa_agent.Choice, not {answer!r:.60}")
    if not (isinstance(answer.summary, str) and isinstance(answer.reasoning, str)):
        raise TypeError("a choice's `summary` and `reasoning` must be text")
    own = Choice(answer.action, answer.value, answer.summary, answer.reasoning, then=answer.then)
    return own.as_read(decision)
