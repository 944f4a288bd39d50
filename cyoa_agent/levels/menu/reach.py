"""How far the squares of a map are from the player, and what blocks the way to the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Unpack

from cyoa_agent.core.decision import RowFigures
from cyoa_agent.core.obstacle import (
    CUT_OFF,
    LEDGE,
    STUCK_BOULDER,
    Obstacle,
    ObstacleKind,
    Requirement,
    RequirementKind,
)
from cyoa_agent.levels.backend import ItemStore
from cyoa_agent.levels.menu.steps import cannot_pay
from cyoa_agent.levels.menu.tasks import Context
from cyoa_agent.levels.world.layout import FIELD_STEPS, Layout
from cyoa_agent.levels.world.maps import DIRECTIONS, Exit, MapObject, Square
from cyoa_agent.levels.world.puzzles import PuzzleMove, clearing_moves, lever_moves
from cyoa_agent.levels.world.routes import Detour
from cyoa_agent.levels.world.terrain import DistanceField, StepRule
from cyoa_agent.support.formatting import counted
from cyoa_agent.support.names import without_floor

_OWNED = (RequirementKind.MACHINE, RequirementKind.STORED)
_CLEARED_BY = {
    "Cut": ObstacleKind.TREE,
    "Surf": ObstacleKind.WATER,
    "RockSmash": ObstacleKind.ROCK,
    "Waterfall": ObstacleKind.WATERFALL,
    "unlock": ObstacleKind.LOCKED_DOOR,
}


def requirement(ctx: Context, move: str) -> Requirement:
    """Why the player cannot use a field move, naming what it already owns towards that."""
    state = ctx.state

    def machine(store: ItemStore) -> str:
        items = (stack.item for stack in state.items(store))
        return next((item.name for item in items if item.teaches and item.teaches.name == move), "")

    if ctx.known_world.field_move_user(move) is not None:
        return Requirement(RequirementKind.OTHER_PLACE, move)
    boxed = (pokemon.species.name for box in state.boxes() for pokemon in box if pokemon.knows(move))
    carried, stored = machine("bag"), machine("stored_items") or next(boxed, "")
    badge = ctx.known_world.missing_badge(move)
    if badge and (carried or stored or any(member.knows(move) for member in state.party())):
        return Requirement(RequirementKind.BADGE, move, badge)
    if carried or stored:
        return Requirement(
            RequirementKind.MACHINE if carried else RequirementKind.STORED, move, source=carried or stored
        )
    return Requirement(RequirementKind.MOVE, move)


@dataclass
class Obstacles:
    """What lies between the squares `starts` of a map and the rest of it."""

    ctx: Context
    layout: Layout
    starts: Sequence[Square]
    objects: Mapping[MapObject, Square]
    boulder: Callable[[MapObject], Obstacle] | None = None
    """Says why one is still in the way of a player who has Strength."""

    def before(self, squares: Iterable[Square]) -> Obstacle:
        """The first two obstacles on the likeliest path to these squares, and all that it needs."""
        terrain = self.layout.terrain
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
        ctx, layout = self.ctx, self.layout
        if way not in layout.exits and way.name not in layout.state.barred:
            return self._gate()
        if layout.is_open(way):
            return None
        if way.kind == "elevator":
            return Obstacle(ObstacleKind.LOCKED_ELEVATOR)
        if way.name not in layout.state.barred:
            return self._blocker(way.squares[0])
        if way.name in ctx.facts.door_names.values():
            return Obstacle(ObstacleKind.CLOSED, description="not safe without a Pokémon")
        reason = ctx.facts.barred_exits.get(layout.map.name, {}).get(way.name)
        reason = reason or ctx.known_world.gone().get(way.row_id.subject)
        return Obstacle(ObstacleKind.CLOSED, description=reason) if reason else cannot_pay(ctx)

    def _gate(self) -> Obstacle:
        reason = self.ctx.facts.gates[self.layout.map.name].reason
        return Obstacle(ObstacleKind.CLOSED, description=reason)

    def _blocker(self, square: Square) -> Obstacle:
        """The sprite on that square."""
        obj = next(obj for obj, at in self.objects.items() if at == square and obj.kind == "sprite")
        if not self.layout.is_boulder(obj):
            return Obstacle(ObstacleKind.SPRITE, obj.name)
        if "Strength" not in self.layout.state.abilities:
            return Obstacle(ObstacleKind.BOULDER, requirement=requirement(self.ctx, "Strength"))
        return self.boulder(obj) if self.boulder else Obstacle(ObstacleKind.BOULDER)

    @cached_property
    def _needs(self) -> dict[str, Requirement]:
        """For each ability that this map's terrain asks for and the player lacks."""
        lacking = {rule.kind for rule in self.layout.terrain.step_rules} - self.layout.state.abilities
        needs = {move: requirement(self.ctx, move) for move in lacking & FIELD_STEPS}
        if doors := self.ctx.facts.locked_doors:
            stored = any(stack.item.name == doors.key for stack in self.ctx.state.items("stored_items"))
            kind = RequirementKind.STORED if stored else RequirementKind.KEY
            needs["unlock"] = Requirement(kind, doors.key, source="it" if stored else "")
        return needs

    @cached_property
    def _past_obstacles(self) -> DistanceField:
        owned = frozenset(ability for ability, need in self._needs.items() if need.kind in _OWNED)
        return self.layout.distances_past_obstacles(*self.starts, owned=owned)

    def _at(self, move: StepRule, square: Square) -> Obstacle | None:
        match move.kind:
            case kind if (ability := kind.removeprefix("no ")) != kind:
                return Obstacle(_CLEARED_BY[ability], requirement=self._needs[ability])
            case "gate":
                return self._gate()
            case "current":
                return Obstacle(ObstacleKind.CURRENT)
            case "uphill":
                return LEDGE
            case "blocked":
                return self._blocker(square)
        return None


_USES = {move: move for move in FIELD_STEPS} | {"take": "taking an item"}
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

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.layout: Layout = ctx.known_world.here()
        self._start = ctx.state.square()
        self.distances = self.layout.distances_from(self._start)

    def walk(self, squares: Iterable[Square]) -> Walk | None:
        """The shortest walk to any of these squares without leaving the map, if there is one."""
        targets = self.layout.terrain.of_squares(squares)
        path = self.distances.path(targets)
        if path is None:
            onward = ((move.steps, move.distances.path(targets)) for move in self._levers)
            walks = (Walk(steps + len(rest), ("switch",)) for steps, rest in onward if rest is not None)
            return min(walks, default=None)
        uses = tuple(dict.fromkeys(_USES[m.kind] for m, _ in path if m.kind in _USES))
        return Walk(len(path), uses, self._ctx.state.flag("in_safari"))

    def can_reach(self, squares: Iterable[Square]) -> bool:
        """Whether there is a `walk`. It is quicker, since it traces no path."""
        targets = self.layout.terrain.of_squares(squares)
        return bool(self.distances.reached & targets) or any(
            m.distances.reached & targets for m in self._levers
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
        known = self._ctx.known_world.known_switches()
        return list(lever_moves(self.layout, self._start, self._ctx.state.switches_on(), known))

    @cached_property
    def clearings(self) -> dict[str, PuzzleMove]:
        """For each boulder that can be pushed out of the way, the quickest puzzle move that does it."""
        if "Strength" not in self.layout.state.abilities:
            return {}
        moves = clearing_moves(self.layout, self._start, self._ctx.state.switches_on())
        quickest = {move.pushes[-1].boulder: move for move in reversed(moves)}
        return dict(sorted(quickest.items()))

    def obstacle(self, squares: Iterable[Square]) -> Obstacle:
        """Why none of these squares can be reached, and what may lead round that."""
        squares = tuple(squares)
        targets = self.layout.terrain.of_squares(squares)
        for name, puzzle_move in self.clearings.items():
            if puzzle_move.distances.reached & targets:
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
        obj, square = next(found for found in ctx.state.objects().items() if found[0].name == obstacle.name)
        if obj.appearance != ctx.facts.sleeper or not self.can_reach(self.layout.beside(obj, square)):
            return obstacle
        flutes = ctx.state.carried("flute")
        return replace(obstacle, hint=f"see bag use:{flutes[0].name}") if flutes else obstacle

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self._ctx, self.layout, [self._start], self._ctx.state.objects(), self._boulder)

    def _boulder(self, boulder: MapObject) -> Obstacle:
        if boulder.name in self.clearings:
            return Obstacle(ObstacleKind.BOULDER)
        has_moved = self._ctx.state.objects()[boulder] != boulder.square
        return STUCK_BOULDER if has_moved else Obstacle(ObstacleKind.UNPUSHABLE_BOULDER)

    @cached_property
    def _maybe_round(self) -> list[tuple[str, int]]:
        """Exits on the player's side that may lead round, each with a bitboard of what it may lead to.

        Two exits may be joined if they lead to one place, or to other parts of the cave, building or park
        that the player is in. Nothing of those places is used.
        A pad leads back onto itself, and so past itself.
        """
        layout, known_world = self.layout, self._ctx.known_world
        tried, squares_of = known_world.tried(layout.map), layout.terrain.of_squares
        areas = {way: self._area_beyond(way) for way in layout.exits if way.kind == "warp"}
        ways_to = Counter(areas.values())
        doors = {way: layout.exits[way] for way, area in areas.items() if ways_to[area] > 1}
        if not doors:
            return []
        # Someone who stands in a doorway may move.
        near = self.distances.reached
        for direction in DIRECTIONS:
            near |= layout.terrain.before(near, direction) & squares_of(layout.state.standing)
        on_this_side = [way for way, sides in doors.items() if near & squares_of(sides)]
        entrances = [way for way in on_this_side if way.row_id not in tried]
        pads = [way for way in entrances if squares_of(way.squares) & layout.terrain.pads]
        pairs = [(mine, other) for mine in entrances for other in doors if areas[mine] == areas[other]]
        again = [way for way in on_this_side if self._has_untried_way_back(way.landing.map)]
        twins = [
            (mine, other)
            for mine in entrances + again
            for other in doors
            if mine.landing.map == other.landing.map
        ]
        return [(pad.name, layout.distances_from(pad.squares[0]).reached) for pad in pads] + [
            (mine.name, layout.distances_from(next(iter(doors[other]))).reached)
            for mine, other in twins + pairs
            if other not in on_this_side
        ]

    def _area_beyond(self, way: Exit) -> str:
        """The map that an exit leads to. All other parts of the player's place count as one."""
        names = self.layout.map.name, self._ctx.atlas.map(way.landing.map).name
        zone = self._ctx.facts.safari.zone if self._ctx.facts.safari else ()
        is_within = all(name in zone for name in names) or len(set(map(without_floor, names))) == 1
        return "" if is_within else names[1]

    def _has_untried_way_back(self, number: int) -> bool:
        """Whether the player saw, on that map, an open exit to this one, and has not taken it."""
        known_world = self._ctx.known_world
        tried = known_world.tried(self._ctx.atlas.map(number))
        untried = (row for row, obstacle in known_world.leads(number) if not obstacle and row not in tried)
        return any(row.verb == "go" and row.subject == self.layout.map.name for row in untried)
