"""A row of a 4e party."""

from bot.sheets.characters import ATHLETE_SKILLS
from bot.sheets.party.speeds import squares_in
from bot.sheets.party.table import Row
from bot.sheets.sheet import Notes
from engine.characters import LEVELS, MODIFIERS, OTHER_SKILLS_4E, Character4e
from engine.input.validation import checked


def read_row_4e(row: Row, usual_unit: str, notes: Notes) -> Character4e:
    keys = {
        "name": row.required("name").text,
        "level": row.required("level").whole(LEVELS),
        **{skill: row.required(skill).whole(MODIFIERS) for skill in ATHLETE_SKILLS},
        "totals": {key: row.cells[key].whole(MODIFIERS) for key in OTHER_SKILLS_4E if key in row.cells},
    }
    if "speed" in row.cells:
        keys["speed"] = squares_in(row.cells["speed"], usual_unit, notes)
    else:
        notes.doubt(f"Speed: not in the file, so {Character4e.speed} squares is used.")
    return checked(Character4e, keys)
