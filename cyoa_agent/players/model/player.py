"""A language model as the player."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from battle_sandbox.shipped import example
from cyoa_agent.decision.render import turn_text
from cyoa_agent.decision.turn import Turn
from cyoa_agent.llm.cache_watch import digest
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Json, Reply
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.providers import shortest_cached
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.base import Choice, Options, Pause, PlayerContext
from cyoa_agent.players.model.client import LLMClient
from cyoa_agent.players.model.helpers import HelperModel
from cyoa_agent.players.model.tool_calls import TurnCalls
from cyoa_agent.prompt import json_answers
from cyoa_agent.prompt.chapter_head import SUMMARIES, chapter_head
from cyoa_agent.prompt.conversation import Conversation
from cyoa_agent.prompt.system import system_prompt
from cyoa_agent.prompt.tools import CHOOSE, TOOLS, some_rows
from cyoa_agent.support.errors import UserError

MAX_CORRECTIONS = 4
"""In one turn. The next mistake pauses the run."""
MAX_RESTARTS = 2
"""How often one turn is asked in a new chapter, because the service would not take the old one."""
TURN_TOKENS = 1_500
"""The room that a chapter leaves in a small context for its last turn."""
LAST_TURN = "This chapter ends with this turn. Bring /plan.md up to date, then choose."
_TOOLS = json.dumps([[tool.name, tool.description, tool.schema] for tool in TOOLS])
_UNUSABLE = {
    "truncated": "Your reply was cut off, and nothing in it was done. Be brief.",
    "refused": "Your reply was withheld. This is a turn of a children's video game.",
    "done": "You chose nothing.",
}


def check(options: Options) -> None:
    model = _model(options)
    for each in (model, *_aides(model, options).values()):
        each.check(capped=options.max_cost is not None)
    system_prompt(options.cartridge, options.goal, assist=options.assist)


def default_script(options: Options) -> str | None:
    """A model that answers in JSON cannot write a script, so it is given one."""
    by_json = _model(options).tier.answers == "json_schema"
    return example("simple") if by_json and options.assist == "menu" else None


def create(seat: PlayerContext, state: Mapping[str, Any]) -> "ModelPlayer":
    return ModelPlayer(_model(seat.options), seat, state)


def _model(options: Options) -> Model:
    if not options.model:
        raise UserError("the model player needs --model; `cyoa tiers` lists the choices")
    return Model.of(find_tier(options.model), options.base_url)


def _aides(model: Model, options: Options) -> dict[str, Model]:
    """By role. `--base-url` holds for them too, so that it keeps all of a run's requests in one place."""
    names = {"advisor": model.tier.advisor, "vision": options.assist != "menu" and model.tier.vision}
    return {role: Model.of(find_tier(name), options.base_url) for role, name in names.items() if name}


class ModelPlayer:
    def __init__(self, model: Model, seat: PlayerContext, state: Mapping[str, Any]) -> None:
        self._model = model
        self._seat = seat
        self._by_json = model.tier.answers == "json_schema"
        self._setup = digest([model.name, model.api, model.tier.answers, _TOOLS])
        self._conversation = Conversation(seat.log("messages"), state.get("chapter", 0))
        self._requester = LLMClient(model, seat)
        self._aides = {role: HelperModel(aide, seat) for role, aide in _aides(model, seat.options).items()}

    def choose(self, turn: Turn) -> Choice:
        calls = TurnCalls(self._conversation, self._seat.filesystem, turn.decision)
        shown = self._show(turn, calls)
        mistakes = restarts = 0
        while not (choice := calls.carry_out()):
            mistakes += bool(calls.mistake)
            if mistakes > MAX_CORRECTIONS:
                self._conversation.close("too many corrections")
                raise Pause(f"{self._model.name} gave no valid choice in {mistakes} tries")
            try:
                mistakes += not self._ask(turn)
            except ProviderError as fault:
                self._conversation.close(str(fault))
                restarts += 1
                if restarts > MAX_RESTARTS:
                    raise Pause(f"{fault}; check the tier's settings with `cyoa tiers`") from None
                if restarts == 1:
                    self._seat.warn(f"{fault}; starting a new chapter")
                shown = self._show(turn, calls)
        return replace(choice, shown=shown)

    def meanwhile(self) -> None:
        """Called between a battle script's decisions, when the model may not be asked for minutes."""
        self._requester.keep_warm()

    def state(self) -> Json:
        return {"chapter": self._conversation.chapter.offset}

    def close(self) -> None:
        self._requester.close()
        for aide in self._aides.values():
            aide.close()

    def _show(self, turn: Turn, calls: TurnCalls) -> Turn:
        """Add the turn to the conversation, unless a process that died had already done so."""
        if self._needs_chapter(turn):
            self._begin_chapter(turn)
        chapter = self._conversation.chapter
        again = chapter.shown.get("turn") == turn.number
        last = chapter.shown["last"] if again else self._is_full()
        image, seen = turn.decision.image, ""
        if image and (eyes := self._aides.get("vision")):
            known = chapter.shown["seen"] if again else ""
            seen = known or f"Seen: {eyes.describe(turn.number, image)}"
            image = None
        notices = filter(None, (*turn.notices, seen, LAST_TURN * last))
        shown = replace(turn, chapter=chapter.turn, notices=tuple(notices))
        text = turn_text(shown)
        if text != chapter.shown.get("text"):
            calls.call_files()
            as_result = self._model.tier.turn_in == "tool_result"
            self._conversation.show(turn.number, text, image, last=last, as_result=as_result, seen=seen)
        return shown

    def _needs_chapter(self, turn: Turn) -> bool:
        chapter = self._conversation.chapter
        if chapter.closed or chapter.setup != self._setup:
            return True
        if turn.number in (chapter.turn, chapter.shown.get("turn")):
            return False
        goes_on = chapter.shown.get("turn") == turn.number - 1 and not chapter.shown["last"]
        return turn.chapter == turn.number or not goes_on

    def _is_full(self) -> bool:
        chapter, model = self._conversation.chapter, self._model
        room = model.context - model.max_output - TURN_TOKENS
        budget = min(chapter.first_tokens + model.tier.chapter_tokens, room)
        return chapter.first_tokens > 0 and chapter.tokens >= budget

    def _begin_chapter(self, turn: Turn) -> None:
        model, options = self._model, self._seat.options
        min_tokens = 0 if model.local else shortest_cached(model.id)
        system = system_prompt(
            options.cartridge,
            options.goal,
            answers=model.tier.answers,
            min_tokens=min_tokens,
            assist=options.assist,
        )
        ended, advisor = self._conversation.chapter, self._aides.get("advisor")
        hint = advisor.review(turn.number, ended) if advisor and 0 < ended.turn < turn.number else ""
        head = chapter_head(self._seat.filesystem, self._seat.history.summaries(SUMMARIES), hint)
        self._conversation.begin(turn.number, self._setup, system, head, 0 if self._by_json else len(_TOOLS))

    def _ask(self, turn: Turn) -> bool:
        """Get the next reply. False if it holds no call, in which case the model has been told so."""
        chapter, model = self._conversation.chapter, self._model
        too_long = ProviderError(
            f"{model.name}: the prompt does not fit a context of {model.context:,}", "new chapter"
        )
        if len(chapter.messages) > 1 and chapter.tokens + model.max_output > model.context:
            raise too_long  # Some servers would cut it short in silence.
        reply, request = self._requester.ask(chapter, self._schema(turn))
        if self._by_json:
            reply = json_answers.as_calls(reply)
        self._conversation.hear(reply, request)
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
        self._conversation.tell(f"{_UNUSABLE[reply.stop]} {how} one of: {some_rows(turn.decision)}")
