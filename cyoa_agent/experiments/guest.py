"""A run whose model is asked by another framework, which hands each reply over."""

from pathlib import Path

from cyoa_agent.llm.messages import Json, Reply
from cyoa_agent.players.base import MAX_CORRECTIONS, MAX_TRIES
from cyoa_agent.players.model.conversation import Chapter, Conversation
from cyoa_agent.players.model.tools import TurnCalls, some_rows
from cyoa_agent.runs.create import create_run
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.runs.spec import RunSpec
from cyoa_agent.store.trace import CHOOSE


class GuestRun:
    """A new external run. Its calls are carried out and corrected as the model player's are, and as often."""

    def __init__(self, runs_dir: Path, spec: RunSpec, client: str) -> None:
        self.folder = create_run(runs_dir, spec | RunSpec.parse(player="external"))
        self._game = ExternalGame(self.folder, spec.rom, client)
        self._conversation = Conversation(self._game.logs.open("guest"))
        self._mistakes = 0
        """In this turn."""
        self.is_over = False
        self._show(self._game.head())

    @property
    def chapter(self) -> Chapter:
        """What to send to the model."""
        return self._conversation.chapter

    def take(self, reply: Reply) -> None:
        reply = reply.with_calls_in_text()
        self._conversation.add_reply(reply, {})
        if choice := self._calls.carry_out():
            self._mistakes = 0
            shown = self._game.answer(choice.action, choice.value, choice.summary, then=choice.then)
            self._show(self._game.head() if shown.get("chapter") == shown["turn"] else shown)
        elif not (reply.kept and reply.calls):
            rows = some_rows(self._game.decision)
            self._conversation.add_correction(f"You chose nothing. Call {CHOOSE} with one of: {rows}")
            self._count_mistake()
        elif self._calls.mistake:
            self._count_mistake()

    def close(self) -> None:
        self._game.close()

    def _count_mistake(self) -> None:
        self._mistakes += 1
        if self._mistakes == MAX_TRIES:
            self._game.give_up(f"the model gave no valid choice in {MAX_TRIES} tries")
            self.is_over = True
        elif self._mistakes % (MAX_CORRECTIONS + 1) == 0:
            self._show(self._game.head())

    def _show(self, shown: Json) -> None:
        self.is_over = not shown["rows"]
        if self.is_over:
            return
        if "head" in shown:
            self._conversation.begin(shown["turn"], "", shown["system"], shown["head"], 0)
        self._conversation.add_turn(shown["turn"], shown["text"], None, last=False, as_result=True)
        self._calls = TurnCalls(self._conversation, self._game.filesystem, self._game.decision)
