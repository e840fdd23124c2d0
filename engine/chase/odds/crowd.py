"""Many imagined copies of some runners, taking their turns as arrays.

A copy's penalty and condition are one number, its *state*. With a choice and a die added, that is an index
into tables of what follows, which the functions that play uses have filled.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from engine.chase.odds.prospect import Ahead, Plan, Prospect
from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import PASS, PUSH, yards_moved
from engine.odds.budget import SAMPLING_SEED
from engine.odds.comparison import Bools, Ints

LEVEL = rule.PUSH_COST
Trial = tuple[Prospect, Plan]

_MOST_LEVELS_BELOW = 32
_FAR = int(np.iinfo(np.int16).max)
_NO_HURDLE = Ahead(_FAR, 0, 0)
_OPENING_WITHIN: dict[bool | None, int] = {True: _FAR, False: -1}
# The parts of an index. The die's face is below them all.
_LEVEL_BIT = 8
_WOULD_PUSH, _TRIPPED, _WINDED, _A_LEVEL = (1 << bit for bit in range(5, _LEVEL_BIT + 1))


class Crowd:
    """Each array is by copy. At first that is by trial and then sample."""

    def __init__(self, trials: Sequence[Trial], samples: int) -> None:
        self.goal, self.samples, self.rolls = trials[0][0].terms.goal, samples, 0
        starts = self._lay_tables(list(dict.fromkeys(prospect for prospect, _ in trials)))
        self.states, self._hurdles = np.array([starts[p] for p, _ in trials], self._index).T.repeat(
            samples, 1
        )
        rows = [(p.distance, within, _OPENING_WITHIN.get(first, within)) for p, (within, first) in trials]
        self.distances, self._plans, self._within = (
            np.minimum(rows, _FAR).astype(np.int16).T.repeat(samples, 1)
        )
        self._next_yards = self._hurdle_yards.take(self._hurdles)

    def _lay_tables(self, prospects: list[Prospect]) -> dict[Prospect, tuple[int, int]]:
        """Puts all their tables and hurdles end to end, and returns the state and hurdle that each is at."""
        starts, moves, following, spent = {}, [], [], []
        penalties: list[int] = []
        hurdles: list[Ahead] = []
        for each in prospects:
            # A table begins below the penalty, so that it serves the runner's later turns too.
            terms, level = each.terms, each.penalty // LEVEL % _MOST_LEVELS_BELOW
            least = each.penalty - LEVEL * level
            last, first = level + levels_of(each), len(penalties) * _A_LEVEL
            own = _tables(terms.move_bonus - least, terms.endurance - least, terms.jog, last)
            moves.append(own[0])
            following.append(own[1] + first)
            penalties += range(least, least + LEVEL * last + 1, LEVEL)
            spent += [False] * last + [not terms.jog]
            condition = _WINDED if each.winded else 0 if each.may_push else _TRIPPED
            starts[each] = first + level * _A_LEVEL + condition, len(hurdles)
            hurdles += (*each.hurdles, _NO_HURDLE)
        self._index = np.int16 if len(penalties) * _A_LEVEL <= _FAR else np.int32  # the smaller is quicker
        self._moves, self._following = np.concatenate(moves), np.concatenate(following, dtype=self._index)
        self._penalties, self._spent = np.array(penalties, np.int16), np.array(spent)
        self._hurdle_yards, self._hurdle_modifiers, self._dcs = np.array(hurdles, np.int16).T.copy()
        return starts

    @cached_property
    def _dice(self) -> np.random.Generator:
        return np.random.default_rng(SAMPLING_SEED)

    def take_turn(self) -> None:
        """Nobody stops at the goal. `distances` is a new array afterwards."""
        would_push = rule.is_within(self.distances, self.goal, self._within)
        chosen = self.states + would_push * self._index(_WOULD_PUSH)
        self._within = self._plans
        self.distances = self.distances + self._moves.take(chosen + self._roll(), mode="wrap")
        self.states = self._following.take(chosen + self._roll(), mode="wrap")
        (jumping,) = (self._next_yards < self.distances).nonzero()
        while len(jumping):
            jumping = self._jump(jumping)

    def spent(self) -> Bools:
        return np.asarray(self._spent.take(self.states >> _LEVEL_BIT))

    def keep(self, kept: Bools) -> None:
        """Drops the other copies."""
        self.states, self.distances = self.states[kept], self.distances[kept]
        self._hurdles, self._next_yards = self._hurdles[kept], self._next_yards[kept]
        self._plans = self._within = self._plans[kept]

    def _jump(self, jumping: Ints) -> Ints:
        """Has these copies roll for their next hurdle. Returns those who have passed another."""
        met, states = self._hurdles[jumping].astype(np.intp), self.states[jumping]
        penalties = self._penalties.take(states >> _LEVEL_BIT)
        total = rule.check_total(self._roll_for_hurdles(jumping, met), self._hurdle_modifiers[met], penalties)
        fallen = jumping[rule.trips(total, self._dcs[met]).nonzero()]
        self.distances[fallen] = self._next_yards[fallen]
        self.states[fallen] |= _TRIPPED
        self._hurdles[jumping] = following = met + 1
        self._next_yards[jumping] = yards = self._hurdle_yards[following]
        passed: Ints = jumping[yards < self.distances[jumping]]
        return passed

    def _roll(self) -> Ints:
        """A d20 for each copy."""
        self.rolls += len(self.states)
        return self._dice.integers(1, D20 + 1, len(self.states), np.int16)

    def _roll_for_hurdles(self, copies: Ints, hurdles: Ints) -> Ints:
        self.rolls += 3 * len(copies)  # picking these runners out costs more than their dice
        return self._dice.integers(1, D20 + 1, len(copies), np.int16)


@lru_cache(256)
def _tables(move_bonus: int, endurance: int, jog: int, last_level: int) -> tuple[Ints, Ints]:
    """By index: the yards moved on that face, and the state that follows an Endurance check on it."""
    level, winded, tripped, would_push, face = np.ogrid[: last_level + 1, :2, :2, :2, :_WOULD_PUSH]
    pushing = would_push * (1 - winded) * (1 - tripped)
    penalty = level * LEVEL + rule.PUSH_COST * pushing
    moving = rule.check_total(face, move_bonus, penalty)
    yards = np.where(pushing, *(yards_moved(moving, m.stride, winded=winded, jog=jog) for m in (PUSH, PASS)))
    total = rule.check_total(face, endurance, penalty)
    level = np.minimum((penalty + rule.TIRING_COST * rule.tires(total)) // LEVEL, last_level)
    following = level * _A_LEVEL + rule.is_winded(total) * _WINDED
    return yards.astype(np.int16).ravel(), following.astype(np.int32).ravel()


def levels_of(prospect: Prospect) -> int:
    """The levels short of spent. With a jog, those up to the first beyond which no roll gets any worse."""
    terms = prospect.terms
    best = max((terms.move_bonus, *(h.modifier - h.dc + 1 for h in prospect.hurdles if terms.jog)))
    return max(-((prospect.penalty - best - D20) // LEVEL), 0) + bool(terms.jog)
