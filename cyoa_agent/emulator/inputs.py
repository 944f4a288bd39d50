"""Buttons, and the input log: which were held, for how many frames."""

import re
from collections.abc import Iterable

_BUTTON_NAMES = ("a", "b", "select", "start", "right", "left", "up", "down", "l", "r")
ADVANCE_BUTTONS = {name: 1 << bit for bit, name in enumerate(_BUTTON_NAMES)}
A, B, SELECT, START, RIGHT, LEFT, UP, DOWN, SHOULDER_L, SHOULDER_R = ADVANCE_BUTTONS.values()
BUTTONS = {name: mask for name, mask in ADVANCE_BUTTONS.items() if mask not in (SHOULDER_L, SHOULDER_R)}
_LETTERS = "ABESRLUDQW"
"""Each bit's letter in the log. Stored runs depend on these, so a new button takes a new bit and letter."""
_NAMES = [
    "".join(letter for bit, letter in enumerate(_LETTERS) if mask >> bit & 1)
    for mask in range(1 << len(_LETTERS))
]
_MASKS = {name: mask for mask, name in enumerate(_NAMES)}
MAX_SPAN_FRAMES = 300_000
"""The longest that is taken from a stranger's log. The emulator cannot be interrupted within a span."""
_SPAN = re.compile(r"([A-Z]*)([1-9][0-9]{0,6})")


def format_inputs(spans: Iterable[tuple[int, int]]) -> str:
    """`12 A2 U16`: twelve frames with no button, two with A, sixteen with Up.

    S is Start and E is Select. L and R are Left and Right; the left and right shoulder buttons are Q and W.
    """
    return " ".join(f"{_NAMES[buttons]}{frames}" for buttons, frames in spans)


def parse_inputs(text: str) -> list[tuple[int, int]]:
    """Each span's buttons and frames. Raises `ValueError` for anything else."""
    spans = []
    for word in text.split():
        span = _SPAN.fullmatch(word)
        if not span or span[1] not in _MASKS:
            raise ValueError(f"{word[:20]!r} is not a span of the input log")
        spans.append((_MASKS[span[1]], int(span[2])))
    return spans


def last_frames(spans: list[tuple[int, int]], frames: int) -> list[tuple[int, int]]:
    """The spans of the last `frames` frames."""
    kept = []
    for buttons, length in reversed(spans):
        if frames > 0:
            kept.append((buttons, min(length, frames)))
        frames -= length
    return kept[::-1]
