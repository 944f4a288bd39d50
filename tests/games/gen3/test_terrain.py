"""The grid, against where the game really lets the player walk."""

import pytest

from cyoa_agent.emulator.inputs import BUTTONS
from cyoa_agent.games.gen3.memory import OBJECT_SIZE
from cyoa_agent.games.gen3.terrain import Gen3Grid
from cyoa_agent.levels.world.maps import DIRECTIONS
from tests.support.gen3 import give_pokemon, new_game, repel, run_script, warp, write

pytestmark = pytest.mark.soak
SPOTS = {
    "firered": {
        "PalletTownPlayersHouse2F": (6, 6),
        "PalletTown": (12, 14),
        "Route1": (12, 18),
        "ViridianCity": (25, 28),
        "ViridianCityPokemonCenter1F": (7, 6),
        "ViridianForest": (15, 40),
        "PewterCityGym": (6, 11),
        "MtMoon1F": (18, 14),
        "Route4": (44, 8),
        "Route12": (14, 30),
    },
    "emerald": {
        "LittlerootTownProfessorBirchsLab": (6, 9),
        "Route101": (11, 9),
        "OldaleTownPokemonCenter1F": (7, 6),
        "Route102": (38, 6),
        "PetalburgCity": (20, 17),
        "PetalburgWoods": (16, 32),
        "RustboroCityGym": (5, 16),
        "GraniteCaveB1F": (25, 14),
        "FortreeCity": (10, 4),
        "JaggedPass": (14, 26),
    },
}
_TRAINER_FLAGS = range(0x500 // 8, 0x800 // 8)


def really_reachable(game, squares):
    """Flood by holding each direction on each square. Only the map's number and the position are read."""
    emulator, memory = game.backend.console.emulator, game.backend.state
    home, start = memory.map_id(), memory.square()
    found, waiting = {start}, [(start, emulator.save_state())]
    while waiting:
        (x, y), state = waiting.pop()
        for direction in DIRECTIONS:
            if (ahead := direction.of((x, y))) in found or ahead not in squares:
                continue
            emulator.load_state(state)
            game.backend.begin()
            for _ in range(12):
                if memory.square() == (x, y):
                    emulator.hold(BUTTONS[direction.name.lower()], 1)
            if memory.square() == (x, y) and game.backend.console._has_controls():
                continue
            game.backend.console.settle()
            end = memory.square()
            if memory.map_id() != home:
                found.add(ahead)
            elif (
                game.backend.console.dialogue.heard or not game.backend.is_free()
            ):  # By a sign, or by a scene.
                found.add(end)
            elif end not in found and end in squares:
                found.add(end)
                waiting.append((end, emulator.save_state()))
    return found


@pytest.mark.parametrize(("name", "place"), [(name, place) for name in SPOTS for place in SPOTS[name]])
def test_green_tiles_are_just_those_that_the_game_lets_the_player_reach(name, place):
    with new_game(name) as game:
        memory, profile = game.backend.state, game.cartridge.profile
        for byte in _TRAINER_FLAGS:  # Beaten trainers stay where they are.
            write(game, memory.saved(profile.save_layout.flags + byte), b"\xff")
        run_script(game, give_pokemon(1, 100), repel(game), warp(game, place, SPOTS[name][place]))
        while game.decision().kind == "menu":  # A cave's picture, which B would skip.
            game.choose("wait")
        for address in range(memory.at.objects, memory.at.objects + 16 * OBJECT_SIZE, OBJECT_SIZE):
            if not memory.number(address + 2) & 1:  # All but the player are frozen.
                write(game, address + 1, bytes([memory.number(address + 1) | 1]))
        for template in range(64):  # Nor does anyone wander who leaves the screen and comes back.
            write(game, memory.saved(profile.save_layout.objects + 24 * template + 9), b"\0")
        assert (game.decision().view.place, game.decision().kind) == (place, "overworld")
        grid = Gen3Grid(memory)
        green = {square for square in grid.squares if grid.kind(square) in ("you", "walkable")}
        assert len(green) > 10
        drawn, real = game.decision().view.map_text, really_reachable(game, set(grid.squares))
        assert (sorted(green - real), sorted(real - green)) == ([], []), drawn
