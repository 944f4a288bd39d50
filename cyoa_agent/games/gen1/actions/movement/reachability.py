"""How far the squares of the present map are from the player, and what blocks the way to the rest."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Unpack

from cyoa_agent.core.decision import RowFigures
from cyoa_agent.core.obstacle import STUCK_BOULDER, Obstacle, ObstacleKind
from cyoa_agent.games.gen1.actions.core.context import ActionContext
from cyoa_agent.games.gen1.actions.movement.obstacles import Obstacles
from cyoa_agent.games.gen1.rom.geometry import DIRECTIONS, Square
from cyoa_agent.games.gen1.rom.maps import MapObject
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.puzzle_moves import PuzzleMove, clearing_moves, lever_moves
from cyoa_agent.games.gen1.world.routes import Detour
from cyoa_agent.games.gen1.world.switches import read_switches
from cyoa_agent.support.formatting import counted
from cyoa_agent.support.names import leads_to

_USES = {"Cut": "Cut", "Surf": "Surf", "take": "taking an item"}
LONG_WALK = 100
"""A label gives no shorter walk's length, which would cost tokens and decide nothing."""


class Walk(NamedTuple):
    """The length of a walk, and the field moves or switches that it uses."""

    steps: int
    uses: tuple[str, ...]
    rationed: bool = False
    """The game counts the steps, as in the Safari Zone."""

    def words(self) -> list[str]:
        length = [counted(self.steps, "step")] if self.rationed or self.steps >= LONG_WALK else []
        return [*length, *(f"by {move}" for move in self.uses)]

    def figures(self, **more: Unpack[RowFigures]) -> RowFigures:
        return {"steps": self.steps, **more}


class Reachability:
    """Distances from where the player stands, and the obstacles in front of what cannot be reached."""

    def __init__(self, ctx: ActionContext) -> None:
        self._ctx = ctx
        self.layout: Layout = ctx.known_world.here()
        self._start = ctx.reader.square()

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
        uses = tuple(dict.fromkeys(_USES[m.kind] for m, _ in path if m.kind in _USES))
        return Walk(len(path), uses, self._ctx.reader.flag("in_safari"))

    def can_reach(self, squares: Iterable[Square]) -> bool:
        """Whether there is a `walk`. It is quicker, since it traces no path."""
        targets = self.layout.terrain.of_squares(squares)
        fields = (move.layout.distances_from(move.square) for move in self._levers)
        return bool(self.layout.distances_from(self._start).reached & targets) or any(
            field.reached & targets for field in fields
        )

    def way_round(self, squares: Iterable[Square]) -> Walk | None:
        """A walk to another part of this map, through exits that the player has taken before."""
        found = self._detour_to(self.layout.terrain.of_squares(squares))
        return found and Walk(found[0].cost + found[1], (f"way of {found[0].through}",))

    def _detour_to(self, targets: int) -> tuple[Detour, int] | None:
        """The shortest, and the steps that are left after it."""
        for part in self._other_parts:
            if found := part.region.layout.distances_from(part.region.square).nearest(targets):
                return part, found[0]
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
        """Why none of these squares can be reached, and what may lead round that."""
        squares = tuple(squares)
        targets = self.layout.terrain.of_squares(squares)
        for name, puzzle_move in self.clearings.items():
            if puzzle_move.layout.distances_from(puzzle_move.square).reached & targets:
                return Obstacle(ObstacleKind.PUSHABLE_BOULDER, name)
        obstacle = self.with_remedy(self.obstacles.before(squares))
        if obstacle.requirement and (detour := self._detour_to(targets)):
            return Obstacle(ObstacleKind.DETOUR, detour[0].through)
        return replace(
            obstacle, way_round=next((n for n, beyond in self._maybe_round if beyond & targets), "")
        )

    def with_remedy(self, obstacle: Obstacle) -> Obstacle:
        """A sleeping Pokémon in the way points to the row that wakes it, if that is on offer."""
        ctx = self._ctx
        if obstacle.kind is not ObstacleKind.SPRITE:
            return obstacle
        obj, square = next(found for found in ctx.reader.objects().items() if found[0].name == obstacle.name)
        if obj.appearance != ctx.profile.sleeper or not self.can_reach(self.layout.beside(obj, square)):
            return obstacle
        flutes = (stack.item.name for stack in ctx.reader.items() if stack.item.role == "flute")
        return next((replace(obstacle, hint=f"see bag use:{flute}") for flute in flutes), obstacle)

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self._ctx, self.layout, [self._start], self._ctx.reader.objects(), self._boulder)

    def _boulder(self, boulder: MapObject) -> Obstacle:
        if boulder.name in self.clearings:
            return Obstacle(ObstacleKind.BOULDER)
        has_moved = self._ctx.reader.objects()[boulder] != boulder.square
        return STUCK_BOULDER if has_moved else Obstacle(ObstacleKind.UNPUSHABLE_BOULDER)

    @cached_property
    def _maybe_round(self) -> list[tuple[str, int]]:
        """Where two exits lead to one place, and only one is on the player's side, they may be joined.

        Each is that one's name, and a bitboard of what lies beyond the other. Nothing of the place is used.
        """
        layout, known_world = self.layout, self._ctx.known_world
        tried, squares_of = known_world.tried(layout.map), layout.terrain.of_squares
        twins = Counter(way.landing.map for way in layout.exits)
        doors = {
            w: sides for w, sides in layout.exits.items() if w.kind == "warp" and twins[w.landing.map] > 1
        }
        if not doors:
            return []
        # Someone who stands in a doorway may move.
        near = layout.distances_from(self._start).reached
        for direction in DIRECTIONS:
            near |= layout.terrain.before(near, direction) & squares_of(layout.state.standing)
        on_this_side = [way for way, sides in doors.items() if near & squares_of(sides)]
        entrances = [way for way in on_this_side if f"go:{way.name}" not in tried]
        entrances += [way for way in on_this_side if self._has_untried_way_back(way.landing.map)]
        return [
            (entrance.name, layout.distances_from(next(iter(sides))).reached)
            for entrance in entrances
            for way, sides in doors.items()
            if way.landing.map == entrance.landing.map and way not in on_this_side
        ]

    def _has_untried_way_back(self, number: int) -> bool:
        """Whether the player saw, on that map, an open exit to this one, and has not taken it."""
        known_world = self._ctx.known_world
        tried = known_world.tried(self._ctx.cartridge.map(number))
        untried = (row for row, obstacle in known_world.leads(number) if not obstacle and row not in tried)
        return any(row.startswith("go:") and leads_to(row) == self.layout.map.name for row in untried)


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
