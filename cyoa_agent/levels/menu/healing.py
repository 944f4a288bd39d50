"""When the party counts as hurt, and healing it at the nearest Pokémon Center that the player knows."""

import re
from collections.abc import Collection, Sequence
from functools import partial
from itertools import pairwise

from cyoa_agent.core.decision import Row
from cyoa_agent.core.render import LOW_PP
from cyoa_agent.core.turn import BADLY_HURT_BELOW_HP
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Atlas
from cyoa_agent.levels.menu.orders import store_as_ordered
from cyoa_agent.levels.menu.talking import use_object
from cyoa_agent.levels.menu.tasks import AnyTask, Context, MapArgs, Menu, Task, check, routine
from cyoa_agent.levels.pokemon import PartyPokemon
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import Map, MapObject
from cyoa_agent.levels.world.routes import JUMPS, Route
from cyoa_agent.support.caching import owned_cache

INTERRUPT_AT_PP = LOW_PP
"""With so few attacks left, the lead stops an interrupted task. A turn's text warns at that figure too."""

HEAL_BELOW_HP = 0.25
"""The share of its HP below which any member sends training, hunting or fishing to a Pokémon Center."""
HEAL_LEAD_BELOW_HP = 0.4
HEAL_AT_PP = 3


def is_fully_healed(pokemon: PartyPokemon) -> bool:
    """Whether a Pokémon Center would change nothing."""
    has_all_pp = all(slot.pp == slot.max_pp for slot in pokemon.moves)
    return pokemon.hp == pokemon.max_hp and not pokemon.status and has_all_pp


def problems_of(party: Sequence[PartyPokemon]) -> list[str]:
    """Who has fainted, and whether the first who can fight is poisoned or low on HP or PP."""
    lead = next((pokemon for pokemon in party if pokemon.hp and not pokemon.is_egg), None)
    problems = [f"{pokemon.nickname} fainted" for pokemon in party if not pokemon.hp]
    if lead and lead.status == "poison":
        problems.append(f"{lead.nickname} is poisoned")
    if lead and lead.hp < lead.max_hp * BADLY_HURT_BELOW_HP:
        problems.append(f"{lead.nickname} is low on HP")
    if lead and sum(slot.pp for slot in lead.moves if slot.move.power) <= INTERRUPT_AT_PP:
        problems.append(f"{lead.nickname} is low on PP")
    return problems


def reason_to_heal(pokemon: PartyPokemon, is_lead: bool) -> str:
    """Why it should be healed before more wild battles, as the end of a sentence. Empty if it need not be."""
    attack_pp = [slot.pp for slot in pokemon.moves if slot.move.power]
    if not pokemon.hp:
        return "has fainted"
    if pokemon.hp < pokemon.max_hp * (HEAL_LEAD_BELOW_HP if is_lead else HEAL_BELOW_HP):
        return "is low on HP"
    if attack_pp and sum(attack_pp) <= HEAL_AT_PP:
        return "is low on PP"
    if pokemon.status and (is_lead or pokemon.status == "poison"):
        return f"suffers from {pokemon.status}"
    return ""


_MAX_DETOUR = 50
"""How many more steps a walk may take than a route by Fly, and still be preferred."""
_STEPS_PER_POISON_HP = 4


@owned_cache()
def nurse_of(atlas: Atlas, place: Map) -> MapObject | None:
    return next((obj for obj in place.objects if atlas.role_of(place, obj) == "nurse"), None)


def _counter(ctx: Context, layout: Layout) -> int:
    nurse = nurse_of(ctx.atlas, layout.map)
    return layout.terrain.of_squares(layout.beside(nurse, nurse.square) if nurse else ())


def nearest_center(ctx: Context) -> tuple[int, Route] | None:
    """The map of the nearest nurse, and the route. A Center whose door the player has seen counts.

    Fly puts every town equally near, so it is used only to save a long walk, and goes to the last Center
    that healed the party: that is where a blackout would lead, and healing should not move it at random.
    The other jumps have no way back, so they may shorten the route, but choose the Center only if they must.
    """

    def route_to(centers: list[int], jumps: Collection[str], max_cost: int | None = None) -> Route | None:
        goals = dict.fromkeys(centers, partial(_counter, ctx))
        return ctx.router.route(goals, jumps=jumps, max_cost=max_cost)

    def end_of(route: Route) -> int:
        return route.legs[-1].landing.map if route.legs else ctx.state.map_id()

    atlas, jumps, can_jump = ctx.atlas, frozenset({"Fly"}), ctx.known_world.abilities() & JUMPS
    centers = [number for number in ctx.known_world.known() if nurse_of(atlas, atlas.map(number))]
    if (route := route_to(centers, jumps)) is None and can_jump:
        route = route_to(centers, jumps := JUMPS)
    if route and "Fly" in route.jumps:
        max_cost = route.cost + _MAX_DETOUR
        last = ctx.harness_state.get(keys.HEALED_AT, centers[0])
        route = route_to(centers, jumps - {"Fly"}, max_cost) or route_to([last], jumps, max_cost) or route
    if route and route.legs and can_jump:  # The way that will be taken.
        route = route_to([end_of(route)], JUMPS)
    return route and (end_of(route), route)


def doomed_by_poison(ctx: Context, route: Route) -> list[PartyPokemon]:
    """Who would faint on a walk. A jump takes no steps, so a route with one is taken to be safe."""
    loss = 0 if route.jumps else route.cost // _STEPS_PER_POISON_HP
    return [member for member in ctx.state.party() if member.status == "poison" and 0 < member.hp <= loss]


def _poison_warning(ctx: Context, route: Route) -> str:
    doomed = [member.nickname for member in doomed_by_poison(ctx, route)]
    return f"; {' and '.join(doomed)} would faint of poison on the way" if doomed else ""


def _rope_place(ctx: Context, route: Route) -> str:
    """Where the rope will be used, if the player must first walk to a map on which it works."""
    before = (last for last, leg in pairwise(route.legs) if leg.jump == "rope")
    return next((f" from {ctx.atlas.map(last.landing.map).name}" for last in before), "")


def heal_row(ctx: Context, menu: Menu) -> None:
    if not ctx.state.party():
        return
    if found := nearest_center(ctx):
        center, route = found
        town = re.sub("Pokecenter$|PokemonCenter1F$", "", ctx.atlas.map(center).name)
        how = f"{town}, by {' and '.join(route.jumps)}" if route.jumps else f"{route.cost} steps"
        words = how + _rope_place(ctx, route) + _poison_warning(ctx, route)
        needed = not all(map(is_fully_healed, ctx.state.party()))
        menu.add(
            Row("heal", label=words, figures={"steps": route.cost, "needed": needed}),
            heal,
            MapArgs(map=center),
        )
    else:
        menu.deny(RowId("heal"), "no Pokémon Center that you know can be reached")


def heal_at(ctx: Context, task: AnyTask, center: int) -> None:
    """Walk to a Center's nurse and have the party healed."""
    place = ctx.atlas.map(center)
    nurse = nurse_of(ctx.atlas, place)
    assert nurse is not None
    task.notes.healing = True
    if place.follower and place.follower in ctx.state.objects():  # While it sleeps, the nurse heals nobody.
        use_object(ctx, task, place, place.follower)
    use_object(ctx, task, place, nurse)
    ctx.controls.answer(yes=True)
    task.notes.healing = task.notes.hurt = None
    ctx.harness_state.set(keys.HEALED_AT, center)
    check(all(map(is_fully_healed, ctx.state.party())), "the party is not healed")
    store_as_ordered(ctx, task)


@routine("heal", resumes=True, resume_when_hurt=True)
def heal(ctx: Context, task: Task[MapArgs]) -> None:
    heal_at(ctx, task, task.args.map)
