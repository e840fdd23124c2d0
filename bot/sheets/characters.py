"""From a sheet's numbers to a checked character."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.sheets.sheet import Notes, named
from engine.characters import (
    ARMOUR_CLASSES,
    BARD_LEVELS,
    HIT_POINTS,
    MODIFIERS,
    USUAL_FEET,
    Character4e,
    Character5e,
)
from engine.checks import ABILITIES, SKILLS, Check, checks_by_key
from engine.input.classes import Classes
from engine.input.names import LONGEST_NAME, is_blank
from engine.input.speeds import FLYING_FEET, SPEEDS, SPEEDS_IN_FEET
from engine.input.validation import checked

ATHLETE_SKILLS = ("athletics", "endurance", "acrobatics")
ARMOUR_SLOWING = 10
KEPT_CHECKS = (
    *(Check(ability, skill) for skill, ability in SKILLS.items()),
    Check("con", "athletics"),
    *(Check(ability, save=save) for save in (True, False) for ability in ABILITIES),
)


class FifthEdition(Protocol):
    """A 5e or Tales of the Valiant sheet, totalled as its own program would."""

    modifiers: dict[str, int]
    proficiency: int

    def training(self, check: Check) -> float:
        """How many times proficiency counts in this skill or save."""

    def total(self, check: Check) -> float: ...

    def initiative(self) -> float: ...


class Speeds(NamedTuple):
    """In feet. A walking speed of 0 is a speed, and None is one that the file does not give."""

    walking: float | None = None
    flying: float | None = None


@dataclass(frozen=True)
class OtherNumbers:
    """What a sheet gives besides its checks. None stands for a number that the file does not give."""

    ac: float | None
    hp: float | None
    classes: Classes
    speeds: Speeds


def score_modifier(score: float) -> int:
    return math.floor((score - 10) / 2)


def proficiency_at(level: float) -> int:
    return math.floor((max(level, 1) + 7) / 4)


def share(proficiency: int, training: float, round_up: bool = False) -> int:
    return (math.ceil if round_up else math.floor)(proficiency * training)


def armour_slowing(needed: float, strength: float, notes: Notes) -> int:
    """The feet of speed lost to armour that needs more Strength than its wearer has."""
    if strength >= needed:
        return 0
    notes.doubt(f"Speed is {ARMOUR_SLOWING} feet less, as the armour needs Strength {needed:g}.")
    return ARMOUR_SLOWING


def allowed_squares(speed: float, notes: Notes) -> int:
    return _within("Speed", speed, SPEEDS, notes)


def leave_out_flying_4e(squares: float, notes: Notes) -> None:
    notes.leave_out(
        f"The flying speed of {squares:g} squares is not used. To race flying, correct the speed."
    )


def athlete(
    name: str, class_text: str, level: int, speed: float, skills: Mapping[str, float], notes: Notes
) -> Character4e:
    keys = {
        "name": _name(name, notes),
        "class": class_text,
        "level": level,
        "speed": allowed_squares(speed, notes),
    }
    totals = {skill: math.floor(total) for skill, total in skills.items()}
    racing = {skill: totals.pop(skill) for skill in ATHLETE_SKILLS}
    others = {skill: _within(skill.title(), total, MODIFIERS, notes) for skill, total in totals.items()}
    return checked(Character4e, keys | racing | {"totals": others})


def adventurer(name: str, sheet: FifthEdition, extras: OtherNumbers, notes: Notes) -> Character5e:
    """Keeps a total only where abilities and training do not give it, so that later edits take effect."""
    training = {skill: sheet.training(Check(ability, skill)) for skill, ability in SKILLS.items()}
    initiative = math.floor(sheet.initiative())
    keys = {
        "name": _name(name, notes),
        "abilities": sheet.modifiers,
        "proficiency": sheet.proficiency,
        "skills": [skill for skill in SKILLS if 1 <= training[skill] < 2],
        "expertise": [skill for skill in SKILLS if training[skill] >= 2],
        "saves": [ability for ability in ABILITIES if sheet.training(Check(ability, save=True)) >= 1],
        "initiative": None if initiative == sheet.modifiers["dex"] else initiative,
        **extra_keys(extras, notes),
    }
    derived = checked(Character5e, keys)
    totals = {check: math.floor(sheet.total(check)) for check in checks_by_key().values()}
    differing = [check for check, total in totals.items() if total != derived.modifier(check)]
    if unusual := next((check for check in differing if check not in KEPT_CHECKS), None):
        notes.leave_out(f"A skill with an unusual ability, such as {unusual}, gets no extra bonuses.")
    kept = {check.key: totals[check] for check in KEPT_CHECKS if check in differing}
    return checked(Character5e, keys | {"totals": kept})


def extra_keys(extras: OtherNumbers, notes: Notes) -> dict[str, object]:
    classes, (walking, flying) = extras.classes, extras.speeds
    keys: dict[str, object] = {
        "class": classes.main,
        "bard_level": _within("Bard level", classes.bard_level, BARD_LEVELS, notes),
    }
    if classes.is_guess:
        notes.doubt(
            f"Class: each one's level is not plain, so {named(classes.main)} is taken as the main one."
        )
    for key, label, number, limits in (
        ("ac", "AC", extras.ac, ARMOUR_CLASSES),
        ("hp", "Hit points", extras.hp, HIT_POINTS),
    ):
        if number:
            keys[key] = _within(label, number, limits, notes)
        else:
            notes.doubt(f"{label}: not in the file, so {getattr(Character5e, key)} is used in combat zones.")
    if walking is None:
        notes.doubt(f"Speed: not in the file, so {USUAL_FEET} feet is used.")
    else:
        keys["speed_feet"] = _within("Speed", walking, SPEEDS_IN_FEET, notes)
    if flying and flying > 0:
        keys["fly_feet"] = _within("Flying speed", flying, FLYING_FEET, notes)
    return keys


def _within(label: str, number: float, limits: tuple[int, int], notes: Notes) -> int:
    whole = math.floor(number)
    nearest = min(max(whole, limits[0]), limits[1])
    if nearest != whole:
        notes.doubt(f"{label}: the file gives {whole:,}, and the nearest that a race allows is {nearest:,}.")
    return nearest


def _name(text: str, notes: Notes) -> str:
    name = " ".join(text.split())
    if is_blank(name[:LONGEST_NAME]):
        notes.doubt("The character has no name in the file.")
        return "Unnamed"
    if len(name) > LONGEST_NAME:
        notes.leave_out(f"The name is cut to {LONGEST_NAME} characters.")
    return name[:LONGEST_NAME]
