"""Speeds as people write them: in squares, feet or metres, and on foot or on the wing."""

import re
from collections import defaultdict

from engine.errors import BadInput, quoted

FEET_PER_SQUARE = 5
METRES_PER_SQUARE = 1.5  # as the metric editions convert it
MOST_LIKELY_SQUARES = 12  # a bare speed up to this is hardly meant as feet
SPEEDS = (1, 20)
SPEEDS_IN_FEET = (SPEEDS[0] * FEET_PER_SQUARE, SPEEDS[1] * FEET_PER_SQUARE)
FLYING_FEET = (SPEEDS_IN_FEET[0], 1000)  # as a sheet may give it. A race uses at most SPEEDS_IN_FEET
LONGEST_TEXT = 200
_UNIT = r"(?P<feet>ft|feet|foot|['’′])|(?P<squares>squares?|sq)|(?P<metres>met(?:re|er)s?|m)"
_SPEED = re.compile(rf"\+?(?P<amount>\d{{1,6}}([.,]\d{{1,2}})?) ?({_UNIT})?\.?")
_MODE = r"(?<![a-z])(?:walk|fly|flight|swim|climb|burrow|teleport)(?:ming|ing)?"
_MODE_OR_SPEED = re.compile(
    rf"(?P<mode>{_MODE})(?P<closed>\))?|\d+(?:\.\d+|,\d(?= ?m))?(?: ?(?:{_UNIT})(?![a-z]))?"
)
_BETWEEN_SPEEDS = re.compile(r"[;/|\n\r]|,(?!\d ?m)")
_SAME_SPEED = re.compile(rf"[ (]*{_MODE}[ )]*|.*\b(equal|same)\b.*")


def speeds_by_mode(text: str) -> dict[str, list[str]]:
    """Sorts the speeds in `30 ft., fly 80 ft.` or `50 fly / 25` under "walk", "fly" and the other modes.

    Each keeps its unit. Those with no mode beside them are under "".
    """
    speeds: defaultdict[str, list[str]] = defaultdict(list)
    last = ""
    for part in _BETWEEN_SPEEDS.split(text[:LONGEST_TEXT].casefold().replace("flight", "fly")):
        tokens = list(_MODE_OR_SPEED.finditer(part))
        written = [token for token in tokens if not token["mode"]]
        modes = [token for token in tokens if token["mode"]]
        if not written:
            if last and modes and _SAME_SPEED.fullmatch(part):  # as in `30 walk/fly`
                speeds[_mode(modes[0])].append(last)
            continue
        owners = {mode: _speed_of(mode, written, modes_follow=bool(tokens[-1]["mode"])) for mode in modes}
        for speed in written:
            for name in [_mode(mode) for mode, owner in owners.items() if owner is speed] or [""]:
                speeds[name].append(speed[0])
        last = written[-1][0]
    return dict(speeds)


def _mode(token: re.Match[str]) -> str:
    return re.sub("m?ing$", "", token["mode"])


def _speed_of(mode: re.Match[str], speeds: list[re.Match[str]], *, modes_follow: bool) -> re.Match[str]:
    """The speed that a mode stands beside: the one before in `50 fly`, and the one after in `30 fly 50`."""
    before = [speed for speed in speeds if speed.start() < mode.start()]
    return before[-1] if before and (modes_follow or mode["closed"]) else speeds[len(before)]


def walking_and_flying(text: str) -> tuple[str, str]:
    """The walking and flying speeds in `text`, with their units. Each is empty if it is not there."""
    speeds = speeds_by_mode(text)
    if speeds.keys() <= {""}:
        return text.strip(), ""
    walking, flying = speeds.get("walk") or speeds.get("", [""]), speeds.get("fly", [""])
    if len(walking) > 1 or len(flying) > 1:
        raise BadInput(f'{quoted(text)} holds too many speeds. Write it like "30 ft, fly 50 ft".')
    return walking[0], in_unit_of(walking[0], flying[0])


def in_unit_of(other: str, speed: str) -> str:
    """`speed`, with the unit of the `other` if it has none of its own."""
    return speed + other.lstrip("0123456789.,") if speed[-1:].isdigit() else speed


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


def read_flying_feet(value: object) -> int:
    feet, (low, high) = stated_feet(value, 1), FLYING_FEET
    if feet is None or not low <= feet <= high:
        raise BadInput(f"Give a flying speed from {low} to {high:,} feet, such as 50, not {quoted(value)}.")
    return feet


def _allowed(feet: int) -> bool:
    return SPEEDS_IN_FEET[0] <= feet <= SPEEDS_IN_FEET[1]
