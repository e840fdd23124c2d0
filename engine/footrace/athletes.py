"""A character of either system, as the numbers that a foot race asks for."""

from typing import Self

import msgspec
from msgspec import Struct

from engine.characters import OTHER_SKILLS_4E, Character, Character4e, Character5e
from engine.checks import SKILLS as SKILLS_5E
from engine.checks import Check, checks_by_key, read_checks
from engine.errors import BadInput, unknown
from engine.footrace.arithmetic import BASE_SPEED
from engine.input.words import fold, known_word

SKILLS = ("acrobatics", "athletics", "endurance")
UNTRAINED = "untrained"
_ENDURING = (Check("con", save=True), Check("con", "athletics"))
_BY_ABILITY = {"str": "athletics", "dex": "acrobatics", "con": "endurance"}
# The nearest skill in the other system, where it has another name.
_IN_5E = {
    "bluff": "deception",
    "diplomacy": "persuasion",
    "dungeoneering": "survival",
    "heal": "medicine",
    "intimidate": "intimidation",
    "streetwise": "investigation",
    "thievery": "sleight_of_hand",
}
_IN_4E = {theirs: ours for ours, theirs in _IN_5E.items()} | {
    "animal_handling": "nature",
    "investigation": "perception",
    "survival": "nature",
}


class Athlete(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The numbers are taken from the sheet once, so the GM can adjust them whatever the system."""

    name: str
    level: int  # 0 for a 5e character, whose totals hold no half level
    speed: int  # in squares
    athletics: int
    endurance: int
    acrobatics: int
    totals: dict[str, int] = {}  # a 4e character's other skills
    sheet_5e: Character5e | None = None

    @classmethod
    def of(cls, character: Character) -> Self:
        if isinstance(character, Character4e):
            return msgspec.convert(character, cls, from_attributes=True)
        return cls(
            name=character.name,
            level=0,
            speed=character.speed,
            athletics=character.modifier(Check("str", "athletics")),
            endurance=max(map(character.modifier, _ENDURING)),
            acrobatics=character.modifier(Check("dex", "acrobatics")),
            sheet_5e=character,
        )

    @property
    def character(self) -> Character:
        return self.sheet_5e or msgspec.convert(self, Character4e, from_attributes=True)

    @property
    def starting_penalty(self) -> int:
        return self.level // 2

    @property
    def speed_bonus(self) -> int:
        return 2 * (self.speed - BASE_SPEED)

    @property
    def move_bonus(self) -> int:
        return self.athletics + self.speed_bonus

    def rolls_with(self, skill: str) -> str:
        """The key of the number that they roll for a check: its own, the nearest they have, or UNTRAINED."""
        if skill in SKILLS:
            return skill
        key = _IN_5E.get(skill, skill)
        if self.sheet_5e:
            return key
        check = checks_by_key()[key]
        named = skill if skill in OTHER_SKILLS_4E else _IN_4E.get(check.skill or "", check.skill)
        if named and (named in self.totals or named in SKILLS):
            return named
        return _BY_ABILITY.get(check.ability, UNTRAINED)

    def modifier(self, skill: str) -> int:
        key = self.rolls_with(skill)
        if key in SKILLS:
            return int(getattr(self, key))
        if self.sheet_5e:
            return self.sheet_5e.modifier(checks_by_key()[key])
        return self.totals.get(key, self.starting_penalty)


def read_skill(text: object) -> str:
    """The key of one check of either system, from words such as Perception, Thievery or "DEX save"."""
    known = (*SKILLS, *OTHER_SKILLS_4E, *checks_by_key())
    if fold(str(text)) in map(fold, known):
        return known_word("skill", text, known)
    try:
        checks = read_checks(str(text))
    except BadInput:
        if "(" in str(text):
            raise
        raise _unknown_skill(str(text)) from None
    if len(checks) > 1:
        raise BadInput("A hurdle tests one check. Choose one of these.")
    return checks[0].key


def _unknown_skill(text: str) -> BadInput:
    """Offers the skills of either system and the saves, as a sheet spells them."""
    saves = (key for key, check in checks_by_key().items() if check.save)
    return unknown(
        "skill",
        text,
        [*sorted(map(skill_name, {*SKILLS, *OTHER_SKILLS_4E, *SKILLS_5E})), *map(skill_name, saves)],
    )


def skill_name(key: str) -> str:
    """A check's key in words: Perception, DEX save or CON (Athletics)."""
    check = checks_by_key().get(key)
    if check is None:
        return key.title()
    return str(check).partition("(")[2].rstrip(")") if key == check.skill else str(check)
