"""The roofs of a city at dusk."""

from bot.board.pictures.art.colours import AMBER, PALE_STONE, WHITE, Colour, rgb
from bot.board.pictures.art.sketch import Shape, Sketch

NAME = "the rooftops"
GROUND = rgb("4c5478")
_BRICK, _MORTAR = rgb("b85c48"), rgb("7c3c34")
HURDLE = (
    Shape((-11, -1, -11, -38, 11, -38, 11, -1), 2, _BRICK, filled=True),
    *(Shape((-10, y, 10, y), 2.5, _MORTAR) for y in (-11, -21, -31)),
    Shape((-13, -40, 13, -40), 8, PALE_STONE),
)


def horizon(sketch: Sketch) -> None:
    sky = ("282858", "383068", "543c7c", "804c84", "b86484", "e88c7c", "f8b47c")
    sketch.bands(*map(rgb, sky), bottom=78)
    for x in sketch.across(26, 0.5):
        sketch.oval(WHITE, x, sketch.chance.uniform(2, 32), sketch.chance.uniform(0.5, 1.2))
    moon = sketch.width * 0.66
    sketch.oval(rgb("fcf0c8"), moon, 27, 18)
    for right, down, radius in ((-6, -5, 4), (7, 3, 3), (-2, 9, 2.4)):
        sketch.oval(rgb("e4d4b0"), moon + right, 27 + down, radius)
    far, near = rgb("644474"), rgb("2c2848")
    for x in sketch.across(30):
        _house(sketch, x, sketch.chance.uniform(64, 78), 16, far)
    for x in sketch.across(124, 0.25):
        _tower(sketch, x, sketch.chance.uniform(36, 50), far)
    for x in sketch.across(236, 0.1):
        _tower(sketch, x + 70, 34, near)
        sketch.line(AMBER, 4, x + 70, 45, x + 70, 50)
    for x in sketch.across(50, 0.15):
        eaves = sketch.chance.uniform(76, 88)
        _house(sketch, x, eaves, 23, near)
        for window in (-10, 0, 10):
            if sketch.chance.random() < 0.55:
                sketch.box(AMBER, x + window - 2, eaves + 1, x + window + 2, eaves + 7)


def ground(sketch: Sketch, lane: int) -> None:
    """Each lane is a roof: two courses of tiles under a ridge."""
    course = lane // 2
    for top in range(0, int(sketch.height), lane):
        for row in (1, 0):
            for x in sketch.across(28, 0):
                x, y = x + 14 * row, top + course * (row + 0.4)
                tile = rgb("586088") if sketch.chance.random() < 0.15 else GROUND
                sketch.oval(rgb("404468"), x, y + 2, 15, course * 0.55)
                sketch.oval(tile, x, y, 13, course * 0.55)
        sketch.box(rgb("343454"), 0, top - 3, sketch.width, top)
        sketch.box(rgb("70749c"), 0, top, sketch.width, top + 2)


def _house(sketch: Sketch, x: float, eaves: float, half: float, colour: Colour) -> None:
    sketch.box(colour, x - half, eaves, x + half, 100)
    sketch.polygon(colour, x - half - 3, eaves + 1, x, eaves - half * 0.9, x + half + 3, eaves + 1)
    sketch.box(colour, x + half * 0.4, eaves - half * 0.9, x + half * 0.65, eaves)


def _tower(sketch: Sketch, x: float, eaves: float, colour: Colour) -> None:
    sketch.box(colour, x - 8, eaves, x + 8, 100)
    sketch.polygon(colour, x - 12, eaves + 1, x, eaves - 26, x + 12, eaves + 1)
