"""Routes between maps, and what the player remembers of them, on text maps."""

from cyoa_agent.levels.world.maps import Direction, Location
from tests.support.text_maps import Drawing, World

WARP = 5
"""The cost of taking a warp, after the walk to the square beside it."""
TWO_WAYS = {"Home": "1@.....2", "Short": "1..3", "Long": "2......4", "Goal": "3.a..4"}


def exits_taken(route):
    return [leg.way.name for leg in route.legs]


def test_a_search_widens_until_it_has_the_cheapest_way():
    maps = {
        "Start": "1@2",
        "Near": f"1{'.' * 700}3",
        "Far": f"2{'.' * 300}4",
        "Next": f"4{'.' * 300}5",
        "Goal": "3a5",
    }
    world = World(maps).visit(*maps)
    route = world.route("a")
    assert (exits_taken(route), route.cost) == (["Far", "Next", "Goal"], 3 * WARP + 2 * 300 + 1)
    assert world.route("a", max_cost=route.cost) == route
    assert world.route("a", max_cost=route.cost - 1) is None


def test_a_target_on_the_same_map_needs_no_legs():
    assert World("@..a").route("a") == ([], 3)


def test_a_route_takes_the_cheapest_way_through_visited_maps():
    world = World(TWO_WAYS).visit("Goal")
    assert world.route("a") is None
    route = world.visit("Long").route("a")
    assert (exits_taken(route), route.cost) == (["Long", "Goal"], 5 + WARP + 6 + WARP + 3)
    route = world.visit("Short").route("a")
    assert (exits_taken(route), route.cost) == (["Short", "Goal"], WARP + 2 + WARP + 2)
    assert world.route("a", max_cost=route.cost - 1) is None
    assert exits_taken(world.route("a", start=Location(2, (1, 0)))) == ["Goal"]
    assert sorted(world.router.landings(3)) == [(0, 0), (5, 0)]


def test_a_landmark_is_known_from_its_door():
    assert exits_taken(World({"Town": "@1", "Center": "1a"}, landmarks=["Center"]).route("a")) == ["Center"]


def test_an_exit_where_the_player_was_turned_back_is_a_last_resort_at_its_true_cost():
    world = World(TWO_WAYS).visit("Short", "Goal")
    home, short, cost = world.ram.map(), world.exit("Short"), world.route("a").cost
    world.known.note_refused(home, short)
    assert (exits_taken(world.route("a")), world.route("a").cost) == (["Short", "Goal"], cost)
    assert exits_taken(world.visit("Long").route("a")) == ["Long", "Goal"]
    assert world.known.is_refused(home, short)
    world.ram.key_items = ["Tea"]
    assert not world.known.is_refused(home, short), "the guard may think again"
    world.known.note_taken(home, short)
    assert exits_taken(world.route("a")) == ["Short", "Goal"]


def test_a_route_crosses_an_edge_but_does_not_climb_back_up_a_ledge():
    world = World({"West": "@..P b...", "East": ".>.a .>.P"}, [("West", Direction.RIGHT, "East")]).visit(
        "East"
    )
    assert exits_taken(world.route("a")) == ["East"]
    assert world.route("b", start=world.location("a")) is None


def test_fly_is_used_outdoors_when_it_is_known_and_allowed():
    maps = {"Here": Drawing("f@", outdoors=True), "There": Drawing("a..f", outdoors=True)}
    assert World(maps).visit("There").route("a") is None
    world = World(maps, moves=["Fly"]).visit("There")
    route = world.route("a")
    assert (route.jumps, route.legs[0].landing, route.cost) == (["Fly"], Location(1, (3, 0)), 43)
    assert world.route("a", jumps=()) is None


def test_a_detour_comes_back_to_another_part_of_the_map_by_exits_already_taken():
    world = World({"Road": "@1#2a.", "Tunnel": "1..2"}).visit("Tunnel")
    assert world.router.detours() == []
    world.known.note_tried(world.cartridge.map("Road"), "go:Tunnel")
    world.known.note_tried(world.cartridge.map("Tunnel"), "go:Road.2")
    [detour] = world.router.detours()
    assert (detour.through, detour.region.square, detour.cost) == ("Tunnel", (3, 0), WARP + 2 + WARP)


def test_taking_an_exit_also_marks_the_way_back_as_tried():
    world = World(TWO_WAYS)
    home, short = world.ram.map(), world.exit("Short")
    world.ram.location = short.landing
    world.known.note_taken(home, short)
    assert (world.known.tried(home), world.known.tried(world.ram.map())) == (["go:Short"], ["go:Home"])
    assert world.known.last_square(home) == (1, 0)


def mansion(reset_on):
    """A lever on one floor opens a gate on another. The player has pressed it before, and it is off."""
    world = World(
        {"Hall": "L@.1", "Vault": Drawing("1.Ga", gate={"opened_by": "statue"})},
        switches={"statue": {"flag": (1, 1), "reset_on": reset_on}},
        levers={"Lever": "statue"},
    ).visit("Vault")
    assert world.route("a") is None
    world.ram.flags.add((1, 1))
    world.known.note_here()
    world.ram.flags.clear()
    return world


def test_a_route_presses_a_known_lever_unless_the_switch_resets_on_the_way():
    press, walk = mansion(reset_on=[]).route("a").legs
    assert (press.puzzle_move.lever.name, walk.way.name) == ("Lever", "Vault")
    assert mansion(reset_on=["Vault"]).route("a") is None


def test_an_opened_gate_is_remembered_and_a_cut_tree_grows_back():
    for text, passable in (("1.Ga", True), ("1.Ta", False)):
        world = World({"Hall": "@1", "Yard": text})
        world.ram.changed_blocks["Yard"] = bytes([0, 2])  # Block 2 is the second with its obstacle gone.
        assert (world.visit("Yard").route("a") is not None) == passable
        world.ram.location = Location(1, (1, 0))
        assert world.cost("a") == 2


def test_a_current_bars_water_and_sweeps_a_landing_away_until_it_is_calmed():
    current = {"calmed_by": [(1, 1)], "bars": [(2, 0)], "catches": [(0, 0)], "to": ["Below", 1, 0]}
    world = World(
        {"Top": "@1", "River": "1~~a", "Below": ".."}, moves=["Surf"], currents={"River": [current]}
    )
    world.visit("River", "Below")
    assert world.known.landing(world.exit("River")) == Location(2, (1, 0))
    assert world.route("a", start=Location(1, (1, 0))) is None
    world.ram.flags.add((1, 1))
    assert exits_taken(world.route("a")) == ["River"]
