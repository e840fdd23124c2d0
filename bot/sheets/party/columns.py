"""The columns of a party, by every heading that people give them."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from bot.sheets.characters import ATHLETE_SKILLS, KEPT_CHECKS
from engine.characters import OTHER_SKILLS_4E
from engine.checks import ABILITY_NAMES, read_ability
from engine.input.words import fold

LONGEST_HEADING = 60
REQUIRED_4E = ("name", "level", *ATHLETE_SKILLS)
COLUMNS_4E = (*REQUIRED_4E, "class", "speed", *OTHER_SKILLS_4E)
COLUMNS_5E = (
    *("name", "level", "speed", *ABILITY_NAMES, "proficiency", "skills", "expertise", "saves", "initiative"),
    *("class", "fly", "ac", "hp", "bard_level", *(check.key for check in KEPT_CHECKS)),
)
OTHER_HEADINGS = {
    "name": ("character", "character name", "runner"),
    "level": ("lvl",),
    "class": ("classes", "class level", "class and level", "classes and levels", "character class"),
    "fly": ("flying", "fly speed", "flying speed"),
    "speed": ("walking speed", "walk", "movement"),
    "proficiency": ("prof",),
    "skills": ("skill proficiencies", "proficient skills"),
    "saves": ("saving throws", "save proficiencies"),
    "initiative": ("init",),
    "ac": ("armor class", "armour class"),
    "hp": ("hit points", "max hp"),
}
UNITS = {
    **dict.fromkeys(("squares", "square", "sq"), "squares"),
    **dict.fromkeys(("feet", "foot", "ft"), "feet"),
    **dict.fromkeys(("modifier", "mod", "bonus", "total"), "modifier"),
    "score": "score",
}


class Column(NamedTuple):
    key: str
    unit: str = ""


@cache
def _columns() -> dict[str, Column]:
    keys = {fold(key): key for key in (*COLUMNS_4E, *COLUMNS_5E)}
    keys |= {fold(heading): key for key, headings in OTHER_HEADINGS.items() for heading in headings}
    for name in ABILITY_NAMES.values():
        ability = read_ability(name)
        keys |= {name: ability, f"{name}save": f"{ability}_save"}
    columns: dict[str, Column] = {}
    for heading, key in keys.items():
        fitting = (
            ("squares", "feet") if key in ("speed", "fly") else ("modifier", "score" * (key in ABILITY_NAMES))
        )
        units = {word: unit for word, unit in UNITS.items() if unit in fitting}
        columns |= {heading + link + word: Column(key, units[word]) for word in units for link in ("", "in")}
    return columns | {heading: Column(key) for heading, key in keys.items()}


def _folded(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading[:LONGEST_HEADING].casefold())


def column(heading: str) -> Column | None:
    return _columns().get(_folded(heading))


def nearest_key(heading: str) -> str | None:
    """The column that a heading may be a misspelling of."""
    nearest = get_close_matches(_folded(heading), _columns(), n=1, cutoff=0.8)
    return _columns()[nearest[0]].key if nearest else None
