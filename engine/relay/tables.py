"""The tables from which a course is picked or rolled, each in the order of its die."""

from typing import get_args

from msgspec.structs import replace

from engine.checks import Check, read_checks
from engine.input.words import known_word
from engine.relay.state import Baton, Leg, Obstacle, Order, Scheme

LEG_COUNTS = (4, 6, 8, 10)
FEWEST_DEFAULT_LEGS = 2
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
ORDERS: tuple[Order, ...] = get_args(Order)
BATONS: tuple[Baton, ...] = get_args(Baton)

OBSTACLES = {
    "broken-ground": Obstacle("Broken ground", read_checks("DEX (Acrobatics)")),
    "passing-opponents": Obstacle("Passing opponents", read_checks("STR (Athletics)")),
    "slippery": Obstacle("Slippery", read_checks("WIS (Insight) or DEX (Acrobatics)")),
    "archery-practice": Obstacle("Archery practice", read_checks("CHA save")),
    "intense-heat": Obstacle("Intense heat", read_checks("CON (Athletics)")),
    "high-altitude": Obstacle("High altitude", read_checks("CON save")),
}
OPEN_TRACK = Obstacle("Open track", read_checks("STR (Athletics)"))
RIBBON_SEARCH = Obstacle("Ribbon search", read_checks("WIS (Perception) or INT (Investigation)"))
EXCHANGE_CHECK = Check("wis", "insight")
TUBE_SAVE = Check("str", save=True)
SLEIGHT_OF_HAND = Check("dex", "sleight_of_hand")
PIT_CHECKS = read_checks("STR (Athletics) or DEX (Acrobatics)")

# Each track suggests three obstacles on different abilities.
TRACKS = {
    "Tilting-yard ring": ("passing-opponents", "archery-practice", "broken-ground"),
    "Woodland paths": ("broken-ground", "intense-heat", "passing-opponents"),
    "Quipper swim": ("slippery", "passing-opponents", "intense-heat"),
    "Jungle vines": ("intense-heat", "slippery", "archery-practice"),
    "Floating discs by broom": ("high-altitude", "passing-opponents", "slippery"),
    "Ley lines": ("slippery", "archery-practice", "high-altitude"),
    "Stone wheel and zipline": ("passing-opponents", "high-altitude", "broken-ground"),
    "Lava leaps": ("intense-heat", "broken-ground", "archery-practice"),
}


def listed_obstacle(name: str) -> Obstacle:
    return OBSTACLES[known_word("obstacle", name, OBSTACLES)]


def suggested(track: str) -> tuple[Obstacle, ...]:
    return tuple(OBSTACLES[name] for name in TRACKS[track])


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


def default_leg(number: int, scheme: Scheme = "equal") -> Leg:
    track = list(TRACKS)[number % len(TRACKS)]
    return measured(Leg(0, track, suggested(track)), scheme, number)
