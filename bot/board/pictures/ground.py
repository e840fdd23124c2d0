"""The course itself: the empty lane that everyone runs in, and the ruler above it."""

import itertools
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.board.pictures.lettering import SMALLEST, write
from bot.board.pictures.palette import ALARM, GROUNDS, INK, MIST, NIGHT, WHITE, indexed, mix
from bot.board.pictures.scene import MARGIN, WIDTH, Course, Stretch, Zone
from bot.board.pictures.sprites import motif, sign, stamp

TRACK_LEFT = 216
START = TRACK_LEFT + 50
FINISH = WIDTH - 62
CHEQUER = 8
_RULER_HEIGHT = 34
_MOTIF = 26
_HATCH = 12


def x_of(course: Course, at: float) -> int:
    x = START + (FINISH - START) * (at - course.start) / (course.end - course.start)
    return round(min(max(x, TRACK_LEFT), WIDTH))


@lru_cache(maxsize=32)
def ground(course: Course, height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), NIGHT)
    for stretch, left, right in _in_view(course):
        _surface(image, course, stretch, left, right)
    for zone in course.zones:
        _zone(image, course, zone)
    for _, left, _ in _in_view(course):
        if left > TRACK_LEFT:
            image.paste(WHITE, (left - 1, 0, left + (2 if len(course.stretches) < 10 else 1), height))
    rows = 2 * round(height / CHEQUER / 2)
    for row, column in itertools.product(range(rows), range(2)):
        left = x_of(course, course.length) + column * CHEQUER
        box = (left, row * height // rows, left + CHEQUER, (row + 1) * height // rows)
        image.paste(INK if (row + column) % 2 else WHITE, box)
    _hurdles(image, course)
    return image


def _in_view(course: Course) -> list[tuple[Stretch, int, int]]:
    spans = (
        (stretch, x_of(course, stretch.start), x_of(course, stretch.end)) for stretch in course.stretches
    )
    return [(stretch, left, right) for stretch, left, right in spans if left < right]


def _surface(image: Image.Image, course: Course, stretch: Stretch, left: int, right: int) -> None:
    colour, height, draw = GROUNDS[stretch.ground], image.height, ImageDraw.Draw(image)
    # The first and last stretches run on, darker, behind the start and past the finish.
    near, far = TRACK_LEFT if stretch.start == 0 else left, WIDTH if stretch.end == course.length else right
    image.paste(mix(colour, INK, 0.25), (near, 0, far, height))
    image.paste(colour, (left, 0, right, height))
    for at, _ in course.marks:
        draw.line((x_of(course, at), 0, x_of(course, at), height), mix(colour, WHITE, 0.2), 2)
    if shape := motif(stretch.ground, _MOTIF):
        count = (right - left) // (_MOTIF + 6)
        for n in range(count):
            x = left + (right - left) * (2 * n + 1) // (2 * count) - _MOTIF // 2
            image.paste(mix(colour, WHITE, 0.2), (x, height - _MOTIF - 6 if n % 2 else 8), shape)
    for foot, summit, far_foot in course.hills:
        if foot == stretch.start and course.start <= foot < course.end:
            peak = x_of(course, summit)
            draw.polygon(
                [(left, height), (peak, 26), (x_of(course, far_foot), height)], mix(colour, INK, 0.45)
            )
            stamp(image, sign("summit", 26), (peak + 5, 16))
    image.paste(mix(colour, WHITE, 0.65), (near, 0, far, 2))


def _zone(image: Image.Image, course: Course, zone: Zone) -> None:
    left, right = x_of(course, zone.start), x_of(course, zone.end)
    if right == TRACK_LEFT or left == WIDTH:
        return
    band = Image.new("RGB", (max(right - left, 4), image.height - 2), NIGHT)
    draw = ImageDraw.Draw(band)
    for x in range(-band.height, band.width, _HATCH):
        draw.line((x, band.height, x + band.height, 0), mix(ALARM, NIGHT, 5 / 7), 4)
    image.paste(band, (left, 2))
    stamp(image, sign(zone.sign, 24), (max((left + right) / 2, TRACK_LEFT + 12), 17))


def _hurdles(image: Image.Image, course: Course) -> None:
    """Hurdles too close together to draw in full become posts. Named ones are signs, and stand in front."""
    xs, height = [x_of(course, marker.at) for marker in course.markers], image.height
    size = min(height * 3 // 4, 48)
    crowded = sum(after - before < size // 3 for before, after in itertools.pairwise(xs)) > 2
    for x, marker in sorted(zip(xs, course.markers, strict=True), key=lambda pair: pair[1].sign != "hurdle"):
        if marker.sign != "hurdle":
            stamp(image, sign(marker.sign, size * 2 // 3), (x, height - size / 3 - 3))
        elif crowded:
            image.paste(MIST, (x - 1, height - size // 3, x + 1, height))
        else:
            stamp(image, sign("hurdle", size), (x, height - size / 2 - 2))


@lru_cache(maxsize=32)
def ruler(course: Course) -> Image.Image:
    image = Image.new("RGB", (WIDTH, _RULER_HEIGHT), NIGHT)
    middle = _RULER_HEIGHT // 2 - 2
    write(image, (MARGIN, middle), course.note, 24, MIST)
    for at, label in course.marks:
        write(
            image,
            (x_of(course, at), middle),
            label,
            24,
            WHITE if at == course.length else MIST,
            align="centre",
        )
    width = (FINISH - START) / (course.end - course.start)
    for stretch, left, right in _in_view(course):
        if (
            stretch.number
            and course.start <= stretch.start < course.end
            and (width > 30 or stretch.number % 2)
        ):
            label = f"Leg {stretch.number}" if width > 76 else str(stretch.number)
            write(image, ((left + right) / 2, middle), label, 24 if width > 36 else SMALLEST, align="centre")
    return indexed(image)
