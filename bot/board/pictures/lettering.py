"""Setting one line of text in the bundled fonts."""

import itertools
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.board.pictures.palette import INK, WHITE, Colour

SMALLEST = 22  # about 10 px on a phone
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


def _runs(text: str, size: int) -> list[tuple[ImageFont.FreeTypeFont, str]]:
    return [(_font(face or _MAIN, size), "".join(run)) for face, run in itertools.groupby(text, _face)]


@lru_cache(maxsize=1024)
def legible(text: str, otherwise: str) -> str:
    """`text` in characters that the fonts have. Emoji are left out, or named if there is nothing else."""
    text = "".join(c if _face(c) else unicodedata.normalize("NFKC", c) for c in text)
    kept = " ".join("".join(c if _face(c) else "·" * c.isalpha() for c in text).split())
    if kept == text or any(map(str.isalpha, kept)):
        return kept
    emoji = [unicodedata.name(c).capitalize() for c in text if unicodedata.category(c) == "So"]
    return " ".join((emoji[0] if emoji else otherwise, *filter(str.isdigit, kept.split())))


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> int:
    return round(sum(font.getlength(run) for font, run in _runs(text, size)))


@lru_cache(maxsize=1024)
def fit(text: str, size: int, room: int) -> tuple[str, int]:
    """The text and size that fit: smaller first, then cut. The "2" of "Goblin skirmisher 2" is kept."""
    for smaller in range(size, max(min(size, SMALLEST), size - 6) - 1, -1):
        if width_of(text, smaller) <= room:
            return text, smaller
    head, _, tail = text.rpartition(" ")
    head, tail = (head, f" {tail}") if head and len(tail) <= 3 else (text, "")
    kept = 1
    while kept < len(head) and width_of(f"{head[: kept + 1].rstrip()}…{tail}", smaller) <= room:
        kept += 1
    return f"{head[:kept].rstrip()}…{tail}", smaller


@lru_cache(maxsize=1024)
def _mask(text: str, size: int, outline: int) -> Image.Image:
    """One line, with its capitals centred. Accents that are piled higher than a line are cut off."""
    mask = Image.new("L", (width_of(text, size) + 8, size * 3 // 4 * 2))
    baseline = mask.height // 2 + round(size * 0.355)
    draw, left = ImageDraw.Draw(mask), 4.0
    for font, run in _runs(text, size):
        bolder = 0 if font is _font(_MAIN, size) else 0.4
        draw.text((left, baseline), run, 255, font, "ls", stroke_width=outline + bolder)
        left += font.getlength(run)
    return mask


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour = WHITE,
    *,
    align: Align = "left",
    room: int | None = None,
    outlined: bool = False,
) -> int:
    """Writes a line whose middle is at the height given, and returns its width."""
    if room is not None:
        text, size = fit(text, size, room)
    mask, width = _mask(text, size, 0), width_of(text, size)
    left = round(at[0]) - {"left": 0, "centre": width // 2, "right": width}[align]
    corner = (left - 4, round(at[1]) - mask.height // 2)
    if outlined:
        image.paste(INK, corner, _mask(text, size, 2))
    image.paste(colour, corner, mask)
    return width
