"""Finding words in what a player said and heard."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.schema import Record

CONTEXT_CHARACTERS = 90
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
    decision: int
    place: str
    source: str


def search(folder: RunFolder, words: str, first_turn: int = 1) -> Iterator[Hit]:
    """The first match in each decision's summary, choice, dialogue or reasoning.

    Case, accents, the style of quotation marks and the kind of white space make no difference.
    """
    wanted = plain(unicodedata.normalize("NFC", words)).split()
    pattern = re.compile(r"\s+".join(map(re.escape, wanted)))
    unescaped = re.findall(r"\w+", " ".join(wanted))  # What JSON stores as it is.
    for line in folder.trace().lines() if wanted else ():
        stored = plain(line.decode(errors="replace"))
        if all(word in stored for word in unescaped):  # Avoids parsing most records.
            record = folder.trace().parse(Record, line)
            if max(record.turn, 1) >= first_turn and (hit := _hit(record, pattern)):
                yield hit


def around(text: str, start: int, end: int, context: int) -> tuple[str, str, str]:
    """The parts of an `Excerpt`, with up to `context` characters on each side."""
    first, last = max(0, start - context), end + context
    before = ("…" if first else "") + text[first:start]
    after = text[end:last] + ("…" if text[last:] else "")
    return before, text[start:end], after


def plain(text: str) -> str:
    """Fold the text so that `poke` finds `POKé`. The length stays the same, so indexes carry over."""
    return _NOT_ASCII.sub(lambda found: _PLAIN.get(found[0], found[0]), text).lower()


def _hit(record: Record, pattern: re.Pattern[str]) -> Hit | None:
    outcome, turn, place = record.outcome, max(record.turn, 1), (record.before or record.after).place
    texts = [("Summary", record.summary)]
    texts += [(speech.speaker or "Heard", speech.text) for speech in outcome.all_heard]
    texts += [("Chose", f"{outcome.action} {outcome.value or ''}".strip()), ("Reasoning", record.reasoning)]
    for source, text in texts:
        if found := pattern.search(plain(text)):
            return Hit(*around(text, *found.span(), CONTEXT_CHARACTERS), turn, record.decision, place, source)
    return None
