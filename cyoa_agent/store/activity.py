"""What a run is doing after its last decision, which no record says yet."""

from contextlib import suppress

from pydantic import BaseModel

from cyoa_agent.core.turn import QueueStop
from cyoa_agent.llm.usage import Outage
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.trace import ToolCall
from cyoa_agent.support.atomic import replace_file

ACTIVITY = "activity.json"


class Activity(BaseModel, frozen=True):
    """The file is there only while it has something to say."""

    decision: int
    """The last one committed. After another, the file is out of date."""
    queue_stop: QueueStop | None = None
    outage: Outage | None = None
    refused: tuple[ToolCall, ...] = ()
    """An external player's answers to the waiting turn that could not be taken."""

    @classmethod
    def read(cls, folder: RunFolder, decision: int) -> "Activity":
        with suppress(OSError, ValueError):
            stored = cls.model_validate_json((folder.path / ACTIVITY).read_bytes())
            if stored.decision == decision:
                return stored
        return cls(decision=decision)

    @property
    def is_empty(self) -> bool:
        return not (self.queue_stop or self.outage or self.refused)

    def write(self, folder: RunFolder) -> None:
        """A run plays on if this cannot be written."""
        with suppress(OSError):
            if self.is_empty:
                (folder.path / ACTIVITY).unlink(missing_ok=True)
            else:
                replace_file(folder.path / ACTIVITY, self.model_dump_json(), durable=False)
