"""The first three places, on their steps."""

from collections.abc import Sequence

from PIL import Image

from bot.board.pictures.lettering import ordinal, write
from bot.board.pictures.palette import INK, MEDALS, MIST, NIGHT, indexed, mix
from bot.board.pictures.scene import WIDTH, Entry
from bot.board.pictures.sprites import figure, stamp

PODIUM_HEIGHT = 244
_STEP_WIDTH = 224
_STEPS = {1: (0, 88), 2: (-1, 64), 3: (1, 44)}  # which side of the middle each stands, and how high
_MOST_SHOWN = 3


def draw_podium(entries: Sequence[Entry], height: int = PODIUM_HEIGHT) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), NIGHT)
    floor = height - 12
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
    return indexed(image)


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
    for number, (name, colour) in enumerate(reversed(lines)):
        at = (middle, top - size - 20 - number * (type_size + 2))
        write(image, at, name, type_size, colour, align="centre", room=_STEP_WIDTH - 8)
