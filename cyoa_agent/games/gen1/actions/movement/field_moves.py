"""Using field moves and the bicycle, and where they work."""

from cyoa_agent.emulator.inputs import UP, A
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import TaskEnded, failed, interrupted
from cyoa_agent.games.gen1.actions.movement.supplies import use_rope
from cyoa_agent.games.gen1.rom.maps import Map
from cyoa_agent.games.gen1.state.ram import Ride
from cyoa_agent.games.gen1.sync.console import Stall
from cyoa_agent.games.gen1.world.routes import Leg

NO_ESCAPE = "only in a cave or a dungeon"


def use_field_move(ctx: ActionContext, move: str) -> None:
    """Use it from the overworld. If the game refuses, the task ends with what it said."""
    slot = ctx.known_world.field_move_user(move)
    if slot is None:
        raise TaskEnded(interrupted(f"nobody can use {move}"))
    ctx.open_member(slot, move)
    if ctx.at("party"):
        refusal = ctx.last_said()
        ctx.back_out()
        raise TaskEnded(interrupted(f"{move} was refused: {refusal}"))


def fly_to(ctx: ActionContext, town: int) -> None:
    """The list starts at the first town, and Up goes to the next one visited."""
    use_field_move(ctx, "Fly")
    ctx.expect("fly")
    for _ in range((ctx.reader.towns_visited() & ((1 << town) - 1)).bit_count()):
        ctx.press(UP)
    ctx.press(A)
    if ctx.reader.byte("map") != town:
        raise TaskEnded(failed("Fly went elsewhere"))


def jump(ctx: ActionContext, leg: Leg) -> None:
    """Fly, Dig, Teleport or use a rope, as a route says."""
    if leg.jump == "Fly":
        fly_to(ctx, leg.landing.map)
    elif leg.jump == "rope":
        use_rope(ctx)
    else:
        use_field_move(ctx, leg.jump)
    if ctx.reader.byte("map") != leg.landing.map:
        raise TaskEnded(failed(f"{leg.jump} went elsewhere"))


def bicycle(ctx: ActionContext) -> str | None:
    """The name of the bicycle in the bag, if there is one."""
    return next((stack.item.name for stack in ctx.reader.items() if stack.item.role == "bicycle"), None)


def allows_cycling(ctx: ActionContext, place: Map) -> bool:
    return place.tileset.allows_bike or place.name in ctx.profile.bike_maps


def mount_bicycle(ctx: ActionContext) -> None:
    """Get on the bicycle, if the player has one and may ride it here."""
    reader = ctx.reader
    if reader.ride() is Ride.FOOT and allows_cycling(ctx, reader.map()) and (name := bicycle(ctx)):
        ctx.open_item(name)
        ctx.back_out()
        if reader.ride() is not Ride.BIKE:
            raise Stall("the bicycle was not mounted")


def home(ctx: ActionContext) -> str:
    """Where a rope, Dig and Teleport lead: outside the Center where the party last healed."""
    return ctx.cartridge.map(ctx.reader.byte("home_map")).name
