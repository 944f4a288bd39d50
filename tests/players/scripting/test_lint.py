"""What a script's source shows, in branches that no mock battle reaches."""

import textwrap
from pathlib import Path

import pytest

from battle_sandbox.host import EXAMPLES
from cyoa_agent.players.scripting.check import check
from cyoa_agent.players.scripting.spelling import misspellings
from tests.players.scripting.test_check import ENDING, InProcess
from tests.support.commands import cyoa

NAMES = {
    "species": ["Onix", "MrMime", "Dragonair"],
    "move": ["BodySlam", "Surf"],
    "item": ["Potion", "Awakening", "UltraBall"],
}


def unreached(lines):
    return check(f"if battle.turn == 99:\n{textwrap.indent(lines, '    ')}{ENDING}", InProcess())


@pytest.mark.parametrize(
    ("lines", "error"),
    [
        ("battle.foe.levl", "line 2: foe has no 'levl'; nearest: level"),
        ("foe = battle.foe\nfoe.moves", "line 3: foe has no 'moves'"),
        ("for m in battle.me.moves: m.hp", "move has no 'hp'"),
        ("max(battle.bench, key=lambda m: m.power)", "member has no 'power'"),
        ("next((i for i in battle.bag if i.count), None).level", "item has no 'level'"),
        ("battle.party[0].best_move.against(battle.foe).damage", "move has no 'damage'"),
        ("def rate(move): return move.ko_chanse", "nothing has a field 'ko_chanse'; nearest: ko_chance"),
    ],
)
def test_a_field_that_does_not_exist_keeps_a_script_from_being_armed(lines, error):
    report = unreached(lines)
    assert (report.verdict, error in report.first_error) == ("refused", True)


@pytest.mark.parametrize(
    "lines",
    [
        "[m.hp for m in battle.party] + [m.pp for m in battle.me.moves]",
        "if hasattr(battle.foe, 'mood'): battle.foe.mood",
        "try: battle.foe.mood\nexcept AttributeError: pass",
        "from collections import namedtuple\nnamedtuple('P', 'gain risk')(1, 2).risk",
        "import collections\ncollections.Counter().most_common()",
        "class Plan:\n    def __init__(self): self.gain = 1\nb = battle.best_move\nb = Plan()\nb.gain",
        "battle.foe.species.lower()\nbattle.memory.setdefault('a', []).append(1)\nbattle.party.sort()",
    ],
)
def test_a_field_that_may_exist_is_left_alone(lines):
    assert unreached(lines).errors == {}


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("battle.foe.species == 'Onyx'", "line 2: Red has no species 'Onyx'; nearest: Onix"),
        ("HARD = {'Onix', 'Missingno'}\nbattle.foe.species in HARD", "Red has no species 'Missingno'"),
        ("battle.foe.species == 'mr mime'", "write 'MrMime'"),
        ("battle.fight('Potion')", "Red has no move 'Potion'"),
        ("'Serf' in battle.me.moves", "nearest: Surf"),
        ("[m for m in battle.me.moves if m.name == 'BodySlum']", "nearest: BodySlam"),
        ("for ball in ('UltraBall', 'ultrabal'): battle.has(ball)", "no item 'ultrabal'"),
        ("match battle.foe.species:\n    case 'Onix' | 'Onx': pass", "no species 'Onx'"),
        ("CURES = {'sleep': 'Awakning'}\nbattle.use_item(CURES['sleep'])", "nearest: Awakening"),
        ("battle.fight('body slam')\nbattle.foe == 'ONIX'\nbattle.has('potion')", None),
        ("WEAK = ['Dragon']\nprint('Potions')\nbattle.me.name == 'Onyx'\n'Ball' in battle.bag[0].name", None),
    ],
)
def test_a_misspelt_name_is_named(lines, warning):
    found = list(misspellings(unreached(lines).names, NAMES, "Red"))
    assert [warning in each for each in found] == [True] * bool(warning), found


def test_the_command_checks_names_against_the_cartridge(home):
    Path("mine.py").write_text(f"if battle.turn == 99 and battle.foe.species == 'Nibit': pass{ENDING}")
    result = cyoa("script", "test", "mine.py")
    assert (result.code, "has no species 'Nibit'; nearest: Nibbit" in result.out) == (0, True)


@pytest.mark.acceptance
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_name_only_what_red_has(name, red):
    assert cyoa("script", "test", name, "--rom", red, "--json").json["warnings"] == []
