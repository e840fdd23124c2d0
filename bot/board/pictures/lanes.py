"""One entrant's lane: who they are on the left, and where they are on the right."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.board.pictures.ground import CHEQUER, FINISH, TRACK_LEFT, ground, x_of
from bot.board.pictures.lettering import SMALLEST, write
from bot.board.pictures.palette import ALARM, AMBER, INK, MEDALS, MIST, NIGHT, PANEL, WHITE, indexed
from bot.board.pictures.scene import MARGIN, WIDTH, Course, Lane
from bot.board.pictures.sprites import figure, sign, stamp, tag
from bot.board.text import ordinal

_TWO_LINES = 58  # the least height at which the score goes under the name
_CAPTION = 34
_GAP = 4


def lane_height(lanes: int) -> int:
    """Of the ground alone. Small fields get tall lanes, and large ones a line each."""
    return 84 if lanes <= 3 else 72 if lanes <= 5 else 60 if lanes <= 8 else 42 if lanes <= 14 else 34


@lru_cache(maxsize=128)
def draw_lane(course: Course, lane: Lane, height: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height + (_CAPTION if lane.holder else 0)), NIGHT)
    image.paste(ground(course, height))
    _name_plate(image, lane)
    if lane.holder:
        image.paste(PANEL, (TRACK_LEFT, height, WIDTH, image.height - 2))
        left, middle = TRACK_LEFT + (34 if lane.blocked else 4), height + _CAPTION // 2 - 1
        if lane.blocked:
            stamp(image, sign("obstacle", 26), (TRACK_LEFT + 15, middle - 1))
        write(image, (left, middle), lane.caption, 24, room=WIDTH - left - 8)
    _trail(image, course, lane, height)
    _runner(image, course, lane, height)
    return indexed(image)


def _name_plate(image: Image.Image, lane: Lane) -> None:
    entry, height, right = lane.entry, image.height, TRACK_LEFT - 10
    image.paste(PANEL, (0, 0, TRACK_LEFT, height - 2))
    image.paste(entry.colour, (0, 0, 7, height - 2))
    if height < _TWO_LINES:
        score = lane.score.removesuffix(" yd")
        taken = write(image, (right, height / 2 - 1), score, SMALLEST, MIST, align="right")
        write(image, (MARGIN, height / 2 - 1), entry.name, 24, room=right - MARGIN - taken - 10)
        return
    lines = 3 if lane.holder else 2
    spacing = min(32, (height - 4) // lines)
    top = height / 2 - 1 - spacing * (lines - 1) / 2
    bottom = top + spacing * (lines - 1)
    write(image, (MARGIN, top), entry.name, spacing - 1, room=right - MARGIN)
    if lane.holder:
        stamp(image, sign("baton", 22), (MARGIN + 10, top + spacing))
        write(image, (MARGIN + 26, top + spacing), lane.holder, 24, entry.colour, room=right - MARGIN - 26)
    taken = write(image, (right, bottom), ordinal(entry.rank), 24, MIST, align="right") if entry.rank else 0
    write(image, (MARGIN, bottom), lane.score, 24, MIST, room=right - MARGIN - taken - 6)


def _trail(image: Image.Image, course: Course, lane: Lane, height: int) -> None:
    """The ground covered by the last move."""
    if lane.came_from is None or lane.came_from == lane.at:
        return
    left, right = sorted((x_of(course, lane.came_from), x_of(course, lane.at)))
    thickness = 6 if height >= _TWO_LINES else 4
    draw = ImageDraw.Draw(image)
    draw.rectangle((left, height - thickness, right, height - 1), lane.entry.colour)
    draw.rectangle((left, height - thickness * 2, left + 2, height - 1), lane.entry.colour)


def _runner(image: Image.Image, course: Course, lane: Lane, height: int) -> None:
    entry, size = lane.entry, min(height - 4, 60)
    # A runner's chest is at their position, but a holder stands over it, to be seen on the right leg.
    setback = size * (0 if lane.holder and lane.at > 0 else 0.36)
    home = entry.status == "finished"
    x = (FINISH + 2 * CHEQUER + WIDTH) / 2 if home else x_of(course, lane.at) - setback
    x = max(x, TRACK_LEFT + size * 0.4)
    rise = (height - size) * 0.9 + size * 0.08 if lane.pose == "leap" else 2
    stamp(image, figure(lane.pose, entry.colour, size, bool(lane.holder)), (x, height - size / 2 - rise))

    type_size = 24 if height >= _TWO_LINES else SMALLEST
    behind = [tag(lane.move, type_size, INK, WHITE)] if lane.move else []
    if lane.pushed:
        behind = [tag(f"push {lane.move}".strip(), type_size, entry.colour)]
    if entry.place:
        behind.append(tag(ordinal(entry.place), type_size, MEDALS.get(entry.place, WHITE)))
    ahead = [tag(word, type_size, AMBER if word == "winded" else ALARM) for word in lane.conditions]
    if entry.status in ("spent", "disqualified"):
        ahead.append(tag(entry.status, type_size, MIST))

    left, right = FINISH - _GAP if home else x - size / 2, x + size / 2 + _GAP
    while behind and left - _span(behind) < TRACK_LEFT:
        ahead.insert(0, behind.pop())
    while ahead and right + _span(ahead) > WIDTH and left - _span([*behind, ahead[-1]]) >= TRACK_LEFT:
        behind.append(ahead.pop())
    middle = height / 2 + 1 if home or height < _TWO_LINES else height - size + 12
    for edge, tags in ((left - _span(behind), behind[::-1]), (right, ahead)):
        for sprite in tags:
            stamp(image, sprite, (edge + sprite.width / 2, middle))
            edge += sprite.width + _GAP


def _span(tags: list[Image.Image]) -> int:
    return sum(sprite.width + _GAP for sprite in tags)
