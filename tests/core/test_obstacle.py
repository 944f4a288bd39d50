"""An obstacle's sentence, and its summary."""

from dataclasses import replace
from itertools import permutations

import pytest

from cyoa_agent.core.obstacle import Obstacle, ObstacleKind, Requirement, RequirementKind

Kind = ObstacleKind
TREE = Obstacle(Kind.TREE, requirement=Requirement(RequirementKind.MOVE, "Cut"))
WATER = Obstacle(Kind.WATER, requirement=Requirement(RequirementKind.BADGE, "Surf", "Soul"))
SENTENCES = {
    Obstacle(Kind.CUT_OFF): "cut off from here",
    Obstacle(Kind.LEDGE): "one-way ledge",
    Obstacle(Kind.DETOUR, "Gate"): "go round by Gate",
    TREE: "a tree blocks the way; needs Cut",
    WATER: "across water; Surf needs the Soul Badge",
    replace(WATER, requirement=Requirement(RequirementKind.OTHER_PLACE, "Surf")): (
        "across water; Surf cannot be used here"
    ),
    Obstacle(Kind.WATERFALL, requirement=Requirement(RequirementKind.MOVE, "Waterfall")): (
        "up a waterfall; needs Waterfall"
    ),
    Obstacle(Kind.ROCK, requirement=Requirement(RequirementKind.MOVE, "RockSmash")): (
        "a cracked rock blocks the way; needs RockSmash"
    ),
    Obstacle(Kind.CURRENT): "the current is too strong",
    Obstacle(Kind.LOCKED_DOOR, requirement=Requirement(RequirementKind.KEY, "CardKey")): (
        "a locked door; needs the CardKey"
    ),
    Obstacle(Kind.LOCKED_ELEVATOR): "the panel needs a key",
    Obstacle(Kind.SPRITE, "Rocket.2"): "Rocket.2 is in the way",
    Obstacle(Kind.BOULDER): "a boulder blocks the way",
    Obstacle(Kind.BOULDER, requirement=Requirement(RequirementKind.MOVE, "Strength")): (
        "a boulder blocks the way; needs Strength"
    ),
    Obstacle(Kind.PUSHABLE_BOULDER, "Boulder.3"): "a boulder blocks the way; see push:Boulder.3",
    Obstacle(Kind.UNPUSHABLE_BOULDER): "a boulder blocks the way; it cannot be pushed aside from here",
    Obstacle(Kind.STUCK_BOULDER): "the boulder is stuck; leaving this floor puts it back",
    Obstacle(Kind.TURNED_BACK): "turned back",
    Obstacle(Kind.CLOSED, description="a shut gate is in the way"): "a shut gate is in the way",
    Obstacle(Kind.CLOSED, description="the fee is ₽500", hint="you have nothing to sell; trainers pay"): (
        "the fee is ₽500; you have nothing to sell; trainers pay"
    ),
}


def test_every_kind_has_a_sample():
    assert {obstacle.kind for obstacle in SENTENCES} == set(ObstacleKind)


@pytest.mark.parametrize(("obstacle", "sentence"), SENTENCES.items(), ids=SENTENCES.values())
def test_an_obstacle_has_its_sentence(obstacle, sentence):
    assert str(obstacle) == sentence


def test_two_obstacles_on_one_path_are_told_in_order():
    for first, second in permutations(SENTENCES, 2):
        sentence = f"{SENTENCES[first]}; then {SENTENCES[second]}"
        assert str(replace(first, then=second)) == sentence


@pytest.mark.parametrize(
    ("obstacle", "summary"),
    [
        (Obstacle(Kind.CUT_OFF), "cut off"),
        (Obstacle(Kind.LEDGE, then=TREE), "needs Cut"),
        (replace(TREE, then=WATER), "needs Cut, Surf needs the Soul Badge"),
        (replace(WATER, requirement=Requirement(RequirementKind.OTHER_PLACE, "Surf")), "across water"),
        (Obstacle(Kind.STUCK_BOULDER), "the boulder is stuck"),
        (Obstacle(Kind.CLOSED, description="the fee is ₽500", hint="sell a Potion"), "the fee is ₽500"),
    ],
)
def test_a_summary_says_what_to_get_or_else_what_is_in_the_way(obstacle, summary):
    assert obstacle.summary() == summary
