import contextlib
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import BadInput
from engine.input.files import read_json
from engine.racefile import read_race, spelling_doubt

EXAMPLES = [
    path.read_text("utf-8") for path in sorted((Path(__file__).parents[3] / "examples").glob("*.toml"))
]
ODD_VALUES = (
    "-1",
    "1e999",
    "nan",
    "true",
    '""',
    '"\u3164"',
    "[]",
    "[[1]]",
    "{}",
    "{a=1}",
    "1979-05-27",
    "9" * 5000,
)
QUICK = settings(max_examples=150)


@pytest.mark.parametrize("part", ["a.", "a . ", '"a".', "'='.", '"\\"#".', '"".'])
@pytest.mark.parametrize("line", ["{}a=1", "[{}a]", "x={{{}a=1}}", 'x="""a""""\n{}a=1'])
def test_a_long_dotted_key_is_refused_in_little_memory(part, line):
    bomb = line.format(part * 3000).encode()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="parts with dots"):
            read_race(bomb)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "value",
    ["9" * 9000, "0x" + "f" * 9000, "{a.a.a.a.a.a.a.a.a=" * 150 + "1" + "}" * 150],
    ids=["decimal", "hexadecimal", "deep"],
)
def test_a_value_too_large_to_quote_is_refused(value):
    with pytest.raises(BadInput, match=r"hundreds of digits|too deeply"):
        read_race(f'rules = "footrace"\ngoal = 50\ntitle = {value}'.encode())


@pytest.mark.parametrize("entry", [b"[],", b"1,"])
def test_json_that_would_swell_is_refused_unparsed(entry):
    with pytest.raises(BadInput, match="far more entries"):
        read_json(b"[" + entry * 20_000, 2**16)


def test_json_with_a_number_too_large_to_read_is_refused_in_plain_words():
    with pytest.raises(BadInput, match="hundreds of digits"):
        read_json(b"9" * 9000, 2**16)


def test_dots_in_text_and_comments_are_no_key():
    title = "a." * 30
    assert read_race(f'rules = "footrace" # {title}\ngoal = 50\ntitle = "{title}"'.encode()).title == title


def test_guessed_letters_are_pointed_out():
    file = 'rules = "footrace"\ngoal = 50\ntitle = "Иван"'
    assert '"Èâàí" are a guess' in spelling_doubt(file.encode("cp1251"))
    assert spelling_doubt(file.encode()) is None


@QUICK
@given(st.sampled_from(EXAMPLES), st.sampled_from(ODD_VALUES), st.data())
def test_any_value_is_read_or_refused(example, value, data):
    lines = example.splitlines()
    at = data.draw(st.sampled_from([n for n, line in enumerate(lines) if " = " in line]))
    lines[at] = f"{lines[at].partition(' = ')[0]} = {value}"
    with contextlib.suppress(BadInput):
        assert read_race("\n".join(lines).encode()).title


@QUICK
@given(st.sampled_from(EXAMPLES), st.binary(max_size=4), st.data())
def test_damaged_bytes_are_read_or_refused(example, damage, data):
    file, at = example.encode(), data.draw(st.integers(0, len(example)))
    with contextlib.suppress(BadInput):
        assert read_race(file[:at] + damage + file[at + data.draw(st.integers(0, 40)) :]).title
