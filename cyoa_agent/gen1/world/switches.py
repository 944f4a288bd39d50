"""What the profile says of switches, and of the gates, boulders and currents that they govern."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cyoa_agent.gen1.rom.cartridge import Cartridge
from cyoa_agent.gen1.rom.geometry import Square
from cyoa_agent.gen1.rom.maps import Map
from cyoa_agent.gen1.state.ram import RamReader
from cyoa_agent.gen1.world.exits import Spot
from cyoa_agent.support.caching import owned_cache

SwitchesOn = frozenset[str]
"""The names of the switches that are on."""


class BoulderGoal(NamedTuple):
    """A switch or hole for a boulder. A hole `takes` the one boulder that the game then removes."""

    name: str
    square: Square
    throws: str | None
    takes: str | None


class Current(NamedTuple):
    """It keeps a swimmer off the squares that it `bars`, and sweeps one who lands where it `catches`."""

    bars: tuple[Square, ...]
    catches: tuple[Square, ...]
    to: Spot


def _switches(cartridge: Cartridge) -> Mapping[str, Any]:
    switches: Mapping[str, Any] = cartridge.profile.facts.get("switches", {})
    return switches


def thrown_now(reader: RamReader) -> SwitchesOn:
    return frozenset(
        name for name, switch in _switches(reader.cartridge).items() if reader.is_set(switch["flag"])
    )


@owned_cache()
def reset_on(cartridge: Cartridge, place: Map) -> SwitchesOn:
    """The switches that go off when the player enters a map."""
    return frozenset(
        name for name, switch in _switches(cartridge).items() if place.name in switch["reset_on"]
    )


def presence(cartridge: Cartridge, place: Map, thrown: SwitchesOn) -> dict[str, bool]:
    """Whether each thing that a switch shows or hides is there."""
    return {
        switch[effect][place.name]: (name in thrown) == (effect == "shows")
        for name, switch in _switches(cartridge).items()
        for effect in ("shows", "hides")
        if place.name in switch.get(effect, ())
    }


def _gates(cartridge: Cartridge, place: Map) -> dict[int, Mapping[str, Any]]:
    gates = cartridge.profile.facts.get("gates", {}).get(place.name, {}).get("blocks", ())
    return {gate["at"][1] * place.width // 2 + gate["at"][0]: gate for gate in gates}


def gates_set(cartridge: Cartridge, place: Map, blocks: bytes, thrown: SwitchesOn) -> bytes:
    """The blocks, with each gate that has a switch as that leaves it."""
    changed = bytearray(blocks)
    for index, gate in _gates(cartridge, place).items():
        if switch := gate.get("opened_by") or gate.get("shut_by"):
            is_open = (switch in thrown) == ("opened_by" in gate)
            changed[index] = gate["open"] if is_open else gate.get("shut", place.blocks[index])
    return bytes(changed)


def gates_opened(cartridge: Cartridge, place: Map, blocks: bytes) -> bytes:
    changed = bytearray(blocks)
    for index, gate in _gates(cartridge, place).items():
        changed[index] = gate["open"]
    return bytes(changed)


@owned_cache()
def boulder_goals(cartridge: Cartridge, place: Map) -> tuple[BoulderGoal, ...]:
    goals = cartridge.profile.facts.get("boulder_goals", {}).get(place.name, {})
    return tuple(
        BoulderGoal(name, tuple(goal["at"]), goal.get("throws"), goal.get("takes"))
        for name, goal in goals.items()
    )


def running_currents(reader: RamReader) -> dict[int, tuple[Current, ...]]:
    """The currents that no boulders have calmed, by map."""
    maps = reader.cartridge.map_ids
    return {
        maps[name]: tuple(
            Current(
                tuple(map(tuple, current["bars"])),
                tuple(map(tuple, current["catches"])),
                Spot(maps[current["to"][0]], tuple(current["to"][1:])),
            )
            for current in currents
            if not all(map(reader.is_set, current["calmed_by"]))
        )
        for name, currents in reader.cartridge.profile.facts.get("currents", {}).items()
    }
