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


def test_no_phrase_is_in_a_book_twice_and_every_list_has_an_even_length(lists):
    phrases = list(itertools.chain(*lists.values()))
    assert [phrase for phrase in phrases if phrases.count(phrase) > 1] == []
    assert [key for key, each in lists.items() if not each or len(each) % 2] == []


def test_no_phrase_assumes_a_gender(lists):
    gendered = re.compile(
        r"\b(s?he|hi[ms]|hers?|(him|her)self|(wo)?m[ae]n|lad|lass|boy|girl)\b", re.IGNORECASE
    )
    assert list(filter(gendered.search, itertools.chain(*lists.values()))) == []


@pytest.fixture
def book(tmp_path):
    (tmp_path / "phrases.toml").write_text(
        'go = ["a", "b", "c", "d"]\n[then]\nfall = ["meets {it}", "hits {it}"]'
    )
    return PhraseBook(tmp_path / "phrases.toml")


def test_one_turn_never_has_the_phrase_of_the_turn_before_however_they_are_shuffled(book):
    for turn, first, second in itertools.product(range(8), repeat=3):
        assert book.say("go", Cue(turn, first)) != book.say("go", Cue(turn + 1, second))


def test_luck_that_turns_gets_a_but_and_braces_in_a_name_stay_as_typed(book):
    def sentence(mood):
        return book.sentence("{0}", Cue(0, 0), Clause("go", 1), Clause("then.fall", mood, {"it": "{it}"}))

    assert re.fullmatch(r"\{0\} \w, but meets \{it\}\.", sentence(-1))
    assert re.fullmatch(r"\{0\} \w, and meets \{it\}\.", sentence(1))
