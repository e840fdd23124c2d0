"""A picture being put together from sprites."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image

from bot.board.pictures.art.colours import Colour
from bot.board.pictures.palette import CLEAR, Palette, Pixels, index_of, shared_palette

_ROW = np.uint16(256)  # of the table of blends


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Sprite(NamedTuple):
    """Shared indexes, and where their top left corner is from the point at which the sprite is put."""

    pixels: Pixels
    left: int = 0
    top: int = 0

    @classmethod
    def of(cls, image: Image.Image, origin: tuple[int, int]) -> "Sprite":
        """From an RGBA drawing with a dark outline, which is all that a soft edge can show."""
        left, top, *_ = box = image.getbbox() or (0, 0, 1, 1)
        image = image.crop(box)
        quarters = (np.asarray(image.getchannel("A"), np.uint16) + 32) // 64
        pixels = np.where(quarters == 4, shared_palette().indexes(image), CLEAR - quarters)
        return cls(pixels.astype(np.uint8), left - origin[0], top - origin[1])

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    def box(self, x: int, y: int) -> Box:
        left, top = x + self.left, y + self.top
        return Box(left, top, left + self.width, top + len(self.pixels))


class Canvas(NamedTuple):
    pixels: Pixels
    palette: Palette

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy(), self.palette)

    def area(self, left: int, top: int, right: int, bottom: int) -> Pixels:
        """A view of as much of a box as is on the canvas."""
        return self.pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]

    def fill(self, colour: Colour, left: int, top: int, right: int, bottom: int) -> None:
        self.area(left, top, right, bottom)[:] = index_of(colour)

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        over, left, top = sprite.pixels, x + sprite.left, y + sprite.top
        under = self.area(left, top, left + over.shape[1], top + len(over))
        if under.shape != over.shape:
            over = over[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        under[:] = self.palette.blend.take(over * _ROW + under, mode="wrap")

    def image(self) -> Image.Image:
        return self.palette.image(self.pixels)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image().save(file, "PNG", compress_level=1)  # the usual level takes three times as long
        return file.getvalue()
