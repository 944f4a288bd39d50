"""Healing the party at the nearest Pokémon Center that the player has been to."""

from collections.abc import Collection
from functools import partial
from itertools import pairwise

from cyoa_agent.core.decision import Row
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.menu import Menu
from cyoa_agent.games.gen1.actions.core.registry import handles_object, routine
from cyoa_agent.games.gen1.actions.core.task import MapArgs, Result, Task, done, failed
from cyoa_agent.games.gen1.actions.overworld.objects import script_of, use_object
from cyoa_agent.games.gen1.actions.party.health import is_fully_healed
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.maps import Map, MapObject
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.pokemon import PartyPokemon
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.routes import JUMPS, Route
from cyoa_agent.support.caching import owned_cache

_MAX_DETOUR = 50
"""How many more steps a walk may take than a route by Fly, and still be preferred."""
_STEPS_PER_POISON_HP = 4


@owned_cache()
def nurse_of(cartridge: Cartridge, place: Map) -> MapObject | None:
    return next((obj for obj in place.objects if cartridge.script_of(place, obj) == "nurse"), None)


@handles_object
def is_nurse(ctx: ActionContext, obj: MapObject) -> bool:
    return script_of(ctx, obj) == "nurse"


def _counter(ctx: ActionContext, layout: Layout) -> int:
    nurse = nurse_of(ctx.cartridge, layout.map)
    return layout.terrain.of_squares(layout.beside(nurse, nurse.square) if nurse else ())


def nearest_center(ctx: ActionContext) -> tuple[int, Route] | None:
    """The map of the nearest nurse, and the route. A Center whose door the player has seen counts.

    Fly puts every town equally near, so it is used only to save a long walk, and goes to the last Center
    that healed the party: that is where a blackout would lead, and healing should not move it at random.
    The other jumps have no way back, so they may shorten the route, but choose the Center only if they must.
    """

    def route_to(centers: list[int], jumps: Collection[str], max_cost: int | None = None) -> Route | None:
        goals = dict.fromkeys(centers, partial(_counter, ctx))
        return ctx.router.route(goals, jumps=jumps, max_cost=max_cost)

    def end_of(route: Route) -> int:
        return route.legs[-1].landing.map if route.legs else ctx.reader.byte("map")

    cartridge, fly = ctx.cartridge, {"Fly"}
    centers = [number for number in ctx.known_world.known() if nurse_of(cartridge, cartridge.map(number))]
    route = route_to(centers, fly)
    if route and route.jumps:
        max_cost = route.cost + _MAX_DETOUR
        last = ctx.harness_state.get(keys.HEALED_AT, centers[0])
        route = route_to(centers, (), max_cost) or route_to([last], fly, max_cost) or route
    if (route is None or route.legs) and ctx.known_world.abilities() & JUMPS:  # The way that will be taken.
        route = route_to([end_of(route)] if route else centers, JUMPS)
    return route and (end_of(route), route)


def doomed_by_poison(ctx: ActionContext, route: Route) -> list[PartyPokemon]:
    """Who would faint on a walk. A jump takes no steps, so a route with one is taken to be safe."""
    loss = 0 if route.jumps else route.cost // _STEPS_PER_POISON_HP
    return [member for member in ctx.reader.party() if member.status == "poison" and 0 < member.hp <= loss]


def _poison_warning(ctx: ActionContext, route: Route) -> str:
    doomed = [member.nickname for member in doomed_by_poison(ctx, route)]
    return f"; {' and '.join(doomed)} would faint of poison on the way" if doomed else ""


def _rope_place(ctx: ActionContext, route: Route) -> str:
    """Where the rope will be used, if the player must first walk to a map on which it works."""
    before = (last for last, leg in pairwise(route.legs) if leg.jump == "rope")
    return next((f" from {ctx.profile.map_name(last.landing.map)}" for last in before), "")


def heal_row(ctx: ActionContext, menu: Menu) -> None:
    if not ctx.reader.party():
        return
    if found := nearest_center(ctx):
        center, route = found
        town = ctx.cartridge.map(center).name.removesuffix("Pokecenter")
        how = f"{town}, by {' and '.join(route.jumps)}" if route.jumps else f"{route.cost} steps"
        words = how + _rope_place(ctx, route) + _poison_warning(ctx, route)
        needed = not all(map(is_fully_healed, ctx.reader.party()))
        menu.add(
            Row("heal", label=words, figures={"steps": route.cost, "needed": needed}),
            heal,
            MapArgs(map=center),
        )
    else:
        menu.deny("heal", "no Pokémon Center that you know can be reached")


def heal_at(ctx: ActionContext, task: Task, center: int) -> bool:
    """Walk to a Center's nurse and have the party healed. True if it then is."""
    place = ctx.cartridge.map(center)
    nurse = nurse_of(ctx.cartridge, place)
    assert nurse is not None
    task.notes.healing = True
    use_object(ctx, task, place, nurse)
    ctx.answer(yes=True)
    task.notes.healing = task.notes.hurt = None
    ctx.harness_state.set(keys.HEALED_AT, center)
    return all(map(is_fully_healed, ctx.reader.party()))


@routine("heal", resumes=True, resume_when_hurt=True)
def heal(ctx: ActionContext, task: Task[MapArgs]) -> Result:
    return done() if heal_at(ctx, task, task.args.map) else failed("the party is not healed")
