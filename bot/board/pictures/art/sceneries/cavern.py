"""A cavern lit by crystals."""

from bot.board.pictures.art.colours import DARK_STONE, STONE, WHITE, Colour, mix, rgb
from bot.board.pictures.art.sketch import Shape, Sketch, moved

NAME = "a cavern"
GROUND = rgb("504860")
HURDLE = (
    Shape((-17, -1, -7, -46, 2, -16, 9, -28, 17, -1), 3, STONE, filled=True),
    Shape((-6, -40, 2, -14, 3, -1, -4, -1), 1, DARK_STONE, filled=True),
)
_DEEP, _ROCK = rgb("183c54"), rgb("201c34")
_CRYSTALS = (rgb("68e4e8"), rgb("d888f8"))


def horizon(sketch: Sketch) -> None:
    sketch.bands(rgb("142840"), _DEEP, rgb("1c5468"), rgb("24707c"), rgb("1c5468"), bottom=96)
    for colour, spacing, reach in ((rgb("24445c"), 30, 50), (rgb("34345c"), 44, 40)):
        _spikes(sketch, colour, spacing, 0, reach)
        _spikes(sketch, colour, spacing, 100, -reach)
    for x in sketch.across(210, 0.15):
        pillar = (-30, 0, 30, 0, 12, 28, 6, 54, 14, 80, 32, 100, -32, 100, -13, 78, -6, 52, -11, 26)
        sketch.polygon(rgb("403c64"), *moved(pillar, x + 130, 0))
    _spikes(sketch, _ROCK, 26, 0, 30)
    sketch.hills(_ROCK, 95, 3, 14)
    for number, x in enumerate(sketch.across(105, 0.15)):
        _crystals(sketch, x + 76, _CRYSTALS[number % 2])


def ground(sketch: Sketch, lane: int) -> None:
    for top in range(0, int(sketch.height), 2 * lane):
        sketch.box(rgb("5c546c"), 0, top, sketch.width, top + lane)
    for x, y in sketch.scattered(52):
        if sketch.chance.random() < 0.5:
            crack = (-12, 0, -4, sketch.chance.uniform(-4, 4), 2, -1, 11, sketch.chance.uniform(-4, 4))
            sketch.line(rgb("403850"), 1.6, *moved(crack, x, y))
        else:
            sketch.oval(rgb("403850"), x + 1, y + 2, 5, 2.5)
            sketch.oval(rgb("706880"), x, y, 4, 2.5)


def _spikes(sketch: Sketch, colour: Colour, spacing: float, root: float, reach: float) -> None:
    sketch.box(colour, 0, root - 5, sketch.width, root + 5)
    for x in sketch.across(spacing, 0.4):
        length, half = reach * sketch.chance.uniform(0.35, 1), spacing * 0.55
        spike = (-half, 0, -half / 3, length * 0.4, 0, length, half / 3, length * 0.45, half, 0)
        sketch.polygon(colour, *moved(spike, x, root))


def _crystals(sketch: Sketch, x: float, colour: Colour) -> None:
    scale = sketch.chance.uniform(0.75, 1.2)
    for lean, height in ((-15, 20), (15, 24), (1, 38)):
        tip = (lean, -height, lean * 0.8 + 6, 8 - height, lean * 0.2 + 4, 0)
        facet = (lean, -height, lean * 0.8 - 6, 8 - height, lean * 0.2 - 4, 0)
        sketch.polygon(mix(colour, _DEEP, 0.35), *moved((*tip, lean * 0.2, 0), x, 100, scale))
        sketch.polygon(colour, *moved((*facet, lean * 0.2, 0), x, 100, scale))
    for _ in range(3):
        sketch.oval(
            mix(colour, WHITE, 0.5), x + sketch.chance.uniform(-30, 30), sketch.chance.uniform(44, 72), 1.1
        )
