"""Checks typed keys and values against a model, with errors that name the key and the cause."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import (
    ConfigDict,
    TypeAdapter,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from engine.errors import BadInput, Refusal, quoted
from engine.input.words import known_keys

T = TypeVar("T")
MOST_ERRORS_SHOWN = 3
LAZY = ConfigDict(defer_build=True)
_EXPECTED = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list in square brackets",
    "list": "a list in square brackets",
    "dict": "a table of keys and values",
    "dataclass": "a table of keys and values",
}


class BadKey(BadInput):
    """Raised while a whole table is read, to blame one of its keys."""

    def __init__(self, key: str, cause: BadInput) -> None:
        super().__init__(cause)
        self.key = key


class Typed:
    """Base of the pydantic dataclasses that people write by hand: any letter case, and no unknown keys."""

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        return cls._as_fields(data) if isinstance(data, dict) else data

    @classmethod
    def _as_fields(cls, data: dict[str, Any]) -> dict[str, Any]:
        return known_keys(data, [field.name for field in dataclasses.fields(cls)])  # type: ignore[arg-type]


def checked(kind: type[T], data: object) -> T:
    """`data` as a `kind`, or BadInput."""
    try:
        value: T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise BadInput("\n".join(map(_explain, error.errors()[:MOST_ERRORS_SHOWN]))) from None
    return value


def checked_at(where: str, kind: type[T], keys: dict[str, Any]) -> T:
    """`checked`, with errors that name their key from the top of the file."""
    return checked(dict[str, kind], {where: keys})[where]  # type: ignore[valid-type]


@contextmanager
def blaming(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(f"{key}: {refusal}") from None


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
        raised = error["ctx"]["error"]
        cause = str(raised)
        key += f".{raised.key}" if isinstance(raised, BadKey) else ""
    elif error["type"] == "missing":
        cause = "This key is missing. Add it."
    elif expected:
        cause = f"Give {expected}, not {quoted(error['input'])}."
    else:
        cause = f"{error['msg']}."
    return f"{key.lstrip('.')}: {cause}" if key else cause
