"""The numbers that a race needs from a character sheet, for each system."""

import dataclasses
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator
from pydantic.dataclasses import dataclass

from engine.checks import ABILITY_NAMES, SKILLS, Check, checks_by_key, read_ability
from engine.errors import BadInput, quoted
from engine.input.names import Name, clean_name
from engine.input.numbers import between
from engine.input.speeds import FEET_PER_SQUARE, feet_from_squares, read_feet, read_squares
from engine.input.speeds import SPEEDS as SPEEDS
from engine.input.validation import LAZY, BadKey, Typed
from engine.input.words import fold, known_keys, known_word, one_of

TRICKS = ("burst", "blink", "second-wind", "shortcut")
SYSTEMS = {"5e": "5e or Tales of the Valiant", "4e": "D&D 4e"}
USUAL_FEET = 30
OTHER_SKILLS_4E = (
    "arcana", "bluff", "diplomacy", "dungeoneering", "heal", "history", "insight", "intimidate", "nature",
    "perception", "religion", "stealth", "streetwise", "thievery",
)  # fmt: skip
LEVELS = (0, 60)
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
Trick = Annotated[str, BeforeValidator(lambda word: word and known_word("trick", word, TRICKS))]
TrickName = Annotated[str, AfterValidator(lambda name: name and clean_name(name))]
ClassName = Annotated[str, AfterValidator(lambda name: name and clean_name(name).lower())]


def _known_skills_4e(given: Any) -> Any:
    return known_keys(given, OTHER_SKILLS_4E, "skill") if isinstance(given, dict) else given


@dataclass(frozen=True, kw_only=True, config=LAZY)
class Character4e(Typed):
    """A D&D 4e character. The skills are the sheet's totals, half the level included."""

    system: ClassVar[str] = "4e"

    name: Name
    level: Annotated[int, between(*LEVELS)]
    speed: Annotated[int, BeforeValidator(read_squares)] = 6  # squares
    athletics: Modifier
    endurance: Modifier
    acrobatics: Modifier
    totals: Annotated[dict[str, Modifier], BeforeValidator(_known_skills_4e)] = dataclasses.field(
        default_factory=dict, hash=False
    )
    """Those of `OTHER_SKILLS_4E` that the sheet gave."""
    class_name: ClassName = ""
    trick: Trick = ""  # the player's own choice, in place of the one that their class brings
    trick_name: TrickName = ""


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

    system: ClassVar[str] = "5e"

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
    speed_feet: Annotated[int, BeforeValidator(read_feet)] | None = None
    """The walking speed. Without one, the character runs at `USUAL_FEET`."""
    fly_feet: Annotated[int, BeforeValidator(read_feet)] | None = None
    flying: bool = False  # they race at the greater of their two speeds
    class_name: ClassName = ""  # the one with the most levels
    trick: Trick = ""  # the player's own choice, in place of the one that their class brings
    trick_name: TrickName = ""

    @classmethod
    def _as_fields(cls, data: dict[str, Any]) -> dict[str, Any]:
        keys = known_keys(data, [*(field.name for field in dataclasses.fields(cls)), "speed"])
        if "speed" not in keys:
            return keys
        if "speed_feet" in keys:
            raise BadInput("The speed is given twice, as speed and as speed_feet. Keep one.")
        try:
            feet = feet_from_squares(keys.pop("speed"))
        except BadInput as error:
            raise BadKey("speed", error) from None
        return keys | {"speed_feet": feet}

    @property
    def speed(self) -> int:
        """In squares, rounded down."""
        return max(self.speed_feet or USUAL_FEET, (self.fly_feet or 0) * self.flying) // FEET_PER_SQUARE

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
CHARACTER_TYPES: dict[str, type[Character]] = {kind.system: kind for kind in (Character5e, Character4e)}


def system_of(keys: Iterable[str]) -> str:
    """The system of a race file's runner: one with `abilities` is a 5e character."""
    return "5e" if "abilities" in map(fold, keys) else "4e"


def speed_text(character: Character) -> str:
    """The speed for people to read, which says when it is assumed."""
    if isinstance(character, Character4e):
        return f"speed {character.speed} ({character.speed * FEET_PER_SQUARE} ft)"
    return f"speed {character.speed_feet} ft" if character.speed_feet else f"speed {USUAL_FEET} ft (assumed)"
