import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.board.text import clip, escape, fit, length, listed
from tests.support.room import plain

quick = settings(max_examples=200, derandomize=True, deadline=None)
awkward = st.text(st.sampled_from("ab1. \n\\*_~|`<>@#[]():-+🐉"), max_size=30)


@quick
@given(awkward)
def test_escaped_text_reads_as_typed_and_holds_no_live_markup(text):
    assert plain(escape(text)) == text
    unescaped = re.sub(r"\\.", "x", escape(text))
    assert not re.search(r"[*_~|`<>#\[\]]|:\S|^[-+]|^\d\d?\.", unescaped, re.MULTILINE)


@quick
@given(awkward, st.integers(1, 20))
def test_clipped_text_is_within_its_limit_and_never_splits_a_character(text, most):
    clipped = clip(text, most)
    assert length(clipped) <= most
    assert text.startswith(clipped.removesuffix("…"))


def test_lines_that_do_not_fit_are_replaced_by_a_marker_at_the_end_that_was_cut():
    lines = ["one", "two", "three"]
    assert fit(lines, 13, "…") == "one\ntwo\nthree"
    assert fit(lines, 12, "…") == "one\ntwo\n…"
    assert fit(lines, 12, "…", keep_last=True) == "…\ntwo\nthree"


def test_a_list_reads_as_english():
    assert [listed(words) for words in ("a", "ab", "abc")] == ["a", "a and b", "a, b and c"]
