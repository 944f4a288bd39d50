"""Puzzle switches, and the gates, boulders and currents that they control. `Facts` defines them."""

from typing import NamedTuple

from cyoa_agent.levels.backend import Atlas, GameState
from cyoa_agent.levels.world.maps import Location, Map, Square, SwitchesOn
from cyoa_agent.support.caching import owned_cache


class BoulderGoal(NamedTuple):
    """A switch or a hole to push a boulder to.

    `throws` names the switch that this turns on. For a hole, `takes` names the boulder that disappears.
    """

    name: str
    square: Square
    throws: str | None
    takes: str | None


class Current(NamedTuple):
    """Fast water. The squares in `bars` cannot be entered, and landing in `catches` carries you `to`."""

    bars: tuple[Square, ...]
    catches: tuple[Square, ...]
    to: Location


def read_switches(state: GameState) -> SwitchesOn:
    """The switches that are on in the game's memory."""
    return frozenset(name for name, switch in state.atlas.facts.switches.items() if state.is_set(switch.flag))


@owned_cache()
def reset_on(atlas: Atlas, place: Map) -> SwitchesOn:
    """The switches that go off when the player enters a map."""
    return frozenset(name for name, switch in atlas.facts.switches.items() if place.name in switch.reset_on)


def switched_objects(atlas: Atlas, place: Map, switches_on: SwitchesOn) -> dict[str, bool]:
    """By name, whether each object that a switch shows or hides is visible."""
    return {
        objects[place.name]: (name in switches_on) == shown_when_on
        for name, switch in atlas.facts.switches.items()
        for objects, shown_when_on in ((switch.shows, True), (switch.hides, False))
        if place.name in objects
    }


@owned_cache()
def boulder_goals(atlas: Atlas, place: Map) -> tuple[BoulderGoal, ...]:
    goals = atlas.facts.boulder_goals.get(place.name, {})
    return tuple(BoulderGoal(name, goal.at, goal.throws, goal.takes) for name, goal in goals.items())


def running_currents(state: GameState) -> dict[int, tuple[Current, ...]]:
    """The currents that boulders have not yet stopped, by map id."""
    maps = state.atlas.map_ids
    return {
        maps[name]: tuple(
            Current(
                current.bars,
                current.catches,
                Location(maps[current.to[0]], current.to[1:]),
            )
            for current in currents
            if not all(map(state.is_set, current.calmed_by))
        )
        for name, currents in state.atlas.facts.currents.items()
    }
