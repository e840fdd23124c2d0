"""Small things that stand on a course. Each stands on (0, 0), and is some 50 units high."""

from typing import Literal

from bot.board.pictures.art.colours import ALARM, AMBER, INK, MEDALS, SAFE, WHITE, WOOD
from bot.board.pictures.art.sketch import Shape

Sign = Literal["hurdle", "obstacle", "missile", "brawl", "summit", "finish", "safety"]

# A hurdle is its scenery's own.
SIGNS: dict[Sign, tuple[Shape, ...]] = {
    "obstacle": (
        Shape((0, -42, 19, -6, -19, -6), 7, AMBER, filled=True),
        Shape((0, -31, 0, -20), 6, INK),
        Shape((0, -11), 6.5, INK),
    ),
    "missile": (
        Shape((-18, -7, 17, -42), 6, ALARM),
        Shape((1, -42, 17, -42, 17, -26), 6, ALARM),
        Shape((-20, -16, -9, -16, -9, -5), 5, ALARM),
    ),
    "brawl": (
        Shape((-18, -6, 18, -44), 6, ALARM),
        Shape((18, -6, -18, -44), 6, ALARM),
        Shape((-18, -20, -5, -7), 5, ALARM),
        Shape((18, -20, 5, -7), 5, ALARM),
    ),
    "summit": (Shape((0, -2, 0, -46), 4, WHITE), Shape((2, -45, 24, -36, 2, -27), 3, WHITE, filled=True)),
    "finish": (
        Shape((0, -54, 30, -54, 30, -30, 0, -30), 0.5, WHITE, filled=True),
        *(
            Shape((x, y, x + 7.5, y, x + 7.5, y + 8, x, y + 8), 0.1, INK, filled=True)
            for x, y in ((0, -54), (15, -54), (7.5, -46), (22.5, -46), (0, -38), (15, -38))
        ),
        Shape((0, 0, 0, -56), 4, WOOD),
        Shape((0, -58), 7, MEDALS[1]),
    ),
    "safety": (
        Shape((2, -54, 32, -54, 25, -42, 32, -30, 2, -30), 1, SAFE, filled=True),
        Shape((8, -42, 12, -37, 19, -48), 3.5, INK),
        Shape((0, 0, 0, -56), 4, WOOD),
    ),
}
