"""The first three places, on their steps in the race's scenery."""

import random
from functools import lru_cache

from msgspec.structs import replace

from bot.board.pictures.art.colours import INK, KITS, MEDALS, NIGHT, WHITE, shaded
from bot.board.pictures.backdrop import backdrop
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.lanes import figure_at
from bot.board.pictures.lettering import SMALLEST
from bot.board.pictures.names import short_names
from bot.board.pictures.scene import WIDTH, Faces, Lane, Scene
from bot.board.pictures.sprites import tag
from bot.board.text import ordinal

PODIUM_HEIGHT = 232
_STEP_WIDTH = 204
_STEPS = {1: (0, 104), 2: (-1, 82), 3: (1, 64)}  # which side of the middle each stands, and how high
_MOST_SHOWN = 3


def draw_podium(scene: Scene, faces: Faces, height: int = PODIUM_HEIGHT) -> Canvas:
    canvas = _under_confetti(scene.scenery, height).copy()
    floor = (height + PODIUM_HEIGHT) // 2 - 8
    whole = tuple(lane.entry.name for lane in scene.lanes)
    for place, (side, rise) in _STEPS.items():
        sharing = [n for n, lane in enumerate(scene.lanes) if lane.entry.place == place]
        if sharing:
            size = 24 if len(sharing) == 1 else SMALLEST
            names = [short_names(whole, size, _STEP_WIDTH - 20)[n] for n in sharing]
            middle, top = WIDTH // 2 + side * (_STEP_WIDTH + 2), floor - rise
            _step(canvas, place, names, size, middle, top, floor)
            _stand(canvas, [scene.lanes[n] for n in sharing[:_MOST_SHOWN]], middle, top, faces)
    return canvas


@lru_cache(maxsize=16)
def _under_confetti(scenery: str, height: int) -> Canvas:
    canvas, scatter = backdrop(scenery, 110, 68, height), random.Random(0)
    for colour in KITS * 5:
        x, y, wide = scatter.randrange(WIDTH), scatter.randrange(height), scatter.randrange(3, 8)
        canvas.fill(colour, x, y, x + wide, y + 10 - wide)
    return canvas


def _step(canvas: Canvas, place: int, names: list[str], size: int, middle: int, top: int, floor: int) -> None:
    """Its face has the place and then as many of the names as there is room for."""
    medal, left, right = MEDALS[place], middle - _STEP_WIDTH // 2, middle + _STEP_WIDTH // 2
    canvas.fill(INK, left - 2, top - 2, right + 2, floor + 2)
    canvas.fill(medal, left, top, right, floor)
    canvas.fill(shaded(medal), left, floor - 3, right, floor)
    room = (floor - top - 6) // (size + 2) - 1
    if len(names) > room:
        names = [
            *names[: room - 1],
            f"and {len(names) - room + 1} more" if room > 1 else f"{len(names)} tied",
        ]
    heading = tag(ordinal(place), 40 if room > len(names) else size, medal)
    lines = [heading, *(tag(name, size, NIGHT, WHITE) for name in names)]
    y = (top + floor - 3 - sum(len(line.pixels) for line in lines)) // 2
    for line in lines:
        canvas.stamp(line._replace(top=0), middle - line.width // 2, y)
        y += len(line.pixels)


def _stand(canvas: Canvas, lanes: list[Lane], middle: int, top: int, faces: Faces) -> None:
    size = (100, 80, 68)[len(lanes) - 1]
    for number, lane in enumerate(lanes):
        x = middle + round(size * (0.42 + 0.95 * (number - (len(lanes) - 1) / 2)))
        posed = replace(lane, pose="cheer" if lane.entry.status == "finished" else "winded")
        for part in figure_at(posed, size, x, top, faces):
            canvas.stamp(*part)
