"""A language model as the player: asking it, carrying out its tool calls, and correcting wrong ones."""

from dataclasses import dataclass, replace
from typing import NoReturn

from battle_sandbox.host import example
from cyoa_agent.core.decision import Decision
from cyoa_agent.core.turn import Turn
from cyoa_agent.llm.client import MustStop, NoTools, RequestFailed
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import Json
from cyoa_agent.llm.providers import PROVIDERS, shortest_cached
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.asking import Halt, halting
from cyoa_agent.players.base import (
    MAX_CORRECTIONS,
    ChapterPlayer,
    Choice,
    ContextUnusable,
    Needs,
    PlayerContext,
    Standing,
)
from cyoa_agent.players.model.conversation import Conversation
from cyoa_agent.players.model.escalation import ESCALATIONS, Escalation
from cyoa_agent.players.model.models import TOOLS_JSON, PlayingModel, models_by_name, tier_names
from cyoa_agent.players.model.prompt import (
    MIN_CONTEXT_FOR_QUEUES,
    SUMMARIES,
    chapter_head,
    short_head,
    short_prompt,
    system_prompt,
)
from cyoa_agent.players.model.tools import TOOLS, TurnCalls, answer_schema, as_calls, some_rows
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.store.trace import CHOOSE
from cyoa_agent.support.errors import UserError

TURN_TOKENS = 1_500
"""The room that a chapter leaves in a small context for its last turn."""
SHORT_CHAPTER_TOKENS = 1_000
UNASKED_TURNS = 12
CORRECTIONS_WITH_NO_CALL = 1
"""For a local model that has never called a tool. It is slow, and more would seldom help."""
LAST_TURN = "This chapter ends with this turn. Bring /plan.md up to date, then choose."
_AFRESH = "Your earlier tries at this turn came to no valid choice."
_UNUSABLE = {
    "truncated": "Your reply was cut off, and nothing in it was done. Be brief.",
    "refused": "Your reply was withheld. This is a turn of a children's video game.",
    "done": "You chose nothing.",
}


@dataclass(slots=True)
class _OpenTurn:
    """The turn that is being answered."""

    number: int
    first_tier: str
    """The tier that was asked first. The other one is the last resort."""
    failures: int = 0
    """The chapters that were given up in this turn."""
    chose_badly: bool = False
    """The last of them was given up for its answers."""
    is_last: bool = False
    """It ends its chapter."""
    seen: str = ""
    """The vision model's description of the screen."""
    choice: Choice | None = None


class ModelPlayer(ChapterPlayer, Needs):
    """Trouble gets a correction or a retry, then a fresh chapter, then the other tier, then a pause.

    A user's own player may derive from it, or build one in its constructor and call its `choose`.
    """

    def __init__(self, context: PlayerContext, model: str = "", escalate: str = "") -> None:
        """`model` and `escalate` are tiers, in place of `--model` and `--escalate`."""
        if context.model_player:
            raise UserError("a run has one ModelPlayer; give it `escalate`, or ask `context.client`")
        if not (model or context.settings.model):
            raise UserError("a ModelPlayer needs a tier, as in `--player-option model=haiku`")
        given = {"model": model, "escalate": escalate or None} if model else {}
        settings, state = context.settings.model_copy(update=given), context.model_state
        self._context, context.model_player = context, self
        self._conversation = Conversation(context.logs.open("messages"), state.get("chapter", 0))
        self._tiers = [PlayingModel(name, context) for name in tier_names(settings)]
        for tier in self._tiers:
            tier.take_up(self._conversation.chapter)
        self._callers: list[str] = list(state.get("callers", ()))
        """The local tiers that have called a tool, and so get tools again after a constrained chapter."""
        self._escalation: Escalation | None = None
        if len(self._tiers) > 1:
            log = context.logs.open(ESCALATIONS)
            self._escalation = Escalation(log, settings, self._tiers[1].name, state)
        self._turn = _OpenTurn(0, "")
        self._pick_tier()

    @classmethod
    def check(cls, settings: RunSettings, cartridge: CartridgeInfo) -> None:
        """The tiers of a user's subclass are checked when it is built."""
        for model in models_by_name(settings).values() if settings.model else ():
            model.check(capped=settings.max_cost is not None)

    @classmethod
    def default_script(cls, settings: RunSettings, cartridge: CartridgeInfo) -> str | None:
        """A model that answers in JSON cannot write a script, so one that may come to that is given one."""
        name = settings.model or settings.player_arguments.get("model")
        if not name or settings.assist != "menu":
            return None
        tier = find_tier(name)
        is_open = PROVIDERS[tier.provider].local and "answers" not in tier.model_fields_set
        return (
            example("simple") if is_open or tier.answers == "json_schema" or tier.prompt == "short" else None
        )

    @halting()
    def before_turn(self, standing: Standing) -> bool:
        if self._turn.number != standing.turn:
            if self._escalation:
                self._escalation.review(standing)
                self._pick_tier()
            self._turn = _OpenTurn(standing.turn, self._playing.name)
        self._playing.settle_prompt()
        self.wants_short_turns = self._playing.is_short
        chapter, turn = self._conversation.chapter, standing.turn
        if not self._is_usable() or chapter.turn == turn:
            return True
        # The conversation may already hold this turn, if the run stopped before the model answered it.
        last_shown = chapter.shown.get("turn")
        follows = last_shown == turn - 1 and not chapter.shown["last"]
        return last_shown != turn and not follows

    @halting()
    def start_chapter(self, turn: int) -> None:
        ended = self._conversation.chapter
        playing, context = self._playing, self._context
        if playing.name in self._callers and ended.turn != turn and not self._turn.failures:
            playing.is_constrained = False
        system = self._system_prompt()
        if (ended.turn, ended.system) == (turn, system) and self._is_usable():
            return  # It was started before the run stopped.
        hint = playing.review(turn, ended) if "advisor" in playing.helpers and 0 < ended.turn < turn else ""
        if playing.is_short:
            head = short_head(context.filesystem, hint)
        else:
            head = chapter_head(context.filesystem, context.history.summaries(SUMMARIES), hint)
        tool_bytes = 0 if playing.by_json else len(TOOLS_JSON)
        self._conversation.begin(turn, playing.setup, system, head, tool_bytes)

    def _system_prompt(self) -> str:
        playing, model, context = self._playing, self._playing.model, self._context
        if playing.is_short:
            cartridge, templates = context.cartridge, context.filesystem.templates
            return short_prompt(
                cartridge.title, cartridge.goal, templates, context.settings.challenge, cartridge.shuffle
            )
        return system_prompt(
            context.cartridge.title,
            context.cartridge.goal,
            answers=playing.answers,
            min_tokens=0 if model.local else shortest_cached(model.id),
            assist=context.settings.assist,
            has_profile=context.cartridge.tracks_progress,
            templates=context.filesystem.templates,
            queues=model.context >= MIN_CONTEXT_FOR_QUEUES and not playing.is_constrained,
            challenges=context.settings.challenge,
            shuffle=context.cartridge.shuffle,
        )

    @halting()
    def notices(self, turn: int, decision: Decision) -> list[str]:
        """What a vision model sees, and a warning if the chapter ends here. A resume gives the same ones."""
        self._turn.seen = ""
        shown = self._conversation.chapter.shown
        again = shown.get("turn") == turn
        self._turn.is_last = shown["last"] if again else self._is_full()
        if decision.image and "vision" in self._playing.helpers:
            known = shown["seen"] if again else ""
            self._turn.seen = known or f"Seen: {self._playing.describe(turn, decision.image)}"
        has_plan_to_write = self._turn.is_last and not self._playing.is_short
        return [line for line in (self._turn.seen, LAST_TURN if has_plan_to_write else "") if line]

    @halting()
    def choose(self, turn: Turn) -> Choice:
        if turn.number != self._turn.number:
            raise UserError("a ModelPlayer must be built in your player's constructor, and be given its turn")
        try:
            choice = self._converse(turn)
        except ProviderError as error:
            self._turn.chose_badly = False
            advice = "check the tier's settings with `cyoa tiers`"
            self._give_up_chapter(str(error), advice, by_service=bool(error.status))
        except MustStop as error:
            self._conversation.close(str(error))
            raise Halt.by_service(str(error)) from None
        except RequestFailed as error:
            if isinstance(error, NoTools) and self._playing.can_fall_back:
                self._constrain("cannot call tools")
            self._give_up_tier(str(error))
        if choice is None:
            self._turn.chose_badly = True
            if self._playing.can_fall_back:
                self._constrain("gave no valid choice through a tool")
            cause = f"{self._playing.model.name} gave no valid choice in {MAX_CORRECTIONS + 1} tries"
            advice = "name a stronger tier with --escalate"
            if not self._playing.by_json:
                advice += ", or give a model that cannot call tools `answers: json_schema` in its tier"
            self._give_up_chapter(cause, advice)
        self._turn.choice = choice
        return replace(choice, model=self.model, model_id=self._playing.model.name)

    def taken(self, turn: Turn, choice: Choice) -> Choice:
        """The model is shown a turn that it was not asked, and is told of a choice that was not its own."""
        own = self._turn.choice
        if not own:
            self._add_turn(turn, TurnCalls(self._conversation, self._context.filesystem, turn.decision))
        if not own or (own.action, own.value, own.then) != (choice.action, choice.value, choice.then):
            rows = [" ".join(filter(None, [choice.action, choice.value])), *choice.then]
            self._conversation.add_correction(
                f"At turn {turn.number} this was chosen for you: {'; '.join(rows)}"
            )
        else:
            choice = replace(choice, typed=own.typed)
        calls = own.tool_calls if own else ()
        return replace(choice, tool_calls=calls, model=self.model, model_id=self._playing.model.name)

    def on_idle(self) -> None:
        self._playing.client.keep_warm()

    def state(self) -> Json:
        return self.chapter_state() if self._context.settings.model else {}

    def chapter_state(self) -> Json:
        return {
            "chapter": self._conversation.chapter.offset,
            **({"callers": list(self._callers)} if self._callers else {}),
            **(self._escalation.state() if self._escalation else {}),
        }

    def _pick_tier(self) -> None:
        self._playing = self._tiers[bool(self._escalation and self._escalation.is_escalated)]
        self.model = self._playing.name

    def _converse(self, turn: Turn) -> Choice | None:
        """Ask until there is a choice. None after too many mistakes."""
        calls = TurnCalls(self._conversation, self._context.filesystem, turn.decision)
        self._add_turn(turn, calls)
        mistakes, usable = 0, True
        while not (choice := calls.carry_out()):
            if calls.mistake or not usable:
                mistakes += 1
                self._count_bad_answer()
            never_called = self._playing.can_fall_back and self._playing.name not in self._callers
            if mistakes > (CORRECTIONS_WITH_NO_CALL if never_called else MAX_CORRECTIONS):
                return None
            usable = self._ask(turn)
        return choice

    def _constrain(self, fault: str) -> NoReturn:
        self._playing.is_constrained = True
        cause = f"{self._playing.model.name} {fault}, so it is held to a schema of the turn's rows"
        self._give_up_chapter(cause, "name a stronger tier with --escalate")

    def _give_up_chapter(self, cause: str, advice: str, by_service: bool = False) -> NoReturn:
        """The session asks again in a fresh chapter, or pauses if this tier has had its share of those."""
        self._conversation.close(cause)
        self._count_bad_answer()
        self._turn.failures += 1
        if self._turn.failures > 1 and self.model == self._turn.first_tier and not self._is_misconfigured():
            self._swap(cause)
        raise ContextUnusable(cause, advice, by_service) from None

    def _give_up_tier(self, cause: str) -> NoReturn:
        """Its service has failed for good."""
        if self.model != self._turn.first_tier:
            self._swap(cause)  # Neither tier can play, so a resume starts with the first again.
        elif self._escalation and not self._is_misconfigured():
            self._swap(cause)
            raise ContextUnusable(cause, "resume to try again", by_service=True) from None
        raise Halt.by_service(cause) from None

    def _is_misconfigured(self) -> bool:
        """The run's own tier has never answered. Paying for the stronger one would hide that."""
        return self._playing is self._tiers[0] and not self._playing.client.has_answered

    def _swap(self, cause: str) -> None:
        if self._escalation:
            self._escalation.swap(self._turn.number, cause)
            self._pick_tier()
            self._turn.chose_badly = False

    def _count_bad_answer(self) -> None:
        if self._escalation:
            self._escalation.count_bad_answer(self._turn.number)

    def _add_turn(self, turn: Turn, calls: TurnCalls) -> None:
        """Add the turn to the conversation, unless that was done before the run stopped."""
        if turn.text == self._conversation.chapter.shown.get("text"):
            return
        calls.call_files()
        self._conversation.add_turn(
            turn.number,
            turn.text,
            None if self._turn.seen else turn.decision.image,
            last=self._turn.is_last,
            as_result=self._playing.model.tier.turn_in == "tool_result",
            seen=self._turn.seen,
            notices=turn.notices,
        )
        if self._turn.chose_badly:
            self._correct(turn, _AFRESH)

    def _is_usable(self) -> bool:
        chapter = self._conversation.chapter
        return not chapter.closed and chapter.setup == self._playing.setup

    def _is_full(self) -> bool:
        chapter, model = self._conversation.chapter, self._playing.model
        room = model.context - model.max_output - TURN_TOKENS
        is_short = self._playing.is_short and "chapter_tokens" not in model.tier.model_fields_set
        length = SHORT_CHAPTER_TOKENS if is_short else model.tier.chapter_tokens
        budget = min(chapter.first_tokens + length, room)
        if not chapter.first_tokens:  # It has not been asked, which lasts only inside a user's own player.
            return self._turn.number - chapter.turn >= UNASKED_TURNS
        return chapter.tokens >= budget

    def _ask(self, turn: Turn) -> bool:
        """Get the next reply. False if it holds no call, in which case the model has been told so."""
        chapter, model = self._conversation.chapter, self._playing.model
        too_long = ProviderError(
            f"{model.name}: the prompt does not fit a context of {model.context:,}", "new chapter"
        )
        if len(chapter.messages) > 1 and chapter.tokens + model.max_output > model.context:
            raise too_long  # Some servers would cut it short in silence.
        playing, schema = self._playing, None
        if playing.by_json:
            fields = {"summary": True, "then": not playing.is_constrained, "plan": chapter.shown["last"]}
            wanted = [] if playing.is_short else [name for name in fields if fields[name]]
            schema = answer_schema(model, turn.decision, wanted)
        reply, request = playing.client.ask(chapter, schema, TOOLS)
        reply = as_calls(reply) if playing.by_json else reply.with_calls_in_text()
        if playing.can_fall_back and reply.kept and reply.calls and playing.name not in self._callers:
            self._callers.append(playing.name)
        self._conversation.add_reply(reply, request)
        if reply.stop == "overflow":
            raise too_long
        if not (reply.kept and reply.calls):
            self._correct(turn, _UNUSABLE[reply.stop])
        return reply.kept and bool(reply.calls)

    def _correct(self, turn: Turn, fault: str) -> None:
        how = "Answer in JSON, with as its action" if self._playing.by_json else f"Call {CHOOSE} with"
        self._conversation.add_correction(f"{fault} {how} one of: {some_rows(turn.decision)}")
