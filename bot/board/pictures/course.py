"""The course with nobody on it: its ground, its lines, what stands on it, and the ruler below."""

import itertools

import numpy as np

from bot.board.pictures.art.colours import (
    ALARM,
    AMBER,
    BLOOD,
    INK,
    MIST,
    NIGHT,
    PALE_WOOD,
    SAFE,
    WHITE,
    Colour,
)
from bot.board.pictures.backdrop import backdrop, surface
from bot.board.pictures.canvas import Box, Canvas
from bot.board.pictures.layout import NAME_LEFT, RULER, Layout
from bot.board.pictures.lettering import SMALLEST, cut, legible, width_of
from bot.board.pictures.palette import index_of
from bot.board.pictures.scene import WIDTH, Course
from bot.board.pictures.sprites import sign, tag

_CHEQUER = 7
_SIGNPOST = 30
_NAME_ROOM = 240
_NAME_ROWS = (14, 40)  # the middle of each


def draw_course(scenery: str, course: Course, layout: Layout) -> Canvas:
    canvas = backdrop(scenery, layout.horizon, layout.lane, layout.height)
    canvas.fill(NIGHT, 0, layout.bottom, WIDTH, layout.height)
    _stretches(canvas, course, layout)
    for zone in course.zones:
        left, right = layout.x_of(course, zone.start), layout.x_of(course, zone.end)
        if right > layout.names_end and left < WIDTH:
            _hatch(canvas, layout, max(left, layout.names_end), max(right, left + 4))
            canvas.stamp(sign(zone.sign, scenery, _SIGNPOST), (left + right) // 2, layout.horizon)
    for summit in course.summits:
        if course.start <= summit <= course.end:
            _dashes(canvas, layout, x := layout.x_of(course, summit))
            canvas.stamp(sign("summit", scenery, _SIGNPOST), x, layout.horizon)
    if course.start == 0:
        canvas.fill(WHITE, layout.start - 1, layout.horizon, layout.start + 2, layout.bottom)
    if course.end == course.length:
        _goal(canvas, course, layout)
        canvas.stamp(sign(course.goal, scenery, 42), layout.end + 2, layout.horizon)
    _markers(canvas, scenery, course, layout)
    _name_markers(canvas, course, layout)
    _ruler(canvas, course, layout)
    return canvas


def write_note(canvas: Canvas, layout: Layout, note: str) -> None:
    """In the ruler's corner, under the names."""
    canvas.stamp(tag(note, SMALLEST, NIGHT, AMBER), NAME_LEFT, layout.bottom + RULER // 2)


def _stretches(canvas: Canvas, course: Course, layout: Layout) -> None:
    for stretch in course.stretches:
        left, right = layout.x_of(course, stretch.start), layout.x_of(course, stretch.end)
        if stretch.surface:
            ground = canvas.area(left, layout.horizon, right, layout.bottom)
            ground[:] = surface(stretch.surface, layout.lane, len(ground), left, right)
        if stretch.start and 0 < left < WIDTH:
            canvas.fill(WHITE, left - 1, layout.horizon, left + 1, layout.bottom)


def _hatch(canvas: Canvas, layout: Layout, left: int, right: int) -> None:
    ground = canvas.area(left, layout.horizon, right, layout.bottom)
    diagonals = np.add.outer(*(np.arange(side, dtype=np.uint8) for side in ground.shape)) & 15
    ground[diagonals < 4] = index_of(BLOOD)
    ground[:, :1] = ground[:, -1:] = index_of(ALARM)


def _dashes(canvas: Canvas, layout: Layout, x: int) -> None:
    line = canvas.area(x - 1, layout.horizon, x + 1, layout.bottom)
    line[np.arange(len(line)) % 12 < 6] = index_of(WHITE)


def _goal(canvas: Canvas, course: Course, layout: Layout) -> None:
    if course.goal == "safety":
        canvas.fill(INK, layout.end - 1, layout.horizon, layout.end + 9, layout.bottom)
        canvas.fill(SAFE, layout.end + 1, layout.horizon, layout.end + 7, layout.bottom)
        return
    line = canvas.area(layout.end, layout.horizon, layout.end + 2 * _CHEQUER, layout.bottom)
    dark = np.not_equal.outer(*(np.arange(side) // _CHEQUER % 2 for side in line.shape))
    line[:] = np.where(dark, index_of(INK), index_of(WHITE))


def _markers(canvas: Canvas, scenery: str, course: Course, layout: Layout) -> None:
    """Hurdles too close together to draw in full become posts. Other signs stand in front of them."""
    placed = [(layout.x_of(course, marker.at), marker.sign) for marker in course.markers]
    size = min(layout.lane * 3 // 4, 40)
    crowded = sum(after[0] - before[0] < size // 2 for before, after in itertools.pairwise(placed)) > 2
    for x, kind in sorted(placed, key=lambda each: each[1] != "hurdle"):
        for feet in map(layout.feet, range(layout.lanes)):
            if crowded and kind == "hurdle":
                canvas.fill(MIST, x - 1, feet - size // 2, x + 1, feet)
            else:
                canvas.stamp(sign(kind, scenery, size), x, feet)


def _name_markers(canvas: Canvas, course: Course, layout: Layout) -> None:
    """Each name goes on a signpost of one colour, as nearly over its marker as there is room for."""
    taken = [Box(layout.end - 4, layout.horizon - 48, WIDTH, layout.horizon)]  # the goal's flag
    for marker in reversed([marker for marker in course.markers if marker.name]):
        x = layout.x_of(course, marker.at)
        label = tag(cut(legible(marker.name, "Obstacle"), SMALLEST, _NAME_ROOM), SMALLEST, PALE_WOOD)
        lefts = range(max(x - label.width // 2, 0), max(x - label.width + 8, -1), -4)
        spots = ((left, y) for left in lefts for y in _NAME_ROWS)
        for left, y in spots:
            box = label.box(left, y)
            if box.right <= WIDTH and not any(map(box.overlaps, taken)):
                post = Box(x - 2, box.bottom - 3, x + 2, layout.horizon + 8)
                canvas.stamp(label, left, y)
                canvas.fill(INK, x - 4, box.bottom, x + 4, post.bottom)
                canvas.fill(PALE_WOOD, *post)
                taken += box._replace(left=box.left - 4), post
                break


def _ruler(canvas: Canvas, course: Course, layout: Layout) -> None:
    def label(text: str, x: int, colour: Colour) -> None:
        sprite = tag(text, SMALLEST, NIGHT, colour)
        canvas.stamp(sprite, min(x - sprite.width // 2, WIDTH - sprite.width), layout.bottom + RULER // 2 + 1)

    for at, text in course.marks:
        label(text, x := layout.x_of(course, at), WHITE if at == course.length else MIST)
        canvas.fill(MIST, x - 1, layout.bottom - 6, x + 1, layout.bottom + 2)
    free = 0
    for stretch in course.stretches:
        if stretch.labels and course.start <= stretch.start < course.end:
            left, right = layout.x_of(course, stretch.start), layout.x_of(course, stretch.end)
            fitting = (text for text in stretch.labels if width_of(text, SMALLEST) <= right - left - 12)
            text = next(fitting, stretch.labels[-1])
            if (left + right - width_of(text, SMALLEST)) // 2 >= free:
                label(text, (left + right) // 2, MIST)
                free = (left + right + width_of(text, SMALLEST)) // 2 + 8
