"""Puzzle switches, and the gates, boulders and currents that they control. The profile defines them."""

from typing import NamedTuple

from cyoa_agent.games.gen1.profile.sections import GateBlock
from cyoa_agent.games.gen1.rom.cartridge import Cartridge
from cyoa_agent.games.gen1.rom.geometry import Square
from cyoa_agent.games.gen1.rom.maps import Map
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.games.gen1.world.exits import Location
from cyoa_agent.support.caching import owned_cache

SwitchesOn = frozenset[str]
"""The names of the switches that are on."""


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


def read_switches(reader: RamReader) -> SwitchesOn:
    """The switches that are on in the game's memory."""
    return frozenset(
        name for name, switch in reader.cartridge.profile.switches.items() if reader.is_set(switch.flag)
    )


@owned_cache()
def reset_on(cartridge: Cartridge, place: Map) -> SwitchesOn:
    """The switches that go off when the player enters a map."""
    return frozenset(
        name for name, switch in cartridge.profile.switches.items() if place.name in switch.reset_on
    )


def switched_objects(cartridge: Cartridge, place: Map, switches_on: SwitchesOn) -> dict[str, bool]:
    """By name, whether each object that a switch shows or hides is visible."""
    return {
        objects[place.name]: (name in switches_on) == shown_when_on
        for name, switch in cartridge.profile.switches.items()
        for objects, shown_when_on in ((switch.shows, True), (switch.hides, False))
        if place.name in objects
    }


def _gates(cartridge: Cartridge, place: Map) -> dict[int, GateBlock]:
    gates = cartridge.profile.gates.get(place.name)
    return {gate.at[1] * place.width // 2 + gate.at[0]: gate for gate in gates.blocks} if gates else {}


def apply_switches(cartridge: Cartridge, place: Map, blocks: bytes, switches_on: SwitchesOn) -> bytes:
    """The map's blocks, with each gate that has a switch opened or shut to match."""
    changed = bytearray(blocks)
    for index, gate in _gates(cartridge, place).items():
        if switch := gate.opened_by or gate.shut_by:
            is_open = (switch in switches_on) == (gate.opened_by is not None)
            shut = place.blocks[index] if gate.shut is None else gate.shut
            changed[index] = gate.open if is_open else shut
    return bytes(changed)


def open_all_gates(cartridge: Cartridge, place: Map, blocks: bytes) -> bytes:
    changed = bytearray(blocks)
    for index, gate in _gates(cartridge, place).items():
        changed[index] = gate.open
    return bytes(changed)


@owned_cache()
def boulder_goals(cartridge: Cartridge, place: Map) -> tuple[BoulderGoal, ...]:
    goals = cartridge.profile.boulder_goals.get(place.name, {})
    return tuple(BoulderGoal(name, goal.at, goal.throws, goal.takes) for name, goal in goals.items())


def running_currents(reader: RamReader) -> dict[int, tuple[Current, ...]]:
    """The currents that boulders have not yet stopped, by map id."""
    maps = reader.cartridge.map_ids
    return {
        maps[name]: tuple(
            Current(
                current.bars,
                current.catches,
                Location(maps[current.to[0]], current.to[1:]),
            )
            for current in currents
            if not all(map(reader.is_set, current.calmed_by))
        )
        for name, currents in reader.cartridge.profile.currents.items()
    }
