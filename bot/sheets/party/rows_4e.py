"""A row of a 4e party."""

from bot.sheets.characters import ATHLETE_SKILLS, allowed_squares, leave_out_flying_4e
from bot.sheets.party.speeds import read_speeds
from bot.sheets.party.table import Row
from bot.sheets.sheet import Notes
from engine.characters import LEVELS, MODIFIERS, OTHER_SKILLS_4E, Character4e
from engine.input.speeds import FEET_PER_SQUARE
from engine.input.validation import checked


def read_row_4e(row: Row, usual_unit: str, notes: Notes) -> Character4e:
    keys = {
        "name": row.required("name").text,
        "class": row.text("class"),
        "level": row.required("level").whole(LEVELS),
        **{skill: row.required(skill).whole(MODIFIERS) for skill in ATHLETE_SKILLS},
        "totals": {key: row.cells[key].whole(MODIFIERS) for key in OTHER_SKILLS_4E if key in row.cells},
    }
    walking, flying = read_speeds(row, usual_unit, notes)
    if walking is None:
        notes.doubt(f"Speed: not in the file, so {Character4e.speed} squares is used.")
    else:
        keys["speed"] = allowed_squares(walking / FEET_PER_SQUARE, notes)
    if flying:
        leave_out_flying_4e(flying / FEET_PER_SQUARE, notes)
    return checked(Character4e, keys)
