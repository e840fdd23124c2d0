import pytest

from bot.table.deadlines import read_deadline
from engine.errors import BadInput


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("90s", 90),
        ("5 Min.", 300),
        (" 2 hrs ", 7200),
        ("1,5 days", 129600),
        ("24 hours", 86400),
        ("7d", 604800),
    ],
)
def test_a_deadline_is_read_as_people_write_one(text, seconds):
    assert read_deadline(text) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5", "like 90 seconds"),
        ("2 months", "like 90 seconds"),
        ("10 s", "from 30 seconds"),
        ("8 days", "to 7 days"),
    ],
)
def test_any_other_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_deadline(text)
