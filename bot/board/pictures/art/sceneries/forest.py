"""A path through an old forest."""

from bot.board.pictures.art.colours import DARK_WOOD, PALE_WOOD, WHITE, WOOD, Colour, mix, rgb
from bot.board.pictures.art.sketch import Shape, Sketch

NAME = "a forest path"
GROUND = rgb("806440")
HURDLE = (
    Shape((-6, -14, 12, -28), 25, DARK_WOOD),
    Shape((2, -29, 12, -36), 4, rgb("7cb850")),
    Shape((-6, -14), 25, PALE_WOOD),
    Shape((-6, -14), 15, WOOD),
    Shape((-6, -14), 9, PALE_WOOD),
)
_BARK, _CANOPY, _MOSS = rgb("44342c"), rgb("1c4c34"), rgb("587c3c")


def horizon(sketch: Sketch) -> None:
    sketch.bands(rgb("a0d098"), rgb("bce0a0"), rgb("d8ecac"), bottom=75)
    for spacing, colour, top in ((34, rgb("90c494"), 26), (52, rgb("60a07c"), 14)):
        for x in sketch.across(spacing):
            _pine(sketch, x, top + sketch.chance.uniform(0, 24), colour)
    for x in sketch.across(74, 0.4):
        sketch.polygon(rgb("3c6c54"), x - 3, 0, x + 3, 0, x + 5, 100, x - 5, 100)
    sketch.hills(rgb("3c7c4c"), 86, 3, 22)
    for x in sketch.across(138, 0.2):
        _oak(sketch, x + 40)
    for spacing, colour, depth in ((30, rgb("2c6c40"), 9), (24, _CANOPY, -2)):
        for x in sketch.across(spacing):
            sketch.oval(colour, x, depth + sketch.chance.uniform(-7, 4), 21, 13)
    for x in sketch.across(26, 0.5):
        sketch.oval(sketch.chance.choice((_CANOPY, rgb("2c6c40"))), x, 101, 17, sketch.chance.uniform(7, 15))
    for x in sketch.across(120, 0.4):
        _toadstool(sketch, x)
    for x in sketch.across(60, 0.5):
        sketch.oval(rgb("fcf8b0"), x, sketch.chance.uniform(40, 84), 1.5)


def ground(sketch: Sketch, lane: int) -> None:
    for top in range(0, int(sketch.height), 2 * lane):
        sketch.box(rgb("8c7048"), 0, top, sketch.width, top + lane)
    for x in sketch.across(30, 0.5):
        sketch.oval(_MOSS, x, 0, 24, sketch.chance.uniform(3, 8))
    for x, y in sketch.scattered(46):
        leaf = sketch.chance.choice((_MOSS, rgb("a8803c"), rgb("6c5034"), rgb("6c5034")))
        tilt = sketch.chance.uniform(-3, 3)
        sketch.polygon(leaf, x - 6, y + tilt, x, y - 3, x + 6, y - tilt, x, y + 3)


def _pine(sketch: Sketch, x: float, top: float, colour: Colour) -> None:
    for tier in range(5):
        y, spread = top + 14 * tier, 11 + 4 * tier
        sketch.polygon(colour, x, y, x - spread, y + 26, x + spread, y + 26)


def _oak(sketch: Sketch, x: float) -> None:
    side = sketch.chance.choice((-1, 1))
    sketch.line(_BARK, 7, x, 48, x + 20 * side, 32, x + 28 * side, 8)
    sketch.polygon(_BARK, x - 12, 0, x + 12, 0, x + 10, 70, x + 22, 100, x - 22, 100, x - 10, 70)
    sketch.line(mix(_BARK, PALE_WOOD, 0.2), 3, x - 6, 20, x - 5, 68, x - 11, 90)


def _toadstool(sketch: Sketch, x: float) -> None:
    sketch.line(rgb("fcf0d4"), 4, x, 91, x, 98)
    sketch.oval(rgb("d84c40"), x, 89, 8, 4.5)
    for right, down in ((-3, 88), (3, 89)):
        sketch.oval(WHITE, x + right, down, 1.3)
