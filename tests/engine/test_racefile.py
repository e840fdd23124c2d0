from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.checks import Check, read_checks
from engine.errors import BadInput
from engine.input.files import decode
from engine.input.names import clean_name
from engine.racefile import read_race

RUNNER = '[[runners]]\nname = "Zoë"\nlevel = 4\nathletics = 11\nendurance = -1\nacrobatics = 7\n'
CLEAN = f'rules = "footrace"\ngoal = 100\nhurdles = [70, 50]\n{RUNNER}'


def test_a_foot_race_file_gives_a_lobby():
    race = read_race(CLEAN.encode())
    assert [hurdle.yard for hurdle in race.hurdles] == [50, 70]
    assert (race.runners[0].name, race.runners[0].penalty, race.runners[0].athlete.speed) == ("Zoë", 2, 6)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("rules", "Rules")
        .replace("footrace", "Foot Race")
        .replace("runners", "RUNNERS")
        .encode(),
        CLEAN.replace("= 11", '= "+11"').replace("= 100", "= 100.0").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_race(saved):
    assert read_race(saved) == read_race(CLEAN.encode())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("goal", "gaol"), 'Unknown key "gaol". Did you mean "goal"'),
        (
            CLEAN.replace("athletics", "atletics"),
            r'runners\[1\]: Unknown key "atletics". Did you mean "athletics"',
        ),
        (CLEAN.replace("= 100", "= 5"), "goal: Give a whole number from 10 to 2,000"),
        (CLEAN.replace("= 100", "= true"), "goal: Give a whole number"),
        (CLEAN.replace("level = 4\n", ""), r"runners\[1\].level: This key is missing"),
        (CLEAN.replace("70", "100"), "hurdles: .* from 1 to 99"),
        (CLEAN.replace("70", "50"), "hurdles: There is already a hurdle at 50"),
        (CLEAN + RUNNER, r"runners\[2\]: The name .* is already in this race"),
        (CLEAN + "Level = 5\n", "given twice"),
        (CLEAN + "abilities = {}", '"level" for a 5e runner. .* takes "proficiency"'),
        (CLEAN + "skills = []", '"skills" for a 4e runner. For a 5e one, give "abilities"'),
        (CLEAN.replace("footrace", "footrase"), 'rules: .* Did you mean "footrace"'),
        ("goal = 100", "rules: This key is missing"),
        ("rules = footrace", r"not valid TOML: .*line 1"),
        ("a = " + "[" * 30_000, "nested too deeply|not valid TOML"),
        ("#" * 70_000, "at most 64 KB"),
        (CLEAN + "".join(RUNNER.replace("Zoë", f"R{n}") for n in range(24)), "at most 24 runners"),
    ],
)
def test_a_wrong_file_is_refused_with_the_key_and_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        read_race(text.encode())


values = st.sampled_from(
    ["1", "-3", "1e400", "nan", '""', '"x"', "[]", "[[1]]", "{}", "{a=1}", "true", "1979-05-27"]
)


@settings(max_examples=300)
@given(st.integers(0, 8), values, st.integers(0, len(CLEAN)), st.binary(max_size=3))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(line, value, cut, junk):
    lines = CLEAN.splitlines()
    lines[line] = f"{lines[line].partition('=')[0]}= {value}"
    for data in ("\n".join(lines).encode(), CLEAN.encode()[:cut] + junk):
        with suppress(BadInput):
            assert 10 <= read_race(data).goal <= 2000


@pytest.mark.parametrize("text", ["Wren,−1", "é", "Zoë;+5;−2", "東京", "Łukasz"])
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == (text, True)


def test_a_name_loses_line_breaks_and_characters_that_reorder_text():
    assert clean_name("  Wren\n the\u202e Swift\u200b ") == "Wren the Swift"
    with pytest.raises(BadInput):
        clean_name("\u200b ")


def test_checks_are_read_in_any_case_with_choices():
    assert read_checks("con (ATHLETICS) or Wisdom save or sleight of hand") == (
        Check("con", "athletics"),
        Check("wis", save=True),
        Check("dex", "sleight_of_hand"),
    )
    with pytest.raises(BadInput, match='mean "acrobatics"'):
        read_checks("DEX (Acrobatix)")


def test_no_break_spaces_between_keys_and_values_are_read_as_spaces():
    clean = 'rules = "footrace"\ngoal = 100\nhurdles = [30, 60]\n'
    assert read_race(clean.replace(" ", "\N{NO-BREAK SPACE}").encode()) == read_race(clean.encode())
