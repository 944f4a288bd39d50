"""Two small requests that show whether a model is ready to play: a question, and a follow-up to it."""

from dataclasses import replace

from cyoa_agent.llm.adapters import connect
from cyoa_agent.llm.client import Billing
from cyoa_agent.llm.errors import ProviderError, refused
from cyoa_agent.llm.messages import Message, Part, Prompt, Reply, Tool
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import shortest_cached
from cyoa_agent.llm.usage import Charge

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
        deadline = model.deadline if model.local else min(model.deadline, DEADLINE)
        self._model = replace(model, max_output=min(model.max_output, MAX_OUTPUT), deadline=deadline)
        self._billing = Billing(self._model)
        self._system = "This is a test of the connection. " + _FILLER * (
            shortest_cached(model.id) // _FILLER_TOKENS
        )
        output = self._model.max_output
        first = len(self._system) + _FRAMING_TOKENS
        self._worst = [self._billing.worst(prompt, output) for prompt in (first, first + output)]
        self.replies: list[Reply] = []
        self.spent = Charge()
        self.expects_cache = False

    @property
    def most_usd(self) -> float:
        return sum(worst.cost_usd for worst in self._worst)

    @property
    def by_json(self) -> bool:
        return self._model.tier.answers == "json_schema"

    def run(self) -> None:
        """Make both requests, or raise `ProviderError`."""
        adapter = connect(self._model)
        schema = {**TOOL.schema, "additionalProperties": False} if self.by_json else None
        how = "Answer in JSON" if self.by_json else f"Call the tool `{TOOL.name}`"
        messages: list[Message] = [[Part(f"{how} with the word `ready`.")]]
        self.expects_cache = bool(adapter.cache_seconds) and not self._model.local
        try:
            for worst in self._worst:
                try:
                    reply = adapter.send(adapter.body(Prompt(self._system, messages, schema, (TOOL,))))
                except ProviderError as error:
                    self.spent += self._billing.of_failure(error, worst) or Charge()
                    raise
                self.spent += self._billing.of_reply(reply, worst)
                self.replies.append(reply)
                if reply.stop == "refused":
                    raise refused(self._model.name, reply)
                if reply.kept:
                    results = [Part("Heard.", call.id) for call in reply.calls]
                    messages += [reply, [*results, Part(f"{how} with the word `again`.")]]
        finally:
            adapter.close()
