"""Where things go in the picture, in pixels. Up to six lanes, it is at most 0.45 as high as it is wide."""

from typing import NamedTuple

from bot.board.pictures.lettering import PADDING, SMALLEST, width_of
from bot.board.pictures.names import short_names
from bot.board.pictures.scene import WIDTH, Course, Scene

RULER = 26
NAME_LEFT = 4
_NAME_ROOM = 144
_BADGE = 20
# By the most lanes that each suits: the heights of the horizon, of a lane and of a figure.
_SIZES = {
    1: (110, 84, 70),
    2: (104, 64, 66),
    3: (92, 58, 62),
    4: (80, 50, 60),
    5: (70, 42, 52),
    6: (64, 36, 46),
    12: (64, 34, 44),
    24: (64, 28, 36),
}


class Layout(NamedTuple):
    horizon: int
    lane: int
    figure: int
    lanes: int
    type_size: int
    names_end: int
    start: int  # the x of each end of the part of the course in view
    end: int

    @property
    def bottom(self) -> int:
        """Of the ground. The ruler is below."""
        return self.top(self.lanes)

    @property
    def height(self) -> int:
        return self.bottom + RULER

    def top(self, lane: int) -> int:
        return self.horizon + lane * self.lane

    def feet(self, lane: int) -> int:
        return self.top(lane + 1) - self.lane // 10

    def x_of(self, course: Course, at: float) -> int:
        x = self.start + (self.end - self.start) * (at - course.start) / (course.end - course.start)
        return round(min(max(x, 0), WIDTH))


def layout_of(scene: Scene) -> Layout:
    lanes = max(len(scene.lanes), 1)
    horizon, lane, figure = _SIZES[min((most for most in _SIZES if most >= lanes), default=max(_SIZES))]
    size = 24 if lane >= 42 else SMALLEST
    # Holders take what room there is, or the course would shift at each exchange.
    least = 96 if any(each.holder for each in scene.lanes) else 80
    widest = max([least, *(width_of(name, size) for name in names_of(scene, size))])
    names_end = NAME_LEFT + widest + 2 * PADDING + _BADGE * scene.badges
    long = any(each.mount or each.figure not in ("runner", "boulder") for each in scene.lanes)
    body = round(figure * (1.14 if long else 0.9))
    return Layout(horizon, lane, figure, lanes, size, names_end, names_end + body + 2, WIDTH - body - 16)


def names_of(scene: Scene, size: int) -> tuple[str, ...]:
    return short_names(tuple(lane.entry.name for lane in scene.lanes), size, _NAME_ROOM)
