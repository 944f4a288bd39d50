"""What a page needs from the whole of a trace: who played, which script was armed, and what was queued."""

import threading
from bisect import bisect_right
from dataclasses import dataclass, field, replace

from cachetools import LRUCache
from pydantic import BaseModel, Field, ValidationError

from cyoa_agent.llm.messages import Json
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.schema import BY_QUEUE, BY_SCRIPT

MAX_INDEXES = 256


class _Line(BaseModel):
    """The few fields of a record that are indexed. They are much quicker to read than all of it."""

    decision: int
    turn: int
    by: str
    model: str | None = None
    states: dict[str, Json] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ArmedScript:
    decision: int = 0
    """The first decision after which this held."""
    source: str = ""
    """Empty if none is armed."""
    trouble: str = ""
    """Why the script in the file is not the armed one."""


@dataclass(slots=True)
class TraceIndex:
    players: list[str] = field(default_factory=list)
    """Each model or other player that answered a turn, earliest first."""
    queued: dict[int, list[int]] = field(default_factory=dict)
    """By turn: the decisions that came from its queue."""
    _scripts: list[ArmedScript] = field(default_factory=lambda: [ArmedScript()])
    _turn: int = 0
    _offset: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def script_after(self, decision: int) -> ArmedScript:
        return self._scripts[bisect_right(self._scripts, decision, key=lambda each: each.decision) - 1]

    def update(self, reader: RunReader) -> None:
        """Read only the lines that are new."""
        trace = reader.folder.trace()
        with self._lock:
            for line in trace.lines(self._offset):
                try:
                    self._add(_Line.model_validate_json(line))
                except ValidationError:
                    raise trace.damaged() from None
                self._offset += len(line)

    def _add(self, line: _Line) -> None:
        if line.turn > self._turn and (player := line.model or line.by) not in self.players:
            self.players.append(player)
        self._turn = line.turn
        if line.by == BY_QUEUE:
            self.queued.setdefault(line.turn, []).append(line.decision)
        state = line.states.get(BY_SCRIPT, {})
        if changed := {key: state[key] for key in ("source", "trouble") if key in state}:
            self._scripts.append(replace(self._scripts[-1], decision=line.decision, **changed))


_INDEXES: LRUCache[str, TraceIndex] = LRUCache(MAX_INDEXES)
_LOCK = threading.Lock()


def trace_index(reader: RunReader) -> TraceIndex:
    """The run's index, up to date."""
    key = reader.identity()
    with _LOCK:
        index = _INDEXES.setdefault(key, TraceIndex())
    index.update(reader)
    return index
