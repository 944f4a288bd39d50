"""Finding words in what a player said and heard."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import ValidationError

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import Record

CONTEXT_CHARACTERS = 90


@dataclass(frozen=True, slots=True)
class Hit:
    turn: int
    place: str
    source: str
    before: str
    match: str
    after: str


def search(folder: RunFolder, words: str, first_turn: int = 1) -> Iterator[Hit]:
    """The first match in each decision's summary, choice, dialogue or reasoning, in any case."""
    wanted = _plain(" ".join(words.split()))
    as_stored = json.dumps(wanted, ensure_ascii=False)[1:-1]
    for line in folder.trace().lines() if wanted else ():
        if as_stored in _plain(line.decode(errors="replace")):  # Avoids parsing most records.
            try:
                record = Record.model_validate_json(line)
            except ValidationError:
                raise folder.trace().damaged() from None
            if max(record.turn, 1) >= first_turn and (hit := _hit(record, wanted)):
                yield hit


def _plain(text: str) -> str:
    """Fold the text so that `poke` finds `POKé`. The length stays the same, so indexes carry over."""
    return text.replace("İ", "i").lower().replace("é", "e")


def _hit(record: Record, wanted: str) -> Hit | None:
    heard = record.outcome.all_heard
    texts = [("Summary", record.summary), *((speech.speaker or "Heard", speech.text) for speech in heard)]
    texts += [
        ("Chose", f"{record.outcome.action} {record.outcome.value or ''}"),
        ("Reasoning", record.reasoning),
    ]
    for source, text in texts:
        if (start := _plain(text).find(wanted)) >= 0:
            end = start + len(wanted)
            before, after = text[:start], text[end:]
            if len(before) > CONTEXT_CHARACTERS:
                before = f"…{before[-CONTEXT_CHARACTERS:]}"
            if len(after) > CONTEXT_CHARACTERS:
                after = f"{after[:CONTEXT_CHARACTERS]}…"
            place = (record.before or record.after).place
            return Hit(max(record.turn, 1), place, source, before, text[start:end], after)
    return None
