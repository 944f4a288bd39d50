"""The conversation with a model, as a log of entries that is only ever appended to.

All state here is made by applying entries, in the same way whether they are new or read back. So a
resumed run sends the very prefix that it sent before, and does not pay again for a reply that it has.
"""

import base64
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from cyoa_agent.llm.messages import Call, Json, Part, Reply, Transcript
from cyoa_agent.store.append_log import AppendLog
from cyoa_agent.store.vfs.paths import PLAN


@dataclass(slots=True)
class Chapter(Transcript):
    """The messages since the last head. `setup` sums up the settings without which they cannot be sent."""

    turn: int = 0
    offset: int = 0
    setup: str = ""
    shown: Json = field(default_factory=dict)
    """The entry of the turn last shown."""
    closed: bool = False


class Conversation:
    def __init__(self, log: AppendLog, offset: int = 0) -> None:
        self._log = log
        self.chapter = Chapter()
        self.turn = 0
        self.open_calls: dict[int, Call] = {}
        """The calls of the last reply that have no result yet, by their place in it."""
        self.thoughts: list[str] = []
        self.answered: list[tuple[Call, str]] = []
        """With `thoughts`, what the model has done in this turn so far."""
        self._calls: tuple[Call, ...] = ()
        for entry in log.read(offset):
            self._apply(entry)

    def begin(self, turn: int, setup: str, system: str, head: str, tool_bytes: int) -> None:
        """Start a chapter, with no old messages."""
        fields = {"offset": self._log.size, "setup": setup, "system": system, "tool_bytes": tool_bytes}
        self._add("chapter", turn=turn, head=head, **fields)

    def add_turn(
        self,
        turn: int,
        text: str,
        image: bytes | None,
        *,
        last: bool,
        as_result: bool,
        seen: str = "",
        notices: Sequence[str] = (),
    ) -> None:
        """Put a turn to the model, as the result of its open choice or as a user's message.

        `seen` is a vision model's part of the text, kept so that a resumed run need not ask again.
        `notices` are the lines of the text that the harness says. A model distrusts instructions inside a
        tool's result, so there they are taken out, and follow it as user text.
        """
        picture = base64.b64encode(image).decode() if image else None
        told = [line for line in notices if line != seen]
        fields = {"last": last, "as_result": as_result, "seen": seen, "notices": told}
        self._add("turn", turn=turn, text=text, image=picture, **fields)

    def add_reply(self, reply: Reply, request: Json) -> None:
        self._add("reply", reply=asdict(reply), request=request)

    def record_edit(self, index: int, path: str, content: str) -> None:
        """Log an edit's result before it is written, so that repeating it after a crash is idempotent."""
        self._add("edit", index=index, path=path, content=content)

    def answer(self, index: int, text: str, *, error: bool = False) -> None:
        self._add("result", index=index, text=text, error=error)

    def add_correction(self, text: str) -> None:
        self._add("correction", text=text)

    def close(self, reason: str) -> None:
        """Give this chapter up."""
        self._add("close", reason=reason)

    def _add(self, kind: str, **fields: object) -> None:
        entry = {"type": kind, "turn": self.turn, **fields}
        self._log.append(entry)
        self._apply(entry)

    def _apply(self, entry: Json) -> None:
        if entry["turn"] != self.turn:
            self.turn, self.thoughts, self.answered = entry["turn"], [], []
        match entry["type"]:
            case "chapter":
                self.chapter = Chapter(
                    entry["system"], turn=self.turn, offset=entry["offset"], setup=entry["setup"]
                )
                self.chapter.uncounted_bytes = len(entry["system"].encode()) + entry["tool_bytes"]
                self.open_calls, self._calls = {}, ()
                self._say(Part(entry["head"]))
            case "turn":
                self._apply_turn(entry)
            case "reply":
                self._apply_reply(Reply.from_json(entry["reply"]), entry["request"])
            case "edit":
                arguments = {"path": entry["path"], "content": entry["content"]}
                self.open_calls[entry["index"]] = Call("", "write_file", arguments)
            case "result":
                self._apply_result(entry["index"], entry["text"], entry["error"])
            case "correction":
                self._say(Part(entry["text"]))
            case "close":
                self.chapter.closed = True

    def _apply_turn(self, entry: Json) -> None:
        self.chapter.shown = entry
        turn = Part(entry["text"], image=entry["image"])
        ids = [self._calls[index].id for index in self.open_calls if self._calls[index].id]
        self.open_calls = {}
        notices: list[str] = []
        if ids and entry["as_result"]:
            notices, text = entry.get("notices", []), f"{turn.text}\n"
            for notice in notices:
                text = text.replace(f"\n{notice}\n", "\n", 1)
            turn = replace(turn, text=text[:-1], call_id=ids.pop(0))
        for call_id in ids:
            self._say(Part("The turn follows.", call_id))
        self._say(turn)
        if notices:
            self._say(Part("\n".join(notices)))

    def _apply_reply(self, reply: Reply, request: Json) -> None:
        chapter = self.chapter
        chapter.last_request = request
        if not reply.kept:
            return
        chapter.messages.append(reply)
        self._calls, self.open_calls = reply.calls, dict(enumerate(reply.calls))
        in_text = any(not call.id for call in reply.calls)
        self.thoughts += filter(None, (reply.reasoning.strip(), "" if in_text else reply.text.strip()))
        if reply.usage:
            chapter.first_tokens = chapter.first_tokens or reply.usage.prompt
            chapter.counted_tokens = reply.usage.prompt + reply.usage.output
            chapter.uncounted_bytes = chapter.uncounted_images = 0
        else:
            chapter.first_tokens = chapter.first_tokens or chapter.tokens
            chapter.uncounted_bytes += len(str(reply.raw).encode())

    def _apply_result(self, index: int, text: str, error: bool) -> None:
        call = self._calls[index]
        del self.open_calls[index]
        self.answered.append((call, text))
        is_plan = call.name == "write_file" and (call.arguments or {}).get("path") == PLAN
        # Of the calls that came as text, only a plan that comes with a choice needs no result.
        if call.id or error or not (is_plan and index < len(self._calls) - 1):
            self._say(Part(text, call.id or None, error))

    def _say(self, part: Part) -> None:
        chapter = self.chapter
        chapter.uncounted_bytes += len(part.text.encode())
        chapter.uncounted_images += bool(part.image)
        said = chapter.messages[-1] if chapter.messages else None
        if not isinstance(said, list):
            chapter.messages.append(said := [])
        said.append(part)
        # Results come first, and in the order of their calls: some servers match them by place.
        order = {call.id: index for index, call in enumerate(self._calls)}
        said.sort(key=lambda each: order[each.call_id] if each.call_id else len(self._calls))
