import pytest

from cyoa_agent.runs.settings import RunOverrides
from cyoa_agent.store.schema import CartridgeInfo, RunSettings
from cyoa_agent.support.errors import UserError

GAME = CartridgeInfo(name="game", title="Game", sha1="", path="", milestones=["start", "end"])
UNKNOWN = GAME.model_copy(update={"milestones": []})
INHERITED = RunSettings(player="random", until="end", max_turns=9, base_url="http://host/v1")


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ({"max_turns": None, "until": None}, {}),
        ({"max_turns": " None", "until": "none"}, {"max_turns": None, "until": None}),
        ({"base_url": "none", "max_cost": "NONE"}, {"base_url": None, "max_cost": None}),
        ({"max_turns": " 010 ", "max_cost": " $2.50"}, {"max_turns": 10, "max_cost": 2.5}),
        ({"player": "Greedy", "until": "START"}, {"player": "greedy", "until": "start"}),
    ],
)
def test_only_what_was_given_changes(typed, changes):
    assert RunOverrides.parse(**typed).apply(INHERITED, GAME) == INHERITED.model_copy(update=changes)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"max_turns": "2.5"}, "--max-turns cannot be '2.5'; give a whole number from 0 up"),
        ({"max_cost": "nan"}, "--max-cost cannot be 'nan'; give a number of dollars"),
        ({"seed": "1.5"}, "a whole number"),
        ({"base_url": "http://me:key@host"}, "cannot hold a password"),
    ],
)
def test_a_mistake_names_its_option(typed, message):
    with pytest.raises(UserError, match=message):
        RunOverrides.parse(**typed)


def test_a_cartridge_with_no_milestones_has_no_end_and_no_walkthrough():
    assert RunOverrides.parse(player="random").new_settings(UNKNOWN).until is None
    with pytest.raises(UserError, match="has no walkthrough"):
        RunOverrides.parse().new_settings(UNKNOWN)
    assert RunOverrides.parse(player="random", patience=5).new_settings(UNKNOWN).patience == 5
