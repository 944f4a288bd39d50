"""A tile as players write it: `X,Y`."""

import re

_TILE = re.compile(r"[(\[]?\s*(-?[0-9]{1,3})\s*[,; ]\s*(-?[0-9]{1,3})\s*[)\]]?(?![0-9]):?")


def tile_text(tile: tuple[int, int]) -> str:
    return f"{tile[0]},{tile[1]}"


def tile_of(text: str) -> tuple[int, int]:
    """The inverse of `tile_text`."""
    x, y = text.split(",")
    return int(x), int(y)


def split_tile(text: str) -> tuple[str, str]:
    """The tile that a text begins with, in its one spelling, and the rest. With no tile, that is empty."""
    found = _TILE.match(text)
    return (tile_text((int(found[1]), int(found[2]))), text[found.end() :].strip()) if found else ("", text)
