"""What the player of a battery save must know of the world. A save file records only the towns visited."""

from itertools import permutations

from cyoa_agent.games.gen1.state import keys
from cyoa_agent.games.gen1.state.ram import RamReader
from cyoa_agent.games.gen1.world.exits import Location
from cyoa_agent.games.gen1.world.known_world import KnownWorld
from cyoa_agent.games.gen1.world.layout import Layout
from cyoa_agent.games.gen1.world.routes import Router, fly_landings
from cyoa_agent.games.gen1.world.switches import read_switches
from cyoa_agent.support.harness_state import HarnessState


class _WholeWorld(KnownWorld):
    """Every map of `visited` as the ROM has it, crossed with these abilities, and with every switch known."""

    def __init__(self, reader: RamReader, harness_state: HarnessState, abilities: frozenset[str]) -> None:
        super().__init__(reader, harness_state)
        self._abilities = abilities

    def abilities(self) -> frozenset[str]:
        return self._abilities

    def known(self) -> list[int]:
        return self.visited()

    def known_switches(self) -> list[str]:
        return list(self._profile.switches)

    def here(self) -> Layout:
        """The game has not loaded the map yet."""
        reader = self._reader
        return self.remembered(reader.map(), self._abilities, reader.toggles(), read_switches(reader))


def recall_world(reader: RamReader, harness_state: HarnessState) -> None:
    """Count a save's towns as visited, and the shortest walks between them and the player as known.

    The walks are found twice: with the field moves of the party, and with all that its badges allow.
    """
    cartridge, profile = reader.cartridge, reader.cartridge.profile
    known_world = KnownWorld(reader, harness_state)
    towns = [town for town in fly_landings(cartridge) if reader.towns_visited() >> town.map & 1]
    if known_world.visited() or not towns:
        return
    shut = {town.map for town in fly_landings(cartridge) if town not in towns}
    if not any(stack.item.role == "bicycle" for stack in reader.items()) and not reader.flag("forced_bike"):
        shut.update(cartridge.map_ids[name] for name in profile.slopes)
    everywhere = HarnessState()
    everywhere.set(keys.VISITED, [number for number in cartridge.map_ids.values() if number not in shut])
    allowed = {move for move in profile.field_moves if not known_world.missing_badge(move)}
    here = known_world.location()
    walks = [*permutations(towns, 2), *((here, town) for town in towns)]
    for abilities in dict.fromkeys([known_world.abilities(), known_world.abilities() | allowed]):
        router = Router(_WholeWorld(reader, everywhere, abilities), reader, everywhere)
        for start, end in walks:
            _recall_walk(router, harness_state, start, end, read_switches(reader))
    for town in towns:
        harness_state.add(keys.VISITED, town.map)
        harness_state.set(keys.LEFT(town.map), town.square)


def _recall_walk(
    router: Router, harness_state: HarnessState, start: Location, end: Location, on: frozenset[str]
) -> None:
    route = router.route({end.map: lambda layout: layout.terrain.bit(end.square)}, start, jumps=())
    for leg in route.legs if route else ():
        harness_state.add(keys.RECALLED, leg.landing.map)
        if leg.puzzle_move:
            harness_state.add(keys.SWITCHES, *sorted(leg.puzzle_move.switches_on - on))
