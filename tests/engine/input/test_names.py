import pytest

from engine.errors import BadInput
from engine.input.names import clean_name, name_key
from engine.names import free_name


@pytest.mark.parametrize(
    "blank",
    ["\u3164", "\u2800 \u2800", "\u115f\u1160", "\uffa0", "\u200d", "\xad", "\ufe0f", "\u2060", "\u0301"],
)
def test_a_name_that_cannot_be_seen_is_refused(blank):
    with pytest.raises(BadInput, match="can be seen"):
        clean_name(blank)


@pytest.mark.parametrize("name", ["🧙\u200d♂\ufe0f", "می\u200cرود", "Ka’ra", "東京"])
def test_what_a_name_is_spelt_with_stays(name):
    assert clean_name(f"\u3164{name}\u202e") == name


@pytest.mark.parametrize(
    ("one", "other"), [("Ka’ra", "KA'RA"), ("Zoë", "Zoe\u0308"), ("Al–Din", "al-din"), ("Wren", "Wr\u200den")]
)
def test_spellings_that_look_alike_are_one_name(one, other):
    assert name_key(one) == name_key(other)
    assert free_name([one], other) == f"{other} 2"
