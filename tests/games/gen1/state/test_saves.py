import pytest

from cyoa_agent import Game
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.gen1.state.saves import MAX_FILE_BYTES, read_save
from cyoa_agent.games.identify import load_cartridge
from cyoa_agent.support.errors import UserError
from tests.support.commands import cyoa, refusal
from tests.support.scenes import ALL_FIELD_MOVES, ids, mon, move_to, play, refresh, scene, set_flags, write

SLOW_WITH_ANIMATIONS_AND_SHIFT = 0x05
DARKNESS = 0xD35D


@pytest.fixture(scope="module")
def saved(red):
    with scene(red, "CeruleanCity", party=[mon("Pidgey", 9)], bag={"Potion": 3}, money=1234) as game:
        return game.battery()


def load(rom, data, folder):
    (folder / "game.sav").write_bytes(data)
    return read_save(folder / "game.sav", load_cartridge(rom))


def edited(data, place, value):
    changed = bytearray(data)
    changed[place] = value
    changed[0x3523] = ~sum(changed[0x2598:0x3523]) & 0xFF
    return bytes(changed)


@pytest.mark.parametrize("tail", [b"", bytes(44), bytes(range(48)), b"\xff" * 0x18000], ids=len)
def test_padding_and_clock_data_are_dropped(red, saved, tmp_path, tail):
    assert load(red, saved + tail, tmp_path) == saved


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "has 0 bytes"),
        (lambda data: data[:8192], "has 8,192 bytes"),
        (lambda data: b"\xff" * len(data), "is blank"),
        (lambda data: data[:0x2600] + bytes([data[0x2600] ^ 1]) + data[0x2601:], "wrong checksum"),
        (lambda data: data + bytes(MAX_FILE_BYTES), "too large"),
        (lambda data: edited(data, 0x260A, 0xF8), "another version"),
        (
            lambda data: edited(data, 0x27DC, data[0x27DC] ^ 0x40),
            "another version.*English Red, Blue and Yellow.*own cartridge",
        ),
        (lambda data: edited(data, 0x2F34, 0x1F), "a Pokémon or a move"),
        (lambda data: edited(data, 0x25CA, 0x70), "an item"),
    ],
)
def test_anything_else_is_refused_in_one_line(red, saved, tmp_path, spoil, cause):
    with pytest.raises(UserError, match=cause) as caught:
        load(red, spoil(saved), tmp_path)
    assert "\n" not in str(caught.value)
    assert "--rom" not in str(caught.value)


@pytest.mark.parametrize("first_sector", [0, 14], ids=["first slot", "second slot"])
def test_a_save_of_the_game_boy_advance_is_called_that(red, saved, tmp_path, first_sector):
    sector = bytes(range(255)) * 16 + bytes.fromhex("00000000 00000000 25200108 01000000")
    flash = (b"\xff" * 0x1000 * first_sector + sector * 14).ljust(0x20000, b"\xff")
    with pytest.raises(UserError, match=r"a save of a Game Boy Advance game.*--rom"):
        load(red, flash, tmp_path)
    assert load(red, saved + flash[len(saved) :], tmp_path) == saved  # A flash cart kept the rest.


def test_a_missing_file_and_a_folder_are_refused(red, tmp_path):
    for path, cause in ((tmp_path / "none.sav", "cannot read"), (tmp_path, "not a file")):
        with pytest.raises(UserError, match=cause):
            read_save(path, load_cartridge(red))


def test_blue_takes_a_red_save_except_where_their_maps_differ(red, blue, saved, tmp_path):
    assert load(blue, saved, tmp_path) == saved
    with scene(red, "ViridianGym") as game, pytest.raises(UserError, match="another version"):
        load(blue, game.battery(), tmp_path)


def surfing(game):
    move_to(game, "PalletTown")
    play(game, "go:Route21")


def cycling(game):
    move_to(game, "Route17", (10, 20))
    write(game, "ride", 1)
    set_flags(game, game.cartridge.profile.flags["forced_bike"])


def on_safari(game):
    move_to(game, "SafariZoneGate")
    play(game, "go:SafariZoneCenter")


def in_the_dark(game):
    move_to(game, "RockTunnel1F", (15, 4))
    write(game, DARKNESS, 6)


@pytest.mark.parametrize(
    ("arrange", "onward"),
    [
        (surfing, "PalletTown"),
        (cycling, "Route16"),
        (on_safari, "SafariZoneEast"),
        (in_the_dark, "Route10"),
    ],
)
def test_a_save_made_anywhere_goes_on_from_there(red, tmp_path, arrange, onward):
    with scene(red, "FuchsiaCity", party=ALL_FIELD_MOVES, badges=8, bag={"Bicycle": 1}, repel=True) as game:
        arrange(game)
        write(game, "options", SLOW_WITH_ANIMATIONS_AND_SHIFT)
        refresh(game)
        before, ride, data = game.decision().view, game.backend.ctx.state.ride(), game.battery()
    with Game.open(red, save=load(red, data, tmp_path)) as game:
        view = game.decision().view
        assert (view.place, view.position, view.party) == (before.place, before.position, before.party)
        assert game.backend.ctx.state.ride() is ride
        assert game.backend.ctx.state.byte("options") == 0xC1
        assert [change for change in game.opening.changes if change.text] == []
        play(game, f"go:{onward}", fighting=True)
        assert game.decision().view.place == onward


def test_the_towns_of_a_save_can_be_flown_to(red):
    with scene(red, "LavenderTown", party=ALL_FIELD_MOVES, badges=8) as game:
        move_to(game, "CeladonCity")
        data = game.battery()
    with Game.open(red, save=data) as game:
        assert {p.name for p in game.decision().view.places} == {"PalletTown", "LavenderTown", "CeladonCity"}
        play(game, "travel LavenderTown")
        assert game.decision().view.place == "LavenderTown"
        game.choose("go:LavenderMart")
        restored = Game.restore(red, None, [game.commit()], save=data)
        assert (restored.state_hash(), ids(restored)) == (game.state_hash(), ids(game))


def test_the_ways_between_the_towns_of_a_save_can_be_walked(red):
    with scene(red, "ViridianCity", repel=True) as game:
        move_to(game, "PewterCity")
        move_to(game, "ViridianForest", (16, 40))
        data = game.battery()
    with Game.open(red, save=data) as game:
        assert "heal" in ids(game)
        assert "Route3" not in game.choose("distance", "PewterCity").detail
        play(game, "travel PewterCity", fighting=True)
        assert game.decision().view.place == "PewterCity"
        assert "ViridianForest" in game.choose("distance", "PalletTown").detail
        with pytest.raises(InvalidChoice):
            game.choose("travel", "Route4")


def test_a_run_that_stopped_at_a_prompt_is_exported_at_an_overworld_turn(red, home):
    cyoa("play", "--rom", red, "--name", "a", "--player", "external")
    assert "no overworld turn" in refusal(cyoa("export", "a", "--save", "none.sav"))
    for action in ("2", "2", "go:RedsHouse1F", "go:PalletTown", "go:Route1", "starter:Squirtle"):
        turn = cyoa("turn", "a", action, "--json").json
    assert turn["kind"] != "overworld"
    for options, place in (([], "OaksLab"), (["--turn", 4], "RedsHouse1F")):
        assert cyoa("export", "a", "--save", f"{place}.sav", *options).code == 0
        with Game.open(red, save=(home / f"{place}.sav").read_bytes()) as game:
            assert game.decision().view.place == place
    assert "free to walk" in refusal(cyoa("export", "a", "--save", "none.sav", "--turn", 1))
    assert "only with --save" in refusal(cyoa("export", "a", "--turn", 4))
    assert not (home / "none.sav").exists()


def test_saving_waits_for_the_overworld(red):
    with Game.open(red) as game, pytest.raises(UserError, match="free to walk"):
        game.battery()
