"""Strips what a model or an editor put around a script, keeping its line numbers."""

import re
import textwrap

FILENAME = "battle-script.py"

_FENCE = re.compile(r"\s*(```|~~~)+\s*[\w+.-]*\s*")
_INVISIBLE = str.maketrans({"\ufeff": None, "\u200b": None, "\x1a": None, "\u00a0": " ", "\u202f": " "})


def tidy(source: str) -> str:
    """The source without a byte order mark, odd spaces, Markdown around it or a common indent."""
    lines = re.split(r"\r*\n|\r", source.translate(_INVISIBLE))
    if _is_markdown(lines):
        inside = False
        for number, line in enumerate(lines):
            fence = bool(_FENCE.fullmatch(line))
            inside ^= fence
            if fence or not inside:
                lines[number] = ""
    elif (last := "\n".join(lines).rstrip().split("\n")) and _FENCE.fullmatch(last[-1]):
        lines = last[:-1]
    return textwrap.dedent("\n".join(lines))


def _is_markdown(lines: list[str]) -> bool:
    """Whether a fence opens a block of code, and is not part of a docstring."""
    first = next((number for number, line in enumerate(lines) if _FENCE.fullmatch(line)), None)
    if first is None or not "".join(lines[first + 1 :]).strip():
        return False
    before = "\n".join(lines[:first])
    return before.count('"""') % 2 == 0 and before.count("'''") % 2 == 0
