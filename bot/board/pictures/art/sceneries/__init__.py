"""The places where a race is run: one module for each key in `engine.looks.SCENERIES`."""

import importlib
import re
from functools import lru_cache
from typing import Protocol, cast

from bot.board.pictures.art.colours import Colour
from bot.board.pictures.art.sketch import Shape, Sketch
from engine.looks import SCENERIES

HORIZON_UNITS = 100


class Scenery(Protocol):
    NAME: str  # as in "A race across ..."
    WORDS: str  # those in a title that suggest it
    GROUND: Colour
    HURDLE: tuple[Shape, ...]  # standing on (0, 0), and some 50 units high

    def horizon(self, sketch: Sketch) -> None:
        """Draws all that is behind the course, on a sheet of any width and `HORIZON_UNITS` high."""

    def ground(self, sketch: Sketch, lane: int) -> None:
        """Marks a sheet of `GROUND`, in pixels, for lanes of that height."""


BY_KEY = {key: cast(Scenery, importlib.import_module(f"{__name__}.{key}")) for key in SCENERIES}
_SUGGESTED = {word: key for key, scenery in BY_KEY.items() for word in scenery.WORDS.split()}


@lru_cache(maxsize=1024)
def suggested_by(title: str) -> str | None:
    """The scenery of the last word that names one: the "Forest Fair" is a fair."""
    words = reversed(re.findall(r"[a-z]+", title.lower()))
    forms = (form for word in words for form in (word, word.removesuffix("s")))
    return next((_SUGGESTED[form] for form in forms if form in _SUGGESTED), None)
