"""Every exit of Kanto, taken on the cartridge, leaves the player where the route graph says."""

import random

import pytest

from cyoa_agent.games.gen1.atlas import atlas_of
from cyoa_agent.levels.world.routes import reachable_exits
from tests.support.late_game import do, late_scene, place, square
from tests.support.marks import split
from tests.support.scenes import LAST_MAP, ids, move_to, refresh, set_flags, write

SCRIPTED = ("ChampionsRoom", "HallOfFame")
"""The player never stands free in these."""
GATE_SCRIPT, ASKS_IF_LEAVING = 0xD61F, 5
LAB_SCRIPT, NO_MORE_SCENES = 0xD5F0, 18
MUSEUM_SCRIPT, TICKET_SHOWN = 0xD619, 1
GAIT, SURFING = 0xD700, 2
TOP_OF_THE_SLOPE = (10, 0)  # A player who is put at its foot rolls off the map.
NOT_PLAIN_WALKS = {
    ("SeafoamIslandsB3F", "SeafoamIslandsB4F.4"),  # Behind a boulder.
    ("LoreleisRoom", "IndigoPlateauLobby"),
    ("BrunosRoom", "LoreleisRoom"),
    ("AgathasRoom", "BrunosRoom"),
    ("LancesRoom", "AgathasRoom"),
}


def starts(rom):
    """For each exit, by map and name: the squares from which a player who has just come in can take it."""
    with late_scene(rom, "PalletTown", undone=()) as game:
        cartridge, known_world, reader = game.cartridge, game.backend.ctx.known_world, game.backend.ctx.state
        places = [cartridge.map(name) for name in cartridge.map_ids if name not in SCRIPTED]
        switches_on = reader.switches_on()
        switches = known_world.atlas.facts.switches
        layouts = {
            p.id: known_world.remembered(
                p,
                known_world.abilities(),
                reader.toggles(),
                frozenset(n for n in switches_on if p.name not in switches[n].reset_on),
            )
            for p in places
        }
        found = {
            (p.name, way.name): []
            for p in places
            for way in layouts[p.id].exits
            if cartridge.map(way.landing.map).name not in SCRIPTED
        }
        for landing in sorted({way.landing for layout in layouts.values() for way in layout.exits}):
            for way, *_ in (
                reachable_exits(layouts[landing.map], landing.square) if landing.map in layouts else ()
            ):
                found.get((cartridge.map(landing.map).name, way.name), []).append(landing.square)
    return found


def begin(rom, name, at):
    game = late_scene(rom, "RedsHouse2F", undone=(), money=99_000)
    write(game, LAB_SCRIPT, NO_MORE_SCENES)
    move_to(game, name, TOP_OF_THE_SLOPE if name == "Route17" else at)
    if name.startswith("SafariZone") and name != "SafariZoneGate":
        set_flags(game, game.cartridge.profile.flags["in_safari"])
        write(game, "safari_balls", 30)
        write(game, GATE_SCRIPT, ASKS_IF_LEAVING)
    if name.startswith("SeafoamIslands"):  # From a lower floor, the scene cannot tell the way in.
        write(game, LAST_MAP, game.cartridge.map("Route20").id)
    terrain = game.backend.ctx.known_world.here().terrain
    if terrain.water & terrain.bit(square(game)):
        write(game, GAIT, SURFING)
    refresh(game)
    return game


def take(game, name):
    ctx = game.backend.ctx
    way = next(way for way in atlas_of(game.cartridge).exits(ctx.state.map()) if way.name == name)
    write(game, "safari_steps", 1, 244)
    write(game, MUSEUM_SCRIPT, TICKET_SHOWN)
    promised = ctx.known_world.landing(way)
    do(game, f"go:{name}")
    assert game.decision().kind == "overworld"
    assert place(game) == game.cartridge.map(promised.map).name, place(game)
    # An edge is wide, and a door or a gatekeeper walks the player on, so it is the region that must match.
    layout = ctx.known_world.here().switched(None)
    if place(game) != "LancesRoom":  # The door shuts behind.
        assert layout.distances_from(promised.square).reached & layout.terrain.bit(square(game)), (
            promised,
            square(game),
        )
    if way.kind == "hole":
        assert square(game) == promised.square


def tour(rom, untaken, seed):
    """Go on from each landing while it offers an exit not yet taken, so that most arrivals are real."""
    luck, faults = random.Random(seed), []
    while untaken:
        name, way = next(iter(untaken))
        with begin(rom, name, luck.choice(untaken[name, way])) as game:
            while way:
                del untaken[name, way]
                start = square(game)
                try:
                    take(game, way)
                except Exception as fault:
                    faults.append(f"{name} {start} go:{way}: {fault!r:.300}")
                    break
                name = place(game)
                way = next((row[3:] for row in ids(game) if (name, row[3:]) in untaken), None)
    return faults


def test_every_exit_shown_can_be_reached_from_some_way_in(red):
    assert {exit for exit, squares in starts(red).items() if not squares} == NOT_PLAIN_WALKS


def test_a_sample_of_exits_lead_where_they_say(red):
    usable = [(exit, squares) for exit, squares in starts(red).items() if squares]
    assert tour(red, dict(random.Random(1).sample(usable, 20)), seed=1) == []


@pytest.mark.parametrize("version", split(["red", "blue"], acceptance=["red"]))
def test_every_exit_leads_where_it_says(version, request):
    rom = request.getfixturevalue(version)
    usable = {exit: squares for exit, squares in starts(rom).items() if squares}
    assert len(usable) > 600
    assert tour(rom, usable, seed=version) == []
