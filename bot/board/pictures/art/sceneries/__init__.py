"""The places where a race is run: one module for each key in `engine.looks.SCENERIES`."""

import importlib
from typing import Protocol, cast

from bot.board.pictures.art.colours import Colour
from bot.board.pictures.art.sketch import Shape, Sketch
from engine.looks import SCENERIES

HORIZON_UNITS = 100


class Scenery(Protocol):
    NAME: str  # as in "A race across ..."
    GROUND: Colour
    HURDLE: tuple[Shape, ...]  # standing on (0, 0), and some 50 units high

    def horizon(self, sketch: Sketch) -> None:
        """Draws all that is behind the course, on a sheet of any width and `HORIZON_UNITS` high."""

    def ground(self, sketch: Sketch, lane: int) -> None:
        """Marks a sheet of `GROUND`, in pixels, for lanes of that height."""


BY_KEY = {key: cast(Scenery, importlib.import_module(f"{__name__}.{key}")) for key in SCENERIES}
