"""A D&D Beyond character's walking and flying speeds."""

import re

from bot.sheets.beyond.defences import HEAVY, MEDIUM, SHIELD, worn_armour
from bot.sheets.beyond.modifiers import Modifiers
from bot.sheets.characters import Speeds, armour_slowing
from bot.sheets.sheet import named
from bot.sheets.tree import Node

MOVEMENT_IDS = {"walking": 1, "flying": 4}
VARIANT_ENCUMBRANCE = 3  # under which armour asks for no Strength
_UNLESS_HEAVY = re.compile(r"(n.t|not|no|unless)\b.{0,30}heavy armou?r", re.IGNORECASE)
_ALWAYS = re.compile(r"already higher|^\W*hover|equal to your (walking )?speed\W*$", re.IGNORECASE)


def speeds(document: Node, granted: Modifiers, strength: int) -> Speeds:
    movement = _Movement(document, granted, strength)
    walking = movement.speed("walking", document["race.weightSpeeds.normal.walk"])
    flying = movement.speed("flying", document["race.weightSpeeds.normal.fly"]) or 0
    # A flying speed that is granted without a number is the walking speed.
    granting = movement.modifiers("set", "innate-speed-flying", "speed-flying")
    if movement.custom("flying") is None and any(not each["value"].given for each in granting):
        flying = max(flying, walking or 0)
    return Speeds(walking, flying)


class _Movement:
    def __init__(self, document: Node, granted: Modifiers, strength: int) -> None:
        self._document, self._granted, self._strength = document, granted, strength
        self._worn = worn_armour(document)

    def custom(self, mode: str) -> float | None:
        customs = self._document["customSpeeds"].each()
        typed = (each["distance"] for each in customs if each["movementId"].whole() == MOVEMENT_IDS[mode])
        return next((distance.number() for distance in typed if distance.given), None)

    def speed(self, mode: str, of_species: Node) -> float | None:
        if (custom := self.custom(mode)) is not None:
            return custom
        speed = max([of_species.whole(), *self._amounts("set", f"innate-speed-{mode}")])
        if speed:
            unarmoured = ["unarmored-movement"] * (not self._worn)
            speed += sum(self._amounts("bonus", "speed", f"speed-{mode}", *unarmoured)) - self._slowing()
        elif not of_species.given:
            return None
        return max([speed, *self._amounts("set", f"speed-{mode}", *["speed"] * (mode == "walking"))])

    def modifiers(self, kind: str, *subjects: str) -> list[Node]:
        every = (modifier for subject in subjects for modifier in self._granted.of(kind, subject))
        return list(filter(self._applies, every))

    def _amounts(self, kind: str, *subjects: str) -> list[int]:
        return list(map(self._granted.amount, self.modifiers(kind, *subjects)))

    def _slowing(self) -> int:
        if (
            self._granted.of("ignore", "heavy-armor-speed-reduction")
            or self._document["preferences.encumbranceType"].whole() == VARIANT_ENCUMBRANCE
        ):
            return 0
        suits = (item for item in self._worn if item["armorTypeId"].whole() != SHIELD)
        needed = max((suit["strengthRequirement"].whole() for suit in suits), default=0)
        return armour_slowing(needed, self._strength, self._granted.notes)

    def _applies(self, modifier: Node) -> bool:
        condition = modifier["restriction"].text().strip()[:300]
        if _UNLESS_HEAVY.search(condition):
            barred = (MEDIUM, HEAVY) if "medium" in condition.casefold() else (HEAVY,)
            return not any(item["armorTypeId"].whole() in barred for item in self._worn)
        if condition and not _ALWAYS.search(condition):
            self._granted.notes.leave_out(f"A change of speed has a condition: {named(condition)}.")
            return False
        return True
