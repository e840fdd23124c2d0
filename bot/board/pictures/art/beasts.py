"""The kinds of creature, each drawn alone or under a rider. They share the grid of `poses`."""

from typing import NamedTuple

from bot.board.pictures.art.colours import (
    DARK_STONE,
    DARK_WOOD,
    INK,
    PALE_STONE,
    PALE_WOOD,
    STONE,
    WHITE,
    WOOD,
    Colour,
    mix,
    rgb,
)
from bot.board.pictures.art.poses import GAIT_OF, QUADRUPED, Pose
from bot.board.pictures.art.sketch import Point, Shape, moved

# These stand for a beast's two colours, which are its entrant's when it has no rider.
COAT, DARK = (1, 1, 1), (2, 2, 2)
_FORE, _MIDDLE, _HIND = 52, 28, 8  # where legs join the body
_BIPED = (0, 3)
_WING_TIP = {"reach": 6, "gather": 86, "drive": 30, "stand": 10, "lie": 52}


class Beast(NamedTuple):
    colours: tuple[Colour, Colour]  # under a rider
    body: tuple[Shape, ...]
    head: tuple[Shape, ...]
    face: Point  # where it wears an avatar
    back: float = 44  # where a rider sits
    legs: tuple[int, ...] = (0, 1, 2, 3)  # which of those in QUADRUPED
    leg_width: float = 10
    leg_length: float = 1  # as a share of a horse's
    winged: bool = False


BEASTS = {
    "horse": Beast(
        (mix(WOOD, PALE_WOOD, 0.4), DARK_WOOD),
        body=(
            Shape((0, 52, -12, 50, -20, 64), 9, DARK),
            Shape((50, 44, 60, 26, 69, 20), 11, DARK),
            Shape((12, 59, 48, 59), 29, COAT),
            Shape((52, 55, 69, 31), 18, COAT),
        ),
        head=(Shape((71, 29, 87, 41), 15, COAT), Shape((70, 24, 71, 14), 5, COAT), Shape((76, 30), 4.5, INK)),
        face=(50, 30),
        leg_width=8.5,
    ),
    "beast": Beast(
        (STONE, DARK_STONE),
        body=(
            Shape((2, 54, -10, 38, -24, 32, -19, 50), 7, DARK, filled=True),
            Shape((14, 48, 22, 36, 28, 44, 36, 30, 42, 40, 50, 26, 58, 48), 2, DARK, filled=True),
            Shape((10, 59, 40, 58), 26, COAT),
            Shape((48, 57), 36, COAT),
        ),
        head=(
            Shape((54, 36, 55, 14, 68, 30), 3, COAT, filled=True),
            Shape((68, 54, 85, 58), 7, DARK),
            Shape((65, 43), 30, COAT),
            Shape((70, 43, 88, 45), 13, COAT),
            Shape((78, 52, 81, 58, 84, 52), 1, WHITE, filled=True),
            Shape((92, 42), 7, INK),
            Shape((67, 37, 73, 39), 5, INK),
        ),
        face=(54, 40),
    ),
    "heavy": Beast(
        (PALE_STONE, STONE),
        body=(Shape((-4, 56, -20, 70), 9, DARK), Shape((14, 58, 40, 56), 44, COAT)),
        head=(
            Shape((60, 38, 56, 58), 20, DARK),
            Shape((66, 56), 30, COAT),
            Shape((70, 60, 85, 66), 19, COAT),
            Shape((80, 57, 93, 38, 89, 60), 3, WHITE, filled=True),
            Shape((71, 53), 6, INK),
        ),
        face=(48, 44),
        back=37,
        leg_width=16,
        leg_length=0.9,
    ),
    "dinosaur": Beast(
        (rgb("64bc64"), rgb("148464")),
        body=(
            Shape((16, 46, -26, 42, 14, 68), 5, COAT, filled=True),
            Shape((22, 58, 42, 54), 30, COAT),
            Shape((46, 50, 62, 30), 20, COAT),
            Shape((54, 58, 66, 62, 68, 68), 6, DARK),
        ),
        head=(
            Shape((66, 38, 85, 46), 8, DARK),
            Shape((66, 24, 83, 26), 21, COAT),
            Shape((73, 35, 76, 41, 80, 35, 84, 42, 88, 35), 1, WHITE, filled=True),
            Shape((70, 21), 6, INK),
        ),
        face=(48, 34),
        legs=_BIPED,
        leg_width=13,
    ),
    "flyer": Beast(
        (PALE_WOOD, WOOD),
        body=(
            Shape((10, 56, -22, 48, -14, 60, -22, 72, 10, 64), 3, DARK, filled=True),
            Shape((30, 68, 22, 82, 14, 82), 5, DARK),
            Shape((18, 59, 46, 57), 24, COAT),
            Shape((50, 55, 66, 42), 15, COAT),
        ),
        head=(
            Shape((64, 34, 54, 24, 70, 30), 4, DARK, filled=True),
            Shape((76, 33, 93, 44, 74, 46), 2, WHITE, filled=True),
            Shape((69, 39), 21, COAT),
            Shape((72, 37), 5.5, INK),
        ),
        face=(50, 40),
        back=46,
        legs=(),
        winged=True,
    ),
    "crawler": Beast(
        (rgb("b0bc14"), rgb("648414")),
        body=(
            Shape((4, 64, 10, 54, 18, 62, 26, 52, 34, 62, 42, 52, 50, 64), 2, DARK, filled=True),
            Shape((6, 74, -14, 76, -23, 62), 10, COAT),
            Shape((10, 73, 52, 73), 23, COAT),
        ),
        head=(
            Shape((62, 72, 86, 75), 17, COAT),
            Shape((67, 62), 13, COAT),
            Shape((68, 62), 6, INK),
            Shape((70, 77, 90, 78), 2.5, INK),
        ),
        face=(46, 58),
        back=60,
        leg_width=9,
        leg_length=0.55,
    ),
}


def posed(beast: Beast, pose: Pose, colours: tuple[Colour, Colour]) -> tuple[list[Shape], float]:
    """Its shapes from the farthest to the nearest, and how far its body has dropped."""
    gait = GAIT_OF[pose]
    (fall,), *legs = QUADRUPED[gait]
    drop = fall * beast.leg_length
    nod = {"cheer": -8, "winded": 12, "spent": 6, "fallen": 8, "push": 4}.get(pose, 0)
    shapes = []
    for number, leg in enumerate(legs):
        root = _HIND if number % 2 else _FORE
        if number in beast.legs:
            path = moved((root, 62 + fall, *leg), _MIDDLE - root if beast.legs == _BIPED else 0, 0)
            path[1::2] = (93 - (93 - y) * beast.leg_length for y in path[1::2])
            shapes.append(Shape(path, beast.leg_width, DARK if number < 2 else COAT))
    tip = _WING_TIP[gait]
    wing = Shape((48, 52, 30, tip, -12, tip - 2, 6, (tip + 56) / 2, 14, 56), 3, DARK, filled=True)
    shapes += (s._replace(path=moved(s.path, 0, drop)) for s in (*beast.body, *[wing] * beast.winged))
    shapes += (s._replace(path=moved(s.path, 0, drop + nod)) for s in beast.head)
    dyes: dict[Colour, Colour] = {COAT: colours[0], DARK: colours[1]}
    return [shape._replace(colour=dyes.get(shape.colour, shape.colour)) for shape in shapes], drop
