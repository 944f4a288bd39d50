"""Asking a model from inside a player: the client for a user's own, and stopping the run when none can be."""

import base64
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import takewhile

from cyoa_agent.llm.client import CapReached, LLMClient, RequestFailed
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Json, Message, Part, Reply, Transcript, find_object, well_formed
from cyoa_agent.store.folder import RunLogs
from cyoa_agent.store.reader import RunReader
from cyoa_agent.store.stop import Stop, StopReason

QUESTIONS = "questions"
"""The log of what a player has asked its clients."""
MAX_QUESTIONS = 500
"""To one client in one turn. Waiting for a reply counts as no hang, so only this ends a loop of them."""
Messages = str | Sequence[Mapping[str, str]]
_REJECTED = (400, 413, 422)
"""The statuses of a request whose own messages are at fault."""
_ONE_AT_A_TIME = threading.Lock()
"""A run's meter books one request at a time, and a player may have threads."""


class Halt(BaseException):
    """The cap or a model's service stops the run. It passes a user's `except Exception`."""

    def __init__(self, stop: Stop) -> None:
        super().__init__(stop.sentence)
        self.stop = stop

    @classmethod
    def by_service(cls, detail: str) -> "Halt":
        return cls(Stop(reason=StopReason.PLAYER, detail=detail, by_service=True))


@contextmanager
def halting() -> Iterator[None]:
    """Pause the run at its cap, or when a model cannot get a reply and nobody can take over."""
    try:
        yield
    except CapReached as cap:
        raise Halt(Stop(reason=StopReason.MAX_COST, **asdict(cap))) from None
    except RequestFailed as error:
        raise Halt.by_service(str(error)) from None


class Client:
    """A tier to ask, with the run's retries, caching, cap, log and cost. It keeps no conversation."""

    def __init__(
        self, tier: str, connection: LLMClient, logs: RunLogs, history: RunReader, system: str
    ) -> None:
        self._tier = tier
        self._connection = connection
        self._logs = logs
        self._history = history
        self._system = system
        self._last: list[Json] = []
        """The last request's messages and its answer. The log has only what the next one adds to them."""
        self._turn = self._questions = 0

    def ask(self, messages: Messages, *, system: str = "", image: bytes | None = None) -> str:
        """The model's answer, which is empty if it was cut off or refused.

        `messages` is a text, or a list of `{"role": ..., "content": ...}`. A PNG goes with the last.
        """
        return self._ask(messages, system, image, None)

    def ask_json(
        self, messages: Messages, schema: Json, *, system: str = "", image: bytes | None = None
    ) -> Json:
        """The object that the model answered with, held to a JSON schema. It is empty if there was none."""
        return find_object(self._ask(messages, system, image, schema), *schema.get("properties", ())) or {}

    def _ask(self, messages: Messages, system: str, image: bytes | None, schema: Json | None) -> str:
        said = _read_messages(messages, system, self._system)
        with _ONE_AT_A_TIME, halting():
            self._count_question()
            try:
                reply, _ = self._connection.ask(self._transcript(said, image), schema, ())
            except ProviderError as error:
                if error.status in _REJECTED:
                    raise ValueError(str(error)) from None
                if error.status:
                    raise Halt.by_service(str(error)) from None
                reply = Reply([], stop="refused", refusal=str(error))
            self._log(said, reply)
        return reply.text if reply.kept else ""

    def _count_question(self) -> None:
        turn = self._history.last().turn + 1
        self._turn, self._questions = turn, self._questions + 1 if turn == self._turn else 1
        if self._questions > MAX_QUESTIONS:
            detail = (
                f"the player asked {self._connection.model.name} {MAX_QUESTIONS} questions in turn {turn}"
            )
            raise Halt(Stop(reason=StopReason.PLAYER_ERROR, detail=detail, bad_play=True))

    def _transcript(self, said: list[Json], image: bytes | None) -> Transcript:
        system, *others, last = said
        messages: list[Message] = [
            [Part(each["content"])] if each["role"] == "user" else self._connection.reply_of(each["content"])
            for each in others
        ]
        messages.append([Part(last["content"], image=base64.b64encode(image).decode() if image else None)])
        size = sum(len(each["content"].encode()) for each in said)
        return Transcript(system["content"], messages, uncounted_bytes=size, uncounted_images=bool(image))

    def _log(self, said: list[Json], reply: Reply) -> None:
        kept = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(self._last, said, strict=False))))
        answer = {name: value for name, value in asdict(reply).items() if name != "raw"}
        entry = {
            "turn": self._turn,
            "tier": self._tier,
            "kept": kept,
            "messages": said[kept:],
            "reply": answer,
        }
        self._logs.open(QUESTIONS).append(entry)
        self._last = [*said, {"role": "assistant", "content": reply.text}]


def _read_messages(messages: Messages, system: str, default_system: str) -> list[Json]:
    """One system message and then the others, without the empty ones that a service would reject."""
    listed = [{"role": "user", "content": messages}] if isinstance(messages, str) else list(messages)
    for each in listed:
        has_text = isinstance(each, Mapping) and isinstance(each.get("content"), str)
        if not (has_text and each.get("role") in ("system", "user", "assistant")):
            raise TypeError(
                f"a message has a `role` (system, user or assistant) and a `content`, not {each!r:.60}"
            )
    said = [{"role": e["role"], "content": well_formed(e["content"])} for e in listed if e["content"].strip()]
    systems = [system.strip(), *(each["content"] for each in said if each["role"] == "system")]
    others = [each for each in said if each["role"] != "system"]
    if not others or others[-1]["role"] != "user":
        raise ValueError("the last message to a model must be the user's, and not empty")
    return [{"role": "system", "content": "\n\n".join(filter(None, systems)) or default_system}, *others]
