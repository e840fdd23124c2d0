"""Walking JSON that another program wrote. What is absent is empty; what has the wrong type is refused."""

import re
from typing import Any

from bot.sheets.sheet import named, not_a_character, plain
from engine.errors import BadInput

MOST_ENTRIES = 100_000
TOO_MANY_ENTRIES = "JSON with far more entries than a character has"
LONGEST_PATH = 100
LARGEST_NUMBER = 1e15
NUMBER = re.compile(r"\s*[+-]?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})\s*")


class _Walk:
    """Counts the entries visited in one file, so that no file takes long whatever its shape."""

    def __init__(self) -> None:
        self._entries = 0

    def visit(self, entries: int) -> None:
        self._entries += entries
        if self._entries > MOST_ENTRIES:
            raise not_a_character(TOO_MANY_ENTRIES)


class Node:
    __slots__ = ("_walk", "path", "value")

    def __init__(self, value: Any, path: str = "", walk: _Walk | None = None) -> None:
        self.value = value
        self.path = path
        self._walk = walk or _Walk()

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, path: str) -> "Node":
        """The node at a dotted path."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return self._child(path, value)

    def _child(self, key: str, value: Any) -> "Node":
        return Node(value, f"{self.path}.{key[:LONGEST_PATH]}", self._walk)

    @property
    def given(self) -> bool:
        return self.value is not None and self.value != ""

    def entries(self) -> dict[str, "Node"]:
        """The children of a table or a list, as programs change one for the other between versions."""
        if not self.value:
            return {}
        if not isinstance(self.value, dict | list):
            raise self.wrong("a list")
        self._walk.visit(len(self.value))
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return {str(key): self._child(str(key), value) for key, value in pairs if value is not None}

    def each(self) -> list["Node"]:
        return list(self.entries().values())

    def text(self, default: str = "") -> str:
        if isinstance(self.value, dict | list):
            raise self.wrong("text")
        return str(self.value) if self.given else default

    def number(self, default: float = 0) -> float:
        if not self.given:
            return default
        value = (
            float(self.value) if isinstance(self.value, str) and NUMBER.fullmatch(self.value) else self.value
        )
        if not isinstance(value, int | float) or not abs(value) < LARGEST_NUMBER:
            raise self.wrong("a number")
        return float(value)

    def whole(self, default: int = 0) -> int:
        number = self.number(default)
        if number != int(number):
            raise self.wrong("a whole number")
        return int(number)

    def wrong(self, expected: str) -> BadInput:
        found = "a list or a table" if isinstance(self.value, dict | list) else named(str(self.value))
        found = found if self.given else "empty"
        where = plain(self.path.lstrip(".")[-LONGEST_PATH:])
        return BadInput(f"{where}: This should be {expected}, not {found}. Export the character again.")
