"""The chase, behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.adjustable import Adjustable
from engine.chase import adjustables, effects, file, fitting, sides, turn
from engine.chase.state import Advanced, Chase, ChaseEvent, Hazard
from engine.dice import Dice
from engine.effects import Affect, EffectOption, StuntTerms
from engine.errors import Refusal
from engine.events import Adjusted, Withdrew
from engine.footrace import courses
from engine.footrace.events import Ran
from engine.footrace.on_foot import OnFootRules, amend
from engine.odds.forecasts import Chance
from engine.state import Entrant, Events


class ChaseRules(OnFootRules[Chase]):
    key = "chase"
    name = "chase"
    state = Chase
    events = ChaseEvent
    has_places = False

    def read(self, data: Mapping[str, Any]) -> Chase:
        return file.read(data)

    def apply(self, state: Chase, action: Action, dice: Dice) -> tuple[Chase, Events]:
        match action:
            case Start() if not (state.on_side("quarry") and state.pursuers()):
                missing = "pursuing. Add a pursuer or a hazard"
                missing = missing if state.on_side("quarry") else "fleeing. Add a runner to the quarry"
                raise Refusal(f"A chase needs someone on each side, and nobody is {missing}.")
            case Start():
                return turn.start(state)
            case Step(choices):
                return turn.step(state, choices, dice)
        chase, events = _amend(state, action)
        chase, following = turn.carry_on(chase)
        return chase, (*events, *following)

    def refreshed(self, lobby: Chase) -> Chase:
        return fitting.refreshed(lobby)

    def entrants(self, state: Chase) -> tuple[Entrant, ...]:
        runners = (
            Entrant(
                id=r.id,
                name=r.name,
                status=r.status,
                progress=r.distance,
                group=int(r.id not in state.quarry),
            )
            for r in state.runners
        )
        hazards = (
            Entrant(id=h.id, name=h.name, status=h.status, progress=h.distance, group=1)
            for h in state.hazards
        )
        return *runners, *hazards

    def adjustables(self, state: Chase, target: str) -> tuple[Adjustable, ...]:
        return adjustables.adjustables(state, target)

    def adjust(self, state: Chase, target: str, setting: str, value: int) -> tuple[Chase, Events]:
        after, events = turn.carry_on(adjustables.adjust(state, target, setting, value))
        return after, (*courses.hurdles_lost(state, after), *events)

    def effects(self, state: Chase) -> Sequence[EffectOption]:
        return *super().effects(state), *effects.FATES

    def stunt_terms(self, state: Chase, runner: str) -> StuntTerms:
        return effects.stunt_terms(state, state.runner(runner))

    def settled(self, state: Chase) -> bool:
        return turn.settled(state)

    def rematch(self, state: Chase) -> Chase:
        lobby = courses.rematch(state)
        hazards = tuple(
            Hazard(h.id, h.name, h.pace, matched=h.matched).starting_at(min(h.head_start, state.goal - 1))
            for h in state.live_hazards
        )
        lobby = replace(lobby, hazards=hazards)
        lists = ("quarry", "own_starts", "stand_ins")
        kept = {name: tuple(lane for lane in getattr(lobby, name) if lane in lobby.lanes()) for name in lists}
        return self.refreshed(replace(lobby, **kept))

    def odds_figures(self, state: Chase, entrant: str, chance: Chance) -> dict[str, float]:
        return {"escape": chance.win} if entrant in state.quarry else {}

    def report(self, history: Sequence[tuple[Chase, Events]]) -> dict[str, Any]:
        chase = history[-1][0]
        turns = [event for _, events in history for event in events if isinstance(event, Ran | Advanced)]
        return {
            "runners": {
                entrant.name: {
                    "role": chase.side_of(entrant),
                    "status": entrant.status,
                    "distances": [each.distance for each in turns if each.runner == entrant.id],
                }
                for entrant in (*chase.on_side("quarry"), *chase.pursuers())
            }
        }


def _amend(chase: Chase, action: Action) -> tuple[Chase, Events]:
    match action:
        case Enter():
            return sides.enter(chase, action)
        case sides.AddRival():
            return sides.add_rival(chase)
        case sides.RenameHazard(lane, name):
            return sides.rename_hazard(chase, lane, name)
        case sides.ChangeSide(lane):
            after = sides.change_side(chase, lane)
            runner = chase.runner(lane)
            return after, (Adjusted(lane, "side", chase.side_of(runner), after.side_of(runner)),)
        case fitting.FitChase():
            return fitting.apply_fit(chase, action), ()
        case Affect():
            return amend(chase, action, effects.affect)
        case Substitute(lane) if chase.hazard(lane):
            raise Refusal("A hazard has no character or player. Remove it, and add a pursuer instead.")
        case Withdraw(lane) | Substitute(lane):
            chase.require_on_course(lane)
            if isinstance(action, Withdraw) and lane in chase.stand_ins:  # whom the GM removes stays removed
                chase = replace(chase, fills_with="")
            chase = sides.adopted(chase, lane)
            if hazard := chase.hazard(lane):
                return chase.with_hazard(replace(hazard, status="withdrawn")), (Withdrew(lane),)
    return amend(chase, action)


RULES = ChaseRules()
