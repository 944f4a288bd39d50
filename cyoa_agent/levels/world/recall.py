"""What the player of a battery save must already know of the world."""

from cyoa_agent.levels import keys
from cyoa_agent.levels.backend import GameState
from cyoa_agent.levels.world.known_world import KnownWorld
from cyoa_agent.levels.world.layout import Layout
from cyoa_agent.levels.world.routes import JUMPS, Router, fly_landings
from cyoa_agent.support.harness_state import HarnessState


class _WholeWorld(KnownWorld):
    """Every map of `visited` as the ROM has it, crossed with these abilities, and with every switch known."""

    def __init__(self, state: GameState, harness_state: HarnessState, abilities: frozenset[str]) -> None:
        super().__init__(state, harness_state)
        self._abilities = abilities

    def abilities(self) -> frozenset[str]:
        return self._abilities

    def known(self) -> list[int]:
        return self.visited()

    def known_switches(self) -> list[str]:
        return list(self._facts.switches)

    def here(self) -> Layout:
        """The game has not loaded the map yet."""
        return self.as_left(self._state.map())


def recall_world(state: GameState, harness_state: HarnessState) -> None:
    """Count a save's towns as visited, and the shortest walks between them and the player as known.

    The walks are found twice: with the field moves of the party, and with all that its badges allow.
    """
    atlas, facts = state.atlas, state.atlas.facts
    known_world = KnownWorld(state, harness_state)
    towns = [town for town in fly_landings(atlas) if state.towns_visited() >> town.map & 1]
    if known_world.visited() or not towns:
        return
    shut = {town.map for town in fly_landings(atlas) if town not in towns}
    if not state.carried("bicycle") and not state.flag("forced_bike"):
        shut.update(atlas.map_ids[name] for name in facts.slopes)
    everywhere = HarnessState()
    everywhere.set(keys.VISITED, [number for number in atlas.map_ids.values() if number not in shut])
    allowed = {move for move in facts.field_moves if not known_world.missing_badge(move)}
    for abilities in dict.fromkeys([known_world.abilities(), known_world.abilities() | allowed]):
        router = Router(_WholeWorld(state, everywhere, abilities - JUMPS), state, everywhere)
        for start in (*towns, known_world.location()):
            for leg in router.legs_to_each(towns, start):
                harness_state.add(keys.RECALLED, leg.landing.map)
                if leg.puzzle_move:
                    harness_state.add(
                        keys.SWITCHES, *sorted(leg.puzzle_move.switches_on - state.switches_on())
                    )
    for town in towns:
        harness_state.add(keys.VISITED, town.map)
        harness_state.set(keys.LEFT(town.map), town.square)
