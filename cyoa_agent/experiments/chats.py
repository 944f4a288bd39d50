"""Runs as training data: each chapter as one conversation, in the chat format of OpenAI and Hugging Face.

It is made from the trace, so any player's run gives one. A model's refused calls are left out.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import groupby
from pathlib import Path

from cyoa_agent.experiments.evals import Attempt, AttemptResult, Eval, eval_names, judge
from cyoa_agent.games.scenarios.own import WHOLE_GAME
from cyoa_agent.llm.messages import Json
from cyoa_agent.players.model.prompt import SUMMARIES, chapter_head
from cyoa_agent.players.model.tools import TOOLS
from cyoa_agent.players.scripting.player import BattleScript
from cyoa_agent.runs import checkpoints
from cyoa_agent.runs.conditions import first_turn
from cyoa_agent.runs.external import rules_of
from cyoa_agent.store.folder import RunFolder
from cyoa_agent.store.reader import RunReader, choice_text
from cyoa_agent.store.redaction import Redactor
from cyoa_agent.store.schema import GOAL
from cyoa_agent.store.trace import BY_SCRIPT, CHOOSE, Record, ToolCall
from cyoa_agent.support.errors import UserError

_TOOLS = [{"type": "function", "function": tool.definition("parameters")} for tool in TOOLS]


def chat_lines(
    folders: Sequence[RunFolder], rom: str | None, only_solved: bool, calls_as_text: bool
) -> Iterator[bytes]:
    """A line of JSON for each chapter. With `only_solved`, those of solved attempts, up to their goal."""
    listed = cache(_listed_attempts)
    for folder in folders:
        if folder.manifest().settings.assist != "menu":
            raise UserError(
                f"the turns of {folder.name} have pictures, which --chat cannot hold; leave it out"
            )
    for folder in folders:
        result = judge(listed(folder.path.parent).get(folder.name) or _as_attempt(folder), folder)
        if result.is_solved or not only_solved:
            redactor, last = Redactor(folder), result.turns if only_solved else sys.maxsize
            for chat in _RunChats(RunReader(folder), rom, calls_as_text).up_to(last, result):
                yield redactor.json(json.dumps(chat, ensure_ascii=False).encode("utf-8", "replace")) + b"\n"


def _listed_attempts(runs_dir: Path) -> dict[str, Attempt]:
    return {each.run: each for name in eval_names(runs_dir) for each in Eval(runs_dir, name).attempts()}


def _as_attempt(folder: RunFolder) -> Attempt:
    """A run outside any eval. A whole game has no limit of turns at which it has failed."""
    manifest = folder.manifest()
    settings, rules = manifest.settings, manifest.settings.scenario
    return Attempt(
        run=folder.name,
        player=settings.player,
        scenario=rules.name if rules else WHOLE_GAME,
        seed=settings.seed,
        until=GOAL if rules else settings.until or manifest.cartridge.final_milestone or GOAL,
        turns=None if rules else sys.maxsize,
    )


class _RunChats:
    def __init__(self, reader: RunReader, rom: str | None, calls_as_text: bool) -> None:
        self._reader = reader
        self._manifest = reader.manifest()
        self._rom = rom
        self._calls_as_text = calls_as_text
        entries = reader.folder.log("messages").read()
        self._openings = {each["turn"]: each for each in entries if each["type"] == "chapter"}
        """How each chapter of a model began, by its first turn."""

    def up_to(self, last_turn: int, result: AttemptResult) -> Iterator[Json]:
        """A fork leaves out the chapters that only its parent played."""
        reader, earlier = self._reader, list[tuple[int, str]]()
        turns = (record for record in reader.records() if record.shown and record.turn <= last_turn)
        for _, records in groupby(turns, lambda record: record.shown and record.shown.chapter):
            chapter = list(records)
            first, last = chapter[0], chapter[-1]
            if last.turn >= first_turn(self._manifest):
                start, end = reader.before_turn(first.turn), reader.before_turn(last.turn + 1)
                yield {
                    "messages": list(self._messages(chapter, *self._opening(start, first, earlier))),
                    "tools": _TOOLS,
                    "run": reader.folder.name,
                    "player": first.model or first.by,
                    "scenario": result.attempt.scenario,
                    "seed": self._manifest.settings.seed,
                    "first_turn": first.turn,
                    "outcome": result.verdict,
                    "reward": len(end.totals.milestones) - len(start.totals.milestones),
                }
            earlier = [*earlier, *((record.turn, choice_text(record)) for record in chapter)][-SUMMARIES:]

    def _opening(self, start: Record, first: Record, summaries: list[tuple[int, str]]) -> tuple[str, str]:
        """The system prompt and the head that a model had, or else would have had."""
        reader = self._reader
        if logged := first.model and self._openings.get(first.turn):
            return logged["system"] if logged["tool_bytes"] else rules_of(reader), logged["head"]
        cartridge = checkpoints.find_cartridge(self._manifest.cartridge, self._rom)
        with (
            closing(BattleScript(checkpoints.run_state_at(reader, first).state_of(BY_SCRIPT))) as script,
            closing(checkpoints.game_at(reader, start, cartridge)) as game,
        ):
            filesystem = script.filesystem(reader, self._manifest)
            filesystem.files, filesystem.view = reader.files(first.turn), game.decision().view
            return rules_of(reader), chapter_head(filesystem, summaries)

    def _messages(self, chapter: list[Record], system: str, head: str) -> Iterator[Json]:
        """As a model gets them by default: each turn after the first is the result of the choice before."""
        yield {"role": "system", "content": system}
        texts = [record.shown.text for record in chapter if record.shown]
        yield {"role": "user", "content": f"{head}\n\n{texts[0]}"}
        for record, following in zip(chapter, [*texts[1:], ""], strict=True):
            done = [c for c in record.tool_calls if c.name != CHOOSE and not c.result.startswith("Error: ")]
            for index, call in enumerate([*done, ToolCall(CHOOSE, _choice(record), following)]):
                call_id = f"t{record.turn:06}{index:02}"  # Mistral's templates want nine letters or digits.
                yield self._reply(call, call_id)
                if call.result:
                    yield {"role": "tool", "tool_call_id": call_id, "content": call.result}

    def _reply(self, call: ToolCall, call_id: str) -> Json:
        if self._calls_as_text:
            text = json.dumps({"name": call.name, "arguments": call.arguments}, ensure_ascii=False)
            return {"role": "assistant", "content": f"<tool_call>\n{text}\n</tool_call>"}
        function = {"name": call.name, "arguments": json.dumps(call.arguments, ensure_ascii=False)}
        calls = [{"id": call_id, "type": "function", "function": function}]
        return {"role": "assistant", "content": "", "tool_calls": calls}


def _choice(record: Record) -> Json:
    optional = {"value": record.outcome.value, "then": list(record.then)}
    given = {name: value for name, value in optional.items() if value}
    return {"action": record.outcome.action, "summary": record.summary, **given}
