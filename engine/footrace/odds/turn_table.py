"""What each of a runner's moves does in each of their conditions, wherever they are on the course.

A turn takes a runner through four kinds of index, and each kind is numbered by rising penalty:

- a *condition*, as the turn begins: their penalty, whether they still have their trick, and whether winded;
- an *effort*: a condition, with a move that is open in it and one of that move's strides;
- a *check*: what is left of an effort once its yards are rolled, which is all that Endurance depends on;
- a *landing*: the condition after Endurance, and whether the hurdles passed need a roll.
"""

from functools import lru_cache
from math import gcd

import numpy as np

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import Move, is_open, yards_moved
from engine.footrace.odds.situation import Situation
from engine.odds.comparison import Floats, Ints, tally

FACES = np.arange(1, D20 + 1)


class TurnTable:
    def __init__(
        self,
        moves: tuple[Move, ...],
        move_bonus: int,
        endurance_bonus: int,
        jog: int,
        starting_penalty: int,
        penalties: tuple[int, ...],
    ) -> None:
        self._penalties = np.array(penalties)
        self._shape = len(penalties), 1 + any(move.is_trick for move in moves), 2
        # By condition.
        level, self.has_trick, self.winded = np.indices(self._shape).reshape(3, -1)
        self.penalty = self._penalties[level]
        self.spent = rule.is_spent(move_bonus, self.penalty, jog)

        # By stride of each move: the move's number, and the chance of that stride.
        strides = [(number, *each) for number, move in enumerate(moves) for each in move.strides()]
        self.stride_move = np.array([number for number, _, _ in strides])
        self.stride_chance = np.array([chance for _, chance, _ in strides])

        # By condition and stride, and `yards` then by face.
        possible = np.zeros((len(level), len(strides)), bool)
        yards, checks = np.zeros((*possible.shape, D20), int), np.zeros(possible.shape, int)
        for column, (number, _, stride) in enumerate(strides):
            move, penalty, winded = moves[number], self.penalty, self.winded
            is_allowed = is_open(move, first_round=False, short_of_breath=winded, has_trick=self.has_trick)
            possible[:, column] = is_allowed & ~self.spent
            if move.rests:
                penalty, winded = np.minimum(penalty, starting_penalty), 0 * winded
            penalty = penalty + move.cost
            totals = rule.check_total(np.resize(move.faces(), D20), move_bonus, penalty[:, None])
            yards[:, column] = yards_moved(totals, stride, winded=winded[:, None], jog=jog)
            keeps_trick = self.has_trick * (not move.is_trick)
            checks[:, column] = 2 * self.condition(penalty, keeps_trick, 0) + stride.clears

        self.effort_of = possible.cumsum().reshape(possible.shape) - 1  # by condition and stride, if possible
        self.yards = yards[possible]  # by effort and face
        self.longest = max(int(self.yards.max(initial=0)), 1)
        self.yards_chance = _chances(self.yards, self.longest + 1)  # by effort and yards
        distinct, self.check_of = np.unique(checks[possible], return_inverse=True)  # by effort
        self._roll_endurance(*np.divmod(distinct[:, None], 2), endurance_bonus)

    def condition(self, penalty: Ints | int, has_trick: Ints | int, winded: Ints | int) -> Ints:
        """The index of a condition. A penalty past the table's last counts as that."""
        level = self._penalties[:-1].searchsorted(penalty)
        return np.asarray((level * self._shape[1] + has_trick) * 2 + winded)

    def _roll_endurance(self, conditions: Ints, clears: Ints, bonus: int) -> None:
        """Lists the landings. The arrays are by check, with an axis for the face."""
        penalty = self.penalty[conditions]
        totals = rule.check_total(FACES, bonus, penalty)
        tired = penalty + rule.TIRING_COST * rule.tires(totals)
        after = self.condition(tired, self.has_trick[conditions], rule.is_winded(totals))
        distinct, landings = np.unique(2 * after + clears, return_inverse=True)
        self.landing_condition, self.landing_clears = np.divmod(distinct, 2)
        self.landing_chance = _chances(landings, len(distinct))  # by check and landing


def table_for(runner: Situation) -> TurnTable:
    """The table of every penalty that the runner can come to, up to one past which nothing gets worse."""
    hurdles = (hurdle.bonus - hurdle.dc + 1 for hurdle in runner.hurdles if runner.jog)
    worst = max((runner.move_bonus, *hurdles)) + D20
    step = gcd(rule.TIRING_COST, *(move.cost for move in runner.moves))
    rested = runner.starting_penalty if any(move.rests for move in runner.moves) else runner.penalty
    penalties = {each for first in (runner.penalty, rested) for each in range(first, worst + step, step)}
    bonuses = runner.move_bonus, runner.endurance_bonus
    return cached_table(
        runner.moves,
        *bonuses,
        runner.jog,
        runner.starting_penalty,
        tuple(sorted({runner.penalty, *penalties})),
    )


cached_table = lru_cache(64)(TurnTable)


def _chances(outcomes: Ints, size: int) -> Floats:
    """From an outcome by row and face, the chance by row and outcome."""
    cells = (outcomes + size * np.arange(len(outcomes))[:, None]).ravel()
    return tally(cells, np.full(len(cells), 1 / D20), len(outcomes) * size).reshape(len(outcomes), size)
