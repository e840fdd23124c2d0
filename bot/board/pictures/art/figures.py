"""The figures, facing right. The ground is at y = 100 and the front of a figure near x = 92."""

import math
from collections.abc import Callable
from typing import NamedTuple

from bot.board.pictures.art.colours import (
    AMBER,
    DARK_STONE,
    DARK_WOOD,
    INK,
    NIGHT,
    PALE_STONE,
    PALE_WOOD,
    STONE,
    WHITE,
    WOOD,
    Colour,
    mix,
    shaded,
)
from bot.board.pictures.art.poses import BIPED, GAIT_OF, QUADRUPED, STRIDE, Pose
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


def _legs(pose: Pose, width: float, near: Colour, far: Colour, foot: Colour) -> tuple[float, list[Shape]]:
    """How far a four-legged body drops, and its legs from the farthest to the nearest."""
    drop, *legs = QUADRUPED[GAIT_OF[pose]]
    shapes = []
    for root, leg, colour in zip((52, 8, 52, 8), legs, (far, far, near, near), strict=True):
        shapes += [Shape((root, 62 + drop[0], *leg), width, colour), Shape(leg[2:], width + 1, foot)]
    return drop[0], shapes


def _rider(sketch: Sketch, pose: Pose, kit: Colour) -> Anchors:
    coat = mix(WOOD, PALE_WOOD, 0.4)
    drop, legs = _legs(pose, 8.5, coat, WOOD, NIGHT)
    horse = (
        Shape((0, 52, -12, 50, -20, 64), 9, DARK_WOOD),
        Shape((50, 44, 60, 26, 69, 20), 11, DARK_WOOD),
        Shape((12, 59, 48, 59), 29, coat),
        Shape((52, 55, 69, 31), 18, coat),
        Shape((71, 29, 87, 41), 15, coat),
        Shape((70, 24, 71, 14), 5, coat),
        Shape((76, 30), 4.5, INK),
        Shape((18, 47, 42, 47, 41, 68, 19, 68), 4, shaded(kit), filled=True),
    )
    sketch.shapes(*legs, *(s._replace(path=moved(s.path, 0, drop)) for s in horse), outline=_OUTLINE)
    lean = {"cheer": -4, "stand": -4, "ready": 0, "push": 12, "winded": 12, "spent": 12}.get(pose, 5)
    neck, head = (33 + lean, 24 + drop + lean / 3), (35 + 1.4 * lean, 6 + drop + lean / 2)
    hand = (neck[0] + 24, neck[1] - 22) if pose == "cheer" else (58, 36 + drop)
    sketch.shapes(
        Shape(moved((29, 42, 40, 52, 35, 65), 0, drop), 10, kit),
        Shape((29, 40 + drop, *neck), 18, kit),
        Shape((*neck, *hand), 8, kit),
        outline=_OUTLINE,
    )
    _hood(sketch, head, kit, 0.82)
    return Anchors(head, hand)


def _beast(sketch: Sketch, pose: Pose, kit: Colour) -> Anchors:
    fur = shaded(kit)
    drop, legs = _legs(pose, 10, fur, shaded(fur), kit)
    nod = drop + {"cheer": -14, "winded": 14, "spent": 8, "fallen": 10, "push": 6}.get(pose, 0)
    body = (
        Shape((2, 54, -10, 38, -24, 32, -19, 50), 7, kit, filled=True),
        Shape((14, 48, 22, 36, 28, 44, 36, 30, 42, 40, 50, 26, 58, 48), 2, kit, filled=True),
        Shape((10, 59, 40, 58), 26, fur),
        Shape((48, 57), 36, fur),
    )
    sketch.shapes(*legs, *(s._replace(path=moved(s.path, 0, drop)) for s in body), outline=_OUTLINE)
    head = (
        Shape((54, 36, 55, 14, 68, 30), 3, kit, filled=True),
        Shape((68, 54, 85, 58), 7, fur),
        Shape((65, 43), 30, kit),
        Shape((70, 43, 88, 45), 13, kit),
        Shape((78, 52, 81, 58, 84, 52), 1, WHITE, filled=True),
        Shape((92, 42), 7, INK),
        Shape((67, 37, 73, 39), 5, INK),
    )
    sketch.shapes(*(s._replace(path=moved(s.path, 0, nod)) for s in head), outline=_OUTLINE)
    return Anchors((54, 40 + nod), (86, 60 + nod))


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


FIGURES: dict[str, Callable[[Sketch, Pose, Colour], Anchors]] = {
    "runner": _runner,
    "rider": _rider,
    "beast": _beast,
    "boulder": _boulder,
}
