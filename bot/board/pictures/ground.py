"""The course itself: the empty lane that everyone runs in, and the ruler above it."""

import itertools
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.board.pictures.lettering import SMALLEST, width_of, write
from bot.board.pictures.palette import GROUNDS, INK, MIST, NIGHT, WHITE, indexed, mix
from bot.board.pictures.scene import WIDTH, Course, Marker
from bot.board.pictures.sprites import sign, stamp

TRACK_LEFT = 216
START = TRACK_LEFT + 50
FINISH = WIDTH - 62
CHEQUER = 8
RULER_HEIGHT = 34


def x_of(course: Course, at: float) -> int:
    x = START + (FINISH - START) * (at - course.start) / (course.end - course.start)
    return round(min(max(x, TRACK_LEFT), WIDTH))


@lru_cache(maxsize=32)
def ground(course: Course, height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), NIGHT)
    draw = ImageDraw.Draw(image)
    for stretch in course.stretches:
        colour = GROUNDS[stretch.ground]
        left, right = x_of(course, stretch.start), x_of(course, stretch.end)
        if stretch.start == 0:
            draw.rectangle((TRACK_LEFT, 0, left, height), mix(colour, INK, 0.25))
        draw.rectangle((left, 0, WIDTH, height), mix(colour, INK, 0.25))
        draw.rectangle((left, 0, right, height), colour)
        for at, _ in course.marks:
            draw.line((x_of(course, at), 0, x_of(course, at), height), mix(colour, WHITE, 0.2), 2)
        draw.rectangle((left if stretch.start else TRACK_LEFT, 0, WIDTH, 1), mix(colour, WHITE, 0.65))
        if left > TRACK_LEFT:
            draw.rectangle((left - 1, 0, left + 1, height), WHITE)
    if course.end == course.length:
        rows = 2 * round(height / CHEQUER / 2)
        for row, column in itertools.product(range(rows), range(2)):
            left = FINISH + column * CHEQUER
            box = (left, row * height // rows, left + CHEQUER - 1, (row + 1) * height // rows - 1)
            draw.rectangle(box, INK if (row + column) % 2 else WHITE)
    set_out(image, course, course.markers, height)
    return image


def set_out(image: Image.Image, course: Course, markers: tuple[Marker, ...], height: int) -> None:
    """Stands hurdles and signs in a lane. Hurdles too close to draw in full become posts."""
    xs = [x_of(course, marker.at) for marker in markers]
    size = min(height * 3 // 4, 48)
    crowded = sum(after - before < size // 3 for before, after in itertools.pairwise(xs)) > 2
    for x, marker in zip(xs, markers, strict=True):
        if marker.sign == "hurdle" and crowded:
            image.paste(WHITE, (x - 1, height - size // 3, x + 1, height))
        elif marker.sign == "hurdle":
            stamp(image, sign("hurdle", size), (x, height - size / 2 - 2))
    for x, marker in zip(xs, markers, strict=True):
        if marker.sign != "hurdle" and TRACK_LEFT < x < WIDTH:
            stamp(image, sign(marker.sign, size * 2 // 3), (x, height - size / 3 - 3))


@lru_cache(maxsize=32)
def ruler(course: Course) -> Image.Image:
    image = Image.new("RGB", (WIDTH, RULER_HEIGHT), NIGHT)
    middle = RULER_HEIGHT // 2 - 2
    for at, label in course.marks:
        colour = WHITE if at == course.length else MIST
        write(image, (x_of(course, at), middle), label, 24, colour, align="centre")
    for stretch in course.stretches:
        left, right = x_of(course, stretch.start), x_of(course, stretch.end)
        if stretch.label and width_of(stretch.label, SMALLEST) <= right - left:
            write(image, ((left + right) / 2, middle), stretch.label, SMALLEST, align="centre")
    return indexed(image)
