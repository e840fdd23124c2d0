"""What a runner can choose to do with a turn, as data. Play, the solver and the sampler all read it.

A turn goes the same way whichever is chosen:

1. The penalty returns to its starting value and being winded ends, if the move `rests`. Its `cost` is added.
2. The move's die is rolled. A plain d20 then picks the stride, if the move has two.
3. `yards_moved` gives the distance, of which one who `helps` gives a share to a friend.
4. Endurance is rolled, and then each hurdle passed, unless the stride `clears` them.
"""

from typing import Any, NamedTuple

from engine.dice import D20
from engine.footrace.arithmetic import PUSH_COST, N, at_least

TRICK = "trick"  # the option that stands for whichever trick a runner has


class Stride(NamedTuple):
    """How a move's total becomes yards."""

    halves: int = 2  # the total is multiplied by half of this
    halved: bool = False  # as if winded, and only once if they are that too
    extra: int = 0  # yards added last
    clears: bool = False  # the hurdles passed need no roll


class Move(NamedTuple):
    key: str
    name: str
    stride: Stride = Stride()
    missed: Stride | None = None  # taken instead if a plain d20 comes to less than `needs`
    needs: int = 1
    face: int | None = None  # what the move's die counts as, if it is not rolled
    cost: int = 0
    rests: bool = False
    helps: bool = False
    is_trick: bool = False  # so it is used up
    needs_breath: bool = False  # so it is barred while winded, and after a trip

    @property
    def option(self) -> str:
        """Its id among a decision's options."""
        return TRICK if self.is_trick else self.key

    def stride_on(self, plain_d20: int) -> Stride:
        return self.missed if self.missed and plain_d20 < self.needs else self.stride

    def strides(self) -> list[tuple[float, Stride]]:
        """Each stride that it can come to, after its chance."""
        rolled = [self.stride_on(face) for face in range(1, D20 + 1)]
        return [(rolled.count(stride) / D20, stride) for stride in dict.fromkeys(rolled)]

    def faces(self) -> range:
        """What its die can come to, each as likely as the next."""
        return range(self.face, self.face + 1) if self.face else range(1, D20 + 1)


PASS = Move("pass", "Pass")
PUSH = Move("push", "Push", Stride(halves=3), cost=PUSH_COST, needs_breath=True)
HELP = Move("help", "Help", helps=True)
TRICKS = {
    move.key: move
    for move in (
        Move("burst", "Burst", Stride(halves=4), is_trick=True),
        Move("blink", "Blink", Stride(clears=True), face=D20, is_trick=True),
        Move("second-wind", "Second wind", Stride(halves=3), rests=True, is_trick=True),
        Move("shortcut", "Shortcut", Stride(extra=25, clears=True), Stride(halved=True), 11, is_trick=True),
    )
}
MOVES = {move.key: move for move in (PASS, PUSH, HELP, *TRICKS.values())}


def is_open(move: Move, *, first_round: Any, short_of_breath: Any, has_trick: Any) -> Any:
    """Whether a runner may choose it. `short_of_breath` is winded or just tripped. Any may be an array."""
    barred = first_round & (move != PASS) | short_of_breath & move.needs_breath
    return (barred == 0) & (has_trick | (not move.is_trick))


def yards_moved(total: N, stride: Stride, *, winded: bool | N, jog: int) -> N:
    multiplied = at_least(total, 0) * stride.halves // 2
    yards: N = at_least(multiplied // (1 + (winded | stride.halved)), jog) + stride.extra
    return yards


def yards_given(yards: N, room: N) -> N:
    """A helper's gift: half their move, or the `room` between their friend and where they began the round."""
    given: N = -at_least(-(yards // 2), -room)
    return given
