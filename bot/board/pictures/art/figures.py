"""The figures, facing right. The ground is at y = 100 and the front of a figure near x = 92."""

import math
from typing import NamedTuple

from bot.board.pictures.art.beasts import BEASTS, Beast, posed
from bot.board.pictures.art.colours import (
    AMBER,
    DARK_STONE,
    DARK_WOOD,
    NIGHT,
    PALE_STONE,
    STONE,
    WHITE,
    WOOD,
    Colour,
    shaded,
)
from bot.board.pictures.art.poses import BIPED, GAIT_OF, STRIDE, Pose
from bot.board.pictures.art.sketch import Point, Shape, Sketch, moved

_OUTLINE = 3.2


class Anchors(NamedTuple):
    """Where a figure wears an avatar, and where it carries a baton."""

    head: Point
    hand: Point


def _runner(sketch: Sketch, pose: Pose, kit: Colour) -> Anchors:
    head, neck, hip, *limbs = BIPED[pose]
    near_arm, far_arm, near_leg, far_leg = limbs
    x, y = neck
    if pose in (*STRIDE, "leap", "push"):
        flap = 7 * (STRIDE.index(pose) - 1 if pose in STRIDE else -1)
        cloak = (x, y - 5, x - 28, y - 7 + flap / 2, x - 52, y + flap, x - 40, y + 10, x - 42, y + 22, *hip)
        sketch.shapes(Shape(cloak, 3, shaded(shaded(kit)), filled=True), outline=_OUTLINE)
    sketch.shapes(
        Shape((*neck, *far_arm), 10, shaded(kit)),
        Shape((*hip, *far_leg), 12, shaded(kit)),
        Shape(_boot(far_leg), 12, DARK_WOOD),
        Shape((*hip, *near_leg), 13, kit),
        Shape(_boot(near_leg), 13, WOOD),
        Shape((*neck, *hip), 22, kit),
        Shape((*neck, *near_arm), 10, kit),
        outline=_OUTLINE,
    )
    _hood(sketch, head, kit, 1)
    return Anchors((head[0], head[1]), (near_arm[2], near_arm[3]))


def _boot(leg: tuple[int, ...]) -> tuple[float, ...]:
    knee_x, knee_y, x, y = leg
    return (knee_x + 2 * x) / 3, (knee_y + 2 * y) / 3, x, y


def _hood(sketch: Sketch, at: tuple[float, ...], kit: Colour, scale: float) -> None:
    """A hooded head, which suits a character of any kind."""

    def part(path: tuple[float, ...], width: float, colour: Colour, filled: bool = False) -> Shape:
        return Shape(moved(path, at[0], at[1], scale), width * scale, colour, filled)

    peak = part((-2, -15, -27, -10, -13, 7), 3, kit, filled=True)
    sketch.shapes(peak, part((0, 0), 35, kit), outline=_OUTLINE)
    sketch.shapes(part((5, 1), 22, NIGHT), part((3, -1, 3, 2), 4.5, WHITE), part((11, -1, 11, 2), 4.5, WHITE))


def _rider(sketch: Sketch, pose: Pose, kit: Colour, mount: Beast) -> Anchors:
    shapes, drop = posed(mount, pose, mount.colours)
    sketch.shapes(*shapes, outline=_OUTLINE)
    drop += mount.back - 44
    lean = {"cheer": -4, "stand": -4, "ready": 0, "push": 12, "winded": 12, "spent": 12}.get(pose, 5)
    neck, head = (30 + lean, 26 + drop + lean / 3), (32 + 1.4 * lean, 9 + drop + lean / 2)
    hand = (neck[0] + 24, neck[1] - 22) if pose == "cheer" else (54, 38 + drop)
    sketch.shapes(
        Shape(moved((26, 42, 37, 52, 32, 65), 0, drop), 10, kit),
        Shape((26, 40 + drop, *neck), 18, kit),
        Shape((*neck, *hand), 8, kit),
        outline=_OUTLINE,
    )
    _hood(sketch, head, kit, 0.82)
    return Anchors(head, hand)


def _beast(sketch: Sketch, pose: Pose, kit: Colour, beast: Beast) -> Anchors:
    shapes, drop = posed(beast, pose, (kit, shaded(kit)))
    sketch.shapes(*shapes, outline=_OUTLINE)
    x, y = beast.face
    return Anchors((x, y + drop), (86, y + 20 + drop))


def _boulder(sketch: Sketch, pose: Pose, kit: Colour) -> Anchors:
    turn = 40 * STRIDE.index(pose) if pose in STRIDE else 20

    def around(*polar: float) -> list[float]:
        """Degrees and radii in turn, as a path that rolls with the boulder."""
        angles = (math.radians(degrees + turn) for degrees in polar[::2])
        points = ((r * math.cos(a), r * math.sin(a)) for a, r in zip(angles, polar[1::2], strict=True))
        return moved([value for point in points for value in point], 48, 54)

    if GAIT_OF[pose] not in ("stand", "lie"):
        dust = ((8, 88, 18), (-8, 90, 13), (-4, 76 - turn / 10, 9), (-19, 84, 6))
        sketch.shapes(*(Shape((x, y), width, PALE_STONE) for x, y, width in dust))
    rim = around(*(value for n in range(12) for value in (30 * n, (42, 39, 43, 41)[n % 4])))
    sketch.shapes(Shape(rim, 5, DARK_STONE, filled=True), outline=_OUTLINE)
    sketch.oval(STONE, 51, 49, 35)
    sketch.line(PALE_STONE, 6, 56, 23, 67, 27, 75, 36)
    for third in (0, 120, 240):
        sketch.line(NIGHT, 3, *around(third, 41, third + 12, 31, third - 2, 24))
    rune = around(0, 15, 120, 15, 240, 15, 0, 15)
    sketch.shapes(Shape(rune, 6, kit), outline=2)
    return Anchors((48, 54), (86, 40))


def draw_baton(sketch: Sketch, hand: Point) -> None:
    stick = moved((-2, 7, 4, -17), *hand)
    sketch.shapes(Shape(stick, 8, WHITE), Shape(stick[2:], 9, AMBER), outline=_OUTLINE)


def draw_figure(sketch: Sketch, kind: str, mount: str, pose: Pose, kit: Colour) -> Anchors:
    """One of `engine.looks.FIGURES`, or else a rider on the `mount`, which is a key of BEASTS."""
    if mount or kind == "rider":
        return _rider(sketch, pose, kit, BEASTS[mount or "horse"])
    if kind in BEASTS:
        return _beast(sketch, pose, kit, BEASTS[kind])
    return (_boulder if kind == "boulder" else _runner)(sketch, pose, kit)
