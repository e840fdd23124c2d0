"""Setting one line of text in the bundled fonts, from letters that are each drawn only once."""

import itertools
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from bot.board.pictures.art.colours import WHITE, Colour

SMALLEST = 22  # 11 px on a phone
PADDING = 6  # either side of a line
_FONTS = Path(__file__).parent / "fonts"
_MAIN, _EAST_ASIAN = "RobotoCondensed-Bold.ttf", "MicroHei-Common.ttf"
_NO_GLYPH = "\uffff"
Align = Literal["left", "centre", "right"]


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONTS / face, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _face(character: str) -> str | None:
    """The font that has a glyph for it."""
    for face in (_MAIN, _EAST_ASIAN):
        font = _font(face, SMALLEST)
        if bytes(font.getmask(character)) != bytes(font.getmask(_NO_GLYPH)):
            return face
    return None


@lru_cache(maxsize=4096)
def legible(text: str, otherwise: str) -> str:
    """`text` in characters that the fonts have. Emoji are left out, or named if there is nothing else."""
    text = "".join(c if _face(c) else unicodedata.normalize("NFKC", c) for c in text)
    kept = " ".join("".join(c if _face(c) else "·" * c.isalpha() for c in text).split())
    if kept == text or any(map(str.isalpha, kept)):
        return kept
    emoji = [unicodedata.name(c).capitalize() for c in text if unicodedata.category(c) == "So"]
    return " ".join((emoji[0] if emoji else otherwise, *filter(str.isdigit, kept.split())))


@lru_cache(maxsize=4096)
def _letter(character: str, size: int) -> tuple[NDArray[np.uint8], int, int]:
    """Its coverage [row, column], where that begins from the pen, and how far the pen then moves."""
    face = _face(character) or _MAIN
    font, bolder = _font(face, size), 0 if face == _MAIN else 0.4
    left, _, right, _ = map(round, font.getbbox(character, anchor="ls", stroke_width=bolder))
    mask = Image.new("L", (max(right - left, 1), size * 3 // 4 * 2))
    baseline = mask.height // 2 + round(size * 0.33)
    ImageDraw.Draw(mask).text((-left, baseline), character, 255, font, "ls", stroke_width=bolder)
    return np.asarray(mask), left, round(font.getlength(character))


def width_of(text: str, size: int) -> int:
    return sum(_letter(character, size)[2] for character in text)


def cut(text: str, size: int, room: int, ending: str = "") -> str:
    """As much of the text as fits before an ending, which is always kept."""
    if width_of(text + ending, size) <= room:
        return text + ending
    room -= width_of(f"…{ending}", size)
    widths = itertools.accumulate(_letter(character, size)[2] for character in text)
    return f"{text[: max(1, sum(width <= room for width in widths))].rstrip()}…{ending}"


def coverage(text: str, size: int) -> NDArray[np.uint8]:
    """[row, column]: how much of each pixel is ink, up to 255. Accents piled above the line are cut off."""
    line = np.zeros((size * 3 // 4 * 2, width_of(text, size) + 2 * PADDING), np.uint8)
    pen = PADDING
    for character in text:
        ink, left, advance = _letter(character, size)
        under = line[:, max(pen + left, 0) :][:, : ink.shape[1]]
        np.maximum(under, ink[:, : under.shape[1]], out=under)
        pen += advance
    return line


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour = WHITE,
    *,
    align: Align = "left",
) -> None:
    """Writes a line whose middle is at the height given."""
    mask, width = Image.fromarray(coverage(text, size)), width_of(text, size)
    left = round(at[0]) - {"left": 0, "centre": width // 2, "right": width}[align]
    image.paste(colour, (left - PADDING, round(at[1]) - mask.height // 2), mask)
