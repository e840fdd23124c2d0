"""The foot race, behind the interface that every game has."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Start, Step
from engine.dice import Dice
from engine.effects import StuntTerms
from engine.footrace import courses, effects, file, fitting, places, turn
from engine.footrace.adjustables import adjust, adjustables
from engine.footrace.arithmetic import finish_order
from engine.footrace.events import FootRaceEvent, Ran
from engine.footrace.on_foot import OnFootRules, amend
from engine.footrace.state import FootRace
from engine.state import Entrant, Events

SOURCES_GOAL = 100  # the length that the rules were written for


class FootRaceRules(OnFootRules[FootRace]):
    key = "footrace"
    name = "foot race"
    state = FootRace
    events = FootRaceEvent

    read = staticmethod(file.read)
    refreshed = staticmethod(courses.refreshed)
    adjustables = staticmethod(adjustables)
    settled = staticmethod(places.settled)

    def apply(self, state: FootRace, action: Action, dice: Dice) -> tuple[FootRace, Events]:
        match action:
            case Start():
                return turn.start(state)
            case Step(choices):
                return turn.step(state, choices, dice)
            case fitting.Fit():
                return fitting.apply_fit(state, action), ()
            case fitting.AsWritten():
                lobby = replace(fitting.as_written(state), fit_goal=False)
                return courses.with_goal(lobby, SOURCES_GOAL) if state.fit_goal else lobby, ()
        state, events = amend(state, action)
        state, following = turn.carry_on(state)
        return state, (*events, *following)

    def entrants(self, state: FootRace) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(
                id=runner.id,
                name=runner.name,
                status=runner.status,
                progress=runner.distance,
                finish=finish_order(runner.last_round, runner.round_start, runner.distance),
                eligible=runner.eligible,
            )
            for runner in state.runners
        )

    def adjust(self, state: FootRace, target: str, setting: str, value: int) -> tuple[FootRace, Events]:
        after, events = turn.carry_on(adjust(state, target, setting, value))
        return after, (*courses.hurdles_lost(state, after), *events)

    def stunt_terms(self, state: FootRace, runner: str) -> StuntTerms:
        rivals = (each for each in state.field if each.id != runner)
        return effects.stunt_terms(state, state.runner(runner), (), rivals)

    def rematch(self, state: FootRace) -> FootRace:
        return self.refreshed(courses.rematch(state))

    def report(self, history: Sequence[tuple[FootRace, Events]]) -> dict[str, Any]:
        turns = [event for _, events in history for event in events if isinstance(event, Ran)]
        return {
            "runners": {
                runner.name: {
                    "status": runner.status,
                    "distances": [ran.distance for ran in turns if ran.runner == runner.id],
                    "penalties": [ran.penalty for ran in turns if ran.runner == runner.id],
                }
                for runner in history[-1][0].field
            }
        }


RULES = FootRaceRules()
