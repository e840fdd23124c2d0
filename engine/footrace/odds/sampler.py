"""The sampler: many imagined copies of some runners, taking their turns as arrays."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import MOVES, PASS, Move, is_open, yards_given, yards_moved
from engine.footrace.odds.situation import HurdleAhead, Situation, finish_rank, spent_rank
from engine.footrace.odds.turn_table import FACES
from engine.odds.budget import SAMPLING_SEED
from engine.odds.comparison import Bools, Ints, Results, tally
from engine.state import LAST_ROUND

MOST_SAMPLES = 20_000
NUMBERS = {move: number for number, move in enumerate(MOVES.values())}  # how an array names a move

_NEVER = 30_000  # yards
_NO_HURDLE = HurdleAhead(_NEVER, 0, 0)
_MOST_TOTAL = 255  # more than a die, the greatest modifier, speed bonus and tailwind come to

# By a move's number, and `_STRIDE` then by the plain d20.
_COST, _RESTS, _HELPS, _IS_TRICK, _FACE = np.array(
    [(move.cost, move.rests, move.helps, move.is_trick, move.face or 0) for move in NUMBERS], np.int16
).T
_STRIDES = list(dict.fromkeys(stride for move in NUMBERS for _, stride in move.strides()))
_STRIDE = np.array([[_STRIDES.index(move.stride_on(face)) for face in range(D20 + 1)] for move in NUMBERS])
_CLEARS = np.array([stride.clears for stride in _STRIDES])

# Whether each move is open, by being in the first round, being short of breath and having a trick.
_FIRST_ROUND, _SHORT_OF_BREATH, _HAS_TRICK = np.indices((2, 2, 2)).reshape(3, -1) > 0
_OPEN = {
    move: is_open(move, first_round=_FIRST_ROUND, short_of_breath=_SHORT_OF_BREATH, has_trick=_HAS_TRICK)
    for move in NUMBERS
}

# Every roll is read from these. Each run of 20 has every face once, which makes an estimate steadier.
_DICE = (
    np.random.default_rng(SAMPLING_SEED).permuted(np.tile(FACES.astype(np.int8), (2**16, 1)), axis=1).ravel()
)
# A copy reads them at its own place, plus a shift for the round, plus one for what the roll is for.
_NEXT_ROUND, _NEXT_ROLL = 76_393, 30_011  # far from any multiple of each other
_MOST_SHIFT = 400_009
_ROUND_SHIFT = np.arange(LAST_ROUND + 2) * _NEXT_ROUND % _MOST_SHIFT
_MOVE_DIE, _PLAIN_DIE, _ENDURANCE_DIE, _HURDLE_DICE = range(4)


class Copies:
    """So many copies of each runner, on one course. Every array is by copy: `runner * samples + sample`.

    Runners given the same `luck` roll the same dice, so that their plans differ by merit and not by chance.
    """

    def __init__(self, runners: Sequence[Situation], samples: int, luck: Sequence[int] | None = None) -> None:
        def each_copy(values: Sequence[object], dtype: type = np.int16) -> np.ndarray:
            return np.array(values, dtype).repeat(samples, axis=0)

        self.goal, self._jog, self.samples = runners[0].goal, runners[0].jog, samples
        self.round = each_copy([each.round for each in runners], int)  # of their next turn
        self.distance = each_copy([each.distance for each in runners])
        self.penalty = each_copy([each.penalty for each in runners])
        self.winded = each_copy([each.winded for each in runners], bool)
        self.tripped = each_copy([each.tripped for each in runners], bool)
        self.has_trick = each_copy([any(move.is_trick for move in each.moves) for each in runners], bool)
        self._move_bonus = each_copy([each.move_bonus for each in runners])
        self._endurance_bonus = each_copy([each.endurance_bonus for each in runners])
        self._starting_penalty = each_copy([each.starting_penalty for each in runners])
        plans = [dict(zip(each.moves, each.plan, strict=True)) for each in runners]
        self._within = {
            move: each_copy([plan.get(move, -_NEVER) for plan in plans])
            for move in NUMBERS
            if move != PASS and any(move in plan for plan in plans)
        }
        firsts = MOST_SAMPLES * np.array(range(len(runners)) if luck is None else luck)
        self._dice = np.add.outer(firsts, np.arange(samples)).ravel()

        # Everyone's hurdles, end to end, and the one that each copy meets next.
        hurdles = [hurdle for each in runners for hurdle in (*each.hurdles, _NO_HURDLE)]
        self._hurdle_yard, self._hurdle_bonus, self._hurdle_dc = np.array(hurdles, np.int16).T.copy()
        self._hurdle = each_copy(
            np.cumsum([0, *(len(each.hurdles) + 1 for each in runners[:-1])]).tolist(), int
        )

    def spent(self) -> Bools:
        return np.asarray(rule.is_spent(self._move_bonus, self.penalty, self._jog))

    def planned(self, who: Ints) -> Ints:
        """The number of the move that each of these copies' plans calls for."""
        short, first_round = self.winded.take(who) | self.tripped.take(who), self.round.take(who) <= 1
        condition = 4 * first_round + 2 * short + self.has_trick.take(who)
        moves, distance = np.full(len(who), NUMBERS[PASS]), self.distance.take(who)
        for move, within in self._within.items():
            wanted = rule.is_within(distance, self.goal, within.take(who)) & _OPEN[move].take(condition)
            moves = np.where(wanted, NUMBERS[move], moves)
        return moves

    def take_turn(self, who: Ints, moves: Ints, room: Ints | int = 0) -> Ints:
        """Has each of these copies make a move, by its number. Nobody stops at the goal.

        Returns the yards that each gives to a friend, which `room` limits. `carry` moves the friend.
        """
        dice = self._dice.take(who) + _ROUND_SHIFT.take(self.round.take(who))
        penalty, rests = self.penalty.take(who), _RESTS.take(moves) > 0
        penalty = np.where(rests, np.minimum(penalty, self._starting_penalty.take(who)), penalty)
        penalty += _COST.take(moves)

        fixed = _FACE.take(moves)
        face = np.where(fixed, fixed, _roll(dice, _MOVE_DIE))
        total = rule.check_total(face, self._move_bonus.take(who), penalty)
        stride = _STRIDE.take(moves * (D20 + 1) + _roll(dice, _PLAIN_DIE))
        row = 2 * stride + (self.winded.take(who) & ~rests)
        yards = _yards(self._jog).take(row * (_MOST_TOTAL + 1) + np.maximum(total, 0))
        given: Ints = _HELPS.take(moves) * yards_given(yards, room)
        self.distance[who] += yards - given

        total = rule.check_total(_roll(dice, _ENDURANCE_DIE), self._endurance_bonus.take(who), penalty)
        self.penalty[who] = penalty + rule.TIRING_COST * rule.tires(total)
        self.winded[who], self.tripped[who] = rule.is_winded(total), False
        self.has_trick[who[_IS_TRICK.take(moves) > 0]] = False

        self.carry(who[_CLEARS.take(stride)], 0)
        jumping = who
        while len(jumping := self._past_a_hurdle(jumping)):
            self._jump(jumping)
        self.round[who] += 1
        return given

    def carry(self, who: Ints, yards: Ints | int) -> None:
        """Moves these copies on, with no roll for the hurdles that they pass."""
        self.distance[who] += yards
        while len(who := self._past_a_hurdle(who)):
            self._hurdle[who] += 1

    def _past_a_hurdle(self, who: Ints) -> Ints:
        passed: Ints = who[self._hurdle_yard.take(self._hurdle.take(who)) < self.distance.take(who)]
        return passed

    def _jump(self, who: Ints) -> None:
        hurdle = self._hurdle[who]
        yard = self._hurdle_yard[hurdle]
        die = _roll(self._dice[who], _HURDLE_DICE + yard.astype(int))
        total = rule.check_total(die, self._hurdle_bonus[hurdle], self.penalty[who])
        trips = rule.trips(total, self._hurdle_dc[hurdle])
        self.distance[who[trips]], self.tripped[who[trips]] = yard[trips], True
        self._hurdle[who] += 1


def sample(runners: Sequence[Situation], samples: int, opening: Move | None = None) -> list[Results]:
    """Each runner's results under their plan. `opening` overrules it on the next turn."""
    copies = Copies(runners, samples)
    starts = np.repeat([runner.round_start for runner in runners], samples)
    who = np.arange(len(starts))
    while len(who := who[(copies.round[who] <= LAST_ROUND) & ~copies.spent()[who]]):
        copies.take_turn(who, np.full(len(who), NUMBERS[opening]) if opening else copies.planned(who))
        who, opening = who[copies.distance[who] < copies.goal], None
        starts[who] = copies.distance[who]
    last_rounds, distances = copies.round - 1, copies.distance.astype(int)
    home = distances >= copies.goal
    ranks = np.where(home, finish_rank(last_rounds, starts, distances), spent_rank(distances))
    chances = np.full(samples, 1 / samples)
    return [
        Results(np.sort(own), chances, float(finished.mean()), tally(rounds, chances, LAST_ROUND + 1))
        for own, finished, rounds in zip(
            *(a.reshape(-1, samples) for a in (ranks, home, last_rounds)), strict=True
        )
    ]


def _roll(dice: Ints, purpose: Ints | int) -> Ints:
    rolled: Ints = _DICE.take(dice + _NEXT_ROLL * purpose % _MOST_SHIFT)
    return rolled


@lru_cache(4)
def _yards(jog: int) -> Ints:
    """By stride, being winded and total."""
    totals, winded = np.arange(_MOST_TOTAL + 1), np.arange(2)[:, None]
    return np.array([yards_moved(totals, stride, winded=winded, jog=jog) for stride in _STRIDES], np.int16)
