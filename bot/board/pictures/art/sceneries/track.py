"""An arena's running track, under full stands."""

import itertools

from bot.board.pictures.art.colours import AMBER, DARK_WOOD, INK, MIST, WHITE, mix, rgb
from bot.board.pictures.art.sketch import Shape, Sketch, moved

NAME = "an arena's track"
GROUND = rgb("a85840")
HURDLE = (
    Shape((11, -44, 11, -14, 3, -14), 4, MIST),
    Shape((-9, -30, -9, -2, -18, -2), 4.5, MIST),
    Shape((-10, -30, 12, -44), 10, WHITE),
    Shape((0, -36.5, 2, -37.5), 8, INK),
)
_WALL, _SHADOW = rgb("e4cca0"), rgb("b09470")
_CLOTHES = tuple(map(rgb, ("d84c40", "3c78c8", "e4b848", "50a048", "8c5cb0", "fcf0d4")))
_FACES = tuple(map(rgb, ("f4c8a0", "c88c60", "845438", "94b870")))


def horizon(sketch: Sketch) -> None:
    sketch.bands(rgb("8cccf4"), rgb("a4d8f8"), bottom=20)
    sketch.box(_WALL, 0, 17, sketch.width, 100)
    for x in sketch.across(24, 0):
        sketch.line(_SHADOW, 12, x, 28, x, 40)
    for x, colour in zip(sketch.across(96, 0), itertools.cycle(_CLOTHES[:2]), strict=False):
        sketch.line(DARK_WOOD, 1.5, x + 12, 3, x + 12, 17)
        sketch.polygon(colour, x + 12, 2, x + 30, 7, x + 12, 12)
    sketch.box(rgb("786050"), 0, 38, sketch.width, 78)
    for y in (44, 56, 68):
        for x in sketch.across(14, 0.25):
            sketch.oval(sketch.chance.choice(_CLOTHES), x, y + 8, 5.5, 6)
            sketch.oval(sketch.chance.choice(_FACES), x, y, 3.6)
    sketch.box(_WALL, 0, 76, sketch.width, 100)
    sketch.box(_SHADOW, 0, 80, sketch.width, 82)
    for x, colour in zip(sketch.across(96, 0), itertools.cycle(_CLOTHES[:2]), strict=False):
        sketch.polygon(colour, *moved((-11, 0, 11, 0, 11, 15, 0, 22, -11, 15), x + 60, 76))
        sketch.oval(AMBER, x + 60, 85, 3.5)


def ground(sketch: Sketch, lane: int) -> None:
    for top in range(0, int(sketch.height), lane):
        sketch.box(mix(GROUND, WHITE, 0.5), 0, top, sketch.width, top + 1.9)
