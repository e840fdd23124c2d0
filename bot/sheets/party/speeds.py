"""A party's speeds, whose unit is stated, plain from the numbers, or asked for."""

import re
from collections.abc import Iterable

from bot.sheets.characters import Speeds
from bot.sheets.party.columns import UNITS
from bot.sheets.party.table import Cell, Row
from bot.sheets.sheet import Notes, named
from engine.errors import BadInput
from engine.input.speeds import FEET_PER_SQUARE, FLYING_FEET, SPEEDS, stated_feet, walking_and_flying
from engine.input.validation import blaming

SPEED_NUMBERS = (0, FLYING_FEET[1])
EITHER_UNIT = (10, 15, 20)


def usual_speed_unit(rows: list[Row]) -> str:
    """The unit of every speed whose unit is plain, if they agree."""
    try:
        return _agreed_unit(walking for walking, _ in map(_cells, rows))
    except BadInput:
        return ""


def _agreed_unit(cells: Iterable[Cell | None]) -> str:
    speeds = [_stated(cell) for cell in cells if cell]
    units = {unit or _evident_unit(number) for number, unit in speeds} - {""}
    return units.pop() if len(units) == 1 else ""


def read_speeds(row: Row, usual_unit: str, notes: Notes) -> Speeds:
    walking, flying = _cells(row)
    # One speed's unit goes for the other in its row, so `10, fly 80` is in feet.
    unit = _agreed_unit((walking, flying)) or usual_unit
    return Speeds(*(_feet(cell, unit, notes) if cell else None for cell in (walking, flying)))


def _cells(row: Row) -> tuple[Cell | None, Cell | None]:
    """The walking and flying speeds, from their own columns or from one that holds both."""
    if not (cell := row.cells.get("speed")):
        return None, row.cells.get("fly")
    with blaming(cell.heading):
        walking, flying = (
            cell._replace(text=text) if text else None for text in walking_and_flying(cell.text)
        )
    return walking, row.cells.get("fly", flying)


def _stated(cell: Cell) -> tuple[int, str]:
    if re.search(r"(\d ?m|met(re|er)s?|['’′])\.?$", cell.text.casefold()) and (
        feet := stated_feet(cell.text, 1)
    ):
        return feet, "feet"
    written = re.search(r"(squares?|sq|feet|foot|ft)\.?$", cell.text.casefold())
    number = cell._replace(text=cell.text[: written.start()]) if written else cell
    try:
        return number.whole(SPEED_NUMBERS), UNITS[written[1]] if written else cell.unit
    except BadInput:
        advice = f'Give a speed such as "30 ft" or "30 ft, fly 50 ft", not {named(cell.text)}.'
        raise cell.refusal(advice) from None


def _evident_unit(number: int) -> str:
    return "" if number in (0, *EITHER_UNIT) else "feet" if number > SPEEDS[1] else "squares"


def _feet(cell: Cell, usual_unit: str, notes: Notes) -> int:
    number, stated = _stated(cell)
    if not number:
        return 0
    unit = stated or _evident_unit(number) or usual_unit
    if not unit:
        raise cell.refusal(f'{number} could be squares or feet. Write "{number} squares" or "{number} ft".')
    if unit == "feet" and number % FEET_PER_SQUARE:
        raise cell.refusal(
            f'{number} feet is no whole number of squares. Write it like "30 ft" or "6 squares".'
        )
    if unit == "squares" and number > SPEEDS[1]:
        raise cell.refusal(f'Speed is at most {SPEEDS[1]} squares. If this is in feet, write "{number} ft".')
    squares = number // FEET_PER_SQUARE if unit == "feet" else number
    if (unit == "feet" and not stated) or (unit == "squares" and number in EITHER_UNIT):
        notes.doubt(f"Speed {number} is read as {unit}{f', so {squares} squares' * (unit == 'feet')}.")
    return squares * FEET_PER_SQUARE
