"""A party on our CSV template: one character a row, for either game."""

from importlib.resources import files

from bot.sheets.party.adventurers import read_adventurer
from bot.sheets.party.athletes import read_athlete, usual_speed_unit
from bot.sheets.party.table import read_table
from bot.sheets.sheet import Notes, Sheet, named
from engine.errors import BadInput

TEMPLATES = ("footrace-party.csv", "relay-party.csv")


def templates() -> dict[str, bytes]:
    return {name: files(__name__).joinpath(name).read_bytes() for name in TEMPLATES}


def read_party(text: str) -> Sheet:
    table = read_table(text)
    unit = usual_speed_unit(table.rows)
    party = {}
    for row in table.rows:
        notes = Notes()
        for note in table.left_out:
            notes.leave_out(note)
        try:
            character = read_athlete(row, unit, notes) if table.is_foot_race else read_adventurer(row, notes)
        except BadInput as error:
            raise BadInput(f"Row {row.number}, {error}") from None
        if character.name.casefold() in party:
            raise BadInput(
                f"Row {row.number}: {named(character.name)} is listed twice. Rename or remove one."
            )
        party[character.name.casefold()] = notes.on(character)
    return Sheet(f"CSV party ({'D&D 4e' if table.is_foot_race else '5e'})", tuple(party.values()))
