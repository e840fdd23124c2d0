"""Walking JSON that another program wrote. What is absent is empty; what has the wrong type is refused."""

import re
from typing import Any

from bot.sheets.sheet import named, plain
from engine.errors import BadInput

LARGEST_NUMBER = 1e15
NUMBER = re.compile(r"\s*[+-]?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})\s*")


class Node:
    __slots__ = ("path", "value")

    def __init__(self, value: Any, path: str = "") -> None:
        self.value = value
        self.path = path

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, path: str) -> "Node":
        """The node at a dotted path."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}")

    @property
    def given(self) -> bool:
        return self.value is not None and self.value != ""

    def entries(self) -> dict[str, "Node"]:
        """The children of a table or a list, as programs change one for the other between versions."""
        if not self.value:
            return {}
        if not isinstance(self.value, dict | list):
            raise self.wrong("a list")
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return {str(key): Node(value, f"{self.path}.{key}") for key, value in pairs if value is not None}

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
        where = plain(self.path.lstrip(".")[-100:])
        return BadInput(f"{where}: This should be {expected}, not {found}. Export the character again.")
