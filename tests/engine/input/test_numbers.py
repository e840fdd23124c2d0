import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.adjustable import Adjustable
from engine.errors import BadInput
from engine.input.numbers import IN_YARDS, changed_number, whole_number


@pytest.mark.parametrize(
    ("typed", "unit", "number"),
    [
        ("50 yards", IN_YARDS, 50),
        ("50yd.", IN_YARDS, 50),
        ("Yard 50", IN_YARDS, 50),
        ("1,200 yds", IN_YARDS, 1200),
        ("150 ft", IN_YARDS, 50),
        ("100 m", IN_YARDS, 109),
        ("DC 15", "DC", 15),
        ("dc:15", "DC", 15),
        ("3rd leg", "leg", 3),
        ("d20 14", "d20", 14),
    ],
)
def test_a_number_is_read_beside_its_unit(typed, unit, number):
    assert whole_number(typed, 1, 2000, unit) == number


@pytest.mark.parametrize("typed", ["15 yards", "DC", "15 16", "1.5", "1,5", "DC 15 or 16", "d20"])
def test_another_unit_or_a_second_number_is_refused(typed):
    with pytest.raises(BadInput):
        whole_number(typed, 1, 60, "DC")


@pytest.mark.parametrize(
    ("typed", "number"), [("+10", 38), ("− 10", 18), ("-30 ft", 18), ("10", 10), ("=-3", -3), (10, 10)]
)
def test_a_signed_value_is_a_change(typed, number):
    assert changed_number(typed, 28, -99, 99, IN_YARDS) == number


def test_a_change_that_leaves_the_range_says_where_it_would_go():
    with pytest.raises(BadInput, match="from 28 to -2"):
        changed_number("-30", 28, 0, 99)


@pytest.mark.parametrize(("typed", "squares"), [("+10 ft", 8), ("-1", 5), ("40 ft", 8), ("7", 7)])
def test_a_speed_changes_by_feet_or_squares(typed, squares):
    speed = Adjustable("speed", 6, 1, 20, is_speed=True)
    assert speed.read(speed.meant(typed)) == squares


def test_the_value_of_an_adjust_is_the_new_value_even_if_negative():
    assert Adjustable("athletics", 4, -100, 100).read("-1") == -1


@settings(max_examples=200)
@given(st.text("0123456789+-−=,. ydftDC:", max_size=12))
def test_whatever_is_typed_gives_a_number_in_range_or_a_refusal(typed):
    try:
        number = changed_number(typed, 28, 0, 99, IN_YARDS, "DC")
    except BadInput:
        return
    assert 0 <= number <= 99
