"""Parses the values that players give with a row. Each `read_` function returns the canonical spelling."""

import math
import re
from collections.abc import Iterable, Sequence

from cyoa_agent.core.vocabulary import NotPossible, NotUnderstood, Vocabulary
from cyoa_agent.support.names import fold

MAX_QUEUED = 50
MAX_QUEUED_CHARACTERS = 300

_TILE = re.compile(r"[(\[]?\s*(-?[0-9]{1,3})\s*[,; ]\s*(-?[0-9]{1,3})\s*[)\]]?(?![0-9]):?")
_COUNT = (
    r"\(?(?P<goal>(?:(?:up to|to|until|->|→)\s*)?(?:(?:level|lvl|lv|l)\.?\s*)?)(?P<times>[x×]\.?\s*)?"
    r"(?P<number>[0-9]{1,6})(?P<times_after>\s*times|x)?\)?\.?"
)
_BEFORE = re.compile(r"^(?:(?:to|on|for|the|all|my)\s+)+", re.IGNORECASE)
_BETWEEN = re.compile(r",?\s+(?:forget(?:ting)?|replac(?:e|ing)|over|instead of)[\s:]+", re.IGNORECASE)
"""With `_BEFORE`, the small words in `to Squirtle forgetting Tackle`."""


def tile_text(tile: tuple[int, int]) -> str:
    """A tile as players write it: `X,Y`."""
    return f"{tile[0]},{tile[1]}"


def tile_of(text: str) -> tuple[int, int]:
    """The inverse of `tile_text`."""
    x, y = text.split(",")
    return int(x), int(y)


def read_text(text: str, max_length: int) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:max_length].strip()


def read_tile(text: str, options: Sequence[str]) -> tuple[str, str]:
    """The tile that a text begins with, and the rest of the text."""
    found = _TILE.match(text)
    if not found:
        raise NotUnderstood(f"give a tile as X,Y, such as {options[0]}")
    tile = tile_text((int(found[1]), int(found[2])))
    if tile not in options:
        close = sorted(options, key=lambda option: math.dist(tile_of(option), tile_of(tile)))
        raise NotPossible(f"{tile} is not possible here; nearest: {' '.join(close[:4])}")
    return tile, text[found.end() :].strip()


def read_name(text: str, keyboard: str, max_length: int) -> str:
    if quoted := re.fullmatch(r"""(["'`])(.+)\1""", text):
        text = quoted[2]
    if len(text) > max_length:
        raise NotPossible(f"a name has at most {max_length} characters")
    if odd := sorted(set(text) - set(keyboard)):
        others = "".join(c for c in keyboard if not c.isalpha() and c != " ")
        raise NotPossible(f"the keyboard has no {odd[0]!r}, only letters, spaces and {others}")
    return text


def read_count(text: str, low: int, high: int, is_level: bool = False) -> int:
    """Only a level may be written as a goal (`to 12`), and only a count as a multiple (`x5`)."""
    found = re.fullmatch(_COUNT, text.strip(), re.IGNORECASE)
    if not found:
        raise NotUnderstood(f"{text[:40]!r} is not a whole number from {low} to {high}")
    if is_level and (found["times"] or found["times_after"]):
        raise NotUnderstood(f"{text[:40]!r} is not a level; give the level to reach")
    if found["goal"] and not is_level:
        raise NotUnderstood(f"{text[:40]!r} is not a count; give how many, and not the number to end with")
    if not low <= int(found["number"]) <= high:
        raise NotPossible(f"{found['number']} is not possible; give a number from {low} to {high}")
    return int(found["number"])


def read_option(text: str, options: Sequence[str], words: Vocabulary) -> str:
    if not words.spelled(text, options):
        text = _BETWEEN.sub("/", _BEFORE.sub("", text))
    return words.pick(text, options)


def read_list(
    text: str, options: Sequence[str], low: int, high: int, words: Vocabulary, is_level: bool = False
) -> str:
    items = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]|\s(?:and|&|\+)\s", text))):
        name, count = _name_and_count(entry, options, words)
        name = read_option(name, options, words) if options else fold(name)
        if count and not high:
            raise NotUnderstood(f"{entry[:40]!r} takes no number; write each name as it is shown")
        items.append(f"{name} {read_count(count, low, high, is_level)}" if count else name)
    if not items or not all(entry.split(" ")[0] for entry in items):
        raise NotUnderstood("give names, each with an optional number, and commas between them")
    return ", ".join(items)


def _name_and_count(entry: str, options: Sequence[str], words: Vocabulary) -> tuple[str, str]:
    """The number in `TM 27` is part of the name."""
    if not words.spelled(entry, options) and not words.knows(entry):
        if after := re.fullmatch(rf"(.+?)(?:[\s:=]+|(?=×))({_COUNT})", entry, re.IGNORECASE):
            return after[1], after[2]
        if before := re.fullmatch(r"([0-9]+)\s*[xX×]?\s+(.+)", entry):
            # In `2 X Attack`, the X belongs to the name.
            whole = entry.removeprefix(before[1]).strip()
            return whole if words.spelled(whole, options) else before[2], before[1]
    return entry, ""


def entries(value: str) -> list[tuple[str, int | None]]:
    """The words and counts of a `list` value as `read_list` returned it."""
    pairs = (entry.partition(" ") for entry in value.split(", "))
    return [(word, int(count) if count else None) for word, _, count in pairs]


def read_queue(rows: Iterable[str]) -> tuple[str, ...]:
    """The rows to take after a choice, each as one printable line. They are matched when their time comes."""
    rows = [rows] if isinstance(rows, str) else rows
    queue = tuple(filter(None, (read_text(row, MAX_QUEUED_CHARACTERS + 2) for row in rows)))
    if len(queue) > MAX_QUEUED or any(len(row) > MAX_QUEUED_CHARACTERS for row in queue):
        raise NotPossible(f"a queue holds up to {MAX_QUEUED} rows of {MAX_QUEUED_CHARACTERS} characters each")
    return queue
