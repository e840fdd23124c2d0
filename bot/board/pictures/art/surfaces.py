"""Kinds of ground that a part of a course can have in place of its scenery's."""

from typing import NamedTuple

from bot.board.pictures.art.colours import AMBER, WHITE, Colour, mix, rgb
from bot.board.pictures.art.sketch import Path, Sketch, moved


class Surface(NamedTuple):
    colour: Colour
    pattern: tuple[Path, ...]  # lines about (0, 0), in pixels
    glint: Colour = WHITE

    @property
    def colours(self) -> list[Colour]:
        """Its own, that of every other lane, and that of its pattern."""
        return [mix(self.colour, self.glint, share) for share in (0, 0.07, 0.3)]


SURFACES = {
    "sand": Surface(rgb("b08c54"), ((-4, 4, -5, -1, -2, -4, 2, -4, 5, -1, 4, 4),)),
    "wood": Surface(rgb("3c743c"), ((0, -9, 6, 4, -6, 4, 0, -9), (0, 4, 0, 8))),
    "water": Surface(rgb("2c70b0"), ((-12, 0, -8, 2, -4, -2, 0, 2, 4, -2, 8, 2, 12, 0),)),
    "jungle": Surface(rgb("146454"), ((-1, -10, 2, -3, -1, 3, 1, 10), (2, -3, 8, -6), (-1, 3, -7, 0))),
    "sky": Surface(rgb("6898d0"), ((-10, 3, -8, -1, -4, -1, -1, -5, 4, -4, 6, -1, 9, 0, 10, 3, -10, 3),)),
    "ley": Surface(rgb("604094"), ((0, -7, 2, -2, 7, 0, 2, 2, 0, 7, -2, 2, -7, 0, -2, -2, 0, -7),)),
    "stone": Surface(rgb("686c74"), ((-8, 4, -6, -2, 0, -5, 6, -2, 8, 4, -8, 4),)),
    "lava": Surface(rgb("842820"), ((-12, 1, -5, -3, 0, 2, 6, -2, 12, 1), (0, 2, 1, 7)), AMBER),
}


def draw_surface(sketch: Sketch, surface: Surface, lane: int) -> None:
    colour, stripe, pattern = surface.colours
    for number, top in enumerate(range(0, int(sketch.height), lane)):
        sketch.box(colour if number % 2 else stripe, 0, top, sketch.width, top + lane)
        for x in sketch.across(64, 0):
            for line in surface.pattern:
                sketch.line(pattern, 1.8, *moved(line, x + 32 * (number % 2), top + lane // 2))
