"""Fillable PDF sheets, from D&D Beyond or Wizards, which hold finished totals."""

import re

from bot.sheets.characters import OtherNumbers, adventurer, proficiency_at, score_modifier, share
from bot.sheets.pdf.fields import INSTEAD, WIZARDS_2024, read_fields
from bot.sheets.sheet import Notes, Sheet, named
from engine.characters import HIGHEST_MODIFIER
from engine.checks import ABILITIES, ABILITY_NAMES, SKILLS, Check
from engine.errors import BadInput
from engine.input.speeds import MOST_LIKELY_SQUARES, stated_feet
from engine.input.words import fold

HIGHEST_USUAL_MODIFIER = 5
MARKS = {"": 0, "h": 0.5, "e": 2}  # any other mark is proficiency
_NUMBER = re.compile(r"\(?([+\-−–]?) ?(\d{1,4})(?!\d|[.,]\d|d\d| ?[+\-] ?\d)")
_SPEED = re.compile(r"\d+(?:[.,]\d+)? ?(?:ft|feet|foot|['’]|sq|met(?:re|er)s?|m\b)?")


def read_pdf(data: bytes) -> Sheet:
    layout, fields = read_fields(data)
    notes = Notes()
    sheet = _Sheet(fields, notes)
    if layout == WIZARDS_2024:
        notes.doubt("This sheet's fields have no names, so they are read by position. Compare them with it.")
    speed = _walking_speed(fields.get("speed", ""), notes)
    extras = OtherNumbers(sheet.number("ac"), sheet.number("hpmax"), sheet.bard_level, speed)
    character = adventurer(fields.get("charactername", ""), sheet, extras, notes)
    return Sheet(f"PDF ({layout})", (notes.on(character),))


class _Sheet:
    def __init__(self, fields: dict[str, str], notes: Notes) -> None:
        self._fields, self._notes = fields, notes
        if not any(fields.get(ability) or fields.get(f"{ability}mod") for ability in ABILITIES):
            raise BadInput(f"This sheet's abilities are blank. Fill it in and save it again. {INSTEAD}")
        self.modifiers = {ability: self._modifier(ability) for ability in ABILITIES}
        classes = fields.get("classlevel", "").casefold()
        level = self.number("level") or sum(map(int, re.findall(r"(?<!\d)\d\d?(?!\d)", classes)))
        self.bard_level = _bard_level(classes, level)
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
        return half if self.bard_level >= 2 and extra in (half, half + 5) else 0  # Alert adds 5

    def initiative(self) -> float:
        written = self.number("initiative")
        return self.modifiers["dex"] if written is None else written


def _bard_level(classes: str, level: int) -> int:
    """From `Bard 3 / Rogue 2`, `3 Bard / 2 Rogue`, `Level 3 Lore Bard`, or `Bard` with the level apart."""
    for part in re.split(r"[/;+&|]", classes):
        if bard := re.search(r"\bbard[eo]?(?![a-z])", part):
            after = re.search(r"\d\d?", part[bard.end() :])
            before = re.findall(r"\d\d?", part[: bard.start()])
            return int(after[0]) if after else int(before[-1]) if before else max(level, 1)
    return 0


def _walking_speed(text: str, notes: Notes) -> int | None:
    """From `25`, `9 m` or `30 ft. (Walking), 50 ft. (Flying)`."""
    parts = re.split(r"[;/\n\r]|,(?!\d ?m)", text.casefold())
    walking = [part for part in parts if "walk" in part]
    unlabelled = [part for part in parts if not re.match(r"\D*(fly|swim|climb|burrow)", part)]
    found = next(filter(None, map(_SPEED.search, walking + unlabelled)), None)
    if found and found[0].strip().isdecimal() and int(found[0]) <= MOST_LIKELY_SQUARES:
        notes.doubt(f"Speed: {named(text)} could be squares or metres, and is not used.")
        return None
    if found and len(_SPEED.findall(found.string)) > 1:
        notes.doubt(f"Speed: {named(text)} holds more than one number, and {found[0].strip()} is used.")
    return stated_feet(found[0], 1) if found else None
