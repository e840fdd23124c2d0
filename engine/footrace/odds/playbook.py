"""The best choices of a foot race, packed small enough to keep for every live race."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from engine import queries
from engine.decisions import Decision
from engine.footrace.arithmetic import PUSH_COST
from engine.footrace.odds.prospect import Prospect, hurdles_of, terms_of
from engine.footrace.state import FootRace, Runner
from engine.footrace.turn import PASS, PUSH
from engine.state import RaceState


class Choices(NamedTuple):
    """One turn's choices: a zipped bit, set for a push, for each of these levels and spots."""

    levels: int
    spots: int
    bits: bytes


class ChoiceTable(NamedTuple):
    """One runner's choices, by the levels and spots of their `Track`."""

    prospect: Prospect
    levels: int
    first_spots: tuple[int, ...]  # where they stand, and then of each later stretch between hurdles
    rounds: tuple[Choices, ...]

    @property
    def opens_with_a_push(self) -> bool:
        return self.prospect.may_push and _bit(self.rounds[0].bits, self.first_spots[0])

    def pushes(self, race: FootRace, runner: Runner) -> bool | None:
        start, ahead = self.prospect, hurdles_of(race, runner)
        passed, turn = len(start.hurdles) - len(ahead), race.round - start.round
        if terms_of(race, runner) != start.terms or passed < 0 or start.hurdles[passed:] != ahead:
            return None
        level, odd = divmod(runner.penalty - start.penalty, PUSH_COST)
        level = min(level, self.levels - 1) if race.jog else level
        along = runner.distance - (start.hurdles[passed - 1].yard if passed else start.distance)
        if odd or min(level, along, turn) < 0 or turn >= len(self.rounds):
            return None
        levels, spots, packed = self.rounds[turn]
        spot = self.first_spots[passed] + along
        if level >= levels or spot >= spots:
            return None
        return _bit(packed, level * spots + spot)


class FootRacePlaybook(Struct, frozen=True):
    tables: Mapping[
        str, ChoiceTable | None
    ]  # None where the best play cost too much to find, so the plan stands

    def choose(self, state: RaceState, decision: Decision) -> str | None:
        if not isinstance(state, FootRace) or decision.entrant not in self.tables:
            return None
        runner = next((runner for runner in state.runners if runner.id == decision.entrant), None)
        if runner is None:
            return None
        table = self.tables[runner.id]
        if table is None or PUSH in decision.barred:
            return decision.default
        pushes = table.pushes(queries.public(state), runner)
        return None if pushes is None else PUSH if pushes else PASS


def _bit(packed: bytes, index: int) -> bool:
    byte, bit = divmod(index, 8)
    return bool(zlib.decompress(packed)[byte] & 0x80 >> bit)
