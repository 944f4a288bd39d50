"""A changed Red or Blue: which are played at the menu level, and that every fact comes from their tables."""

import hashlib

import pytest

from cyoa_agent import Game
from cyoa_agent.games.gen1.changed import map_digest, name_digest, what_differs
from cyoa_agent.games.gen1.profile.loader import known_versions, load_profile
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from tests.support.battles import battle, foe_hp, poke, row
from tests.support.changed import (
    BASE_STATS,
    MOVES,
    TEAMS,
    TMS,
    changed_copy,
    shuffled,
    species_id,
    with_starters,
)
from tests.support.scenes import MART_SCENE, mon, play, scene, write

FINGERPRINTED = [profile for profile in map(load_profile, known_versions()) if profile.fingerprint]
TYPE_CHART, HIGH_CRITICAL, MOVE_NAMES, SPECIES_NAMES, TRAINER_NAMES = (
    0x3E474,
    0x3E08E,
    0xB0000,
    0x1C21E,
    0x399FF,
)
ROUTE_1_GRASS, PALLET_BLOCKS, ITEM_NAMES = 0xD0DF, 0x182FD, 0x472B
FIRE, ROCK, PRINT_LETTER_DELAY = 0x14, 0x05, 0x38D3


def letters(word):
    return [0x80 + ord(letter) - ord("A") for letter in word]


@pytest.fixture
def change(red, tmp_path):
    return lambda *writes: changed_copy(red, tmp_path / "changed.gb", *writes)


@pytest.mark.parametrize("profile", FINGERPRINTED, ids=lambda profile: profile.name)
def test_every_hook_is_in_a_routine_of_the_fingerprint(profile):
    spans = [range(each.start, each.start + each.size) for each in profile.fingerprint.routines.values()]
    outside = [
        role for role, places in profile.hooks.items() for at in places if not any(at in s for s in spans)
    ]
    assert not outside, "generate the profile's addresses again"


@pytest.mark.parametrize("version", ["red", "blue", "yellow"])
def test_the_fingerprint_is_the_originals(request, version):
    cartridge = load_cartridge(request.getfixturevalue(version))
    known = cartridge.profile.fingerprint
    for name, routine in (known.routines | known.arithmetic).items():
        assert (name, hex(routine.digest)) == (name, hex(known.digest(routine, cartridge.data)))
    assert (hex(known.maps), hex(known.names)) == (
        hex(map_digest(cartridge)),
        hex(name_digest(cartridge, known)),
    )
    assert (what_differs(cartridge.data, cartridge.profile), cartridge.changed_arithmetic) == ("", {})
    assert not cartridge.changed_from


@pytest.mark.parametrize("version", ["red", "blue"])
def test_a_shuffled_cartridge_is_accepted_and_said_to_be_changed(request, tmp_path, version):
    rom = request.getfixturevalue(version)
    path = changed_copy(rom, tmp_path / "shuffled.gbc", *shuffled(rom, 1))
    cartridge, sha1 = load_cartridge(path), hashlib.sha1(path.read_bytes()).hexdigest()
    cartridge.check_level("menu")
    assert (cartridge.sha1, cartridge.changed_from) == (sha1, load_cartridge(rom).sha1)
    assert cartridge.edition.name == f"{version}-{sha1[:8]}"
    assert f"changed Pokémon {version.title()}, SHA-1 {sha1}" in cartridge.edition.notice


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ((0x3AC2, [0]), "HandleMenuInput_"),
        ((0x3AC2 + 150, [0xC9]), "HandleMenuInput_"),
        ((0x3E3F8, [0, 0x7F]), "the place of the table type_chart"),
        ((PALLET_BLOCKS, [1]), "the layout of its maps"),
        ((0x01AE, [0xFF, 0x7F]), "the layout of its maps"),
        ((MOVES + 1, [0xEE]), "moves that cannot be read"),
        ((BASE_STATS + 15, [0xEE]), "species that cannot be read"),
        ((BASE_STATS + 6, [0x40]), "unknown types"),
        ((ITEM_NAMES, letters("X")), "the names of items"),
        ((TMS + 50, [1]), "field moves"),
        ((0x1D10E, [0x1F]), "a starter"),
        ((0x1D10E, [0x15]), "a starter for which the rival has no team"),
        ((ROUTE_1_GRASS + 2, [0x1F]), "wild Pokémon"),
        ((TEAMS + 1, [0x1F]), "trainers' Pokémon"),
    ],
)
def test_a_refusal_gives_the_hash_and_what_differs(change, edit, named):
    path = change(edit)
    cartridge = load_cartridge(path)
    with pytest.raises(UserError) as refusal:
        cartridge.check_level("menu")
    for words in (hashlib.sha1(path.read_bytes()).hexdigest(), named, "--assist buttons"):
        assert words in str(refusal.value)
    cartridge.check_level("buttons")


def test_the_original_is_found_before_a_changed_copy(red, tmp_path, monkeypatch):
    monkeypatch.setattr("cyoa_agent.games.identify.rom_folder", lambda: tmp_path)
    monkeypatch.delenv("CYOA_ROM", raising=False)
    changed_copy(red, tmp_path / "a.gb", (TMS, [1]))
    changed_copy(red, tmp_path / "z.gb")
    assert [load_cartridge(named).path.name for named in (None, "red", "a")] == ["z.gb", "z.gb", "a.gb"]


@pytest.mark.parametrize("names", [("Onix", "Mew", "Jynx"), ("Onix", "Onix", "Jynx")])
def test_the_starters_on_offer_are_those_given(red, change, names):
    with Game.open(change(*with_starters(red, *names))) as game:
        play(game, "2", "2", "go:RedsHouse1F", "go:PalletTown", "go:Route1")
        offered = {each.target: each.label for each in game.decision().rows if each.verb == "starter"}
        assert list(offered) == list(dict.fromkeys(names))
        assert offered["Jynx"].startswith("Ice/Psychic")
        assert game.choose("starter:Jynx").status != "failed"
        game.choose(game.decision().rows[0].id, "ADA" if game.decision().rows[0].value else None)
        assert [member.species for member in game.decision().view.party] == ["Jynx"]


def test_figures_and_the_dex_follow_the_tables(red, change):
    """Pound becomes a high-critical Fire move called Flame, Rattata a Rock type, and Fire beats Rock."""
    chart = load_cartridge(red).type_chart
    rom = change(
        (MOVES + 2, [90, FIRE, 255, 7]),
        (MOVE_NAMES, letters("FLAME")),
        (HIGH_CRITICAL, [1]),
        (BASE_STATS + 28 * 18 + 1, [250, 5, 5, 5, 200, ROCK, ROCK]),
        (TYPE_CHART + 3 * chart.index((FIRE, ROCK, 5)) + 2, [20]),
        (TMS, [1]),
    )
    with battle(rom, "Rattata", 50, "Splash", party=[mon("Mewtwo", 40, "Flame")], bag={"TM01": 1}) as game:
        view, before = game.decision().view, foe_hp(game)
        stated = view.battle.attacks[0][0]
        assert (view.battle.foe.types, stated.effectiveness, stated.move.power) == (("Rock",), 2, 90)
        assert ("Fire", "Rock", 2) in view.dex.type_chart
        assert next(each for each in view.dex.species if each.name == "Rattata").base_stats["hp"] == 250
        assert "teaches Flame" in str(next(each for each in view.dex.items if each.name == "TM01"))
        assert "Critical" in " ".join(speech.text for speech in game.choose("fight:Flame").heard)
        assert stated.min_damage <= before - foe_hp(game) <= stated.max_damage


def test_a_pokemon_is_one_time_by_its_place_and_uncatchable_by_the_rom(red, change):
    pidgey = species_id(red, "Pidgey")
    rom = change((0x1E415, [pidgey]), (0xD6F4, [pidgey]), (SPECIES_NAMES + 10 * 0x4A, letters("ZZ")))
    facts = {}
    for species, place in [("Pidgey", "PowerPlant"), ("Zzpdos", "PowerPlant"), ("Pidgey", "Route1")]:
        with battle(rom, species, 50, place=place) as game:
            foe = game.decision().view.battle.foe
            facts[species, place] = foe.one_time, foe.is_legendary
    assert list(facts.values()) == [(True, False), (False, True), (False, False)]
    for species, chance in [("Pidgey", 0), ("Marowak", 1)]:
        with battle(rom, species, 30, place="PokemonTower6F", bag={"SilphScope": 1, "MasterBall": 1}) as game:
            assert game.decision().view.battle.catch_chances["MasterBall"] == chance


def test_a_renamed_leader_keeps_its_row_and_stays_a_boss(red, change):
    brock = load_cartridge(red).data.index(bytes(letters("BROCK")), TRAINER_NAMES)
    with scene(change((brock, letters("JAMES"))), "PewterGym", (4, 2)) as game:
        assert row(game, "talk:Brock")
        assert "JAMES" in " ".join(speech.text for speech in game.choose("talk:Brock").heard)
        assert game.decision().view.battle.boss


def test_the_level_cap_follows_a_team_that_has_moved(change):
    """Brock's pointer leads to Misty's team."""
    cartridge = load_cartridge(change((0x39D3B + 2 * 33, (0x63BB).to_bytes(2, "little"))))
    save = cartridge.build_save(
        {"place": "PewterCity", "at": (13, 26), "party": [{"species": "Mew", "level": 5}]}
    )
    with Game.open(cartridge, save=save, advice=["level-cap"]) as game:
        assert "Level cap: 21" in " ".join(game.decision().notes)


def test_instant_text_just_after_a_door_is_not_answered_too_soon(change):
    """The clerk speaks while the game still throws presses away."""
    with scene(change((PRINT_LETTER_DELAY, [0xC9])), "ViridianCity", (29, 20)) as game:
        write(game, MART_SCENE, 0)
        write(game, 0xD74E, 0)  # The parcel has not been fetched.
        outcome = game.choose("go:ViridianMart")
        assert not outcome.stalled
        assert any(change.subject == "OaksParcel" for change in outcome.changes)


def test_noise_in_a_fainted_foes_record_is_no_crash(red):
    with battle(red, "Rattata", 3) as game:
        poke(game, "foe_fighter", 8, 230)
        write(game, game.cartridge.profile.ram["foe_fighter"] + 1, 0, 0)  # Its HP, and then its maximum.
        poke(game, "foe_fighter", 15, 0, 0)
        assert game.decision().view.battle.foe.species == "Rattata"
