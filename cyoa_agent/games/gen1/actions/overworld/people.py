"""What a row says of a person: who it is, whether it is a trainer, and what is unfinished with it."""

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.registry import note_on_intent, on_event
from cyoa_agent.games.gen1.rom.maps import Map, MapObject
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.battle import has_room
from cyoa_agent.games.gen1.world.known_world import is_person


def is_beaten(ctx: ActionContext, place: Map, obj: MapObject) -> bool:
    """By the game's own flag where it has a table of them, and otherwise by the battles seen."""
    if flag := ctx.cartridge.beaten_flag(place, obj):
        return ctx.reader.is_set(flag)
    return f"beat:{obj.name}" in ctx.known_world.tried(place)


def is_unheard_since_battle(ctx: ActionContext, place: Map, obj: MapObject) -> bool:
    """A boss has its say straight after the battle. Any other trainer waits to be spoken to."""
    if not obj.trainer or obj.appearance in ctx.profile.bosses:
        return False
    return is_beaten(ctx, place, obj) and f"again:{obj.name}" not in ctx.known_world.tried(place)


def has_gift(ctx: ActionContext, place: Map, obj: MapObject) -> bool:
    return obj.name in ctx.harness_state.get(keys.GIFTS(place.id), [])


def talk_words(ctx: ActionContext, place: Map, obj: MapObject) -> tuple[str, bool]:
    """The end of a `talk` row's label, and whether talking would be something new."""
    new = obj.name not in ctx.known_world.tried(place)
    if has_gift(ctx, place, obj):
        return "has a gift that your full bag refused", True
    if obj.species:
        return one_time_warning(ctx), new
    if is_unheard_since_battle(ctx, place, obj):
        return "beaten, new", True
    if obj.trainer and not is_beaten(ctx, place, obj):
        return "trainer", new
    return "new" if new else "", new


def species_of(ctx: ActionContext, obj: MapObject) -> str:
    """What a player may call a one-time Pokémon. It is never shown. One that poses as an item has none."""
    return ctx.cartridge.species[obj.species].name if obj.species and is_person(ctx.profile, obj) else ""


def one_time_warning(ctx: ActionContext) -> str:
    """For a row that starts the only battle with a wild Pokémon."""
    why = why_no_catch(ctx)
    return f"a one-time encounter, and {why}" if why else "a one-time encounter"


def why_no_catch(ctx: ActionContext) -> str:
    """Why no wild Pokémon can be caught now, if that is so."""
    reader = ctx.reader
    if not any(stack.item.role == "ball" for stack in reader.items()):
        return "you have no balls"
    if not has_room(reader):
        return "your party and box are full"
    return ""


def _speaker(ctx: ActionContext) -> MapObject | None:
    slot = ctx.console.dialogue.speaker
    return next((obj for obj in ctx.reader.map().objects if slot and obj.slot == slot), None)


def _opponent(ctx: ActionContext, trainer_class: str) -> MapObject | None:
    """Whoever spoke last before the battle. If a walk came in between, the map's only one of that class."""
    alike = [obj for obj in ctx.reader.objects() if obj.appearance == trainer_class]
    return _speaker(ctx) or (alike[0] if len(alike) == 1 else None)


def note_win(ctx: ActionContext, trainer_class: str) -> None:
    """Call it as a trainer's battle is won."""
    if (trainer := _opponent(ctx, trainer_class)) is None:
        return
    place = ctx.reader.map()
    ctx.known_world.note_tried(place, f"beat:{trainer.name}")
    intent = ctx.harness_state.get(keys.INTENT)
    if intent and intent["action"] == f"talk:{trainer.name}" and intent["args"].get("map") == place.id:
        note_on_intent(ctx, won=True)


def _giver(ctx: ActionContext) -> MapObject | None:
    """The person who speaks. A Gym Leader's reward is the map's own text, so then the adjacent trainer."""
    if speaker := _speaker(ctx):
        return None if ctx.profile.verbs.get(speaker.appearance) == "take" else speaker
    x, y = ctx.reader.square()
    near = (obj for obj, at in ctx.reader.objects().items() if abs(at[0] - x) + abs(at[1] - y) == 1)
    return next((obj for obj in near if obj.trainer and ctx.console.dialogue.speaker), None)


@on_event("gift")
def note_gift(ctx: ActionContext) -> None:
    if giver := _giver(ctx):
        ctx.harness_state.add(keys.GIFTS(ctx.reader.byte("map")), giver.name)


@on_event("gift_taken")
def note_gift_taken(ctx: ActionContext) -> None:
    """This follows `gift` at once, unless the bag is full."""
    if giver := _giver(ctx):
        key = keys.GIFTS(ctx.reader.byte("map"))
        ctx.harness_state.set(key, [n for n in ctx.harness_state.get(key, []) if n != giver.name] or None)
