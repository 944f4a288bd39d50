"""Walking back and forth for wild encounters, with trips to a Pokémon Center when the party needs one.

Training, hunting and fishing share this.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.registry import on_event
from cyoa_agent.games.gen1.actions.core.task import MapArgs, Task, TaskEnded, failed, interrupted
from cyoa_agent.games.gen1.actions.movement.reachability import plain_squares
from cyoa_agent.games.gen1.actions.movement.route import walk_to
from cyoa_agent.games.gen1.actions.movement.step import PADS, settle
from cyoa_agent.games.gen1.actions.movement.supplies import cure_poison
from cyoa_agent.games.gen1.actions.overworld.pokecenter import doomed_by_poison, heal_at, nearest_center
from cyoa_agent.games.gen1.actions.party.health import reason_to_heal
from cyoa_agent.games.gen1.actions.party.refs import shown_name
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS
from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.battle import active_pokemon, battle_kind
from cyoa_agent.games.gen1.state.ram import Ride
from cyoa_agent.games.gen1.world.exits import Location
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.routes import Targets

_STEPS_PER_SPOT = 80
_MAX_SPOTS = 6
"""Some squares that look like the rest never bring a battle, so a quiet spot is given up for another."""


@dataclass(kw_only=True)
class WildArgs(MapArgs):
    """`map` is where the task began."""

    wants_encounters = True

    center: int | None = None
    """The map of the Pokémon Center, during a trip there and back."""
    healed: bool | None = None
    """Whether that trip is on its way back."""
    left: Sequence[int] | None = None
    """The square from which that trip began."""


@dataclass(kw_only=True)
class PacingArgs(WildArgs):
    habitat: str
    spots: int | None = None
    """How many spots in a row have brought no battle."""
    quiet: Sequence[Sequence[int]] | None = None
    """The squares of those spots."""


def _pacing_ground(layout: Layout, habitat: str) -> int:
    """The squares of a habitat from which a step leads to another."""
    terrain = layout.terrain
    squares = {"grass": terrain.grass & terrain.land, "floor": terrain.land, "water": terrain.water}[habitat]
    squares &= plain_squares(layout)
    ground = 0
    for move in terrain.step_rules:
        if move.kind in ("walk", "grass"):
            ground |= move.sources & squares & terrain.before(squares, move.direction)
    return ground


def habitats(ctx: ActionContext) -> list[str]:
    """Where on this map wild Pokémon appear, land before water."""
    reader = ctx.reader
    terrain = ctx.known_world.here().terrain
    land = "grass" if terrain.grass or terrain.map.tileset.outdoors else "floor"
    rates = {land: reader.byte("grass_rate"), "water": reader.optional_byte("water_rate")}
    return [habitat for habitat, rate in rates.items() if rate]


def reachable_habitat(ctx: ActionContext) -> str | None:
    layout = ctx.known_world.here()
    reached = layout.distances_from(ctx.reader.square()).reached
    return next((habitat for habitat in habitats(ctx) if reached & _pacing_ground(layout, habitat)), None)


@on_event("battle_start")
def note_level(ctx: ActionContext) -> None:
    reader = ctx.reader
    if battle_kind(reader) == "trainer" or reader.optional_byte("set_opponent"):
        return
    key, where = keys.WILD_LEVELS(reader.byte("map")), "water" if reader.ride() is Ride.SURF else "land"
    met = ctx.harness_state.get(key, {})
    levels = [*met.get(where, ()), active_pokemon(reader, "foe").level]
    ctx.harness_state.set(key, {**met, where: [min(levels), max(levels)]})


def levels_met(ctx: ActionContext, habitat: str) -> str:
    met = ctx.harness_state.get(keys.WILD_LEVELS(ctx.reader.byte("map")), {})
    levels = dict.fromkeys(met.get("water" if habitat == "water" else "land", ()))
    return f"met L{'–'.join(map(str, levels))}" if levels else ""


def end_if_called_off(task: Task) -> None:
    if task.notes.called_off:
        raise TaskEnded(interrupted("called off"))


def ground_of(task: Task[PacingArgs]) -> Targets:
    """The squares to pace: the task's habitat, less the spots that have brought no battle."""

    def ground(layout: Layout) -> int:
        quiet = layout.terrain.of_squares((x, y) for x, y in task.args.quiet or ())
        return _pacing_ground(layout, task.args.habitat) & ~quiet

    return ground


def _near(left: Sequence[int] | None, targets: Targets, layout: Layout) -> int:
    """The targets in the part of the map where a trip began. Its other parts may hold other species."""
    return targets(layout) & (layout.distances_from((left[0], left[1])).reached if left else -1)


def _plan_healing(ctx: ActionContext, task: Task[WildArgs], targets: Targets) -> int | None:
    """The Center to go to, if one is needed. If there is no round trip, only a hurt lead ends the task."""
    cure_poison(ctx)
    party = ctx.reader.party()
    ailments = [reason_to_heal(pokemon, is_lead=slot == 0) for slot, pokemon in enumerate(party)]
    if not any(ailments) or ctx.reader.flag("in_safari"):
        return None
    if found := nearest_center(ctx):
        if len(doomed_by_poison(ctx, found[1])) == sum(bool(pokemon.hp) for pokemon in party):
            raise TaskEnded(interrupted("poison would black you out on the way to a Center"))
        door = Location(found[0], ctx.cartridge.map(found[0]).warps[0].square)
        if ctx.router.route({task.args.map: targets}, door):
            return found[0]
    if ailments[0]:
        raise TaskEnded(
            interrupted(f"{shown_name(party[0])} {ailments[0]}, and no way leads to a Center and back")
        )
    return None


def heal_if_needed(ctx: ActionContext, task: Task[WildArgs], targets: Targets) -> None:
    """If the party needs it, heal at a Pokémon Center and walk back to the task's map."""
    args = task.args
    home = task.args.map
    if args.center is None:
        if ctx.reader.byte("map") != home:
            raise TaskEnded(interrupted("you were taken elsewhere"))
        if (center := _plan_healing(ctx, task, partial(_near, ctx.reader.square(), targets))) is None:
            return
        args.center = center
        args.left = ctx.reader.square()
        args.healed = False
    if not args.healed:
        if not heal_at(ctx, task, args.center):
            raise TaskEnded(failed("the party is not healed"))
        args.healed = True
    walk_to(ctx, task, {home: partial(_near, args.left, targets)})
    args.center = args.healed = args.left = None


def pace(ctx: ActionContext, task: Task[PacingArgs]) -> None:
    """Walk in the habitat. Returns if a spot brings no battle; a battle raises `UnexpectedScreen`."""
    args = task.args
    spots = args.spots or 0
    ground = ground_of(task)
    reader = ctx.reader
    layout = ctx.known_world.here()
    if spots >= _MAX_SPOTS or not layout.distances_from(reader.square()).reached & ground(layout):
        repelled = "; a repellent is at work" if reader.optional_byte("repel_steps") else ""
        raise TaskEnded(interrupted(f"no wild Pokémon appeared{repelled}"))
    args.spots = None  # A battle starts the count afresh.
    walk_to(ctx, task, {args.map: ground})
    trodden = {reader.square()}
    for _ in range(_STEPS_PER_SPOT):
        if not _step_within(ctx, args.map, args.habitat):
            break
        trodden.add(reader.square())
    layout = ctx.known_world.here()
    others = (
        layout.distances_from(reader.square()).reached & ground(layout) & ~layout.terrain.of_squares(trodden)
    )
    args.spots = spots + 1
    args.quiet = [*(args.quiet or ()), *sorted(trodden)] if others else []


def _step_within(ctx: ActionContext, place: int, habitat: str) -> bool:
    """Take a step, back the way that the last one came if possible."""
    reader = ctx.reader
    layout = ctx.known_world.here()
    terrain = layout.terrain
    here = reader.square()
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
