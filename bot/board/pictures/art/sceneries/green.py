"""A village green on the day of the fair."""

import itertools
import math

from bot.board.pictures.art.colours import AMBER, DARK_WOOD, PALE_WOOD, WHITE, WOOD, mix, rgb
from bot.board.pictures.art.sketch import Shape, Sketch

NAME = "a village green"
GROUND = rgb("5c9c48")
HURDLE = (
    Shape((-17, -3, -17, -32, 17, -32, 17, -3), 7, rgb("e4b848"), filled=True),
    Shape((-17, -32, 17, -32), 7, rgb("fce090")),
    Shape((-8, -33, -8, -2), 3.5, WOOD),
    Shape((8, -33, 8, -2), 3.5, WOOD),
)
_PLASTER, _RED, _BLUE = rgb("fcf0d4"), rgb("d84c40"), rgb("3c78c8")
_LEAF, _DARK_LEAF = rgb("50a048"), rgb("347c40")


def horizon(sketch: Sketch) -> None:
    sketch.bands(rgb("78c0f0"), rgb("8cccf4"), rgb("a4d8f8"), rgb("c0e8fc"), bottom=66)
    for x in sketch.across(170):
        y = sketch.chance.uniform(26, 38)
        sketch.line(WHITE, 11, x - 20, y, x + 24, y)
        sketch.oval(WHITE, x - 5, y - 6, 10)
        sketch.oval(WHITE, x + 9, y - 4, 8)
    sketch.hills(rgb("90c8a4"), 58, 8, 70)
    sketch.hills(rgb("7cb864"), 74, 5, 48)
    things = itertools.cycle((_tree, _cottage, _tree, _tent, _maypole, _cottage, _tree, _tent))
    for x, draw in zip(sketch.across(76, 0.1), things, strict=False):
        draw(sketch, x)
    for y in (90, 95):
        sketch.line(PALE_WOOD, 2, 0, y, sketch.width, y)
    for x in sketch.across(22, 0):
        sketch.line(PALE_WOOD, 3, x, 87, x, 100)
    _bunting(sketch)


def ground(sketch: Sketch, lane: int) -> None:
    for top in range(0, int(sketch.height), 2 * lane):
        sketch.box(rgb("68a850"), 0, top, sketch.width, top + lane)
    for x, y in sketch.scattered(46):
        if sketch.chance.random() < 0.25:
            sketch.oval(mix(GROUND, WHITE, 0.7), x, y, 2.4)
            sketch.oval(AMBER, x, y, 1)
        else:
            sketch.line(rgb("4c883c"), 1.6, x - 4, y - 4, x - 1, y, x, y - 6, x + 1, y, x + 4, y - 4)


def _tree(sketch: Sketch, x: float) -> None:
    y = sketch.chance.uniform(54, 64)
    sketch.line(DARK_WOOD, 6, x, y, x, 94)
    for right, down, radius in ((-13, 6, 14), (13, 6, 14), (0, -6, 18)):
        sketch.oval(_DARK_LEAF, x + right, y + down, radius)
    for right, down, radius in ((-13, 2, 9), (-2, -9, 13), (11, 1, 8)):
        sketch.oval(_LEAF, x + right, y + down, radius)


def _cottage(sketch: Sketch, x: float) -> None:
    sketch.box(_PLASTER, x - 29, 64, x + 29, 94)
    for beam in (-29, -9, 9, 29):
        sketch.line(DARK_WOOD, 2, x + beam, 66, x + beam, 93)
    sketch.box(DARK_WOOD, x - 5, 76, x + 5, 94)
    for window in (-19, 19):
        sketch.box(_BLUE, x + window - 4, 73, x + window + 4, 81)
    sketch.box(WOOD, x + 12, 34, x + 19, 50)
    sketch.shapes(Shape((x - 33, 66, x - 22, 44, x + 22, 44, x + 33, 66), 5, rgb("d4a048"), filled=True))
    sketch.line(rgb("b07c34"), 3, x - 34, 67, x + 34, 67)


def _tent(sketch: Sketch, x: float) -> None:
    colour = sketch.chance.choice((_RED, _BLUE, _RED))
    sketch.line(DARK_WOOD, 1.5, x, 28, x, 44)
    sketch.polygon(AMBER, x, 28, x + 13, 32, x, 36)
    for stripe in range(7):
        left, cloth = x - 28 + 8 * stripe, _PLASTER if stripe % 2 else colour
        sketch.box(mix(cloth, DARK_WOOD, 0.18), left, 66, left + 8, 94)
        sketch.polygon(cloth, x, 41, left, 67, left + 8, 67)
        sketch.oval(cloth, left + 4, 67, 4)
    sketch.polygon(DARK_WOOD, x, 73, x - 9, 94, x + 9, 94)


def _maypole(sketch: Sketch, x: float) -> None:
    for foot, colour in ((-28, _RED), (-14, AMBER), (14, _BLUE), (28, _RED)):
        sketch.line(colour, 2, x, 34, x + foot * 0.4, 66, x + foot, 92)
    sketch.line(_PLASTER, 3.5, x, 32, x, 94)
    sketch.oval(AMBER, x, 31, 4.5)


def _bunting(sketch: Sketch) -> None:
    def height(x: float) -> float:
        return 1 + 10 * abs(math.sin(x / 72))

    colours = itertools.cycle((_RED, AMBER, WHITE, _BLUE))
    for x, colour in zip(sketch.across(16, 0), colours, strict=False):
        sketch.polygon(colour, x + 2, height(x + 2), x + 14, height(x + 14), x + 8, height(x + 8) + 12)
        sketch.line(DARK_WOOD, 1, x, height(x), x + 16, height(x + 16))
