"""The named obstacles that a course is dealt: a deck for each scenery, in a TOML file of that name.

A card's lines follow a runner's name, as in "Wren vaults the hay cart". They assume no gender, and hold no
comma, as the commentary makes each one clause of a longer sentence. Races store a card's key, so keep it.
"""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from engine.looks import SCENERIES

SHAPES = ("cart", "crowd", "wall", "gap", "water", "foliage", "rubble", "beast")


class Card(NamedTuple):
    key: str
    name: str
    skills: tuple[str, ...]  # the two checks to choose from, as keys from `read_skill`
    passing: tuple[str, ...]  # a line for each of those checks
    failing: str
    shape: str  # one of SHAPES, for the picture


def _read_deck(scenery: str) -> tuple[Card, ...]:
    cards = tomllib.loads(Path(__file__).with_name(f"{scenery}.toml").read_text("utf-8"))
    return tuple(
        Card(
            key=key,
            name=each["name"],
            skills=tuple(each["passing"]),
            passing=tuple(each["passing"].values()),
            failing=each["failing"],
            shape=each["shape"],
        )
        for key, each in cards.items()
    )


DECKS: Mapping[str, tuple[Card, ...]] = {scenery: _read_deck(scenery) for scenery in SCENERIES}
_BY_KEY = {each.key: each for deck in DECKS.values() for each in deck}


def card(key: str) -> Card:
    return _BY_KEY[key]
