"""FireRed's ways and puzzles, played on the cartridge."""

import random

import pytest

from cyoa_agent.levels.menu.places import anywhere
from tests.support.firered import scene
from tests.support.gen3 import set_flag, start_script
from tests.support.scenes import ids, play, reasons

PARTY = (
    {"species": "Mewtwo", "level": 100, "moves": ["Psychic", "Swift", "IceBeam", "Thunderbolt"]},
    {"species": "Mew", "level": 100, "moves": ["Cut", "Surf", "Strength", "Waterfall"]},
    {"species": "Mew", "level": 100, "moves": ["RockSmash", "Dig"]},
)
HIDE_SAFFRON_ROCKETS = 62
BADGES = ("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano")


def at(place, square, variables=(), **facts):
    facts = {"after": "pokedex", "badges": BADGES, "party": PARTY} | facts
    return scene(place, square, variables={"VAR_REPEL_STEP_COUNT": 9000, **dict(variables)}, **facts)


def do(game, *actions):
    for action in actions:
        outcome = list(play(game, action, fighting=True).chain())[-1]
        assert outcome.status == "done", outcome
    return outcome


def where(game):
    return game.decision().view.place, game.backend.state.square()


def test_a_ferry_is_an_exit_once_the_player_has_its_pass():
    with at("TwoIslandHarbor", (8, 4), bag={"TriPass": 1}, badges=()) as game:
        assert {row for row in ids(game) if "Harbor" in row} == {"go:OneIslandHarbor", "go:ThreeIslandHarbor"}
        do(game, "go:ThreeIslandHarbor")
        assert where(game) == ("ThreeIslandHarbor", (8, 5))


@pytest.mark.acceptance
def test_the_rainbow_pass_reaches_the_second_page_of_islands():
    story = {"VAR_MAP_SCENE_ONE_ISLAND_POKEMON_CENTER_1F": 5, "VAR_MAP_SCENE_VERMILION_CITY": 3}
    with at("VermilionCity", (23, 31), story, bag={"RainbowPass": 1}) as game:
        do(game, "go:SevenIslandHarbor", "go:FourIslandHarbor", "travel VermilionCity")
        assert where(game) == ("VermilionCity", (23, 32))


@pytest.mark.acceptance
def test_an_event_ticket_does_not_send_the_ferry_to_its_island():
    story = {"VAR_MAP_SCENE_ONE_ISLAND_POKEMON_CENTER_1F": 5, "VAR_MAP_SCENE_VERMILION_CITY": 3}
    tickets = {"bag": {"RainbowPass": 1, "Mysticticket": 1}, "flags": ["FLAG_ENABLE_SHIP_NAVEL_ROCK"]}
    with at("VermilionCity", (23, 31), story, **tickets) as game:
        do(game, "go:SixIslandHarbor")
        assert where(game) == ("SixIslandHarbor", (8, 5))


@pytest.mark.acceptance
def test_seafoams_current_sweeps_the_player_away_as_the_row_says():
    with at("Route20", (60, 9)) as game:
        do(game, "go:SeafoamIslands1F", "push:Hole", "go:SeafoamIslandsB1F.4", "push:Hole")
        do(game, "go:SeafoamIslandsB2F.5", "push:Hole")
        [drop] = (row for row in game.decision().rows if row.id == "go:SeafoamIslandsB3F.4")
        assert "a current carries you on to SeafoamIslandsB4F" in drop.label
        do(game, drop.id)
        assert reasons(game)["talk:Articuno"] == "the current is too strong"
        do(game, "go:SeafoamIslandsB3F", "push:Hole", "push:Hole.2", "go:SeafoamIslandsB4F.3")
        assert "talk:Articuno" in ids(game)


@pytest.mark.acceptance
def test_people_can_be_faced_on_the_slope():
    facts = {"bag": {"Bicycle": 1}, "flags": ["FLAG_GOT_BICYCLE"], "beaten": ["Route17", "Route18"]}
    with at("Route18EastEntrance1F", (9, 6), **facts) as game:
        assert "slope" in do(game, "go:Route18", "go:Route17", "talk:Biker.10").heard[0].text


@pytest.mark.acceptance
def test_a_walk_gets_past_two_who_pace_across_the_road():
    with at("OneIslandKindleRoad", (11, 7)) as game:
        do(game, "go:OneIsland")


@pytest.mark.acceptance
def test_a_biker_who_never_stops_is_spoken_to():
    with scene("ThreeIslandPort", (12, 12)) as game:
        for frames in (0, 13, 26):  # After the last he cannot be caught up with.
            do(game, "talk:Woman")
            game.idle(frames)
            assert do(game, "talk:Biker").heard[0].speaker == "Biker"


def test_reading_many_signs_declines_a_question_that_reading_again_asks():
    with at("CeladonCityGameCorner", (10, 12)) as game:
        assert "said no" in do(game, "read").detail
        game.choose("read")
        assert game.decision().kind == "question"


@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ((10, 6), "cut off from here; go:Route16NorthEntrance1F may lead round"),
        ((44, 13), "a tree blocks the way; needs Cut"),
    ],
)
def test_hunt_says_what_is_between_the_player_and_the_grass(square, reason):
    with at("Route16", square, party=[{"species": "Pidgey", "level": 9}], bag={"PokeBall": 1}) as game:
        assert reasons(game)["hunt"] == reason


def test_a_map_that_was_left_loses_the_people_whom_one_flag_hides():
    with at("SaffronCity", (24, 40), party=PARTY[:1]) as game:
        do(game, "go:SaffronCityPokemonCenter1F")
        assert "is in the way" in game.choose("travel", "SaffronCityGym").detail
        start_script(game, set_flag(HIDE_SAFFRON_ROCKETS))
        game.idle(1)
        do(game, "travel SaffronCityGym")


def test_healing_from_a_gym_that_dig_leaves_stays_in_its_town():
    flier = {"species": "Mew", "level": 100, "moves": ["Fly", "Dig"], "hp": 5}
    with at("SaffronCity", (46, 14), party=[flier], after="Marsh") as game:
        do(game, "travel SaffronCityGym/Sabrina")
        ctx = game.backend.ctx
        outside = {ctx.atlas.map("SaffronCity").id: anywhere}
        assert [ctx.router.route(outside, jumps=jumps).jumps for jumps in (["Dig"], [])] == [["Dig"], []]
        do(game, "heal")
        assert where(game)[0] == "SaffronCityPokemonCenter1F"


def test_the_ship_sails_and_the_guard_takes_his_tea():
    with at("SSAnne1FCorridor", (19, 3), {"VAR_MAP_SCENE_VERMILION_CITY": 1}, badges=()) as game:
        do(game, "go:SSAnneExterior")
        assert reasons(game)["go:SSAnneExterior"] == "the ship has sailed"
    with at("Route7EastEntrance", (2, 5), badges=()) as game:
        assert play(game, "go:SaffronCity").detail == "you were turned back"
    with at("Route7EastEntrance", (2, 5), badges=(), bag={"Tea": 1}, flags=["FLAG_GOT_TEA"]) as game:
        do(game, "go:SaffronCity")


@pytest.mark.acceptance
def test_a_safari_game_that_runs_out_is_not_paid_for_again():
    with at("FuchsiaCitySafariZoneEntrance", (4, 6), money=2000) as game:
        do(game, "go:SafariZoneCenter")
        steps = game.backend.state.symbols["gSafariZoneStepCounter"] & 0xFFFFFF
        game.backend.console.emulator.ewram[steps : steps + 2] = b"\x05\0"
        assert play(game, "go:SafariZoneEast").status == "interrupted"
        assert (where(game)[0], game.decision().view.money) == ("FuchsiaCitySafariZoneEntrance", 1500)


@pytest.mark.acceptance
def test_dig_leads_to_the_entrance_that_the_player_came_in_by():
    with at("Route10", (8, 58)) as game:
        do(game, "go:RockTunnel1F.2", "party use:Dig")
        assert where(game) == ("Route10", (8, 58))


@pytest.mark.acceptance
def test_the_dotted_hole_opens_to_cut_once_its_door_is_read():
    with at("SixIslandRuinValley", (24, 26), flags=["FLAG_HIDE_RUIN_VALLEY_SCIENTIST"]) as game:
        play(game, "use:Door", "no")
        do(game, "party use:Cut", "go:SixIslandDottedHole1F")


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("place", "square"),
    [("SilphCo5F", (22, 4)), ("CeruleanCave1F", (33, 20)), ("FiveIslandLostCaveEntrance", (5, 7))],
)
def test_exits_taken_at_random_land_where_the_atlas_says(place, square):
    luck = random.Random(1)
    facts = {"bag": {"CardKey": 1}, "flags": ["FLAG_HIDE_SILPH_CO_5F_CARD_KEY"], "beaten": [place]}
    with at(place, square, events=["silph"], **facts) as game:
        ctx = game.backend.ctx
        for _ in range(8):
            rows = [row for row in game.decision().rows if row.verb == "go"]
            row = luck.choice([row for row in rows if row.figures["new"]] or rows)
            way = next(way for way in ctx.atlas.exits(ctx.state.map()) if way.row_id == row.id)
            do(game, row.id)
            number, (x, y) = ctx.known_world.location()
            assert number == way.landing.map
            slack = len(way.squares) - 1  # A wide exit has a landing for each of its squares.
            assert abs(x - way.landing.square[0]) + abs(y - way.landing.square[1]) <= slack, way


@pytest.mark.parametrize(
    ("place", "word"), [("VermilionCityHouse3", "TEAM ROCKET"), ("SaffronCityHouse", "PP UP")]
)
def test_a_letter_is_read_through_the_sprite_that_lies_on_it(place, word):
    with scene(place, (4, 6)) as game:
        assert word in " ".join(speech.text for speech in play(game, "read").heard)
