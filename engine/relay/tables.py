"""The tables from which a course is picked or rolled, each in the order of its die."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine.checks import Check, read_checks
from engine.input.words import known_word
from engine.relay import labels
from engine.relay.state import Baton, Leg, Obstacle, Order, Scheme

LEG_COUNTS = (4, 6, 8, 10)
FITTED_LENGTHS = range(8, 3, -1)  # in the order tried
FITTED_DCS = range(15, 7, -1)
LIKELY_DC = 10  # until there is a field to fit
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
ORDERS: tuple[Order, ...] = get_args(Order)
BATONS: tuple[Baton, ...] = get_args(Baton)

_OBSTACLE_CHECKS = {
    "broken-ground": "DEX (Acrobatics)",
    "passing-opponents": "STR (Athletics)",
    "slippery": "WIS (Insight) or DEX (Acrobatics)",
    "archery-practice": "CHA save",
    "intense-heat": "CON (Athletics)",
    "high-altitude": "CON save",
}
OBSTACLES = {key: Obstacle(key=key, checks=read_checks(text)) for key, text in _OBSTACLE_CHECKS.items()}
RIBBON_SEARCH = Obstacle(
    key=labels.RIBBON_SEARCH, checks=read_checks("WIS (Perception) or INT (Investigation)")
)
EXCHANGE_CHECK = Check("wis", "insight")
TUBE_SAVE = Check("str", save=True)
SLEIGHT_OF_HAND = Check("dex", "sleight_of_hand")
PIT_CHECKS = read_checks("STR (Athletics) or DEX (Acrobatics)")


class Track(NamedTuple):
    checks: tuple[Check, ...]
    obstacles: tuple[str, ...]  # that suit it


def _track(checks: str, *obstacles: str) -> Track:
    return Track(read_checks(checks), obstacles)


TRACKS = {
    "tilting-yard": _track("Athletics or Performance", "passing-opponents", "slippery", "archery-practice"),
    "woodland": _track("Survival or Nature", "broken-ground", "archery-practice", "passing-opponents"),
    "swim": _track("Athletics or Animal Handling", "passing-opponents", "slippery"),
    "vines": _track("Acrobatics or Athletics", "intense-heat", "slippery", "archery-practice"),
    "discs": _track("Acrobatics or Arcana", "high-altitude", "passing-opponents", "archery-practice"),
    "ley-lines": _track("Arcana or Perception", "archery-practice", "high-altitude"),
    "stone-wheel": _track("Athletics or Investigation", "high-altitude", "broken-ground"),
    "lava": _track("Acrobatics or CON save", "intense-heat", "broken-ground"),
}
# The obstacles of a race file that lists no legs. Its tracks are only names.
_CLASSIC = {
    "tilting-yard": ("passing-opponents", "archery-practice", "broken-ground"),
    "woodland": ("broken-ground", "intense-heat", "passing-opponents"),
    "swim": ("slippery", "passing-opponents", "intense-heat"),
    "vines": ("intense-heat", "slippery", "archery-practice"),
    "discs": ("high-altitude", "passing-opponents", "slippery"),
    "ley-lines": ("slippery", "archery-practice", "high-altitude"),
    "stone-wheel": ("passing-opponents", "high-altitude", "broken-ground"),
    "lava": ("intense-heat", "broken-ground", "archery-practice"),
}


def listed_obstacle(name: str) -> Obstacle:
    return OBSTACLES[known_word("obstacle", name, OBSTACLES)]


def suited(track: str) -> list[Obstacle]:
    """The obstacles that suit a track. On one that is not from the table, all do."""
    return [OBSTACLES[key] for key in (TRACKS[track].obstacles if track in TRACKS else OBSTACLES)]


def on_track(leg: Leg, track: str) -> Leg:
    return replace(leg, track_key=track, own_track="", checks=TRACKS[track].checks)


def named(leg: Leg, track: str) -> Leg:
    """`leg` under a name that someone typed, which brings no check and no obstacles."""
    key = labels.key_of(track, labels.TRACK_LABELS)
    return replace(leg, track_key=key, own_track="" if key else track)


def measured(leg: Leg, scheme: Scheme, number: int) -> Leg:
    """`leg` at the length that a scheme gives to the leg of that number."""
    match scheme:
        case "equal":
            return replace(leg, progress=8, distance="1 mile", summit=None)
        case "ceremonial":
            return replace(leg, progress=12, distance="", summit=None)
        case "doubling":
            length = 2 ** (number % 4)
            return replace(leg, progress=length, distance=f"{100 * length} feet", summit=None)
        case "hill":
            return replace(leg, progress=20, distance="", summit=12)


def classic_leg(number: int, scheme: Scheme) -> Leg:
    track = list(_CLASSIC)[number % len(_CLASSIC)]
    obstacles = tuple(OBSTACLES[key] for key in _CLASSIC[track])
    return measured(Leg(0, obstacles=obstacles, track_key=track), scheme, number)
