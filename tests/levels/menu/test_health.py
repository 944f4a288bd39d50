"""The thresholds at which the party counts as hurt."""

from types import SimpleNamespace

import pytest

from cyoa_agent.levels.menu.healing import is_fully_healed, problems_of, reason_to_heal


def pokemon(name="Mew", hp=60, pp=20, status=None):
    attack = SimpleNamespace(pp=pp, max_pp=20, move=SimpleNamespace(power=40))
    growl = SimpleNamespace(pp=40, max_pp=40, move=SimpleNamespace(power=0))
    return SimpleNamespace(
        nickname=name, hp=hp, max_hp=60, status=status, is_egg=False, moves=[attack, growl]
    )


def test_problems_are_those_of_the_first_who_can_fight():
    assert problems_of([pokemon(hp=20, pp=9), pokemon("Abra", hp=1)]) == []
    party = [pokemon("Abra", hp=0), pokemon(hp=19, pp=8, status="poison")]
    assert problems_of(party) == ["Abra fainted", "Mew is poisoned", "Mew is low on HP", "Mew is low on PP"]


@pytest.mark.parametrize(
    ("state", "as_lead", "on_the_bench"),
    [
        ({"hp": 24, "pp": 4}, "", ""),
        ({"hp": 15}, "is low on HP", ""),
        ({"hp": 14}, "is low on HP", "is low on HP"),
        ({"pp": 3}, "is low on PP", "is low on PP"),
        ({"status": "sleep"}, "suffers from sleep", ""),
        ({"status": "poison"}, "suffers from poison", "suffers from poison"),
    ],
)
def test_the_lead_is_healed_sooner(state, as_lead, on_the_bench):
    assert reason_to_heal(pokemon(**state), is_lead=True) == as_lead
    assert reason_to_heal(pokemon(**state), is_lead=False) == on_the_bench


def test_any_loss_is_less_than_fully_healed():
    assert is_fully_healed(pokemon())
    assert not any(map(is_fully_healed, [pokemon(hp=59), pokemon(pp=19), pokemon(status="burn")]))
