import pytest

from cyoa_agent.emulator.inputs import (
    LEFT,
    RIGHT,
    SHOULDER_L,
    SHOULDER_R,
    START,
    UP,
    A,
    B,
    format_inputs,
    last_frames,
    parse_inputs,
)

SPANS = [(0, 12), (A, 2), (B | UP, 16), (START, 1), (LEFT, 3)]


def test_the_input_log_keeps_its_letters():
    assert format_inputs(SPANS) == "12 A2 BU16 S1 L3"
    assert parse_inputs("12 A2 BU16 S1 L3") == SPANS


def test_the_shoulder_buttons_leave_l_and_r_to_left_and_right():
    assert parse_inputs("L1 R2 Q3 W4") == [(LEFT, 1), (RIGHT, 2), (SHOULDER_L, 3), (SHOULDER_R, 4)]


@pytest.mark.parametrize("word", ["A", "A0", "X3", "UB3", "AA3", "a3", "-3"])
def test_anything_else_is_refused(word):
    with pytest.raises(ValueError, match="not a span"):
        parse_inputs(word)


def test_the_last_frames_may_start_inside_a_span():
    assert last_frames(SPANS, 6) == [(B | UP, 2), (START, 1), (LEFT, 3)]
    assert last_frames(SPANS, 0) == []
    assert last_frames(SPANS, 100) == SPANS
