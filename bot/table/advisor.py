"""Odds and autopilot's choices, worked out by the workers and kept with the state that they are for."""

import logging
from collections.abc import Mapping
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

# From this load a lobby's fit is put off, which leaves the workers to the turns.
BUSY_LOAD = 0.1
# Autopilot falls back on the rule of thumb after this many faults, so that none can freeze a race.
ATTEMPTS = 3


class _Known(NamedTuple):
    state: RaceState  # the public one
    best: Mapping[str, str]  # as in a forecast
    check: CourseCheck | None = None


class Advisor:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._outlooks: Recent[_Known] = Recent()
        self._choices: Recent[_Known] = Recent()  # kept apart, so that late odds never displace them

    def busy(self, race: Race) -> bool:
        return self._workers.load(race.guild_id) >= BUSY_LOAD

    def known(self, race: Race) -> CourseCheck | None:
        """The odds for the race exactly as it stands, if they are at hand."""
        known = _current(self._outlooks, race)
        return known.check if known else None

    async def outlook(self, race: Race) -> CourseCheck:
        """The odds as players may see them, and in a lobby the course check."""
        if not (check := self.known(race)):
            check = await self._workers.for_board(race, lobby.outlook, queries.public(race.game))
            self.remember(race, check)
        return check

    async def advice(self, race: Race, entrant: str) -> Forecast:
        """A private forecast with advice for one entrant."""
        state = queries.public(race.game)
        return await self._workers.for_answer(race, chances.forecast, state, frozenset({entrant}))

    async def fit(self, race: Race, *, urgent: bool) -> Action | None:
        run = self._workers.for_answer if urgent else self._workers.for_board
        return await run(race, chances.fit, queries.public(race.game))

    def best(self, race: Race, decision: Decision) -> str | None:
        """Autopilot's option for a decision that is due, or None until that has been worked out.

        Only an answer for this very state will do, so a busy host plays as an idle one does.
        """
        if known := _current(self._choices, race):
            return known.best.get(decision.id, decision.default)
        outlook = _current(self._outlooks, race)
        return outlook.best.get(decision.id) if outlook else None

    async def prepare(self, race: Race) -> None:
        """Works out the choices that the turn now due is waiting for, however long the workers take."""
        made = ((decision, race.standing_choice(decision)) for decision in queries.due(race.game))
        left = [decision for decision, choice in made if decision.advised and not (choice and choice.option)]
        if all(self.best(race, decision) for decision in left):
            return
        state = queries.public(race.game)
        best: Mapping[str, str] = {}
        for _ in range(ATTEMPTS):
            try:
                best = await self._workers.for_board(race, chances.choices, state)
                break
            except Exception:
                log.exception("Race %s: autopilot's choice could not be worked out", race.id)
        self._choices.put(race.id, _Known(state, best))

    def remember(self, race: Race, check: CourseCheck) -> None:
        """Keeps the outlook of the race as it stands."""
        self._outlooks.put(race.id, _Known(queries.public(race.game), check.forecast.best, check))

    def forget(self, race_id: int) -> None:
        self._outlooks.drop(race_id)
        self._choices.drop(race_id)


def _current(kept: Recent[_Known], race: Race) -> _Known | None:
    known = kept.get(race.id)
    return known if known and known.state == queries.public(race.game) else None
