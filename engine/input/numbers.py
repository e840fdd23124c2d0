"""Whole numbers as people type them."""

import re
from collections.abc import Mapping

from pydantic import BeforeValidator

from engine.errors import BadInput, quoted

# The yards in each unit of length. People who play 5e measure in feet.
IN_YARDS: Mapping[str, float] = {
    **dict.fromkeys(("yard", "yd", "y"), 1),
    **dict.fromkeys(("foot", "feet", "ft", "'", "’", "′"), 1 / 3),
    **dict.fromkeys(("metre", "meter", "m"), 1 / 0.9144),
}
Units = str | Mapping[str, float]  # a word that may stand beside a number, or several, each with its worth

_LONGEST = 60
_NUMBER = re.compile(
    r"(?P<before>(?:[a-z]+|d20\b) ?:? ?)?(?P<sign>[+-]?) ?(?P<digits>\d{1,3}(?:,\d{3}){1,3}|\d{1,12})"
    r"(?P<ordinal>st|nd|rd|th)? ?(?P<after>[a-z]+|['’′])?(?P<stop>\.)?"
)


def whole_number(value: object, low: int, high: int, *units: Units) -> int:
    """Reads a number in a range. One of `units` may stand beside it, as in "DC 15" or "50 yards"."""
    if type(value) is int and low <= value <= high:
        return value
    number = _stated(value, units)
    if number is None or not low <= number <= high:
        raise BadInput(f"Give a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return number


def changed_number(value: object, now: int, low: int, high: int, *units: Units) -> int:
    """Reads a new value for a number that is `now`. "+10" and "-10" change it, and "10" or "=-10" sets it."""
    if not is_signed(value) or (change := _stated(value, units)) is None:
        return whole_number(str(value).strip().removeprefix("="), low, high, *units)
    if not low <= now + change <= high:
        raise BadInput(
            f"{quoted(value)} would take it from {now:,} to {now + change:,}, "
            f"and it must stay from {low:,} to {high:,}."
        )
    return now + change


def is_signed(value: object) -> bool:
    return isinstance(value, str) and _plain(value).startswith(("+", "-"))


def between(low: int, high: int, *units: Units) -> BeforeValidator:
    """Annotates a field that holds a whole number in a range."""
    return BeforeValidator(lambda value: whole_number(value, low, high, *units))


def clamped(number: int, limits: tuple[int, int]) -> int:
    """The nearest to it that is in range."""
    return min(max(number, limits[0]), limits[1])


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("−", "-").replace("–", "-").split())


def _stated(value: object, units: tuple[Units, ...]) -> int | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    match = _NUMBER.fullmatch(_plain(str(value))[:_LONGEST])
    if match is None or (not units and (match["ordinal"] or match["stop"])):
        return None
    worth: dict[str, float] = {}
    for each in units:
        worth |= {each.casefold(): 1} if isinstance(each, str) else each
    number: float = int(match["sign"] + match["digits"].replace(",", ""))
    for word in filter(None, ((match["before"] or "").rstrip(": "), match["after"])):
        if (factor := worth.get(word) or worth.get(word.removesuffix("s"))) is None:
            return None
        number *= factor
    return round(number)
