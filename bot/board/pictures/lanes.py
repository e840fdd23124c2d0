"""Who is on the course: their names on the left, their figures, and the tags beside those."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.board.pictures import sprites
from bot.board.pictures.art.colours import ALARM, AMBER, INK, MEDALS, NIGHT, SAFE, WHITE
from bot.board.pictures.art.signs import MOVE_COLOURS
from bot.board.pictures.backdrop import danger_tints
from bot.board.pictures.canvas import Box, Canvas, Sprite
from bot.board.pictures.layout import NAME_LEFT, Layout, names_of
from bot.board.pictures.lettering import PADDING, SMALLEST, cut, legible
from bot.board.pictures.names import keeping_last_word
from bot.board.pictures.scene import WIDTH, Faces, Lane, Scene, Tag
from bot.board.text import ordinal

_TONES = {"plain": (NIGHT, WHITE), "good": (SAFE, INK), "warning": (AMBER, INK), "bad": (ALARM, INK)}
_TWO_NAMES = 50  # the least height of a lane in which a holder's name goes under their team's
_GAP = 3
_DANGER_BAND = 26
_MOST_WITH_MOVES = 8
_TAG_ROOM = 190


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
        label = sprites.tag(name, layout.type_size, *colours)
        canvas.stamp(label, NAME_LEFT, middle)
        if lane.in_hand:
            canvas.stamp(sprites.badge(lane.in_hand.sign), NAME_LEFT + label.width + 1, middle)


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
        home = lane.entry.status in ("finished", "escaped") and lane.at >= scene.course.length
        x = WIDTH - 4 if home else max(x, layout.start)
        y = layout.feet(number) - (layout.figure // 4 if lane.pose == "leap" else 0)
        figures.append(figure_at(lane, layout.figure, x, y, faces))
    return figures


def figure_at(lane: Lane, size: int, x: int, y: int, faces: Faces) -> list[Placed]:
    body, (right, down) = sprites.figure(
        lane.figure, lane.mount, lane.pose, lane.entry.colour, size, bool(lane.holder)
    )
    parts = [Placed(body, x, y)]
    if avatar := faces.get(lane.member or lane.entry.id):
        parts.append(Placed(sprites.face(avatar, lane.entry.colour, size), x + right, y + down))
    return parts


def place_tags(scene: Scene, layout: Layout, figures: list[list[Placed]]) -> Iterator[Placed]:
    """They line up behind their figure, or else ahead of it. One with no room is dropped."""
    for number, (lane, parts) in enumerate(zip(scene.lanes, figures, strict=True)):
        back, front = min(part.box.left for part in parts), max(part.box.right for part in parts)
        # High in the lane, to clear the face of the figure in the next.
        y = layout.top(number) + max(layout.lane * 2 // 5, SMALLEST // 2 + 1)
        for forms, rather_ahead in _tags(scene, layout, lane):
            for form in forms:
                room = form.width + _GAP
                fits_behind, fits_ahead = back - room >= layout.names_end, front + room <= WIDTH
                if fits_ahead and (rather_ahead or not fits_behind):
                    yield Placed(form, front + _GAP, y)
                    front += room
                    break
                if fits_behind:
                    back -= room
                    yield Placed(form, back, y)
                    break


def _tags(scene: Scene, layout: Layout, lane: Lane) -> list[tuple[list[Sprite], bool]]:
    """Most telling first. Each has its forms, the fullest first, and whether it would rather be ahead."""

    def forms(tag: Tag) -> list[Sprite]:
        text = keeping_last_word(tag.text, SMALLEST, _TAG_ROOM, most=_TAG_ROOM // 3)
        if not tag.sign:
            return [sprites.tag(text, SMALLEST, *_TONES.get(tag.tone, (lane.entry.colour, INK)))]
        badge = sprites.badge(tag.sign)
        label = sprites.tag(text, SMALLEST, MOVE_COLOURS[tag.sign])
        return [sprites.side_by_side(badge, label), badge] if text else [badge]

    tags = [([sprites.badge("obstacle")], True)] if lane.blocked else []
    if scene.ranked and (place := lane.entry.place):
        tags.append(([sprites.tag(ordinal(place), layout.type_size, MEDALS.get(place, WHITE))], False))
    # An ordinary move gives way, or the runners would be hard to find among the words.
    has_room = not lane.tags and layout.lanes <= _MOST_WITH_MOVES
    moves = [lane.move] if lane.move and (has_room or lane.move.sign) else []
    return tags + [(forms(tag), False) for tag in (*lane.tags, *moves)]


def _tracks(canvas: Canvas, scene: Scene, layout: Layout, number: int, lane: Lane) -> None:
    """A head start's line, with dots leading to it until they set off, and the ground of their last move."""
    feet = layout.feet(number)
    if lane.head_start:
        x = layout.x_of(scene.course, lane.head_start)
        canvas.fill(WHITE, x - 1, layout.top(number) + 3, x + 2, layout.top(number + 1) - 3)
        for dot in range(x - 9, layout.start, -10) if lane.at == lane.head_start else ():
            canvas.fill(WHITE, dot, feet - 2, dot + 3, feet + 1)
    if lane.came_from is not None:
        left, right = sorted(
            max(layout.x_of(scene.course, at), layout.start) for at in (lane.came_from, lane.at)
        )
        special = MOVE_COLOURS.get(lane.move.sign) if lane.move else None
        top = feet - (6 if special else 3)
        canvas.fill(special or lane.entry.colour, left, top, right - layout.figure // 2, feet + 1)
