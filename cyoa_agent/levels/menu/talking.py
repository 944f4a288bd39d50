"""The rows for people and objects: talking, picking up, using, reading, and choosing a starter."""

from typing import Any

from cyoa_agent.core.decision import Row
from cyoa_agent.core.values import Trip
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Failed, Interrupted, Screen, Topic
from cyoa_agent.levels.menu.reach import Reachability, Walk
from cyoa_agent.levels.menu.stacks import make_room, stack_to_toss
from cyoa_agent.levels.menu.steps import decline, press_a
from cyoa_agent.levels.menu.tasks import (
    AnyTask,
    Args,
    Context,
    MapArgs,
    Menu,
    ObjectArgs,
    Task,
    check,
    note_on_intent,
    routine,
)
from cyoa_agent.levels.menu.walking import approach
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import Species
from cyoa_agent.levels.world.known_world import is_person, special_verb
from cyoa_agent.levels.world.layout import Approaches, Layout
from cyoa_agent.levels.world.maps import Map, MapObject, manhattan_distance


def is_beaten(ctx: Context, place: Map, obj: MapObject) -> bool:
    """By the game's own flag where it has a table of them, and otherwise by the battles seen."""
    if (beaten := ctx.state.is_beaten(place, obj)) is not None:
        return beaten
    return f"beat:{obj.name}" in ctx.known_world.tried(place)


def is_unheard_since_battle(ctx: Context, place: Map, obj: MapObject) -> bool:
    """A boss has its say straight after the battle. Any other trainer waits to be spoken to."""
    if not obj.trainer or obj.appearance in ctx.facts.bosses:
        return False
    return is_beaten(ctx, place, obj) and f"again:{obj.name}" not in ctx.known_world.tried(place)


def note_declined(ctx: Context, place: Map, obj: MapObject) -> None:
    ctx.known_world.note_tried(place, f"declined:{obj.name}")


def has_open_question(ctx: Context, place: Map, obj: MapObject) -> bool:
    """Whether `everyone` said no for the player, who has not spoken to that person since."""
    tried = ctx.known_world.tried(place)
    return f"declined:{obj.name}" in tried and f"again:{obj.name}" not in tried


def leader_aliases(ctx: Context, obj: MapObject) -> tuple[RowId, ...]:
    """A Gym's leader, or any other boss who waits to be challenged, can be named without being known."""
    is_leader = obj.appearance in ctx.facts.bosses and obj.appearance != "Rival"
    return (RowId("leader"), RowId("talk", "Leader")) if is_leader else ()


def has_gift(ctx: Context, place: Map, obj: MapObject) -> bool:
    return obj.name in ctx.harness_state.get(keys.GIFTS(place.id), [])


def talk_words(ctx: Context, place: Map, obj: MapObject) -> tuple[str, bool]:
    """The end of a `talk` row's label, and whether talking would be something new."""
    new = obj.name not in ctx.known_world.tried(place)
    if has_gift(ctx, place, obj):
        return "has a gift that your full bag refused", True
    if obj.species:
        return one_time_warning(ctx), new
    if has_open_question(ctx, place, obj):
        return "has a question", True
    if is_unheard_since_battle(ctx, place, obj):
        return "new", True
    if obj.trainer and not is_beaten(ctx, place, obj):
        return "trainer", new
    return "new" if new else "", new


def species_of(ctx: Context, obj: MapObject) -> str:
    """What a player may call a one-time Pokémon. It is never shown. One that poses as an item has none."""
    return ctx.tables.species[obj.species].name if obj.species and is_person(ctx.facts, obj) else ""


def one_time_warning(ctx: Context) -> str:
    """For a row that starts the only battle with a wild Pokémon."""
    why = why_no_catch(ctx)
    return f"a one-time encounter, and {why}" if why else "a one-time encounter"


def why_no_catch(ctx: Context) -> str:
    """Why no wild Pokémon can be caught now, if that is so."""
    if why := ctx.challenges.why_no_catch():
        return why
    if not ctx.state.carried("ball"):
        return "you have no balls"
    return "" if ctx.state.has_room() else "your party and box are full"


def _speaker(ctx: Context) -> MapObject | None:
    slot = ctx.console.dialogue.speaker
    return next((obj for obj in ctx.state.map().objects if slot and obj.slot == slot), None)


def _opponent(ctx: Context, trainer_class: str) -> MapObject | None:
    """Whoever spoke last before the battle. If a walk came in between, the map's only one of that class."""
    alike = [obj for obj in ctx.state.objects() if obj.appearance == trainer_class]
    return _speaker(ctx) or (alike[0] if len(alike) == 1 else None)


def note_win(ctx: Context, trainer_class: str) -> None:
    """Call it as a trainer's battle is won."""
    if (trainer := _opponent(ctx, trainer_class)) is None:
        return
    place = ctx.state.map()
    ctx.known_world.note_tried(place, f"beat:{trainer.name}")
    intent = ctx.harness_state.get(keys.INTENT)
    if intent and intent["action"] == RowId("talk", trainer.name) and intent["args"].get("map") == place.id:
        note_on_intent(ctx, won=True)


def _giver(ctx: Context) -> MapObject | None:
    """The person who speaks. A Gym Leader's reward is the map's own text, so then the adjacent trainer."""
    if speaker := _speaker(ctx):
        return None if ctx.facts.verbs.get(speaker.appearance) == "take" else speaker
    near = (obj for obj, at in ctx.state.objects().items() if manhattan_distance(at, ctx.state.square()) == 1)
    return next((obj for obj in near if obj.trainer and ctx.console.dialogue.speaker), None)


def note_gift(ctx: Context) -> None:
    if giver := _giver(ctx):
        ctx.harness_state.add(keys.GIFTS(ctx.state.map_id()), giver.name)


def note_gift_taken(ctx: Context) -> None:
    """This follows `gift` at once, unless the bag is full."""
    if giver := _giver(ctx):
        key = keys.GIFTS(ctx.state.map_id())
        ctx.harness_state.set(key, [n for n in ctx.harness_state.get(key, []) if n != giver.name] or None)


_MAX_TRIES = 30


class UseEachArgs(MapArgs):
    object_names: list[str]
    """Those not yet used."""
    declines: bool | None = None
    """Whether to answer their questions with no."""
    asked: bool | None = None


def object_named(place: Map, name: str) -> MapObject:
    return next(obj for obj in (*place.objects, place.follower) if obj and obj.name == name)


def sides_of(ctx: Context, layout: Layout, obj: MapObject) -> Approaches:
    """Where to stand to use an object, given that it may have moved or gone."""
    is_here = layout.map.id == ctx.state.map_id()
    square = ctx.state.objects().get(obj) if is_here else ctx.state.placements().get(obj, obj.square)
    return layout.beside(obj, square) if square else {}


def use_named(ctx: Context, task: Task[ObjectArgs, Any]) -> None:
    """`use_object`, for the one that the task's arguments name."""
    place = ctx.atlas.map(task.args.map)
    use_object(ctx, task, place, object_named(place, task.args.object_name))


def use_object(ctx: Context, task: AnyTask, place: Map, obj: MapObject) -> None:
    """Walk up to an object, press A, and read on to the game's next wait."""
    for _ in range(_MAX_TRIES):
        if ctx.state.map_id() == place.id and obj not in ctx.state.objects():
            raise Interrupted(f"{obj.name} is no longer there")
        approach(ctx, task, place, lambda layout: sides_of(ctx, layout, obj))
        if why := ctx.challenges.why_no_talk(place, obj):
            raise Interrupted(why)
        again = (obj.trainer and is_beaten(ctx, place, obj)) or has_open_question(ctx, place, obj)
        ctx.console.dialogue.addressed = None
        answered = press_a(ctx)
        if other := _other_speaker(ctx, place, obj):
            if not (other.walks and ctx.at(Screen.OVERWORLD)):  # One who has walked in between will walk on.
                raise Failed(f"{other.name} answered in place of {obj.name}")
        elif answered:
            ctx.known_world.note_tried(place, obj.name)
            if again:
                ctx.known_world.note_tried(place, f"again:{obj.name}")
            return
        if obj.kind == "sprite":  # The game can misplace even one who stands, until it next turns them.
            ctx.console.idle(8 if obj.walks else 16)
            ctx.controls.advance()
    raise Failed(f"{obj.name} did not answer")


def _other_speaker(ctx: Context, place: Map, obj: MapObject) -> MapObject | None:
    """The sprite that the game took a press of A to be for, if that was not `obj` or scenery on top of it."""
    slot = ctx.console.dialogue.addressed
    is_own = not slot or slot == (obj.slot or obj.text)
    other = None if is_own else next((other for other in place.objects if other.slot == slot), None)
    return other if other and ctx.atlas.role_of(place, other) != "scenery" else None


def role_of(ctx: Context, obj: MapObject) -> str:
    """What an object on this map is for, if it has rows of its own and so no `talk`, `take` or `use`."""
    facts = ctx.facts
    if obj.name in _on_offer(ctx):
        return "starter"
    if obj.kind == "hidden_object" and obj.appearance in facts.computers:
        return "pc"
    roles = {facts.boulder: "boulder", facts.bin: "bin", "VendingMachine": "vending", "Slots": "slots"}
    return roles.get(obj.appearance) or ctx.state.role_of(obj)


def _verb(ctx: Context, obj: MapObject) -> str:
    if verb := special_verb(ctx.facts, ctx.state.map(), obj):
        return verb
    if obj.kind == "sprite":
        return "talk"
    return "read" if obj.kind == "sign" and obj.appearance == "Sign" else "use"


def _has_no_room(ctx: Context) -> bool:
    return ctx.state.is_bag_full() and not stack_to_toss(ctx)


def _object_row(ctx: Context, place: Map, obj: MapObject, verb: str, walk: Walk) -> Row:
    key, bag_full = f"{place.name}.{obj.appearance}", _has_no_room(ctx)
    new, is_choice = obj.name not in ctx.known_world.tried(place), key in ctx.facts.one_of
    if verb == "talk":
        remark, new = talk_words(ctx, place, obj)
    elif verb == "take":
        remark = label(is_choice and "you may have only one", bag_full and "the bag is full")
    else:
        remark = "new" if new else ""
    name, species = ctx.facts.proper_names.get(f"{place.name}.{obj.name}"), species_of(ctx, obj)
    figures = walk.figures(new=new or (verb == "take" and not bag_full))
    if species and why_no_catch(ctx):
        figures["wasteful"] = True
    if obj.trainer and not obj.species:
        figures["trainer"] = not is_beaten(ctx, place, obj)
    others = dict.fromkeys([name, name and name.removeprefix("the "), species])
    aliases = tuple(RowId(verb, other) for other in others if other) + leader_aliases(ctx, obj)
    words = label(name, *walk.words(), remark)
    return Row(
        verb, obj.name, words, figures=figures, aliases=aliases, irreversible=is_choice or bool(species)
    )


def object_rows(ctx: Context, menu: Menu) -> None:
    reach = Reachability(ctx)
    place, readable, lying, far = reach.layout.map, [], list[str](), list[str]()
    for obj, square in ctx.state.objects().items():
        if role_of(ctx, obj) or (place.floors and obj.kind == "sign"):
            continue
        verb, sides = _verb(ctx, obj), reach.layout.beside(obj, square)
        if verb == "read":
            readable += [obj.name] if reach.can_reach(sides) else []
            continue
        direct = reach.walk(sides)
        if walk := direct or (reach.way_round(sides) if verb == "take" or obj.species else None):
            row = _object_row(ctx, place, obj, verb, walk)
            menu.add(row, use, ObjectArgs(map=place.id, object_name=obj.name))
            if verb == "take" and not row.irreversible:
                (lying if direct else far).append(obj.name)
        else:
            instead = Trip(place.name, obj.name) if verb == "talk" and reach.way_round(sides) else None
            menu.deny(RowId(verb, obj.name), reach.obstacle(sides), instead, leader_aliases(ctx, obj))
    if len(lying) == 1:
        menu.add_alias(RowId("take", lying[0]), RowId("take"))
    if len(lying) > 1:
        row = Row("take", label="all", figures={"new": True}, listed=not _has_no_room(ctx))
        menu.add(row, use_each, UseEachArgs(map=place.id, object_names=lying))
    if len(far) > 1 and not lying:
        menu.add(Row("take", listed=False), lambda _: "each item lies a long way round, so name one")
    if readable:
        unread = [name for name in readable if name not in ctx.known_world.tried(place)]
        row = Row("read", label="new" if unread else "", figures={"new": bool(unread)})
        args = UseEachArgs(map=place.id, object_names=unread or readable, declines=len(unread) > 1 or None)
        menu.add(row, use_each, args)


@routine("use", resumes=True)
def use(ctx: Context, task: Task[ObjectArgs]) -> None:
    place = ctx.atlas.map(task.args.map)
    interact(ctx, task, place, object_named(place, task.args.object_name))


def interact(ctx: Context, task: AnyTask, place: Map, obj: MapObject) -> None:
    had = ctx.state.items()
    use_object(ctx, task, place, obj)
    if obj.appearance in ctx.facts.asks_again:
        ctx.confirm()
    if not ctx.at(Screen.OVERWORLD):
        return
    is_left = obj in ctx.state.objects() and ctx.state.items() == had
    if has_gift(ctx, place, obj):
        refusal = "the bag is too full for the gift; make room, and talk again"
    elif _verb(ctx, obj) == "take" and is_left and ctx.state.is_bag_full():
        refusal = "the bag is full; use, toss, sell or store something first"
    else:
        return
    if not make_room(ctx):
        raise Interrupted(refusal)
    interact(ctx, task, place, obj)


@routine("use_each", resumes=True)
def use_each(ctx: Context, task: Task[UseEachArgs]) -> str:
    """Use the objects nearest first. Any that a ledge has since put out of reach is skipped."""
    place = ctx.atlas.map(task.args.map)
    names = task.args.object_names
    while names:
        ctx.expect(Screen.OVERWORLD)
        if ctx.state.map_id() != place.id:
            raise Interrupted("you were taken elsewhere")
        reach = Reachability(ctx)
        present = {obj.name for obj in ctx.state.objects()}
        names[:] = [name for name in names if name in present]
        walks = [(reach.walk(sides_of(ctx, reach.layout, object_named(place, name))), name) for name in names]
        if not any(walk for walk, _ in walks):
            return f"{len(names)} now out of reach" if names else ""
        _, name = min((walk, name) for walk, name in walks if walk)
        interact(ctx, task, place, object_named(place, name))
        names.remove(name)
        if task.args.declines and decline(ctx):
            task.args.asked = True
    return "said no to a question; `read` again to answer it" if task.args.asked else ""


class StarterArgs(Args):
    object_name: str


def _on_offer(ctx: Context) -> dict[str, Species]:
    """The species in each ball, while the player is asked to choose one."""
    starters = ctx.facts.starters
    state = ctx.state
    choosing = state.map().name == starters.map and state.flag("choosing_starter") and not state.party()
    return ctx.tables.starters if choosing else {}


def starter_rows(ctx: Context, menu: Menu) -> None:
    tables = ctx.tables
    for ball, species in _on_offer(ctx).items():
        if any(row.target == species.name for row in menu.rows):  # A randomiser can offer one twice.
            continue
        types = "/".join(tables.type_names[number] for number in species.types)
        row = Row("starter", species.name, f"{types}; the choice is final", figures={"new": True})
        menu.add(row, choose_starter, StarterArgs(object_name=ball))


@routine("starter", resumes=True)
def choose_starter(ctx: Context, task: Task[StarterArgs]) -> None:
    place = ctx.atlas.map(ctx.facts.starters.map)
    use_object(ctx, task, place, object_named(place, task.args.object_name))
    ctx.controls.answer(yes=True)
    check(ctx.console.wait.topic is Topic.NICKNAME or ctx.state.party(), "no Pokémon was given")
    given = ctx.controls.named_species().name  # The game asks for its nickname.
    check(given == ctx.tables.starters[task.args.object_name].name, f"{given} was given instead")
