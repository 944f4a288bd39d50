"""Who said what, and whether it is a stock line."""

from cyoa_agent.core.outcome import Speech
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.overworld.objects import script_of
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.sync.dialogue import MENU, Message


def speech_of(ctx: ActionContext, message: Message) -> Speech:
    speaker = ctx.speaker_of(message)
    is_person = speaker and speaker.appearance not in ctx.profile.verbs
    stock = message.speaker == MENU or bool(speaker and _has_stock_lines(ctx, message.map, speaker))
    name = speaker.name if speaker and is_person else ""
    return Speech(name, message.text, message.in_battle, stock, message.after_battle)


def _has_stock_lines(ctx: ActionContext, map_id: int, speaker: MapObject) -> bool:
    """Whether it is a nurse, a clerk or an item. A player who presses the buttons needs to read even them."""
    if ctx.harness_state.get(keys.ASSIST, "menu") != "menu":
        return False
    if speaker.item:
        return True
    is_here = map_id == ctx.reader.byte("map")
    script = (
        script_of(ctx, speaker) if is_here else ctx.cartridge.script_of(ctx.cartridge.map(map_id), speaker)
    )
    return script in ("nurse", "mart")
