"""The fields that both systems' forms have."""

import re

from bot.board.components import Component, field
from engine.errors import BadInput, quoted
from engine.input.names import LONGEST_NAME
from engine.input.speeds import FEET_PER_SQUARE, MOST_LIKELY_SQUARES, read_feet


def name_field(name: str) -> Component:
    return field("name", "Name", name, longest=LONGEST_NAME)


def speed_field(feet: int | None, hint: str, flying_feet: int | None = None) -> Component:
    walking = "" if feet is None else f"{feet} ft" if feet <= MOST_LIKELY_SQUARES else str(feet)
    flying = f"fly {flying_feet} ft" if flying_feet else ""
    shown = ", ".join(filter(None, (walking, flying)))
    return field("speed", "Speed in feet", shown, hint, required=False)


def read_speed(text: str) -> int | None:
    """In feet. A number that could as well be squares is asked about."""
    if not (text := text.strip()):
        return None
    if text.isdecimal() and 0 < int(text) <= MOST_LIKELY_SQUARES:
        raise BadInput(
            f"Speed is in feet here. For {text} squares, write {int(text) * FEET_PER_SQUARE}. "
            f'If you do mean {text} feet, write "{text} ft".'
        )
    return read_feet(text)


def numbers_in(text: str) -> list[str]:
    return re.findall(r"(?:[+−–-] ?)?[^\s,;/]+", text)


def entries_in(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in re.split(r"[,;\n]", text.casefold()) if entry.strip()]


def named_numbers(entries: list[str], example: str) -> dict[str, str]:
    """Reads entries such as `con save +6`."""
    numbers = {}
    for entry in entries:
        if not (match := re.fullmatch(r"([^\d:=+−–-]+)[ :=]*([+−–-]? ?\d+)", entry[:100])):
            raise BadInput(f"{quoted(entry)} is not a total. Write it like: {example}")
        if (name := match[1].strip()) in numbers:
            raise BadInput(f"{quoted(name)} is given twice. Keep one.")
        numbers[name] = match[2]
    return numbers
