"""Asking a turn again in a fresh chapter, and reporting a run whose chapters keep ending at once."""

import logging

from cyoa_agent.core.turn import Turn
from cyoa_agent.players.base import MAX_RESTARTS, ContextUnusable, Pause
from cyoa_agent.store.issues import Filing
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.store.writer import RunWriter

logger = logging.getLogger(__name__)

SHORT_CHAPTER_TURNS = 2
REPORT_AT = 3
"""This many short chapters in a row are reported."""
TITLE = "A new chapter starts at almost every turn"
_FULL = "the chapter is full as soon as it starts; raise the tier's `context` or `chapter_tokens`"


class Restarts:
    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self._models: list[str | None] = []
        """The model of each failure in the present turn."""
        self._cause = ""
        self._short_chapters = 0
        self._reported = False

    def failed(self, model: str | None, error: ContextUnusable, is_replaced: bool) -> None:
        """The model could not use its chapter. Raises `Pause` unless a fresh one is worth a try."""
        self._cause = f"{error}; {error.advice}"
        if self._models.count(model) >= MAX_RESTARTS and not is_replaced:
            stop = Stop(reason=StopReason.PLAYER, detail=self._cause, bad_play=not error.by_service)
            raise Pause(stop) from None
        if model not in self._models and not is_replaced:
            logger.warning("%s; starting a new chapter", error)
        self._models.append(model)

    def answered(self, model: str | None, turn: Turn, chapter_before: int) -> None:
        self._models = []
        if not model or turn.chapter != turn.number:
            return
        is_short = 0 < turn.number - chapter_before <= SHORT_CHAPTER_TURNS
        self._short_chapters = self._short_chapters + 1 if is_short else 0
        if not is_short:
            self._cause = ""
        if self._short_chapters >= REPORT_AT and not self._reported:
            self._reported = True
            cause = self._cause or _FULL
            body = f"Each one pays for a whole prompt, and forgets the turns before. Cause: {cause}."
            self._writer.file_issue(Filing(turn.number, TITLE, body))
            logger.warning("%s. %s See `%s`.", TITLE, body, self._writer.folder.command("issues"))
