"""The keys of `HarnessState` that every game uses. Runs store them, so none changes its name or shape."""

from collections.abc import Sequence
from typing import Any

from cyoa_agent.support.harness_state import Key, KeyFamily

ASSIST = Key[str]("assist")
"""The assist level: `menu`, `navigator` or `buttons`."""
ADVICE = Key[Sequence[str]]("advice")
"""The kinds of advice that are added to each decision."""
NO_TEXT_ADVANCE = Key[bool]("no_text_advance")
"""Whether the player has to press through text."""
TRAIL = Key[list[list[int]]]("trail")
"""The map, x and y of the latest steps."""
TROD = KeyFamily[str]("trod")
"""By map and y, every x that the player has stood on, as a bit set in hexadecimal."""
IDLE = Key[int]("idle")
"""Decisions since the last progress or `checkpoint` row."""
LABELS = KeyFamily[Sequence[Sequence[Any]]]("labels")
"""The x, y and text of the player's labels on a map."""
CHECKPOINTS = Key[list[str]]("checkpoints")
"""What the player last gave to the `checkpoint` row."""
