"""A number or condition that the GM can set."""

from msgspec import Struct

from engine.errors import BadInput, quoted
from engine.input.numbers import whole_number

_ANSWERS = dict.fromkeys(("yes", "y", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "off", "0"), False
)


class Adjustable(Struct, frozen=True):
    """A number or condition that the GM can adjust. A condition's value is a bool."""

    name: str
    value: int
    low: int = 0
    high: int = 1

    def read(self, text: str) -> int:
        if isinstance(self.value, bool):
            if (answer := _ANSWERS.get(text.strip().casefold())) is None:
                raise BadInput(f"{self.name}: Give yes or no, not {quoted(text)}.")
            return answer
        try:
            return whole_number(text, self.low, self.high)
        except BadInput as error:
            raise BadInput(f"{self.name}: {error}") from None

    def show(self, value: int) -> str:
        return ("yes" if value else "no") if isinstance(self.value, bool) else str(value)
