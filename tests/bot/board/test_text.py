from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.text import clip, length, listed

quick = settings(max_examples=200, derandomize=True, deadline=None)
awkward = st.text(st.sampled_from("ab1. \n\\*_~|`<>@#[]():-+🐉"), max_size=30)


@quick
@given(awkward, st.integers(1, 20))
def test_clipped_text_is_within_its_limit_and_never_splits_a_character(text, most):
    clipped = clip(text, most)
    assert length(clipped) <= most
    assert text.startswith(clipped.removesuffix("…"))


def test_a_list_reads_as_english():
    assert [listed(words) for words in ("a", "ab", "abc")] == ["a", "a and b", "a, b and c"]
