"""What the keys of a walkthrough file make its player choose."""

import pytest

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome, Speech
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View
from cyoa_agent.players.walkthrough.plan import Goal, Plan, _steps, load_plan
from cyoa_agent.players.walkthrough.player import WalkthroughPlayer


@pytest.mark.parametrize(
    ("heard", "reply"),
    [(["Come to ONE ISLAND?"], "no"), (["ONE ISLAND is far.", "Shall I heal them?"], "yes")],
)
def test_a_question_is_declined_even_on_the_way_to_heal(heard, reply):
    walk = Outcome(RowId.parse("heal"), "interrupted", heard=tuple(Speech("", text) for text in heard))
    question = Decision("question", View(place="CinnabarIsland"), (Row("yes"), Row("no")))
    player = WalkthroughPlayer(load_plan("firered"), 1, {})
    assert player.choose(Turn(2, question, (Step(walk),))).action == reply


@pytest.mark.parametrize(("seed", "row"), [(0, "talk:Aide"), (1, "talk:Leader")])
def test_a_goal_can_be_for_one_starter(seed, row):
    goals = [
        Goal("Get help", _steps("Gym", ["talk:Aide"]), only_if="chose Weak"),
        Goal("Win", _steps("Gym", ["talk:Leader"])),
    ]
    player = WalkthroughPlayer(Plan(goals, starters=["Weak", "Strong"]), seed, {})
    gym = Decision("overworld", View(place="Gym"), (Row("talk", "Aide"), Row("talk", "Leader")))
    assert player.choose(Turn(1, gym)).action == row
