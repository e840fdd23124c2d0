"""A character's classes and levels as people write them, such as `Bard 2 / Rogue 3`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from engine.input.names import name_key

LONGEST_CLASS = 40
LONGEST_TEXT = 200
# Each class, with its abbreviations and its names in the French, German, Italian and Spanish editions.
_SPELLINGS = {
    "artificer": "artificier artefice artífice",
    "barbarian": "barb barbar barbare barbaro bárbaro",
    "bard": "brd barde bardo",
    "cleric": "clr clerc kleriker chierico clérigo",
    "druid": "drd druide druido druida",
    "fighter": "ftr guerrier kämpfer guerriero guerrero",
    "monk": "mnk moine mönch monaco monje",
    "paladin": "pal pally paladino paladín",
    "ranger": "rgr rôdeur waldläufer explorador",
    "rogue": "rog rouge roublard schurke ladro pícaro",
    "sorcerer": "sorc sorceror sorceress ensorceleur zauberer stregone hechicero",
    "warlock": "occultiste hexenmeister brujo",
    "wizard": "wiz magicien magier mago",
}
_CLASSES = {spelling: name for name, others in _SPELLINGS.items() for spelling in (name, *others.split())}
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_LEVEL = re.compile(r"(?<!\d)\d\d?(?!\d)")  # and not a year
_FILLER = re.compile(
    r"(?<![^\W\d_])(levels?|lvl?|class|hybrid|and)(?![^\W\d_])|(?<=\d)(st|nd|rd|th)\b|\b(4|5|5\.5)e\b"
)
_BETWEEN_CLASSES = re.compile(r"[/\\;+&|,]|\d+")
_ASIDE = re.compile(r"\([^()]*\)")


class Classes(NamedTuple):
    levels: Mapping[str, int]
    """By class, in the order written. A level that was not written is 0."""
    is_guess: bool = False
    """Whether the levels could not be paired with the classes."""

    @property
    def level(self) -> int:
        return sum(self.levels.values())

    @property
    def main(self) -> str:
        """The class with the most levels, or the first of those that tie."""
        return class_named(max(self.levels, key=self.levels.__getitem__, default=""))

    @property
    def bard_level(self) -> int:
        return sum(max(level, 1) for name, level in self.levels.items() if class_named(name) == "bard")


def class_named(text: str) -> str:
    """One class in lower case: `Lore Bard` is a bard, and a class that we do not know keeps its name."""
    text = _tidied(text)
    return next(iter(known_classes(text)), " ".join(_WORD.findall(text))[:LONGEST_CLASS].strip())


def known_classes(text: str) -> list[str]:
    return [_CLASSES[word] for word in _WORD.findall(text.casefold()) if word in _CLASSES]


def read_classes(text: str, level_text: str = "") -> Classes:
    """Reads `Bard 2 / Rogue 3`, `Bard/Rogue 2/3` or `Level 3 Bard`. Levels may be apart, in `level_text`."""
    text = _tidied(text)
    parts = [part for part in _BETWEEN_CLASSES.split(text) if _WORD.search(part)]
    every = [name for part in parts for name in known_classes(part) or [class_named(part)]]
    # A part that names no class we know is a subclass, unless it has a level of its own.
    known = list(dict.fromkeys(known_classes(text))) or every
    written, apart = _levels(text), _levels(level_text[:LONGEST_TEXT])
    for levels in (written, _without_total(written), apart):
        for names in (every, known):
            if levels and len(names) == len(levels):
                paired: Counter[str] = Counter()
                for name, level in zip(names, levels, strict=True):
                    paired[name] += level
                return Classes(paired)
    total = sum(apart or written)
    first, *others = known or [""]
    if not total:
        return Classes(dict.fromkeys(known, 0), is_guess=bool(others))
    return Classes({first: max(total - len(others), 1), **dict.fromkeys(others, 1)}, is_guess=bool(others))


def _tidied(text: str) -> str:
    """In lower case, without words such as "level", or an aside such as "(Thief)" or "(2024)"."""
    text = _FILLER.sub(" ", name_key(text[:LONGEST_TEXT].replace("\n", "/")))
    return _ASIDE.sub(lambda aside: aside[0] if known_classes(aside[0]) or _levels(aside[0]) else " ", text)


def _levels(text: str) -> list[int]:
    return [int(level) for level in _LEVEL.findall(text) if int(level)]


def _without_total(levels: list[int]) -> list[int]:
    """The classes' own levels in `Level 5 (Bard 2 / Rogue 3)`."""
    total = max(levels, default=0)
    return [level for level in levels if level != total] if sum(levels) == 2 * total else levels
