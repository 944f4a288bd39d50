"""Training, hunting and fishing: meeting wild Pokémon, with trips to a Center when the party needs one."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import field, replace
from functools import partial
from typing import Any

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Failed, Interrupted, Screen, UnexpectedScreen
from cyoa_agent.levels.menu.battle_record import current_battle, levels_met
from cyoa_agent.levels.menu.healing import doomed_by_poison, heal_at, nearest_center, reason_to_heal
from cyoa_agent.levels.menu.party import put_first
from cyoa_agent.levels.menu.reach import Reachability
from cyoa_agent.levels.menu.stacks import with_count
from cyoa_agent.levels.menu.steps import PADS, cure_poison, face, settle
from cyoa_agent.levels.menu.tasks import AnyTask, Context, MapArgs, Menu, Task, routine
from cyoa_agent.levels.menu.walking import walk_to
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import MAX_LEVEL, shown_name
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Location
from cyoa_agent.levels.world.routes import Targets
from cyoa_agent.support.formatting import counted

MAX_CASTS = 16
"""Without a bite. Where there are fish, every second cast brings one."""


class CastArgs(MapArgs):
    rod: str


def _banks(layout: Layout) -> dict[Direction, int]:
    """For each direction, the land squares that have water on that side."""
    terrain = layout.terrain
    free = terrain.land & layout.plain
    return {way: terrain.banks(way) & free & terrain.before(layout.plain, way) for way in DIRECTIONS}


def _shore(layout: Layout) -> int:
    """The squares from which the player can fish."""
    down, up, left, right = _banks(layout).values()
    return down | up | left | right


def _can_fish(ctx: Context) -> bool:
    """Statues share their tiles with shores, so a map must also have open water."""
    layout = ctx.known_world.here()
    return bool(ctx.state.party() and layout.terrain.open_water and _near(ctx.state.square(), _shore, layout))


def cast_row(ctx: Context, menu: Menu, rod: str) -> None:
    if _can_fish(ctx):
        row = Row("use", rod, "fish until anything bites")
        menu.add(row, cast, CastArgs(map=ctx.state.map_id(), rod=rod))
    else:
        menu.deny(RowId("use", rod), "no shore within reach")


def _cast_until_bite(ctx: Context, task: Task[MapArgs, Any], rod: str) -> None:
    """Walk to the shore and cast until a bite, which starts a battle."""
    walk_to(ctx, task, {task.args.map: _shore})
    layout = ctx.known_world.here()
    here = layout.terrain.bit(ctx.state.square())
    face(ctx, next(way for way, bank in _banks(layout).items() if bank & here))
    for _ in range(MAX_CASTS):
        ctx.controls.use_item(ctx.tables.items_by_name[rod])
        if ctx.at(Screen.LIST):
            ctx.controls.back_out()
            raise Failed(f"the {rod} was refused")
        if ctx.state.in_battle():
            return
    raise Interrupted(f"nothing bit in {MAX_CASTS} casts")


@routine("cast", resumes=True)
def cast(ctx: Context, task: Task[CastArgs]) -> None:
    _cast_until_bite(ctx, task, task.args.rod)


_STEPS_PER_SPOT = 80
_MAX_SPOTS = 6
"""Some squares that look like the rest never bring a battle, so a quiet spot is given up for another."""


class WildArgs(MapArgs):
    """`map` is where the task began."""

    wants_encounters = True

    center: int | None = None
    """The map of the Pokémon Center, during a trip there and back."""
    healed: bool | None = None
    """Whether that trip is on its way back."""
    left: Sequence[int] | None = None
    """The square from which that trip began."""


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
    squares &= layout.plain
    ground = 0
    for move in terrain.step_rules:
        if move.is_ordinary:
            ground |= move.sources & squares & terrain.before(squares, move.direction)
    return ground


def _reachable_habitat(ctx: Context) -> str | None:
    """Where on this map the player can walk to meet wild Pokémon, land before water."""
    layout = ctx.known_world.here()
    reached = layout.distances_from(ctx.state.square()).reached
    land = "grass" if layout.terrain.grass or layout.terrain.map.outdoors else "floor"
    habitats = (habitat for habitat in (land, "water") if ctx.state.has_wild(on_water=habitat == "water"))
    return next((habitat for habitat in habitats if reached & _pacing_ground(layout, habitat)), None)


def _end_if_called_off(task: AnyTask) -> None:
    if task.notes.called_off:
        raise Interrupted("called off")


def _ground(args: PacingArgs, layout: Layout) -> int:
    """The squares to pace: the task's habitat, less the spots that have brought no battle."""
    quiet = layout.terrain.of_squares((x, y) for x, y in args.quiet or ())
    return _pacing_ground(layout, args.habitat) & ~quiet


def _near(start: Sequence[int] | None, targets: Targets, layout: Layout) -> int:
    """The targets in the same part of the map as `start`. Its other parts may hold other species."""
    return targets(layout) & (layout.distances_from((start[0], start[1])).reached if start else -1)


def _plan_healing(ctx: Context, task: Task[WildArgs, Any], targets: Targets) -> int | None:
    """The Center to go to, if one is needed. If there is no round trip, only a hurt lead ends the task."""
    cure_poison(ctx)
    party = [pokemon for pokemon in ctx.state.party() if not pokemon.is_egg]
    ailments = [reason_to_heal(pokemon, is_lead=slot == 0) for slot, pokemon in enumerate(party)]
    if not any(ailments) or ctx.state.flag("in_safari"):
        return None
    if found := nearest_center(ctx):
        center, route = found
        if len(doomed_by_poison(ctx, route)) == sum(bool(pokemon.hp) for pokemon in party):
            raise Interrupted("poison would black you out on the way to a Center")
        door = Location(center, ctx.atlas.map(center).warps[0].square)
        if ctx.router.route({task.args.map: targets}, door):
            return center
    if ailments[0]:
        why = f"{shown_name(party[0])} {ailments[0]}, and no way leads to a Center and back"
        raise Interrupted(why)
    return None


def _heal_if_needed(ctx: Context, task: Task[WildArgs, Any], targets: Targets) -> None:
    """If the party needs it, heal at a Pokémon Center and walk back to the task's map."""
    args = task.args
    if args.center is None:
        if ctx.state.map_id() != args.map:
            raise Interrupted("you were taken elsewhere")
        if (center := _plan_healing(ctx, task, partial(_near, ctx.state.square(), targets))) is None:
            return
        args.center = center
        args.left = ctx.state.square()
        args.healed = False
    if not args.healed:
        heal_at(ctx, task, args.center)
        args.healed = True
    walk_to(ctx, task, {args.map: partial(_near, args.left, targets)})
    args.center = args.healed = args.left = None


def _pace(ctx: Context, task: Task[PacingArgs, Any]) -> None:
    """Walk in the habitat. Returns if a spot brings no battle; a battle raises `UnexpectedScreen`."""
    args, state = task.args, ctx.state
    spots = args.spots or 0
    ground = partial(_ground, args)
    if spots >= _MAX_SPOTS or not _near(state.square(), ground, ctx.known_world.here()):
        repelled = "; a repellent is at work" if state.repel_steps() else ""
        raise Interrupted(f"no wild Pokémon appeared{repelled}")
    args.spots = None  # A battle starts the count afresh.
    walk_to(ctx, task, {args.map: ground})
    trodden = {state.square()}
    for _ in range(_STEPS_PER_SPOT):
        if not _step_within(ctx, args.map, args.habitat):
            break
        trodden.add(state.square())
    layout = ctx.known_world.here()
    others = _near(state.square(), ground, layout) & ~layout.terrain.of_squares(trodden)
    args.spots = spots + 1
    args.quiet = [*(args.quiet or ()), *sorted(trodden)] if others else []


def _step_within(ctx: Context, place: int, habitat: str) -> bool:
    """Take a step, back the way that the last one came if possible."""
    state = ctx.state
    layout = ctx.known_world.here()
    terrain = layout.terrain
    here = state.square()
    free = _pacing_ground(layout, habitat) & ~terrain.of_squares(state.objects().values())
    ways = (way for way in (state.facing().opposite, *DIRECTIONS) if terrain.bit(way.of(here)) & free)
    way = next((way for way in ways if terrain.can_step(here, way)), None)
    if way is None or layout.map.id != place:
        return False
    ctx.console.step(PADS[way])
    settle(ctx)
    return True


MAX_BATTLES = 100
MAX_FRUITLESS = 4
"""Battles in a row that give the trainee no experience. So a player cancels training by running away."""


class TrainArgs(PacingArgs):
    goals: Sequence[Sequence[int]] | None = None
    """The original slot of each Pokémon to train, and its target level."""
    order: list[int] = field(default_factory=list)
    """The party as it now stands, by original slots, which outlast a change of lead or of species."""
    battles: int = 0
    fruitless: int = 0
    """Battles in a row that gave no experience."""
    experience: int | None = None
    """The lead's, before the battle in progress."""


def train_row(ctx: Context, menu: Menu) -> None:
    party = ctx.party_by_ref()
    trainees = tuple(ref for ref, each in party.items() if each.level < MAX_LEVEL and not each.is_egg)
    if trainees and not ctx.state.flag("in_safari") and (habitat := _reachable_habitat(ctx)):
        value = Value("list", options=trainees, high=MAX_LEVEL, is_level=True)
        row = Row("train", value=value)
        if levels := levels_met(ctx, on_water=habitat == "water"):
            row = replace(row, label=f"met L{'–'.join(map(str, levels))}", figures={"wild_level": levels[-1]})
        menu.add(row, train, TrainArgs(map=ctx.state.map_id(), habitat=habitat))


def _lead_with(ctx: Context, task: Task[TrainArgs, Any], members: list[int]) -> None:
    """Members that were caught on the way join the end of the order."""
    order = task.args.order
    order += range(len(order), len(ctx.state.party()))
    put_first(ctx, [order.index(member) for member in members])
    task.args.order = list(dict.fromkeys([*members, *order]))


def _train(ctx: Context, task: Task[TrainArgs, Any], trainee: int, level: int) -> None:
    args = task.args
    while (pokemon := ctx.state.party()[args.order.index(trainee)]).level < level:
        _end_if_called_off(task)
        if args.battles >= MAX_BATTLES:
            raise Interrupted(f"stopped after {MAX_BATTLES} battles")
        if args.fruitless >= MAX_FRUITLESS:
            why = f"{shown_name(pokemon)} gained nothing from {MAX_FRUITLESS} battles running"
            raise Interrupted(why)
        _lead_with(ctx, task, [trainee])
        _heal_if_needed(ctx, task, partial(_ground, args))
        try:
            _pace(ctx, task)
        except UnexpectedScreen:
            args.experience = ctx.state.party()[0].experience
            raise


@routine("train", resumes=True, resume_when_hurt=True)
def train(ctx: Context, task: Task[TrainArgs, Entries]) -> str:
    """Train each Pokémon in turn as the lead, and then restore the party's order."""
    args, party = task.args, ctx.state.party()
    if args.goals is None:
        goals = [(ctx.slot_of(ref), level) for ref, level, _ in task.value]
        args.goals = [(slot, level or party[slot].level + 1) for slot, level in goals]
        args.order = list(range(len(party)))
    if args.experience is not None:  # It resumes after a battle.
        args.battles += 1
        args.fruitless = 0 if party[0].experience > args.experience else args.fruitless + 1
        args.experience = None
    try:
        for trainee, level in args.goals:
            _train(ctx, task, trainee, level)
    except (Interrupted, Failed):
        if ctx.at(Screen.OVERWORLD):
            _lead_with(ctx, task, sorted(args.order))
        raise
    _lead_with(ctx, task, sorted(args.order))
    return counted(args.battles, "battle") if args.battles else "no battle was needed"


NEW = "new"
MAX_ENCOUNTERS = 30


class SeekArgs(WildArgs):
    met: list[str] = field(default_factory=list)
    """The species of each encounter so far."""


class HuntArgs(PacingArgs, SeekArgs):
    pass


def _species_value(ctx: Context, *more: str) -> Value:
    """Any species may be named, so that the options tell nothing of what lives here."""
    return Value("list", False, (NEW, *more, *(species.name for species in ctx.tables.species.values())))


def _has_balls(ctx: Context) -> bool:
    return bool(ctx.state.flag("in_safari") or ctx.state.carried("ball"))


def hunt_row(ctx: Context, menu: Menu) -> None:
    if ctx.state.party() and (habitat := _reachable_habitat(ctx)):
        row = Row("hunt", value=_species_value(ctx), listed=_has_balls(ctx))
        menu.add(row, hunt, HuntArgs(map=ctx.state.map_id(), habitat=habitat))
    elif ctx.state.party() and _has_balls(ctx) and ctx.state.has_wild(on_water=False):
        layout = ctx.known_world.here()
        if grass := _pacing_ground(layout, "grass"):
            menu.deny(RowId("hunt"), Reachability(ctx).obstacle(layout.terrain.squares(grass)))


def _is_wanted(ctx: Context, name: str, wanted: list[str]) -> bool:
    """`name` may be Ghost, which is no species."""
    new = any(species.name == name and not ctx.state.owns(species) for species in ctx.tables.species.values())
    return name in wanted or (NEW in wanted and new)


def _seek(ctx: Context, task: Task[SeekArgs, Any], wanted: list[str], search: Callable[[], None]) -> str:
    """Call `search` until a wanted Pokémon appears. Any other battle only interrupts the task."""
    met = task.args.met
    _end_if_called_off(task)
    if ctx.state.map_id() == task.args.map and (why := ctx.challenges.why_no_catch()):
        raise Interrupted(why)
    try:
        while len(met) < MAX_ENCOUNTERS:
            search()
    except UnexpectedScreen:
        if not ctx.state.in_battle() or current_battle(ctx)["kind"] == "trainer":
            raise
        met.append(current_battle(ctx)["opponent"])
        ctx.harness_state.set(keys.WANTED, wanted)
        if not _is_wanted(ctx, met[-1], wanted):
            raise
        return f"{met[-1]} appeared"
    raise Interrupted(f"met only {label(*(with_count(*pair) for pair in Counter(met).most_common()))}")


@routine("hunt", resumes=True, resume_when_hurt=True)
def hunt(ctx: Context, task: Task[HuntArgs, Entries | None]) -> str:
    def search() -> None:
        _heal_if_needed(ctx, task, partial(_ground, task.args))
        _pace(ctx, task)

    return _seek(ctx, task, task.value.names if task.value else [NEW], search)


def _rods(ctx: Context) -> list[str]:
    return [rod for rod in ctx.facts.rods if ctx.state.count(rod)]


def fish_row(ctx: Context, menu: Menu) -> None:
    if (rods := _rods(ctx)) and _can_fish(ctx):
        value = _species_value(ctx, *rods)
        row = Row("fish", label=f"with the {rods[-1]}", value=value, listed=_has_balls(ctx))
        menu.add(row, fish, SeekArgs(map=ctx.state.map_id()))


@routine("fish", resumes=True, resume_when_hurt=True)
def fish(ctx: Context, task: Task[SeekArgs, Entries | None]) -> str:
    words = task.value.names if task.value else [NEW]
    rods = _rods(ctx)
    rod = next((word for word in words if word in rods), rods[-1])

    def search() -> None:
        _heal_if_needed(ctx, task, _shore)
        _cast_until_bite(ctx, task, rod)
        raise UnexpectedScreen

    return _seek(ctx, task, [word for word in words if word not in rods] or [NEW], search)
