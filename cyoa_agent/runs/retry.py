"""Giving a stored answer again on this version of the harness, in a fork that is thrown away."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.runs.create import fork_run
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.runs.options import NONE
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.issues import GivenAnswer, RefusedAnswer, histories
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.vfs.paths import SCRIPT
from cyoa_agent.support.errors import UserError


@dataclass(slots=True)
class Retry:
    """What this version makes of a `GivenAnswer`."""

    shown: str
    """The turn that is answered."""
    readings: list[str] = field(default_factory=list)
    """What becomes of each answer that was refused."""
    following: str = ""
    """The turn after it, or why the run stopped instead."""
    refusal: str = ""
    """Why the answer is no longer taken."""
    is_same_game: bool | None = None
    """Whether the game came to the state that it did then. None if either is unknown."""
    filed: list[str] = field(default_factory=list)
    """The titles of the issues that the harness filed meanwhile."""


def retry(reader: RunReader, answer: GivenAnswer, rom: str | None = None) -> Retry:
    """No model is asked, and the run is only read."""
    is_scenario = reader.folder.manifest().settings.scenario  # Its limit is part of each turn's text.
    limits = {"patience": NONE, "max_turns": None if is_scenario else NONE, "pace": False}
    spec = RunSpec.parse(player="external", rom=rom, **limits)
    with tempfile.TemporaryDirectory(prefix="cyoa-retry-") as scratch, _no_warning_of_changes():
        fork = RunReader(fork_run(reader.folder, answer.turn, Path(scratch, "runs"), spec))
        with ExternalGame(fork.folder, rom) as game:
            result = Retry(game.turn()["text"], [_reading(each, game.decision) for each in answer.refused])
            if answer.action:
                _write_script(reader, answer.turn, game)
                try:
                    result.following = game.answer(answer.action, answer.value, then=answer.then)["text"]
                except UserError as error:
                    result.refusal = str(error)
        if result.following and answer.following:
            result.is_same_game = fork.last().state_hash == reader.before_turn(answer.turn + 1).state_hash
        filed = (history for same in histories(fork).values() for history in same)
        result.filed = list(dict.fromkeys(history.title for history in filed if not history.inherited))
    return result


def _reading(refused: RefusedAnswer, decision: Decision) -> str:
    try:
        return f"is now read as: {decision.select(refused.action, refused.value)}"
    except InvalidChoice as error:
        return f"still is: {error}"


def _write_script(reader: RunReader, turn: int, game: ExternalGame) -> None:
    """A model's writes in the turn are part of its answer, and so are not in the fork.

    A stranger's script stays disarmed, as it does in any fork of an imported run.
    """
    writes = [each for each in reader.file_writes() if (each.path, each.turn) == (SCRIPT, turn)]
    if writes and writes[-1].content != reader.files(turn).get(SCRIPT, "") and not reader.folder.imported():
        game.filesystem.write(SCRIPT, writes[-1].content)


@contextmanager
def _no_warning_of_changes() -> Iterator[None]:
    """That the version has changed is the point here."""
    logger = logging.getLogger("cyoa_agent.runs.conditions")
    logger.disabled = True
    try:
        yield
    finally:
        logger.disabled = False
