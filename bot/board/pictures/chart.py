"""How each entrant's chance of first place has moved."""

import itertools
from collections import Counter
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.board.history import History, contested, round_of
from bot.board.pictures.art.colours import KITS, MIST, NIGHT, PANEL, RULE, Colour, mix
from bot.board.pictures.art.sketch import Point
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.lettering import write
from bot.board.pictures.names import short_names
from bot.board.pictures.palette import Palette
from bot.board.pictures.scene import WIDTH, Entry, scene_of
from bot.board.text import percent

_HEIGHT = 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 76, 410, 24, 340
_KEY = _RIGHT + 28
_ZOOM = 2
_MOST_POINTS = 160  # of a line: one for every two pixels
_LABEL_HEIGHT = 36
_ROUND_STEPS = (1, 2, 5, 10, 25, 50)
# A line is known by its shape as well as its colour: the sides and the turn of a regular polygon.
_SHAPES = ((24, 0), (3, 0), (4, 45), (3, 180), (4, 0), (3, 270))
_OTHERS = mix(RULE, MIST, 0.2)


def draw_chart(history: History) -> bytes:
    """A PNG of the chances up to the moment that first place was decided. Gaps in them are bridged."""
    scene = scene_of(history[-1].state)
    history = contested(history)
    times = _times(history)
    known = [(time, moment.chances) for time, moment in zip(times, history, strict=True) if moment.chances]
    known = known[:-1][:: len(known) // _MOST_POINTS + 1] + known[-1:]
    series = {
        lane.entry: points
        for lane in scene.lanes
        if not lane.hostile
        and (
            points := [(time, chances[lane.entry.id]) for time, chances in known if lane.entry.id in chances]
        )
    }
    if len(history) == 1:
        series = {entry: [*points, (1, points[0][1])] for entry, points in series.items()}
    if series:
        image = _plot(series, rounds=max(1, round_of(history, len(history) - 1)))
    else:
        image = Image.new("RGB", (WIDTH, 120), NIGHT)
        write(image, (WIDTH / 2, 52), "No odds to show yet", 30, MIST, align="centre")
    palette = Palette([_OTHERS])
    return Canvas(palette.indexes(image), palette).png()


def _times(history: History) -> list[float]:
    """When each moment came, in rounds run: the steps of a round share it evenly."""
    rounds = [round_of(history, index) for index in range(1, len(history))]
    steps = Counter(rounds)
    return [0, *(r - 1 + (n + 1) / steps[r] for r in steps for n in range(steps[r]))]


def _plot(series: dict[Entry, list[Point]], rounds: int) -> Image.Image:
    peaks = {entry: max(chance for _, chance in points) for entry, points in series.items()}
    ceiling = next((top for top in (0.2, 0.4, 0.6) if max(peaks.values()) <= top), 1)
    named = sorted(series, key=lambda entry: -peaks[entry] - 2 * series[entry][-1][1])[: len(_SHAPES)]
    named.sort(key=lambda entry: (-series[entry][-1][1], entry.rank or 0))
    lines = {
        entry: [(_x(time, rounds), _BOTTOM - (_BOTTOM - _TOP) * chance / ceiling) for time, chance in points]
        for entry, points in series.items()
    }
    others = [entry for entry in series if entry not in named]
    heights = _spread([lines[entry][-1][1] for entry in named] + [_BOTTOM] * bool(others))

    image = Image.new("RGB", (WIDTH * _ZOOM, _HEIGHT * _ZOOM), NIGHT)
    draw = ImageDraw.Draw(image)
    step = next(step for step in _ROUND_STEPS if rounds <= step * 8)
    for first in range(0, rounds, 2 * step):
        corners = [(_x(first, rounds), _TOP), (_x(min(first + step, rounds), rounds), _BOTTOM)]
        draw.rectangle(_zoomed(corners), PANEL)
    levels = [(ceiling * n / 4, _BOTTOM - (_BOTTOM - _TOP) * n / 4) for n in range(5)]
    for _, y in levels:
        _line(draw, [(_LEFT, y), (_RIGHT, y)], RULE, 1)
    for entry in others:
        _line(draw, lines[entry], _OTHERS, 2)
    if others:
        _line(draw, [(_KEY - 9, heights[-1]), (_KEY + 9, heights[-1])], _OTHERS, 2)
    colours = _distinct([entry.colour for entry in named])
    drawn = list(zip((lines[entry] for entry in named), heights, colours, _SHAPES, strict=False))[::-1]
    for line, y, colour, _ in drawn:
        _line(draw, [line[-1], (_KEY, y)], mix(colour, NIGHT, 3 / 7), 1.5)
        _line(draw, line, NIGHT, 7)
        _line(draw, line, colour, 4)
    for number, (line, y, colour, shape) in enumerate(drawn):
        for point in (*_marked(line, number / len(drawn)), (_KEY, y)):
            _shape(draw, point, shape, colour)
    image = image.reduce(_ZOOM)

    for chance, y in levels:
        write(image, (_LEFT - 10, y), f"{chance:.0%}", 24, MIST, align="right")
    write(image, (_LEFT - 10, _BOTTOM + 34), "Round", 22, MIST, align="right")
    for number in range(step, rounds + 1, step):
        write(image, (_x(number - 0.5, rounds), _BOTTOM + 34), str(number), 24, MIST, align="centre")
    left, right = _RIGHT + 46, WIDTH - 12
    shortened = short_names(tuple(entry.name for entry in series), 24, right - left - 62)
    names = dict(zip(series, shortened, strict=True))
    for entry, y, colour in zip(named, heights, colours, strict=False):
        write(image, (right, y), percent(series[entry][-1][1]), 24, align="right")
        write(image, (left, y), names[entry], 24, colour)
    if others:
        rest = names[others[0]] if len(others) == 1 else f"{len(others)} others"
        write(image, (left, heights[-1]), rest, 24, MIST)
    return image


def _distinct(colours: list[Colour]) -> list[Colour]:
    """A large field reuses its colours, but a chart must not."""
    spare = (colour for colour in KITS if colour not in colours)
    return [next(spare) if colour in colours[:n] else colour for n, colour in enumerate(colours)]


def _x(time: float, rounds: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * time / rounds


def _spread(heights: list[float]) -> list[float]:
    """Moves labels apart, keeping their order, so that each is as near its line as the others allow."""
    downward = list(itertools.accumulate(heights, lambda above, y: max(y, above + _LABEL_HEIGHT)))
    downward[-1] = min(downward[-1], _BOTTOM + 24)
    return list(itertools.accumulate(downward[::-1], lambda below, y: min(y, below - _LABEL_HEIGHT)))[::-1]


def _marked(line: list[Point], stagger: float) -> list[Point]:
    """Where a line shows its shape: at its peak, and at a few points out of step with other lines'."""
    along = [line[int(len(line) * (n + stagger) / 2)] for n in range(2)]
    return [point for point in (min(line, key=lambda point: point[1]), *along) if _LEFT < point[0] < _RIGHT]


def _zoomed(points: Sequence[Point]) -> list[Point]:
    return [(x * _ZOOM, y * _ZOOM) for x, y in points]


def _line(draw: ImageDraw.ImageDraw, points: list[Point], colour: Colour, width: float) -> None:
    draw.line(_zoomed(points), colour, round(width * _ZOOM), "curve")


def _shape(draw: ImageDraw.ImageDraw, at: Point, shape: tuple[int, int], colour: Colour) -> None:
    sides, turn = shape
    radius = 7 + 15 / sides
    for size, fill in ((radius + 3, NIGHT), (radius, colour)):
        draw.regular_polygon((at[0] * _ZOOM, at[1] * _ZOOM, size * _ZOOM), sides, turn, fill)
