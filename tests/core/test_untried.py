"""What the chapter head says of things not yet tried."""

import pytest

from cyoa_agent.core.obstacle import CUT_OFF, Obstacle, ObstacleKind, Requirement, RequirementKind
from cyoa_agent.core.untried import untried_lines
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Lead, Place, View

TREE = Obstacle(ObstacleKind.TREE, requirement=Requirement(RequirementKind.MOVE, "Cut"))


def blocked(row_id, obstacle):
    return Lead(RowId.parse(row_id), obstacle)


def town(number):
    doors = [
        Lead(RowId.parse(f"go:Shop{number}")),
        Lead(RowId.parse(f"go:Shop{number}.2")),
        blocked(f"go:Wood{number}", TREE),
    ]
    people = [Lead(RowId.parse(f"talk:Neighbour.{twin}")) for twin in range(2, 9)]
    return Place(f"Town{number}", leads=(*doors, blocked("go:Town0", CUT_OFF), *people))


def lines_of(*places, budget=1500):
    return untried_lines(View(places=places), budget)


def test_a_small_world_is_given_in_full_with_the_frontier_first():
    home = Place(
        "Home", leads=(blocked("go:Wood", TREE), Lead(RowId.parse("talk:Mom")), Lead(RowId.parse("go:Yard")))
    )
    assert lines_of(home, Place("Cellar")) == [
        "Ways to somewhere new:",
        "- Home: go:Yard",
        "Blocked:",
        "- Home: go:Wood (needs Cut)",
        "Items and people:",
        "- Home: talk:Mom",
    ]


@pytest.mark.parametrize("budget", [300, 1500])
def test_a_wide_world_keeps_to_its_budget_and_to_what_leads_on(budget):
    old = Place(
        "Old", leads=(Lead(RowId.parse("go:Road"), outdoors=True), Lead(RowId.parse("go:Cave"), opened=True))
    )
    lines = lines_of(old, *map(town, range(100)), budget=budget)
    text = "\n".join(lines)
    assert budget - 60 < len(text) <= budget
    assert lines[1] == "- Old: go:Cave" and "- Old: go:Road" in lines and "- Town99: go:Shop99" in lines
    assert lines[-1] == "In full: /game/world.md" and "Shop99.2" not in text


def test_a_way_into_a_visited_map_counts_only_if_it_may_reach_a_new_part():
    house = Place("House", leads=(Lead(RowId.parse("go:Town.2")),))
    assert "- House: go:Town.2" in lines_of(Place("Town", leads=(blocked("go:House.2", CUT_OFF),)), house)
    assert lines_of(Place("Town", leads=(Lead(RowId.parse("go:House.2")),)), house) == [
        "In full: /game/world.md"
    ]
