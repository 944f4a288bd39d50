"""Talking to people, picking things up, using what stands about, and reading signs."""

from dataclasses import dataclass

from cyoa_agent.decision import Row
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.menu import Menu
from cyoa_agent.gen1.actions.core.registry import OBJECT_HANDLERS, routine
from cyoa_agent.gen1.actions.core.task import (
    MapArgs,
    ObjectArgs,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
)
from cyoa_agent.gen1.actions.core.wording import label
from cyoa_agent.gen1.actions.movement.reachability import Reachability
from cyoa_agent.gen1.actions.movement.route import approach, press_a
from cyoa_agent.gen1.rom.maps import Map, MapObject
from cyoa_agent.gen1.world.layout import Approaches, Layout

_MAX_TRIES = 30


@dataclass(kw_only=True)
class UseEachArgs(MapArgs):
    object_names: list[str]
    """Those not yet used."""


def thing_named(place: Map, name: str) -> MapObject:
    return next(thing for thing in place.objects if thing.name == name)


def script_of(ctx: ActionContext, thing: MapObject) -> str:
    """`nurse`, `mart` or another of the profile's `text_scripts`, if a thing on this map runs one."""
    return ctx.cartridge.script_of(ctx.reader.map(), thing, ctx.reader.text_pointers())


def sides_of(ctx: ActionContext, layout: Layout, thing: MapObject) -> Approaches:
    """Where to stand to use a thing, which may have moved, or gone."""
    square = ctx.reader.objects().get(thing) if layout.map.id == ctx.reader.byte("map") else thing.square
    return layout.beside(thing, square) if square else {}


def use_thing(ctx: ActionContext, task: Task, place: Map, thing: MapObject) -> None:
    """Walk up to a thing, press A, and read on to the game's next wait."""
    for _ in range(_MAX_TRIES):
        if ctx.reader.byte("map") == place.id and thing not in ctx.reader.objects():
            raise TaskEnded(interrupted(f"{thing.name} is no longer there"))
        approach(ctx, task, place, lambda layout: sides_of(ctx, layout, thing))
        if press_a(ctx):
            ctx.known_world.note_tried(place, thing.name)
            return
        if thing.kind == "sprite":  # The game can misplace even one who stands, until it next turns them.
            ctx.console.idle(8 if thing.walks else 16)
            ctx.advance()
    raise TaskEnded(failed(f"{thing.name} did not answer"))


def _verb(ctx: ActionContext, thing: MapObject) -> str:
    verbs: dict[str, str] = ctx.profile.verbs
    return (
        verbs.get(f"{ctx.reader.map().name}.{thing.appearance}")
        or verbs.get(thing.appearance)
        or {
            "sprite": "talk",
            "sign": "read" if thing.appearance == "Sign" else "use",
            "hidden_object": "use",
        }[thing.kind]
    )


def object_rows(ctx: ActionContext, menu: Menu) -> None:
    survey, reader = Reachability(ctx), ctx.reader
    place, readable, lying = survey.layout.map, [], []
    tried, bag_full = ctx.known_world.tried(place), len(reader.items()) >= ctx.profile.sizes.bag
    for thing, square in reader.objects().items():
        if any(handles(ctx, thing) for handles in OBJECT_HANDLERS) or (place.floors and thing.kind == "sign"):
            continue
        verb, sides = _verb(ctx, thing), survey.layout.beside(thing, square)
        direct, new = survey.walk(sides), thing.name not in tried
        walk = direct or (survey.way_round(sides) if verb == "take" else None)
        if verb == "read":
            readable += [thing.name] if walk else []
        elif walk is None:
            menu.deny(f"{verb}:{thing.name}", survey.obstacle(sides))
        else:
            news = new and {"talk": "not spoken to", "use": "not tried"}.get(verb)
            words = label(*walk.words(), news, verb == "take" and bag_full and "the bag is full")
            figures = walk.figures(new=new or (verb == "take" and not bag_full))
            menu.add(
                Row(verb, thing.name, words, figures=figures),
                use,
                ObjectArgs(map=place.id, object_name=thing.name),
            )
            is_choice = f"{place.name}.{thing.appearance}" in ctx.profile.one_of
            if verb == "take" and not is_choice and direct:
                lying.append(thing.name)
    if len(lying) > 1 and not bag_full:
        row = Row("take", label=f"all {len(lying)} within reach", figures={"new": True})
        menu.add(row, use_each, UseEachArgs(map=place.id, object_names=lying))
    if readable:
        unread = [name for name in readable if name not in tried]
        words = f"signs: {len(unread)} unread" if unread else "signs again"
        row = Row("read", label=words, figures={"new": bool(unread)})
        menu.add(row, use_each, UseEachArgs(map=place.id, object_names=unread or readable))


@routine("use", resumes=True)
def use(ctx: ActionContext, task: Task[ObjectArgs]) -> Result:
    place = ctx.cartridge.map(task.args.map)
    _use(ctx, task, place, thing_named(place, task.args.object_name))
    return done()


def _use(ctx: ActionContext, task: Task, place: Map, thing: MapObject) -> None:
    had = ctx.reader.items()
    use_thing(ctx, task, place, thing)
    left_lying = ctx.at("overworld") and thing in ctx.reader.objects() and ctx.reader.items() == had
    if _verb(ctx, thing) == "take" and left_lying and len(had) >= ctx.profile.sizes.bag:
        raise TaskEnded(interrupted("the bag is full; use, toss, sell or store something first"))


@routine("use_each", resumes=True)
def use_each(ctx: ActionContext, task: Task[UseEachArgs]) -> Result:
    """The nearest first. One that a ledge has since put out of reach is left."""
    place, names = ctx.cartridge.map(task.args.map), task.args.object_names
    while names:
        ctx.expect("overworld")
        if ctx.reader.byte("map") != place.id:
            return interrupted("you were taken elsewhere")
        survey, present = Reachability(ctx), {thing.name for thing in ctx.reader.objects()}
        names[:] = [name for name in names if name in present]
        walks = [
            (survey.walk(sides_of(ctx, survey.layout, thing_named(place, name))), name) for name in names
        ]
        if not any(walk for walk, _ in walks):
            return done(f"{len(names)} now out of reach" if names else "")
        _, name = min((walk, name) for walk, name in walks if walk)
        _use(ctx, task, place, thing_named(place, name))
        names.remove(name)
    return done()
