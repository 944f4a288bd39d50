"""Two small requests that show whether a model is ready to play: a question, and a follow-up to it."""

from contextlib import closing
from copy import copy
from functools import partial

from cyoa_agent.llm.adapters import connect
from cyoa_agent.llm.client import Billing
from cyoa_agent.llm.errors import refused
from cyoa_agent.llm.messages import Message, Part, Prompt, Reply, Tool
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import shortest_cached
from cyoa_agent.llm.usage import Meter

MAX_OUTPUT = 2_048
DEADLINE = 120
TOOL = Tool("say", "Say one word.", ("word",))
_FILLER = "This sentence only makes the prompt long enough to be cached. "
_FILLER_TOKENS = 10
"""At least."""
_FRAMING_TOKENS = 1_200


class Probe:
    """Nothing is retried, so the cost is at most `most_usd`, and a fault is seen as it is."""

    def __init__(self, model: Model) -> None:
        self._model = model = copy(model)
        model.max_output = output = min(model.max_output, MAX_OUTPUT)
        model.deadline = model.deadline if model.local else min(model.deadline, DEADLINE)
        self.meter = Meter()
        self._billing = Billing(model, self.meter)
        filler = _FILLER * (shortest_cached(model.id) // _FILLER_TOKENS)
        self._system = f"This is a test of the connection. {filler}"
        first = len(self._system) + _FRAMING_TOKENS
        self._worst = [self._billing.worst(prompt, output) for prompt in (first, first + output)]
        self.most_usd = sum(worst.cost_usd for worst in self._worst)
        self.by_json = model.tier.answers == "json_schema"
        self.replies: list[Reply] = []
        self.expects_cache = False

    def run(self) -> None:
        """Make both requests, or raise `ProviderError`."""
        schema = {**TOOL.schema, "additionalProperties": False} if self.by_json else None
        how = "Answer in JSON" if self.by_json else f"Call the tool `{TOOL.name}`"
        messages: list[Message] = [[Part(f"{how} with the word `ready`.")]]
        with closing(connect(self._model)) as adapter:
            self.expects_cache = bool(adapter.cache_seconds) and not self._model.local
            for worst in self._worst:
                prompt = Prompt(self._system, messages, schema, (TOOL,))
                reply = self._billing.pay_for(partial(adapter.send, prompt), worst)
                self.replies.append(reply)
                if reply.stop == "refused":
                    raise refused(self._model.name, reply)
                if reply.kept:
                    results = [Part("Heard.", call.id) for call in reply.calls]
                    messages += [reply, [*results, Part(f"{how} with the word `again`.")]]
