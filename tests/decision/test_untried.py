"""What the chapter head says of things not yet tried."""

from cyoa_agent.decision import Lead, Place
from cyoa_agent.decision.obstacle import CUT_OFF, Obstacle, ObstacleKind, Requirement, RequirementKind
from cyoa_agent.decision.untried import MAX_CHARACTERS, untried_lines

TREE = Obstacle(ObstacleKind.TREE, requirement=Requirement(RequirementKind.MOVE, "Cut"))


def blocked(row_id, obstacle):
    return Lead(row_id, str(obstacle), obstacle)


def town(number):
    doors = [Lead(f"go:Shop{number}"), Lead(f"go:Shop{number}.2"), blocked(f"go:Wood{number}", TREE)]
    people = [Lead(f"talk:Neighbour.{twin}") for twin in range(2, 9)]
    return Place(f"Town{number}", leads=(*doors, blocked("go:Town0", CUT_OFF), *people))


def test_a_small_world_is_given_in_full():
    place = Place("Home", leads=(blocked("go:Wood", TREE), Lead("talk:Mom"), Lead("go:Yard")))
    assert untried_lines([place, Place("Cellar")]) == [f"Home: talk:Mom, go:Yard · go:Wood ({TREE})"]


def test_a_wider_world_takes_no_more_room_and_loses_no_exit_or_obstacle():
    for count in (20, 40, 60):
        *lines, rest = untried_lines([town(number) for number in range(count)])
        assert MAX_CHARACTERS - 200 < sum(map(len, lines)) <= MAX_CHARACTERS
        assert "/game/world.md" in rest
        for number, line in enumerate(reversed(lines)):
            assert all(
                word in line for word in (f"Town{number}:", f"Shop{number}", f"Wood{number}", "needs Cut")
            )
        assert len(lines) == count


def test_the_newest_maps_keep_their_ids_and_the_oldest_are_brief():
    lines = untried_lines([town(number) for number in range(100)])
    assert lines[0] == f"Town99: go:Shop99, go:Shop99.2 · go:Wood99 ({TREE}) · go:Town0 ({CUT_OFF})"
    assert lines[-3] == "Town1: Shop1 ×2 · Wood1 (needs Cut)"
