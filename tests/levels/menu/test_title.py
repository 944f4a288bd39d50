"""Getting back into the game from the title screen."""

from cyoa_agent import Game
from tests.support.scenes import ALL_FIELD_MOVES, move_to, play, scene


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
