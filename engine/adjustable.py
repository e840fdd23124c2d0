"""A number or condition that the GM can set."""

from msgspec import Struct

from engine.errors import BadInput, quoted
from engine.input.numbers import IN_YARDS, Units, changed_number, is_signed, whole_number
from engine.input.speeds import FEET_PER_SQUARE, read_squares, stated_feet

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
    in_yards: bool = False  # it may be typed in feet or metres too

    @property
    def another_value(self) -> int:
        """The nearest value in range that is not the present one, if there is any."""
        return min(max(self.value + (1 if self.value < self.high else -1), self.low), self.high)

    def read(self, text: str) -> int:
        """Reads the value of an `Adjust`, which is always the new value, whatever its sign."""
        if isinstance(self.value, bool):
            if (answer := _ANSWERS.get(text.strip().casefold())) is None:
                raise BadInput(f"Give yes or no, not {quoted(text)}.")
            return answer
        return read_squares(text) if self.is_speed else whole_number(text, self.low, self.high)

    def meant(self, typed: str) -> str:
        """The value for an `Adjust`, given what a person typed. With a sign that is a change."""
        if isinstance(self.value, bool):
            return typed
        if not self.is_speed:
            units: list[Units] = [*self.name.split("_"), *[IN_YARDS] * self.in_yards]
            return str(changed_number(typed, self.value, self.low, self.high, *units))
        typed = typed.strip()
        if not is_signed(typed) or (feet := stated_feet(typed[1:], FEET_PER_SQUARE)) is None:
            return typed.removeprefix("=")
        return f"{self.value * FEET_PER_SQUARE + (feet if typed[0] == '+' else -feet)} ft"

    def show(self, value: int) -> str:
        if self.is_speed:
            return f"{value}, or {value * FEET_PER_SQUARE} ft"
        return ("yes" if value else "no") if isinstance(self.value, bool) else str(value)
