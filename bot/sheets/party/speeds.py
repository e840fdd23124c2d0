"""A party's speeds, whose unit is stated, plain from the numbers, or asked for."""

import re

from bot.sheets.party.columns import UNITS
from bot.sheets.party.table import Cell, Row
from bot.sheets.sheet import Notes
from engine.errors import BadInput
from engine.input.speeds import FEET_PER_SQUARE, SPEEDS, SPEEDS_IN_FEET, stated_feet

SPEED_NUMBERS = (SPEEDS[0], SPEEDS_IN_FEET[1])
EITHER_UNIT = (10, 15, 20)


def usual_speed_unit(rows: list[Row]) -> str:
    """The unit of every speed whose unit is plain, if they agree."""
    try:
        speeds = [_stated(row.cells["speed"]) for row in rows if "speed" in row.cells]
    except BadInput:
        return ""
    units = {unit or _evident_unit(number) for number, unit in speeds} - {""}
    return units.pop() if len(units) == 1 else ""


def _stated(cell: Cell) -> tuple[int, str]:
    if re.search(r"(\d ?m|met(re|er)s?|['’′])\.?$", cell.text.casefold()) and (
        feet := stated_feet(cell.text, 1)
    ):
        return feet, "feet"
    written = re.search(r"(squares?|sq|feet|foot|ft)\.?$", cell.text.casefold())
    if written:
        return cell._replace(text=cell.text[: written.start()]).whole(SPEED_NUMBERS), UNITS[written[1]]
    return cell.whole(SPEED_NUMBERS), cell.unit


def _evident_unit(number: int) -> str:
    return "" if number in EITHER_UNIT else "feet" if number > SPEEDS[1] else "squares"


def squares_in(cell: Cell, usual_unit: str, notes: Notes) -> int:
    number, stated = _stated(cell)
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
    return squares
