"""The exact solver for one runner: how their race may end, and their best play.

The hurdles ahead cut the course into *stretches*. A *spot* is a yard of a stretch, so a hurdle's yard is two:
the last of one stretch (landed on) and the first of the next (rolled for). Each stretch also opens with a
spot for having just tripped there. Yards count from where the runner stands. `TurnTable` has the other axes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided

from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.moves import is_open
from engine.footrace.odds.situation import Situation, finish_rank, spent_rank
from engine.footrace.odds.turn_table import FACES, table_for
from engine.odds.comparison import TOO_CLOSE, Bools, Floats, Ints, Results, Worth, as_chance, tally
from engine.state import LAST_ROUND

Policy = Sequence[Ints]  # by turn, condition and spot: the number of a move in `Situation.moves`

# A round sooner is worth this much. It only breaks ties, as when a rival's plan gives a leader time to spare.
_HASTE = 1e-8
ALL_BUT_OVER = 1000  # a race is followed until its chance of going on is under this many negligible ones


class _Stretch(NamedTuple):
    start: int  # its first yard
    end: int  # one past its last
    spot: int  # its spot for having tripped, which those of its yards follow

    @property
    def spots(self) -> slice:
        return slice(self.spot + 1, self.spot + 1 + self.end - self.start)


class _Whereabouts(NamedTuple):
    """Where a runner may be, as a list of cases."""

    conditions: Ints
    spots: Ints
    chances: Floats


class Solver:
    def __init__(self, runner: Situation) -> None:
        self.runner = runner
        self._table = table = table_for(runner)
        self._to_go = runner.goal - runner.distance
        hurdles = [hurdle.yard - runner.distance for hurdle in runner.hurdles]
        self._stretches: list[_Stretch] = []
        for start, last in zip([0, *hurdles], [*hurdles, self._to_go - 1], strict=True):
            spot = self._stretches[-1].spots.stop if self._stretches else 0
            self._stretches.append(_Stretch(start, last + 1, spot))

        # By spot.
        yards = [np.arange(start - 1, end).clip(min=start) for start, end, _ in self._stretches]
        self._yard = np.concatenate(yards)
        self._stretch = np.arange(len(yards)).repeat([len(each) for each in yards])
        self._tripped = np.diff(self._stretch, prepend=-1) > 0
        has_trick = any(move.is_trick for move in runner.moves)
        self._condition = int(table.condition(runner.penalty, has_trick, runner.winded))
        self._spot = 0 if runner.tripped else 1

        # By hurdle and landing, the chance of tripping there.
        _, bonuses, dcs = np.array(runner.hurdles, int).reshape(-1, 3).T[..., None, None]
        totals = rule.check_total(FACES, bonuses, table.penalty[table.landing_condition, None])
        self._trips = rule.trips(totals, dcs).mean(axis=2) * (1 - table.landing_clears)
        # By check and stretch, the chance of passing every hurdle that is left.
        passing = np.vstack([1 - self._trips, np.ones(len(table.landing_clears))])
        self._gets_home = table.landing_chance @ passing[::-1].cumprod(axis=0)[::-1].T

        self._open = self._open_moves(first_round=False)
        self._plan = self._planned(self._open)

    def results(
        self, negligible: float, policy: Policy = (), opening: int | None = None, turns: int = LAST_ROUND
    ) -> Results:
        """How the race ends if they follow `policy` while it lasts, then their plan, and stop after `turns`.

        `opening` overrules both on the next turn. A case as unlikely as `negligible` stops where it is.
        """
        runner, table, turns = self.runner, self._table, min(turns, self.runner.turns_left)
        cases = _Whereabouts(np.array([self._condition]), np.array([self._spot]), np.ones(1))
        finishes: list[tuple[Ints, Floats]] = []  # by turn: ranks, and their chances
        stopped = np.zeros(len(self._yard))  # by spot
        running = np.zeros(LAST_ROUND + 2)  # by round, the chance that they take a turn in it
        for turn in range(turns + 1):
            stops = table.spent[cases.conditions] | (cases.chances <= negligible)
            if turn == turns or cases.chances @ ~stops <= negligible * ALL_BUT_OVER:
                stopped += tally(cases.spots, cases.chances, len(stopped))
                break
            stopped += tally(cases.spots, cases.chances * stops, len(stopped))
            cases = _Whereabouts(*(each[~stops] for each in cases))
            running[runner.round + turn] = cases.chances.sum()

            if turn == 0 and opening is not None:
                moves = np.array([opening])
            else:
                moves = self._choices(policy, turn)[cases.conditions, cases.spots]
            case, stride = (moves[:, None] == table.stride_move).nonzero()
            efforts = table.effort_of[cases.conditions[case], stride]
            spots, weights = cases.spots[case], cases.chances[case] * table.stride_chance[stride]
            finishes.append(self._finishes(turn, efforts, spots, weights))
            cases = self._run(efforts, spots, weights)

        running[: runner.round] = 1
        stalls = spent_rank(runner.distance + self._yard[::-1]), stopped[::-1]
        ranks, chances = map(np.concatenate, zip(*finishes, stalls, strict=True))
        finish = as_chance(chances[: -len(stopped)].sum())
        return Results(ranks, chances, finish, last_rounds=np.maximum(-np.diff(running), 0))

    def best_play(self, worth: Worth, turns: int) -> Policy:
        """The choices that make the most of `worth`, if the runner stops after so many turns."""
        runner, table = self.runner, self._table
        stopping = worth.of(spent_rank(runner.distance + self._yard), finished=False)
        values = np.tile(stopping, (len(table.penalty), 1))  # by condition and spot, as the next turn begins
        most_gained = rule.TIRING_COST + max(move.cost for move in runner.moves)
        policy = []
        for turn in reversed(range(min(turns, runner.turns_left))):
            # Only what they could have reached by then is worked out.
            reached = ~table.spent & (table.penalty <= runner.penalty + turn * most_gained)
            conditions, spots = (
                int(reached.sum()),
                int(self._yard.searchsorted(turn * table.longest, "right")),
            )
            efforts = int(table.effort_of[conditions - 1].max()) + 1
            by_effort = self._worth_of_running_on(values, efforts, spots)
            self._add_worth_of_finishing(by_effort, worth, turn)

            allowed = self._open_moves(first_round=True) if runner.round + turn == 1 else self._open
            best, choices = values[:conditions, :spots], np.zeros((conditions, spots), np.int8)
            best[:] = -np.inf
            for move, is_allowed in enumerate(allowed[:, :conditions, :spots]):
                value = sum(
                    table.stride_chance[stride] * by_effort[table.effort_of[:conditions, stride]]
                    for stride in np.flatnonzero(table.stride_move == move)
                )
                is_better = is_allowed & (value > best + TOO_CLOSE)
                np.copyto(best, value, where=is_better)
                np.copyto(choices, move, where=is_better)
            policy.append(choices)
        return policy[::-1]

    def next_move(self, policy: Policy) -> int:
        return int(self._choices(policy, 0)[self._condition, self._spot])

    def _choices(self, policy: Policy, turn: int) -> Ints:
        """By condition and spot."""
        if turn < len(policy):
            return policy[turn]
        is_first = self.runner.round + turn == 1
        return self._planned(self._open_moves(first_round=True)) if is_first else self._plan

    def _open_moves(self, *, first_round: bool) -> Bools:
        """By move, condition and spot."""
        short = (self._table.winded[:, None] > 0) | self._tripped
        has_trick = self._table.has_trick[:, None] > 0
        return np.array(
            [
                is_open(move, first_round=first_round, short_of_breath=short, has_trick=has_trick)
                for move in self.runner.moves
            ]
        )

    def _planned(self, open_moves: Bools) -> Ints:
        """By condition and spot, the last open move that the plan calls for."""
        choices = np.zeros(open_moves.shape[1:], np.int8)
        for move, within in enumerate(self.runner.plan):
            choices[open_moves[move] & rule.is_within(self._yard, self._to_go, within)] = move
        return choices

    def _finish_ranks(self, turn: int, starts: Ints, moved: Ints) -> Ints:
        """A stunt or the GM may have moved the runner since the present round began."""
        distances = self.runner.distance + starts
        round_starts = distances if turn else self.runner.round_start
        return np.asarray(finish_rank(self.runner.round + turn, round_starts, distances + moved))

    def _finishes(self, turn: int, efforts: Ints, spots: Ints, chances: Floats) -> tuple[Ints, Floats]:
        """The ranks, best first, and the chances of the finishes that these cases come to."""
        table, size = self._table, self._table.longest + 1
        near = self._yard[spots] + table.yards[:, -1][efforts] >= self._to_go
        efforts, spots = efforts[near], spots[near]
        chances = chances[near] * self._gets_home[table.check_of[efforts], self._stretch[spots]] / D20
        cells = (
            (self._to_go - self._yard[spots, None]) * size + table.longest - table.yards.take(efforts, axis=0)
        )
        totals = tally(cells.ravel(), chances.repeat(D20), size**2)  # by yards to go, and move from the top
        (cells,) = (totals > 0).nonzero()
        to_go, moved = cells // size, table.longest - cells % size
        home = moved >= to_go
        return self._finish_ranks(turn, self._to_go - to_go[home], moved[home]), totals[cells[home]]

    def _run(self, efforts: Ints, spots: Ints, chances: Floats) -> _Whereabouts:
        """Where these cases are after the move, Endurance and the hurdles, unless they finish."""
        table, longest = self._table, self._table.longest
        checks, stretches = table.check_of[efforts], self._stretch[spots]
        lowest, highest = int(checks.min()), int(checks.max())
        landings = np.flatnonzero(table.landing_chance[lowest : highest + 1].any(axis=0))
        enduring = table.landing_chance[lowest : highest + 1, landings].T  # by landing and check

        # By check and yard moved to. Each stretch's moves are kept apart, as they meet different hurdles.
        width = self._to_go + len(self._stretches) * (longest + 1)
        origins = (checks - lowest) * width + stretches * (longest + 1) + self._yard[spots]
        cells = (origins[:, None] + table.yards.take(efforts, axis=0)).ravel()
        moved = tally(cells, (chances / D20).repeat(D20), (highest + 1 - lowest) * width).reshape(-1, width)

        upright = np.zeros((len(landings), self._to_go + longest))  # by landing and yard
        after = np.zeros((len(landings), len(self._yard)))  # by landing and spot
        farthest = int(self._yard[spots.max()]) + longest
        for number in range(int(stretches.min()), len(self._stretches)):
            start, end, _ = stretch = self._stretches[number]
            if start > farthest:
                break
            own = moved[:, number * (longest + 1) :][:, start : end + longest]
            upright[:, start : end + longest] += enduring @ own
            after[:, stretch.spots] = upright[:, start:end]
            upright[:, start:end] = 0
            if number < len(self._trips):
                passing, trips = upright[:, end : end + longest], self._trips[number, landings]
                after[:, stretch.spots.stop] = trips * passing.sum(axis=1)
                passing *= 1 - trips[:, None]
        landed, spots = (after > 0).nonzero()
        return _Whereabouts(table.landing_condition[landings][landed], spots, after[landed, spots])

    def _worth_of_running_on(self, values: Floats, efforts: int, spots: int) -> Floats:
        """By effort and spot, for the first so many: the worth of the outcomes that do not finish."""
        table, longest = self._table, self._table.longest
        checks, yards = table.check_of[:efforts], table.yards[:efforts]
        enduring = table.landing_chance[: checks.max() + 1] / D20  # by check and landing
        landings = int(np.flatnonzero(enduring.any(axis=0))[-1]) + 1
        values = values[table.landing_condition[:landings]]

        ahead = np.zeros((landings, self._to_go + longest))  # by landing and yard, before the hurdles
        worths = np.empty((efforts, spots))
        farthest = int(self._yard[spots - 1])
        for number, stretch in reversed(list(enumerate(self._stretches))):
            start, end, spot = stretch
            if start > farthest + longest:
                continue
            if number < len(self._trips):
                passing, fallen = ahead[:, end : end + longest], values[:, stretch.spots.stop, None]
                passing += self._trips[number, :landings, None] * (fallen - passing)
            ahead[:, start:end] = values[:, stretch.spots]
            if (count := min(end, farthest + 1) - start) > 0:
                landed = enduring[:, :landings] @ ahead[:, start : start + count + longest]
                # A view by check, yards moved and yard started from.
                shape, steps = (len(landed), longest + 1, count), (*landed.strides, landed.itemsize)
                by_face = as_strided(landed, shape, steps)[checks, yards.T]
                worths[:, spot + 1 : spot + 1 + count] = by_face.sum(axis=0)
                worths[:, spot] = worths[:, spot + 1]
        return worths

    def _add_worth_of_finishing(self, by_effort: Floats, worth: Worth, turn: int) -> None:
        table, (efforts, spots) = self._table, by_effort.shape
        near = slice(int(self._yard.searchsorted(self._to_go - table.longest)), spots)
        # By spot and yards moved, both falling, as ranks are looked up more quickly when they rise.
        starts, moved = self._yard[near][::-1, None], np.arange(table.longest, -1, -1)
        home = starts + moved >= self._to_go
        prizes = np.zeros(home.shape)
        prizes[home] = worth.of(self._finish_ranks(turn, starts, moved)[home], finished=True) - turn * _HASTE
        gets_home = self._gets_home[table.check_of[:efforts]][:, self._stretch[near]]
        by_effort[:, near] += gets_home * (table.yards_chance[:efforts] @ prizes[::-1, ::-1].T)
