"""Fillable PDF sheets, from D&D Beyond or Wizards, which hold finished totals."""

import re

from bot.sheets.characters import OtherNumbers, Speeds, adventurer, proficiency_at, score_modifier, share
from bot.sheets.pdf.fields import INSTEAD, WIZARDS_2024, read_fields
from bot.sheets.sheet import Notes, Sheet, named
from engine.characters import HIGHEST_MODIFIER
from engine.checks import ABILITIES, ABILITY_NAMES, SKILLS, Check
from engine.errors import BadInput
from engine.input.classes import read_classes
from engine.input.speeds import MOST_LIKELY_SQUARES, in_unit_of, speeds_by_mode, stated_feet
from engine.input.words import fold

HIGHEST_USUAL_MODIFIER = 5
MARKS = {"": 0, "h": 0.5, "e": 2}  # any other mark is proficiency
_NUMBER = re.compile(r"\(?([+\-−–]?) ?(\d{1,4})(?!\d|[.,]\d|d\d| ?[+\-] ?\d)")


def read_pdf(data: bytes) -> Sheet:
    layout, fields = read_fields(data)
    notes = Notes()
    sheet = _Sheet(fields, notes)
    if layout == WIZARDS_2024:
        notes.doubt("This sheet's fields have no names, so they are read by position. Compare them with it.")
    speeds = _speeds(fields.get("speed", ""), notes)
    extras = OtherNumbers(sheet.number("ac"), sheet.number("hpmax"), sheet.classes, speeds)
    character = adventurer(fields.get("charactername", ""), sheet, extras, notes)
    return Sheet(f"PDF ({layout})", (notes.on(character),))


class _Sheet:
    def __init__(self, fields: dict[str, str], notes: Notes) -> None:
        self._fields, self._notes = fields, notes
        if not any(fields.get(ability) or fields.get(f"{ability}mod") for ability in ABILITIES):
            raise BadInput(f"This sheet's abilities are blank. Fill it in and save it again. {INSTEAD}")
        self.modifiers = {ability: self._modifier(ability) for ability in ABILITIES}
        self.classes = read_classes(fields.get("classlevel", ""), fields.get("level", ""))
        level = self.classes.level
        stated = self.number("profbonus")
        if stated is None and not level:
            notes.doubt("Proficiency: not in the file, so +2 is used.")
        self.proficiency = proficiency_at(level) if stated is None else stated

    def number(self, key: str) -> int | None:
        """The number that a field begins with, as in `+2 (adv)`."""
        text = self._fields.get(key, "")
        if match := _NUMBER.match(text):
            return int(match[2]) * (1 if match[1] in ("", "+") else -1)
        if text.strip("-–— "):
            self._notes.doubt(f"The field {key} holds {named(text)}, which is not a number, and is not used.")
        return None

    def _modifier(self, ability: str) -> int:
        """Players put the score and the modifier in either box."""
        modifiers, scores = [], []
        for key in (f"{ability}mod", ability):
            if (number := self.number(key)) is not None:
                signed = not self._fields[key].lstrip("(")[0].isdigit()
                is_modifier = number <= (HIGHEST_MODIFIER if signed else HIGHEST_USUAL_MODIFIER)
                modifiers += [number] * is_modifier
                scores += [number] * (not is_modifier)
        both = sorted(modifiers + scores)
        if not both:
            self._notes.doubt(f"{ability.upper()}: not in the file, so +0 is used.")
            return 0
        if len(both) == 2 and score_modifier(both[1]) == both[0]:
            return both[0]
        modifier = modifiers[0] if modifiers else score_modifier(scores[0])
        if len(both) == 2:
            self._notes.doubt(f"{ability.upper()}: {both[1]} and {both[0]} disagree. {modifier:+} is used.")
        return modifier

    def _written(self, check: Check) -> int | None:
        """What the sheet adds to the ability's modifier for this skill or save."""
        if check.skill:
            usual = self._fields.get(f"{fold(check.skill)}mod", "").casefold()
            key, ability = fold(check.skill), usual if usual in ABILITIES else SKILLS[check.skill]
            ability = check.ability if check.key == check.skill else ability
        else:
            key, ability = f"st{ABILITY_NAMES[check.ability]}", check.ability
        total = self.number(key)
        return None if total is None else total - self.modifiers[ability]

    def training(self, check: Check) -> float:
        mark = self._fields.get(f"{fold(check.skill or check.ability)}prof")
        written = self._written(check) or 0
        # The 2024 sheet's marks are not read, and neither of Wizards' sheets has one for expertise.
        training = MARKS.get(mark.casefold(), 1) if mark is not None else int(written >= self.proficiency)
        return 2 if check.skill and training == 1 and written >= 2 * self.proficiency else training

    def total(self, check: Check) -> float:
        if not check.skill and not check.save:
            return self.modifiers[check.ability] + self._jack_of_all_trades()
        written = self._written(check)
        bonus = share(self.proficiency, self.training(check)) if written is None else written
        return self.modifiers[check.ability] + bonus

    def _jack_of_all_trades(self) -> int:
        """It helps plain checks only by the 2014 rules, under which it shows in the initiative too."""
        half = share(self.proficiency, 0.5)
        extra = self.initiative() - self.modifiers["dex"]
        return half if self.classes.bard_level >= 2 and extra in (half, half + 5) else 0  # Alert adds 5

    def initiative(self) -> float:
        written = self.number("initiative")
        return self.modifiers["dex"] if written is None else written


def _speeds(text: str, notes: Notes) -> Speeds:
    """From `25`, `9 m`, `50 fly / 25` or `30 ft. (Walking), 50 ft. (Flying)`."""
    speeds = speeds_by_mode(text)
    walking, *others = speeds.get("walk") or speeds.get("", [""])
    flying = in_unit_of(walking, speeds.get("fly", [""])[0])
    numbers = [int(each) for each in (walking, flying) if each.isdecimal()]
    if 0 < max(numbers, default=0) <= MOST_LIKELY_SQUARES:
        notes.doubt(f"Speed: {named(text)} could be squares or metres, and is not used.")
        return Speeds()
    if others:
        notes.doubt(f"Speed: {named(text)} holds more than one number, and {walking} is used.")
    return Speeds(stated_feet(walking, 1), stated_feet(flying, 1))
