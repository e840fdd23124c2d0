"""Small things that stand on a course, or for a move. Each stands on (0, 0), and is some 50 units high."""

from bot.board.pictures.art.colours import (
    ALARM,
    AMBER,
    BLOOD,
    DARK_STONE,
    DARK_WOOD,
    INK,
    KITS,
    MEDALS,
    PALE_STONE,
    PALE_WOOD,
    SAFE,
    STONE,
    WHITE,
    WOOD,
    rgb,
)
from bot.board.pictures.art.sketch import Shape

Sign = str  # a key of SIGNS, or "hurdle"
_SKY, _PINK, _VIOLET, _ORANGE = KITS[0], KITS[2], KITS[4], KITS[5]
_WATER, _LEAF, _DARK_LEAF, _SKIN = rgb("2c70b0"), rgb("7cb850"), rgb("146454"), rgb("fcdcc0")
_WARNING = (
    Shape((0, -42, 19, -6, -19, -6), 7, AMBER, filled=True),
    Shape((0, -31, 0, -20), 6, INK),
    Shape((0, -11), 6.5, INK),
)

# By a card's shape.
_OBSTACLES = {
    "cart": (
        Shape((-10, -34, 0, -39, 10, -34), 16, AMBER),
        Shape((14, -20, 27, -12), 4, DARK_WOOD),
        Shape((-20, -31, 18, -31, 15, -16, -17, -16), 3, WOOD, filled=True),
        Shape((-2, -11), 22, DARK_WOOD),
        Shape((-2, -11), 13, PALE_WOOD),
    ),
    "crowd": tuple(
        part
        for x, y, clothes in ((-14, -38, _WATER), (14, -38, BLOOD), (0, -30, PALE_STONE))
        for part in (
            Shape((x, y + 14, x, y + 24), 16, clothes),
            Shape((x, y), 16, INK),
            Shape((x, y), 12, _SKIN),
        )
    ),
    "wall": (
        Shape((-18, -1, -18, -42, 18, -42, 18, -1), 2, PALE_STONE, filled=True),
        *(Shape((-17, y, 17, y), 3, DARK_STONE) for y in (-14, -28)),
        *(Shape((x, y, x, y + 12), 3, DARK_STONE) for x, y in ((-6, -41), (6, -27), (-6, -13))),
    ),
    "gap": (Shape((-9, -15, 9, -15), 30, PALE_STONE), Shape((-9, -14, 9, -14), 22, INK)),
    "water": (
        Shape((-9, -15, 9, -15), 28, _WATER),
        Shape((-2, -26, 10, -26), 24, _WATER),
        *(
            Shape((x, y, x + 6, y - 4, x + 12, y, x + 18, y - 4), 3.5, WHITE)
            for x, y in ((-5, -24), (-14, -10))
        ),
    ),
    "foliage": (
        *(Shape(at, 26, _DARK_LEAF) for at in ((-10, -13), (10, -13), (0, -30))),
        *(Shape(at, 13, _LEAF) for at in ((-12, -17), (9, -15), (-2, -33))),
    ),
    "rubble": (
        Shape((-9, -20, -6, -37, 6, -40, 13, -20), 4, PALE_STONE, filled=True),
        Shape((-22, -2, -18, -19, -5, -22, 2, -2), 4, STONE, filled=True),
        Shape((3, -2, 4, -16, 17, -20, 22, -2), 4, DARK_STONE, filled=True),
    ),
    "beast": _WARNING,  # a bull, a gargoyle and a swarm have no likeness in common
}
# By a move's key. Each has an outline as well as a colour: a bolt, a star, a cross, an arrow and a heart.
MOVE_COLOURS = {"burst": _ORANGE, "blink": _VIOLET, "second-wind": SAFE, "shortcut": _SKY, "help": _PINK}
_MOVES = {
    "burst": (10, -50, -16, -20, -2, -20, -9, 0, 17, -31, 3, -31),
    "blink": (0, -50, 6, -31, 22, -25, 6, -19, 0, 0, -6, -19, -22, -25, -6, -31),
    "second-wind": (
        -6, -45, 6, -45, 6, -31, 20, -31, 20, -19, 6, -19, 6, -5,
        -6, -5, -6, -19, -20, -19, -20, -31, -6, -31,
    ),
    "shortcut": (-19, -3, -18, -27, -9, -36, 4, -37, 4, -48, 22, -32, 4, -16, 4, -27, -8, -23, -10, -3),
    "help": (0, -35, 7, -44, 16, -43, 21, -34, 17, -22, 0, -4, -17, -22, -21, -34, -16, -43, -7, -44),
}  # fmt: skip

# A hurdle is its scenery's own.
SIGNS: dict[Sign, tuple[Shape, ...]] = {
    **_OBSTACLES,
    **{key: (Shape(path, 3, MOVE_COLOURS[key], filled=True),) for key, path in _MOVES.items()},
    "obstacle": _WARNING,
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
