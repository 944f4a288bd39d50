from dataclasses import replace

from cyoa_agent.core.decision import Decision, Row, Unavailable
from cyoa_agent.core.outcome import Outcome, Speech
from cyoa_agent.core.render import speech_key, turn_text
from cyoa_agent.core.turn import Step, Turn
from cyoa_agent.core.verbs import RowId
from cyoa_agent.core.view import View


def not_now(*blocked):
    rows = tuple(Unavailable(RowId.parse(row_id), reason) for row_id, reason in blocked)
    return turn_text(Turn(1, Decision("overworld", View(), (Row("bag"),), rows))).splitlines()[-1]


def test_blocked_rows_share_their_verb_and_reason():
    text = not_now(("go:A", "far"), ("heal", "none"), ("talk:Lass", "far"), ("go:B", "far"))
    assert text == "Not now: go:A, B, talk:Lass (far) · heal (none)"


def test_a_crowd_out_of_reach_is_counted():
    text = not_now(("talk:A", "far"), ("talk:B", "far"), ("talk:C", "far"), ("talk:D", "a ledge"))
    assert text == "Not now: 3 people (far) · talk:D (a ledge)"


def test_a_talk_that_tells_something_new_is_not_said_to_have_gained_nothing():
    hint = Speech("Girl", "The old man went up the tower this morning, and nobody has seen him since then.")
    talk = Step(Outcome(RowId.parse("talk:Girl"), "done", heard=(hint,)))
    first = Turn(1, Decision("overworld", View(), (Row("bag"),)), (talk,))
    again = replace(first, number=2, spoken={speech_key(hint): 1})
    assert ["Gained nothing" in turn_text(turn) for turn in (first, again)] == [False, True]


def test_twins_out_of_reach_are_counted_and_a_lone_one_keeps_its_suffix():
    text = not_now(("go:Cave", "far"), ("go:Pier.2", "far"), ("go:Cave.3", "far"), ("go:Cave.2", "a ledge"))
    assert text == "Not now: go:Cave ×2, Pier.2 (far) · go:Cave.2 (a ledge)"
