"""Getting back into the game from the title screen."""

import pytest

from cyoa_agent import Game
from tests.support.scenes import ALL_FIELD_MOVES, mon, move_to, play, refresh, scene, write

CHAMPION_WAITS, FOE_COUNT, FOE_HP = (0xD64C, 1), 0xD89C, 0xCFE6


def test_the_game_goes_on_after_the_credits(red):
    with scene(red, "ChampionsRoom", (4, 1), party=ALL_FIELD_MOVES, badges=8) as game:
        assert play(game, "go:HallOfFame").status == "done"
        view = game.decision().view
        assert (view.place, view.milestones[-1]) == ("PalletTown", "hall-of-fame")
        assert "ChampionsRoom" in [place.name for place in view.places]
        game.commit()
        with Game.restore(red, game.checkpoint(), ()) as restored:
            move_to(restored, "CeruleanCity", (4, 13))
            play(restored, "go:CeruleanCave1F")
            assert restored.decision().view.place == "CeruleanCave1F"


@pytest.mark.parametrize(
    ("species", "answer", "after"),
    [
        ("Mewtwo", "forget:Growl", "Barrier"),
        ("Pidgeotto", "yes", "Pidgeot"),
        ("Pidgeotto", "no", "Pidgeotto"),
    ],
)
def test_a_prompt_after_the_last_blow_of_the_game_can_be_answered(red, species, answer, after):
    party = [mon(species, 62, "QuickAttack", "Growl", "Leer", "Tackle", nearly=True)]
    with scene(red, "ChampionsRoom", (3, 7), party=party, badges=8, flags=[CHAMPION_WAITS]) as game:
        write(game, FOE_COUNT, 1)
        write(game, FOE_HP, 0, 1)
        refresh(game)
        assert play(game, "fight:QuickAttack", answer).status == "done"
        view = game.decision().view
        assert view.milestones[-1] == "hall-of-fame"
        assert after in (view.party[0].species, view.party[0].moves[1].name)
