import pytest

from engine.characters import Character4e
from engine.errors import BadInput
from tests.bot.sheets.files import builder, read, says

WREN = Character4e(name="Wren", level=4, speed=6, athletics=11, endurance=9, acrobatics=-1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stored_totals_are_read_and_never_added_up(encoding):
    assert read(('<?xml version="1.0" encoding="UTF-8"?>' + builder()).encode(encoding)).character == WREN


def test_older_saves_name_the_stat_itself_in_any_case():
    numbers = {"speed": 6, "ATHLETICS": 11, "Endurance": 9, "acrobatics": -1, "Athletics Misc": 3, "Level": 4}
    stats = "".join(f'<Stat name="{name}" value="{value}"/>' for name, value in numbers.items())
    assert read(builder(stats, "<name>Wren</name>")).character == WREN


def test_a_conditional_bonus_is_reported():
    imported = read(builder().replace('value="50"', 'value="2" conditional="when you charge"', 1))
    assert imported.character == WREN
    assert says(imported.left_out, "when you charge")


def test_a_nameless_character_is_imported_with_a_doubt():
    imported = read(builder(details="<name>  </name><Level>4</Level>"))
    assert imported.character.name == "Unnamed"
    assert says(imported.doubts, "no name")


def test_a_save_without_totals_is_refused():
    with pytest.raises(BadInput, match="no total for Speed"):
        read(builder(""))
