import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sheets import read_sheet, templates
from engine.errors import BadInput
from tests.bot.sheets.files import read, says, totals

FOOT_RACE = "Name,Level,Speed,Athletics,Endurance,Acrobatics\n"


@pytest.mark.parametrize("template", templates().values())
def test_the_templates_import_without_a_note(template):
    party = read_sheet(template).characters
    assert [(row.character.name, row.left_out, row.doubts) for row in party] == [
        (name, (), ()) for name in ("Wren", "Moss", "Tarn")
    ]


@settings(max_examples=60)
@given(
    template=st.sampled_from(list(templates().values())),
    separator=st.sampled_from(",;\t"),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    title=st.sampled_from([[], [["Our party"], []], [["sep=;"]], [["[Draft]"]]]),
    case=st.sampled_from([str.upper, str.lower]),
    number=st.sampled_from(["{}", "{:+}", " {} ", "{:.2f}", "{:.0f},0", "{:.2E}", "'{:+}"]),
)
def test_a_party_reads_the_same_however_it_is_saved(
    template, separator, newline, encoding, title, case, number
):
    headings, *rows = csv.reader(template.decode().splitlines())
    rows = [
        [number.format(int(cell)) if cell.lstrip("-").isdigit() else cell for cell in row] for row in rows
    ]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, lineterminator=newline)
    writer.writerows([*title, map(case, headings), ["", ""], *rows, []])
    assert read_sheet(saved.getvalue().encode(encoding)) == read_sheet(template)


@pytest.mark.parametrize(
    ("heading", "speeds", "squares", "doubted"),
    [
        ("Speed", ["5"], 5, False),
        ("Speed", ["30"], 6, True),
        ("Speed", ["20", "30"], 4, True),
        ("Speed", ["10", "6"], 10, True),
        ("Speed (feet)", ["20"], 4, False),
        ("Speed (squares)", ["25 ft."], 5, False),
        ("Speed (squares)", ["20"], 20, True),
    ],
)
def test_speed_is_told_in_feet_or_squares(heading, speeds, squares, doubted):
    rows = "".join(f"Runner {n},1,{speed},0,0,0\n" for n, speed in enumerate(speeds))
    imported = read(FOOT_RACE.replace("Speed", heading) + rows)
    assert (imported.character.speed, bool(imported.doubts)) == (squares, doubted)


@pytest.mark.parametrize(
    ("unit", "cells", "modifiers"),
    [
        ("", "16,8,3", [3, -1, -4]),
        ("", "3,2,1", [3, 2, 1]),
        ("", "+7,0,(1)", [7, 0, -1]),
        ("", "16 (+3),8 (-1),10 (+0)", [3, -1, 0]),
        (" score", "8,7,9", [-1, -2, -1]),
        (" mod", "8,7,9", [8, 7, 9]),
    ],
)
def test_scores_are_told_from_modifiers(unit, cells, modifiers):
    party = f"Name,STR{unit},Dexterity{unit},con{unit}\nWren,{cells}"
    assert totals(party, "str_check", "dex_check", "con_check") == modifiers


def test_level_gives_proficiency_and_a_total_overrides_it():
    wren = read(
        "Name,Level,STR,Skills,Athletics,CON save\nWren,9,+1,athletics and sleight of hand,5,7"
    ).character
    assert (wren.proficiency, wren.skills, wren.totals) == (
        4,
        ("athletics", "sleight_of_hand"),
        {"con_save": 7},
    )


def test_rows_that_are_not_characters_are_reported():
    [wren] = read_sheet(f"{FOOT_RACE}Wren,1,6,1,1,1\nTotal,1,6,1,1,1\nBring snacks".encode()).characters
    assert says(wren.left_out, "Total")
    assert says(wren.left_out, "Bring snacks")


@pytest.mark.parametrize(
    ("party", "message"),
    [
        (FOOT_RACE + "Wren,1,20,0,0,0", "Row 2, Speed: 20 could be squares or feet"),
        (FOOT_RACE + "Wren,1,6 ft,0,0,0", "no whole number of squares"),
        (FOOT_RACE.replace("Speed", "Speed (squares)") + "Wren,1,30,0,0,0", 'write "30 ft"'),
        (FOOT_RACE + "Wren,1,6,0,0", "Row 2, Acrobatics: This cell is empty"),
        (FOOT_RACE + "Wren,1,6,0,0,1.5", "Acrobatics: Give a whole number"),
        (FOOT_RACE + "Wren,1,6,0,0,0,0", "more cells than"),
        (FOOT_RACE + "Wren,1,6,0,0,0\nwren,1,6,0,0,0", "listed twice"),
        (FOOT_RACE + "Wren,1,6,0,0,0\n" * 101, "at most 100 characters"),
        (FOOT_RACE, "no characters"),
        (FOOT_RACE.replace("Speed", "Sped"), 'Did you mean "speed"'),
        (FOOT_RACE.replace("Speed", "Level"), "given twice"),
        (FOOT_RACE.replace("Level,", ""), "no column for Level"),
        ("Name,STR,DEX\nWren,8,7", "could be scores or modifiers"),
        ("Name,STR,DEX\nWren,16,+2", "could be scores or modifiers"),
        ("Name,STR modifier,DEX modifier\nWren,16,12", "look like scores"),
        ("Name,STR score,DEX score\nWren,3,2", "look like modifiers"),
        ("Name,STR,DEX\nWren,16 (+4),+1", "does not give"),
        ("Name,STR,Skills\nWren,+1,Athletix", 'Did you mean "athletics"'),
    ],
)
def test_a_mistake_is_named(party, message):
    with pytest.raises(BadInput, match=message):
        read(party)
