"""The small drawings: runners, hurdles, signs and tags. Each is drawn large once, and scaled down smooth."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from bot.board.pictures.lettering import width_of, write
from bot.board.pictures.palette import ALARM, AMBER, INK, MIST, WHITE, Colour

Point = tuple[float, float]
Pose = Literal[
    "ready", "run", "land", "put_on_autopilot", "leap", "push", "fallen", "winded", "spent", "cheer", "stand"
]
Sign = Literal["hurdle", "obstacle", "baton", "missile", "brawl", "summit"]
STRIDE: tuple[Pose, ...] = ("run", "land", "put_on_autopilot")

_GRID = 100  # every drawing is laid out on a square of this side
_ZOOM = 2
# The head, the neck and the hip, then the elbow and hand of each arm and the knee and foot of each leg.
# The first hand is the one that carries a baton.
_POSES: dict[Pose, tuple[int, ...]] = {
    "ready": (72, 27, 58, 40, 38, 58, 64, 58, 80, 60, 38, 36, 26, 48, 60, 70, 54, 91, 32, 77, 14, 91),
    "run": (67, 15, 58, 33, 46, 59, 70, 48, 85, 39, 39, 32, 28, 46, 68, 68, 64, 90, 35, 77, 13, 75),
    "land": (66, 17, 58, 35, 48, 60, 64, 53, 81, 50, 40, 39, 33, 55, 63, 73, 55, 91, 38, 77, 17, 68),
    "put_on_autopilot": (
        68,
        12,
        59,
        30,
        47,
        55,
        73,
        43,
        88,
        32,
        39,
        26,
        24,
        37,
        70,
        61,
        78,
        82,
        31,
        71,
        11,
        84,
    ),
    "leap": (74, 19, 61, 34, 42, 55, 76, 42, 92, 40, 42, 26, 28, 35, 67, 59, 91, 62, 26, 68, 9, 56),
    "push": (79, 20, 65, 34, 44, 57, 74, 52, 90, 45, 45, 25, 30, 33, 68, 66, 58, 86, 29, 73, 9, 86),
    "fallen": (83, 66, 65, 74, 40, 80, 72, 90, 90, 91, 60, 90, 70, 91, 24, 90, 9, 76, 24, 74, 18, 54),
    "winded": (81, 41, 63, 38, 36, 50, 63, 55, 54, 68, 56, 54, 50, 68, 52, 70, 46, 91, 42, 72, 30, 91),
    "spent": (55, 41, 41, 56, 36, 87, 55, 67, 70, 68, 26, 72, 18, 90, 62, 69, 76, 91, 62, 89, 88, 91),
    "cheer": (50, 19, 50, 38, 50, 62, 68, 31, 77, 13, 32, 31, 23, 13, 59, 76, 63, 91, 41, 76, 37, 91),
    "stand": (50, 15, 50, 35, 50, 61, 66, 44, 70, 60, 34, 44, 30, 60, 57, 76, 59, 91, 43, 76, 41, 91),
}
Stroke = tuple[Sequence[Point], float, Colour]
_SIGNS: dict[Sign, tuple[Stroke, ...]] = {
    "hurdle": (
        (((68, 20), (68, 72), (54, 72)), 6, MIST),
        (((34, 42), (34, 93), (18, 93)), 7, MIST),
        (((32, 43), (70, 19)), 17, WHITE),
        (((48, 33), (54, 29)), 13, INK),
    ),
    "obstacle": (
        (((50, 16), (88, 86), (12, 86), (50, 16)), 13, AMBER),
        (((50, 36), (66, 72), (34, 72), (50, 36), (50, 64)), 24, AMBER),
        (((50, 41), (50, 61)), 11, INK),
        (((50, 78),), 12, INK),
    ),
    "baton": ((((24, 78), (76, 22)), 24, WHITE), (((46, 54), (54, 46)), 24, AMBER)),
    "missile": (
        (((14, 86), (84, 16)), 11, ALARM),
        (((52, 16), (84, 16), (84, 48)), 11, ALARM),
        (((10, 68), (32, 68), (32, 90)), 9, ALARM),
    ),
    "brawl": (
        (((14, 88), (86, 12)), 11, ALARM),
        (((86, 88), (14, 12)), 11, ALARM),
        (((14, 60), (40, 86)), 9, ALARM),
        (((86, 60), (60, 86)), 9, ALARM),
    ),
    "summit": (
        (((30, 92), (30, 10)), 9, WHITE),
        (((34, 14), (84, 34), (34, 54), (40, 26), (62, 34), (40, 42)), 12, WHITE),
    ),
}
# The faint pattern of each kind of ground, as lines of x and y in turn.
_MOTIFS = {
    "sand": ((26, 92, 26, 10, 82, 30, 26, 50),),
    "wood": ((50, 8, 82, 70, 18, 70, 50, 8), (50, 70, 50, 92)),
    "water": ((8, 40, 29, 24, 50, 40, 71, 24, 92, 40), (8, 74, 29, 58, 50, 74, 71, 58, 92, 74)),
    "jungle": ((44, 6, 56, 34, 44, 64, 54, 94), (56, 34, 84, 24), (44, 64, 16, 52)),
    "sky": ((8, 50, 26, 34, 74, 34, 92, 50, 74, 66, 26, 66, 8, 50),),
    "ley": ((50, 6, 61, 39, 94, 50, 61, 61, 50, 94, 39, 61, 6, 50, 39, 39, 50, 6),),
    "stone": ((10, 82, 22, 40, 52, 22, 82, 42, 90, 82, 10, 82),),
    "lava": ((30, 88, 16, 58, 34, 30, 44, 48, 58, 8, 84, 58, 70, 88, 30, 88),),
}


def _sprite(strokes: Sequence[Stroke], size: int) -> Image.Image:
    """Round-ended strokes inside one dark outline."""
    image = Image.new("RGBA", (_GRID * _ZOOM,) * 2, (*INK, 0))
    draw = ImageDraw.Draw(image)
    for points, width, colour in (*((points, width + 7, INK) for points, width, _ in strokes), *strokes):
        zoomed = [(x * _ZOOM, y * _ZOOM) for x, y in points]
        draw.line(zoomed, colour, round(width * _ZOOM))
        for point in zoomed:
            draw.circle(point, width * _ZOOM / 2 - 0.5, colour)
    return image.resize((size, size), Image.Resampling.HAMMING)


@lru_cache(maxsize=256)
def figure(pose: Pose, colour: Colour, size: int, baton: bool = False) -> Image.Image:
    numbers = _POSES[pose]
    head, neck, hip, *joints = zip(numbers[::2], numbers[1::2], strict=True)
    strokes: list[Stroke] = [((head,), 21, colour), ((neck, hip), 16, colour)]
    for root, limb in zip((neck, neck, hip, hip), range(0, 8, 2), strict=True):
        strokes.append(((root, *joints[limb : limb + 2]), 9 if root is neck else 11, colour))
    if baton:
        x, y = joints[1]
        strokes.append((((x - 2, min(y + 8, 92)), (x + 3, max(y - 15, 6))), 8, WHITE))
    return _sprite(strokes, size)


@lru_cache(maxsize=64)
def sign(kind: Sign, size: int) -> Image.Image:
    return _sprite(_SIGNS[kind], size)


@lru_cache(maxsize=16)
def motif(ground: str, size: int) -> Image.Image | None:
    """A mask, to be filled with a tint of the ground."""
    if ground not in _MOTIFS:
        return None
    mask = Image.new("L", (_GRID, _GRID))
    for line in _MOTIFS[ground]:
        ImageDraw.Draw(mask).line(line, 255, 10, "curve")
    return mask.resize((size, size), Image.Resampling.HAMMING)


@lru_cache(maxsize=256)
def tag(text: str, size: int, colour: Colour, lettering: Colour = INK) -> Image.Image:
    """A word on a rounded label."""
    width, height = width_of(text, size) + size * 2 // 3, size + size // 4
    shape = Image.new("L", (width * 3, height * 3))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width * 3 - 1, height * 3 - 1), size, 255)
    image = Image.new("RGB", (width, height), colour)
    write(image, (width / 2, height // 2), text, size, lettering, align="centre")
    image.putalpha(shape.reduce(3))
    return image


def stamp(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    image.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)
