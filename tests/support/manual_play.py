"""Playing by hand, as a player who can see the screen would."""

import re

from cyoa_agent.core.values import Tile
from cyoa_agent.runs.external import ExternalGame
from cyoa_agent.store.folder import RunFolder
from tests.support.commands import reader
from tests.support.scenes import scene
from tests.support.stand_in import cyoa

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
        game.backend.harness_state.set(key, value)
    game.backend.harness_state.set("started", True)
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
    decision, ctx = game.decision(), game.backend.ctx
    if decision.kind == "naming":
        return ("press:Start" if ctx.state.byte("typed") != 0x50 else "press:A"), None
    if decision.kind != "overworld":
        names = ctx.at("names") and not ctx.state.byte("cursor")
        return "press:Down" if names else "press:A", None
    layout, here = ctx.known_world.here(), ctx.state.square()
    if way := WAY_TO_A_STARTER.get(decision.view.place):
        goals = next(sides for each, sides in layout.exits.items() if each.name == way)
    else:
        things = ctx.state.objects().items()
        wanted = ctx.facts.starters.balls if ctx.state.flag("choosing_starter") else ["Keeper"]
        goals = layout.beside(*next((thing, at) for thing, at in things if thing.name in wanted))
    if here in goals:
        pressed = "A" if not way and ctx.state.facing() is goals[here] else goals[here].name
        return f"press:{pressed}", None
    path = layout.distances_from(here, [at for _, at in ctx.state.objects().items()]).path(
        layout.terrain.of_squares(goals)
    )
    if not path:
        return "press:B", None
    if any(row.id == "walk" for row in decision.rows):
        reachable = game.backend.grid().paths
        squares = [layout.terrain.square(bit) for _, bit in path]
        return "walk", str(Tile([square for square in squares if square in reachable][-1]))
    return f"press:{path[0][0].direction.name}", None


def record_by_hand(rom, *options, name="recorded"):
    """An external run from power-on to a starter."""
    result = cyoa(
        "play", "--rom", rom, "--player", "external", "--until", "starter", "--name", name, *options
    )
    assert result.code == 0, result.err
    with ExternalGame(RunFolder(reader(name).folder.path)) as game:
        for _ in range(600):
            if not game.answer(*next_answer(game._runner.game))["rows"]:
                break
    assert reader(name).report()["status"] == "reached"
    return reader(name)
