"""Every shuffle can be finished, by a solver that knows nothing of how it was made."""

import re
from pathlib import Path

import pytest

from cyoa_agent.games.gen1.shuffle import fill
from tests.support import kanto_ground, shuffle_solver
from tests.support.shuffle_solver import Solver, Unfinishable
from tests.support.shuffles import original, shuffled

GAMES = ("red", "blue", "yellow")
SOME_PARTS = [
    ("doors",),
    ("items",),
    ("pokemon",),
    ("doors", "items"),
    ("doors", "pokemon"),
    ("items", "pokemon"),
]


def why_not(name, data, seed=0):
    """Empty if it can be finished."""
    try:
        Solver(data, original(name).data).solve(seed)
    except Unfinishable as why:
        return str(why)
    return ""


def failures(name, seeds, *parts):
    return {seed: why for seed in seeds if (why := why_not(name, shuffled(name, seed, *parts).data, seed))}


def test_the_solver_imports_nothing_of_the_product():
    for module in (kanto_ground, shuffle_solver):
        assert not re.search(r"(from|import) cyoa_agent", Path(module.__file__).read_text())


def test_some_seeds_of_red_can_be_finished():
    assert failures("red", range(5)) == {}


@pytest.mark.acceptance
@pytest.mark.parametrize("name", GAMES)
def test_the_original_can_be_finished_and_so_can_any_parts_of_a_shuffle(name):
    assert why_not(name, original(name).data) == ""
    for number, parts in enumerate(SOME_PARTS):
        assert failures(name, range(2 * number, 2 * number + 2), *parts) == {}


@pytest.mark.soak
@pytest.mark.parametrize(
    ("name", "seeds"), [("red", range(1000)), ("blue", range(1000, 1100)), ("yellow", range(2000, 2200))]
)
def test_every_seed_can_be_finished(name, seeds):
    assert failures(name, seeds) == {}


@pytest.mark.acceptance
@pytest.mark.parametrize(("part", "least"), [("doors", 15), ("items", 12)])
def test_the_solver_rejects_most_shuffles_that_ignore_the_logic(monkeypatch, part, least):
    monkeypatch.setattr(fill, "is_met", lambda need, had: True)
    stuck = failures("red", range(20), part)
    print(f"{part}: {len(stuck)} of 20 rejected")
    assert len(stuck) >= least
    assert all(why.startswith("stuck on map") for why in stuck.values())


@pytest.mark.acceptance
@pytest.mark.parametrize("repair", ["way_back", "guard", "chairman", "escort"])
def test_the_solver_finds_a_seed_that_is_lost_without_each_repair(repair):
    red, rules = original("red"), original("red").profile.shuffle
    places = [rules.escort.map, rules.escort.outside] if repair == "escort" else [rules.repairs[repair][0]]

    def is_lost(seed):
        data = bytearray(shuffled("red", seed).data)
        for place in places:
            data[place : place + 2] = red.data[place : place + 2]
        return why_not("red", bytes(data), seed)

    assert any(map(is_lost, range(80)))
