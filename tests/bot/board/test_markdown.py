import ast
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bot
from bot.board import components as ui
from bot.board import markdown as md
from tests.support.room import plain

quick = settings(max_examples=200)
awkward = st.text(st.sampled_from("ab1. \n\\*_~|`<>@#[]():-+🐉"), max_size=30)


@quick
@given(awkward)
def test_plain_text_reads_as_typed_and_holds_no_live_markup(text):
    sent = ui.text(text)["content"]
    assert plain(sent) == text
    assert not re.search(r"[*_~|`<>#\[\]]|:\S|^[-+]|^\d\d?\.", re.sub(r"\\.", "x", sent), re.MULTILINE)


@quick
@given(awkward, st.integers(2, 20))
def test_shortened_text_is_within_its_budget_once_escaped(text, budget):
    assert md.size(md.shortened(text, budget)) <= budget


def test_text_joined_to_markup_is_escaped_once():
    assert md.source("*a* " + md.bold("_b_") + " <@1>") == r"\*a\* **\_b\_** \<@1\>"


def test_markup_cannot_be_put_in_a_plain_string():
    with pytest.raises(TypeError):
        f"{md.bold('Wren')} wins"


def test_a_right_to_left_name_is_kept_apart_from_the_numbers_beside_it():
    assert md.source("שרה לוי 74 yd") == "\u2068שרה לוי\u2069 74 yd"
    assert ui.button("سارة 12", "x")["label"] == "\u2068سارة\u2069 12"


def test_lines_that_do_not_fit_are_replaced_by_a_marker_at_the_end_that_was_cut():
    lines = ["one", "two", "three"]
    assert md.source(md.fit(lines, 13)) == "one\ntwo\nthree"
    assert md.source(md.fit(lines, 12)) == "one\ntwo\n…"
    assert md.source(md.fit(lines, 12, keep_last=True)) == "…\ntwo\nthree"


def test_only_literals_become_markup_outside_the_markdown_module():
    """mypy takes any str for a LiteralString."""
    authored = 0
    for path in set(Path(bot.__file__).parent.rglob("*.py")) - {Path(md.__file__)}:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            called = ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
            assert called != "Markdown", path
            if called == "authored":
                authored += 1
                assert isinstance(node.args[0], ast.Constant), path
    assert authored
