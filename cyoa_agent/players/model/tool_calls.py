"""Carrying out a model's tool calls in one turn, and correcting those that are wrong."""

from cyoa_agent.core.decision import Decision
from cyoa_agent.core.values import read_queue
from cyoa_agent.llm.messages import Call
from cyoa_agent.players.base import Choice
from cyoa_agent.players.model.conversation import Conversation
from cyoa_agent.players.model.tools import CHOOSE, BadCall, call_file_tool, read_arguments, some_rows
from cyoa_agent.store.schema import ToolCall
from cyoa_agent.store.vfs.filesystem import Filesystem
from cyoa_agent.support.errors import UserError

MAX_FILE_CALLS = 12
"""In one turn."""


class TurnCalls:
    def __init__(self, conversation: Conversation, filesystem: Filesystem, decision: Decision) -> None:
        self._conversation = conversation
        self._filesystem = filesystem
        self._decision = decision
        self._file_calls = 0
        self.mistake = ""
        """Why the last reply has to be corrected. A file call that merely fails is no mistake."""

    def carry_out(self) -> Choice | None:
        """Answer the open calls, files first. A valid choice stays open: the next turn is its result."""
        self.mistake = ""
        unsaved = self.call_files()
        choice = None
        for index, call in list(self._conversation.open_calls.items()):
            try:
                if choice:
                    raise BadCall(
                        f"only one choice is taken a turn, and that was {choice.action}; use `then`"
                    )
                if unsaved and self._conversation.chapter.shown["last"]:
                    raise BadCall("not taken, since a write failed and the chapter ends here")
                choice = self._choice(call)
            except UserError as error:
                self._refuse(index, error)
        if not choice and self.mistake and (unsaved or self._file_calls > MAX_FILE_CALLS):
            # A model distrusts an instruction inside a tool's result.
            first = "Make the write again if it matters, and choose" if unsaved else "Choose now"
            self._conversation.add_correction(f"{first}: {some_rows(self._decision)}")
        return choice

    def call_files(self) -> bool:
        """Answer the open calls that are not choices. True if a write failed."""
        unsaved = False
        for index, call in list(self._conversation.open_calls.items()):
            if call.name == CHOOSE:
                continue
            try:
                self._conversation.answer(index, self._call_file(index, call))
            except BadCall as error:
                self._refuse(index, error)
            except UserError as error:
                self._conversation.answer(index, f"Error: {error}", error=True)
                unsaved |= call.name != "read_file"
        return unsaved

    def _call_file(self, index: int, call: Call) -> str:
        arguments = read_arguments(call.name, call.arguments)
        self._file_calls += 1
        if self._file_calls > MAX_FILE_CALLS:
            raise BadCall(f"a turn allows {MAX_FILE_CALLS} file calls")
        if call.name != "edit_file":
            return call_file_tool(self._filesystem, call.name, arguments)
        content = self._filesystem.edited(arguments["path"], arguments["old"], arguments["new"])
        self._conversation.record_edit(index, arguments["path"], content)
        return self._filesystem.write(arguments["path"], content)

    def _choice(self, call: Call) -> Choice:
        try:
            arguments = read_arguments(call.name, call.arguments)
        except BadCall as error:
            raise BadCall(f"{error}; rows: {some_rows(self._decision)}") from None
        found = self._decision.select(arguments["action"], arguments["value"])
        return Choice(
            found.row.id,
            found.text,
            then=read_queue(arguments["then"].splitlines()),
            summary=" ".join(arguments["summary"].split())[:300],
            reasoning="\n".join(self._conversation.thoughts),
            tool_calls=tuple(
                ToolCall(done.name, done.arguments or {}, result)
                for done, result in self._conversation.answered
            ),
        )

    def _refuse(self, index: int, error: UserError) -> None:
        self.mistake = str(error)
        self._conversation.answer(index, f"Error: {error}", error=True)
