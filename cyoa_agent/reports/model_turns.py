"""How many of a run's turns each model played."""

from collections import Counter

from pydantic import BaseModel, ValidationError

from cyoa_agent.store.migrations import model_id
from cyoa_agent.store.reader import RunReader


class _Turn(BaseModel):
    """The few fields of a record that are needed, which are much quicker to read than all of it."""

    turn: int
    model: str | None = None
    model_id: str | None = None
    usage: dict[str, object] = {}


def turns_by_model(reader: RunReader) -> dict[str, int]:
    """By `PROVIDER:ID`, as costs are. If a model has played, this reads the whole trace."""
    if not reader.spending().models:
        return {}
    trace = reader.folder.trace()
    first_of_turn: dict[int, _Turn] = {}
    try:
        for record in map(_Turn.model_validate_json, trace.lines()):
            first_of_turn.setdefault(record.turn, record)
    except ValidationError:
        raise trace.damaged() from None
    return dict(Counter(r.model_id or model_id(r.model, r.usage) for r in first_of_turn.values() if r.model))
