"""A scenery at the size of a picture: its horizon and its empty ground, with their palette."""

from functools import cache, lru_cache

import numpy as np
from PIL import Image

from bot.board.pictures.art import sceneries
from bot.board.pictures.art.colours import BLOOD, Colour, mix
from bot.board.pictures.art.sketch import Sketch
from bot.board.pictures.art.surfaces import SURFACES, draw_surface
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.palette import Palette, Pixels, shared_palette
from bot.board.pictures.scene import WIDTH

_HORIZON_COLOURS, _GROUND_COLOURS = 26, 7
_DANGER = (0.9, 0.65, 0.4, 0.2)  # how red the ground is, from the edge of a danger back


def backdrop(scenery: str, horizon: int, lane: int, height: int) -> Canvas:
    ground = _repeated(_ground(scenery, lane), height - horizon)
    return Canvas(np.concatenate([_horizon(scenery, horizon), ground]), palette_of(scenery))


def surface(key: str, lane: int, height: int, left: int, right: int) -> Pixels:
    return _repeated(_surface(key, lane)[:, left:right], height)


@cache
def palette_of(scenery: str) -> Palette:
    """Its own colours are its ground's, in and out of danger, and then the commonest of its horizon."""
    ground = _commonest(_draw_ground(scenery, 40))[:_GROUND_COLOURS]
    tinted = [mix(colour, BLOOD, share) for share in _DANGER for colour in ground[:3]]
    return Palette([*ground, *tinted, *_commonest(_draw_horizon(scenery, 100))[:200]])


@cache
def danger_tints(scenery: str) -> list[Pixels]:
    """What each index becomes in each band of a danger, from its edge back."""
    return [palette_of(scenery).tint(BLOOD, share) for share in _DANGER]


def _commonest(image: Image.Image) -> list[Colour]:
    packed = np.asarray(image).view("<u4").ravel() & 0xFCFCFC
    values, counts = np.unique(packed, return_counts=True)
    return [(v & 255, v >> 8 & 255, v >> 16) for v in values[np.argsort(-counts, kind="stable")].tolist()]


def _in_commonest(image: Image.Image, count: int, palette: Palette) -> Pixels:
    colours = _commonest(image)[:count]
    few = Image.new("P", (1, 1))
    few.putpalette([channel for colour in colours for channel in colour])
    reduced = image.convert("RGB").quantize(palette=few, dither=Image.Dither.NONE)
    return palette.nearest(colours).take(np.asarray(reduced))


def _repeated(rows: Pixels, height: int) -> Pixels:
    return rows.take(np.arange(height), axis=0, mode="wrap")


def _draw_horizon(scenery: str, height: int) -> Image.Image:
    sketch = Sketch((WIDTH, height), height / sceneries.HORIZON_UNITS)
    sceneries.BY_KEY[scenery].horizon(sketch)
    return sketch.image()


def _draw_ground(scenery: str, lane: int) -> Image.Image:
    sketch, art = Sketch((WIDTH, 4 * lane)), sceneries.BY_KEY[scenery]
    sketch.bands(art.GROUND, bottom=0)
    art.ground(sketch, lane)
    return sketch.image()


@lru_cache(maxsize=64)
def _horizon(scenery: str, height: int) -> Pixels:
    """In few colours: an edge that is smoothed less finely makes a smaller file, and sooner."""
    return _in_commonest(_draw_horizon(scenery, height), _HORIZON_COLOURS, palette_of(scenery))


@lru_cache(maxsize=64)
def _ground(scenery: str, lane: int) -> Pixels:
    """Four lanes of it."""
    return _in_commonest(_draw_ground(scenery, lane), _GROUND_COLOURS, palette_of(scenery))


@lru_cache(maxsize=64)
def _surface(key: str, lane: int) -> Pixels:
    """Two lanes of it."""
    sketch = Sketch((WIDTH, 2 * lane))
    draw_surface(sketch, SURFACES[key], lane)
    return shared_palette().indexes(sketch.image())
