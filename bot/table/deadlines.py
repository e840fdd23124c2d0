"""A deadline's length, as a GM types it."""

import re

from engine.errors import BadInput, quoted

UNITS = {"day": 24 * 60 * 60, "hour": 60 * 60, "minute": 60, "second": 1}
SHORTEST, LONGEST = 30, 7 * UNITS["day"]
_SHORT_FORMS = {"hr": "hour", "hrs": "hour", "mins": "minute", "secs": "second"}


def read_deadline(text: str) -> int:
    """In seconds, from the likes of "90s", "5 min" and "1.5 days"."""
    match = re.fullmatch(r"\s*(\d{1,6}(?:[.,]\d{1,3})?)\s*([a-z]+)\.?\s*", text.casefold())
    word = _SHORT_FORMS.get(match[2], match[2]) if match else "?"
    unit = next((seconds for name, seconds in UNITS.items() if f"{name}s".startswith(word)), None)
    if not (match and unit):
        raise BadInput(
            f"{quoted(text)} is not a length of time. Write it like 90 seconds, 5 minutes or 2 days."
        )
    seconds = round(float(match[1].replace(",", ".")) * unit)
    if not SHORTEST <= seconds <= LONGEST:
        raise BadInput(f"A deadline is from 30 seconds to 7 days, not {quoted(text)}.")
    return seconds
