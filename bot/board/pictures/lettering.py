"""Setting one line of text in the bundled font."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.board.pictures.palette import INK, WHITE, Colour

SMALLEST = 22  # about 10 px on a phone
_FONT = Path(__file__).parent / "fonts" / "RobotoCondensed-Bold.ttf"
_NO_GLYPH = "\uffff"
Align = Literal["left", "centre", "right"]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    font = _font(SMALLEST)
    return bytes(font.getmask(character)) != bytes(font.getmask(_NO_GLYPH))


@lru_cache(maxsize=1024)
def legible(text: str, otherwise: str) -> str:
    """`text` in characters that the font has."""
    text = "".join(c if _has_glyph(c) else unicodedata.normalize("NFKC", c) for c in text)
    kept = " ".join("".join(filter(_has_glyph, text)).split())
    return kept if kept == text or any(map(str.isalnum, kept)) else otherwise


@lru_cache(maxsize=4096)
def width_of(text: str, size: int) -> int:
    return round(_font(size).getlength(text))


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
    ImageDraw.Draw(mask).text((4, baseline), text, 255, _font(size), "ls", stroke_width=outline)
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


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
