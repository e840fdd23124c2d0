"""Figures, signs and tags, each drawn once and kept. Figures and signs are put by a point on the ground."""

import io
from functools import cache, lru_cache

import numpy as np
from PIL import Image

from bot.board.pictures.art import sceneries
from bot.board.pictures.art.colours import INK, Colour
from bot.board.pictures.art.figures import draw_baton, draw_figure
from bot.board.pictures.art.poses import Pose
from bot.board.pictures.art.signs import SIGNS, Sign
from bot.board.pictures.art.sketch import Sketch
from bot.board.pictures.canvas import Sprite
from bot.board.pictures.lettering import coverage
from bot.board.pictures.palette import CLEAR, ramp
from bot.board.pictures.scene import FACE_PIXELS

_FRONT, _GROUND = 92, 100  # of a figure, in its units
_FIGURE_HEIGHT = 106
_FACE_RADIUS = 26
_MOST_AVATAR_PIXELS = 256
_CORNER = [(row, column) for row, width in enumerate((4, 2, 1, 1)) for column in range(width)]
# The rows and the columns of the pixels that are cut from a label's four corners.
_CORNERS = tuple(np.array([(y, x) for r, c in _CORNER for y in (r, ~r) for x in (c, ~c)]).T)


@lru_cache(maxsize=1024)
def figure(
    kind: str, mount: str, pose: Pose, kit: Colour, size: int, baton: bool
) -> tuple[Sprite, tuple[int, int]]:
    """A figure some `size` pixels high, put by the ground under its front, and the way to its head."""
    scale = size / _FIGURE_HEIGHT
    origin = round(126 * scale), round(124 * scale)
    corner = _FRONT - origin[0] / scale, _GROUND - origin[1] / scale
    sketch = Sketch((round(138 * scale), round(130 * scale)), scale, corner)
    head, hand = draw_figure(sketch, kind, mount, pose, kit)
    if baton:
        draw_baton(sketch, hand)
    image = sketch.image()
    return Sprite.of(image, origin), (round((head[0] - _FRONT) * scale), round((head[1] - _GROUND) * scale))


def read_face(avatar: bytes) -> bytes | None:
    """A small PNG as a square of RGB, `FACE_PIXELS` a side, or None if it is anything else."""
    try:
        image = Image.open(io.BytesIO(avatar), formats=["PNG"])
        if max(image.size) > _MOST_AVATAR_PIXELS:  # known from the header, before anything is unpacked
            return None
        small = image.convert("RGBA").resize((FACE_PIXELS, FACE_PIXELS), Image.Resampling.HAMMING)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return Image.alpha_composite(Image.new("RGBA", small.size, "silver"), small).convert("RGB").tobytes()


@lru_cache(maxsize=1024)
def face(rgb: bytes, kit: Colour, size: int) -> Sprite:
    """An avatar in a ring of the kit's colour, for a figure of that size. It is put by its middle."""
    ring, hole = _ring(kit, round(size * _FACE_RADIUS / _FIGURE_HEIGHT))
    image, inset = ring.copy(), (ring.width - hole.width) // 2
    avatar = Image.frombytes("RGB", (FACE_PIXELS, FACE_PIXELS), rgb)
    image.paste(avatar.resize(hole.size, Image.Resampling.HAMMING), (inset, inset), hole)
    return Sprite.of(image, (ring.width // 2, ring.width // 2 + 2))


@cache
def _ring(kit: Colour, radius: int) -> tuple[Image.Image, Image.Image]:
    ring, hole = Sketch((2 * radius + 4,) * 2), Sketch((2 * radius - 4,) * 2)
    ring.oval(INK, radius + 2, radius + 2, radius + 1.5)
    ring.oval(kit, radius + 2, radius + 2, radius)
    hole.oval(INK, radius - 2, radius - 2, radius - 2.2)
    return ring.image(), hole.image().getchannel("A")


@cache
def sign(kind: Sign, scenery: str, size: int) -> Sprite:
    """Some `size` pixels high."""
    scale = size / 50
    origin = round(30 * scale), round(68 * scale)
    sketch = Sketch((round(70 * scale), round(76 * scale)), scale, (-origin[0] / scale, -origin[1] / scale))
    sketch.shapes(*(sceneries.BY_KEY[scenery].HURDLE if kind == "hurdle" else SIGNS[kind]), outline=2.6)
    return Sprite.of(sketch.image(), origin)


@cache
def badge(kind: Sign) -> Sprite:
    """A sign as high as a tag, and put as one is."""
    sprite = sign(kind, "", 24)
    return sprite._replace(left=0, top=-len(sprite.pixels) // 2)


def side_by_side(first: Sprite, second: Sprite) -> Sprite:
    """Two tags or badges as one."""
    height = max(len(first.pixels), len(second.pixels))
    pixels = np.full((height, first.width + second.width), CLEAR, np.uint8)
    for part, left in ((first, 0), (second, first.width)):
        top = (height - len(part.pixels)) // 2
        pixels[top : top + len(part.pixels), left : left + part.width] = part.pixels
    return Sprite(pixels, 0, -height // 2)


@lru_cache(maxsize=4096)
def tag(text: str, size: int, colour: Colour, lettering: Colour = INK) -> Sprite:
    """Words on a rounded label, put by the middle of its left end."""
    letters, height = coverage(text, size), size + 2
    spare = (len(letters) - height) // 2
    pixels = ramp(colour, lettering).take(letters[spare : spare + height])
    pixels[_CORNERS] = CLEAR
    return Sprite(pixels, 0, -height // 2)
