"""Warps, holes, elevators and map edges, on text maps."""

from cyoa_agent.levels.world.maps import Direction, Location, bearing
from tests.support.text_maps import Drawing, World


def names(world):
    return [way.name for way in world.known.here().exits]


def test_a_door_is_entered_from_beside_it_and_never_walked_through():
    world = World({"Hall": "@1.a", "Cellar": "1."})
    assert world.known.here().exits[world.exit("Cellar")] == {(0, 0): Direction.RIGHT, (2, 0): Direction.LEFT}
    assert world.cost("a") is None


def test_mats_side_by_side_are_one_exit_that_leads_back_outdoors():
    house = Drawing("@... .11.", mats="1", leads_back=True)
    world = World({"House": house, "Town": Drawing(".... ..1.", outdoors=True)})
    assert names(world) == ["Town"]
    assert world.exit("Town").landing == Location(1, (2, 1))
    assert world.known.here().exits[world.exit("Town")] == {(1, 1): Direction.DOWN, (2, 1): Direction.DOWN}


def test_a_mat_is_left_towards_a_carpet_where_the_map_has_them():
    maps = {"Gate": Drawing(".... @1=. .... ....", mats="1"), "Road": "1."}
    assert names(World(maps)) == []
    world = World(maps, carpet_maps=["Gate"], own_carpets={"Gate": [ord("=")]})
    assert world.known.here().exits[world.exit("Road")] == {(1, 1): Direction.RIGHT}


def test_twins_are_numbered_and_told_apart_by_bearing():
    maps = {"Hall": "1@.... ...... ...... .....2", "Cellar": "1..2"}
    exits = World(maps).known.here().exits
    assert {way.name: bearing(way, exits) for way in exits} == {
        "Cellar": "northwestern one",
        "Cellar.2": "southeastern one",
    }
    assert names(World(maps, dead_exits={"Hall": ["Cellar"]})) == ["Cellar.2"]


def test_a_hole_drops_to_its_landing():
    world = World({"Top": "@..a", "Bottom": "...."}, holes={"Top": [[1, 0, "Bottom", 3, 0]]})
    assert (world.exit("Bottom").kind, world.exit("Bottom").landing) == ("hole", Location(1, (3, 0)))
    assert world.cost("a") is None


def test_an_elevator_opens_on_other_floors_only_with_its_key():
    lift = Drawing("@. 1.", mats="1", floors=(("First", 0), ("Second", 0)))
    maps = {"First": "1.", "Second": ".1", "Lift": lift}
    world = World(maps, elevators={"Lift": {"floors": 0, "key": "LiftKey"}})
    assert [world.known.here().is_open(world.exit(name)) for name in names(world)] == [True, False]
    world.ram.key_items = ["LiftKey"]
    assert world.known.here().is_open(world.exit("Second"))


def test_the_safari_gate_is_shut_without_the_fee():
    safari = {"gate": "Gate", "entrance": "Zone", "fee": 500, "zone": ["Zone"]}
    world = World({"Gate": "@1", "Zone": "1."}, safari=safari)
    for world.ram.cash, is_open in ((499, False), (500, True)):
        assert world.known.here().is_open(world.exit("Zone")) == is_open


def test_an_edge_has_an_exit_for_each_pair_of_regions_and_none_into_scenery():
    maps = {"West": "@..P .... #### P... #### ....", "East": "...P .... #### ...P #### ...."}
    world = World(maps, [("West", Direction.RIGHT, "East")])
    assert {way.name: way.squares for way in world.known.here().exits} == {
        "East": ((3, 0), (3, 1)),
        "East.2": ((3, 3),),
    }
    assert world.exit("East.2").landing == Location(1, (0, 3))


def test_an_edge_is_not_crossed_into_a_lane_that_a_person_blocks():
    maps = {"North": "@..P ....", "South": ".#.# P#.# .... ...."}
    assert World(maps, [("North", Direction.DOWN, "South")]).exit("South").squares == ((2, 1),)


def test_a_ledge_on_either_side_of_an_edge_is_jumped():
    joined = [("North", Direction.DOWN, "South")]
    near = World({"North": "@P v#", "South": ".. .P"}, joined).exit("South")
    far = World({"North": "@P .#", "South": "v# .P"}, joined).exit("South")
    assert (near.squares, near.landing.square) == (((0, 0),), (0, 0))
    assert (far.squares, far.landing.square) == (((0, 1),), (0, 1))
