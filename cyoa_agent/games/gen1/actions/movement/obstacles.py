"""Why a square of a map cannot be reached, whether or not the player is on that map."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from cyoa_agent.core.obstacle import CUT_OFF, LEDGE, Obstacle, ObstacleKind, Requirement, RequirementKind
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.movement.tolls import cannot_pay
from cyoa_agent.games.gen1.rom.geometry import Square
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.state.ram import ItemStore
from cyoa_agent.games.gen1.world.exits import Exit
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.pathfinding import DistanceField, StepRule
from cyoa_agent.support.names import leads_to

_OWNED = (RequirementKind.MACHINE, RequirementKind.STORED)


def requirement(ctx: ActionContext, move: str) -> Requirement:
    """Why the player cannot use a field move, naming what it already owns towards that."""
    reader = ctx.reader

    def machine(store: ItemStore) -> str:
        items = (stack.item for stack in reader.items(store))
        return next((item.name for item in items if item.teaches and item.teaches.name == move), "")

    if ctx.known_world.field_move_user(move) is not None:
        return Requirement(RequirementKind.OTHER_PLACE, move)
    boxed = (pokemon.species.name for box in reader.boxes() for pokemon in box if pokemon.knows(move))
    carried, stored = machine("bag"), machine("stored_items") or next(boxed, "")
    badge = ctx.known_world.missing_badge(move)
    if badge and (carried or stored or any(member.knows(move) for member in reader.party())):
        return Requirement(RequirementKind.BADGE, move, badge)
    if carried or stored:
        return Requirement(
            RequirementKind.MACHINE if carried else RequirementKind.STORED, move, source=carried or stored
        )
    return Requirement(RequirementKind.MOVE, move)


class Obstacles:
    """What lies between some squares of a map and the rest of it."""

    def __init__(
        self,
        ctx: ActionContext,
        layout: Layout,
        starts: Sequence[Square],
        objects: Mapping[MapObject, Square],
        boulder: Callable[[MapObject], Obstacle] = lambda _: Obstacle(ObstacleKind.BOULDER),
    ) -> None:
        """`boulder` says why one is still in the way of a player who has Strength."""
        self._ctx = ctx
        self._layout = layout
        self._starts = starts
        self._objects = objects
        self._boulder = boulder

    def before(self, squares: Iterable[Square]) -> Obstacle:
        """The first two obstacles on the likeliest path to these squares, and all that it needs."""
        terrain = self._layout.terrain
        path = self._past_obstacles.path(terrain.of_squares(squares)) or []
        passed = (self._at(move, terrain.square(bit)) for move, bit in path)
        met = [*dict.fromkeys(filter(None, passed))] or [CUT_OFF]
        if LEDGE in met:  # Clearing the others would not open the way.
            return LEDGE
        *earlier, chain = [*met[:2], *(obstacle for obstacle in met[2:] if obstacle.requirement)]
        for obstacle in reversed(earlier):
            chain = replace(obstacle, then=chain)
        return chain

    def at_exit(self, way: Exit) -> Obstacle | None:
        """Why an exit cannot be used even by a player who stands next to it."""
        ctx, layout = self._ctx, self._layout
        if way not in layout.exits:
            return self._gate()
        if layout.is_open(way):
            return None
        if way.kind == "elevator":
            return Obstacle(ObstacleKind.LOCKED_ELEVATOR)
        if way.name not in layout.state.barred:
            return self._blocker(way.squares[0])
        reason = ctx.profile.barred_exits.get(layout.map.name, {}).get(way.name)
        reason = reason or ctx.known_world.gone().get(leads_to(way.name))
        return Obstacle(ObstacleKind.CLOSED, description=reason) if reason else cannot_pay(ctx)

    def _gate(self) -> Obstacle:
        reason = self._ctx.profile.gates[self._layout.map.name].reason
        return Obstacle(ObstacleKind.CLOSED, description=reason)

    def _blocker(self, square: Square) -> Obstacle:
        """The sprite on that square."""
        obj = next(obj for obj, at in self._objects.items() if at == square and obj.kind == "sprite")
        if not self._layout.is_boulder(obj):
            return Obstacle(ObstacleKind.SPRITE, obj.name)
        if "Strength" not in self._layout.state.abilities:
            return Obstacle(ObstacleKind.BOULDER, requirement=requirement(self._ctx, "Strength"))
        return self._boulder(obj)

    @cached_property
    def _needs(self) -> dict[str, Requirement]:
        """For each ability that this map's terrain asks for and the player lacks."""
        lacking = {rule.kind for rule in self._layout.terrain.step_rules} - self._layout.state.abilities
        needs = {move: requirement(self._ctx, move) for move in lacking & {"Cut", "Surf"}}
        if doors := self._ctx.profile.locked_doors:
            stored = any(stack.item.name == doors.key for stack in self._ctx.reader.items("stored_items"))
            kind = RequirementKind.STORED if stored else RequirementKind.KEY
            needs["unlock"] = Requirement(kind, doors.key, source="it" if stored else "")
        return needs

    @cached_property
    def _past_obstacles(self) -> DistanceField:
        owned = frozenset(ability for ability, need in self._needs.items() if need.kind in _OWNED)
        return self._layout.distances_past_obstacles(*self._starts, owned=owned)

    def _at(self, move: StepRule, square: Square) -> Obstacle | None:
        match move.kind:
            case "no Cut":
                return Obstacle(ObstacleKind.TREE, requirement=self._needs["Cut"])
            case "no Surf":
                return Obstacle(ObstacleKind.WATER, requirement=self._needs["Surf"])
            case "no unlock":
                return Obstacle(ObstacleKind.LOCKED_DOOR, requirement=self._needs["unlock"])
            case "gate":
                return self._gate()
            case "current":
                return Obstacle(ObstacleKind.CURRENT)
            case "uphill":
                return LEDGE
            case "blocked":
                return self._blocker(square)
        return None
