"""Following a path within a map, a step at a time, round people and past trees, water and doors."""

from cyoa_agent.emulator.inputs import BUTTONS, START, A
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import Task, TaskEnded, WalkProgress, interrupted
from cyoa_agent.games.gen1.actions.movement.field_moves import mount_bicycle, use_field_move
from cyoa_agent.games.gen1.actions.movement.supplies import cure_poison, repel_for
from cyoa_agent.games.gen1.actions.movement.tolls import answer_gatekeeper
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS, Direction, Square
from cyoa_agent.games.gen1.world.layout import Approaches, Layout
from cyoa_agent.games.gen1.world.pathfinding import StepRule

PADS = {direction: BUTTONS[direction.name.lower()] for direction in DIRECTIONS}
_WORTH_CYCLING = 30
"""Steps. On a shorter walk, opening the bag takes longer than the bicycle saves."""
_WAIT_FRAMES = 24
_WAITS_BEFORE_STANDING_ASIDE = 20
"""Someone who stands in the way for this many waits may have nowhere to go but the player's square."""
_MAX_WAITS = 120
_MAX_BUMPS = 6


def walk_notes(task: Task) -> WalkProgress:
    if task.notes.walk is None:
        task.notes.walk = WalkProgress()
    return task.notes.walk


def settle(ctx: ActionContext) -> None:
    """After a step, let the game finish moving and read any text."""
    ctx.console.proceed()
    ctx.advance()
    _check_awake(ctx)
    ctx.expect("overworld")


def _check_awake(ctx: ActionContext) -> None:
    """Poison can black the player out on any step, with no battle to interrupt the task."""
    if ctx.blacked_out:
        raise TaskEnded(interrupted("you blacked out"))


def wandering_npcs(ctx: ActionContext) -> list[Square]:
    """The squares of the NPCs that wander."""
    return [square for obj, square in ctx.reader.objects().items() if obj.walks]


def tap(ctx: ActionContext, direction: Direction) -> None:
    ctx.press(PADS[direction])
    ctx.expect("overworld")


def face(ctx: ActionContext, direction: Direction) -> None:
    """Turn on the spot. Towards open floor that takes a tap, since a held button would walk on."""
    if ctx.reader.facing() is direction:
        return
    terrain = ctx.known_world.here().terrain
    ahead = direction.of(ctx.reader.square())
    taken = (square for obj, square in ctx.reader.objects().items() if obj.kind == "sprite")
    if terrain.bit(ahead) & terrain.land and ahead not in taken:
        tap(ctx, direction)
    else:
        ctx.console.step(PADS[direction])
        settle(ctx)


def press_a(ctx: ActionContext) -> bool:
    """Press A at what is ahead, and read any text. Returns whether the game responded."""
    before = ctx.console.dialogue.openings
    ctx.press(A)
    return ctx.console.dialogue.openings != before or not ctx.at("overworld")


def follow(
    ctx: ActionContext,
    task: Task,
    layout: Layout,
    targets: int,
    onward: Approaches | None = None,
    remaining: int = 0,
) -> bool:
    """Walk a path on this map. True if that reached a target, and False if it is time to plan again."""
    reader = ctx.reader
    start = ctx.reader.square()
    avoided = [*wandering_npcs(ctx), *ctx.known_world.squares_to_avoid(layout.map)]
    path = layout.distances_from(start).path(targets)
    if path and any(layout.terrain.square(bit) in avoided for _, bit in path):
        detour = layout.distances_from(start, avoided).path(targets)
        path = detour if detour and len(detour) <= len(path) + _WAIT_FRAMES else path
    if path is None:
        return False
    if max(len(path), remaining if len(path) > 4 else 0) >= _WORTH_CYCLING:
        mount_bicycle(ctx)
    if path:
        cure_poison(ctx)
        repel_for(ctx, task, layout, [bit for _, bit in path])
    if reader.square() != start:
        return False
    warps = {warp.square for warp in layout.map.warps}
    for number, (move, bit) in enumerate(path, 1):
        square = layout.terrain.square(bit)
        last = number == len(path)
        into_warp = last and onward is not None and square in warps and onward[square] is move.direction
        rest = last or square in warps or path[number][0].kind not in ("walk", "grass")
        undisturbed = _make_move(ctx, task, move, hold=into_warp, stop=rest)
        if ctx.known_world.location() != (layout.map.id, square) or not undisturbed:
            _pause_for_walkers(ctx, task, square)
            return False
    return True


def _pause_for_walkers(ctx: ActionContext, task: Task, square: Square) -> None:
    if ctx.console.walking:
        settle(ctx)
    if not _wait_for(ctx, square):
        _redraw_if_stuck(ctx, task, square)
        return
    notes = walk_notes(task)
    notes["waits"] = notes.get("waits", 0) + 1
    if notes["waits"] > _MAX_WAITS:
        raise TaskEnded(interrupted("someone keeps walking into the way; try again later"))
    if notes["waits"] % _WAITS_BEFORE_STANDING_ASIDE == 0 and _stand_aside(ctx, task, square):
        for _ in range(_WAITS_BEFORE_STANDING_ASIDE):
            if not _wait_for(ctx, square):
                return


def _redraw_if_stuck(ctx: ActionContext, task: Task, square: Square) -> None:
    """Open and close the menu, if one step keeps failing with nothing in the way.

    With over ten sprites in sight, the game writes over the tiles that it checks each step against.
    """
    notes = walk_notes(task)
    tried = [ctx.reader.byte("map"), *ctx.reader.square(), *square]
    before, count = notes.get("bumps", (None, 0))
    notes["bumps"] = [tried, count + 1 if before == tried else 1]
    if notes["bumps"][1] % _MAX_BUMPS == 0 and ctx.at("overworld"):
        ctx.press(START)
        ctx.back_out()


def _wait_for(ctx: ActionContext, square: Square) -> bool:
    """Wait a moment if a wandering NPC is on that square. Returns whether one was."""
    if square not in wandering_npcs(ctx):
        return False
    ctx.console.idle(_WAIT_FRAMES)
    ctx.advance()
    return True


def _stand_aside(ctx: ActionContext, task: Task, square: Square) -> bool:
    """Step aside, out of line with `square` if there is room. Returns whether that went undisturbed."""
    layout = ctx.known_world.here()
    here = ctx.reader.square()
    place = layout.map
    unfit = {*ctx.reader.objects().values(), *(warp.square for warp in place.warps), *place.spinners}
    ways = [way for way in DIRECTIONS if layout.terrain.can_step(here, way) and way.of(here) not in unfit]
    ways.sort(key=lambda way: way.of(here, -1) == square)
    return bool(ways) and ctx.at("overworld") and step(ctx, task, ways[0], stop=True)


def _make_move(ctx: ActionContext, task: Task, move: StepRule, hold: bool, stop: bool) -> bool:
    """Make one move of a path. Returns False if anything else happened, so that the path is out of date."""
    if move.kind in ("Cut", "Surf", "unlock", "take"):
        if ctx.reader.facing() is not move.direction:
            step(ctx, task, move.direction, stop=True)
        if move.kind == "unlock":
            press_a(ctx)
        elif move.kind == "take":
            _pick_up(ctx, move.direction)
        else:
            use_field_move(ctx, move.kind)
        ctx.expect("overworld")
        return False
    return step(ctx, task, move.direction, hold, stop or move.kind not in ("walk", "grass"))


def _pick_up(ctx: ActionContext, direction: Direction) -> None:
    ahead = direction.of(ctx.reader.square())
    answered = press_a(ctx)
    ctx.expect("overworld")
    if answered and ahead in ctx.known_world.here().state.items:
        raise TaskEnded(interrupted("an item lies in the way, and the bag has no room for it"))


def step(
    ctx: ActionContext, task: Task, direction: Direction, hold: bool = False, stop: bool = False
) -> bool:
    """Take a step. If a script stops the player, record where, and return False."""
    console = ctx.console
    before = ctx.known_world.location()
    free = console.step(PADS[direction], hold)
    if free and not stop:
        return True
    stepped_to = ctx.known_world.location()
    if console.proceed().kind == "overworld":
        ctx.advance()
        return True
    stopped = stepped_to if stepped_to.map in ctx.known_world.visited() else before
    walk_notes(task)["stopped"] = [stopped.map, *stopped.square]
    ctx.advance()
    _check_awake(ctx)
    if answer_gatekeeper(ctx, walk_notes(task).get("exit")):
        del walk_notes(task)["stopped"]
    ctx.expect("overworld")
    return False
