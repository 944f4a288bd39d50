"""Shuffles in the running game: what its scripts make of them, and what the turn tells."""

import pytest

from cyoa_agent import Game
from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.support.names import fold
from tests.support.marks import split
from tests.support.scenes import ALL_FIELD_MOVES, ids, move_to, play, reasons, scene, set_bag, text, write
from tests.support.shuffles import original, shuffled


def building_behind(cartridge, town, square):
    return cartridge.map(next(warp.map for warp in cartridge.map(town).warps if warp.square == square)).name


def outside_of(cartridge, building):
    outdoors = (each for each in map(cartridge.map, cartridge.map_ids) if each.outdoors)
    return next(each.name for each in outdoors if cartridge.map_ids[building] in (w.map for w in each.warps))


def place(game):
    return game.decision().view.place


def refusal(game, row, value=None):
    with pytest.raises(InvalidChoice) as error:
        game.choose(row, value)
    return str(error.value)


def told_in_pewter(cartridge, guesses):
    """All that a player can learn there without going in."""
    with scene(cartridge, "PewterCity") as game:
        move_to(game, "PewterPokecenter")
        play(game, "go:PewterCity")
        decision = game.decision()
        told = [text(game), repr(decision.rows), repr(decision.unlisted), repr(decision.view.places)]
        told += [repr(play(game, f"distance {row.target}")) for row in decision.rows if "Door" in row.id]
        for guess in guesses:
            told += [
                refusal(game, f"go:{guess}"),
                refusal(game, "travel", guess),
                refusal(game, "onward", guess),
            ]
        return told


def test_two_worlds_look_the_same_from_the_street():
    one, other = shuffled("red", 1), shuffled("red", 2)
    guesses = [building_behind(each, "PewterCity", (16, 17)) for each in (one, other)]
    assert guesses[0] != guesses[1]
    told = told_in_pewter(one, guesses)
    assert told == told_in_pewter(other, guesses)
    assert "go:PewterGymDoor" in told[0]


def test_a_door_names_its_place_once_entered():
    cartridge = shuffled("red", 1)
    inside = building_behind(cartridge, "PewterCity", (16, 17))
    with scene(cartridge, "PewterCity") as game:
        play(game, "go:PewterPokecenter", "travel PewterGymDoor")
        assert place(game) == inside
        play(game, "go:PewterCity")
        assert f"go:PewterGymDoor — {inside}" in text(game)
        for there in (f"go:{inside}", f"travel {inside}", "onward PewterGymDoor"):
            play(game, there, "travel PewterCity")
        assert (
            inside
            in next(each for each in game.decision().view.places if each.name == "PewterCity").neighbours
        )


@pytest.mark.parametrize(("name", "seed"), split([("red", 5), ("yellow", 6), ("blue", 7)], [("red", 5)]))
def test_every_door_leads_in_and_back_out(name, seed):
    cartridge = shuffled(name, seed)
    atlas = atlas_of(cartridge)
    with scene(cartridge, "PalletTown", party=ALL_FIELD_MOVES, badges=8, bag={"SecretKey": 1}) as game:
        for building, door in cartridge.profile.door_names.items():
            town = cartridge.map(outside_of(cartridge, building))
            [(x, y)] = next(way.squares for way in atlas.exits(town) if way.name == door)
            move_to(game, town.name, (x, y + 1))
            play(game, f"go:{door}")
            assert place(game) == building
            play(game, f"go:{town.name}")
            assert place(game) == town.name
            assert game.decision().view.position in [(x, y + 1), (x, y)], door  # A Rocket may be there.


@pytest.mark.acceptance
@pytest.mark.parametrize("name", ["red", "yellow"])
def test_nothing_is_lost_for_good(name):
    cartridge = shuffled(name, 8)
    with scene(cartridge, "CeruleanCity", bag={"Bicycle": 1}, badges=8, repel=True) as game:
        play(game, "go:Route4", "go:MtMoonB1F")
        assert place(game) == "MtMoonB1F"

        move_to(game, "ViridianCity", (30, 8))
        play(game, "go:ViridianGymDoor")
        assert place(game) == building_behind(cartridge, "ViridianCity", (32, 7))

        move_to(game, "CeruleanCity")
        assert "go:CeruleanTrashedHouse" in reasons(game)
        move_to(game, "CeruleanTrashedHouse")
        play(game, "go:CeruleanCity", "go:CeruleanPokecenter")
        assert place(game) == "CeruleanPokecenter"

        move_to(game, "PokemonFanClub")
        play(game, "talk:Gentleman", "yes")
        assert len(game.decision().view.bag) == 2

        move_to(game, "PokemonTower7F", (10, 4))
        play(game, "talk:OldGentleman")
        assert place(game) == "PokemonTower1F"
        play(game, f"go:{outside_of(cartridge, 'PokemonTower1F')}")
        assert place(game) == outside_of(cartridge, "PokemonTower1F")


@pytest.mark.parametrize("name", split(["red", "yellow"], ["red", "yellow"]))
def test_a_giver_names_what_it_gave(name):
    with scene(shuffled(name, 8), "Route16FlyHouse") as game:
        outcome = play(game, "talk:Girl")
        [gift] = game.decision().view.bag
        said = fold(text(game, outcome))
    assert gift.name != "HM02"
    assert f"received{fold(gift.name)}" in said


@pytest.mark.acceptance
def test_the_rival_takes_and_fights_with_a_new_starter():
    cartridge = shuffled("red", 9)
    starters = [each.name for each in cartridge.tables.starters.values()]
    assert len({*starters} - {each.name for each in original("red").tables.starters.values()}) == 3
    with Game.open(cartridge) as game:
        play(game, "2", "2", "go:RedsHouse1F", "go:PalletTown", "go:Route1")
        assert {f"starter:{name}" for name in starters} <= {*ids(game)}
        play(game, f"starter:{starters[0]}")
        while game.decision().kind != "battle":
            play(game, "go:PalletTown" if game.decision().kind == "overworld" else "keep")
        view = game.decision().view
    assert (view.party[0].species, view.battle.foe.species) == (starters[0], starters[1])


@pytest.mark.acceptance
@pytest.mark.parametrize("name", ["red", "yellow"])
def test_oak_takes_his_parcel_from_a_player_with_a_ball_and_two_species(name):
    """The original offers neither so early, and Oak then takes the errand to be done."""
    with Game.open(shuffled(name, 1)) as game:
        play(game, "2", "2", "go:RedsHouse1F", "go:PalletTown", "go:Route1")
        while game.decision().view.place != "ViridianMart":
            rows = ids(game)
            steps = ("keep", "go:ViridianMart", "go:ViridianCity", "go:Route1", "go:PalletTown")
            firsts = [row for row in rows if row.startswith(("starter:", "take:"))]
            play(game, [*firsts, *(step for step in steps if step in rows)][0], fighting=True)
        set_bag(game, {"OaksParcel": 1, "PokeBall": 1})
        write(game, "owned", 0xFF)
        move_to(game, "OaksLab")
        play(game, "talk:Oak")
        assert "pokedex" in game.decision().view.milestones
