"""Which row the walkthrough takes for several steps, and how it finds its step again."""

import pytest

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import Lead, Place, View
from cyoa_agent.players.walkthrough.plan import _steps
from cyoa_agent.players.walkthrough.player import step_after, travel_row

TO_THE_GYM = _steps("Center", ["heal", "go:Town", "go:Gym", "talk:Leader"])
THROUGH_A_CAVE = _steps("Road", ["go:Cave", "go:Below", "go:Cave.2", "go:Road.2", "read"])


def standing(place, *new_rows, leads=()):
    places = (Place("Town", leads=tuple(Lead(RowId.parse(lead)) for lead in leads)), Place(place))
    rows = tuple(Row(*row.split(":"), figures={"new": True}) for row in new_rows)
    return Decision("overworld", View(place=place, places=places), rows)


def test_healing_the_way_there_and_a_talk_are_one_row():
    assert travel_row(TO_THE_GYM, 0, standing("Mart", leads=["go:Gym"])) == ("travel", "heal, Gym/Leader", 3)


def test_travel_is_not_left_to_choose_between_two_doors():
    assert travel_row(TO_THE_GYM, 0, standing("Mart", leads=["go:Gym", "go:Gym.2"])) == (
        "travel",
        "heal, Town",
        1,
    )


def test_new_exits_in_a_row_are_left_to_onward():
    assert travel_row(THROUGH_A_CAVE, 0, standing("Road", "go:Cave")) == ("onward", "Cave", 0)
    assert travel_row(THROUGH_A_CAVE, 3, standing("Cave", "go:Road.2")) is None


@pytest.mark.parametrize(
    ("place", "row", "done", "step"),
    [
        ("Road", "go:Cave", False, 0),
        ("Cave", "go:Below", False, 1),
        ("Cave", "go:Road.2", False, 3),
        ("Road", "read", True, 4),
        ("Elsewhere", "read", True, 1),
    ],
)
def test_the_step_follows_from_where_it_stopped(place, row, done, step):
    assert step_after(THROUGH_A_CAVE, 0, 0, done, standing(place, row)) == step
