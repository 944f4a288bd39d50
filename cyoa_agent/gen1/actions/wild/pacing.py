"""Walking to and fro where wild Pokémon live, with trips to a Pokémon Center when the party needs one.

Training, hunting and fishing share this. Their tasks hold the `map` that they began on.
"""

from typing import Any

from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.actions.core.task import Task, TaskEnded, failed, interrupted
from cyoa_agent.gen1.actions.movement.route import PADS, settle, walk_to
from cyoa_agent.gen1.actions.overworld.pokecenter import heal_at, nearest_center
from cyoa_agent.gen1.actions.party.refs import shown_name
from cyoa_agent.gen1.rom.geometry import DIRECTIONS
from cyoa_agent.gen1.state.pokemon import PartyPokemon
from cyoa_agent.gen1.world.exits import Spot
from cyoa_agent.gen1.world.layout import Layout
from cyoa_agent.gen1.world.routes import Targets

_LOW_HP, _LOW_HP_FOR_LEAD, _LOW_PP = 0.25, 0.4, 3
_STEPS_A_SPOT, _MAX_SPOTS = 80, 6
"""Some squares that look like the rest never bring a battle, so a quiet spot is given up for another."""


def plain_squares(layout: Layout) -> int:
    """The squares that neither carry the player off nor have someone standing on them."""
    terrain, place, situation = layout.terrain, layout.map, layout.situation
    odd = [
        *(warp.square for warp in place.warps),
        *place.spinners,
        *situation.currents,
        *dict(situation.boulders).values(),
    ]
    return ~(terrain.portals | terrain.of_squares([*odd, *situation.standing]))


def _pacing_ground(layout: Layout, habitat: str) -> int:
    """The squares of a habitat from which a step leads to another."""
    terrain = layout.terrain
    squares = {"grass": terrain.grass & terrain.land, "floor": terrain.land, "water": terrain.water}[habitat]
    squares &= plain_squares(layout)
    ground = 0
    for move in terrain.moves:
        if move.kind in ("walk", "grass"):
            ground |= move.sources & squares & terrain.before(squares, move.direction)
    return ground


def habitats(ctx: ActionContext) -> list[str]:
    """Where on this map wild Pokémon appear, the handiest first."""
    reader, terrain = ctx.reader, ctx.known_world.here().terrain
    land = "grass" if terrain.grass or terrain.map.tileset.outdoors else "floor"
    return [land] * bool(reader.byte("grass_rate")) + ["water"] * bool(reader.optional_byte("water_rate"))


def reachable_habitat(ctx: ActionContext) -> str | None:
    layout = ctx.known_world.here()
    reached = layout.flood(ctx.reader.square()).reached
    return next((habitat for habitat in habitats(ctx) if reached & _pacing_ground(layout, habitat)), None)


def ground_of(task: Task) -> Targets:
    def ground(layout: Layout) -> int:
        quiet = layout.terrain.of_squares((x, y) for x, y in task.args.get("quiet", ()))
        return _pacing_ground(layout, task.args["habitat"]) & ~quiet

    return ground


def _ailment(pokemon: PartyPokemon, leads: bool) -> str:
    attacks = [slot.pp for slot in pokemon.moves if slot.move.power]
    if not pokemon.hp:
        return "has fainted"
    if pokemon.hp < pokemon.max_hp * (_LOW_HP_FOR_LEAD if leads else _LOW_HP):
        return "is low on HP"
    if attacks and sum(attacks) <= _LOW_PP:
        return "is low on PP"
    return (
        f"suffers from {pokemon.status}" if pokemon.status and (leads or pokemon.status == "poison") else ""
    )


def _plan_healing(ctx: ActionContext, task: Task, targets: Targets) -> int | None:
    """The Center to go to, if one is needed. With none to come back from, only the lead's state matters."""
    party = ctx.reader.party()
    ailments = [_ailment(pokemon, leads=not slot) for slot, pokemon in enumerate(party)]
    if not any(ailments) or ctx.reader.flag("in_safari"):
        return None
    if found := nearest_center(ctx):
        door = Spot(found[0], ctx.cartridge.map(found[0]).warps[0].square)
        if ctx.router.route({task.args["map"]: targets}, door):
            return found[0]
    if ailments[0]:
        raise TaskEnded(
            interrupted(f"{shown_name(party[0])} {ailments[0]}, and no way leads to a Center and back")
        )
    return None


def keep_fit(ctx: ActionContext, task: Task, targets: Targets) -> None:
    """Heal if need be, and be on the task's map afterwards."""
    args, home = task.args, task.args["map"]
    if "center" not in args:
        if ctx.reader.byte("map") != home:
            raise TaskEnded(interrupted("you were taken elsewhere"))
        if (center := _plan_healing(ctx, task, targets)) is None:
            return
        args.update(center=center, healed=False)
    if not args["healed"]:
        if not heal_at(ctx, task, args["center"]):
            raise TaskEnded(failed("the party is not healed"))
        args["healed"] = True
    walk_to(ctx, task, {home: targets})
    del args["center"], args["healed"]


def pace(ctx: ActionContext, task: Task) -> None:
    """Walk in the habitat. It returns after a quiet while; a battle raises `UnexpectedScreen`."""
    args: dict[str, Any] = task.args
    ground, reader = ground_of(task), ctx.reader
    layout = ctx.known_world.here()
    if args.get("spots", 0) >= _MAX_SPOTS or not layout.flood(reader.square()).reached & ground(layout):
        repelled = "; a repellent is at work" if reader.optional_byte("repel_steps") else ""
        raise TaskEnded(interrupted(f"no wild Pokémon appeared{repelled}"))
    spots, quiet = args.pop("spots", 0), args.get("quiet", [])  # A battle starts the count afresh.
    walk_to(ctx, task, {args["map"]: ground})
    trodden = {reader.square()}
    for _ in range(_STEPS_A_SPOT):
        if not _step_within(ctx, args["map"], args["habitat"]):
            break
        trodden.add(reader.square())
    layout = ctx.known_world.here()
    others = layout.flood(reader.square()).reached & ground(layout) & ~layout.terrain.of_squares(trodden)
    args.update(spots=spots + 1, quiet=[*quiet, *sorted(trodden)] if others else [])


def _step_within(ctx: ActionContext, place: int, habitat: str) -> bool:
    """Take a step, back the way that the last one came if possible."""
    reader, layout = ctx.reader, ctx.known_world.here()
    terrain, here = layout.terrain, reader.square()
    free = _pacing_ground(layout, habitat) & ~terrain.of_squares(reader.objects().values())
    ways = (reader.facing().opposite, *DIRECTIONS)
    way = next(
        (way for way in ways if terrain.bit(way.of(here)) & free and terrain.can_step(here, way)), None
    )
    if way is None or layout.map.id != place:
        return False
    ctx.console.step(PADS[way])
    settle(ctx)
    return True
