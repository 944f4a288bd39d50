"""Who said what."""

from cyoa_agent.decision import Speech
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.rom.maps import MapObject
from cyoa_agent.gen1.sync.dialogue import Message


def _speaker(ctx: ActionContext, message: Message) -> MapObject | None:
    things = ctx.cartridge.map(message.map).objects if message.speaker else ()
    return next((thing for thing in things if thing.slot == message.speaker), None)


def note_speakers(ctx: ActionContext) -> None:
    """Whoever has spoken up unasked, as a trainer does, counts as spoken to."""
    for message in ctx.console.dialogue.peek():
        if (speaker := _speaker(ctx, message)) and speaker.trainer:
            ctx.known_world.note_tried(ctx.cartridge.map(message.map), speaker.name)


def speech_of(ctx: ActionContext, message: Message) -> Speech:
    speaker = _speaker(ctx, message)
    is_person = speaker and speaker.appearance not in ctx.profile.verbs
    return Speech(speaker.name if speaker and is_person else "", message.text, message.in_battle)
