"""All that one runner's remaining race depends on, and how its results rank."""

from typing import NamedTuple, Self

from engine.footrace.arithmetic import N, finish_order
from engine.footrace.moves import PASS, Move
from engine.footrace.state import GOALS, OnFoot, Runner
from engine.state import LAST_ROUND

_YARDS = 4 * GOALS[1]  # twice any distance, the run past the goal included


class HurdleAhead(NamedTuple):
    yard: int
    bonus: int  # the runner's, before their penalty
    dc: int


class Situation(NamedTuple):
    """A runner before their next turn. Runners in equal situations share one calculation."""

    goal: int
    jog: int
    move_bonus: int
    endurance_bonus: int
    starting_penalty: int
    hurdles: tuple[HurdleAhead, ...]
    moves: tuple[Move, ...]  # those that they have left, the most cautious first
    plan: tuple[int, ...]  # for each of those, how near the goal they make it. They make the last they can
    round: int  # of that turn
    round_start: int
    distance: int
    penalty: int
    winded: bool
    tripped: bool

    @classmethod
    def of(cls, race: OnFoot, runner: Runner) -> Self:
        has_run, ahead = runner.last_round >= race.round, race.hurdles_ahead(runner)
        kinds = {(each.skills, each.tailwind): each for each in ahead}  # a long course has many of each
        bonuses = {kind: race.hurdle_bonus(runner, hurdle) for kind, hurdle in kinds.items()}
        return cls(
            goal=race.goal,
            jog=race.jog,
            move_bonus=race.move_bonus(runner),
            endurance_bonus=race.endurance_bonus(runner),
            starting_penalty=runner.athlete.starting_penalty,
            hurdles=tuple(HurdleAhead(h.yard, bonuses[h.skills, h.tailwind], h.dc) for h in ahead),
            moves=runner.repertoire,
            plan=tuple(map(runner.within, runner.repertoire)),
            round=race.round + has_run,
            round_start=runner.distance if has_run else runner.round_start,
            distance=runner.distance,
            penalty=runner.penalty,
            winded=runner.winded,
            tripped=runner.tripped,
        )

    @property
    def turns_left(self) -> int:
        return LAST_ROUND + 1 - self.round

    def at_a_steady_pace(self) -> Self:
        """The same runner, if they only ever pass."""
        return self._replace(moves=(PASS,), plan=(self.goal,))


def finish_rank(round_number: int | N, round_start: int | N, distance: N) -> N:
    """A finish as one number, lowest first."""
    first, second, third = finish_order(round_number, round_start, distance)
    rank: N = (first * _YARDS + second) * _YARDS + third
    return rank


def spent_rank(distance: N) -> N:
    """Whoever stops short ranks after every finisher, by distance."""
    rank: N = finish_rank(LAST_ROUND + 1, 0, distance)
    return rank
