import itertools
import re
from pathlib import Path

import pytest

import bot.games
from bot.board.phrases import Clause, Cue, PhraseBook

FILES = sorted(Path(bot.games.__file__).parent.glob("*/phrases.toml"))


@pytest.fixture(params=FILES, ids=lambda file: file.parent.name)
def lists(request):
    return PhraseBook(request.param).lists


def test_no_phrase_is_in_a_book_twice(lists):
    phrases = list(itertools.chain(*lists.values()))
    assert [phrase for phrase in phrases if phrases.count(phrase) > 1] == []


def test_no_phrase_assumes_a_gender(lists):
    gendered = re.compile(
        r"\b(s?he|hi[ms]|hers?|(him|her)self|(wo)?m[ae]n|lad|lass|boy|girl)\b", re.IGNORECASE
    )
    assert list(filter(gendered.search, itertools.chain(*lists.values()))) == []


@pytest.fixture
def book(tmp_path):
    (tmp_path / "phrases.toml").write_text(
        'go = ["a", "b", "c", "d"]\n[then]\nfall = ["meets {it}", "hits {it}", "finds {it}"]'
    )
    return PhraseBook(tmp_path / "phrases.toml")


@pytest.mark.parametrize("shuffle", range(3))
def test_lists_of_four_and_three_make_twelve_turns_with_no_sentence_twice(book, shuffle):
    clauses = Clause("go"), Clause("then.fall", 0, {"it": "a wall"})
    assert len({book.sentence("Wren", Cue(turn, shuffle), *clauses) for turn in range(12)}) == 12


def test_a_list_whose_uses_are_counted_is_used_up_before_it_repeats(book):
    said = {
        book.sentence("Wren", Cue(4 * n, 0), Clause("go", uses=n), Clause("falls", literal=True))
        for n in range(4)
    }
    assert said == {f"Wren {phrase}, and falls." for phrase in "abcd"}


def test_luck_that_turns_gets_a_but_and_braces_in_a_name_stay_as_typed(book):
    def sentence(mood):
        return book.sentence("{0}", Cue(0, 0), Clause("go", 1), Clause("then.fall", mood, {"it": "{it}"}))

    assert re.fullmatch(r"\{0\} \w, but \w+ \{it\}\.", sentence(-1))
    assert re.fullmatch(r"\{0\} \w, and \w+ \{it\}\.", sentence(1))
