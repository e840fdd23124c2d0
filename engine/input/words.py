"""Keys and fixed words, read in any letter case."""

import re
from collections.abc import Collection, Mapping
from typing import TypeVar, cast

from pydantic import BeforeValidator

from engine.errors import BadInput, quoted, unknown
from engine.input.names import name_key

T = TypeVar("T")
Word = TypeVar("Word", bound=str)


def fold(word: str) -> str:
    """A key or fixed word, whatever its letter case and separators."""
    return re.sub(r"[\s_-]+", "", word.casefold() if word.isascii() else name_key(word))


def known_word(kind: str, word: object, known: Collection[Word]) -> Word:
    if isinstance(word, str) and word in known:
        return cast(Word, word)
    folded = fold(str(word))
    for candidate in known:
        if fold(candidate) == folded:
            return candidate
    raise unknown(kind, str(word), known)


def one_of(kind: str, known: Collection[str]) -> BeforeValidator:
    """Annotates a field that holds a fixed word."""
    return BeforeValidator(lambda word: known_word(kind, word, known))


def known_keys(data: Mapping[str, T], known: Collection[str], kind: str = "key") -> dict[str, T]:
    matched: dict[str, T] = {}
    for typed, value in data.items():
        key = known_word(kind, typed, known)
        if key in matched:
            raise BadInput(f"The {kind} {quoted(key)} is given twice. Keep one.")
        matched[key] = value
    return matched
