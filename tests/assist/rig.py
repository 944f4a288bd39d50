"""Playing by hand, as a player who can see the screen would."""

import re

from cyoa_agent.assist.sight import Sight
from cyoa_agent.decision.tiles import tile_text
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.runs.folder import RunFolder
from tests.llm.rig import cyoa
from tests.runs.rig import reader
from tests.scenes import scene

WAY_TO_A_STARTER = {
    "RedsHouse2F": "RedsHouse1F",
    "RedsHouse1F": "PalletTown",
    "PalletTown": "Route1",
    "Willowby": "Workshop",
}


def by_hand(rom, place, at=None, *, assist, advice=(), text_advance=True, **options):
    """A scene, taken over at another level of help."""
    game = scene(rom, place, at, **options)
    for key, value in {"assist": assist, "advice": advice, "no_text_advance": not text_advance}.items():
        game._journal.set(key, value)
    game._journal.set("started", True)
    return restored(game)


def restored(game):
    game.commit()
    return type(game).restore(game.cartridge, game.checkpoint(), ())


def presses(line, exit_name):
    """The buttons that a line of route advice gives for an exit."""
    steps = re.search(rf"\b{re.escape(exit_name)}: ([^·]+)", line)[1].strip().split(", ")
    return [name for step in steps for name in [step.split()[0]] * int([*step.split(), 1][1])]


def next_answer(game):
    """One step towards a starter, by rows alone."""
    decision, driver = game.decision(), game._driver
    if decision.kind == "naming":
        return ("press:Start" if driver.reader.byte("typed") != 0x50 else "press:A"), None
    if decision.kind != "overworld":
        names = driver.at("names") and not driver.cursor()
        return "press:Down" if names else "press:A", None
    layout, here = driver.atlas.here(), driver.reader.square()
    if way := WAY_TO_A_STARTER.get(decision.view.place):
        goals = next(sides for each, sides in layout.exits.items() if each.name == way)
    else:
        things = driver.reader.things().items()
        wanted = driver.facts["starters"]["balls"] if driver.reader.flag("choosing_starter") else ["Keeper"]
        goals = layout.beside(*next((thing, at) for thing, at in things if thing.name in wanted))
    if here in goals:
        pressed = "A" if not way and driver.reader.facing() is goals[here] else goals[here].name
        return f"press:{pressed}", None
    path = layout.flood(here, [at for _, at in driver.reader.things().items()]).path(
        layout.terrain.of_squares(goals)
    )
    if not path:
        return "press:B", None
    if any(row.id == "walk" for row in decision.rows):
        reachable = Sight(driver).paths
        squares = [layout.terrain.square(bit) for _, bit in path]
        return "walk", tile_text([square for square in squares if square in reachable][-1])
    return f"press:{path[0][0].direction.name}", None


def record_by_hand(rom, *options, name="recorded"):
    """An external run from power-on to a starter."""
    result = cyoa(
        "play", "--rom", rom, "--player", "external", "--until", "starter", "--name", name, *options
    )
    assert result.code == 0, result.err
    with ExternalGame(RunFolder(reader(name).folder.path)) as game:
        for _ in range(600):
            if not game.answer(*next_answer(game._session.game))["rows"]:
                break
    assert reader(name).report()["status"] == "reached"
    return reader(name)
