import hashlib
import hmac
from collections import Counter

import pytest

from engine.dice import Expression, Key, QueuedDice, Seed, SeededDice, read_expression
from engine.errors import BadInput


def test_a_roll_follows_the_documented_encoding():
    digest = hmac.new(b"ferry", b"r2|3|athletics|0|0", hashlib.sha256).digest()
    die = SeededDice(Seed("ferry")).roll(Key("r2", 3, "athletics"))
    assert (die.result, die.key) == (int.from_bytes(digest[:8], "big") % 20 + 1, "r2|3|athletics|0")
    assert Seed("ferry").commitment == hashlib.sha256(b"ferry").hexdigest()


def test_every_face_comes_up_about_equally_often():
    dice = SeededDice(Seed("fair"))
    faces = Counter(dice.roll(Key("r1", n, "athletics")).result for n in range(20_000))
    assert set(faces) == set(range(1, 21))
    # Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 43.8


def test_a_value_that_would_bias_the_die_is_drawn_again(monkeypatch):
    digests = {b"key|0": b"\xff" * 32, b"key|1": (6).to_bytes(8, "big")}
    monkeypatch.setattr(hmac, "digest", lambda secret, message, name: digests[message])
    assert Seed("any").draw("key", 20) == 7


def test_a_retired_seed_serves_only_the_keys_that_it_drew():
    old, new = Key("r1", 1, "athletics"), Key("r1", 2, "athletics")
    dice = SeededDice(Seed("old", frozenset({str(old)})), Seed("new"))
    assert dice.roll(old) == SeededDice(Seed("old")).roll(old)
    assert (dice.roll(new).result, dice.roll(new).seed) == (Seed("new").draw(str(new), 20), 1)


def test_typed_rolls_come_first_and_are_marked():
    dice = QueuedDice({("r1", "acrobatics"): [17]}, "manual", SeededDice(Seed("s")))
    first, second = (dice.roll(Key("r1", 1, "acrobatics", n)) for n in range(2))
    assert (str(first), second.source) == ("17 (manual)", "seed")


@pytest.mark.parametrize(
    ("text", "expression"),
    [("2d6+1", Expression(2, 6, 1)), (" D8 − 1", Expression(1, 8, -1)), ("100d1000", Expression(100, 1000))],
)
def test_dice_expressions_are_read_as_typed(text, expression):
    assert read_expression(text) == expression


@pytest.mark.parametrize("text", ["999999d999999", "101d6", "1d1001", "0d6", "d", "2d6+", "9" * 5000 + "d6"])
def test_an_absurd_dice_expression_is_refused(text):
    with pytest.raises(BadInput):
        read_expression(text)
