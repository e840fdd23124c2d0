"""The first three places, on their steps."""

import random
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.board.pictures.lettering import width_of, write
from bot.board.pictures.palette import INK, KITS, MEDALS, MIST, NIGHT, indexed, mix
from bot.board.pictures.scene import MARGIN, WIDTH, Entry
from bot.board.pictures.sprites import figure, stamp
from bot.board.text import ordinal

PODIUM_HEIGHT = 252
_STEP_WIDTH = 224
_STEPS = {1: (0, 88), 2: (-1, 64), 3: (1, 44)}  # which side of the middle each stands, and how high
_MOST_SHOWN = 3
_ROW = 34


def draw_podium(entries: Sequence[Entry]) -> Image.Image:
    image = Image.new("RGB", (WIDTH, PODIUM_HEIGHT), NIGHT)
    _steps(image, entries, PODIUM_HEIGHT - 12)
    return indexed(image)


def draw_result(entries: Sequence[Entry], height: int) -> Image.Image:
    """The podium under confetti, and below it as many of the rest of the field as there is room for."""
    image = Image.new("RGB", (WIDTH, height), NIGHT)
    rest = sorted((e for e in entries if e.place not in _STEPS), key=lambda e: e.rank or len(entries) + 1)
    rows = min((len(rest) + 1) // 2, (height - PODIUM_HEIGHT) // _ROW)
    spacing = min(_ROW + 12, (height - PODIUM_HEIGHT) // max(rows, 1))
    top = PODIUM_HEIGHT + (height - PODIUM_HEIGHT - rows * spacing) // 2
    _confetti(image, top - 110)
    _steps(image, entries, top - 12)
    for number, entry in enumerate(rest[: 2 * rows]):
        left = 22 + number // rows * WIDTH // 2 if len(rest) > 1 else WIDTH // 2 - 110
        middle = top + (number % rows + 0.5) * spacing - 2
        place = ordinal(entry.place) if entry.place else "–"
        write(image, (left + 54, middle), place, 26, MIST, align="right")
        write(image, (left + 68, middle), entry.name, 28, entry.colour, room=WIDTH // 2 - 110)
    return indexed(image)


def _confetti(image: Image.Image, depth: int) -> None:
    draw, scatter = ImageDraw.Draw(image), random.Random(0)
    for colour in KITS * 4:
        x, y = scatter.uniform(MARGIN, WIDTH - MARGIN), scatter.uniform(8, depth)
        draw.regular_polygon((x, y, 5), 4, scatter.randrange(90), mix(colour, NIGHT, 3 / 7))


def _steps(image: Image.Image, entries: Sequence[Entry], floor: int) -> None:
    for place, (side, rise) in _STEPS.items():
        sharing = [entry for entry in entries if entry.place == place]
        middle, top = WIDTH // 2 + side * (_STEP_WIDTH + 4), floor - rise
        left, right = middle - _STEP_WIDTH // 2, middle + _STEP_WIDTH // 2
        colour = MEDALS[place] if sharing else mix(NIGHT, MIST, 1 / 6)
        image.paste(colour, (left, top, right, floor))
        image.paste(mix(colour, NIGHT, 2 / 7), (left, floor - 6, right, floor))
        if sharing:
            label = ordinal(place) + (" · tied" if len(sharing) > 1 else "")
            size = 20 + rise // 4
            write(image, (middle, top + rise / 2 - 3), label, size, INK, align="centre")
            _stand(image, sharing, middle, top)


def _stand(image: Image.Image, sharing: list[Entry], middle: int, top: int) -> None:
    shown = sharing[:_MOST_SHOWN]
    size = (96, 76, 60)[len(shown) - 1]
    for number, entry in enumerate(shown):
        x = middle + (number - (len(shown) - 1) / 2) * size * 0.8
        pose = "cheer" if entry.status == "finished" else "winded"
        stamp(image, figure(pose, entry.colour, size), (x, top - size / 2 + 1))
    lines = [(entry.name, entry.colour) for entry in shown]
    if len(sharing) > len(shown):
        lines[-1] = (f"and {len(sharing) - len(shown) + 1} more", MIST)
    type_size = (34, 28, 26)[len(shown) - 1]
    if len(shown) == 1 and width_of(shown[0].name, 28) > _STEP_WIDTH - 8:
        type_size = 24
        lines = [(half, shown[0].colour) for half in _halves(shown[0].name, type_size)]
    for number, (name, colour) in enumerate(reversed(lines)):
        at = (middle, top - size - 3 - type_size / 2 - number * (type_size + 2))
        write(image, at, name, type_size, colour, align="centre", room=_STEP_WIDTH - 8, outlined=True)


def _halves(name: str, size: int) -> list[str]:
    """A long name on two lines, if it has a space to break at."""
    words = name.split()
    fitting = [n for n in range(1, len(words)) if width_of(" ".join(words[:n]), size) <= _STEP_WIDTH - 8]
    return [" ".join(words[: fitting[-1]]), " ".join(words[fitting[-1] :])] if fitting else [name]
