"""Finding a race's chain. An ordinary course has one for all its moments, which each process keeps."""

from functools import cached_property

import msgspec
import numpy as np
from cachetools import LRUCache, cached

from engine.odds.budget import Budget, OverBudgetError
from engine.relay import arithmetic as rule
from engine.relay.odds.chain import Chain
from engine.relay.odds.model import RUNNING, Model
from engine.relay.odds.moves import joined
from engine.relay.odds.rollers import Rows
from engine.relay.odds.sampled import rough_turns
from engine.relay.state import Relay, Runner, Team
from engine.state import LAST_ROUND

_WORK_PER_LINK = 700  # to find it
_WORK_PER_LINK_AND_ROUND = 14  # to follow it in every pass
_WORK_FOR_A_COURSE = 2e7
_MOST_SEEDS = 2500
_BYTES_KEPT = 50_000_000


class CourseModel:
    """The model of a course and its teams, and the chain of a race over it with no help or hindrance."""

    def __init__(self, start_line: Relay) -> None:
        self.model = Model(start_line)
        self.chain = None
        if len(self._usual_states):
            self.chain = self._explored(self._usual_states, LAST_ROUND, _WORK_FOR_A_COURSE, _WORK_PER_LINK)

    def chain_of(self, race: Relay, rows: Rows, work: float) -> Chain | None:
        """A chain that holds every running team in `rows`, or None if that would take more than `work`."""
        rows = rows.compress(rows["status"] == RUNNING)
        if self.chain and work >= _WORK_FOR_A_COURSE and self.chain.numbers(rows) is not None:
            return self.chain
        left = LAST_ROUND + 1 - race.round
        rounds = min(1.5 * rough_turns(self.model, race).max(), left)
        # Counting a row's bytes bounds the memory too.
        per_link = _WORK_PER_LINK + _WORK_PER_LINK_AND_ROUND * (rounds + self.model.record.itemsize / 2)
        return self._explored(joined(rows, _false_started(rows), self._usual_states), left, work, per_link)

    def _explored(self, seeds: Rows, turns: int, work: float, work_per_link: float) -> Chain | None:
        try:
            return Chain(self.model, seeds, turns, Budget(work), work_per_link)
        except OverBudgetError:
            return None

    @cached_property
    def _usual_states(self) -> Rows:
        """Most of a plain race's states. From these, the rest are found in two turns instead of twenty."""
        model, race = self.model, self.model.race
        rows = model.rows(race)
        counts = (model.lengths - rule.DROPPED) * (model.listed + 1)
        if model.zones or counts.sum() * len(rows) > _MOST_SEEDS:
            return rows[:0]
        places = [
            (number, met, progress)
            for number, leg in enumerate(race.legs)
            for met in range(len(leg.obstacles) + 1)
            for progress in range(rule.DROPPED, leg.progress)
            if met or not leg.obstacles or progress <= rule.BEST_START
        ]
        legs, met, progress = np.tile(np.array(places).T, len(rows))
        rows = rows.repeat(len(places))
        holders = [
            [team.runners.index(team.runner_of(n)) for n in range(len(race.legs))] for team in race.teams
        ]
        rows["leg"], rows["met"], rows["progress"] = legs, met, progress
        rows["holder"] = np.array(holders)[rows["team"], legs]
        rows["dropped"] = model.dropped.take(rows["team"]) * (legs + met > 0)
        rows["found"] |= met > 0
        return rows.compress(rows["hp"].any(axis=1))


def course_of(race: Relay) -> CourseModel:
    return _course(msgspec.json.encode(_start_line(race)))


def _size(course: CourseModel) -> int:
    """In bytes, roughly."""
    links = len(course.chain.turns.targets) + 12 * course.chain.size if course.chain else 0
    return 20_000 + 24 * links + 3 * course.model.margins.nbytes + 2000 * course.model.armour.size


# The key is all that a course is made from, so an answer is the same whether or not it was kept.
@cached(LRUCache(_BYTES_KEPT, _size), key=bytes)
def _course(start_line: bytes) -> CourseModel:
    return CourseModel(msgspec.json.decode(start_line, type=Relay))


def _start_line(race: Relay) -> Relay:
    """The race without anything that a turn changes."""
    teams = tuple(
        Team(
            team.id,
            "",
            team.side,
            team.plan,
            tuple(Runner(r.id, r.character, withdrawn=r.withdrawn, down=r.down) for r in team.runners),
            dropped=team.dropped,
            push_from=team.push_from,
        )
        for team in race.field
    )
    return Relay(
        title="",
        legs=race.legs,
        order=race.order,
        baton=race.baton,
        dc=race.dc,
        exchange_dc=race.exchange_dc,
        bad_exchange=race.bad_exchange,
        barker_target=race.barker_target,
        luck=race.luck,
        push=race.push,
        teams=teams,
    )


def _false_started(rows: Rows) -> Rows:
    rows = rows.compress(rows["leg"] == 0)
    rows["progress"] += rule.FALSE_START
    return rows
