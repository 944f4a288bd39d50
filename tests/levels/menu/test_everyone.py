"""Every person and thing of Kanto, answered in every way."""

import pytest

from cyoa_agent import Game
from cyoa_agent.games.gen1.profile.loader import PROFILES
from cyoa_agent.support.data_files import read_data
from tests.support.field import FULL_PARTY, fill_box
from tests.support.marks import split
from tests.support.scenes import STRONG, fight, mon, move_to, scene, text, write

UNREACHABLE = ("HallOfFame",)  # Its scene ends in the credits, which have a test of their own.
PLACES = [
    name
    for name in read_data(PROFILES / "red_blue/names.yaml")["map_names"]
    if name and name not in UNREACHABLE
]
YELLOWS_OWN = [
    "CeruleanMelaniesHouse",
    "PokemonFanClub",
    "SummerBeachHouse",
    "PewterPokecenter",
    "BillsHouse",
    "CeladonMansion1F",
    "CeladonMansion3F",
    "Museum2F",
    "ViridianCity",
    "ViridianSchoolHouse",
    "CinnabarGym",
    "GameCorner",
    "SafariZoneGate",
    "Daycare",
    "CinnabarLabTradeRoom",
    "Route18Gate2F",
    "VermilionCity",
    "CeruleanCity",
]
WANTED = ["CoinCase", "BikeVoucher", "FreshWater", "HelixFossil", "GoldTeeth", "PokeDoll", "SSTicket"]
KEYS = ["SilphScope", "LiftKey", "CardKey", "SecretKey"]
OWN_TESTS = ("overworld", "mart", "pc")
DEEPEST = 5
MIN_ROWS = {
    "PalletTown": 7,
    "Route2": 4,
    "Route14": 2,
    "RedsHouse1F": 2,
    "Route2Gate": 2,
    "MtMoonB2F": 5,
    "UndergroundPathRoute6": 1,
    "BillsHouse": 2,
    "SSAnneKitchen": 7,
    "CeladonMart3F": 17,
    "CeladonMart5F": 3,
    "PokemonTower7F": 2,
    "CinnabarMart": 2,
    "Route15Gate2F": 3,
    "SilphCo7F": 7,
    "SafariZoneEastRestHouse": 3,
    "LoreleisRoom": 1,
}
"""The rows that a map must yield. Any other must yield one if someone who wanders is always there."""
STARTS = {"SeafoamIslandsB4F": (11, 7)}  # Its first warp is in a current, where nobody can stand.
FROM_BELOW = ("PokemonTower7F",)  # Nobody gets past its Rockets unseen, and the game hangs if put there.


def poor(red, place):
    return scene(red, place, STARTS.get(place), party=STRONG, money=0, repel=True)


def laden(red, place):
    """With what people ask for, and no room for what they give."""
    bag = dict.fromkeys([*WANTED, *KEYS, *(f"TM{number:02}" for number in range(1, 10))], 2)
    party = [*FULL_PARTY[:3], mon("Abra", 9), mon("Spearow", 9), mon("Poliwhirl", 30)]
    game = scene(red, place, STARTS.get(place), party=party, bag=bag, badges=8, money=50_000, repel=True)
    write(game, "owned", *[0xFF] * 10)
    write(game, "coins", 0x90, 0)
    fill_box(game)
    return game


def fork(game):
    game.commit()
    return Game.restore(game.cartridge, game.checkpoint(), ())


def check(game, outcome, trail):
    assert not outcome.failed, (trail, text(game, outcome))
    assert not any(row.verb == "choose" for row in game.decision().rows), (trail, text(game, outcome))


def answer_each_way(game, trail):
    """Gives the number of answers tried."""
    fight(game)
    decision, tried = game.decision(), 0
    if decision.kind in OWN_TESTS or len(trail) > DEEPEST:
        return 0
    for row in decision.rows:
        with fork(game) as branch:
            outcome = branch.choose(row.id, "anyway" if row.value and row.value.required else None)
            check(branch, outcome, [*trail, row.id])
            tried += 1 + answer_each_way(branch, [*trail, row.id])
    return tried


def come_to_rest(game):
    """A guard may speak up as soon as the player stands there."""
    for _ in range(DEEPEST):
        fight(game)
        if game.decision().kind != "overworld":
            game.choose(len(game.decision().rows))


def row_for(game, thing):
    rows = game.decision().rows
    own = (row for row in rows if row.target == thing.name and row.verb in ("talk", "take", "use"))
    return next(own, None) or next((row for row in rows if row.id == "read"), None)


@pytest.mark.parametrize("arrange", [poor, laden])
@pytest.mark.parametrize("place", split(PLACES, acceptance=PLACES[::12]))
def test_everyone_answers(red, place, arrange):
    wanderers, used = talk_to_everyone(red, place, arrange)
    assert len(used) >= MIN_ROWS.get(place, min(1, len(wanderers))), used


@pytest.mark.parametrize("arrange", [poor, laden])
@pytest.mark.parametrize("place", split(YELLOWS_OWN, acceptance=YELLOWS_OWN[:2]))
def test_everyone_answers_where_yellow_differs(yellow, place, arrange):
    assert talk_to_everyone(yellow, place, arrange)[1]


def talk_to_everyone(rom, place, arrange):
    """Gives those who always wander there, and the rows that were taken."""
    with arrange(rom, place) as game:
        come_to_rest(game)
        layout, used = game.backend.ctx.known_world.here(), set()
        ground = (layout.terrain.land & ~layout.terrain.portals) or layout.terrain.water
        for thing in layout.map.objects:
            sides = [at for at in layout.beside(thing, thing.square) if layout.terrain.bit(at) & ground]
            sides = [at for at in sides if at not in {other.square for other in layout.map.objects}]
            if (
                not sides
                or thing.appearance == "Slots"
                or (thing.trainer and arrange is laden and thing.slot > 1)
            ):
                continue
            with fork(game) as visit:
                # Leave first, or the map's script would see the new square before the warp.
                move_to(visit, "RedsHouse2F")
                move_to(visit, place, max(sides, key=lambda at: at[1]) if place in FROM_BELOW else sides[0])
                come_to_rest(visit)
                row = row_for(visit, thing)
                if row and row.id not in used and visit.decision().view.place == place:
                    used.add(row.id if row.target else (row.id, thing.name))
                    check(visit, visit.choose(row.id), [row.id])
                    answer_each_way(visit, [row.id])
    return [obj for obj in layout.map.objects if obj.walks and obj.visibility_bit is None], used
