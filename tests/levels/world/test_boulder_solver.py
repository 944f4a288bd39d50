"""The boulder solver and the switches that boulders press, on text maps."""

import random
from collections import deque

from cyoa_agent.levels.facts import BoulderGoal
from cyoa_agent.levels.world.maps import DIRECTIONS, Direction
from cyoa_agent.levels.world.puzzles import after_pushes, clearing_plans, goal_move, open_goals, plan_to_goal
from tests.support.text_maps import Drawing, World

OFF = frozenset()


def fewest_pushes(floor, player, boulder, goal):
    """A breadth-first search over single steps, in which only a push costs anything."""
    queue, seen = deque([(0, player, boulder)]), set()
    while queue:
        pushes, player, boulder = queue.popleft()
        if boulder == goal:
            return pushes
        if (player, boulder) not in seen:
            seen.add((player, boulder))
            for way in DIRECTIONS:
                if way.of(player) == boulder and way.of(boulder) in floor:
                    queue.append((pushes + 1, boulder, way.of(boulder)))
                elif way.of(player) in floor - {boulder}:
                    queue.appendleft((pushes, way.of(player), boulder))
    return None


def test_plans_are_legal_and_as_short_as_a_plain_search_finds_on_random_floors():
    dice, solved = random.Random(1), 0
    for _ in range(120):
        floor = {(x, y) for x in range(6) for y in range(6) if dice.random() < 0.85}
        player, boulder, goal = dice.sample(sorted(floor), 3)
        drawn = dict.fromkeys(floor, ".") | {player: "@", boulder: "B"}
        text = "\n".join("".join(drawn.get((x, y), "#") for x in range(6)) for y in range(6))
        layout = World(text, moves=["Strength"]).known.here()
        plan = plan_to_goal(layout, player, BoulderGoal(at=goal))
        assert (plan and len(plan)) == fewest_pushes(floor, player, boulder, goal), (text, goal)
        for push in plan or ():
            assert layout.distances_from(player).reached & layout.terrain.bit(push.stand), (text, goal)
            assert push.square == boulder and push.direction.of(boulder) in floor, (text, goal)
            layout, player, boulder = after_pushes(layout, (push,)), push.stand, push.direction.of(boulder)
        if plan:
            assert boulder == goal
            solved += 1
    assert 20 < solved < 100


def test_one_boulder_is_moved_aside_to_get_at_another():
    world = World("#.#### #B.B.a #@####", moves=["Strength"])
    plan = plan_to_goal(world.known.here(), (1, 2), BoulderGoal(at=world.square("a")))
    assert [(push.boulder, push.direction) for push in plan] == [
        ("Boulder", Direction.UP),
        ("Boulder.2", Direction.RIGHT),
        ("Boulder.2", Direction.RIGHT),
    ]


def test_a_boulder_does_not_cross_a_tile_that_stops_it():
    goal = BoulderGoal(at=(3, 0))
    assert len(plan_to_goal(World("@B,.").known.here(), (0, 0), goal)) == 2
    assert plan_to_goal(World("@B,.", boulder_stops=[ord(",")]).known.here(), (0, 0), goal) is None


def test_a_boulder_is_cleared_from_the_way_to_an_exit_and_is_back_after_leaving():
    layout = World({"Cave": "@B.. ##.# ##1#", "Out": "1."}, moves=["Strength"]).known.here()
    [plan] = clearing_plans(layout, (0, 0))
    pushed = after_pushes(layout, plan)
    assert pushed.state.boulders == (("Boulder", (3, 0)),)
    assert pushed.with_boulders_back().state.boulders == (("Boulder", (1, 0)),)


def test_a_boulder_on_a_switch_opens_its_gate():
    world = World(
        Drawing("@B.. G### a###", gate={"opened_by": "plate"}),
        moves=["Strength"],
        switches={"plate": {"flag": (1, 1), "reset_on": []}},
        boulder_goals={"Room": {"Switch": {"at": (3, 0), "throws": "plate"}}},
    )
    layout = world.known.here()
    [goal] = open_goals(layout, OFF).values()
    move = goal_move(layout, (0, 0), OFF, goal)
    assert world.cost("a") is None
    assert move.layout.distances_from(move.square).reached & layout.terrain.bit(world.square("a"))
    assert (move.switches_on, open_goals(move.layout, move.switches_on)) == ({"plate"}, {})
    assert world.route("a") is None, "a route uses only the switches that the player has turned on before"
    world.ram.flags.add((1, 1))
    world.known.note_here()
    world.ram.flags.clear()
    assert [len(leg.puzzle_move.pushes) for leg in world.route("a").legs] == [2]


def test_a_hole_takes_its_boulder_which_then_shows_on_the_floor_below():
    world = World(
        {"Top": "@B..", "Bottom": "..B."},
        holes={"Top": [[3, 0, "Bottom", 0, 0]]},
        switches={"fallen": {"flag": (1, 1), "reset_on": [], "shows": {"Bottom": "Boulder"}}},
        boulder_goals={"Top": {"Hole": {"at": (3, 0), "throws": "fallen", "takes": "Boulder"}}},
    )
    layout, below = world.known.here(), world.cartridge.map("Bottom")
    move = goal_move(layout, (0, 0), OFF, open_goals(layout, OFF)["Hole"])
    assert move.layout.state.boulders == ()
    assert world.known.remembered(below, OFF, 0, OFF).state.boulders == ()
    assert world.known.remembered(below, OFF, 0, move.switches_on).state.boulders == (("Boulder", (2, 0)),)
