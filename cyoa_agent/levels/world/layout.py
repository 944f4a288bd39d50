"""A map in one state: its terrain, with the sprites, boulders and currents that are in the way."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

from cyoa_agent.levels.backend import Atlas
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction, Exit, Map, MapObject, Square, SwitchesOn
from cyoa_agent.levels.world.terrain import COSTS, DistanceField, StepRule, shifted
from cyoa_agent.support.caching import owned_cache

Approaches = Mapping[Square, Direction]
"""Squares to stand on, each with the way to face there."""
FIELD_STEPS = frozenset({"Cut", "Surf", "RockSmash", "Waterfall"})
"""The kinds of step that take the field move of that name."""
ABILITIES = FIELD_STEPS | {"unlock"}
_OBSTACLE_COSTS = {
    "owned": 60, "gate": 100, "Cut": 200, "unlock": 200, "current": 200, "blocked": 200, "Surf": 500,
    "RockSmash": 200, "Waterfall": 500, "uphill": 2000,
}  # fmt: skip
"""An obstacle that is likelier to be cleared costs less, so its path is the one reported."""


class MapState(NamedTuple):
    """Everything that decides where the player can walk on a map. It is the cache key of a `Layout`."""

    map: Map
    blocks: bytes
    standing: frozenset[Square] = frozenset()
    """The squares of sprites that never walk, other than boulders."""
    abilities: frozenset[str] = frozenset()
    """Those of `KnownWorld.abilities` that matter on this map."""
    floors: frozenset[int] = frozenset()
    """The maps that this elevator will open on, or that a ferry sails to from here."""
    currents: frozenset[Square] = frozenset()
    """Water that runs too fast to enter."""
    boulders: tuple[tuple[str, Square], ...] = ()
    barred: frozenset[str] = frozenset()
    """The exits that the game will not let the player take."""
    items: frozenset[Square] = frozenset()
    """Those of `standing` that a walk may clear by picking up what lies there."""


class Layout:
    """The steps and exits that a `MapState` allows. Get one from `layout_of`, which shares their caches."""

    def __init__(self, atlas: Atlas, state: MapState) -> None:
        self.map = state.map
        self.state = state
        self.terrain = atlas.terrain(self.map, state.blocks)
        self.atlas = atlas
        self._standing = self.terrain.of_squares([*state.standing, *dict(state.boulders).values()])
        self._currents = self.terrain.of_squares(state.currents) | self.terrain.currents

    def with_changes(self, **changes: Any) -> "Layout":
        """This layout with some fields of its `MapState` replaced."""
        return layout_of(self.atlas, self.state._replace(**changes))

    def switched(self, switches_on: SwitchesOn | None) -> "Layout":
        """This layout with its gates as those switches leave them. With None, every gate is open."""
        return self.with_changes(blocks=self.atlas.with_gates(self.map, self.state.blocks, switches_on))

    def with_boulders_back(self) -> "Layout":
        """This layout with the boulders reset, as they are after leaving the floor."""
        homes = {obj.name: obj.square for obj in self.map.objects}
        return self.with_changes(boulders=tuple((name, homes[name]) for name, _ in self.state.boulders))

    def is_boulder(self, obj: MapObject) -> bool:
        return obj.appearance == self.atlas.facts.boulder

    @cached_property
    def _unobstructed_rules(self) -> list[StepRule]:
        """The terrain's steps, where one onto a spinner or a teleport pad ends where that leads."""
        terrain, chained, warps = self.terrain, self.map.spinners, self.map.warps
        slides = {
            **chained,
            **{pad.square: warps[pad.index].square for pad in warps if pad.map == self.map.id},
        }
        closed = terrain.portals | terrain.of_squares(slides)
        step_rules = [_ending_on(rule, ~closed) for rule in terrain.step_rules]
        for start, end in slides.items():
            for _ in chained:
                end = chained.get(end, end)
            for direction in DIRECTIONS:
                source = direction.of(start, -1)
                if terrain.can_step(source, direction):
                    shift = (end[1] - source[1]) * terrain.stride + end[0] - source[0]
                    step_rules.append(
                        StepRule(terrain.bit(source), shift, direction, "slide", COSTS["slide"])
                    )
        return step_rules

    @cached_property
    def step_rules(self) -> list[StepRule]:
        """The steps that the player can take now."""
        lacking, free = ABILITIES - self.state.abilities, ~(self._standing | self._currents)
        step_rules = [_ending_on(rule, free) for rule in self._unobstructed_rules if rule.kind not in lacking]
        if items := self.terrain.of_squares(self.state.items):
            step_rules += [
                _ending_on(rule, items)._replace(kind="take", cost=COSTS["take"])
                for rule in self._unobstructed_rules
                if rule.is_ordinary
            ]
        return [rule for rule in step_rules if rule.sources]

    def distances_from(self, start: Square, avoid: Iterable[Square] = ()) -> DistanceField:
        """The cheapest path from `start` to every square that can be reached."""
        if avoided := self.terrain.of_squares(avoid):
            return DistanceField(self.step_rules, self.terrain.bit(start), avoided)
        return self.distances_from_any(self.terrain.bit(start))

    @owned_cache(maxsize=2048, via="atlas")
    def distances_from_any(self, starts: int) -> DistanceField:
        return DistanceField(self.step_rules, starts)

    @owned_cache(maxsize=128, via="atlas")
    def distances_past_obstacles(self, *starts: Square, owned: frozenset[str] = frozenset()) -> DistanceField:
        """Like `distances_from`, but obstacles are passed at a high cost, by rules named after them.

        `owned` are abilities that the player lacks and has the means to, such as an HM in the bag.
        """
        opened = self.switched(None)
        gates = opened.terrain.land & ~self.terrain.land
        obstacles = {"gate": gates, "current": self._currents, "blocked": self._standing}
        step_rules = [_ending_on(rule, ~gates) for rule in opened.step_rules]
        for rule in opened._unobstructed_rules:
            if rule.kind in ABILITIES - self.state.abilities:
                cost = _OBSTACLE_COSTS["owned" if rule.kind in owned else rule.kind]
                step_rules.append(rule._replace(kind=f"no {rule.kind}", cost=cost))
            else:
                for kind, squares in obstacles.items():
                    step_rules.append(
                        _ending_on(rule, squares)._replace(kind=kind, cost=_OBSTACLE_COSTS[kind])
                    )
            if rule.kind == "ledge":
                step_rules.append(rule.reversed()._replace(kind="uphill", cost=_OBSTACLE_COSTS["uphill"]))
        return DistanceField([rule for rule in step_rules if rule.sources], self.terrain.of_squares(starts))

    @cached_property
    def exits(self) -> dict[Exit, Approaches]:
        """The exits that the tiles show, each with where to stand and what to press to take it."""
        dead = self.atlas.facts.dead_exits.get(self.map.name, ())
        ways = (way for way in self.atlas.exits(self.map) if way.name not in dead)
        running = (way for way in ways if way.kind != "ferry" or way.landing.map in self.state.floors)
        found = {way: dict(self._approaches(way)) for way in running}
        return {way: approaches for way, approaches in found.items() if approaches}

    @cached_property
    def shown_exits(self) -> dict[Exit, Approaches]:
        """The same, with those that a gate hides."""
        return self.switched(None).exits | self.exits

    def sides_of(self, way: Exit) -> int:
        """A bitboard of the squares from which an exit is taken."""
        return self.terrain.of_squares(self.exits.get(way, ()))

    @cached_property
    def plain(self) -> int:
        """A bitboard of the squares with nobody on them, and no warp, spinner or current."""
        odd = self.terrain.of_squares([*(warp.square for warp in self.map.warps), *self.map.spinners])
        return ~(self.terrain.portals | self._standing | self._currents | odd)

    def is_open(self, way: Exit) -> bool:
        """Whether a player who has reached an exit can take it."""
        if way.kind == "elevator":
            return way.landing.map in self.state.floors
        blocked = not self.terrain.of_squares(way.squares) & ~self._standing
        return not blocked and way.name not in self.state.barred

    def _approaches(self, way: Exit) -> Iterator[tuple[Square, Direction]]:
        terrain = self.terrain
        for square in way.squares:
            if way.direction:
                yield square, way.direction
            elif terrain.bit(square) & terrain.portals:
                sides = ((direction.of(square, -1), direction) for direction in DIRECTIONS)
                yield from (side for side in sides if terrain.can_step(*side))
            elif terrain.bit(square) & (terrain.land | terrain.water):
                # Prefer a direction that is walled: towards open floor, the press would be a step.
                ways = (direction for direction in DIRECTIONS if terrain.takes_warp(square, direction))
                yield from ((square, way) for way in sorted(ways, key=partial(terrain.can_step, square))[:1])

    def beside(self, obj: MapObject, square: Square) -> Approaches:
        """Where to stand, and which way to face, to use an object that is on `square`."""
        sides = self.atlas.facts.used_facing.get(obj.appearance)
        found = {}
        for direction in DIRECTIONS:
            if (sides is None or direction.name.lower() in sides) and obj.facing in (None, direction):
                near = direction.of(square, -1)
                over_counter = obj.kind == "sprite" and self.terrain.bit(near) & self.terrain.counters
                if not over_counter:
                    found[near] = direction
                elif near not in self.state.standing:  # Or else that one would answer.
                    found[direction.of(near, -1)] = direction
        if obj.kind != "sprite":
            return found
        return {side: way for side, way in found.items() if self.terrain.is_level(side, square)}


def _ending_on(rule: StepRule, squares: int) -> StepRule:
    """The rule, limited to the steps that end on one of these squares."""
    return rule._replace(sources=shifted(shifted(rule.sources, rule.shift) & squares, -rule.shift))


@owned_cache(maxsize=512)
def layout_of(atlas: Atlas, state: MapState) -> Layout:
    return Layout(atlas, state)
