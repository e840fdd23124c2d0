import pytest

from engine.characters import Character4e, Character5e, speed_text
from engine.errors import BadInput
from engine.input.validation import changed, checked

FOURTH = {"name": "Wren", "level": 1, "athletics": 1, "endurance": 1, "acrobatics": 1}


@pytest.mark.parametrize(
    ("typed", "squares", "feet"),
    [(6, 6, 30), ("7", 7, 35), (5.0, 5, 25), ("25 ft", 5, 25), ("35FT.", 7, 35), ("29 feet", 5, 29),
     ("40’", 8, 40), ("6 squares", 6, 30), ("7,5 m", 5, 25)],
)  # fmt: skip
def test_both_systems_read_a_files_speed_alike(typed, squares, feet):
    fifth = checked(Character5e, {"name": "Moss", "Speed": typed})
    assert (fifth.speed, fifth.speed_feet) == (squares, feet)
    assert changed(fifth, name="Tarn").speed_feet == feet
    assert checked(Character4e, FOURTH | {"speed": typed}).speed == squares


@pytest.mark.parametrize(("kind", "keys"), [(Character4e, FOURTH), (Character5e, {"name": "Moss"})])
def test_a_bare_30_gets_a_hint(kind, keys):
    with pytest.raises(BadInput, match=r'^speed: .*For 30 feet, write "30 ft" or 6\.'):
        checked(kind, keys | {"speed": 30})


@pytest.mark.parametrize("typed", [0, -5, 6.5, "fast", "4 ft", "500 ft", True, [6]])
def test_an_impossible_speed_is_refused(typed):
    with pytest.raises(BadInput, match=r"^speed: Give a whole number from 1 to 20"):
        checked(Character5e, {"name": "Moss", "speed": typed})


def test_a_character_without_a_speed_runs_at_30_feet_and_says_so():
    moss = Character5e(name="Moss")
    assert (moss.speed, speed_text(moss)) == (6, "speed 30 ft (assumed)")
