"""Checks by their keys, for a character of either system, who may have to make do with the nearest."""

from collections.abc import Collection

from engine.characters import OTHER_SKILLS_4E, Character, Character5e
from engine.checks import SKILLS as SKILLS_5E
from engine.checks import checks_by_key, choices_in, read_checks
from engine.errors import BadInput, unknown
from engine.input.words import fold, known_word

RUNNING_SKILLS = ("acrobatics", "athletics", "endurance")  # which every 4e character has
UNTRAINED = "untrained"
DCS = (1, 60)
PASSES_ON = 9  # the roll that the middle player needs against a DC that nobody has set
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


def key_5e(skill: str) -> str:
    return _IN_5E.get(skill, skill)


def key_4e(skill: str, totals: Collection[str]) -> str:
    """What a 4e character with these other skills rolls: that skill, the nearest they have, or UNTRAINED."""
    if skill in RUNNING_SKILLS:
        return skill
    check = checks_by_key()[key_5e(skill)]
    named = skill if skill in OTHER_SKILLS_4E else _IN_4E.get(check.skill or "", check.skill)
    if named and (named in totals or named in RUNNING_SKILLS):
        return named
    return _BY_ABILITY.get(check.ability, UNTRAINED)


def is_physical(skill: str) -> bool:
    """Whether it tests STR, DEX or CON."""
    return skill in RUNNING_SKILLS or checks_by_key()[key_5e(skill)].ability in _BY_ABILITY


def modifier_5e(character: Character5e, skill: str) -> int:
    keys = ("con_save", "con_athletics") if skill == "endurance" else (key_5e(skill),)
    return max(character.modifier(checks_by_key()[key]) for key in keys)


def plain_modifier(character: Character, skill: str) -> int:
    """For a check outside a turn. A 4e character takes off the half level that their totals hold."""
    if isinstance(character, Character5e):
        return modifier_5e(character, skill)
    key, half_level = key_4e(skill, character.totals), character.level // 2
    total: int = getattr(character, key) if key in RUNNING_SKILLS else character.totals.get(key, half_level)
    return total - half_level


def skills_of(character: Character) -> tuple[str, ...]:
    return tuple(SKILLS_5E) if isinstance(character, Character5e) else (*RUNNING_SKILLS, *OTHER_SKILLS_4E)


def read_skills(text: object) -> tuple[str, ...]:
    """The keys of a check that may offer a choice, such as "Athletics or CHA (Intimidation)"."""
    return tuple(dict.fromkeys(map(read_skill, choices_in(str(text)))))


def read_skill(text: object) -> str:
    """The key of one check of either system, from words such as Perception, Thievery or "DEX save"."""
    known = (*RUNNING_SKILLS, *OTHER_SKILLS_4E, *checks_by_key())
    if fold(str(text)) in map(fold, known):
        return known_word("skill", text, known)
    try:
        checks = read_checks(str(text))
    except BadInput:
        if "(" in str(text):
            raise
        raise _unknown_skill(str(text)) from None
    if len(checks) > 1:
        raise BadInput("This takes one check. Choose one of these.")
    return checks[0].key


def _unknown_skill(text: str) -> BadInput:
    """Offers the skills of either system and the saves, as a sheet spells them."""
    saves = (key for key, check in checks_by_key().items() if check.save)
    skills = sorted(map(skill_name, {*RUNNING_SKILLS, *OTHER_SKILLS_4E, *SKILLS_5E}))
    return unknown("skill", text, [*skills, *map(skill_name, saves)])


def skill_name(key: str) -> str:
    """A check's key in words: Perception, DEX save or CON (Athletics)."""
    check = checks_by_key().get(key)
    if check is None:
        return key.title()
    return str(check).partition("(")[2].rstrip(")") if key == check.skill else str(check)
