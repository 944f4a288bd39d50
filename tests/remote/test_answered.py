"""An answer that the harness has just given itself."""

import pytest

from cyoa_agent.decision import InvalidChoice
from cyoa_agent.remote.external import ExternalGame
from cyoa_agent.runner.create import create_run
from cyoa_agent.runner.settings import RunOverrides

TO_THE_STARTER = ["2", "go:Workshop", "talk:Keeper", "starter:Cindle"]


def row_ids(game):
    return [row.id for row in game.decision().rows]


def new_run(home, **options):
    folder = create_run(home, RunOverrides.parse(rom="practice", player="external", **options))
    with ExternalGame(folder) as game:
        for action in TO_THE_STARTER:
            turn = game.answer(action)["turn"]
    return folder, turn


def test_the_answer_just_given_is_accepted_and_does_nothing(home):
    with ExternalGame(new_run(home)[0]) as game:
        for action in ("keep:always", "go:Willowby", "go:Meadow"):
            game.answer(action)
        while len(game.decision().view.party) == 1:
            rows = row_ids(game)
            shown = game.answer(next(row for row in ("throw:Net", "hunt", "run") if row in rows))
        assert "Answered for you: keep" in shown["text"]
        assert game.answer("keep") == shown
        with pytest.raises(InvalidChoice):
            game.answer("yes")
