"""Many imagined relays at once, for teams that can affect each other or whose states are too many to list."""

from typing import NamedTuple

import numpy as np

from engine.dice import D20
from engine.odds.comparison import Bools, Ints
from engine.relay import arithmetic as rule
from engine.relay import order
from engine.relay.odds import ranks
from engine.relay.odds.model import FINISHED, FIRST_OPEN, RUNNING, SEARCH, Model
from engine.relay.odds.moves import Moves, as_bytes, joined, moved_where
from engine.relay.odds.policy import Policy
from engine.relay.odds.rollers import OneResult, Rows, by_rule
from engine.relay.odds.start import Starts
from engine.state import LAST_ROUND

FEWEST_SAMPLES, MOST_SAMPLES = 64, 40_000
_WORK_PER_TURN_AND_BYTE = 9  # of a team's row, which grows with its runners
_WORK_PER_BATCH = 500_000  # of turns taken at once, however few
_WORK_PER_BYTE = 40  # which bounds the memory as well
_LAST = np.iinfo(np.int64).max


class Sample(NamedTuple):
    ranks: Ints  # by race and team
    last_rounds: Ints  # by race

    @property
    def rounds(self) -> float:
        return float(self.last_rounds.mean())

    def first(self) -> Bools:
        return np.asarray(
            (self.ranks == self.ranks.min(axis=1, keepdims=True)) & (self.ranks != ranks.NO_PLACE)
        )


def sample(model: Model, starts: Starts, policy: Policy, work: float) -> Sample:
    """Plays as many races as `work` allows.

    Taking turns in order matters only to popcorn and the tube, and hardly at all in a very long race, where
    it would hold a lobby up for seconds. So there, popcorn order is a random one and no tube catches a rival.
    """
    turns = np.minimum(rough_turns(model), LAST_ROUND + 1 - model.race.round)
    interact = model.race.order == "popcorn" or model.race.baton == "tube"
    in_order = interact and _WORK_PER_BATCH * turns.sum() < work / 2
    left = work - _WORK_PER_BATCH * (turns.sum() if in_order else turns.max())
    affordable = min(
        left / _WORK_PER_TURN_AND_BYTE / model.record.itemsize / turns.sum(),
        work / _WORK_PER_BYTE / model.record.itemsize / len(turns),
    )
    count = min(max(int(affordable) // 100 * 100, FEWEST_SAMPLES), MOST_SAMPLES)
    return _SampledRaces(model, starts, policy, count, in_order).run()


def rough_turns(model: Model) -> Ints:
    """By team, a generous guess at the turns that are left."""
    race, turns = model.race, []
    for number, team in enumerate(race.field):
        legs = np.arange(team.leg, len(race.legs))
        holders = (team.holding + legs - team.leg) % len(team.runners)
        margins = model.margins[number, holders, FIRST_OPEN + legs].tolist()
        paces = [_pace(each) for each in margins]
        ahead = model.lengths[team.leg :].sum() - team.progress + model.setbacks.sum() / 2
        searches = D20 / np.clip(D20 + 1 + model.margins[number, : len(team.runners), SEARCH], 1, D20)
        per_leg = 1 + searches.mean() * (model.race.baton == "ribbon") / 2
        turns.append(
            ahead * np.mean(1 / np.array(paces)) + model.listed[team.leg :].sum() / 2 + len(legs) * per_leg
        )
    return np.ceil(turns).astype(int)


def _pace(margin: int) -> float:
    return sum(rule.progress_earned(face, face + margin, 0) for face in range(1, D20 + 1)) / D20


class _SampledRaces:
    def __init__(self, model: Model, starts: Starts, policy: Policy, count: int, in_order: bool) -> None:
        self._race = race = model.race
        self._model, self._policy, self._slots = model, policy, model.slots
        self._in_order, self._popcorn = in_order, in_order and race.order == "popcorn"
        self._roller = OneResult()
        self._moves, self._round = Moves(model, self._roller), race.round
        self._shape = count, len(model.teams)
        self._picks = picks = self._roller.dice.choice(len(starts), count, p=[chance for chance, _ in starts])
        self._starts = [race for _, race in starts]
        rows = joined(*map(model.rows, self._starts))
        self._rows = rows.take((picks[:, None] * self._shape[1] + np.arange(self._shape[1])).ravel())
        self._rows["origin"] = np.arange(len(self._rows))
        self._ranks = np.array([[ranks.settled_rank(r, team) for team in r.field] for r in self._starts])[
            picks
        ]
        self._barked: Ints | None = None
        self._sides = np.array([team.side == "pc" for team in model.teams])

    def run(self) -> Sample:
        rows, teams = self._rows, self._shape[1]
        last_rounds = np.full(self._shape[0], self._round)
        for team in range(teams):
            self._play(team + teams * np.flatnonzero(self._moves.at_line(rows[team::teams])), turn=False)
        # A team that began at a line has had its turn, however it got there.
        due = [[t.last_round < self._round and not r.at_line(t) for t in r.field] for r in self._starts]
        waiting = np.array(due)[self._picks] & self._still_running()
        slots = np.broadcast_to(self._slots.now, self._shape)
        self._find_pickers()
        while True:
            if self._in_order:
                self._take_turns_in_order(waiting, slots)
            else:
                self._take_turns(np.flatnonzero(waiting), slots[waiting])
            waiting = self._still_running()
            if self._round >= LAST_ROUND or not waiting.any():
                break
            self._round += 1
            last_rounds += waiting.any(axis=1)
            slots = self._order_round()
        final = np.where(rows["status"] == FINISHED, self._ranks.ravel(), self._model.ranks_if_stopped(rows))
        return Sample(final.reshape(self._shape), last_rounds)

    def _still_running(self) -> Bools:
        return np.asarray(self._rows["status"] == RUNNING).reshape(self._shape)

    def _find_pickers(self) -> None:
        """For popcorn order: the team that went last, and the one known to be next. -1 is none."""
        race, ids = self._race, [team.id for team in self._model.teams]
        last = race.team_of(race.picker or "")
        called = [team for team in order.up_next(race) if not race.at_line(team)]
        self._last = np.full(self._shape[0], ids.index(last.id) if last and last.id in ids else -1)
        self._called = ids.index(called[0].id) if race.order == "popcorn" and len(called) == 1 else -1

    def _order_round(self) -> Ints:
        if self._barked is not None:
            return self._barked
        teams = np.arange(self._shape[1])
        if self._popcorn:
            return np.broadcast_to(teams, self._shape)
        faces = self._roller.dice.integers(D20, size=self._shape)
        slots: Ints = self._slots.later[teams, self._rows["holder"].reshape(self._shape), faces]
        if self._slots.barking:
            self._barked = slots
            self._rows["progress"] += rule.FALSE_START * self._slots.false_starts[teams, faces].ravel()
        return slots

    def _take_turns_in_order(self, waiting: Bools, slots: Ints) -> None:
        teams = self._shape[1]
        for slot in range(teams):
            races = np.flatnonzero(waiting.any(axis=1))
            if not len(races):
                return
            keys = self._popcorn_keys(races, slots[races]) if self._popcorn else slots[races]
            chosen = np.where(waiting[races], keys, _LAST).argmin(axis=1)
            waiting[races, chosen], self._last[races] = False, chosen
            self._take_turns(races * teams + chosen, slot)

    def _popcorn_keys(self, races: Ints, slots: Ints) -> Ints:
        """By race and team: the lowest of those yet to go is called next."""
        teams, last = np.arange(self._shape[1]), self._last[races, None]
        called, self._called = self._called, -1
        if called >= 0:
            return np.broadcast_to(teams != called, slots.shape).astype(int)
        totals = self._model.totals(self._rows).reshape(self._shape)[races]
        keys = (rule.pick_key(teams == last, self._sides != self._sides[last], totals) << 10) + slots
        if (last < 0).any():
            return np.where(last < 0, self._roller.dice.integers(1 << 40, size=slots.shape), keys)
        return np.asarray(keys)

    def _take_turns(self, cells: Ints, slots: Ints | int) -> None:
        self._ranks.put(cells, ranks.finish_rank(self._round, slots))
        self._play(cells, turn=True)

    def _play(self, cells: Ints, *, turn: bool) -> None:
        if not len(cells):
            return
        moves, rows = self._moves, self._rows.take(cells)
        rows = moves.take_turn(self._chosen(rows) if self._race.push else rows) if turn else rows
        rows = moved_where(rows, moves.at_line(rows), self._exchange)
        blasts = rows.compress(rows["blasted"] > 0)
        rows["blasted"] = rows["bold"] = 0
        as_bytes(self._rows)[cells] = as_bytes(rows)
        if self._in_order and len(blasts):
            self._blast(blasts)

    def _exchange(self, rows: Rows) -> Rows:
        return self._moves.exchange(self._chosen(rows))

    def _chosen(self, rows: Rows) -> Rows:
        rows["bold"] = self._moves.choices(rows, self._policy, self._round - self._race.round)
        return rows

    def _blast(self, droppers: Rows) -> None:
        """The tube catches every other holder near the line that these teams have just crossed."""
        model, teams = self._model, self._shape[1]
        cells = (droppers["origin"] - droppers["team"])[:, None] + np.arange(teams)
        others = self._rows.take(cells)
        lines = model.leg_starts[droppers["leg"]].repeat(teams)
        near = by_rule(rule.in_blast, model.totals(others).ravel(), lines).reshape(cells.shape) > 0
        caught = cells[near & (others["status"] == RUNNING) & (cells != droppers["origin"][:, None])]
        if len(caught):
            as_bytes(self._rows)[caught] = as_bytes(self._moves.save(self._rows.take(caught), matters=True))
