"""Having a model write a run's story in one request, and checking its quotations against the log."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from cyoa_agent.core.render import outcome_text
from cyoa_agent.llm.client import Billing, CapReached, LLMClient, RequestFailed
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import CHARACTERS_PER_TOKEN, Part, Transcript, find_object
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.usage import Meter
from cyoa_agent.players.model.prompt import helper_prompt
from cyoa_agent.players.model.tools import schema_of
from cyoa_agent.reports.events import EventIndex, all_events
from cyoa_agent.reports.search import Excerpt, around, plain
from cyoa_agent.reports.wording import plain_choice, shareable, written
from cyoa_agent.store.reader import RunReader
from cyoa_agent.support.errors import UserError
from cyoa_agent.support.formatting import counted, dollars, price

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
SUMMARY, REASONING, NAME, HEARD = "the player's summary", "the player's reasoning", "a name given", "the game"
MAX_LOG_BYTES = 80_000
MIN_LOG_BYTES = 5_000
MAX_LINE_CHARACTERS = 600
_PASSAGE = schema_of(("turn", "text"), turn={"type": "integer"})
SCHEMA = schema_of(("title", "passages"), passages={"type": "array", "items": _PASSAGE})


@dataclass(frozen=True, slots=True)
class Source:
    """Words in the log."""

    turn: int
    kind: str
    """Whose words they are, for the page and for the model."""
    text: str


@dataclass(frozen=True, slots=True)
class Quotation(Excerpt):
    """As the log has it."""

    source: Source


Prose = list[str | Quotation]


def sources_of(reader: RunReader) -> list[Source]:
    """All that the player wrote and heard, by turn. Of a file, each line counts when it is first written."""
    found = []
    for record in reader.records():
        outcome, turn = record.outcome, max(record.turn, 1)
        name = (outcome.value or outcome.action.target) if record.kind == "naming" else ""
        texts = [(SUMMARY, record.summary), (REASONING, record.reasoning), (NAME, name)]
        texts += [(HEARD, speech.text) for speech in outcome.all_heard]
        found += [Source(turn, kind, text) for kind, text in texts if text]
    seen: dict[str, set[str]] = {}
    for write in reader.file_writes():
        lines, known = write.content.splitlines(), seen.setdefault(write.path, set())
        if write.by == "player" and (new := [line for line in lines if line not in known]):
            found.append(Source(write.turn, f"the player's {write.path}", "\n".join(new)))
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
        masked = re.sub(f"(?<={_HIDDEN}[.,!?])[.,](?![.])", "", masked)  # It had a mark inside and outside.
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
        for source, folded in sorted(self._sources, key=lambda each: abs(each[0].turn - turn)):
            if pattern.search(folded):
                shared = Source(source.turn, source.kind, shareable(source.text))
                if found := pattern.search(plain(shared.text)):
                    return Quotation(*around(shared.text, *found.span(), CONTEXT_CHARACTERS), shared)
        return None


class _WrittenPassage(BaseModel):
    turn: int
    text: str


class _Written(BaseModel):
    title: str = ""
    passages: list[_WrittenPassage]


@dataclass(frozen=True, slots=True)
class Passage:
    turn: int
    prose: Prose


@dataclass(frozen=True, slots=True)
class ModelStory:
    """What the model wrote, without the sentences whose quotations are not in the log."""

    model: str
    title: Prose
    passages: list[Passage]
    rejected: int

    @property
    def quotations(self) -> list[Quotation]:
        parts = [*self.title, *(part for passage in self.passages for part in passage.prose)]
        return list(dict.fromkeys(part for part in parts if isinstance(part, Quotation)))


class StoryWriter:
    """Making one sends nothing. The log is thinned until the request fits the model and the cap."""

    def __init__(self, reader: RunReader, model: Model, max_cost: float | None) -> None:
        model.check(capped=max_cost is not None)
        self.model, self._max_cost = model, max_cost
        self.meter = Meter()  # A story's charges are no part of the run's.
        self._turns = reader.last().turn
        if not self._turns:
            raise UserError(f"{reader.folder.name} has played no turn, so there is nothing to tell yet")
        self._sources = sources_of(reader)
        system = helper_prompt("story", reader.folder.manifest().cartridge.title)
        heading = _heading(reader)
        groups = [list(map(_line, group)) for group in _log_groups(reader, self._sources)]
        room = min(MAX_LOG_BYTES, (model.context - model.max_output) * CHARACTERS_PER_TOKEN * 2 // 3)
        billing = Billing(model, self.meter)
        while True:
            log = "\n".join([heading, *_thinned(groups, room)])
            size = len(f"{system}{log}{SCHEMA}".encode(errors="replace"))
            self._request = Transcript(system=system, messages=[[Part(log)]], uncounted_bytes=size)
            self.most_usd = billing.worst(self._request.most_tokens, model.max_output).cost_usd
            if max_cost is None or self.most_usd <= max_cost:
                return
            if room <= MIN_LOG_BYTES:
                raise UserError(
                    f"the shortest request to {model.name} may cost {dollars(self.most_usd)}, which is over "
                    f"the cap of {dollars(max_cost)}; raise --max-cost, or give a cheaper --model"
                )
            room = room * 3 // 4

    def write(self) -> ModelStory:
        try:
            with closing(LLMClient(self.model, self.meter, self._max_cost)) as client:
                reply, _ = client.ask(self._request, SCHEMA, ())
        except CapReached:
            raise self._failure("another try might pass the cap; raise --max-cost") from None
        except (RequestFailed, ProviderError) as error:
            raise self._failure(str(error)) from None
        if reply.stop != "done":
            raise self._failure(
                "its answer was cut off; give its tier a higher `max_output` or a lower `effort`"
            )
        try:
            answer = _Written.model_validate(find_object(reply.text, "passages"))
        except ValidationError:
            raise self._failure("its answer ignored the JSON schema; try another --model") from None
        checker, passages = QuotationChecker(self._sources), []
        for passage in sorted(answer.passages, key=lambda each: each.turn):
            turn = min(max(passage.turn, 1), self._turns)
            if prose := checker.check(passage.text, turn):
                passages.append(Passage(turn, prose))
        if not passages:
            raise self._failure("it wrote nothing that the log bears out; try another --model")
        title = checker.check(answer.title, 1)
        return ModelStory(self.model.name, title, passages, checker.rejected)

    def _failure(self, reason: str) -> UserError:
        spent = self.meter.spending.total
        return UserError(
            f"no story was written, at a cost of {price(spent.cost_usd, spent.unpriced)}: {reason}"
        )


def _heading(reader: RunReader) -> str:
    last, players = reader.last(), ", ".join(model or player for player, model in reader.players())
    party = ", ".join(
        f"{each.name} ({written(each.species)}, level {each.level})" for each in last.after.party
    )
    manifest, start = reader.manifest(), reader.record(0).after
    midway = (
        f"It starts in the middle of a game, in {written(start.place)}, "
        f"with {counted(len(start.badges), 'badge')}. "
    )
    goal = f"Its goal: {shareable(manifest.settings.told_goal).rstrip('.')}. "
    return (
        f"Played by {players} for {counted(last.turn, 'turn')}. Status: {manifest.status}. "
        f"{midway if start.party else ''}{goal if manifest.settings.told_goal else ''}"
        f"It ends with {counted(len(last.after.badges), 'badge')}, and this party: {party or 'none'}."
    )


def _log_groups(reader: RunReader, sources: Sequence[Source]) -> list[list[Source]]:
    """What the model may be shown, by kind and by whether the turn was eventful. A repeat is given once."""
    events, failures, unexplained = [], [], []
    for event in all_events(reader, EventIndex.of(reader)):
        parts = [event.title, written(event.place), event.detail]
        events.append(Source(event.turn, "event", " · ".join(filter(None, parts))))
    for record in reader.records():
        turn, outcome = max(record.turn, 1), record.outcome
        failed = [each for each in outcome.chain() if each.status == "failed"]
        failures += [Source(turn, "the harness", outcome_text(each)) for each in failed]
        if record.shown and not record.summary:
            unexplained.append(Source(turn, "chose", plain_choice(outcome.action, outcome.value)))
    eventful = {source.turn for source in events + failures}
    groups: defaultdict[tuple[str, bool], dict[str, Source]] = defaultdict(dict)
    for source in [*failures, *unexplained, *sources]:
        if source.kind != HEARD:
            groups[source.kind.partition("/")[0], source.turn in eventful].setdefault(source.text, source)
    return [events, *(list(group.values()) for group in groups.values())]


def _line(source: Source) -> tuple[int, str]:
    text = " ".join(shareable(source.text).split())[:MAX_LINE_CHARACTERS]
    return source.turn, f"Turn {source.turn}, {source.kind}: {text}"


def _thinned(groups: Sequence[Sequence[tuple[int, str]]], room: int) -> list[str]:
    """Each group gets an equal share of the bytes. One that needs more keeps lines from all over the run."""

    def size(lines: Sequence[tuple[int, str]]) -> int:
        return sum(len(text.encode(errors="replace")) + 1 for _, text in lines)

    kept: list[tuple[int, str]] = []
    for done, group in enumerate(sorted(groups, key=size)):
        share, lines = room // (len(groups) - done), group
        while size(lines) > share:
            count = len(lines) * share // size(lines)
            lines = [group[number * len(group) // count] for number in range(count)]
        kept += lines
        room -= size(lines)
    return [text for _, text in sorted(kept, key=lambda line: line[0])]
