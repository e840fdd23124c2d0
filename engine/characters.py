"""The numbers that a race needs from a character sheet, for each system."""

import dataclasses
from collections.abc import Collection, Iterable
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import AfterValidator, BeforeValidator
from pydantic.dataclasses import dataclass

from engine.checks import ABILITY_NAMES, SKILLS, Check, checks_by_key, read_ability
from engine.errors import BadInput, quoted
from engine.input.classes import read_classes
from engine.input.names import Name, clean_name
from engine.input.numbers import between
from engine.input.speeds import (
    FEET_PER_SQUARE,
    SPEEDS_IN_FEET,
    feet_from_squares,
    read_feet,
    read_flying_feet,
    read_squares,
    stated_feet,
    walking_and_flying,
)
from engine.input.speeds import SPEEDS as SPEEDS
from engine.input.validation import LAZY, BadKey, Typed, changed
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
OTHER_MOVES = ("push", "pass", "help")  # whose buttons stand beside a trick's


def _trick_name(typed: str) -> str:
    name = typed and clean_name(typed)
    if fold(name) in OTHER_MOVES:
        raise BadInput(f"{quoted(name)} is another button's name. Call the trick something else.")
    return name


Modifier = Annotated[int, between(*MODIFIERS)]
AbilityModifier = Annotated[int, between(*ABILITY_MODIFIERS)]
Skill = Annotated[str, one_of("skill", SKILLS)]
Ability = Annotated[str, BeforeValidator(read_ability)]
Trick = Annotated[str, BeforeValidator(lambda word: word and known_word("trick", word, TRICKS))]
TrickName = Annotated[str, AfterValidator(_trick_name)]
ClassName = Annotated[str, AfterValidator(lambda text: text and read_classes(text).main)]


def _known_fields(kind: Any, data: dict[str, Any], *more: str) -> dict[str, Any]:
    """Matches typed keys to a character's fields. `class` is a word that Python keeps for itself."""
    keys = known_keys(data, [*(field.name for field in dataclasses.fields(kind)), "class", *more])
    if "class" in keys:
        if "class_name" in keys:
            raise BadInput("The class is given twice, as class and as class_name. Keep one.")
        keys["class_name"] = keys.pop("class")
    return keys


def _keyed_by(kind: str, known: Collection[str]) -> BeforeValidator:
    return BeforeValidator(lambda given: known_keys(given, known, kind) if isinstance(given, dict) else given)


Totals4e = Annotated[dict[str, Modifier], _keyed_by("skill", OTHER_SKILLS_4E)]
Totals5e = Annotated[dict[str, Modifier], _keyed_by("check", [*checks_by_key(), "initiative"])]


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
    totals: Totals4e = dataclasses.field(default_factory=dict, hash=False)
    """Those of `OTHER_SKILLS_4E` that the sheet gave."""
    class_name: ClassName = ""
    trick: Trick = ""  # the player's own choice, in place of the one that their class brings
    trick_name: TrickName = ""

    @classmethod
    def _as_fields(cls, data: dict[str, Any]) -> dict[str, Any]:
        return _known_fields(cls, data)


def _all_six(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    modifiers = {read_ability(name): modifier for name, modifier in given.items()}
    if len(modifiers) < len(given):
        raise BadInput(f"An ability is given twice in {quoted(', '.join(given))}. Keep one.")
    return {ability: modifiers.get(ability, 0) for ability in ABILITY_NAMES}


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
    totals: Totals5e = dataclasses.field(default_factory=dict)
    ac: Annotated[int, between(*ARMOUR_CLASSES)] = 13
    hp: Annotated[int, between(*HIT_POINTS)] = 20
    bard_level: Annotated[int, between(*BARD_LEVELS)] = 0
    speed_feet: Annotated[int, BeforeValidator(read_feet)] | None = None
    """The walking speed. Without one, the character runs at `USUAL_FEET`."""
    fly_feet: Annotated[int, BeforeValidator(read_flying_feet)] | None = None
    flying: bool = False  # they race at the greater of their two speeds
    class_name: ClassName = ""  # the one with the most levels
    trick: Trick = ""  # the player's own choice, in place of the one that their class brings
    trick_name: TrickName = ""

    @classmethod
    def _as_fields(cls, data: dict[str, Any]) -> dict[str, Any]:
        keys = _known_fields(cls, data, "speed")
        if "speed" not in keys:
            return keys
        if "speed_feet" in keys:
            raise BadInput("The speed is given twice, as speed and as speed_feet. Keep one.")
        try:
            walking, flying = walking_and_flying(str(keys.pop("speed")))
            speeds = {"fly_feet": stated_feet(flying, FEET_PER_SQUARE) or flying} if flying else {}
            if walking or not flying:
                speeds["speed_feet"] = feet_from_squares(walking)
        except BadInput as error:
            raise BadKey("speed", error) from None
        return speeds | keys

    @property
    def walking_feet(self) -> int:
        return self.speed_feet or USUAL_FEET

    @property
    def is_faster_flying(self) -> bool:
        return (self.fly_feet or 0) > self.walking_feet

    @property
    def racing_feet(self) -> int:
        return min(max(self.walking_feet, (self.fly_feet or 0) * self.flying), SPEEDS_IN_FEET[1])

    @property
    def speed(self) -> int:
        """In squares, rounded down."""
        return self.racing_feet // FEET_PER_SQUARE

    def modifier(self, check: Check) -> int:
        if self.totals and check.key in self.totals:
            return self.totals[check.key]
        return self.abilities[check.ability] + self.training(check) * self.proficiency

    def training(self, check: Check) -> int:
        """How many times proficiency counts in this skill or save."""
        if check.save:
            return int(check.ability in self.saves)
        return 2 if check.skill in self.expertise else int(check.skill in self.skills)

    @property
    def initiative_modifier(self) -> int:
        derived = self.abilities["dex"] if self.initiative is None else self.initiative
        return self.totals.get("initiative", derived)


Character = Character4e | Character5e
CHARACTER_TYPES: dict[str, type[Character]] = {kind.system: kind for kind in (Character5e, Character4e)}
C = TypeVar("C", bound=Character)


def at_best_speed(character: C) -> C:
    """The character as an NPC or a mount, which races at the greater of its walking and flying speeds."""
    flies = isinstance(character, Character5e) and character.is_faster_flying
    return changed(character, flying=True) if flies else character


def with_choices_of(old: Character, new: C) -> C:
    """New numbers with what a player chose for the old ones, which no sheet or form holds."""
    choices: dict[str, object] = {} if new.trick else {"trick": old.trick, "trick_name": old.trick_name}
    if isinstance(old, Character5e) and isinstance(new, Character5e) and old.fly_feet and new.fly_feet:
        choices["flying"] = old.flying
    return changed(new, **choices)


def system_of(keys: Iterable[str]) -> str:
    """The system of a race file's runner: one with `abilities` is a 5e character."""
    return "5e" if "abilities" in map(fold, keys) else "4e"


def systems_text(systems: Iterable[str]) -> str:
    return " or ".join(SYSTEMS[system] for system in systems)


def speed_text(character: Character) -> str:
    """The speed for people to read, which says when it is assumed."""
    if isinstance(character, Character4e):
        return f"speed {character.speed} ({character.speed * FEET_PER_SQUARE} ft)"
    walking, assumed = f"{character.walking_feet} ft", ["assumed"] * (not character.speed_feet)
    if character.flying and character.is_faster_flying:
        limit = "the most that a race allows; " * (character.racing_feet != character.fly_feet)
        return f"flying speed {character.racing_feet} ft ({limit}walks {', '.join([walking, *assumed])})"
    notes = assumed + [f"can fly {character.fly_feet} ft"] * bool(character.fly_feet)
    return f"speed {walking}" + f" ({'; '.join(notes)})" * bool(notes)
