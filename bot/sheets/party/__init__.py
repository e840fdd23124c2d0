"""A party on our CSV template: one character a row, of either system."""

from importlib.resources import files

from bot.sheets.party.rows_4e import read_row_4e
from bot.sheets.party.rows_5e import read_row_5e
from bot.sheets.party.speeds import usual_speed_unit
from bot.sheets.party.table import read_table
from bot.sheets.sheet import Notes, Sheet, named
from engine.errors import BadInput
from engine.input.names import name_key

TEMPLATES = ("5e-party.csv", "4e-party.csv")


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
            character = (read_row_4e if table.is_4e else read_row_5e)(row, unit, notes)
        except BadInput as error:
            raise BadInput(f"Row {row.number}, {error}") from None
        if name_key(character.name) in party:
            raise BadInput(
                f"Row {row.number}: {named(character.name)} is listed twice. Rename or remove one."
            )
        party[name_key(character.name)] = notes.on(character)
    return Sheet(f"CSV party ({'D&D 4e' if table.is_4e else '5e'})", tuple(party.values()))
