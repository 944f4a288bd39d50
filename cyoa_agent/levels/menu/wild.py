"""Training, hunting and fishing: meeting wild Pokémon, with trips to a Center when the party needs one."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cyoa_agent.core.decision import Row, Value
from cyoa_agent.core.values import Entries
from cyoa_agent.core.verbs import RowId
from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import Ride, Screen, UnexpectedScreen
from cyoa_agent.levels.menu.battle import current_battle
from cyoa_agent.levels.menu.healing import doomed_by_poison, heal_at, nearest_center, reason_to_heal
from cyoa_agent.levels.menu.party import put_first
from cyoa_agent.levels.menu.reach import plain_squares
from cyoa_agent.levels.menu.stacks import with_count
from cyoa_agent.levels.menu.steps import PADS, cure_poison, face, settle
from cyoa_agent.levels.menu.tasks import (
    AnyTask,
    Context,
    MapArgs,
    Menu,
    Result,
    Task,
    TaskEnded,
    done,
    failed,
    interrupted,
    routine,
)
from cyoa_agent.levels.menu.walking import walk_to
from cyoa_agent.levels.menu.wording import label
from cyoa_agent.levels.pokemon import MAX_LEVEL, ItemKind, refs_of, shown_name
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Location
from cyoa_agent.levels.world.routes import Targets

MAX_CASTS = 16
"""Without a bite. Where there are fish, every second cast brings one."""


@dataclass(kw_only=True)
class CastArgs(MapArgs):
    rod: str


def _banks(layout: Layout) -> dict[Direction, int]:
    """For each direction, the land squares that have water on that side."""
    terrain = layout.terrain
    water = terrain.water & plain_squares(layout)
    return {way: terrain.land & plain_squares(layout) & terrain.before(water, way) for way in DIRECTIONS}


def shore(layout: Layout) -> int:
    """The squares from which the player can fish."""
    down, up, left, right = _banks(layout).values()
    return down | up | left | right


def can_fish(ctx: Context) -> bool:
    """Statues share their tiles with shores, so a map must also have open water."""
    layout = ctx.known_world.here()
    reached = layout.distances_from(ctx.state.square()).reached
    return bool(ctx.state.party() and layout.terrain.open_water and reached & shore(layout))


def cast_row(ctx: Context, menu: Menu, item: ItemKind, count: int) -> None:
    if can_fish(ctx):
        row = Row("use", item.name, "fish until anything bites")
        menu.add(row, cast, CastArgs(map=ctx.state.map_id(), rod=item.name))
    else:
        menu.deny(RowId("use", item.name), "no shore within reach")


def go_to_shore(ctx: Context, task: Task[MapArgs, Any]) -> None:
    walk_to(ctx, task, {task.args.map: shore})
    layout = ctx.known_world.here()
    here = layout.terrain.bit(ctx.state.square())
    face(ctx, next(way for way, bank in _banks(layout).items() if bank & here))


def cast_until_bite(ctx: Context, rod: str) -> None:
    """Cast until a bite, which starts a battle."""
    for _ in range(MAX_CASTS):
        ctx.controls.use_item(ctx.tables.items_by_name[rod])
        if ctx.at(Screen.LIST):
            ctx.controls.back_out()
            raise TaskEnded(failed(f"the {rod} was refused"))
        if ctx.state.in_battle():
            return
    raise TaskEnded(interrupted(f"nothing bit in {MAX_CASTS} casts"))


@routine("cast", resumes=True)
def cast(ctx: Context, task: Task[CastArgs]) -> Result:
    go_to_shore(ctx, task)
    cast_until_bite(ctx, task.args.rod)
    return done()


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


def habitats(ctx: Context) -> list[str]:
    """Where on this map wild Pokémon appear, land before water."""
    state = ctx.state
    terrain = ctx.known_world.here().terrain
    land = "grass" if terrain.grass or terrain.map.outdoors else "floor"
    rates = {land: state.has_wild(on_water=False), "water": state.has_wild(on_water=True)}
    return [habitat for habitat, rate in rates.items() if rate]


def reachable_habitat(ctx: Context) -> str | None:
    layout = ctx.known_world.here()
    reached = layout.distances_from(ctx.state.square()).reached
    return next((habitat for habitat in habitats(ctx) if reached & _pacing_ground(layout, habitat)), None)


def note_level(ctx: Context) -> None:
    state, battle = ctx.state, ctx.harness_state.get(keys.BATTLE)
    battle_kind = battle and battle["kind"]
    if battle_kind == "trainer" or ctx.battle_model.is_scripted():
        return
    key, where = keys.WILD_LEVELS(state.map_id()), "water" if state.ride() is Ride.SURF else "land"
    met = ctx.harness_state.get(key, {})
    levels = [*met.get(where, ()), ctx.battle_model.foe()[1]]
    ctx.harness_state.set(key, {**met, where: [min(levels), max(levels)]})


def levels_met(ctx: Context, habitat: str) -> str:
    met = ctx.harness_state.get(keys.WILD_LEVELS(ctx.state.map_id()), {})
    levels = dict.fromkeys(met.get("water" if habitat == "water" else "land", ()))
    return f"met L{'–'.join(map(str, levels))}" if levels else ""


def end_if_called_off(task: AnyTask) -> None:
    if task.notes.called_off:
        raise TaskEnded(interrupted("called off"))


def ground_of(task: Task[PacingArgs, Any]) -> Targets:
    """The squares to pace: the task's habitat, less the spots that have brought no battle."""

    def ground(layout: Layout) -> int:
        quiet = layout.terrain.of_squares((x, y) for x, y in task.args.quiet or ())
        return _pacing_ground(layout, task.args.habitat) & ~quiet

    return ground


def _near(left: Sequence[int] | None, targets: Targets, layout: Layout) -> int:
    """The targets in the part of the map where a trip began. Its other parts may hold other species."""
    return targets(layout) & (layout.distances_from((left[0], left[1])).reached if left else -1)


def _plan_healing(ctx: Context, task: Task[WildArgs, Any], targets: Targets) -> int | None:
    """The Center to go to, if one is needed. If there is no round trip, only a hurt lead ends the task."""
    cure_poison(ctx)
    party = ctx.state.party()
    ailments = [reason_to_heal(pokemon, is_lead=slot == 0) for slot, pokemon in enumerate(party)]
    if not any(ailments) or ctx.state.flag("in_safari"):
        return None
    if found := nearest_center(ctx):
        if len(doomed_by_poison(ctx, found[1])) == sum(bool(pokemon.hp) for pokemon in party):
            raise TaskEnded(interrupted("poison would black you out on the way to a Center"))
        door = Location(found[0], ctx.atlas.map(found[0]).warps[0].square)
        if ctx.router.route({task.args.map: targets}, door):
            return found[0]
    if ailments[0]:
        raise TaskEnded(
            interrupted(f"{shown_name(party[0])} {ailments[0]}, and no way leads to a Center and back")
        )
    return None


def heal_if_needed(ctx: Context, task: Task[WildArgs, Any], targets: Targets) -> None:
    """If the party needs it, heal at a Pokémon Center and walk back to the task's map."""
    args = task.args
    home = task.args.map
    if args.center is None:
        if ctx.state.map_id() != home:
            raise TaskEnded(interrupted("you were taken elsewhere"))
        if (center := _plan_healing(ctx, task, partial(_near, ctx.state.square(), targets))) is None:
            return
        args.center = center
        args.left = ctx.state.square()
        args.healed = False
    if not args.healed:
        if not heal_at(ctx, task, args.center):
            raise TaskEnded(failed("the party is not healed"))
        args.healed = True
    walk_to(ctx, task, {home: partial(_near, args.left, targets)})
    args.center = args.healed = args.left = None


def pace(ctx: Context, task: Task[PacingArgs, Any]) -> None:
    """Walk in the habitat. Returns if a spot brings no battle; a battle raises `UnexpectedScreen`."""
    args = task.args
    spots = args.spots or 0
    ground = ground_of(task)
    state = ctx.state
    layout = ctx.known_world.here()
    if spots >= _MAX_SPOTS or not layout.distances_from(state.square()).reached & ground(layout):
        repelled = "; a repellent is at work" if state.repel_steps() else ""
        raise TaskEnded(interrupted(f"no wild Pokémon appeared{repelled}"))
    args.spots = None  # A battle starts the count afresh.
    walk_to(ctx, task, {args.map: ground})
    trodden = {state.square()}
    for _ in range(_STEPS_PER_SPOT):
        if not _step_within(ctx, args.map, args.habitat):
            break
        trodden.add(state.square())
    layout = ctx.known_world.here()
    others = (
        layout.distances_from(state.square()).reached & ground(layout) & ~layout.terrain.of_squares(trodden)
    )
    args.spots = spots + 1
    args.quiet = [*(args.quiet or ()), *sorted(trodden)] if others else []


def _step_within(ctx: Context, place: int, habitat: str) -> bool:
    """Take a step, back the way that the last one came if possible."""
    state = ctx.state
    layout = ctx.known_world.here()
    terrain = layout.terrain
    here = state.square()
    free = _pacing_ground(layout, habitat) & ~terrain.of_squares(state.objects().values())
    ways = (state.facing().opposite, *DIRECTIONS)
    way = next(
        (way for way in ways if terrain.bit(way.of(here)) & free and terrain.can_step(here, way)), None
    )
    if way is None or layout.map.id != place:
        return False
    ctx.console.step(PADS[way])
    settle(ctx)
    return True


MAX_BATTLES = 100
MAX_FRUITLESS = 4
"""Battles in a row that give the trainee no experience. So a player cancels training by running away."""


@dataclass(kw_only=True)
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
    party = ctx.state.party()
    trainees = [(ref, m) for ref, m in zip(refs_of(party), party, strict=True) if m.level < MAX_LEVEL]
    if not trainees or ctx.state.flag("in_safari") or not (habitat := reachable_habitat(ctx)):
        return
    value = Value("list", options=tuple(ref for ref, _ in trainees), high=MAX_LEVEL, is_level=True)
    menu.add(
        Row("train", label=levels_met(ctx, habitat), value=value),
        train,
        TrainArgs(map=ctx.state.map_id(), habitat=habitat),
    )


def _begin(ctx: Context, task: Task[TrainArgs, Any]) -> None:
    party = ctx.state.party()
    goals = [(ctx.slot_of(ref), level) for ref, level, _ in task.value]
    task.args.goals = [(slot, level or party[slot].level + 1) for slot, level in goals]
    task.args.order = list(range(len(party)))


def _lead_with(ctx: Context, task: Task[TrainArgs, Any], members: list[int]) -> None:
    """Members that were caught on the way join the end of the order."""
    order = task.args.order
    order += range(len(order), len(ctx.state.party()))
    put_first(ctx, [order.index(member) for member in members])
    task.args.order = list(dict.fromkeys([*members, *order]))


def _count_battle(ctx: Context, task: Task[TrainArgs, Any]) -> None:
    if (before := task.args.experience) is not None:
        task.args.experience = None
        gained = ctx.state.party()[0].experience > before
        task.args.battles += 1
        task.args.fruitless = 0 if gained else task.args.fruitless + 1


def _train(ctx: Context, task: Task[TrainArgs, Any], trainee: int, level: int) -> None:
    args = task.args
    while (pokemon := ctx.state.party()[args.order.index(trainee)]).level < level:
        end_if_called_off(task)
        if args.battles >= MAX_BATTLES:
            raise TaskEnded(interrupted(f"stopped after {MAX_BATTLES} battles"))
        if args.fruitless >= MAX_FRUITLESS:
            raise TaskEnded(
                interrupted(f"{shown_name(pokemon)} gained nothing from {MAX_FRUITLESS} battles running")
            )
        _lead_with(ctx, task, [trainee])
        heal_if_needed(ctx, task, ground_of(task))
        try:
            pace(ctx, task)
        except UnexpectedScreen:
            args.experience = ctx.state.party()[0].experience
            raise


@routine("train", resumes=True, resume_when_hurt=True)
def train(ctx: Context, task: Task[TrainArgs, Entries]) -> Result:
    """Train each Pokémon in turn as the lead, and then restore the party's order."""
    if task.args.goals is None:
        _begin(ctx, task)
    _count_battle(ctx, task)
    try:
        for trainee, level in task.args.goals or ():
            _train(ctx, task, trainee, level)
        battles = task.args.battles
        result = done(f"{battles} battle{'s' if battles > 1 else ''}" if battles else "no battle was needed")
    except TaskEnded as ended:
        result = ended.result
    if ctx.at(Screen.OVERWORLD):
        _lead_with(ctx, task, sorted(task.args.order))
    return result


NEW = "new"
MAX_ENCOUNTERS = 30


@dataclass(kw_only=True)
class SeekArgs(WildArgs):
    met: list[str] = field(default_factory=list)
    """The species of each encounter so far."""


@dataclass(kw_only=True)
class HuntArgs(PacingArgs, SeekArgs):
    pass


def species_value(ctx: Context, *more: str) -> Value:
    """Any species may be named, so that the options tell nothing of what lives here."""
    return Value("list", False, (NEW, *more, *(species.name for species in ctx.tables.species.values())))


def ball_warning(ctx: Context) -> str:
    state = ctx.state
    armed = state.flag("in_safari") or any(stack.item.role == "ball" for stack in state.items())
    return "" if armed else "no balls"


def hunt_row(ctx: Context, menu: Menu) -> None:
    if ctx.state.party() and (habitat := reachable_habitat(ctx)):
        row = Row("hunt", label=ball_warning(ctx), value=species_value(ctx))
        menu.add(row, hunt, HuntArgs(map=ctx.state.map_id(), habitat=habitat))


def _is_wanted(ctx: Context, name: str, wanted: list[str]) -> bool:
    """`name` may be Ghost, which is no species."""
    species = next((species for species in ctx.tables.species.values() if species.name == name), None)
    new = species is not None and not ctx.state.owns(species)
    return name in wanted or (NEW in wanted and new)


def seek(ctx: Context, task: Task[SeekArgs, Any], wanted: list[str], search: Callable[[], None]) -> Result:
    """Call `search` until a wanted Pokémon appears. Any other battle only interrupts the task."""
    met = task.args.met
    end_if_called_off(task)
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
        return done(f"{met[-1]} appeared")
    return interrupted(f"met only {label(*(with_count(*pair) for pair in Counter(met).most_common()))}")


@routine("hunt", resumes=True, resume_when_hurt=True)
def hunt(ctx: Context, task: Task[HuntArgs, Entries | None]) -> Result:
    def search() -> None:
        heal_if_needed(ctx, task, ground_of(task))
        pace(ctx, task)

    return seek(ctx, task, task.value.names if task.value else [NEW], search)


def clear_wanted(ctx: Context) -> None:
    ctx.harness_state.set(keys.WANTED, None)


def _rods(ctx: Context) -> list[str]:
    return [rod for rod in ctx.facts.rods if ctx.state.count(rod)]


def fish_row(ctx: Context, menu: Menu) -> None:
    if (rods := _rods(ctx)) and can_fish(ctx):
        words = label(f"with the {rods[-1]}", ball_warning(ctx))
        menu.add(
            Row("fish", label=words, value=species_value(ctx, *rods)),
            fish,
            SeekArgs(map=ctx.state.map_id()),
        )


@routine("fish", resumes=True, resume_when_hurt=True)
def fish(ctx: Context, task: Task[SeekArgs, Entries | None]) -> Result:
    words = task.value.names if task.value else [NEW]
    rods = _rods(ctx)
    rod = next((word for word in words if word in rods), rods[-1])

    def search() -> None:
        heal_if_needed(ctx, task, shore)
        go_to_shore(ctx, task)
        cast_until_bite(ctx, rod)
        raise UnexpectedScreen

    return seek(ctx, task, [word for word in words if word not in rods] or [NEW], search)
