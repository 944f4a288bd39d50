"""Parses the values that players give with a row. Each `read_` function returns the canonical spelling."""

import math
import re
from collections.abc import Sequence

from cyoa_agent.support.errors import UserError
from cyoa_agent.support.names import find, fold, nearest

_TILE = re.compile(r"[(\[]?\s*(-?[0-9]{1,3})\s*[,; ]\s*(-?[0-9]{1,3})\s*[)\]]?(?![0-9]):?")


class InvalidChoice(UserError):
    """The answer selects no row, or gives a value that its row cannot take. Nothing was pressed."""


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
        raise InvalidChoice(f"give a tile as X,Y, such as {options[0]}")
    tile = tile_text((int(found[1]), int(found[2])))
    if tile not in options:
        close = sorted(options, key=lambda option: math.dist(tile_of(option), tile_of(tile)))
        raise InvalidChoice(f"{tile} is not possible here; nearest: {' '.join(close[:4])}")
    return tile, text[found.end() :].strip()


def read_name(text: str, keyboard: str, max_length: int) -> str:
    if len(text) > max_length:
        raise InvalidChoice(f"a name has at most {max_length} characters")
    if odd := sorted(set(text) - set(keyboard)):
        others = "".join(c for c in keyboard if not c.isalpha() and c != " ")
        raise InvalidChoice(f"the keyboard has no {odd[0]!r}, only letters, spaces and {others}")
    return text


def read_count(text: str, low: int, high: int) -> int:
    digits = re.fullmatch(r"[xX×L]?\s*([0-9]{1,6})", text)
    if not digits or not low <= int(digits[1]) <= high:
        raise InvalidChoice(f"{text[:40]!r} is not a whole number from {low} to {high}")
    return int(digits[1])


def read_option(text: str, options: Sequence[str]) -> str:
    if found := find(text, options):
        return found
    starts = [option for option in options if fold(text) and fold(option).startswith(fold(text))]
    if len(starts) == 1:
        return starts[0]
    close = ", ".join(nearest(text, options, 6))
    raise InvalidChoice(f"{text[:40]!r} is not possible here; nearest: {close}")


def read_list(text: str, options: Sequence[str], low: int, high: int) -> str:
    items = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        word, count = entry, ""
        if not find(entry, options):
            if after := re.fullmatch(r"(.+?)[\s:=]+([xX×L]?\s*\d+)", entry):
                word, count = after[1], f" {read_count(after[2], low, high)}"
            elif before := re.fullmatch(r"(\d+)[xX×]?\s+(.+)", entry):
                word, count = before[2], f" {read_count(before[1], low, high)}"
        items.append((read_option(word, options) if options else fold(word)) + count)
    if not items or not all(entry.split(" ")[0] for entry in items):
        raise InvalidChoice("give names, each with an optional number, and commas between them")
    return ", ".join(items)


def entries(value: str) -> list[tuple[str, int | None]]:
    """The words and counts of a `list` value as `read_list` returned it."""
    pairs = (entry.partition(" ") for entry in value.split(", "))
    return [(word, int(count) if count else None) for word, _, count in pairs]
