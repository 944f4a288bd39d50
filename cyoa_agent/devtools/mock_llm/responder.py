"""What the stand-in answers: a recorded run's choices, with filler reasoning and file calls."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cyoa_agent.devtools.mock_llm.exchange import Answer, ParsedRequest, dump
from cyoa_agent.devtools.mock_llm.rules import Rejected
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.model.player import LAST_TURN
from cyoa_agent.runs.progress import LEFT_OUT
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.trace import CHOOSE
from cyoa_agent.store.vfs.paths import PLAN, SCRIPT

FAULTY = "faulty"
"""Tags a reply that has an injected fault, so that it does not count as a step of its turn."""
FILE_CALL_EVERY = 5
PLAN_CHARACTERS = 1_500
THOUGHT_CHARACTERS = 450
"""Reasoning and summary together: 150 tokens."""
_SUMMARY = "The recorded run took this row here, so the stand-in does too."
_READS = ("/game/party.md", "/game/world.md", "/game/bag.md", "/game/map.md", "/dex/moves.md")
MAX_PASSAGES = 12
_LOG_LINE = re.compile(r"^Turn (\d+), ([^:\n]+): (.*)$", re.MULTILINE)
_NUMBERED_ROW = re.compile(r"^\d+\. (.+?)(?: —| \(|$)", re.MULTILINE)
_TURN = re.compile(r"^Turn (\d+) · ", re.MULTILINE)


@dataclass(slots=True)
class ReplayResponder:
    """An answer depends on the request alone, so a retried or resumed run is answered the same."""

    choices: Mapping[int, tuple[str, str | None]]
    scripts: Mapping[int, str] = field(default_factory=dict)
    """By turn: the battle script to write in it."""
    canned: dict[int, Sequence[Answer]] = field(default_factory=dict)
    """By turn: the replies to give, one a request, before the recorded choice."""
    file_calls: bool = True
    queues: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """By turn: the rows to queue behind its choice."""
    unlisted: Collection[int] = ()
    """The turns whose choice was a row that the turn does not show."""

    @classmethod
    def of_run(cls, folder: RunFolder) -> "ReplayResponder":
        reader = RunReader(folder)
        turns = [record for record in reader.records() if record.shown]
        choices = {record.turn: (record.outcome.action, record.outcome.value) for record in turns}
        # A player's write counts after its turn, and anyone else's before it.
        scripts = {
            max(1, write.turn - (write.by != "player")): write.content
            for write in reader.file_writes()
            if write.path == SCRIPT
        }
        queues = {record.turn: record.then for record in turns if record.then}
        listed = {(each.turn, row.id) for each in turns if each.shown for row in each.shown.rows}
        unlisted = {turn for turn, (action, _) in choices.items() if (turn, action) not in listed}
        return cls(choices, scripts, queues=queues, unlisted=unlisted)

    def answer(self, request: ParsedRequest) -> Answer:
        if not (request.schema or request.has_tools):
            return Answer(text=self._in_prose(request))
        fields = (request.schema or {}).get("properties", {"action": None})
        if "passages" in fields:
            return Answer(text=dump(_story(request.transcript[-1][1])))
        if "action" not in fields:  # An advisor or a vision model is asked.
            return Answer(text=dump({name: f"The stand-in's {name}." for name in fields}))
        turn, text, step = _find_turn(request)
        steps = self.canned.get(turn, () if request.schema else self._file_calls(turn, text))
        answer = steps[step] if step < len(steps) else self._choice(turn, text, request)
        reasoning = answer.reasoning or _filler(f"Turn {turn}.", THOUGHT_CHARACTERS - len(_SUMMARY))
        return replace(answer, reasoning=reasoning, tag=f"{turn}_{len(request.transcript)}")

    def _in_prose(self, request: ParsedRequest) -> str:
        """To a player of the user's own: the recorded row and its value, if the question shows a turn."""
        turns = _TURN.findall(request.transcript[-1][1])
        choice = self.choices.get(int(turns[-1])) if turns else None
        return " ".join(filter(None, choice)) if choice else "These words stand in for a model's."

    def _file_calls(self, turn: int, text: str) -> list[Answer]:
        """Each file call is a request of its own, which is the most expensive way to make it."""
        calls: list[tuple[str, Json]] = []
        if turn in self.scripts:
            calls.append(_write(SCRIPT, self.scripts[turn]))
        if self.file_calls and (turn == 1 or LAST_TURN in text):
            calls.append(_write(PLAN, _filler(f"The plan at turn {turn}.", PLAN_CHARACTERS)))
        if self.file_calls and turn % FILE_CALL_EVERY == 0:
            calls.append(_file_call(turn))
        return [Answer((call,)) for call in calls]

    def _choice(self, turn: int, text: str, request: ParsedRequest) -> Answer:
        if turn not in self.choices:
            raise Rejected(f"stand-in: the recorded run has no turn {turn}")
        action, value = self.choices[turn]
        is_left_out = turn in self.unlisted or re.search(
            rf"^{LEFT_OUT}.*{re.escape(action)}", text, re.MULTILINE
        )
        rows = _NUMBERED_ROW.findall(text)  # A short turn has none, and lists only a few of its rows.
        if rows and not is_left_out and action not in rows:
            raise Rejected(f"stand-in: turn {turn} lacks the recorded row {action}; is the seed the same?")
        arguments: Json = {"summary": _SUMMARY, "action": action, **({"value": value} if value else {})}
        if turn in self.queues:
            arguments["then"] = list(self.queues[turn])
        if not request.schema:
            return Answer(((CHOOSE, arguments),))
        plan = {"plan": f"The plan at turn {turn}."} if LAST_TURN in text else {}
        return Answer(text=dump(arguments | plan))


def _story(log: str) -> Json:
    """A passage for some lines of the log. It quotes those that are the player's own words."""
    lines = _LOG_LINE.findall(log)
    passages = []
    for turn, source, text in lines[:: len(lines) // MAX_PASSAGES + 1]:
        words = " ".join(re.split('["“”„]', text)[0].split()[:12])
        is_own = words and source.startswith(("the player", "a name"))
        told = f'The player wrote "{words}"' if is_own else "Something happened."
        passages.append({"turn": int(turn), "text": f"These words stand in for a model's. {told}"})
    return {"title": "The stand-in's story", "passages": passages}


def _find_turn(request: ParsedRequest) -> tuple[int, str, int]:
    """The last turn in the request, its text, and how many replies it has had."""
    step = 0
    for role, text in reversed(request.transcript):
        if role == "assistant":
            step += FAULTY not in text
        elif found := list(_TURN.finditer(text)):
            return int(found[-1][1]), text[found[-1].start() :], step
    raise Rejected("stand-in: the request shows no turn")


def _file_call(turn: int) -> tuple[str, Json]:
    """A note, an issue once, and otherwise reads, with a line added to the plan now and then."""
    number = turn // FILE_CALL_EVERY
    if number == 2:
        return _write(
            "/issues/stand-in.md", "# A report from the stand-in\nNothing is wrong; this is a test."
        )
    if number % 4 == 1:
        return _write("/notes/route.md", _filler(f"Noted at turn {turn}.", 300))
    if number % 4 == 2:
        return "edit_file", {"path": PLAN, "old": "", "new": f"Turn {turn} went as planned."}
    return "read_file", {"path": _READS[number % len(_READS)]}


def _write(path: str, content: str) -> tuple[str, Json]:
    return "write_file", {"path": path, "content": content}


def _filler(opening: str, length: int) -> str:
    return (opening + " These words stand in for a model's." * length)[:length]
