"""Cartridges as people keep them, and files that are mistaken for one."""

import zipfile
from pathlib import Path

import pytest

from cyoa_agent.games import identify
from cyoa_agent.games.identify import load_cartridge
from tests.support.commands import refusal
from tests.support.stand_in import cyoa

pytestmark = pytest.mark.usefixtures("home")
MEGABYTE = 1 << 20


def game_boy(title, size=MEGABYTE, controller=0x13, region=1):
    """A header and nothing else."""
    rom = bytearray(max(size, 0x150))
    rom[0x134 : 0x134 + len(title)] = title.encode()
    rom[0x147], rom[0x148], rom[0x14A] = controller, 5, region
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    return bytes(rom)


def advance():
    rom = bytearray(0x4000)
    rom[0xA0:0xAC], rom[0xB2] = b"POKEMON FIRE", 0x96
    rom[0xBD] = -(sum(rom[0xA0:0xBD]) + 0x19) & 0xFF
    return bytes(rom)


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    "name", ["game.gb", "game.gbc", "GAME.GB", "My Game (U) [!].gb", "game.zip", "GAME.ZIP"]
)
def test_a_cartridge_plays_from_a_read_only_folder_and_nothing_is_put_beside_it(
    practice, home, monkeypatch, name
):
    folder = home / "my roms"
    folder.mkdir()
    if name.lower().endswith(".zip"):
        zipped(
            folder / name, {"readme.txt": "Hello", "__MACOSX/._a.gb": "x", "in/A.GB": practice.read_bytes()}
        )
    else:
        (folder / name).write_bytes(practice.read_bytes())
    folder.chmod(0o555)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    result = cyoa("play", "--rom", f"~/my roms/{name}", "--max-turns", 2, "--name", "a", "--json")
    assert result.json["turns"] == 2
    assert cyoa("resume", "a", "--max-turns", 3, "--json").json["turns"] == 3
    assert [path.name for path in folder.iterdir()] == [name]
    folder.chmod(0o755)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.gbc", lambda: game_boy("POKEMON YELLOW"), "is Pokémon Yellow"),
        ("a.gb", lambda: game_boy("POKEMON RED", controller=0x1B), "a translation of Pokémon Red"),
        ("a.gb", lambda: game_boy("POKEMON BLUE", region=0), "the Japanese Pokémon Blue"),
        ("a.gb", lambda: game_boy("POKEMON RED"), "a changed Pokémon Red: a hack"),
        ("a.gb", lambda: game_boy("POKEMON RED", 70_000), "a truncated dump of Pokémon Red"),
        ("a.gb", lambda: b"\0" * 99, "a truncated dump of only 99 bytes"),
        ("a.gb", lambda: game_boy("PUZZLE\x1b[2J"), "another Game Boy game (PUZZLE)"),
        ("a.gba", advance, "a Game Boy Advance game (POKEMON FIRE)"),
        ("a.sav", lambda: b"\xff" * 0x8000, "a saved game"),
        ("a.gb", lambda: b"", "is empty"),
        ("a.7z", lambda: b"7z\xbc\xaf" + bytes(999), "unpack it first"),
        ("a.zip", lambda: b"PK\x03\x04" + bytes(999), "a zip that is damaged"),
    ],
)
def test_another_file_gets_one_line_that_says_what_it_is(name, content, words):
    Path(name).write_bytes(content())
    line = refusal(cyoa("play", "--rom", name))
    assert words in line
    assert ("--assist buttons" in line) == (len(content()) in (MEGABYTE, len(advance())))
    assert not Path("runs").exists()


def test_a_zip_says_what_it_holds():
    zipped("a.zip", {"yellow.gbc": game_boy("POKEMON YELLOW", 70_000)})
    assert "holds 'yellow.gbc', which is a truncated dump of Pokémon Yellow" in refusal(
        cyoa("play", "--rom", "a.zip")
    )
    zipped("a.zip", {"a.txt": "", "b.txt": ""})
    assert "holds no cartridge" in refusal(cyoa("play", "--rom", "a.zip"))
    assert "cannot read b.gb" in refusal(cyoa("play", "--rom", "b.gb"))


def test_what_is_too_large_is_refused_unread(monkeypatch):
    monkeypatch.setattr(identify.hashlib, "sha1", lambda *_, **__: pytest.fail("the file was read"))
    for name, start in (("a.gb", b""), ("a.zip", b"PK")):
        with Path(name).open("wb") as file:
            file.write(start)
            file.truncate(1 << 32)
        assert "is too large" in refusal(cyoa("play", "--rom", name))
        Path(name).unlink()
    zipped("bomb.zip", {"a.gb": bytes(33 * MEGABYTE)})
    assert "is too large" in refusal(cyoa("play", "--rom", "bomb.zip"))


def test_with_no_cartridge_the_practice_one_is_played_and_says_so(home, monkeypatch):
    monkeypatch.setattr(identify, "rom_folder", lambda: home)
    Path("yellow.gb").write_bytes(game_boy("POKEMON YELLOW"))
    result = cyoa("play", "--max-turns", 0, "--json")
    assert result.json["cartridge"] == "practice"
    assert "practice cartridge" in result.err
    assert str(home) in result.err
    assert "yellow.gb is Pokémon Yellow" in result.err


def test_a_game_named_like_its_file_is_loaded_without_reading_the_others(red, blue, home, monkeypatch):
    monkeypatch.setattr(identify, "rom_folder", lambda: home)
    Path("a.gb").write_bytes(blue.read_bytes())
    Path("red.gb").write_bytes(red.read_bytes())
    assert load_cartridge("Blue").path.name == "a.gb"
    opened, load_file = [], identify._load_file
    monkeypatch.setattr(identify, "_load_file", lambda path: opened.append(path.name) or load_file(path))
    assert load_cartridge("Red").edition.name == "red"
    assert opened == ["red.gb"]


def test_the_option_comes_before_the_variable_and_that_before_the_folder(red, blue, home, monkeypatch):
    monkeypatch.setattr(identify, "rom_folder", lambda: home)
    Path("a.gb").write_bytes(blue.read_bytes())
    Path("b.gb").write_bytes(red.read_bytes())
    assert load_cartridge().profile.name == "red"
    monkeypatch.setenv("CYOA_ROM", "a.gb")
    assert load_cartridge().profile.name == "blue"
    assert load_cartridge("practice").profile.name == "practice"
