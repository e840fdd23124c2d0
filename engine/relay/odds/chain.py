"""Every state that each team can reach alone: a forward pass for results, and a backward one for advice."""

from typing import NamedTuple

import numpy as np

from engine.dice import D20
from engine.odds.budget import Budget
from engine.odds.comparison import (
    TOO_CLOSE,
    Bools,
    Comparison,
    Floats,
    Ints,
    Results,
    as_chance,
    ending_in,
    tally,
)
from engine.relay import arithmetic as rule
from engine.relay.odds import ranks
from engine.relay.odds.fate import EveryOutcome, Rows
from engine.relay.odds.model import DISQUALIFIED, FINISHED, RUNNING, Model
from engine.relay.odds.moves import Move, Moves, as_bytes, joined
from engine.relay.odds.start import Starts
from engine.state import LAST_ROUND

Policy = Bools  # by round, team and leg: whether the exchange at its end is a running one
_WORK_PER_TURN = 400_000


class Links(NamedTuple):
    sources: Ints
    targets: Ints
    chances: Floats

    def onward(self, chances: Floats) -> Floats:
        return tally(self.targets, chances.take(self.sources) * self.chances, len(chances))

    def back(self, values: Floats) -> Floats:
        return tally(self.sources, values.take(self.targets) * self.chances, len(values))


class Chain:
    def __init__(self, model: Model, starts: Starts, budget: Budget) -> None:
        self.model, self.slots, self._round = model, ranks.Slots(model), model.race.round
        self._moves = Moves(model, EveryOutcome(budget))
        self._numbers: dict[bytes, int] = {}
        self._found: list[Rows] = []

        first = joined(*(model.rows(race) for _, race in starts))
        self._start_chances = np.repeat([chance for chance, _ in starts], len(model.teams))
        waiting = [team.last_round < self._round for _, race in starts for team in race.field]
        self._goes_now = np.array(waiting) & (first["status"] == RUNNING) & ~self._moves.at_line(first)
        self._starts = self._number(first)
        self._false_starts = self._starts
        if self.slots.false_starts.any():
            first["progress"] += rule.FALSE_START
            self._false_starts = self._number(first)
        self._explore(budget)

        self.states = states = joined(*self._found)
        self._lines = np.flatnonzero(self._moves.at_line(states))
        self._line_keys = (
            states["team"][self._lines].astype(int) * len(model.lengths) + states["leg"][self._lines]
        )
        self._ends = np.flatnonzero(states["status"] != RUNNING)
        self._homes = np.flatnonzero(states["status"] == FINISHED)
        self._anchors = (
            states["team"][self._homes].astype(int) * model.squad_size + states["holder"][self._homes]
        )
        self._stopped_ranks = np.where(
            states["status"] == DISQUALIFIED, ranks.NO_PLACE, ranks.spent_rank(model.totals(states))
        )
        # A finish that has already happened is none of the passes' business.
        self._settled = {
            number: [(chance, ranks.settled_rank(race, race.field[number])) for chance, race in starts]
            for number in range(len(model.teams))
        }
        self._over = first["status"] != RUNNING

    def _number(self, rows: Rows) -> Ints:
        """Numbers these states, and keeps those not met before."""
        states = as_bytes(rows).copy().view(rows.dtype)
        states["origin"] = states["facing"] = states["passer"] = states["blasted"] = 0
        states["chance"] = 1
        numbers, known = self._numbers, len(self._numbers)
        found = np.array([numbers.setdefault(key, len(numbers)) for key in as_bytes(states).tolist()])
        states["origin"] = found
        new = np.empty(len(numbers) - known, int)
        new[found[found >= known] - known] = np.flatnonzero(found >= known)
        self._found.append(states.take(new))
        return found

    def _explore(self, budget: Budget) -> None:
        moves = self._moves
        links: dict[Move, list[Links]] = {moves.take_turn: [], moves.stand: [], moves.run: []}

        def follow(move: Move, rows: Rows) -> None:
            if len(rows):
                after = move(rows)
                links[move].append(
                    Links(after["origin"].astype(int), self._number(after), after["chance"].copy())
                )

        seen = 0
        for _ in range(self._round, LAST_ROUND + 2):
            budget.spend(_WORK_PER_TURN)
            fresh = joined(*self._found[seen:])
            at_line = moves.at_line(fresh)
            follow(moves.stand, fresh.compress(at_line))
            follow(moves.run, fresh.compress(at_line))
            fresh, seen = joined(*self._found[seen:]), len(self._found)
            follow(moves.take_turn, fresh.compress((fresh["status"] == RUNNING) & ~moves.at_line(fresh)))
            if seen == len(self._found):
                break
        none = Links(np.zeros(0, int), np.zeros(0, int), np.zeros(0))
        self._turns, self._standing, self._running = (
            Links(*map(np.concatenate, zip(none, *each, strict=True))) for each in links.values()
        )

    def results(self, policy: Policy, negligible: float) -> list[Results]:
        """Each team's, when they exchange by `policy`."""
        teams, slots = len(self.model.teams), self.slots
        ranked: list[list[tuple[Ints, Floats]]] = [[] for _ in range(teams)]
        last_rounds = np.zeros((LAST_ROUND + 1, teams))
        for starts, faces in ((self._starts, ~slots.false_starts), (self._false_starts, slots.false_starts)):
            if not faces.any():
                continue
            homes, stopped, ends = self._forward(starts, policy, negligible)
            shares = faces.mean(axis=1)
            last_rounds += ends * shares
            finish_ranks = self._finish_ranks(len(homes))
            for team in range(teams):
                own = self.states["team"] == team
                ranked[team].append((finish_ranks[:, team], homes[:, team, :, None] * faces[team] / D20))
                ranked[team].append((self._stopped_ranks[own], stopped[own] * shares[team]))
        return [self._gather(team, ranked[team], last_rounds[:, team]) for team in range(teams)]

    def _finish_ranks(self, rounds: int) -> Ints:
        """By round from this one, team, holder and the face of their initiative die."""
        slots = np.repeat(self.slots.later[None], rounds, axis=0)
        slots[0] = self.slots.now[:, None, None]
        return np.asarray(ranks.finish_rank(self._round + np.arange(rounds)[:, None, None, None], slots))

    def _gather(self, team: int, ranked: list[tuple[Ints, Floats]], last_rounds: Floats) -> Results:
        settled_chances, settled_ranks = map(np.array, zip(*self._settled[team], strict=True))
        settled_chances = settled_chances * self._over[team :: len(self.model.teams)]
        all_ranks = np.concatenate([settled_ranks, *(each.ravel() for each, _ in ranked)])
        chances = np.concatenate([settled_chances, *(each.ravel() for _, each in ranked)])
        all_ranks, chances = all_ranks[chances > 0], chances[chances > 0]
        finish = as_chance(chances[ranks.is_finish(all_ranks)].sum())
        return Results(
            all_ranks, chances, finish, last_rounds + settled_chances.sum() * ending_in(self._round)
        )

    def _forward(self, starts: Ints, policy: Policy, negligible: float) -> tuple[Floats, Floats, Floats]:
        """The chance of a finish by round, team and holder, a stop by state, an end by round and team."""
        size, teams, squad = len(self.states), len(self.model.teams), self.model.squad_size
        team_of = self.states["team"].astype(int)
        ending_teams = team_of[self._ends]
        chances = tally(starts, self._start_chances * self._goes_now, size)
        homes, stopped, ends = [], np.zeros(size), np.zeros((LAST_ROUND + 1, teams))
        for round_number in range(self._round, LAST_ROUND + 1):
            chances = self._turns.onward(chances)
            if round_number == self._round:
                chances += tally(starts, self._start_chances * ~(self._goes_now | self._over), size)
            running = np.zeros(size)
            running[self._lines] = chances[self._lines] * policy[round_number].take(self._line_keys)
            chances += self._standing.onward(chances - running) + self._running.onward(running)
            homes.append(tally(self._anchors, chances[self._homes], teams * squad).reshape(teams, squad))
            ends[round_number] = tally(ending_teams, chances[self._ends], teams)
            stopped[self._ends] += chances[self._ends]
            chances[self._lines] = chances[self._ends] = 0
            if chances.sum() < negligible:
                break
        else:
            stopped += chances
            ends[LAST_ROUND] += tally(team_of, chances, teams)
        stopped[self._homes] = 0
        return np.array(homes), stopped, ends

    def best_policy(self, field: Comparison) -> Policy:
        """Each team's best exchanges against the others' results in `field`.

        A line that can be reached in several conditions gets one choice, that of the first one found.
        """
        teams, legs = len(self.model.teams), len(self.model.lengths)
        finish_ranks = self._finish_ranks(LAST_ROUND + 1 - self._round)
        prizes, stopped = np.zeros(finish_ranks.shape[:-1]), np.zeros(len(self.states))
        for team in range(teams):
            worth, own = field.worth(team), self.states["team"] == team
            holders = np.unique(self.states["holder"][self._homes][own[self._homes]])
            prizes[:, team, holders] = worth.of(finish_ranks[:, team, holders], finished=True).mean(axis=-1)
            stopped[own] = worth.of(self._stopped_ranks[own], finished=False)
        stopped[self._stopped_ranks == ranks.NO_PLACE] = 0

        keys, firsts = np.unique(self._line_keys, return_index=True)
        deciders = self._lines[firsts]
        policy, values = np.zeros((LAST_ROUND + 1, teams * legs), bool), stopped.copy()
        for round_number in range(LAST_ROUND, self._round - 1, -1):
            values[self._ends] = stopped[self._ends]
            values[self._homes] = prizes[round_number - self._round].take(self._anchors)
            standing, running = self._standing.back(values), self._running.back(values)
            policy[round_number, keys] = running[deciders] > standing[deciders] + TOO_CLOSE
            runs = policy[round_number].take(self._line_keys)
            values[self._lines] = np.where(runs, running[self._lines], standing[self._lines])
            values = self._turns.back(values)
        return policy.reshape(-1, teams, legs)
