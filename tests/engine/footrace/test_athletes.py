import msgspec
import pytest

from engine.characters import OTHER_SKILLS_4E, Character5e
from engine.checks import checks_by_key
from engine.errors import BadInput
from engine.footrace.athletes import Athlete
from engine.skills import read_skill, skill_name
from tests.support.footrace import athlete

ROGUE = Character5e(
    name="Moss",
    abilities={"str": -1, "dex": 4, "con": 1, "wis": 2, "cha": 3},
    skills=("athletics", "perception", "sleight_of_hand"),
    saves=("dex",),
    speed_feet=27,
)
RANGER = athlete(level=7, athletics=11, endurance=9, acrobatics=6, totals={"perception": 12, "thievery": 5})


def test_a_5e_runner_has_no_starting_penalty_and_endures_with_the_better_of_two_checks():
    moss = Athlete.of(ROGUE)
    assert (moss.athletics, moss.endurance, moss.acrobatics) == (1, 3, 4)
    assert (moss.speed, moss.starting_penalty) == (5, 0)
    assert Athlete.of(Character5e(name="Tarn", abilities={"con": 2}, saves=("con",))).endurance == 4


@pytest.mark.parametrize("character", [ROGUE, RANGER])
def test_a_stored_athlete_gives_back_their_character(character):
    stored = msgspec.json.encode(Athlete.of(character))
    assert msgspec.json.decode(stored, type=Athlete).character == character


@pytest.mark.parametrize(
    ("character", "check", "rolled", "modifier"),
    [
        (ROGUE, "Perception", "perception", 4),
        (ROGUE, "DEX save", "dex_save", 6),
        (ROGUE, "Charisma", "cha_check", 3),
        (ROGUE, "Thievery", "sleight_of_hand", 6),
        (RANGER, "WIS (Perception)", "perception", 12),
        (RANGER, "sleight of hand", "thievery", 5),
        (RANGER, "DEX save", "acrobatics", 6),
        (RANGER, "Stealth", "acrobatics", 6),
        (RANGER, "CON (Athletics)", "athletics", 11),
        (RANGER, "Arcana", "untrained", 3),
    ],
)
def test_a_runner_rolls_their_own_number_for_a_check_or_the_nearest(character, check, rolled, modifier):
    runner, skill = Athlete.of(character), read_skill(check)
    assert (runner.rolls_with(skill), runner.modifier(skill)) == (rolled, modifier)


def test_every_check_has_a_name_that_reads_back_and_a_number_in_both_systems():
    for key in ("endurance", *OTHER_SKILLS_4E, *checks_by_key()):
        assert read_skill(skill_name(key)) == key
        assert all(-1 <= Athlete.of(each).modifier(key) <= 12 for each in (ROGUE, RANGER))


@pytest.mark.parametrize(
    ("text", "why"),
    [("Endurence", 'mean "Endurance"'), ("STR or DEX", "one check"), ("DEX (Juggling)", "Juggling|juggling")],
)
def test_a_check_that_no_sheet_has_is_refused(text, why):
    with pytest.raises(BadInput, match=why):
        read_skill(text)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("Cooking", "Sleight of Hand, Stealth"),
        ("Animal handeling", '"Animal Handling"'),
        ("DEX sav", '"DEX save"'),
    ],
)
def test_an_unknown_check_is_answered_in_the_words_of_a_sheet(text, hint):
    with pytest.raises(BadInput, match=hint) as refusal:
        read_skill(text)
    assert "_" not in str(refusal.value)
