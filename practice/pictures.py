"""The pictures under art/, as the Game Boy's tiles."""

from pathlib import Path

ART = Path(__file__).parent / "art"
SHADES = ".o+#"
Picture = list[str]


def _lines(name: str) -> list[str]:
    lines = (ART / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith(";")]


def read_pictures(name: str) -> dict[str, Picture]:
    """The pictures of a file by name, each 16 by 16."""
    pictures = {}
    for paragraph in "\n".join(_lines(name)).strip().split("\n\n"):
        title, *rows = paragraph.split()
        if len(rows) == 8:
            rows = [row * 2 for row in rows * 2]
        pictures[title] = [row if len(row) == 16 else row + row[::-1] for row in rows]
        if [len(row) for row in pictures[title]] != [16] * 16:
            raise ValueError(f"{title} in {name} is not 16 by 16")
    return pictures


def _plane(pixels: str, lit: str) -> int:
    return sum(0x80 >> x for x, pixel in enumerate(pixels) if pixel in lit)


def font() -> bytes:
    """128 tiles of one bit a pixel. A character's tile is its ASCII code."""
    glyphs = [bytes(8)] * 128
    for name, *rows in map(str.split, _lines("font.txt")):
        code = ord(name) if len(name) == 1 else int(name)
        glyphs[code] = bytes(_plane(row.center(8, "."), "#") for row in rows).ljust(8, b"\0")
    return b"".join(glyphs)


def tiles(picture: Picture) -> bytes:
    """Column by column, which is the order of a tall sprite's tiles."""
    strips = (row[x : x + 8] for x in range(0, len(picture), 8) for row in picture)
    return bytes(_plane(strip, lit) for strip in strips for lit in (SHADES[1::2], SHADES[2:]))


def tripled(picture: Picture) -> Picture:
    """Three times the size, with a corner cut off wherever two like neighbours meet across it."""

    def at(x: int, y: int) -> str:
        return picture[y][x] if 0 <= x < 16 and 0 <= y < 16 else "."

    def pixel(big_x: int, big_y: int) -> str:
        (x, dx), (y, dy) = ((big // 3, big % 3 - 1) for big in (big_x, big_y))
        beside = at(x + dx, y)
        is_corner = dx and dy and beside == at(x, y + dy) and beside not in (at(x - dx, y), at(x, y - dy))
        return beside if is_corner else at(x, y)

    return ["".join(pixel(x, y) for x in range(48)) for y in range(48)]
