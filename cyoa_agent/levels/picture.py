"""The screen enlarged, with a grid of coordinates that says where the player can walk."""

import io
from collections.abc import Mapping
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from cyoa_agent.core.values import Tile
from cyoa_agent.levels.grid import Age, Grid, SquareKind
from cyoa_agent.levels.world.maps import Square

ZOOM = 4
CELL = 16 * ZOOM
COLOURS: dict[SquareKind, tuple[int, int, int]] = {
    "you": (0, 90, 255),
    "walkable": (0, 150, 40),
    "cut off": (105, 105, 105),
    "occupied": (170, 0, 200),
    "blocked": (215, 20, 20),
}
FOOTSTEPS: dict[Age, tuple[int, int, int]] = {"recent": (255, 150, 0), "earlier": (0, 200, 220)}
_PLAIN_ZOOM = 3
_TINT = 45
_LINE = 14
_LABEL_COLOUR = (255, 240, 90)


def enlarged(frame: Image.Image) -> bytes:
    return _png(_zoomed(frame, _PLAIN_ZOOM), frame)


def draw_overlay(
    frame: Image.Image, grid: Grid, visited_squares: Mapping[Square, Age], labels: Mapping[Square, str]
) -> bytes:
    picture = _zoomed(frame, ZOOM)
    pen = ImageDraw.Draw(picture, "RGBA")
    pen.fontmode = "1"  # Few colours keep the file small.
    for square in grid.squares:
        left, top = corner(grid, square)
        right, bottom, colour = left + CELL - 1, top + CELL - 1, COLOURS[grid.kind(square)]
        pen.rectangle((left, top, right, bottom), fill=(*colour, _TINT), outline=colour)
        _caption(pen, (left, top), str(Tile(square)), colour, (255, 255, 255))
        if square in visited_squares and square != grid.player:
            dot = (right - 19, top + 24, right - 4, top + 39)
            pen.ellipse(dot, fill=FOOTSTEPS[visited_squares[square]], outline=(0, 0, 0))
        if square in labels:
            _caption(pen, (left, bottom - _LINE), _fitted(labels[square]), _LABEL_COLOUR, (0, 0, 0))
    return _png(picture, frame)


def corner(grid: Grid, square: Square) -> tuple[int, int]:
    """The top left pixel of a square."""
    (x, y), (left, top) = grid.player, grid.player_pixel
    return (square[0] - x) * CELL + left * ZOOM, (square[1] - y) * CELL + top * ZOOM


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_LINE)


def _fitted(words: str) -> str:
    """As much as fits a square. The turn's text has it whole."""
    while _font().getlength(words) > CELL - 4:
        words = words[:-1]
    return words


def _caption(
    pen: ImageDraw.ImageDraw, at: tuple[int, int], words: str, ground: tuple[int, ...], ink: tuple[int, ...]
) -> None:
    pen.rectangle((*at, at[0] + _font().getlength(words) + 3, at[1] + _LINE), fill=ground)
    pen.text((at[0] + 2, at[1] - 2), words, fill=ink, font=_font())


def _zoomed(frame: Image.Image, zoom: int) -> Image.Image:
    return frame.resize((frame.width * zoom, frame.height * zoom), Image.Resampling.NEAREST)


def _png(picture: Image.Image, frame: Image.Image) -> bytes:
    """With a small palette if the frame has only a Game Boy's four shades."""
    file = io.BytesIO()
    if frame.getcolors(4):
        picture.quantize(64, dither=Image.Dither.NONE).save(file, "PNG")
    else:
        picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()
