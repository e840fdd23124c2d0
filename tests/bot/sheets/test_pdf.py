import subprocess
import sys
from pathlib import Path

import pytest

from bot.sheets import runner_keys
from bot.sheets.pdf import fields, widgets
from engine.errors import BadInput
from tests.bot.sheets import pdfs
from tests.bot.sheets.files import read, says, totals

ROGUE = {
    "CharacterName": "Mäu", "ClassLevel": "Rogue 3 / Bard 2", "ProfBonus": "+3", "AC": "14", "HPMax": "31",
    "STR": "8", "STRmod": "-1", "DEX": "+3", "DEXmod ": "16", "CON": "14", "CONmod": "",
    "INT": "", "INTmod": "0",
    "WIS": "12", "WISmod": "1", "CHA": "20", "CHamod": "5", "ST Strength": "−1", "Initiative": "+3 (adv)",
    "Speed": "25", "Stealth ": "+9", "Check Box 39": "/Yes", "Athletics": "", "Check Box 26": "/Yes",
    "Check Box 19": "/Off",
}  # fmt: skip
CATALOG = b"<</Type/Catalog/Pages 2 0 R>>"
PAGES = b"<</Type/Pages/Count 1/Kids[3 0 R]>>"


@pytest.fixture
def typed(monkeypatch):
    """Reads fields without the wait for a process."""

    def read_typed(changes, base=ROGUE):
        monkeypatch.setattr(fields, "_widgets", lambda _: list((base | changes).items()))
        return read(b"%PDF-1.7")

    return read_typed


def test_a_sheet_is_read_as_people_fill_it_in():
    rogue = read(pdfs.form(ROGUE))
    character, found = rogue.character, runner_keys(rogue.character)["totals"]
    assert (character.name, character.bard_level, character.speed_feet, rogue.doubts) == ("Mäu", 2, 25, ())
    assert list(character.abilities.values()) == [-1, 3, 2, 0, 1, 5]
    assert (character.skills, character.expertise, character.saves) == (("athletics",), ("stealth",), ())
    keys = ("athletics", "con_athletics", "str_save", "con_save", "stealth", "initiative")
    assert [found[key] for key in keys] == [2, 5, -1, 2, 9, 3]


@pytest.mark.parametrize(
    ("text", "feet"),
    [("30ft", 30), ("50 ft. (Flying), 35 ft. (Walking)", 35), ("fly 50 / 25'", 25), ("7,5 m", 25),
     ("50 fly / 25", 25), ("25 (50 fly)", 25), ("10, fly 50", 10),
         ("6", None), ("", None), ("fast", None)],
)  # fmt: skip
def test_the_walking_speed_is_found_or_missed_aloud(typed, text, feet):
    imported = typed({"Speed": text})
    assert (imported.character.speed_feet, says(imported.doubts, "Speed")) == (feet, feet is None)


@pytest.mark.parametrize(
    "changes",
    [
        {"STR": "18"},
        {"AC": "12+2"},
        {"HPMax": "3d8"},
        {"Stealth ": "lots"},
        {"Speed": "30+10"},
        {"Speed": "40/20"},
        {"ClassLevel": "Bard/Rogue 5"},
    ],
)
def test_what_does_not_add_up_is_a_doubt(typed, changes):
    assert typed(changes).doubts


@pytest.mark.parametrize(("initiative", "strength"), [("+4", 0), ("+3", -1)])
def test_jack_of_all_trades_helps_plain_checks_where_it_helps_initiative(typed, initiative, strength):
    assert runner_keys(typed({"Initiative": initiative}).character)["totals"]["str_check"] == strength


def test_the_2024_sheet_is_read_by_its_fields_numbers(typed):
    filled = {1: "Wren", 7: "Bard", 11: "5", 21: "+2", 22: "3", 24: "-1", 27: "35", 86: "+2", 92: "+5"}
    blank = {f"Text{number}": "" for number in range(1, 100)}
    wren = typed({f"Text{number}": text for number, text in filled.items()}, blank).character
    assert (wren.name, wren.bard_level, wren.proficiency, wren.speed_feet) == ("Wren", 5, 3, 35)
    assert (wren.skills, wren.saves, wren.totals) == (("athletics",), ("con",), {})


def test_the_2024_sheet_pairs_its_classes_with_its_levels(typed):
    blank = {f"Text{number}": "" for number in range(1, 100)}
    wren = typed({"Text7": "Rogue/Bard", "Text11": "1/5", "Text21": "+2"}, blank).character
    assert (wren.class_name, wren.bard_level, wren.proficiency) == ("bard", 5, 3)


def test_a_sheet_gives_its_main_class_and_both_speeds_and_walks(typed):
    wren = typed({"ClassLevel": "Bard/Rogue 2/3", "Speed": "50 fly / 25"}).character
    assert (wren.class_name, wren.bard_level, wren.fly_feet, wren.racing_feet) == ("rogue", 2, 50, 25)


def test_a_sheet_whose_walking_speed_is_0_walks_as_slowly_as_a_race_allows(typed):
    assert typed({"Speed": "0"}).character.speed_feet == 5


def test_a_sheet_of_thousands_of_fields_is_within_the_limits_and_a_lower_memory_limit_stops_it():
    sheet = pdfs.form({f"Spell {number}": "Longstrider" for number in range(3000)} | ROGUE)
    assert read(sheet).character.name == "Mäu"
    program = "import widgets; widgets.MOST_MEMORY = 0; widgets.main()"
    folder = Path(widgets.__file__).parent
    stopped = subprocess.run([sys.executable, "-c", program], input=sheet, cwd=folder, check=False)
    assert stopped.returncode == widgets.TOO_MUCH


def test_a_sheet_that_opens_without_a_password_is_read():
    assert totals(pdfs.form(ROGUE, password=""), "stealth") == 9


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (lambda: pdfs.form({}), "flattened"),
        (lambda: pdfs.form(ROGUE, password="secret"), "encrypted"),
        (lambda: pdfs.form(dict.fromkeys(ROGUE, "")), "blank"),
        (lambda: pdfs.form({"Surname": "Lark"}), "neither"),
        (lambda: pdfs.of_objects(CATALOG, b"<</Type/Pages/Count 1/Kids[2 0 R]>>"), "damaged|far more"),
        (
            lambda: pdfs.of_objects(
                CATALOG, PAGES, b"<</Type/Page/Annots[4 0 R]>>", b"<</Subtype/Widget/Parent 4 0 R>>"
            ),
            "flattened",
        ),
        (
            lambda: pdfs.of_objects(
                CATALOG, PAGES, b"<</Type/Page/Annots 900 0 R>>", *[pdfs.packed(b" " * 7_000_000)] * 200
            ),
            "far more",
        ),
    ],
    ids=["flattened", "encrypted", "blank", "another form", "page loop", "parent loop", "decompression bomb"],
)
def test_a_pdf_that_cannot_be_read_is_refused_with_the_cause(file, cause):
    with pytest.raises(BadInput, match=cause):
        read(file())
