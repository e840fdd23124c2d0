"""A D&D Beyond character's walking speed."""

import re

from bot.sheets.beyond.defences import HEAVY, SHIELD, worn_armour
from bot.sheets.beyond.modifiers import Modifiers
from bot.sheets.characters import armour_slowing
from bot.sheets.sheet import named
from bot.sheets.tree import Node

WALKING = 1  # a `movementId`
VARIANT_ENCUMBRANCE = 3  # under which armour asks for no Strength
_UNLESS_HEAVY = re.compile(r"(n.t|not|no|unless)\b.{0,30}heavy armou?r", re.IGNORECASE)


def walking_speed(document: Node, granted: Modifiers, strength: int) -> float | None:
    for custom in document["customSpeeds"].each():
        if custom["movementId"].whole() == WALKING and custom["distance"]:
            return custom["distance"].number()
    worn = worn_armour(document)

    def amounts(kind: str, *subjects: str) -> list[int]:
        modifiers = (modifier for subject in subjects for modifier in granted.of(kind, subject))
        return [granted.amount(each) for each in modifiers if _applies(each, worn, granted)]

    base = max([document["race.weightSpeeds.normal.walk"].whole(), *amounts("set", "innate-speed-walking")])
    if not base:
        return None
    speed = base + sum(amounts("bonus", "speed", "speed-walking", *["unarmored-movement"] * (not worn)))
    if not (
        granted.of("ignore", "heavy-armor-speed-reduction")
        or document["preferences.encumbranceType"].whole() == VARIANT_ENCUMBRANCE
    ):
        needs = (
            item["strengthRequirement"].whole() for item in worn if item["armorTypeId"].whole() != SHIELD
        )
        speed -= armour_slowing(max(needs, default=0), strength, granted.notes)
    return max([speed, *amounts("set", "speed", "speed-walking")])


def _applies(modifier: Node, worn: list[Node], granted: Modifiers) -> bool:
    condition = modifier["restriction"].text().strip()[:300]
    if _UNLESS_HEAVY.search(condition):
        return not any(item["armorTypeId"].whole() == HEAVY for item in worn)
    if condition and "already higher" not in condition:
        granted.notes.leave_out(f"A change of speed has a condition: {named(condition)}.")
        return False
    return True
