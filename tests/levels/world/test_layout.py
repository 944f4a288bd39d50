"""Walking within one map, on text maps."""

import random

import pytest

from cyoa_agent.levels.world.maps import Direction
from tests.support.text_maps import Drawing, World

PRICES = {".": 1, "@": 1, ",": 2, "~": 14, "T": 20}
COMPASS = {"v": (0, 1), "^": (0, -1), "<": (-1, 0), ">": (1, 0)}


def steps_by_the_rules(grid, x, y, moves):
    """Where one press leads and what it costs, worked out square by square."""
    here = grid[x, y]
    for arrow, (dx, dy) in COMPASS.items():
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        there = grid.get(ahead, "#")
        if there in ".@,":
            yield ahead, PRICES[there]
        elif there == "~" and here == "~":
            yield ahead, 1
        elif (there == "~" and "Surf" in moves) or (there == "T" and here != "~" and "Cut" in moves):
            yield ahead, PRICES[there]
        elif there == arrow and here in ".@," and grid.get(beyond, "#") in ".@,":
            yield beyond, 2


def costs_by_the_rules(grid, start, moves):
    costs, queue = {start: 0}, [start]
    for square in queue:
        for to, price in steps_by_the_rules(grid, *square, moves):
            if costs[square] + price < costs.get(to, 10_000):
                costs[to] = costs[square] + price
                queue.append(to)
    return costs


@pytest.mark.parametrize("moves", [(), ("Cut",), ("Surf",), ("Cut", "Surf")], ids=str)
def test_costs_and_paths_agree_with_a_plain_search_on_random_maps(moves):
    dice, reached = random.Random(str(moves)), 0
    for _ in range(25):
        grid = {(x, y): dice.choice("........,,##~~Tv<>P") for y in range(8) for x in range(10)}
        start = dice.choice(list(grid))
        grid[start] = "@"
        text = "\n".join("".join(grid[x, y] for x in range(10)) for y in range(8))
        layout, expected = World(text, moves=moves).known.here(), costs_by_the_rules(grid, start, moves)
        distances = layout.distances_from(start)
        for square in grid:
            found = distances.nearest(layout.terrain.bit(square))
            assert (found and found[0]) == expected.get(square), (text, square)
        for square, cost in expected.items():
            at, spent = start, 0
            for _, bit in distances.path(layout.terrain.bit(square)):
                spent += dict(steps_by_the_rules(grid, *at, moves))[layout.terrain.square(bit)]
                at = layout.terrain.square(bit)
            assert (at, spent) == (square, cost), text
        reached += len(expected)
    assert reached > 500


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        pytest.param("@>a.", 2, id="down a ledge"),
        pytest.param("a>@.", None, id="up a ledge"),
        pytest.param("@>Pa", None, id="onto a person below a ledge"),
        pytest.param("@W.a", 3, id="through a walker, who will move"),
        pytest.param("@^.a", None, id="onto high ground"),
        pytest.param("@,^,a", 6, id="onto high ground from a tile that allows it"),
        pytest.param("#@ a#", None, id="round the map's edge"),
        pytest.param("@,,,,a ......", 7, id="round grass"),
    ],
)
def test_a_walk_costs(text, cost):
    assert World(text).cost("a") == cost


def test_a_field_move_needs_its_badge():
    world = World("@T.a", moves=["Cut"])
    assert (world.cost("a"), world.known.field_move_user("Cut")) == (22, 0)
    world.ram.won = ("Boulder",)
    assert (world.cost("a"), world.known.field_move_user("Cut")) == (None, None)
    assert world.known.missing_badge("Cut") == "Cascade"


def test_nobody_surfs_while_the_bicycle_is_forced():
    world = World("@~~a", moves=["Surf"])
    assert world.cost("a") == 16
    world.ram.flags.add("forced_bike")
    assert world.cost("a") is None


def test_a_locked_door_needs_the_key():
    world = World("@D.a")
    assert world.cost("a") is None
    world.ram.key_items = ["CardKey"]
    assert world.cost("a") == 10


def test_a_spinner_carries_the_player_through_the_next_one_and_never_back():
    world = World(Drawing("@s.a #### ..t. #### .eb.", spinners={"s": "t", "t": "e"}))
    assert [world.cost(letter) for letter in "steab"] == [None, None, 6, None, 7]


def test_a_teleport_pad_leads_to_its_twin():
    assert World("@1#1a.").cost("a") == 7


def test_a_path_goes_round_squares_to_avoid():
    layout = World("@W.. ....").known.here()
    path = layout.distances_from((0, 0), avoid=[(1, 0)]).path(layout.terrain.bit((2, 0)))
    assert [layout.terrain.square(bit) for _, bit in path] == [(0, 1), (1, 1), (2, 1), (2, 0)]


@pytest.mark.parametrize(
    ("text", "passed"),
    [
        ("@T.~.a", ["no Cut", "no Surf"]),
        ("@D.P.a", ["no unlock", "blocked"]),
        ("a.>@", ["uphill"]),
        ("@.T. .##. .G.a", ["gate"]),
    ],
)
def test_the_likeliest_blocked_path_names_what_it_passes(text, passed):
    world = World(text)
    layout = world.known.here()
    path = layout.distances_past_obstacles(world.square("@")).path(layout.terrain.bit(world.square("a")))
    assert [rule.kind for rule, _ in path if rule.kind != "walk"] == passed


def test_a_person_is_spoken_to_over_a_counter_and_a_lever_only_from_its_side():
    layout = World(".... @=P. .... ..L. ....", used_facing={"Lever": ["up"]}).known.here()
    person, lever = layout.map.objects
    assert layout.beside(person, person.square)[0, 1] is Direction.RIGHT
    assert layout.beside(lever, lever.square) == {(2, 4): Direction.UP}
