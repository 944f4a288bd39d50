"""What a shuffle changes in the ROM, and that it never changes again."""

import hashlib
from collections import Counter

import pytest

from cyoa_agent.core.shuffle import Shuffle
from cyoa_agent.games.gen1.shuffle.fill import Dice, Logic, Pool, fill, parse_need
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from tests.support.changed import TEAMS, TEAMS_END, changed_copy, with_starters
from tests.support.shuffles import original, shuffled

PINS = {
    ("red", 1): "4d72ef4e3cf780cf98a2629f46caf8007a743500",
    ("blue", 2): "fe1c3506b24b60b1a408e9dd320cc1dd758d1117",
    ("yellow", 3): "8d106ec6ce6478d0744c0ffc6b7b8d2e1761ce75",
    ("red", 4294967295): "490bf13547ba7d1f953ae92ff2f081cc2d1c8eb1",
    ("red", 5, "doors"): "86082b56935f6a5a59310f20aa134331e360ecb6",
    ("yellow", 6, "items"): "4b58033853908393110f248e2ae82d18d2bb9b10",
    ("blue", 7, "pokemon"): "56921c8150449c897d1669e00324082d787f703b",
}
"""Stored runs hold these. A change that moves a released one needs the old shuffle kept beside the new."""


@pytest.mark.parametrize("wanted", PINS)
def test_a_seed_gives_the_same_cartridge_for_ever(wanted):
    cartridge = shuffled(*wanted)
    assert hashlib.sha1(cartridge.data).hexdigest() == cartridge.shuffle.digest == PINS[wanted]
    assert cartridge.sha1 == original(wanted[0]).sha1


def test_the_dice_are_the_same_on_every_python():
    dice = Dice("shuffle 1")
    assert (dice.shuffled(range(8)), dice.pick(range(1000))) == ([7, 5, 2, 1, 4, 6, 3, 0], 234)


def test_a_key_is_never_behind_its_own_lock():
    spots = {"porch": parse_need(""), "hall": parse_need("Front"), "cellar": parse_need("Front Trap | Spade")}
    logic = Logic([], frozenset(), parse_need("Front Trap Spade"))
    for seed in range(20):
        held = fill(logic, [Pool(["Front", "Trap", "Spade"], spots)], Dice(str(seed)))
        assert [held[spot] for spot in spots] in (
            ["Front", "Trap", "Spade"],
            ["Front", "Spade", "Trap"],
            ["Spade", "Trap", "Front"],
        )
    assert fill(logic, [Pool(["Front"], {"hall": spots["hall"]})], Dice("")) is None


def doors(cartridge):
    return [(warp.map, warp.index) for name in cartridge.map_ids for warp in cartridge.map(name).warps]


def items(cartridge):
    balls = [obj.item for name in cartridge.map_ids for obj in cartridge.map(name).objects if obj.item]
    return [*balls, *(cartridge.data[place] for place, _ in cartridge.profile.shuffle.gifts.values())]


def pokemon(cartridge):
    """Each wild one's level and species, and then the bytes of Red's teams."""
    tables = [table[1:] for number in cartridge.map_ids.values() for table in cartridge.wild_pokemon(number)]
    return b"".join(tables), cartridge.data[TEAMS:TEAMS_END]


@pytest.mark.parametrize("part", [doors, items, pokemon])
def test_one_part_leaves_the_others_alone(part):
    red, copy = original("red"), shuffled("red", 3, part.__name__)
    assert [each for each in (doors, items, pokemon) if each(copy) != each(red)] == [part]
    assert Counter(items(copy)) == Counter(items(red))


def test_pokemon_keep_their_levels_and_about_their_strength():
    red, copy = original("red"), shuffled("red", 4)
    (wild, teams), (new_wild, new_teams) = pokemon(red), pokemon(copy)
    assert wild[::2] == new_wild[::2]
    pairs = [*zip(wild[1::2], new_wild[1::2], strict=True)]
    for team, new in zip(teams.split(b"\0")[:-1], new_teams.split(b"\0")[:-1], strict=True):
        step = 2 if team[0] == 0xFF else 1
        assert (team[0], team[1::2] * (step - 1)) == (new[0], new[1::2] * (step - 1))
        pairs += zip(team[step::step], new[step::step], strict=True)
    ratios = [sum(red.species[b].base.values()) / sum(red.species[a].base.values()) for a, b in pairs]
    assert sum(0.85 < ratio < 1.15 for ratio in ratios) > 0.9 * len(pairs)
    assert 0.97 < sum(ratios) / len(ratios) < 1.03
    assert sum(a != b for a, b in pairs) > 0.8 * len(pairs)
    assert not {red.species[b].number for _, b in pairs} & {144, 145, 146, 150, 151}


@pytest.mark.parametrize("name", ["red", "yellow"])
def test_each_false_receipt_is_printed_from_one_place(name):
    """So that replacing the command wherever its bytes are found changes nothing else."""
    rom = original(name)
    for text in rom.profile.shuffle.false_receipts:
        assert rom.data.count(bytes([0x17, text % 256, 0x40 + text // 256 % 0x40, text // 0x4000])) == 1


def test_a_record_that_does_not_match_is_refused():
    with pytest.raises(UserError, match="shuffle 1 does not give the cartridge that was recorded"):
        original("red").with_shuffle(Shuffle(seed=1, digest="0" * 40))


def test_a_randomised_cartridge_is_refused(red, tmp_path):
    changed = changed_copy(red, tmp_path / "random.gb", *with_starters(red, "Mew", "Onix", "Jynx"))
    with pytest.raises(UserError, match="cannot be shuffled; give an original Red, Blue or Yellow"):
        load_cartridge(changed).with_shuffle(Shuffle(seed=1))
