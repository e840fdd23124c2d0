"""Reading what people type and upload into checked values, with errors that name the key and the cause."""

import dataclasses
import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

import charset_normalizer
from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from engine.errors import BadInput, quoted, unknown

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

LONGEST_NAME = 80
MOST_ERRORS_SHOWN = 3
LAZY = ConfigDict(defer_build=True)
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_EXPECTED = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list in square brackets",
    "list": "a list in square brackets",
    "dict": "a table of keys and values",
    "dataclass": "a table of keys and values",
}


def decode(data: bytes) -> str:
    readings = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # Almost any bytes can be read as cp1252, so it never outranks a Unicode reading.
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if best is None:
        raise BadInput("This is not a text file. Save it as UTF-8 text and try again.")
    return str(best)


def read_json(data: bytes, largest: int) -> Any:
    if len(data) > largest:
        raise BadInput(f"This file is over the limit of {largest // 2**20} MB.")
    text = decode(data)
    try:
        return json.loads(text)
    except RecursionError:
        raise BadInput("Its brackets are nested too deeply.") from None
    except ValueError as error:
        raise BadInput(f"This is not valid JSON, or it is cut short: {error}.") from None


def fold(word: str) -> str:
    """A key or fixed word, whatever its letter case and separators."""
    return re.sub(r"[\s_-]+", "", word.casefold())


def known_word(kind: str, word: object, known: Collection[Word]) -> Word:
    folded = fold(str(word))
    for candidate in known:
        if fold(candidate) == folded:
            return candidate
    raise unknown(kind, str(word), known)


def one_of(kind: str, known: Collection[str]) -> BeforeValidator:
    """Annotates a field that holds a fixed word."""
    return BeforeValidator(lambda word: known_word(kind, word, known))


def whole_number(value: object, low: int, high: int) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value).strip().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"\d{1,3}(,\d{3})+", text):
        text = text.replace(",", "")
    if not re.fullmatch(r"[+-]? ?\d{1,12}", text) or not low <= int(text.replace(" ", "")) <= high:
        raise BadInput(f"Give a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return int(text.replace(" ", ""))


def between(low: int, high: int) -> BeforeValidator:
    """Annotates a field that holds a whole number in a range."""
    return BeforeValidator(lambda value: whole_number(value, low, high))


def clean_name(text: str) -> str:
    """A name on one line, without the characters that could hide it or reorder the text around it."""
    name = " ".join(_INVISIBLE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInput(f"Give a name of 1 to {LONGEST_NAME} characters.")
    return name


Name = Annotated[str, AfterValidator(clean_name)]


def known_keys(data: Mapping[str, T], known: Collection[str], kind: str = "key") -> dict[str, T]:
    matched: dict[str, T] = {}
    for typed, value in data.items():
        key = known_word(kind, typed, known)
        if key in matched:
            raise BadInput(f"The {kind} {quoted(key)} is given twice. Keep one.")
        matched[key] = value
    return matched


class Typed:
    """Base of the pydantic dataclasses that people write by hand: any letter case, and no unknown keys."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return known_keys(data, [field.name for field in dataclasses.fields(cls)])  # type: ignore[arg-type]


def checked(kind: type[T], data: object) -> T:
    """`data` as a `kind`, or BadInput."""
    try:
        value: T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise BadInput("\n".join(map(_explain, error.errors()[:MOST_ERRORS_SHOWN]))) from None
    return value


def changed(value: T, **changes: object) -> T:
    """A checked copy of a `Typed` dataclass."""
    return checked(type(value), {**vars(value), **changes})


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _explain(error: ErrorDetails) -> str:
    # Lists count from 1, as the person who wrote the file would.
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    expected = _EXPECTED.get(error["type"].partition("_")[0])
    if error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        cause = "This key is missing. Add it."
    elif expected:
        cause = f"Give {expected}, not {quoted(error['input'])}."
    else:
        cause = f"{error['msg']}."
    return f"{key.lstrip('.')}: {cause}" if key else cause
