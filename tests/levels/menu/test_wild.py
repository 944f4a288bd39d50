import pytest

from cyoa_agent.core.vocabulary import InvalidChoice
from cyoa_agent.levels.menu import wild
from tests.support.field import POISON, last, member, party, restored, row
from tests.support.late_game import do, late_scene, square
from tests.support.scenes import (
    ALL_FIELD_MOVES,
    REPEL_STEPS,
    fight,
    ids,
    mon,
    move_to,
    play,
    reasons,
    refresh,
    scene,
    write,
)


def until_wanted(game, outcome):
    """Run from every battle that is not the one looked for, or win it if it is a trainer's."""
    while (battle := game.decision().view.battle) and not battle.foe.wanted:
        outcome = play(game, ids(game)[0] if battle.kind == "trainer" else "run")
    return last(outcome)


def test_training_heals_comes_back_and_restores_the_order(red):
    game = scene(red, "ViridianCity", party=[mon("Onix", 30), mon("Charmander", 9, hp=3, nearly=True)])
    play(game, "go:Route1", "train Charmander 10")
    assert game.decision().view.party[0].ref == "Charmander"
    twin = restored(game)
    for each in (game, twin):
        assert last(fight(each)[-1]).status == "done"
    assert "ViridianPokecenter" in [place.name for place in twin.decision().view.places]
    assert (twin.decision().view.place, party(twin)) == ("Route1", ["Onix", "Charmander"])
    assert member(twin, "Charmander").level == 10
    assert twin.state_hash() == game.state_hash()


def test_training_follows_a_pupil_through_its_evolution(red):
    team = [mon("Wartortle", 35, "Surf", nearly=True), mon("Raticate", 40, "HyperFang", nearly=True)]
    game = scene(red, "MtMoon1F", party=team)
    play(game, "train Wartortle, Raticate", fighting=True)
    play(game, "yes", fighting=True)
    assert [(m.ref, m.level) for m in game.decision().view.party] == [("Blastoise", 36), ("Raticate", 41)]


def test_running_away_calls_training_off(red):
    game = scene(red, "Route1", (10, 20), party=[mon("Jolteon", 30)])
    outcome = until_wanted(game, play(game, "train Jolteon 50"))
    assert outcome.detail == f"Jolteon gained nothing from {wild.MAX_FRUITLESS} battles running"


def test_training_is_bounded(red, monkeypatch):
    monkeypatch.setattr(wild, "MAX_BATTLES", 2)
    game = scene(red, "Route1", (10, 20), party=[mon("Mew", 50, "Swift")])
    assert last(play(game, "train Mew 99", fighting=True)).detail == "stopped after 2 battles"


def test_training_stops_with_no_center_to_go_to(red):
    game = scene(red, "MtMoon1F", party=[mon("Pidgey", 9, hp=2)])
    assert "Pidgey is low on HP" in play(game, "train Pidgey 12").detail


@pytest.mark.parametrize("action", ["train Mew 60", "hunt Mewtwo"])
def test_no_trip_to_heal_begins_that_poison_would_end(red, action):
    game = scene(red, "ViridianCity", party=[mon("Mew", 50, "Swift", hp=3, status=POISON)])
    move_to(game, "Route1", (10, 20))
    assert play(game, action).detail == "poison would black you out on the way to a Center"
    assert game.decision().view.money == 3000


@pytest.mark.parametrize("action", ["train Mew 60", "hunt Mewtwo"])
def test_a_blackout_from_poison_ends_the_task(red, action, monkeypatch):
    monkeypatch.setattr(wild, "doomed_by_poison", lambda ctx, route: [])
    game = scene(red, "ViridianCity", party=[mon("Mew", 50, "Swift", hp=1, status=POISON)])
    move_to(game, "Route1", (10, 20))
    assert play(game, action).detail == "you blacked out"
    assert (game.decision().view.place, game.decision().view.money) == ("PalletTown", 1500)


def test_a_hunt_comes_back_from_healing_to_the_part_that_it_left(red):
    team = [mon("Mew", 90, "Swift"), mon("Pidgey", 5, hp=1)]
    game = late_scene(red, "Route4", (11, 7), party=team)
    do(game, "go:MtMoon1F", "go:MtMoonB1F", "go:MtMoonB2F.2")
    world = game.backend.ctx.known_world
    part = world.here().distances_from(square(game)).reached
    write(game, REPEL_STEPS, 0)
    until_wanted(game, play(game, "hunt Paras"))
    assert (member(game, "Pidgey").hp > 1, game.decision().view.place) == (True, "MtMoonB2F")
    fight(game)
    assert world.here().terrain.bit(square(game)) & part


def test_no_rows_where_nothing_lives_or_can_be_learned(red):
    assert not {"train", "hunt", "fish"} & set(ids(scene(red, "PewterGym", bag={"OldRod": 1})))
    assert "train" not in ids(scene(red, "Route1", (10, 20)))


def test_a_hunt_ends_at_its_quarry_and_is_then_forgotten(red):
    game = scene(red, "Route22", (30, 12))
    outcome = until_wanted(game, play(game, "hunt spearow, NidoranM"))
    assert outcome.status == "done"
    assert restored(game).decision().view.battle.foe.species in ("Spearow", "NidoranM")
    fight(game)
    assert (game.decision().kind, game.backend.harness_state.get("wanted")) == ("overworld", None)


def test_a_hunt_for_new_species_is_bounded_and_tells_nothing_beforehand(red, monkeypatch):
    monkeypatch.setattr(wild, "MAX_ENCOUNTERS", 2)
    assert "hunt" not in ids(scene(red, "MtMoon1F"))  # With no ball it would gain nothing.
    game = scene(red, "Route1", (10, 20), bag={"PokeBall": 1})
    assert row(game, "hunt") == row(scene(red, "MtMoon1F", bag={"PokeBall": 1}), "hunt")
    with pytest.raises(InvalidChoice):
        game.choose("hunt", "Togepi")
    assert play(game, "hunt").status == "done"
    fight(game)
    write(game, "owned", *[0xFF] * 18)
    refresh(game)
    assert until_wanted(game, play(game, "hunt")).detail.startswith("met only ")


def test_hunt_says_what_is_between_the_player_and_the_grass(red):
    game = scene(red, "Route16", (36, 10), bag={"PokeBall": 1})
    assert reasons(game)["hunt"] == "a tree blocks the way; needs Cut"


def test_a_hunt_takes_to_the_water(red):
    game = scene(red, "Route19", (8, 2), party=ALL_FIELD_MOVES, badges=8)
    assert until_wanted(game, play(game, "hunt Tentacool")).detail == "Tentacool appeared"


def test_fishing_uses_the_best_rod_or_the_named_one(red):
    game = scene(red, "PalletTown", bag={"GoodRod": 1, "OldRod": 1})
    assert until_wanted(game, play(game, "fish Goldeen")).detail == "Goldeen appeared"
    fight(game)
    assert play(game, "fish OldRod").detail == "Magikarp appeared"
    fight(game)
    play(game, "bag use:OldRod")
    assert not game.decision().view.battle.foe.wanted


def test_fishing_gives_up_where_nothing_bites(red):
    game = scene(red, "Route1", (10, 20), bag={"SuperRod": 1})
    assert [denied.reason for denied in row(game, "bag").value.unavailable] == ["no shore within reach"]
    game = scene(red, "LoreleisRoom", (4, 5), bag={"SuperRod": 1})
    assert play(game, "fish").detail == f"nothing bit in {wild.MAX_CASTS} casts"
