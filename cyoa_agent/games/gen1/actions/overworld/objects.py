"""The generic rows for map objects: talking, picking up items, using objects and reading signs."""

from dataclasses import dataclass

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import OBJECT_HANDLERS, routine
from cyoa_agent.games.gen1.actions.core.task import (
    MapArgs,
    ObjectArgs,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
)
from cyoa_agent.games.gen1.actions.core.wording import label
from cyoa_agent.games.gen1.actions.movement.reachability import Reachability
from cyoa_agent.games.gen1.actions.movement.route import approach
from cyoa_agent.games.gen1.actions.movement.step import press_a
from cyoa_agent.games.gen1.actions.overworld.people import (
    has_gift,
    is_beaten,
    species_of,
    talk_words,
    why_no_catch,
)
from cyoa_agent.games.gen1.rom.maps import Map, MapObject
from cyoa_agent.games.gen1.world.layout import Approaches, Layout

_MAX_TRIES = 30


@dataclass(kw_only=True)
class UseEachArgs(MapArgs):
    object_names: list[str]
    """Those not yet used."""


def object_named(place: Map, name: str) -> MapObject:
    return next(obj for obj in place.objects if obj.name == name)


def script_of(ctx: ActionContext, obj: MapObject) -> str:
    """`nurse`, `mart` or another of the profile's `text_scripts`, if an object on this map runs one."""
    return ctx.cartridge.script_of(ctx.reader.map(), obj, ctx.reader.text_pointers())


def sides_of(ctx: ActionContext, layout: Layout, obj: MapObject) -> Approaches:
    """Where to stand to use an object, given that it may have moved or gone."""
    square = ctx.reader.objects().get(obj) if layout.map.id == ctx.reader.byte("map") else obj.square
    return layout.beside(obj, square) if square else {}


def use_object(ctx: ActionContext, task: Task, place: Map, obj: MapObject) -> None:
    """Walk up to an object, press A, and read on to the game's next wait."""
    for _ in range(_MAX_TRIES):
        if ctx.reader.byte("map") == place.id and obj not in ctx.reader.objects():
            raise TaskEnded(interrupted(f"{obj.name} is no longer there"))
        approach(ctx, task, place, lambda layout: sides_of(ctx, layout, obj))
        again = obj.trainer and is_beaten(ctx, place, obj)
        ctx.console.dialogue.addressed = None
        answered = press_a(ctx)
        if other := _other_speaker(ctx, place, obj):
            if not (other.walks and ctx.at("overworld")):  # One who has walked in between will walk on.
                raise TaskEnded(failed(f"{other.name} answered in place of {obj.name}"))
        elif answered:
            ctx.known_world.note_tried(place, obj.name)
            if again:
                ctx.known_world.note_tried(place, f"again:{obj.name}")
            return
        if obj.kind == "sprite":  # The game can misplace even one who stands, until it next turns them.
            ctx.console.idle(8 if obj.walks else 16)
            ctx.advance()
    raise TaskEnded(failed(f"{obj.name} did not answer"))


def _other_speaker(ctx: ActionContext, place: Map, obj: MapObject) -> MapObject | None:
    """The sprite that the game took a press of A to be for, if that was not `obj`."""
    slot = ctx.console.dialogue.addressed
    is_own = not slot or slot == (obj.slot or obj.text)
    return None if is_own else next((other for other in place.objects if other.slot == slot), None)


def _verb(ctx: ActionContext, obj: MapObject) -> str:
    verbs: dict[str, str] = ctx.profile.verbs
    return (
        verbs.get(f"{ctx.reader.map().name}.{obj.appearance}")
        or verbs.get(obj.appearance)
        or {
            "sprite": "talk",
            "sign": "read" if obj.appearance == "Sign" else "use",
            "hidden_object": "use",
        }[obj.kind]
    )


def object_rows(ctx: ActionContext, menu: Menu) -> None:
    reach = Reachability(ctx)
    reader = ctx.reader
    place = reach.layout.map
    readable = []
    lying = []
    tried = ctx.known_world.tried(place)
    bag_full = len(reader.items()) >= ctx.profile.sizes.bag
    for obj, square in reader.objects().items():
        if any(handles(ctx, obj) for handles in OBJECT_HANDLERS) or (place.floors and obj.kind == "sign"):
            continue
        verb = _verb(ctx, obj)
        sides = reach.layout.beside(obj, square)
        if verb == "read":
            readable += [obj.name] if reach.can_reach(sides) else []
            continue
        direct = reach.walk(sides)
        new = obj.name not in tried
        walk = direct or (reach.way_round(sides) if verb == "take" or obj.species else None)
        if walk is None:
            goes_round = verb == "talk" and not script_of(ctx, obj) and reach.way_round(sides)
            instead = f"travel {place.name}/{obj.name}" if goes_round else ""
            menu.deny(f"{verb}:{obj.name}", reach.obstacle(sides), instead)
        else:
            is_choice = f"{place.name}.{obj.appearance}" in ctx.profile.one_of
            if verb == "talk":
                remark, new = talk_words(ctx, place, obj)
            elif verb == "take":
                remark = label(is_choice and "you may have only one", bag_full and "the bag is full")
            else:
                remark = "new" if new else ""
            name = ctx.profile.proper_names.get(f"{place.name}.{obj.name}")
            words = label(name, *walk.words(), remark)
            figures = walk.figures(new=new or (verb == "take" and not bag_full))
            species = species_of(ctx, obj)
            if species and why_no_catch(ctx):
                figures["wasteful"] = True
            others = dict.fromkeys([name, name and name.removeprefix("the "), species])
            aliases = tuple(f"{verb}:{other}" for other in others if other)
            menu.add(
                Row(
                    verb,
                    obj.name,
                    words,
                    figures=figures,
                    aliases=aliases,
                    irreversible=is_choice or bool(species),
                ),
                use,
                ObjectArgs(map=place.id, object_name=obj.name),
            )
            if verb == "take" and not is_choice and direct:
                lying.append(obj.name)
    if len(lying) == 1:
        menu.add_alias(f"take:{lying[0]}", "take")
    if len(lying) > 1 and not bag_full:
        row = Row("take", label=f"all {len(lying)}", figures={"new": True})
        menu.add(row, use_each, UseEachArgs(map=place.id, object_names=lying))
    if readable:
        unread = [name for name in readable if name not in tried]
        words = f"{len(unread)} new" if unread else ""
        row = Row("read", label=words, figures={"new": bool(unread)})
        menu.add(row, use_each, UseEachArgs(map=place.id, object_names=unread or readable))


@routine("use", resumes=True)
def use(ctx: ActionContext, task: Task[ObjectArgs]) -> Result:
    place = ctx.cartridge.map(task.args.map)
    interact(ctx, task, place, object_named(place, task.args.object_name))
    return done()


def interact(ctx: ActionContext, task: Task, place: Map, obj: MapObject) -> None:
    had = ctx.reader.items()
    use_object(ctx, task, place, obj)
    if obj.appearance in ctx.profile.asks_again:
        ctx.confirm()
    if ctx.at("overworld") and has_gift(ctx, place, obj):
        raise TaskEnded(interrupted("the bag is too full for the gift; make room, and talk again"))
    left_lying = ctx.at("overworld") and obj in ctx.reader.objects() and ctx.reader.items() == had
    if _verb(ctx, obj) == "take" and left_lying and len(had) >= ctx.profile.sizes.bag:
        raise TaskEnded(interrupted("the bag is full; use, toss, sell or store something first"))


@routine("use_each", resumes=True)
def use_each(ctx: ActionContext, task: Task[UseEachArgs]) -> Result:
    """Use the objects nearest first. Any that a ledge has since put out of reach is skipped."""
    place = ctx.cartridge.map(task.args.map)
    names = task.args.object_names
    while names:
        ctx.expect("overworld")
        if ctx.reader.byte("map") != place.id:
            return interrupted("you were taken elsewhere")
        reach = Reachability(ctx)
        present = {obj.name for obj in ctx.reader.objects()}
        names[:] = [name for name in names if name in present]
        walks = [(reach.walk(sides_of(ctx, reach.layout, object_named(place, name))), name) for name in names]
        if not any(walk for walk, _ in walks):
            return done(f"{len(names)} now out of reach" if names else "")
        _, name = min((walk, name) for walk, name in walks if walk)
        interact(ctx, task, place, object_named(place, name))
        names.remove(name)
    return done()
