"""The ability checks and saves of 5e and Tales of the Valiant, as a sheet totals them."""

import re
from functools import cache

from msgspec import Struct

from engine.errors import BadInput, quoted
from engine.input.words import known_word

ABILITY_NAMES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
ABILITIES = tuple(ABILITY_NAMES)
SKILLS = {
    "acrobatics": "dex",
    "animal_handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight_of_hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
MOST_CHOICES = 6


class Check(Struct, frozen=True, omit_defaults=True):
    ability: str
    skill: str | None = None
    save: bool = False

    @property
    def key(self) -> str:
        """Its name in a runner's `totals`: athletics, con_athletics, con_save or str_check."""
        if self.skill is None:
            return f"{self.ability}_{'save' if self.save else 'check'}"
        return self.skill if SKILLS[self.skill] == self.ability else f"{self.ability}_{self.skill}"

    def __str__(self) -> str:
        if self.skill is None:
            return f"{self.ability.upper()} {'save' if self.save else 'check'}"
        return f"{self.ability.upper()} ({self.skill.replace('_', ' ').title().replace(' Of ', ' of ')})"


@cache
def checks_by_key() -> dict[str, Check]:
    checks = [Check(ability, skill) for skill in (*SKILLS, None) for ability in ABILITIES]
    return {check.key: check for check in (*checks, *(Check(ability, save=True) for ability in ABILITIES))}


def read_ability(word: object) -> str:
    short = {name: ability for ability, name in ABILITY_NAMES.items()}
    return known_word("ability", short.get(str(word).strip().casefold(), word), ABILITIES)


def choices_in(text: str) -> list[str]:
    """The checks in a text that has `or` between them."""
    choices = re.split(r" or ", " ".join(text.split()), flags=re.IGNORECASE)
    if len(choices) > MOST_CHOICES:
        raise BadInput(f"A check offers at most {MOST_CHOICES} choices.")
    return choices


def read_checks(text: str) -> tuple[Check, ...]:
    """Reads `DEX (Acrobatics)`, `CON save`, `Athletics` or `STR`, with `or` between choices."""
    return tuple(_read_check(choice.removesuffix(" check")) for choice in choices_in(text.casefold()))


def _read_check(text: str) -> Check:
    if match := re.fullmatch(r"(\w+) ?\(([^()]+)\)", text):
        return Check(read_ability(match[1]), known_word("skill", match[2], SKILLS))
    if match := re.fullmatch(r"(\w+) (save|saving throw)", text):
        return Check(read_ability(match[1]), save=True)
    if text in ABILITIES or text in ABILITY_NAMES.values():
        return Check(read_ability(text))
    if re.fullmatch(r"[\w -]+", text):
        skill = known_word("skill", text, SKILLS)
        return Check(SKILLS[skill], skill)
    raise BadInput(f'{quoted(text)} is not a check. Write it like "DEX (Acrobatics)" or "CON save".')
