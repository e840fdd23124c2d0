"""Characters for players who have none. Each is dealt different tracks, and fears different obstacles."""

from functools import lru_cache

from engine.characters import Character5e
from engine.checks import ABILITIES

# Ability modifiers in the usual order, skills and saves.
READY_MADES = {
    "all-rounder": ((3, 3, 2, 0, 2, 1), ("athletics", "acrobatics", "insight", "perception"), ("str", "con")),
    "brawler": ((5, 0, 4, -1, 0, 0), ("athletics", "animal_handling", "intimidation"), ("str", "con")),
    "acrobat": ((0, 5, 1, 1, 1, 2), ("acrobatics", "performance", "sleight_of_hand"), ("dex", "cha")),
    "scout": ((1, 2, 1, 0, 5, 0), ("survival", "perception", "insight"), ("wis", "con")),
    "scholar": ((-1, 2, 1, 5, 2, 2), ("arcana", "investigation", "nature", "insight"), ("int", "cha")),
}


@lru_cache(64)
def ready_made(name: str, kind: str = "all-rounder") -> Character5e:
    modifiers, skills, saves = READY_MADES[kind]
    abilities = dict(zip(ABILITIES, modifiers, strict=True))
    return Character5e(name=name, abilities=abilities, skills=skills, saves=saves)
