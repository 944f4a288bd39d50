"""Checking a model's quotations against what a run's log really holds."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cyoa_agent.reports.search import plain
from cyoa_agent.reports.wording import shareable
from cyoa_agent.store.reader import RunReader

CONTEXT_CHARACTERS = 160
_SINGLE = "'\u2018\u2019"
_QUOTED = re.compile(
    r'["“”„]([^"“”„]*)["“”]|[«»‹]([^«»‹›]*)[«»›]|[「『]([^」』]*)[」』]|`([^`]*)`|^>+(.*)$'  # noqa: RUF001
    rf"|(?<!\w)[{_SINGLE}]((?:[^{_SINGLE}]|(?<=\w)[{_SINGLE}](?=\w))+)[{_SINGLE}](?!\w)",
    re.MULTILINE,
)
_UNPAIRED = re.compile('["“”„«»「」『』\u2018]')
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![a-z])|\n")
_HIDDEN = "\ue000"
"""Stands for a quotation while the text is cut into sentences."""
_OUTER = " \n.,;:!?…"


@dataclass(frozen=True, slots=True)
class Source:
    """Words in the log."""

    turn: int
    kind: str
    """Whose words they are, for the page and for the model."""
    text: str


@dataclass(frozen=True, slots=True)
class Quotation:
    source: Source
    start: int
    end: int

    @property
    def words(self) -> str:
        """As the log has them."""
        return self.source.text[self.start : self.end]

    @property
    def before(self) -> str:
        cut = max(0, self.start - CONTEXT_CHARACTERS)
        return ("…" if cut else "") + self.source.text[cut : self.start]

    @property
    def after(self) -> str:
        rest = self.source.text[self.end :]
        return rest[:CONTEXT_CHARACTERS] + ("…" if rest[CONTEXT_CHARACTERS:] else "")


Prose = list[str | Quotation]
SUMMARY, REASONING, NAME, HEARD = "the player's summary", "the player's reasoning", "a name given", "the game"


def sources_of(reader: RunReader) -> list[Source]:
    """All that the player wrote and heard, by turn. Of a file, each line counts when it is first written."""
    found = []
    for record in reader.records():
        outcome, turn = record.outcome, max(record.turn, 1)
        name = (outcome.value or outcome.action.partition(":")[2]) if record.kind == "naming" else ""
        texts = [(SUMMARY, record.summary), (REASONING, record.reasoning), (NAME, name)]
        texts += [(HEARD, speech.text) for speech in outcome.all_heard]
        found += [Source(turn, kind, text) for kind, text in texts if text]
    seen: dict[str, set[str]] = {}
    for write in reader.file_writes():
        lines, known = write["content"].splitlines(), seen.setdefault(write["path"], set())
        if write["by"] == "player" and (new := [line for line in lines if line not in known]):
            found.append(Source(write["turn"], f"the player's {write['path']}", "\n".join(new)))
        known.update(lines)
    return sorted(found, key=lambda source: source.turn)


class QuotationChecker:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = [(source, plain(source.text)) for source in sources]
        self.rejected = 0

    def check(self, text: str, turn: int) -> Prose:
        """The text with its quotations looked up. A sentence with one that is not found is left out."""
        text = shareable(text.replace(_HIDDEN, ""))
        quoted = [next(filter(None, found.groups()), "") for found in _QUOTED.finditer(text)]
        endings = iter(re.sub(r"(?s).*?([.,!?]?)\s*$", r"\1", words, count=1) for words in quoted)
        masked, waiting = _QUOTED.sub(lambda _: _HIDDEN + next(endings), text), iter(quoted)
        prose: Prose = []
        for sentence in filter(str.strip, _SENTENCE_END.split(masked)):
            first, *others = sentence.split(_HIDDEN)
            found = [self._find(next(waiting), turn) for _ in others]
            if _UNPAIRED.search(sentence):  # Where that quotation ends is unknown, so the rest goes too.
                self.rejected += 1
                break
            self.rejected += found.count(None)
            if all(found):
                prose.append(f" {first}" if prose else first)
                for quotation, after in zip(filter(None, found), others, strict=True):
                    prose += [quotation, after]
        return prose

    def _find(self, words: str, turn: int) -> Quotation | None:
        """Whole words in their order, nearest to the turn. Case and the punctuation around them are free."""
        wanted = plain(unicodedata.normalize("NFC", words)).strip(_OUTER).split()
        if not wanted:
            return None
        pattern = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, wanted)) + r"(?!'?\w)", re.ASCII)
        return min(self._matches(pattern), key=lambda each: abs(each.source.turn - turn), default=None)

    def _matches(self, pattern: re.Pattern[str]) -> Iterator[Quotation]:
        for source, folded in self._sources:
            if pattern.search(folded):
                shared = Source(source.turn, source.kind, shareable(source.text))
                if found := pattern.search(plain(shared.text)):
                    yield Quotation(shared, *found.span())
