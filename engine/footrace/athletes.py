"""A character of either system, on foot or mounted, as the numbers that a foot race asks for."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from engine import skills
from engine.characters import Character, Character4e, Character5e
from engine.footrace import tricks
from engine.footrace.arithmetic import BASE_SPEED
from engine.skills import RUNNING_SKILLS

STEERING = "animal_handling"


class HurdleCheck(NamedTuple):
    """How an athlete meets a hurdle."""

    modifier: int
    skill: str  # the best of those that it offers
    rolled_with: str  # that skill, the nearest that they have, or UNTRAINED
    by_mount: bool


class Athlete(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The numbers are taken from the sheet once, so the GM can adjust them whatever the system."""

    name: str
    level: int  # 0 for a 5e character, whose totals hold no half level
    speed: int  # in squares
    athletics: int
    endurance: int
    acrobatics: int
    sheet_5e: Character5e | None = None
    mount: "Athlete | None" = None
    # The rest of a 4e character.
    totals: dict[str, int] = {}
    class_name: str = ""
    trick: str = ""
    trick_name: str = ""

    @classmethod
    def of(cls, character: Character) -> Self:
        if isinstance(character, Character4e):
            return msgspec.convert(character, cls, from_attributes=True)
        numbers = {skill: skills.modifier_5e(character, skill) for skill in RUNNING_SKILLS}
        return cls(name=character.name, level=0, speed=character.speed, sheet_5e=character, **numbers)  # type: ignore[arg-type]

    @property
    def character(self) -> Character:
        return self.sheet_5e or msgspec.convert(self, Character4e, from_attributes=True)

    @property
    def mover(self) -> "Athlete":
        """Whose speed and Endurance count: the mount's, if there is one."""
        return self.mount or self

    @property
    def starting_penalty(self) -> int:
        return self.mover.level // 2

    @property
    def speed_bonus(self) -> int:
        return 2 * (self.mover.speed - BASE_SPEED)

    @property
    def move_skill(self) -> str:
        return STEERING if self.mount and self.sheet_5e else "athletics"

    @property
    def move_modifier(self) -> int:
        """A 4e rider's half level comes off here, as a rider has no starting penalty."""
        return self.modifier(self.move_skill) - (self.level // 2 if self.mount else 0)

    @property
    def move_bonus(self) -> int:
        return self.move_modifier + self.speed_bonus

    @property
    def chosen_trick(self) -> tuple[str, str]:
        """The trick that their player picked and the name that they gave it. Either may be empty."""
        holder = self.sheet_5e or self
        return holder.trick, holder.trick_name

    @property
    def natural_trick(self) -> str:
        sheet = self.sheet_5e
        return (
            tricks.trick_5e(sheet.class_name, sheet.abilities) if sheet else tricks.trick_4e(self.class_name)
        )

    def rolls_with(self, skill: str) -> str:
        """The key of the number that they roll for a check: its own, the nearest they have, or UNTRAINED."""
        return skills.key_5e(skill) if self.sheet_5e else skills.key_4e(skill, self.totals)

    def modifier(self, skill: str) -> int:
        """Their own, whether or not they are mounted."""
        key = self.rolls_with(skill)
        if key in RUNNING_SKILLS:
            return int(getattr(self, key))
        if self.sheet_5e:
            return skills.modifier_5e(self.sheet_5e, key)
        return self.totals.get(key, self.level // 2)

    def best_check(self, offered: Iterable[str]) -> HurdleCheck:
        """The first of their best. A mount makes the physical checks, and all of a 4e rider's."""

        def check(skill: str) -> HurdleCheck:
            roller = self if self.sheet_5e and not skills.is_physical(skill) else self.mover
            return HurdleCheck(roller.modifier(skill), skill, roller.rolls_with(skill), roller is not self)

        return max(map(check, offered), key=lambda each: each.modifier)
