"""Walking speeds as people write them: in squares, feet or metres."""

import re

from engine.errors import BadInput, quoted

FEET_PER_SQUARE = 5
METRES_PER_SQUARE = 1.5  # as the metric editions convert it
MOST_LIKELY_SQUARES = 12  # a bare speed up to this is hardly meant as feet
SPEEDS = (1, 20)
SPEEDS_IN_FEET = (SPEEDS[0] * FEET_PER_SQUARE, SPEEDS[1] * FEET_PER_SQUARE)
_SPEED = re.compile(
    r"\+?(?P<amount>\d{1,6}([.,]\d{1,2})?) ?"
    r"((?P<feet>ft|feet|foot|['’′])|(?P<squares>sq|squares?)|(?P<metres>m|met(re|er)s?))?\.?"
)


def stated_feet(value: object, bare_unit: int) -> int | None:
    """The feet that `value` states, or None. A number without a unit counts in steps of `bare_unit` feet."""
    match = _SPEED.fullmatch(" ".join(str(value).casefold().split()))
    if match is None:
        return None
    amount = float(match["amount"].replace(",", "."))
    if match["metres"]:
        return round(amount / METRES_PER_SQUARE * FEET_PER_SQUARE)
    unit = 1 if match["feet"] else FEET_PER_SQUARE if match["squares"] else bare_unit
    return int(amount) * unit if amount.is_integer() else None


def feet_from_squares(value: object) -> int:
    """The feet of a speed that is in squares unless it names its unit."""
    feet = stated_feet(value, FEET_PER_SQUARE)
    if feet is not None and _allowed(feet):
        return feet
    if (meant := stated_feet(value, 1)) is not None and _allowed(meant):
        raise BadInput(
            f"A speed without a unit is in squares, from {SPEEDS[0]} to {SPEEDS[1]}. "
            f'For {meant} feet, write "{meant} ft" or {meant // FEET_PER_SQUARE}.'
        )
    raise BadInput(
        f'Give a whole number from {SPEEDS[0]} to {SPEEDS[1]} squares, or feet such as "30 ft", '
        f"not {quoted(value)}."
    )


def read_squares(value: object) -> int:
    return feet_from_squares(value) // FEET_PER_SQUARE


def read_feet(value: object) -> int:
    """The feet of a speed that is in feet unless it names its unit."""
    feet = stated_feet(value, 1)
    if feet is None or not _allowed(feet):
        low, high = SPEEDS_IN_FEET
        raise BadInput(f"Give a speed from {low} to {high} feet, such as 30, not {quoted(value)}.")
    return feet


def _allowed(feet: int) -> bool:
    return SPEEDS_IN_FEET[0] <= feet <= SPEEDS_IN_FEET[1]
