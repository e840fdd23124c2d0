"""Who is on the course: their names on the left, their figures, and the tags beside those."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.board.pictures import sprites
from bot.board.pictures.art.colours import ALARM, AMBER, INK, MEDALS, NIGHT, SAFE, WHITE
from bot.board.pictures.backdrop import danger_tints
from bot.board.pictures.canvas import Box, Canvas, Sprite
from bot.board.pictures.layout import NAME_LEFT, Layout, names_of
from bot.board.pictures.lettering import PADDING, SMALLEST, cut, legible
from bot.board.pictures.scene import WIDTH, Faces, Lane, Scene, Tag
from bot.board.text import ordinal

_TONES = {"plain": (NIGHT, WHITE), "good": (SAFE, INK), "warning": (AMBER, INK), "bad": (ALARM, INK)}
_TWO_NAMES = 50  # the least height of a lane in which a holder's name goes under their team's
_GAP = 3
_DANGER_BAND = 26
_MOST_WITH_MOVES = 8


class Placed(NamedTuple):
    sprite: Sprite
    x: int
    y: int

    @property
    def box(self) -> Box:
        return self.sprite.box(self.x, self.y)


def draw_names(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    for number, (lane, name) in enumerate(zip(scene.lanes, names_of(scene, layout.type_size), strict=True)):
        middle = layout.top(number) + layout.lane // 2
        if lane.holder and layout.lane >= _TWO_NAMES:
            holder = cut(legible(lane.holder, "Runner"), SMALLEST, layout.names_end - NAME_LEFT - 2 * PADDING)
            canvas.stamp(sprites.tag(holder, SMALLEST, NIGHT, WHITE), NAME_LEFT, middle + 12)
            middle -= 12
        colours = (INK, lane.entry.colour) if lane.hostile else (lane.entry.colour, INK)
        canvas.stamp(sprites.tag(name, layout.type_size, *colours), NAME_LEFT, middle)


def _draw_danger(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    if scene.danger is not None:
        edge = min(layout.x_of(scene.course, scene.danger), layout.end)
        for band, tint in enumerate(danger_tints(scene.scenery)):
            right = edge - band * _DANGER_BAND
            ground = canvas.area(
                max(right - _DANGER_BAND, layout.names_end), layout.horizon, right, layout.bottom
            )
            ground[:] = tint.take(ground, mode="wrap")
        canvas.fill(ALARM, edge - 1, layout.horizon, edge + 2, layout.bottom)


def draw_runners(canvas: Canvas, scene: Scene, layout: Layout, faces: Faces) -> None:
    _draw_danger(canvas, scene, layout)
    for number, lane in enumerate(scene.lanes):
        _tracks(canvas, scene, layout, number, lane)
    figures = place_figures(scene, layout, faces)
    for placed in (*(part for parts in figures for part in parts), *place_tags(scene, layout, figures)):
        canvas.stamp(*placed)


def place_figures(scene: Scene, layout: Layout, faces: Faces) -> list[list[Placed]]:
    """The parts of each lane's figure. Its front is at its position, and a finisher stands past the line."""
    figures = []
    for number, lane in enumerate(scene.lanes):
        x = layout.x_of(scene.course, lane.at)
        x = WIDTH - 4 if lane.entry.status == "finished" else max(x, layout.start)
        y = layout.feet(number) - (layout.figure // 4 if lane.pose == "leap" else 0)
        figures.append(figure_at(lane, layout.figure, x, y, faces))
    return figures


def figure_at(lane: Lane, size: int, x: int, y: int, faces: Faces) -> list[Placed]:
    body, (right, down) = sprites.figure(lane.figure, lane.pose, lane.entry.colour, size, bool(lane.holder))
    parts = [Placed(body, x, y)]
    if avatar := faces.get(lane.member or lane.entry.id):
        parts.append(Placed(sprites.face(avatar, lane.entry.colour, size), x + right, y + down))
    return parts


def place_tags(scene: Scene, layout: Layout, figures: list[list[Placed]]) -> Iterator[Placed]:
    """Each goes as near its own figure as it can without covering any. One with no room is dropped."""
    for number, lane in enumerate(scene.lanes):
        wanted = _tags(scene, layout, lane)
        if not wanted:
            continue
        own, y = figures[number][0].box, layout.top(number) + layout.lane // 2
        taken = [part.box for parts in figures[max(number - 2, 0) : number + 3] for part in parts]
        for sprite, ahead in wanted:
            behind = sorted((b.left - sprite.width - _GAP for b in taken if b.left <= own.left), reverse=True)
            before = sorted(box.right + _GAP for box in taken if box.right >= own.right)
            near = 2 * layout.figure + 110
            for x in (*before, *behind) if ahead else (*behind, *before):
                box = sprite.box(x, y)
                inside = max(layout.names_end, own.left - near) <= x and box.right <= min(
                    WIDTH, own.right + near
                )
                if inside and not any(map(box.overlaps, taken)):
                    taken.append(box)
                    yield Placed(sprite, x, y)
                    break


def _tags(scene: Scene, layout: Layout, lane: Lane) -> list[tuple[Sprite, bool]]:
    """Most telling first, each with whether it would rather be ahead of the figure."""

    def drawn(tag: Tag) -> Sprite:
        return sprites.tag(tag.text, SMALLEST, *_TONES.get(tag.tone, (lane.entry.colour, INK)))

    tags = []
    if lane.blocked:
        warning = sprites.sign("obstacle", scene.scenery, 26)
        tags.append((warning._replace(left=0, top=-len(warning.pixels) // 2), True))
    if scene.ranked and (place := lane.entry.place):
        tags.append((sprites.tag(ordinal(place), layout.type_size, MEDALS.get(place, WHITE)), False))
    # More words than this, and the runners are hard to find among them.
    moves = [lane.move] if lane.move and not lane.tags and layout.lanes <= _MOST_WITH_MOVES else []
    return tags + [(drawn(tag), False) for tag in (*lane.tags, *moves)]


def _tracks(canvas: Canvas, scene: Scene, layout: Layout, number: int, lane: Lane) -> None:
    """The lane's own starting line, and the ground covered by its last move."""
    feet = layout.feet(number)
    if lane.head_start:
        x = layout.x_of(scene.course, lane.head_start)
        canvas.fill(WHITE, x - 1, layout.top(number) + 3, x + 2, layout.top(number + 1) - 3)
    if lane.came_from is not None:
        left, right = sorted(
            max(layout.x_of(scene.course, at), layout.start) for at in (lane.came_from, lane.at)
        )
        right -= layout.figure // 2
        canvas.fill(lane.entry.colour, left, feet - 3, right, feet + 1)
