"""A language model as the player."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from battle_sandbox.shipped import example
from cyoa_agent.decision import Decision
from cyoa_agent.decision.turn import Turn
from cyoa_agent.llm.cache_watch import digest
from cyoa_agent.llm.client import CapReached, LLMClient, RequestFailed
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Json, Reply
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import shortest_cached
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.base import Choice, ContextUnusable, Pause, Player, PlayerContext
from cyoa_agent.players.model.helpers import HelperModel
from cyoa_agent.players.model.tool_calls import TurnCalls
from cyoa_agent.prompt import json_answers
from cyoa_agent.prompt.chapter_head import SUMMARIES, chapter_head
from cyoa_agent.prompt.conversation import Conversation
from cyoa_agent.prompt.system import system_prompt
from cyoa_agent.prompt.tools import CHOOSE, TOOLS, some_rows
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.store.stop import Stop, StopReason
from cyoa_agent.support.errors import UserError

MAX_CORRECTIONS = 4
"""In one turn. The next mistake pauses the run."""
TURN_TOKENS = 1_500
"""The room that a chapter leaves in a small context for its last turn."""
LAST_TURN = "This chapter ends with this turn. Bring /plan.md up to date, then choose."
_TOOLS = json.dumps([[tool.name, tool.description, tool.schema] for tool in TOOLS])
_UNUSABLE = {
    "truncated": "Your reply was cut off, and nothing in it was done. Be brief.",
    "refused": "Your reply was withheld. This is a turn of a children's video game.",
    "done": "You chose nothing.",
}


@dataclass(slots=True)
class _OpenTurn:
    """The turn that is being answered. Its counts last through a restart in a new chapter."""

    number: int
    calls: TurnCalls
    mistakes: int = 0
    is_last: bool = False
    """It ends its chapter."""
    seen: str = ""
    """The vision model's description of the screen."""


class ModelPlayer(Player):
    def __init__(self, context: PlayerContext, state: Json) -> None:
        settings = context.settings
        model = _model(settings)
        self.model = settings.model
        self._model = model
        self._context = context
        self._by_json = model.tier.answers == "json_schema"
        self._setup = digest([model.name, model.api, model.tier.answers, _TOOLS])
        self._conversation = Conversation(context.logs.open("messages"), state.get("chapter", 0))
        self._client = LLMClient(model, context.meter, settings.max_cost)
        self._helpers = {role: HelperModel(each, context) for role, each in _helpers(model, settings).items()}
        self._turn: _OpenTurn | None = None

    @classmethod
    def check(cls, settings: RunSettings, cartridge: CartridgeInfo) -> None:
        model = _model(settings)
        for each in (model, *_helpers(model, settings).values()):
            each.check(capped=settings.max_cost is not None)
        system_prompt(
            cartridge.title, cartridge.goal, assist=settings.assist
        )  # A template may be unreadable.

    @classmethod
    def default_script(cls, settings: RunSettings) -> str | None:
        """A model that answers in JSON cannot write a script, so it is given one."""
        by_json = _model(settings).tier.answers == "json_schema"
        return example("simple") if by_json and settings.assist == "menu" else None

    @classmethod
    def create(cls, context: PlayerContext, state: Json) -> Self:
        return cls(context, state)

    def needs_new_chapter(self, turn: int) -> bool:
        """The conversation may already hold this turn, if the run stopped before the model answered it."""
        chapter = self._conversation.chapter
        if not self._is_usable() or chapter.turn == turn:
            return True
        last_shown = chapter.shown.get("turn")
        follows = last_shown == turn - 1 and not chapter.shown["last"]
        return last_shown != turn and not follows

    def start_chapter(self, turn: int) -> None:
        ended = self._conversation.chapter
        if ended.turn == turn and self._is_usable():
            return  # It was started before the run stopped.
        model, context = self._model, self._context
        system = system_prompt(
            context.cartridge.title,
            context.cartridge.goal,
            answers=model.tier.answers,
            min_tokens=0 if model.local else shortest_cached(model.id),
            assist=context.settings.assist,
        )
        advisor = self._helpers.get("advisor")
        with _pausing():
            hint = advisor.review(turn, ended) if advisor and 0 < ended.turn < turn else ""
        head = chapter_head(context.filesystem, context.history.summaries(SUMMARIES), hint)
        self._conversation.begin(turn, self._setup, system, head, 0 if self._by_json else len(_TOOLS))

    def notices(self, turn: int, decision: Decision) -> list[str]:
        """What a vision model sees, and a warning if the chapter ends here. A resume gives the same ones."""
        if self._turn is None or self._turn.number != turn:
            self._turn = _OpenTurn(turn, TurnCalls(self._conversation, self._context.filesystem, decision))
        shown = self._conversation.chapter.shown
        again = shown.get("turn") == turn
        self._turn.is_last = shown["last"] if again else self._is_full()
        if decision.image and (vision := self._helpers.get("vision")):
            known = shown["seen"] if again else ""
            with _pausing():
                self._turn.seen = known or f"Seen: {vision.describe(turn, decision.image)}"
        return [line for line in (self._turn.seen, LAST_TURN if self._turn.is_last else "") if line]

    def choose(self, turn: Turn) -> Choice:
        current = self._turn
        assert current, "`notices` comes first"
        self._add_turn(turn, current)
        while not (choice := current.calls.carry_out()):
            if current.calls.mistake:
                current.mistakes += 1
            if current.mistakes > MAX_CORRECTIONS:
                self._conversation.close("too many corrections")
                raise Pause.because(f"{self._model.name} gave no valid choice in {current.mistakes} tries")
            try:
                with _pausing():
                    if not self._ask(turn):
                        current.mistakes += 1
            except ProviderError as error:
                self._conversation.close(str(error))
                raise ContextUnusable(str(error), "check the tier's settings with `cyoa tiers`") from None
        return replace(choice, model=self.model)

    def on_idle(self) -> None:
        self._client.keep_warm()

    def state(self) -> Json:
        return {"chapter": self._conversation.chapter.offset}

    def close(self) -> None:
        self._client.close()
        for helper in self._helpers.values():
            helper.close()

    def _add_turn(self, turn: Turn, current: _OpenTurn) -> None:
        """Add the turn to the conversation, unless that was done before the run stopped."""
        if turn.text == self._conversation.chapter.shown.get("text"):
            return
        current.calls.call_files()
        self._conversation.add_turn(
            turn.number,
            turn.text,
            None if current.seen else turn.decision.image,
            last=current.is_last,
            as_result=self._model.tier.turn_in == "tool_result",
            seen=current.seen,
            notices=turn.notices,
        )

    def _is_usable(self) -> bool:
        chapter = self._conversation.chapter
        return not chapter.closed and chapter.setup == self._setup

    def _is_full(self) -> bool:
        chapter, model = self._conversation.chapter, self._model
        room = model.context - model.max_output - TURN_TOKENS
        budget = min(chapter.first_tokens + model.tier.chapter_tokens, room)
        return chapter.first_tokens > 0 and chapter.tokens >= budget

    def _ask(self, turn: Turn) -> bool:
        """Get the next reply. False if it holds no call, in which case the model has been told so."""
        chapter, model = self._conversation.chapter, self._model
        too_long = ProviderError(
            f"{model.name}: the prompt does not fit a context of {model.context:,}", "new chapter"
        )
        if len(chapter.messages) > 1 and chapter.tokens + model.max_output > model.context:
            raise too_long  # Some servers would cut it short in silence.
        reply, request = self._client.ask(chapter, self._schema(turn), TOOLS)
        if self._by_json:
            reply = json_answers.as_calls(reply)
        self._conversation.add_reply(reply, request)
        if reply.stop == "overflow":
            raise too_long
        if not (reply.kept and reply.calls):
            self._correct(turn, reply)
        return reply.kept and bool(reply.calls)

    def _schema(self, turn: Turn) -> Json | None:
        if not self._by_json:
            return None
        if not self._model.local:
            return json_answers.FIXED_SCHEMA
        return json_answers.turn_schema(turn.decision, with_plan=self._conversation.chapter.shown["last"])

    def _correct(self, turn: Turn, reply: Reply) -> None:
        how = "Answer in JSON, with as its action" if self._by_json else f"Call {CHOOSE} with"
        self._conversation.add_correction(f"{_UNUSABLE[reply.stop]} {how} one of: {some_rows(turn.decision)}")


def _model(settings: RunSettings) -> Model:
    if not settings.model:
        raise UserError("the model player needs --model; `cyoa tiers` lists the choices")
    return Model.of(find_tier(settings.model), settings.address)


def _helpers(model: Model, settings: RunSettings) -> dict[str, Model]:
    """By role. `--base-url` applies to them too, so that it keeps all of a run's requests in one place."""
    names = {"advisor": model.tier.advisor, "vision": settings.assist != "menu" and model.tier.vision}
    return {role: Model.of(find_tier(name), settings.address) for role, name in names.items() if name}


@contextmanager
def _pausing() -> Iterator[None]:
    """Pause the run when a client cannot get a reply."""
    try:
        yield
    except CapReached as cap:
        stop = Stop(
            reason=StopReason.MAX_COST,
            cap_usd=cap.cap_usd,
            spent_usd=cap.spent_usd,
            request_usd=cap.request_usd,
        )
        raise Pause(stop) from None
    except RequestFailed as error:
        raise Pause.because(str(error)) from None
