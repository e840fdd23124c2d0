"""Whole numbers as people type them."""

import re

from pydantic import BeforeValidator

from engine.errors import BadInput, quoted


def whole_number(value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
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
