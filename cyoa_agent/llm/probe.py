"""Two small requests that show whether a model is ready to play: a question, and a follow-up to it."""

import secrets
import time
from contextlib import closing
from copy import copy
from functools import partial
from typing import NamedTuple

from cyoa_agent.llm.adapters import connect
from cyoa_agent.llm.client import Billing
from cyoa_agent.llm.errors import refused
from cyoa_agent.llm.local_servers import ask_server
from cyoa_agent.llm.messages import Message, Part, Prompt, Reply, Tool
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import shortest_cached
from cyoa_agent.llm.usage import Meter, Usage

MAX_OUTPUT = 2_048
DEADLINE = 120
TOOL = Tool("say", "Say one word.", ("word",))
_FILLER = "This sentence only makes the prompt long enough to be cached. "
_FILLER_TOKENS = 10
"""At least."""
_FRAMING_TOKENS = 1_200


class Speed(NamedTuple):
    """The seconds that a server takes to read a token, and to write one."""

    read: float
    write: float

    @classmethod
    def of(cls, first: Usage, second: Usage, seconds: list[float]) -> "Speed | None":
        """The first request is mostly reading. The second is mostly writing, as its start is cached."""
        added = second.prompt - (second.cache_read or first.prompt)
        determinant = first.prompt * second.output - added * first.output
        if determinant <= 0:
            return None
        read = (seconds[0] * second.output - seconds[1] * first.output) / determinant
        write = (seconds[1] * first.prompt - seconds[0] * added) / determinant
        return cls(max(read, 0), max(write, 0))

    def seconds(self, read: int, written: int) -> float:
        return read * self.read + written * self.write


class Probe:
    """Nothing is retried, so the cost is at most `most_usd`, and a fault is seen as it is."""

    def __init__(self, model: Model) -> None:
        self.model = model = copy(model)
        model.max_output = output = min(model.max_output, MAX_OUTPUT)
        model.deadline = model.deadline if model.local else min(model.deadline, DEADLINE)
        self.meter = Meter()
        self._billing = Billing(model, self.meter)
        filler = _FILLER * (shortest_cached(model.id) // _FILLER_TOKENS)
        unseen = f"{secrets.token_hex(4)}. " if model.local else ""  # Or a second check would time the cache.
        self._system = f"{unseen}This is a test of the connection. {filler}"
        first = len(self._system) + _FRAMING_TOKENS
        self._worst = [self._billing.worst(prompt, output) for prompt in (first, first + output)]
        self.most_usd = sum(worst.cost_usd for worst in self._worst)
        self.replies: list[Reply] = []
        self._seconds: list[float] = []
        self.expects_cache = False

    @property
    def by_json(self) -> bool:
        return self.model.tier.answers == "json_schema" or self.model.is_small

    @property
    def speed(self) -> Speed | None:
        usages = [reply.usage for reply in self.replies if reply.usage]
        return Speed.of(usages[0], usages[1], self._seconds) if usages[1:] else None

    def run(self) -> None:
        """Make both requests, or raise `ProviderError`."""
        with closing(connect(self.model)) as adapter:
            if self.model.local:  # This also makes Ollama load the model, which is not to be timed.
                self.model.take_size(ask_server(self.model, adapter.fetch).parameters)
            schema = {**TOOL.schema, "additionalProperties": False} if self.by_json else None
            how = "Answer in JSON" if self.by_json else f"Call the tool `{TOOL.name}`"
            messages: list[Message] = [[Part(f"{how} with the word `ready`.")]]
            self.expects_cache = bool(adapter.cache_seconds) and not self.model.local
            for worst in self._worst:
                prompt, began = Prompt(self._system, messages, schema, (TOOL,)), time.monotonic()
                reply = self._billing.pay_for(partial(adapter.send, prompt), worst)
                self.replies.append(reply)
                self._seconds.append(time.monotonic() - began)
                if reply.stop == "refused":
                    raise refused(self.model.name, reply)
                if reply.kept:
                    results = [Part("Heard.", call.id) for call in reply.calls]
                    messages += [reply, [*results, Part(f"{how} with the word `again`.")]]
