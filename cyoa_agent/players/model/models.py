"""The models of a run: the tiers that may play, and the helpers of each.

An advisor reads each chapter and gives a hint, and a vision model describes the screen. Each question to
them is a conversation of its own, paid from the run's cap and kept in the log `aides`.
"""

import json
import logging

from cyoa_agent.llm.client import MustStop, RequestFailed
from cyoa_agent.llm.errors import ProviderError
from cyoa_agent.llm.messages import CHARACTERS_PER_TOKEN, Reply, digest, find_object
from cyoa_agent.llm.model import Model
from cyoa_agent.llm.tiers import find_tier
from cyoa_agent.players.base import PlayerContext
from cyoa_agent.players.model.conversation import Chapter, Conversation
from cyoa_agent.players.model.prompt import helper_prompt
from cyoa_agent.players.model.tools import TOOLS, schema_of
from cyoa_agent.store.schema import NO_ESCALATION, RunSettings
from cyoa_agent.support.errors import UserError

logger = logging.getLogger(__name__)

MAX_ANSWER_CHARACTERS = 500
"""For each field."""
TOOLS_JSON = json.dumps([[tool.name, tool.description, tool.schema] for tool in TOOLS])
_SIGHTS = ("screen", "text", "around", "notable")


class PlayingModel:
    """A tier that may play, with its client and those of its helper models, by role."""

    def __init__(self, name: str, context: PlayerContext) -> None:
        self._context = context
        self.name = name
        self.client = context.connect(name, "player")
        self.model = model = self.client.model
        self.is_constrained = False
        """It was given tools, made no valid choice with them, and so is held to a schema."""
        self.is_short = False
        """It gets the short prompt and short turns, and is held to a schema from the start."""
        helpers = _helpers(model, context.settings)
        self.helpers = {role: context.connect(tier, f"{role} of {name}") for role, tier in helpers.items()}

    @property
    def answers(self) -> str:
        return "json_schema" if self.is_constrained or self.is_short else self.model.tier.answers

    @property
    def by_json(self) -> bool:
        return self.answers == "json_schema"

    @property
    def can_fall_back(self) -> bool:
        return self.model.may_be_constrained and not self.by_json

    @property
    def setup(self) -> str:
        return self._setup("short" if self.is_short else self.answers)

    def take_up(self, chapter: Chapter) -> None:
        """After a resume, it answers as it did in this chapter."""
        self.is_constrained = self.model.may_be_constrained and chapter.setup == self._setup("json_schema")
        self.model.is_small |= self.model.asks_for_size and chapter.setup == self._setup("short")

    def settle_prompt(self) -> None:
        """Only between turns, though a server that was not up may give the model's size during one."""
        self.client.learn_from_server()
        self.is_short = self.model.is_small and self._context.settings.assist == "menu"

    def _setup(self, answers: str) -> str:
        return digest([self.model.name, self.model.api, answers, TOOLS_JSON])

    def review(self, turn: int, chapter: Chapter) -> str:
        """The advisor's hint for the player, or nothing."""
        self.helpers["advisor"].learn_from_server()
        advisor = self.helpers["advisor"].model
        room = (advisor.context - 2 * advisor.max_output) * CHARACTERS_PER_TOKEN * 2 // 3
        transcript = "\n\n".join(_transcript(chapter))[-max(room, 2_000) :]
        try:
            return self._ask("advisor", turn, transcript, None, ("hint",)).get("hint", "")
        except MustStop:
            raise
        except RequestFailed as fault:
            logger.warning("%s; going on without its advice", fault)
            return ""

    def describe(self, turn: int, image: bytes) -> str:
        sights = self._ask("vision", turn, "Describe this screen.", image, _SIGHTS)
        return "; ".join(f"{name}: {words}" for name, words in sights.items()) or "it could not be made out"

    def _ask(
        self, role: str, turn: int, text: str, image: bytes | None, fields: tuple[str, ...]
    ) -> dict[str, str]:
        """A helper's fields that are not empty. An answer in prose counts as the first of them."""
        log = self._context.logs.open("aides")
        conversation = Conversation(log, log.size)
        system = helper_prompt(role, self._context.cartridge.title, self._context.filesystem.templates)
        conversation.begin(turn, role, system, f"For turn {turn}.", 0)
        conversation.add_turn(turn, text, image, last=True, as_result=False)
        try:
            reply, request = self.helpers[role].ask(conversation.chapter, schema_of(fields), TOOLS)
        except ProviderError as fault:
            logger.warning("%s; going on without its answer", fault)
            return {}
        conversation.add_reply(reply, request)
        answer = find_object(reply.text, *fields) or {fields[0]: reply.text if reply.kept else ""}
        lines = {
            name: " ".join(str(answer.get(name) or "").split())[:MAX_ANSWER_CHARACTERS] for name in fields
        }
        return {name: line for name, line in lines.items() if line}


def models_by_name(settings: RunSettings) -> dict[str, Model]:
    """Each tier that may play, the run's own first, and then each helper as `ROLE of TIER`."""
    playing = {name: _model(name, settings) for name in tier_names(settings)}
    return playing | {
        f"{role} of {name}": _model(helper, settings)
        for name, model in playing.items()
        for role, helper in _helpers(model, settings).items()
    }


def tier_names(settings: RunSettings) -> list[str]:
    """The run's own tier, and then the stronger one if it has one."""
    if not settings.model:
        raise UserError("the model player needs --model; `cyoa tiers` lists the choices")
    own = find_tier(settings.model)
    stronger = settings.escalate or own.escalate or NO_ESCALATION
    if stronger.lower() == NO_ESCALATION or find_tier(stronger) == own:
        return [settings.model]
    return [settings.model, stronger]


def _model(name: str, settings: RunSettings) -> Model:
    return Model(find_tier(name), settings.address)


def _helpers(model: Model, settings: RunSettings) -> dict[str, str]:
    """Their tiers, by role. `--base-url` applies to them too, to keep a run's requests in one place."""
    names = {"advisor": model.tier.advisor, "vision": settings.assist != "menu" and model.tier.vision}
    return {role: name for role, name in names.items() if name}


def _transcript(chapter: Chapter) -> list[str]:
    """The head, the turns and the player's calls, without pictures."""
    lines = []
    for message in chapter.messages:
        if isinstance(message, Reply):
            lines += [f"Player: {call.name} {call.arguments}" for call in message.calls]
        else:
            lines += [part.text for part in message]
    return lines
