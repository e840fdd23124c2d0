"""Odds and autopilot's tables, worked out by the workers and remembered with the state they were made for."""

import asyncio
import logging
from typing import NamedTuple

from bot.records.race import Race
from bot.runtime.recent import Recent
from bot.runtime.workers import Workers
from engine import queries
from engine.actions import Action
from engine.decisions import Decision
from engine.odds import chances, lobby
from engine.odds.forecasts import CourseCheck, Forecast
from engine.state import RaceState

log = logging.getLogger(__name__)

# An NPC's turn waits this long for a table before making do without.
TABLE_SECONDS = 10
# From this load, an older table serves and a lobby's fit is put off, which leaves the workers to the turns.
BUSY_LOAD = 0.1


class _Answer(NamedTuple):
    state: RaceState  # the public one
    check: CourseCheck
    last_act: int


class Advisor:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._answers: Recent[_Answer] = Recent()
        self._prepared: Recent[_Answer] = Recent()  # which cover those whom the board's odds leave out

    def busy(self, race: Race) -> bool:
        return self._workers.load(race.guild_id) >= BUSY_LOAD

    def known(self, race: Race) -> CourseCheck | None:
        """The odds for the race exactly as it stands, if they are at hand."""
        answer = self._answers.get(race.id)
        return answer.check if answer and answer.state == queries.public(race.game) else None

    async def outlook(self, race: Race) -> CourseCheck:
        """The odds as players may see them, and in a lobby the course check."""
        return self.known(race) or await self._work_out(race, frozenset())

    async def in_full(self, race: Race) -> Forecast:
        """The odds with everyone's chance of finishing, which the board's may lack."""
        if (known := self.known(race)) and not known.forecast.first_only:
            return known.forecast
        return await self._workers.for_board(race, chances.forecast, *_question(race))

    async def advice(self, race: Race, entrant: str) -> Forecast:
        """A private forecast with advice for one entrant."""
        return await self._workers.for_answer(race, chances.forecast, *_question(race), frozenset({entrant}))

    async def fit(self, race: Race) -> Action | None:
        return await self._workers.for_answer(race, chances.fit, queries.public(race.game))

    async def prepare(self, race: Race) -> None:
        """Works out a table for the turn that is due, unless the workers are swamped."""
        made = ((decision, race.standing_choice(decision)) for decision in queries.due(race.game))
        due = [decision for decision, choice in made if decision.advised and choice and not choice.option]
        if all(self.best(race, decision) for decision in due):
            return
        try:
            async with asyncio.timeout(TABLE_SECONDS):
                check = await self._work_out(race, frozenset(decision.entrant for decision in due))
            self._prepared.put(race.id, _answer(race, check))
        except Exception:
            log.exception("Race %s: no table for autopilot, which makes do without", race.id)

    def best(self, race: Race, decision: Decision) -> str | None:
        """Autopilot's choice from a table made this round or the last, since the GM last changed anything.

        While the workers are busy, it does not insist on that.
        """
        if self.busy(race):
            return self.good_enough(race, decision)
        return self._look_up(race, decision, recent=True)

    def good_enough(self, race: Race, decision: Decision) -> str:
        """Autopilot's choice from a table of any age, or by rule of thumb."""
        return self._look_up(race, decision, recent=False) or decision.default

    def remember(self, race: Race, check: CourseCheck) -> None:
        """`check` is the outlook of the race as it stands."""
        self._answers.put(race.id, _answer(race, check))

    def forget(self, race_id: int) -> None:
        self._answers.drop(race_id)
        self._prepared.drop(race_id)

    def _look_up(self, race: Race, decision: Decision, *, recent: bool) -> str | None:
        for answer in filter(None, (self._answers.get(race.id), self._prepared.get(race.id))):
            if recent and (answer.last_act != race.last_act or answer.state.round < race.game.round - 1):
                continue
            option = answer.check.forecast.playbook.choose(queries.public(race.game), decision)
            if any(each.id == option for each in decision.options):
                return option
        return None

    async def _work_out(self, race: Race, advise: frozenset[str]) -> CourseCheck:
        check = await self._workers.for_board(race, lobby.outlook, queries.public(race.game), advise)
        self.remember(race, check)
        return check


def _answer(race: Race, check: CourseCheck) -> _Answer:
    return _Answer(queries.public(race.game), check, race.last_act)


def _question(race: Race) -> tuple[RaceState, frozenset[str]]:
    state = queries.public(race.game)
    return state, chances.everyone(state)
