"""The numbers that each game needs from a character sheet."""

import dataclasses
from typing import Annotated, Any

from pydantic import BeforeValidator
from pydantic.dataclasses import dataclass

from engine.checks import ABILITY_NAMES, SKILLS, Check, checks_by_key, read_ability
from engine.errors import BadInput, quoted
from engine.input.names import Name
from engine.input.numbers import between
from engine.input.validation import LAZY, Typed
from engine.input.words import known_keys, one_of

LEVELS = (0, 60)
SPEEDS = (1, 20)
MODIFIERS = (-100, 100)
ABILITY_MODIFIERS = (-30, 30)
HIGHEST_MODIFIER = 10  # that a score or a proficiency bonus gives in play
PROFICIENCIES = (0, 20)
ARMOUR_CLASSES = (0, 50)
HIT_POINTS = (1, 2000)
BARD_LEVELS = (0, 20)

Modifier = Annotated[int, between(*MODIFIERS)]
AbilityModifier = Annotated[int, between(*ABILITY_MODIFIERS)]
Skill = Annotated[str, one_of("skill", SKILLS)]
Ability = Annotated[str, BeforeValidator(read_ability)]


@dataclass(frozen=True, kw_only=True, config=LAZY)
class Character4e(Typed):
    """A D&D 4e character. The skills are the sheet's totals, half the level included."""

    name: Name
    level: Annotated[int, between(*LEVELS)]
    speed: Annotated[int, between(*SPEEDS)] = 6
    athletics: Modifier
    endurance: Modifier
    acrobatics: Modifier


def _all_six(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    modifiers = {read_ability(name): modifier for name, modifier in given.items()}
    if len(modifiers) < len(given):
        raise BadInput(f"An ability is given twice in {quoted(', '.join(given))}. Keep one.")
    return {ability: modifiers.get(ability, 0) for ability in ABILITY_NAMES}


def _known_totals(given: Any) -> Any:
    return known_keys(given, [*checks_by_key(), "initiative"], "check") if isinstance(given, dict) else given


@dataclass(frozen=True, kw_only=True, config=LAZY)
class Character5e(Typed):
    """A 5e or Tales of the Valiant character. `totals` override the modifiers derived from the rest."""

    name: Name
    abilities: Annotated[dict[str, AbilityModifier], BeforeValidator(_all_six)] = dataclasses.field(
        default_factory=lambda: _all_six({})
    )
    proficiency: Annotated[int, between(*PROFICIENCIES)] = 2
    skills: tuple[Skill, ...] = ()
    expertise: tuple[Skill, ...] = ()
    saves: tuple[Ability, ...] = ()
    initiative: Modifier | None = None
    totals: Annotated[dict[str, Modifier], BeforeValidator(_known_totals)] = dataclasses.field(
        default_factory=dict
    )
    ac: Annotated[int, between(*ARMOUR_CLASSES)] = 13
    hp: Annotated[int, between(*HIT_POINTS)] = 20
    bard_level: Annotated[int, between(*BARD_LEVELS)] = 0

    def modifier(self, check: Check) -> int:
        if self.totals and check.key in self.totals:
            return self.totals[check.key]
        if check.save:
            training = int(check.ability in self.saves)
        else:
            training = 2 if check.skill in self.expertise else int(check.skill in self.skills)
        return self.abilities[check.ability] + training * self.proficiency

    @property
    def initiative_modifier(self) -> int:
        derived = self.abilities["dex"] if self.initiative is None else self.initiative
        return self.totals.get("initiative", derived)


Character = Character4e | Character5e
