import pytest

from bot.board.pictures.lettering import legible, width_of
from bot.board.pictures.names import short_names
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
    (text,) = short_names(("Goblin skirmisher of the deep woods 12",), 24, 150)
    assert text.startswith("Goblin") and text.endswith("… 12")
    assert width_of(text, 24) <= 150


@pytest.mark.parametrize(
    ("names", "endings"),
    [
        ([f"Goblin Skirmisher {n}" for n in range(1, 24)], [f" {n}" for n in range(1, 24)]),
        (["Reginald the Unready of York", "Reginald the Unready of Kent"], ["… York", "… Kent"]),
        (["Imp 🔥", "Imp 💧", "Wren"], ["Imp #1", "Imp #2", "Wren"]),
        (["Captain of the north watch", "Captain of the south watch"], ["… #1", "… #2"]),
    ],
)
def test_names_that_would_look_alike_when_cut_are_told_apart(names, endings):
    for short, ending in zip(short_names(tuple(names), 24, 148), endings, strict=True):
        assert short.endswith(ending)
        assert width_of(short, 24) <= 148


def test_ordinals():
    assert " ".join(map(ordinal, (1, 2, 3, 4, 11, 12, 13, 21))) == "1st 2nd 3rd 4th 11th 12th 13th 21st"


def test_only_certainty_reads_as_certain():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
