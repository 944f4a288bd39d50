"""Keeping keys out of text that is stored or printed."""

import os
import re

SHORTEST_KEY = 8
_HOLDS_A_KEY = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)


def without_keys(text: str) -> str:
    """The text with the value of each variable that holds a key replaced. Libraries quote keys in errors."""
    for name, value in os.environ.items():
        if _HOLDS_A_KEY.search(name) and len(value.strip()) >= SHORTEST_KEY:
            text = text.replace(value.strip(), "[key]")
    return text
