"""What happens in a foot race."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import D20, Die
from engine.events import Event
from engine.footrace.arithmetic import check_total
from engine.footrace.moves import MOVES, PASS, PUSH, Stride
from engine.footrace.state import Hurdle


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    die: Die | None  # None if it was not rolled, and counts as a 20
    modifier: int
    penalty: int
    speed_bonus: int = 0
    tailwind: int = 0

    @property
    def face(self) -> int:
        return self.die.result if self.die else D20

    @property
    def total(self) -> int:
        bonus = self.modifier + self.speed_bonus + self.tailwind
        total: int = check_total(self.face, bonus, self.penalty)
        return total


class Jump(Struct, frozen=True, omit_defaults=True, gc=False):
    hurdle: Hurdle
    roll: Roll
    tripped: bool
    instead: str = ""  # the key of what they rolled with, if they lack the hurdle's own check
    skill: str = ""  # which of the hurdle's checks they took, if not the first
    by_mount: bool = False


class Ran(Event, frozen=True):
    """One runner's whole turn."""

    runner: str
    move: Roll
    yards: int
    endurance: Roll
    distance: int
    penalty: int
    jumps: tuple[Jump, ...] = ()
    was_winded: bool = False
    choice: str = PASS.key  # a key of MOVES
    gamble: Die | None = None  # the plain d20 of a move with two strides
    cleared: tuple[Hurdle, ...] = ()  # passed with no roll
    friend: str = ""  # whom they helped
    given: int = 0  # of `yards`, to the friend

    @property
    def pushed(self) -> bool:
        return self.choice == PUSH.key

    @property
    def stride(self) -> Stride:
        return MOVES[self.choice].stride_on(self.gamble.result if self.gamble else D20)

    def veiled(self) -> Self:
        if not (self.cleared or any(jump.hurdle.secret_dc for jump in self.jumps)):
            return self
        jumps = tuple(replace(jump, hurdle=jump.hurdle.veiled()) for jump in self.jumps)
        return replace(self, jumps=jumps, cleared=tuple(h.veiled() for h in self.cleared if not h.hidden))


class HurdleChanged(Event, frozen=True):
    """A hurdle dropped (no `old`), moved, or cleared (no `new`)."""

    old: Hurdle | None = None
    new: Hurdle | None = None

    def veiled(self) -> Self | None:
        old, new = (h.veiled() if h and not h.hidden else None for h in (self.old, self.new))
        return replace(self, old=old, new=new) if old or new else None


class Affected(Event, frozen=True):
    """What a stunt or a ruling did to a runner."""

    runner: str
    effect: str  # its kind
    yards: int = 0  # that it moved them


class Mounted(Event, frozen=True):
    runner: str = ""  # or else the whole field
    riding: bool = True


FootRaceEvent = Ran | HurdleChanged | Affected | Mounted
