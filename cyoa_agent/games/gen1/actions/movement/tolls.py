"""The Safari Zone's gate, where a walk pays the fee or ends the Safari game without asking the player."""

from typing import Any

from cyoa_agent.core.obstacle import Obstacle, ObstacleKind
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.core.task import Task, TaskEnded, interrupted
from cyoa_agent.games.gen1.profile.sections import Safari
from cyoa_agent.games.gen1.rom.maps import Map
from cyoa_agent.games.gen1.world.routes import Route

_MAX_NAMED = 5


def _safari(ctx: ActionContext) -> Safari:
    assert ctx.profile.safari is not None, "only a game with a Safari Zone gets here"
    return ctx.profile.safari


def cannot_pay(ctx: ActionContext) -> Obstacle:
    """Why the gate is shut to the player, and what in the bag or the PC would raise the fee."""
    reader = ctx.reader
    stacks = [(stack, "") for stack in reader.items()] + [
        (s, " in the PC") for s in reader.items("stored_items")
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
    shortfall = f"the fee is ₽{_safari(ctx).fee} and you have ₽{reader.money()}"
    return Obstacle(ObstacleKind.CLOSED, description=shortfall, hint=hint)


def _enters(ctx: ActionContext, place: str, way: str) -> bool:
    safari = ctx.profile.safari
    return safari is not None and (place, way) == (safari.gate, safari.entrance)


def _leaves(ctx: ActionContext, place: str, way: str) -> bool:
    return _enters(ctx, way, place)


def toll_words(ctx: ActionContext, place: Map, way: str) -> str:
    """The warning in an exit's label, needed because the walk answers the gatekeeper for the player."""
    if _enters(ctx, place.name, way):
        return f"pays ₽{_safari(ctx).fee} for a Safari game"
    return "ends the Safari game" if _leaves(ctx, place.name, way) else ""


def answer_gatekeeper(ctx: ActionContext, heading: list[Any] | None) -> bool:
    """Say yes if the gatekeeper stops a walk through the gate. Returns whether he did."""
    if not heading or not ctx.at("yes_no"):
        return False
    place = ctx.cartridge.map(heading[0]).name
    if asked := _enters(ctx, place, heading[1]) or _leaves(ctx, place, heading[1]):
        ctx.answer(yes=True)
    return asked


def pay_only_once(ctx: ActionContext, task: Task, route: Route | None) -> None:
    """End a task whose Safari game has run out, if going on would mean paying for another."""
    if ctx.reader.flag("in_safari"):
        task.notes.safari = True
    elif task.notes.safari:
        entrance = ctx.cartridge.map_ids[_safari(ctx).entrance]
        if route is None or any(leg.landing.map == entrance for leg in route.legs):
            raise TaskEnded(interrupted("the Safari game is over"))
