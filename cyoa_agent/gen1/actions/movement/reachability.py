"""How far the squares of the present map are from the player, and what blocks the way to the rest."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Unpack

from cyoa_agent.decision.decision import RowFigures
from cyoa_agent.decision.obstacle import (
    CUT_OFF,
    LEDGE,
    STUCK_BOULDER,
    Obstacle,
    ObstacleKind,
    Requirement,
    RequirementKind,
)
from cyoa_agent.gen1.actions.core.context import ActionContext
from cyoa_agent.gen1.rom.geometry import Square
from cyoa_agent.gen1.world.layout import Layout
from cyoa_agent.gen1.world.pathfinding import DistanceField, StepRule
from cyoa_agent.gen1.world.puzzle_moves import PuzzleMove, clearing_moves, lever_moves
from cyoa_agent.gen1.world.routes import Detour
from cyoa_agent.gen1.world.switches import read_switches

_USES = {"Cut": "Cut", "Surf": "Surf", "take": "taking an item"}


class Walk(NamedTuple):
    """The length of a walk, and the field moves or switches that it uses."""

    steps: int
    uses: tuple[str, ...]

    def words(self) -> list[str]:
        return [f"{self.steps} step{'' if self.steps == 1 else 's'}", *(f"by {move}" for move in self.uses)]

    def figures(self, **more: Unpack[RowFigures]) -> RowFigures:
        return {"steps": self.steps, **more}


class Reachability:
    """Distances from where the player stands, and the obstacles in front of what cannot be reached."""

    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx
        self.layout: Layout = ctx.known_world.here()
        self._start = ctx.reader.square()
        self._past_obstacles: DistanceField | None = None

    def walk(self, squares: Iterable[Square]) -> Walk | None:
        """The shortest walk to any of these squares without leaving the map, if there is one."""
        targets = self.layout.terrain.of_squares(squares)
        path = self.layout.distances_from(self._start).path(targets)
        if path is None:
            onward = (
                (puzzle_move, puzzle_move.layout.distances_from(puzzle_move.square).path(targets))
                for puzzle_move in self._levers
            )
            walks = (
                Walk(puzzle_move.steps + len(rest), ("switch",))
                for puzzle_move, rest in onward
                if rest is not None
            )
            return min(walks, default=None)
        return Walk(len(path), tuple(dict.fromkeys(_USES[m.kind] for m, _ in path if m.kind in _USES)))

    def can_reach(self, squares: Iterable[Square]) -> bool:
        """Whether there is a `walk`. It is quicker, since it traces no path."""
        targets = self.layout.terrain.of_squares(squares)
        fields = (move.layout.distances_from(move.square) for move in self._levers)
        return bool(self.layout.distances_from(self._start).reached & targets) or any(
            field.reached & targets for field in fields
        )

    def way_round(self, squares: Iterable[Square]) -> Walk | None:
        """A walk to another part of this map, through exits that the player has taken before."""
        targets = self.layout.terrain.of_squares(squares)
        for part in self._other_parts:
            if found := part.region.layout.distances_from(part.region.square).nearest(targets):
                return Walk(part.cost + found[0], (f"way of {part.through}",))
        return None

    @cached_property
    def _other_parts(self) -> list[Detour]:
        return self._ctx.router.detours()

    @cached_property
    def _levers(self) -> list[PuzzleMove]:
        switches_on = read_switches(self._ctx.reader)
        known = self._ctx.known_world.known_switches()
        return list(lever_moves(self.layout, self._start, switches_on, known))

    @cached_property
    def clearings(self) -> dict[str, PuzzleMove]:
        """For each boulder that can be pushed out of the way, the quickest puzzle move that does it."""
        if "Strength" not in self.layout.state.abilities:
            return {}
        puzzle_moves = clearing_moves(self.layout, self._start, read_switches(self._ctx.reader))
        return dict(
            sorted(
                {
                    puzzle_move.pushes[-1].boulder: puzzle_move for puzzle_move in reversed(puzzle_moves)
                }.items()
            )
        )

    def obstacle(self, squares: Iterable[Square]) -> Obstacle:
        """Why none of these squares can be reached: the first two obstacles on the likeliest path."""
        targets = self.layout.terrain.of_squares(squares)
        for name, puzzle_move in self.clearings.items():
            if puzzle_move.layout.distances_from(puzzle_move.square).reached & targets:
                return Obstacle(ObstacleKind.PUSHABLE_BOULDER, name)
        self._past_obstacles = self._past_obstacles or self.layout.distances_past_obstacles(self._start)
        path = self._past_obstacles.path(targets) or []
        passed = (self._obstacle_at(move, self.layout.terrain.square(bit)) for move, bit in path)
        first, *later = [*dict.fromkeys(filter(None, passed))] or [CUT_OFF]
        return replace(first, then=later[0]) if later else first

    def _obstacle_at(self, move: StepRule, square: Square) -> Obstacle | None:
        match move.kind:
            case "no Cut":
                return Obstacle(ObstacleKind.TREE, requirement=self.needs("Cut"))
            case "no Surf":
                return Obstacle(ObstacleKind.WATER, requirement=self.needs("Surf"))
            case "no unlock":
                doors = self._ctx.profile.locked_doors
                assert doors is not None, "only the profile puts locked doors on a map"
                key = Requirement(RequirementKind.KEY, doors.key)
                return Obstacle(ObstacleKind.LOCKED_DOOR, requirement=key)
            case "gate":
                return self.gate()
            case "current":
                return Obstacle(ObstacleKind.CURRENT)
            case "uphill":
                return LEDGE
            case "blocked":
                return self.blocker(square)
        return None

    def gate(self) -> Obstacle:
        reason = self._ctx.profile.gates[self.layout.map.name].reason
        return Obstacle(ObstacleKind.CLOSED, description=reason)

    def blocker(self, square: Square) -> Obstacle:
        objects = self._ctx.reader.objects().items()
        obj = next(obj for obj, at in objects if at == square and obj.kind == "sprite")
        if not self.layout.is_boulder(obj):
            return Obstacle(ObstacleKind.SPRITE, obj.name)
        if "Strength" not in self.layout.state.abilities:
            return Obstacle(ObstacleKind.BOULDER, requirement=self.needs("Strength"))
        if obj.name in self.clearings:
            return Obstacle(ObstacleKind.BOULDER)
        return Obstacle(ObstacleKind.UNPUSHABLE_BOULDER) if square == obj.square else STUCK_BOULDER

    def needs(self, move: str) -> Requirement:
        """Why the player cannot use a field move."""
        known_world = self._ctx.known_world
        if known_world.field_move_user(move) is not None:
            return Requirement(RequirementKind.OTHER_PLACE, move)
        badge = known_world.missing_badge(move)
        if badge and any(member.knows(move) for member in self._ctx.reader.party()):
            return Requirement(RequirementKind.BADGE, move, badge)
        return Requirement(RequirementKind.MOVE, move)


def plain_squares(layout: Layout) -> int:
    """A bitboard of the squares with nobody on them, and no warp, spinner or current."""
    terrain = layout.terrain
    place = layout.map
    situation = layout.state
    odd = [
        *(warp.square for warp in place.warps),
        *place.spinners,
        *situation.currents,
        *dict(situation.boulders).values(),
    ]
    return ~(terrain.portals | terrain.of_squares([*odd, *situation.standing]))
