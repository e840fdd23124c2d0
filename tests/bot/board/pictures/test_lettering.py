import pytest

from bot.board.pictures.lettering import SMALLEST, fit, legible, width_of
from bot.board.text import ordinal, percent


@pytest.mark.parametrize(
    "name", ["Nguyễn", "Ζωή", "Святослав", "李明", "さくら", "김민수", "@everyone **x", "7"]
)
def test_a_name_in_the_fonts_is_drawn_as_typed(name):
    assert legible(name, "Lane 1") == name


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Wren 🔥", "Wren"), ("🐉", "Dragon"), ("🐉 2", "Dragon 2"), ("𝓦𝓻𝓮𝓷", "Wren"), ("محمد", "Lane 1")],
)
def test_a_name_outside_the_fonts_is_never_drawn_as_boxes(name, drawn):
    assert legible(name, "Lane 1") == drawn


def test_a_long_name_is_cut_to_fit_and_keeps_its_number():
    text, size = fit("Goblin skirmisher of the deep woods 12", 28, 150)
    assert text.startswith("Goblin") and text.endswith("… 12")
    assert size >= SMALLEST
    assert width_of(text, size) <= 150


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21))) == "1st 2nd 3rd 4th 11th 12th 13th 21st"


def test_only_certainty_reads_as_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
