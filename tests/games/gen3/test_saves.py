"""Battery saves of FireRed: those that are built from facts, and those that users bring."""

import pytest

from cyoa_agent.support.errors import UserError
from tests.support.firered import BLASTOISE, cartridge_of, scene
from tests.support.gen3 import play

SLOT = 14 * 4096
FACTS = {"place": "PalletTown", "at": (6, 9), "party": [BLASTOISE]}


def test_the_game_continues_from_a_built_save():
    pikachu = {"species": "Pikachu", "level": 20, "moves": ["Thunder"], "hp": 7, "pp": 2, "status": "burn"}
    bag = {"Potion": 3, "UltraBall": 9, "TM01": 1, "OranBerry": 2}
    facts = {"party": [BLASTOISE, pikachu], "box": [pikachu], "bag": bag, "money": 777, "after": "Cascade"}
    with scene("CeruleanCity", (22, 20), assist="navigator", **facts) as game:
        view, state = game.decision().view, game.backend.state
        assert (game.decision().kind, view.place, view.position) == ("overworld", "CeruleanCity", (22, 20))
        assert (state.badges(), state.money()) == (("Boulder", "Cascade"), 777)
        assert {each.item.name: each.count for each in state.items()}.items() > (
            bag | {"BerryPouch": 1}
        ).items()
        second = state.party()[1]
        assert (second.hp, second.status, second.moves[0].pp) == (7, "burn", 2)
        assert [(each.species.name, each.level) for each in state.boxes()[0]] == [("Pikachu", 20)]


@pytest.mark.acceptance
def test_the_game_itself_computes_the_stats_that_were_built():
    """A Rare Candy makes it compute them all again."""
    pokemon = {"species": "Mewtwo", "moves": ["Psychic"], "nature": "Timid", "ivs": 27, "evs": 60}
    with scene("PalletTown", (6, 9), party=[pokemon | {"level": 51}], assist="navigator") as game:
        [built] = game.backend.state.party()
    facts = {"party": [pokemon | {"level": 50}], "bag": {"RareCandy": 1}}
    with scene("PalletTown", (6, 9), assist="navigator", **facts) as game:
        play(game, "Start Down Down A A A A A")
        [raised] = game.backend.state.party()
    assert (raised.level, raised.stats, raised.experience) == (51, built.stats, built.experience)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"place": "Pallet"}, "no map; nearest: .*PalletTown"),
        ({"at": (24, 0)}, "outside PalletTown, which is 24 by 20"),
        ({"after": "Bolder"}, "no event; nearest: Boulder"),
        ({"badges": ["fuji"]}, "no badge"),
        ({"flags": ["FLAG_NONE_SUCH"]}, "FLAG_NONE_SUCH"),
    ],
)
def test_a_wrong_fact_is_named(facts, words):
    with pytest.raises(UserError, match=words):
        cartridge_of().build_save(FACTS | facts)


@pytest.mark.parametrize(
    "as_kept",
    [
        lambda save: save[SLOT : 2 * SLOT],
        lambda save: save[SLOT : 2 * SLOT].ljust(len(save), b"\xff"),
        lambda save: save + bytes(512),
        lambda save: save * 2,
    ],
    ids=["one slot", "one slot, padded", "a footer", "a larger flash"],
)
def test_a_save_is_read_as_tools_and_flash_carts_keep_it(as_kept, tmp_path):
    save = cartridge_of().build_save(FACTS)
    (tmp_path / "game.sav").write_bytes(as_kept(save))
    assert cartridge_of().read_save(tmp_path / "game.sav") == save
