"""FireRed's maps, read with no emulator. The counts are those of the game's own map files."""

from collections import Counter

import pytest

from cyoa_agent.games.gen3.world.atlas import atlas_of
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.levels.world.layout import ABILITIES, MapState, layout_of
from cyoa_agent.levels.world.puzzles import plan_to_goal
from tests.support.cartridges import find_rom


@pytest.fixture(scope="module")
def atlas():
    return atlas_of(load_cartridge(find_rom("firered")))


def layout(atlas, place, blocks=None, **state):
    state = {"abilities": ABILITIES, "floors": frozenset(atlas.map_ids.values())} | state
    return layout_of(atlas, MapState(place, blocks or place.blocks, **state))


def reached_from(atlas, start, **state):
    """The maps that can be walked to with every gate open."""
    seen, waiting = {start}, [start]
    for number, square in waiting:
        here = layout(atlas, atlas.map(number), atlas.map(number).opened, **state)
        assert here.terrain.bit(square) & (here.terrain.land | here.terrain.water), (here.map.name, square)
        for way in here.exits:
            if here.distances_from(square).reached & here.sides_of(way) and way.landing not in seen:
                seen.add(way.landing)
                waiting.append(way.landing)
    return {atlas.map(location.map).name for location in seen}


def test_every_map_that_the_game_uses_is_reached_from_home(atlas):
    missed = atlas.map_ids.keys() - reached_from(atlas, atlas.landings[0])
    by_link_or_event = ("Battle", "Trade", "Record", "Union", "Navel", "Birth", "SevenIslandHouseRoom2")
    unused = ("Prototype", "Unused", "Connection")
    assert len(atlas.map_ids) == 425
    assert not [name for name in missed if not any(word in name for word in (*by_link_or_event, *unused))]


def test_every_town_leads_home(atlas):
    assert all("PalletTown" in reached_from(atlas, town) for town in atlas.landings)


def test_cinnabar_takes_surf_and_the_islands_take_a_ferry(atlas):
    assert "CinnabarIsland" not in reached_from(atlas, atlas.landings[0], abilities=ABILITIES - {"Surf"})
    assert "OneIsland" not in reached_from(atlas, atlas.landings[0], floors=frozenset())


def test_roles_are_read_from_scripts(atlas):
    objects = [(place, obj) for place in map(atlas.map, atlas.map_ids) for obj in place.objects]
    assert Counter(atlas.role_of(*each) for each in objects)["nurse"] == 20
    assert sum(bool(obj.item) for _, obj in objects) == 168
    assert sum(obj.appearance == "PC" for _, obj in objects) == 45
    wild = Counter(obj.appearance for _, obj in objects if obj.species)
    assert wild == {"Articuno": 1, "Zapdos": 1, "Moltres": 1, "Mewtwo": 1, "ItemBall": 2}


def test_silph_has_locked_doors(atlas):
    floor = atlas.map("SilphCo2F")
    terrain = atlas.terrain(floor, floor.blocks)
    assert terrain.of_squares([(5, 8), (6, 8), (5, 9), (6, 9)]) & ~terrain.doors == 0


@pytest.mark.parametrize(("switches", "is_open"), [((), False), (("mansion",), True), (None, True)])
def test_a_switch_moves_the_gates_that_the_maps_script_says(atlas, switches, is_open):
    floor = layout(atlas, atlas.map("PokemonMansion1F"))
    terrain = floor.switched(None if switches is None else frozenset(switches)).terrain
    assert bool(terrain.land & terrain.bit((23, 11))) == is_open


def test_the_hideouts_stairs_are_not_shown_before_the_poster(atlas):
    shown = layout(atlas, atlas.map("CeladonCityGameCorner")).shown_exits
    assert [way.name for way in shown] == ["CeladonCity"]


def test_victory_roads_first_boulder_reaches_its_switch(atlas):
    place = atlas.map("VictoryRoad1F")
    sprites = {obj.name: obj.square for obj in place.objects if obj.kind == "sprite"}
    boulders = tuple((name, at) for name, at in sprites.items() if name.startswith("Boulder"))
    floor = layout(
        atlas, place, boulders=boulders, standing=frozenset(sprites.values()) - {at for _, at in boulders}
    )
    plan = plan_to_goal(floor, (11, 20), atlas.facts.boulder_goals[place.name]["Switch"])
    assert plan[-1].direction.of(plan[-1].square) == (20, 16)
