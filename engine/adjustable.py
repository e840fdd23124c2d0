"""A number or condition that the GM can set."""

from msgspec import Struct

from engine.errors import BadInput, quoted
from engine.input.numbers import whole_number
from engine.input.speeds import FEET_PER_SQUARE, read_squares

_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)


class Adjustable(Struct, frozen=True):
    """A number or condition that the GM can adjust. A condition's value is a bool."""

    name: str
    value: int
    low: int = 0
    high: int = 1
    is_speed: bool = False  # in squares, and may be typed in feet
    idle: bool = False  # it does nothing under this race's rules, so no menu offers it

    def read(self, text: str) -> int:
        if isinstance(self.value, bool):
            if (answer := _ANSWERS.get(text.strip().casefold())) is None:
                raise BadInput(f"Give yes or no, not {quoted(text)}.")
            return answer
        return read_squares(text) if self.is_speed else whole_number(text, self.low, self.high)

    def show(self, value: int) -> str:
        if self.is_speed:
            return f"{value}, or {value * FEET_PER_SQUARE} ft"
        return ("yes" if value else "no") if isinstance(self.value, bool) else str(value)
