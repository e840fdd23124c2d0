"""Drawing flat shapes with smooth edges, in units that do not depend on the size in pixels."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.board.pictures.art.colours import INK, Colour

Point = tuple[float, float]
Path = Sequence[float]  # x and y in turn
_ZOOM = 3


class Shape(NamedTuple):
    """A round-ended stroke along a path, which is a disc if the path is one point."""

    path: Path
    width: float
    colour: Colour
    filled: bool = False


class Sketch:
    """A clear sheet of `size` pixels, with `scale` pixels to the unit and `corner` at its top left."""

    def __init__(self, size: tuple[int, int], scale: float = 1, corner: Point = (0, 0)) -> None:
        self.width, self.height = size[0] / scale, size[1] / scale
        self.chance = random.Random(1)  # so that scattered things fall the same way each time
        self._scale, self._corner = scale * _ZOOM, corner
        self._image = Image.new("RGBA", (size[0] * _ZOOM, size[1] * _ZOOM), (*INK, 0))
        self._draw = ImageDraw.Draw(self._image)

    def image(self) -> Image.Image:
        return self._image.reduce(_ZOOM)

    def polygon(self, colour: Colour, *path: float) -> None:
        self._draw.polygon(self._points(path), colour)

    def box(self, colour: Colour, left: float, top: float, right: float, bottom: float) -> None:
        self._draw.rectangle(self._points((left, top, right, bottom)), colour)

    def oval(self, colour: Colour, x: float, y: float, across: float, down: float | None = None) -> None:
        down = down or across
        self._draw.ellipse(self._points((x - across, y - down, x + across, y + down)), colour)

    def line(self, colour: Colour, width: float, *path: float) -> None:
        self._draw.line(self._points(path), colour, round(width * self._scale))
        for x, y in zip(path[::2], path[1::2], strict=True):
            self.oval(colour, x, y, max(width / 2 - 0.5 / self._scale, 0.1))

    def shapes(self, *shapes: Shape, outline: float = 0) -> None:
        """Draws them in order, inside one dark outline."""
        for shape in shapes if outline else ():
            self._shape(shape._replace(width=shape.width + 2 * outline, colour=INK))
        for shape in shapes:
            self._shape(shape)

    def bands(self, *colours: Colour, bottom: float) -> None:
        """Fills the sheet with even bands down to `bottom`. The last runs on below it."""
        for number, colour in enumerate(colours):
            self.box(colour, 0, bottom * number / len(colours), self.width, self.height)

    def hills(self, colour: Colour, level: float, rise: float, length: float) -> None:
        phase, path = self.chance.uniform(0, 9), [self.width + 8, self.height, 0, self.height]
        for x in range(0, int(self.width) + 8, 4):
            path += x, level - rise * (math.sin(x / length + phase) + 0.4 * math.sin(2.3 * x / length))
        self.polygon(colour, *path)

    def across(self, spacing: float, stray: float = 0.3) -> Iterator[float]:
        """Places from edge to edge, each up to `stray` of the spacing from where it would be."""
        for number in range(int(self.width / spacing) + 2):
            yield spacing * (number + self.chance.uniform(-stray, stray))

    def scattered(self, spacing: float) -> Iterator[Point]:
        """Places all over the sheet, about that far apart."""
        for row in range(int(2 * self.height / spacing) + 1):
            for x in self.across(2 * spacing, 0.5):
                yield x, spacing / 2 * (row + self.chance.random())

    def _shape(self, shape: Shape) -> None:
        if shape.filled:
            self.polygon(shape.colour, *shape.path)
        self.line(shape.colour, shape.width, *shape.path, *(shape.path[:2] if shape.filled else ()))

    def _points(self, path: Path) -> list[Point]:
        left, top = self._corner
        pairs = zip(path[::2], path[1::2], strict=True)
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in pairs]


def moved(path: Path, right: float, down: float, scale: float = 1) -> list[float]:
    return [value * scale + (down if n % 2 else right) for n, value in enumerate(path)]
