from cyoa_agent.decision import Decision, Row, Unavailable, View
from cyoa_agent.decision.render import turn_text
from cyoa_agent.decision.turn import Turn


def not_now(*blocked):
    rows = tuple(Unavailable(row_id, reason) for row_id, reason in blocked)
    return turn_text(Turn(1, Decision("overworld", View(), (Row("bag"),), rows))).splitlines()[-1]


def test_blocked_rows_share_their_verb_and_reason():
    text = not_now(("go:A", "far"), ("heal", "none"), ("talk:Lass", "far"), ("go:B", "far"))
    assert text == "Not now: go:A, B, talk:Lass (far) · heal (none)"


def test_a_crowd_out_of_reach_is_counted():
    text = not_now(("talk:A", "far"), ("talk:B", "far"), ("talk:C", "far"), ("talk:D", "a ledge"))
    assert text == "Not now: 3 people (far) · talk:D (a ledge)"
