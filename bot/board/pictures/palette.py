"""Pictures are put together as palette indexes, which is quick, keeps files small and stops flicker.

Most indexes mean the same in every picture, so that a sprite fits any scenery. The rest are a scenery's own.
"""

import itertools
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.board.pictures.art import colours as art
from bot.board.pictures.art import sceneries
from bot.board.pictures.art.colours import INK, MIST, NIGHT, WHITE, Colour, mix, shaded
from bot.board.pictures.art.surfaces import SURFACES

Pixels = NDArray[np.uint8]  # [row, column], each an index
# No colour takes the last four indexes. In a sprite they darken what is under them by 3, 2, 1 and 0 quarters.
COLOURS = 252
CLEAR = 255


def _shared() -> tuple[Colour, ...]:
    colours = [NIGHT, INK, art.PANEL, art.RULE, MIST, WHITE, art.AMBER, art.ALARM, art.BLOOD]
    colours += [*art.MEDALS.values(), art.WOOD, art.DARK_WOOD, art.PALE_WOOD]
    colours += [mix(art.WOOD, art.PALE_WOOD, 0.4), art.STONE, art.DARK_STONE, art.PALE_STONE]
    colours += [mix(NIGHT, WHITE, step / 8) for step in range(1, 8)]
    for kit in art.KITS:
        colours += [kit, shaded(kit), shaded(shaded(kit)), mix(kit, NIGHT, 0.75)]
    colours += [colour for surface in SURFACES.values() for colour in surface.colours]
    colours += [shape.colour for scenery in sceneries.BY_KEY.values() for shape in scenery.HURDLE]
    # For avatars: skin and hair, and then a little of everything.
    colours += [mix((252, 220, 192), (56, 32, 24), step / 7) for step in range(8)]
    colours += itertools.product((20, 100, 176, 244), (20, 76, 132, 188, 240), (20, 100, 176, 244))
    return tuple(dict.fromkeys(colours))


class Palette:
    """The shared colours, and then as many of `own` as there is room for."""

    def __init__(self, own: Iterable[Colour] = ()) -> None:
        self.colours = list(dict.fromkeys((*_shared(), *own)))[:COLOURS]
        self.channels = bytes(channel for colour in self.colours for channel in colour)
        self._image = self.image(np.zeros((1, 1), np.uint8))
        # [a sprite's index, the index under it]
        self.blend = np.repeat(np.arange(256, dtype=np.uint8), 256).reshape(256, 256)
        self.blend[COLOURS:] = np.stack([*(self.tint(INK, n / 4) for n in (3, 2, 1)), np.arange(256)])

    def indexes(self, image: Image.Image) -> Pixels:
        return np.array(image.convert("RGB").quantize(palette=self._image, dither=Image.Dither.NONE))

    def nearest(self, colours: Iterable[Colour]) -> Pixels:
        """[colour]: the index of each."""
        row: Pixels = self.indexes(Image.fromarray(np.array([list(colours)], np.uint8)))[0]
        return row

    def tint(self, colour: Colour, share: float) -> Pixels:
        """[index]: what each becomes when mixed with a colour."""
        return np.resize(self.nearest(mix(each, colour, share) for each in self.colours), 256)

    def image(self, pixels: Pixels) -> Image.Image:
        image = Image.fromarray(pixels)
        image.putpalette(self.channels)
        return image


@cache
def shared_palette() -> Palette:
    return Palette()


@cache
def ramp(start: Colour, end: Colour) -> Pixels:
    """[0 to 255]: the shared indexes that lead from one colour to another."""
    steps = shared_palette().nearest(mix(start, end, step / 5) for step in range(6))
    return steps.take((np.arange(256) + 25) // 51)


@cache
def index_of(colour: Colour) -> int:
    return int(ramp(colour, colour)[0])
