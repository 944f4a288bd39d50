"""What the tests of the actions outside battle share."""

from cyoa_agent import Game
from tests.support.scenes import STRONG, mon, refresh, write

FULL_BAG = dict.fromkeys([f"TM{number:02}" for number in range(1, 21)], 1)
POISON, PARALYSIS = 8, 64


FULL_PARTY = [*STRONG, *[mon("Pidgey", 5)] * 5]


def bag(game):
    return {item.name: item.count for item in game.decision().view.bag}


def party(game):
    return [member.ref for member in game.decision().view.party]


def member(game, ref):
    return next(member for member in game.decision().view.party if member.ref == ref)


def row(game, row_id):
    return next(row for row in game.decision().rows if row.id == row_id)


def restored(game):
    """The same game, as a fresh process would find it."""
    game.commit()
    twin = Game.restore(game.cartridge, game.checkpoint(), ())
    assert twin.decision() == game.decision()
    return twin


def last(outcome):
    """How the action that a battle or a question had interrupted came out."""
    return outcome.resumed or outcome


def species(game):
    return [member.species for member in game.decision().view.party]


def said(outcome):
    return " ".join(speech.text for speech in outcome.heard)


def fill_box(game):
    reader = game.backend.ctx.state
    record, name = reader.read("party_data", 33), reader.read("party_names", 11)
    write(game, "box", 20, *[record[0]] * 20, 0xFF, *record * 20, *name * 40)
    refresh(game)
