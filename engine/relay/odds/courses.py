"""Finding a race's chain. One serves all the moments of an ordinary race, so each process keeps it."""

import msgspec
from cachetools import LRUCache, cached

from engine.odds.budget import Budget, OverBudgetError
from engine.relay import arithmetic as rule
from engine.relay.odds.chain import Chain
from engine.relay.odds.model import RUNNING, Model
from engine.relay.odds.moves import joined
from engine.relay.odds.rollers import Rows
from engine.relay.odds.sampled import rough_turns
from engine.relay.state import Relay, RelayCourse, Runner, Team
from engine.state import LAST_ROUND

WORK_FOR_A_COURSE = 6e7
_WORK_PER_LINK = 700  # to find it
_WORK_PER_LINK_AND_ROUND = 14  # to follow it in every pass
_BYTES_KEPT = 50_000_000


class CourseModel:
    """The model of a course and its teams, and the chain of a race over it with no help or hindrance."""

    def __init__(self, start_line: Relay) -> None:
        self.model = Model(start_line)
        self.chain = self._explored(
            self.model.rows(start_line), LAST_ROUND, WORK_FOR_A_COURSE, _WORK_PER_LINK
        )

    def chain_of(self, race: Relay, rows: Rows, work: float) -> Chain | None:
        """A chain that holds every running team in `rows`, or None if that would take more than `work`."""
        rows = rows.compress(rows["status"] == RUNNING)
        if self.chain and work >= WORK_FOR_A_COURSE and self.chain.numbers(rows) is not None:
            return self.chain
        left = LAST_ROUND + 1 - race.round
        rounds = min(1.5 * rough_turns(self.model, race).max(), left)
        # Counting a row's bytes bounds the memory too.
        per_link = _WORK_PER_LINK + _WORK_PER_LINK_AND_ROUND * (rounds + self.model.record.itemsize / 2)
        return self._explored(rows, left, work, per_link)

    def _explored(self, seeds: Rows, turns: int, work: float, work_per_link: float) -> Chain | None:
        false_starts = seeds.compress((seeds["leg"] == 0) & (self.model.race.order == "barker"))
        false_starts["progress"] += rule.FALSE_START
        try:
            return Chain(self.model, joined(seeds, false_starts), turns, Budget(work), work_per_link)
        except OverBudgetError:
            return None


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
    course = {name: getattr(race, name) for name in RelayCourse.__struct_fields__}
    return Relay(**course, teams=teams).afresh()
