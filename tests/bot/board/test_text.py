import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.text import called_name, clip, distinct_names, length, listed, percent, with_article

quick = settings(max_examples=200)
awkward = st.text(st.sampled_from("ab1. \n\\*_~|`<>@#[]():-+🐉"), max_size=30)


@quick
@given(awkward, st.integers(1, 20))
def test_clipped_text_is_within_its_limit_and_never_splits_a_character(text, most):
    clipped = clip(text, most)
    assert length(clipped) <= most
    assert text.startswith(clipped.removesuffix("…"))


def test_a_list_reads_as_english():
    assert [listed(words) for words in ("a", "ab", "abc")] == ["a", "a and b", "a, b and c"]


def test_an_estimate_is_marked_once_and_is_never_certain():
    chances = (0, 0.002, 0.5, 0.998, 1)
    assert [percent(each) for each in chances] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [percent(each, estimated=True) for each in chances] == ["<1%", "<1%", "~50%", ">99%", ">99%"]


@pytest.mark.parametrize("most", [10, 12, 20])
@pytest.mark.parametrize(
    "pattern", ["Goblin Skirmisher of the Vale {}", "Goblin Skirmisher{}", "The Goblin {} of the Vale"]
)
def test_names_that_differ_still_do_once_they_are_shortened(pattern, most):
    names = {str(n): pattern.format(n) for n in range(1, 24)} | {"wren": "Wren"}
    short = distinct_names(names, most)
    assert len(set(short.values())) == len(names)
    assert max(map(length, short.values())) <= most
    assert short["wren"] == "Wren"


def test_an_obstacle_gets_an_article_only_if_it_needs_one():
    names = ("Hay cart", "The moat", "A goat", "Old Nan's goat")
    assert list(map(with_article, names)) == ["the Hay cart", "the moat", "a goat", "Old Nan's goat"]


@pytest.mark.parametrize(
    ("name", "person", "called"),
    [
        ("Randal (Human Fighter)", True, "Randal"),
        ("Kethra Brightwood-Amberly", True, "Kethra"),
        ("Sir Reginald of the Vale", True, "Sir Reginald"),
        ("The Grey Wanderer", True, "The Grey Wanderer"),
        ("Mary Jane", True, "Mary Jane"),
        ("Giant Constrictor Snake", False, "Giant Constrictor Snake"),
    ],
)
def test_a_long_name_is_cut_to_what_people_would_call_the_runner(name, person, called):
    assert called_name(name, person=person) == called
