"""Which of the game's words a turn shows."""

import pytest

from cyoa_agent.core.decision import Decision, Row
from cyoa_agent.core.outcome import Outcome, Speech
from cyoa_agent.core.render import speech_key, turn_text
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View
from tests.support.scenes import mon, play, scene, text


@pytest.mark.parametrize(
    ("place", "action"),
    [
        ("CeruleanPokecenter", "heal"),
        ("CeruleanPokecenter", "pc store Potion"),
        ("CeruleanPokecenter", "bag toss Potion"),
        ("CeruleanPokecenter", "mend"),
        ("CeruleanMart", "shop:Clerk sell Potion"),
    ],
)
def test_stock_lines_are_recorded_and_not_shown(red, place, action):
    game = scene(red, place, party=[mon("Pidgey", 20, hp=5)], bag={"Potion": 1})
    outcome = play(game, action)
    assert outcome.heard and "Heard" not in text(game, outcome)


def test_what_follows_a_menu_or_answers_a_question_is_shown(red):
    game = scene(red, "CeruleanPokecenter", bag={"Potion": 1, "Itemfinder": 1})
    outcome = play(game, "bag use:Itemfinder")
    assert outcome.heard[-1].text.rstrip(".") in text(game, outcome)
    outcome = play(game, "talk:Gentleman")
    assert outcome.heard[0].text in text(game, outcome)


def test_repeated_speech_is_cut_to_its_opening_unless_it_is_the_question():
    speech = Speech(
        "Guard", "Nobody passes this gate before the festival is over. Will you wait here with me?"
    )

    def shown(kind):
        steps = (Step(Outcome(RowId.parse("talk:Guard"), "done", heard=(speech, speech))),)
        decision = Decision(kind, View(), (Row("yes"),))
        return turn_text(Turn(5, decision, steps, spoken={speech_key(speech): 2}))

    assert 'Heard: Guard: "Nobody passes this gate before the festival is…" (again)\n' in shown("overworld")
    assert shown("question").count(speech.text) == 1


def test_words_with_no_known_speaker_are_not_added_to_anyone_elses():
    heard = (
        Speech("Lass", "Hello."),
        Speech("Lass", "Fight me!"),
        Speech("", "LASS: I lost."),
        Speech("", "The road is shut."),
        Speech("", "A foe came!", in_battle=True),
        Speech("", "Go!", in_battle=True),
    )
    turn = Turn(
        5,
        Decision("battle", View(), (Row("run"),)),
        (Step(Outcome(RowId.parse("onward"), "done", heard=heard)),),
    )
    assert (
        'Heard: Lass: "Hello. Fight me!" · "LASS: I lost." · "The road is shut." · "A foe came! Go!"\n'
        in turn_text(turn)
    )
