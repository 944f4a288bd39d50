"""Finding words in what the pages of a run's turns show."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import merge

from cyoa_agent.core.render import outcome_text
from cyoa_agent.reports.events import Event
from cyoa_agent.reports.wording import plain_choice, written
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.trace import Record

CONTEXT_CHARACTERS = 90
_SUMMED = ("money", "level")
"""A turn's page gives only the sum of these changes, as does the next turn's text, where they are found."""
_LOOKALIKES = {"'": "\u2018\u2019\u02bc\u00b4`", '"': "“”„", "-": "\u2010\u2011\u2013\u2014"}
"""The apostrophes, quotation marks and dashes that phones and models write."""
_ACCENTED = map(chr, range(0xC0, 0x180))
_PLAIN = {each: unicodedata.normalize("NFD", each)[0] for each in _ACCENTED}
_PLAIN |= {each: plain for plain, others in _LOOKALIKES.items() for each in others}
_NOT_ASCII = re.compile("[^\0-_a-\x7f]")
"""And the backtick, which some keyboards give for an apostrophe."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some words of a text, with what stands on each side of them."""

    before: str
    words: str
    after: str


@dataclass(frozen=True, slots=True)
class Hit(Excerpt):
    turn: int
    place: str
    source: str
    anchor: str
    """The id of the part of the turn's page that shows it."""


Text = tuple[str, str, str]
"""A `Hit`'s source and anchor, and the text that is searched."""


def search(reader: RunReader, words: str, first_turn: int = 1, events: Iterable[Event] = ()) -> Iterator[Hit]:
    """The first match in each of these events, each decision and each written file, by turn.

    Case, accents, the style of quotation marks and the kind of white space make no difference.
    """
    wanted = plain(unicodedata.normalize("NFC", words)).split()
    pattern = re.compile(r"\s+".join(map(re.escape, wanted)))
    of_events = ((e.turn, e.place, _event_texts(e)) for e in events)
    of_files = (
        (write.turn, "", [(write.path, "written", text) for text in (write.content, write.path)])
        for write in reader.file_writes()
        if write.by != "option"
    )
    records = reader.records(reader.first_decision(first_turn) if first_turn > 1 else 0)
    of_records = ((max(r.turn, 1), (r.before or r.after).place, _texts(r)) for r in records)
    for turn, place, texts in (
        merge(of_events, of_records, of_files, key=lambda each: each[0]) if wanted else ()
    ):
        for source, anchor, text in texts if turn >= first_turn else ():
            if found := pattern.search(plain(text)):
                yield Hit(*around(text, *found.span(), CONTEXT_CHARACTERS), turn, place, source, anchor)
                break


def _event_texts(event: Event) -> Iterator[Text]:
    """An issue's words are found in its file."""
    yield "Event", "events", event.title
    if event.kind != "issue":
        yield "Event", "events", event.detail


def _texts(record: Record) -> Iterator[Text]:
    """As the turn's page writes them, with the most telling first."""
    outcome, step = record.outcome, f"decision-{record.decision}"
    said = "said" if record.shown else step
    yield "Summary", said, record.summary
    yield from ((written(speech.speaker) or "Heard", step, speech.text) for speech in outcome.all_heard)
    if record.decision:
        yield "Chose", step, plain_choice(outcome.action, outcome.value)
        yield from (("Result", step, outcome_text(each)) for each in outcome.chain())
    told = (each for each in outcome.all_changes if record.turn and each.kind not in _SUMMED)
    yield from (("Change", "result", each.text) for each in told)
    yield "Reasoning", said, record.reasoning
    yield from (("Battle", step, f"{written(each.opponent)}: {each.result}") for each in outcome.all_battles)
    yield from (("Speaker", step, written(speech.speaker)) for speech in outcome.all_heard)
    if not (record.shown and record.before):
        return
    yield "Place", "place", written(record.before.place)
    for member in record.before.party:
        yield from (("Party", "party", name) for name in (written(member.species), member.name))
    yield from (("Queued", "answer", row) for row in record.then)
    for call in record.tool_calls:
        yield from ((call.name, "answer", str(text)) for text in (*call.arguments.values(), call.result))
    yield "Shown", "shown", record.shown.text


def around(text: str, start: int, end: int, context: int) -> tuple[str, str, str]:
    """The parts of an `Excerpt`, with up to `context` characters on each side."""
    first, last = max(0, start - context), end + context
    before = ("…" if first else "") + text[first:start]
    after = text[end:last] + ("…" if text[last:] else "")
    return before, text[start:end], after


def plain(text: str) -> str:
    """Fold the text so that `poke` finds `POKé`. The length stays the same, so indexes carry over."""
    return _NOT_ASCII.sub(lambda found: _PLAIN.get(found[0], found[0]), text).lower()
