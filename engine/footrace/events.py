"""What happens in a foot race."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import Die
from engine.events import Event
from engine.footrace.arithmetic import HURDLE_DC, check_total
from engine.footrace.state import Hurdle


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    die: Die
    modifier: int
    penalty: int
    speed_bonus: int = 0
    tailwind: int = 0

    @property
    def total(self) -> int:
        bonus = self.modifier + self.speed_bonus + self.tailwind
        total: int = check_total(self.die.result, bonus, self.penalty)
        return total


class Jump(Struct, frozen=True, omit_defaults=True, gc=False):
    hurdle: Hurdle
    roll: Roll
    tripped: bool
    instead: str = ""  # the key of what they rolled with, if they lack the hurdle's own check


def veil(hurdle: Hurdle) -> Hurdle:
    return replace(hurdle, dc=HURDLE_DC) if hurdle.secret_dc else hurdle


class Ran(Event, frozen=True):
    """One runner's whole turn."""

    runner: str
    move: Roll
    yards: int
    endurance: Roll
    distance: int
    penalty: int
    jumps: tuple[Jump, ...] = ()
    pushed: bool = False
    was_winded: bool = False

    def veiled(self) -> Self:
        if not any(jump.hurdle.secret_dc for jump in self.jumps):
            return self
        return replace(self, jumps=tuple(replace(jump, hurdle=veil(jump.hurdle)) for jump in self.jumps))


class HurdleChanged(Event, frozen=True):
    """A hurdle dropped (no `old`), moved, or cleared (no `new`)."""

    old: Hurdle | None = None
    new: Hurdle | None = None

    def veiled(self) -> Self | None:
        old, new = (veil(h) if h and not h.hidden else None for h in (self.old, self.new))
        return replace(self, old=old, new=new) if old or new else None


FootRaceEvent = Ran | HurdleChanged
