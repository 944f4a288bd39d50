"""Who said what."""

from cyoa_agent.decision import Speech
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.sync.dialogue import Message


def speech_of(ctx: ActionContext, message: Message) -> Speech:
    speaker = ctx.speaker_of(message)
    is_person = speaker and speaker.appearance not in ctx.profile.verbs
    return Speech(speaker.name if speaker and is_person else "", message.text, message.in_battle)
