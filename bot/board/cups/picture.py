"""A cup's picture: a series' table as bars, or a knockout's rounds and heats."""

import math
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.board.cups import words
from bot.board.cups.standing import MOST_HEATS_IN_FULL
from bot.board.pictures.art.colours import AMBER, KITS, MEDALS, MIST, NIGHT, PANEL, RULE, SAFE, WHITE, Colour
from bot.board.pictures.canvas import Canvas
from bot.board.pictures.lettering import width_of, write
from bot.board.pictures.names import short_names
from bot.board.pictures.palette import shared_palette
from bot.board.pictures.scene import WIDTH
from bot.board.text import clip, listed
from bot.records.cup import CupAndRaces
from engine.cups import knockout, series
from engine.cups.naming import round_name
from engine.cups.state import Cup, Heat, Results

LONGEST_DESCRIPTION = 1024
_MARGIN, _GAP = 16, 8
_NAME, _LABEL = 28, 24  # sizes of lettering. A phone shows the picture at about half its width
_ROW, _LINE = 48, 34  # heights of a table's row and of a line in a heat


class Sketch(NamedTuple):
    """All that the picture shows, so equal sketches give the same picture."""

    cup: Cup
    results: Results
    running: frozenset[Heat]
    champions: tuple[str, ...]


def sketch_of(now: CupAndRaces) -> Sketch | None:
    """None until there is something to draw: a series' first result, or a knockout's first draw."""
    if not (now.results if now.cup.kind == "series" else now.cup.rounds):
        return None
    running = frozenset(now.live if now.cup.kind == "knockout" else ())
    return Sketch(now.cup, now.results, running, now.champions or ())


def describe(sketch: Sketch) -> str:
    cup, names = sketch.cup, words.names_in(sketch.cup)
    if cup.kind == "series":
        rows = series.table(cup, sketch.results)
        said = "The table: " + listed(f"{names[row.id]} {words.score(row.total)}" for row in rows)
    else:
        rounds = (f"{round_name(cup, n)} with {sum(map(len, each))}" for n, each in enumerate(cup.rounds))
        said = "The bracket: " + listed(rounds)
    return clip(f"{said}.", LONGEST_DESCRIPTION)


def draw_cup(sketch: Sketch) -> bytes:
    """A PNG."""
    parts = [_table(sketch)] if sketch.cup.kind == "series" else _bracket(sketch)
    if sketch.champions:
        parts.insert(0, _banner(sketch))
    image, top = _blank(sum(part.height for part in parts) + 2 * _GAP), _GAP
    for part in parts:
        image.paste(part, (0, top))
        top += part.height
    return Canvas(shared_palette().indexes(image), shared_palette()).png()


def _blank(height: int) -> Image.Image:
    return Image.new("RGB", (WIDTH, height), NIGHT)


def _box(image: Image.Image, left: float, top: float, width: float, height: float, colour: Colour) -> None:
    ImageDraw.Draw(image).rounded_rectangle((left, top, left + width, top + height), 6, colour)


def _names(cup: Cup, size: int, room: int) -> dict[str, str]:
    return dict(zip(cup.names, short_names(tuple(cup.names.values()), size, room), strict=True))


def _banner(sketch: Sketch) -> Image.Image:
    image = _blank(60 + 52 * len(sketch.champions))
    _box(image, _MARGIN, _GAP, WIDTH - 2 * _MARGIN, image.height - 2 * _GAP, MEDALS[1])
    title = "CHAMPION" if len(sketch.champions) == 1 else "CHAMPIONS"
    write(image, (WIDTH / 2, 30), title, _LABEL, NIGHT, align="centre")
    names = _names(sketch.cup, 44, WIDTH - 4 * _MARGIN)
    for line, champion in enumerate(sketch.champions):
        write(image, (WIDTH / 2, 72 + 52 * line), names[champion], 44, NIGHT, align="centre")
    return image


def _table(sketch: Sketch) -> Image.Image:
    """Each entrant has a bar, in which each race has a colour."""
    rows, races = series.table(sketch.cup, sketch.results), sorted(heat.round for heat in sketch.results)
    name_left, bar_left, bar_right = _MARGIN + 44, WIDTH * 2 // 5, WIDTH - _MARGIN - 76
    names = _names(sketch.cup, _NAME, bar_left - name_left - _GAP)
    scale = (bar_right - bar_left) / max(*(row.total for row in rows), 1)
    image = _blank(_ROW * (len(rows) + 1))
    for line, row in enumerate(rows):
        middle, ink = _ROW * (line + 0.5), WHITE if row.rank else MIST
        medal = MEDALS.get(row.rank or 0, MIST)
        write(image, (_MARGIN + 16, middle), str(row.rank or "-"), _NAME, medal, align="centre")
        write(image, (name_left, middle), names[row.id], _NAME, ink)
        write(image, (WIDTH - _MARGIN, middle), words.score(row.total), _NAME + 4, ink, align="right")
        left = float(bar_left)
        for race in races:
            if points := row.points[race]:
                _segment(image, left, middle, points * scale, words.score(points), KITS[race % len(KITS)])
                left += points * scale
    write(image, (name_left, image.height - _ROW / 2), "Race", _LABEL, MIST)
    for position, race in enumerate(races):
        left = name_left + 64 + 42 * position
        _segment(image, left, image.height - _ROW / 2, 38, str(race + 1), KITS[race % len(KITS)])
    return image


def _segment(
    image: Image.Image, left: float, middle: float, width: float, label: str, colour: Colour
) -> None:
    _box(image, left, middle - 16, max(width - 3, 1), 32, colour)
    if width_of(label, _LABEL) + _GAP <= width:
        write(image, (left + width / 2 - 1, middle), label, _LABEL, NIGHT, align="centre")


def _bracket(sketch: Sketch) -> list[Image.Image]:
    """Each round is a bar as wide as its field, and the latest also has its heats."""
    cup = sketch.cup
    sizes = [sum(map(len, drawn)) for drawn in cup.rounds]
    image = _blank(_ROW * len(sizes) + _GAP)
    for index, size in enumerate(sizes):
        width, latest = 250 + (WIDTH - 2 * _MARGIN - 250) * size / sizes[0], index == len(sizes) - 1
        _box(image, (WIDTH - width) / 2, _ROW * index + 4, width, _ROW - _GAP, AMBER if latest else RULE)
        label = f"{round_name(cup, index)} · {size} entrants"
        write(
            image,
            (WIDTH / 2, _ROW * (index + 0.5)),
            label,
            _LABEL,
            NIGHT if latest else WHITE,
            align="centre",
        )
    heats = cup.heats(len(sizes) - 1)
    across = min(len(heats), 2) if len(heats) <= MOST_HEATS_IN_FULL else 3
    return [
        image,
        *(_heats(sketch, heats[first : first + across], across) for first in range(0, len(heats), across)),
    ]


def _heats(sketch: Sketch, heats: list[Heat], across: int) -> Image.Image:
    """One row of heats, side by side."""
    width = (WIDTH - 2 * _MARGIN + _GAP) // across - _GAP
    names = _names(sketch.cup, _LABEL, width - 56)
    cards = [_lines(sketch, heat, names) for heat in heats]
    image = _blank(_LINE * max(map(len, cards)) + 2 * _GAP)
    for column, lines in enumerate(cards):
        left = _MARGIN + column * (width + _GAP)
        _box(image, left, 0, width, image.height - _GAP, PANEL)
        for line, (place, text, colour) in enumerate(lines):
            middle = _GAP / 2 + _LINE * (line + 0.5)
            write(image, (left + 24, middle), place, _LABEL, colour, align="centre")
            write(image, (left + (48 if place else 12), middle), text, _LABEL, colour)
    return image


def _lines(sketch: Sketch, heat: Heat, names: dict[str, str]) -> list[tuple[str, str, Colour]]:
    """A heat's heading and entrants, each as a place, a text and a colour. Those who go on are lit."""
    cup, count = sketch.cup, len(sketch.cup.rounds[heat.round])
    state = "" if heat in sketch.results else " · racing" if heat in sketch.running else " · to come"
    heading = [("", (f"Heat {heat.number + 1}" if count > 1 else "Final") + state, AMBER)]
    in_full = count <= MOST_HEATS_IN_FULL
    if heat not in sketch.results:
        return heading + [("", names[each], WHITE) for each in cup.drawn_in(heat) if in_full]
    places, through = sketch.results[heat].places, knockout.going_on(cup, sketch.results, heat)
    shown = sorted(places, key=lambda each: places[each] or math.inf) if in_full else through
    return heading + [
        (str(places[each] or "-"), names[each], SAFE if each in through else MIST) for each in shown
    ]
