"""The generated addresses, and the editions that they give."""

import struct

import pytest

from cyoa_agent.games.game import Game
from cyoa_agent.games.gen3.profile import known_editions, profile_of
from cyoa_agent.games.gen3.symbols import addresses, read_constants
from cyoa_agent.games.identify import load_cartridge
from tests.support.cartridges import FOLDER
from tests.support.firered import BLASTOISE, cartridge_of, scene
from tests.support.programs import needs_mgba

KANTO = {name: sha1 for sha1, (path, name) in known_editions().items() if path.stem == "firered"}
FILE, VARIABLE, ROUTINE, GLOBAL = 4, 1, 2, 0x10


def elf_of(*symbols):
    """By the ELF specification: a header, two section headers, the symbols and their names."""
    names, table = b"\0", b""
    for name, value, info in symbols:
        table += struct.pack("<IIIBBH", len(names), value, 0, info, 0, 1)
        names += name.encode() + b"\0"
    header = struct.pack("<32xI12xH2x", 52, 2)
    sections = struct.pack("<10I", 0, 2, 0, 0, 132, len(table), 1, 0, 4, 16)
    sections += struct.pack("<10I", 0, 3, 0, 0, 132 + len(table), len(names), 0, 0, 1, 0)
    return header + sections + table + names


def test_a_static_name_that_repeats_needs_its_file():
    elf = elf_of(
        ("menu.o", 0, FILE),
        ("sMenu", 0x2000010, VARIABLE),
        ("Draw", 0x8000101, ROUTINE),
        ("marks.o", 0, FILE),
        ("sMenu", 0x2000020, VARIABLE),
        ("gOdd", 0x3000001, GLOBAL | VARIABLE),
        ("gUnused", 0x3000004, GLOBAL | VARIABLE),
    )
    found, repeated = addresses(elf, {"sMenu", "menu.sMenu", "Draw", "gOdd", "absent"})
    assert found == {"menu.sMenu": 0x2000010, "Draw": 0x8000100, "gOdd": 0x3000001}
    assert repeated == ["marks.sMenu", "menu.sMenu"]


def test_constants_are_sums_of_numbers_and_of_each_other():
    headers = "#define START 0x500\n#define END (START + 16 - 1) // last\n#define BIT (1 << 3)\n"
    assert read_constants(headers, {"END", "BIT", "absent"}) == {"END": 0x50F}


def test_every_edition_has_the_same_names():
    names = {name: profile_of(sha1).symbols.keys() for name, sha1 in KANTO.items()}
    assert len(names) == 4
    assert all(each == names["firered"] for each in names.values()), "write the symbols again"


def test_the_live_state_has_the_words_in_the_text_box():
    with scene("PalletTown", (16, 17), assist="buttons") as game:
        emulator = game.backend.console.emulator
        assert game.cartridge.live_state(emulator).message == ""
        emulator.play("U20 4 A2 90")
        assert game.cartridge.live_state(emulator).message.endswith("RESEARCH LAB")


def test_the_viewer_s_map_has_every_town_in_its_place():
    world = cartridge_of().geography()
    x, y = ({name: getattr(area, axis) for name, area in world.areas.items()} for axis in "xy")
    assert x["ViridianCity"] < x["CeladonCity"] < x["SaffronCity"] < x["LavenderTown"]
    assert y["CeruleanCity"] < y["SaffronCity"] < y["VermilionCity"] < y["CinnabarIsland"] < y["FourIsland"]
    assert "SilphCo11F" in world.doors


@pytest.mark.acceptance
@pytest.mark.parametrize(("name", "sha1"), KANTO.items(), ids=KANTO)
def test_each_edition_wins_a_badge_and_saves_it_for_the_others(name, sha1, tmp_path):
    needs_mgba()
    cartridges = {each.sha1: each for each in map(load_cartridge, FOLDER.glob("*.gba"))}
    if sha1 not in cartridges:
        pytest.skip(f"needs your own {name} cartridge in {FOLDER}")
    save = cartridges[sha1].build_save({"place": "PewterCityGym", "at": (6, 6), "party": [BLASTOISE]})
    with Game.open(cartridges[sha1], save=save) as game:
        for row in ("talk:Brock", "fight:Surf", "fight:Surf"):
            assert not game.choose(row).failed
        (tmp_path / "game.sav").write_bytes(game.battery())
    other = next(cartridges[each] for each in reversed(KANTO.values()) if each in cartridges)
    with Game.open(other, save=other.read_save(tmp_path / "game.sav")) as game:
        view = game.decision().view
        assert (game.decision().kind, view.place, view.badges) == ("overworld", "PewterCityGym", ("Boulder",))
