"""Following a path within a map, a step at a time, with its field moves, supplies and tolls."""

from collections.abc import Sequence
from typing import Any

from cyoa_agent.core.obstacle import Obstacle, ObstacleKind
from cyoa_agent.emulator.inputs import BUTTONS, A
from cyoa_agent.levels.backend import Interrupted, Ride, Screen, Stall, Wait
from cyoa_agent.levels.facts import ItemRole, Safari
from cyoa_agent.levels.menu.tasks import AnyTask, Context, WalkProgress, check
from cyoa_agent.levels.pokemon import ItemKind
from cyoa_agent.levels.world.layout import ABILITIES, Approaches, Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Map, Square
from cyoa_agent.levels.world.routes import Leg, Route
from cyoa_agent.levels.world.terrain import StepRule

_WORTH_A_REPEL = 8
"""Steps on which a wild Pokémon can appear."""


def _stock(ctx: Context, supply: str, role: ItemRole) -> list[ItemKind]:
    """What may be spent, the cheapest first."""
    if not ctx.allows(supply):
        return []
    return sorted(ctx.state.carried(role), key=lambda item: item.price)


def _use(ctx: Context, item: ItemKind, slot: int | None = None) -> None:
    ctx.controls.use_item(item, slot)
    ctx.controls.back_out()


def cure_poison(ctx: Context) -> None:
    """Cure whoever would lose HP by walking. No potion is spent on it, not even a Full Restore."""
    for slot, member in enumerate(ctx.state.party()):
        if member.status == "poison" and member.hp:
            cures = (item for item in _stock(ctx, "cures", "cure") if "poison" in item.effect.cures)
            if cure := next(cures, None):
                _use(ctx, cure, slot)


def repel_for(ctx: Context, task: AnyTask, layout: Layout, path: Sequence[int]) -> None:
    """Use a Repel before a path among wild Pokémon, unless one is at work. `path` holds bitboards."""
    state, terrain = ctx.state, layout.terrain
    repels = _stock(ctx, "repels", "repel")
    if not repels or task.args.wants_encounters or state.repel_steps():
        return
    land = terrain.grass if terrain.grass or layout.map.outdoors else terrain.land
    wild = (land if state.has_wild(on_water=False) else 0) | (
        terrain.water if state.has_wild(on_water=True) else 0
    )
    if sum(bool(bit & wild) for bit in path) >= _WORTH_A_REPEL:
        _use(ctx, repels[0])


_MAX_NAMED = 5


def _safari(ctx: Context) -> Safari:
    assert ctx.facts.safari is not None, "only a game with a Safari Zone gets here"
    return ctx.facts.safari


def cannot_pay(ctx: Context) -> Obstacle:
    """Why the gate is shut to the player, and what in the bag or the PC would raise the fee."""
    state = ctx.state
    stacks = [(stack, "") for stack in state.items()] + [
        (s, " in the PC") for s in state.items("stored_items")
    ]
    worth = [
        (stack.item.price // 2 * stack.count, f"{stack.item.name} ×{stack.count}{where}")
        for stack, where in stacks
        if stack.item.price and not stack.item.key
    ]
    wares = [f"{name} for ₽{value:,}" for value, name in sorted(worth, reverse=True)[:_MAX_NAMED]]
    hint = (
        f"a mart would buy {', '.join(wares)}"
        if wares
        else "you have nothing to sell; trainers pay when beaten"
    )
    shortfall = f"the fee is ₽{_safari(ctx).fee} and you have ₽{state.money()}"
    return Obstacle(ObstacleKind.CLOSED, description=shortfall, hint=hint)


def _enters(ctx: Context, place: str, way: str) -> bool:
    safari = ctx.facts.safari
    return safari is not None and (place, way) == (safari.gate, safari.entrance)


def _leaves(ctx: Context, place: str, way: str) -> bool:
    return _enters(ctx, way, place)


def toll_words(ctx: Context, place: Map, way: str) -> str:
    """The warning in an exit's label, needed because the walk answers the gatekeeper for the player."""
    if _enters(ctx, place.name, way):
        safari = _safari(ctx)
        fee = min(safari.fee, ctx.state.money()) if safari.admits_the_poor else safari.fee
        return f"pays ₽{fee} for a Safari game"
    return "ends the Safari game" if _leaves(ctx, place.name, way) else ""


def answer_gatekeeper(ctx: Context, heading: list[Any] | None) -> bool:
    """Say yes if the gatekeeper stops a walk through the gate. Returns whether he did."""
    if not heading or not ctx.at(Screen.YES_NO):
        return False
    place = ctx.atlas.map(heading[0]).name
    if asked := _enters(ctx, place, heading[1]) or _leaves(ctx, place, heading[1]):
        ctx.controls.answer(yes=True)
    return asked


def pay_only_once(ctx: Context, task: AnyTask, route: Route | None) -> None:
    """End a task whose Safari game has run out, if going on would mean paying for another."""
    if ctx.state.flag("in_safari"):
        task.notes.safari = True
    elif task.notes.safari:
        entrance = ctx.atlas.map_ids[_safari(ctx).entrance]
        if route is None or any(leg.landing.map == entrance for leg in route.legs):
            raise Interrupted("the Safari game is over")


NO_ESCAPE = "only in a cave or a dungeon"


def use_field_move(ctx: Context, move: str) -> None:
    """Use it from the overworld. If the game refuses, the task ends with what it said."""
    slot = ctx.known_world.field_move_user(move)
    if slot is None:
        raise Interrupted(f"nobody can use {move}")
    ctx.controls.use_field_move(move, slot)
    if ctx.at(Screen.PARTY):
        refusal = ctx.last_said()
        ctx.controls.back_out()
        raise Interrupted(f"{move} was refused: {refusal}")


def use_ahead(ctx: Context, move: str) -> None:
    """Use a field move on what the player faces. Where the game offers that, it is quicker than the menus."""
    if not ctx.facts.obstacles_ask:
        use_field_move(ctx, move)
        return
    press_a(ctx)
    if not ctx.at(Screen.YES_NO):
        raise Interrupted(f"{move} was refused: {ctx.last_said()}")
    ctx.controls.answer(yes=True)


def fly_to(ctx: Context, town: int) -> None:
    use_field_move(ctx, "Fly")
    ctx.controls.fly_to(town)
    check(ctx.state.map_id() == town, "Fly went elsewhere")


def jump(ctx: Context, leg: Leg) -> None:
    """Fly, Dig, Teleport or use a rope, as a route says."""
    if leg.jump == "Fly":
        fly_to(ctx, leg.landing.map)
    elif leg.jump == "rope":
        _use(ctx, _stock(ctx, "ropes", "rope")[0])
    else:
        use_field_move(ctx, leg.jump)
    check(ctx.state.map_id() == leg.landing.map, f"{leg.jump} went elsewhere")


def mount_bicycle(ctx: Context) -> None:
    """Get on the bicycle, if the player has one and may ride it here."""
    state = ctx.state
    if state.ride() is Ride.FOOT and state.map().allows_bike and (bicycles := state.carried("bicycle")):
        _use(ctx, bicycles[0])
        if state.ride() is not Ride.BIKE:
            raise Stall("the bicycle was not mounted")


def home(ctx: Context, means: str = "rope") -> str:
    """The map that a rope, Dig or Teleport leads to."""
    escape = None if means == "Teleport" else ctx.state.escape_landing(ctx.state.map())
    return ctx.atlas.map(escape.map if escape else ctx.state.home_map()).name


PADS = {direction: BUTTONS[direction.name.lower()] for direction in DIRECTIONS}
_WAIT_FRAMES = 24
_WAITS_BEFORE_STANDING_ASIDE = 20
"""Someone who stands in the way for this many waits may have nowhere to go but the player's square."""
_MAX_WAITS = 120
_MAX_BUMPS = 6
_MAX_QUESTIONS = 3
"""Whoever asks more often than this takes no no for an answer, and is left to the player."""


def walk_notes(task: AnyTask) -> WalkProgress:
    if task.notes.walk is None:
        task.notes.walk = WalkProgress()
    return task.notes.walk


def settle(ctx: Context) -> None:
    """After a step, let the game finish moving and read any text."""
    ctx.console.proceed()
    ctx.controls.advance()
    _check_awake(ctx)
    ctx.expect(Screen.OVERWORLD)


def _check_awake(ctx: Context) -> None:
    """Poison can black the player out on any step, with no battle to interrupt the task."""
    if ctx.news.blacked_out:
        raise Interrupted("you blacked out")


def wandering_npcs(ctx: Context) -> list[Square]:
    """The squares of the NPCs that wander."""
    return [square for squares in ctx.state.wanderers(ctx.state.objects()).values() for square in squares]


def tap(ctx: Context, direction: Direction) -> None:
    ctx.controls.press(PADS[direction])
    ctx.expect(Screen.OVERWORLD)


def turn(ctx: Context, direction: Direction) -> None:
    if ctx.state.facing() is not direction:
        tap(ctx, direction)


def face(ctx: Context, direction: Direction) -> None:
    """Turn on the spot. Towards open floor that takes a tap, since a held button would walk on.

    The practice cartridge steps even on a tap, so there it can only face what cannot be walked on.
    """
    if ctx.state.facing() is direction:
        return
    terrain = ctx.known_world.here().terrain
    ahead = direction.of(ctx.state.square())
    taken = (square for obj, square in ctx.state.objects().items() if obj.kind == "sprite")
    if terrain.bit(ahead) & terrain.land and ahead not in taken:
        tap(ctx, direction)
    else:
        ctx.console.step(PADS[direction])
        settle(ctx)


def press_a(ctx: Context) -> bool:
    """Press A at what is ahead, and read any text. Returns whether the game responded."""
    before = ctx.console.dialogue.openings
    ctx.controls.press(A)
    return ctx.console.dialogue.openings != before or not ctx.at(Screen.OVERWORLD)


def decline(ctx: Context) -> bool:
    """A yes may cost money or a Pokémon, while after a no the player can ask again."""
    for asked in range(_MAX_QUESTIONS):
        if ctx.console.wait != Wait(Screen.YES_NO):
            return asked > 0
        ctx.controls.answer(yes=False)
    return True


def follow(
    ctx: Context,
    task: AnyTask,
    layout: Layout,
    targets: int,
    onward: Approaches | None = None,
    remaining: int = 0,
) -> bool:
    """Walk a path on this map. True if that reached a target, and False if it is time to plan again."""
    state = ctx.state
    start = ctx.state.square()
    avoided = [*wandering_npcs(ctx), *ctx.known_world.squares_to_avoid(layout.map)]
    path = layout.distances_from(start).path(targets)
    if path and any(layout.terrain.square(bit) in avoided for _, bit in path):
        detour = layout.distances_from(start, avoided).path(targets)
        path = detour if detour and len(detour) <= len(path) + _WAIT_FRAMES else path
    if path is None:
        return False
    if max(len(path), remaining if len(path) > 4 else 0) >= ctx.facts.worth_cycling:
        mount_bicycle(ctx)
    if path:
        cure_poison(ctx)
        repel_for(ctx, task, layout, [bit for _, bit in path])
    if state.square() != start:
        return False
    warps = {warp.square for warp in layout.map.warps}
    for number, (move, bit) in enumerate(path, 1):
        square = layout.terrain.square(bit)
        last = number == len(path)
        into_warp = last and onward is not None and square in warps and onward[square] is move.direction
        rest = last or square in warps or not path[number][0].is_ordinary
        undisturbed = _make_move(ctx, task, move, hold=into_warp, stop=rest)
        if ctx.known_world.location() != (layout.map.id, square) or not undisturbed:
            _pause_for_walkers(ctx, task, square)
            return False
    return True


def _pause_for_walkers(ctx: Context, task: AnyTask, square: Square) -> None:
    if ctx.console.walking:
        settle(ctx)
    if not _wait_for(ctx, square):
        _redraw_if_stuck(ctx, task, square)
        return
    notes = walk_notes(task)
    notes["waits"] = notes.get("waits", 0) + 1
    if notes["waits"] > _MAX_WAITS:
        raise Interrupted("someone keeps walking into the way; try again later")
    if notes["waits"] % _WAITS_BEFORE_STANDING_ASIDE == 0 and _stand_aside(ctx, task, square):
        for _ in range(_WAITS_BEFORE_STANDING_ASIDE):
            if not _wait_for(ctx, square):
                return


def _redraw_if_stuck(ctx: Context, task: AnyTask, square: Square) -> None:
    """If one step keeps failing with nothing in the way."""
    notes = walk_notes(task)
    tried = [ctx.state.map_id(), *ctx.state.square(), *square]
    before, count = notes.get("bumps", (None, 0))
    notes["bumps"] = [tried, count + 1 if before == tried else 1]
    if notes["bumps"][1] % _MAX_BUMPS == 0 and ctx.at(Screen.OVERWORLD):
        ctx.controls.redraw()


def _wait_for(ctx: Context, square: Square) -> bool:
    """Wait a moment if a wandering NPC is on that square. Returns whether one was."""
    if square not in wandering_npcs(ctx):
        return False
    ctx.console.idle(_WAIT_FRAMES)
    ctx.controls.advance()
    return True


def _stand_aside(ctx: Context, task: AnyTask, square: Square) -> bool:
    """Step aside, out of line with `square` if there is room. Returns whether that went undisturbed."""
    layout = ctx.known_world.here()
    here = ctx.state.square()
    place = layout.map
    unfit = {*ctx.state.objects().values(), *(warp.square for warp in place.warps), *place.spinners}
    ways = [way for way in DIRECTIONS if layout.terrain.can_step(here, way) and way.of(here) not in unfit]
    ways.sort(key=lambda way: way.of(here, -1) == square)
    return bool(ways) and ctx.at(Screen.OVERWORLD) and step(ctx, task, ways[0], stop=True)


def _make_move(ctx: Context, task: AnyTask, move: StepRule, hold: bool, stop: bool) -> bool:
    """Make one move of a path. Returns False if anything else happened, so that the path is out of date."""
    if move.kind in ABILITIES or move.kind == "take":
        if ctx.facts.obstacles_ask:  # Held, the button might take the player into a waterfall.
            turn(ctx, move.direction)
        elif ctx.state.facing() is not move.direction:
            step(ctx, task, move.direction, stop=True)
        if move.kind == "unlock":
            press_a(ctx)
        elif move.kind == "take":
            _pick_up(ctx, move.direction)
        else:
            use_ahead(ctx, move.kind)
        ctx.expect(Screen.OVERWORLD)
        return False
    return step(ctx, task, move.direction, hold, stop or not move.is_ordinary)


def _pick_up(ctx: Context, direction: Direction) -> None:
    ahead = direction.of(ctx.state.square())
    answered = press_a(ctx)
    ctx.expect(Screen.OVERWORLD)
    if answered and ahead in ctx.known_world.here().state.items:
        raise Interrupted("an item lies in the way, and the bag has no room for it")


def step(ctx: Context, task: AnyTask, direction: Direction, hold: bool = False, stop: bool = False) -> bool:
    """Take a step. If a script stops the player, record where, and return False."""
    console = ctx.console
    before = ctx.known_world.location()
    free = console.step(PADS[direction], hold)
    if free and not stop:
        return True
    stepped_to = ctx.known_world.location()
    if console.proceed().kind is Screen.OVERWORLD:
        ctx.controls.advance()
        return True
    stopped = stepped_to if stepped_to.map in ctx.known_world.visited() else before
    walk_notes(task)["stopped"] = [stopped.map, *stopped.square]
    ctx.controls.advance()
    _check_awake(ctx)
    if answer_gatekeeper(ctx, walk_notes(task).get("exit")):
        del walk_notes(task)["stopped"]
    ctx.expect(Screen.OVERWORLD)
    return False
