"""The chase, behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.adjustable import Adjustable
from engine.chase import adjustables, file, fitting, sides, turn
from engine.chase.state import Advanced, Chase, ChaseEvent
from engine.decisions import Decision
from engine.dice import Dice
from engine.errors import Refusal
from engine.events import Adjusted
from engine.footrace.events import HurdleChanged, Ran
from engine.footrace.fitting import AsWritten
from engine.footrace.rules import FootRaceRules, amend
from engine.odds.forecasts import Chance
from engine.state import Entrant, Events

FATES = {"finished": "escaped", "disqualified": "caught"}


class ChaseRules(FootRaceRules[Chase]):
    key = "chase"
    name = "chase"
    state = Chase
    events = ChaseEvent
    has_places = False

    def read(self, data: Mapping[str, Any]) -> Chase:
        return file.read(data)

    def why_no_start(self, state: Chase) -> str:
        if not state.on_side("quarry"):
            return "A chase needs someone on each side, and nobody is fleeing. Add a runner to the quarry."
        if not state.on_side("pursuer"):
            return "A chase needs someone on each side, and nobody is pursuing. Add a pursuer or a hazard."
        return ""

    def apply(self, state: Chase, action: Action, dice: Dice) -> tuple[Chase, Events]:
        match action:
            case Start():
                return turn.start(state)
            case Step(choices):
                return turn.step(state, choices, dice)
        return _carried_on(*_amend(state, action))

    def decisions(self, state: Chase) -> tuple[Decision, ...]:
        return tuple(each for each in super().decisions(state) if each.runner not in state.paces)

    def entrants(self, state: Chase) -> tuple[Entrant, ...]:
        return tuple(
            replace(each, group=int(each.id not in state.quarry)) for each in super().entrants(state)
        )

    def adjustables(self, state: Chase, target: str) -> tuple[Adjustable, ...]:
        return adjustables.adjustables(state, target)

    def adjust(self, state: Chase, target: str, setting: str, value: int) -> tuple[Chase, Events]:
        after = adjustables.adjust(state, target, setting, value)
        return _carried_on(
            after, tuple(HurdleChanged(old=each) for each in state.hurdles[len(after.hurdles) :])
        )

    def settled(self, state: Chase) -> bool:
        """Whether the players have had their last turn."""
        players = state.players
        return (
            state.phase == "running" and bool(players) and all(each.status != "running" for each in players)
        )

    def rematch(self, state: Chase) -> Chase:
        lobby = super().rematch(state)
        lanes = {runner.id for runner in lobby.runners}
        return _carried_on(_only(lobby, lanes), ())[0]

    def odds_figures(self, state: Chase, entrant: str, chance: Chance) -> dict[str, float]:
        return {"escape": chance.win} if entrant in state.quarry else {}

    def report(self, history: Sequence[tuple[Chase, Events]]) -> dict[str, Any]:
        chase = history[-1][0]
        turns = [event for _, events in history for event in events if isinstance(event, Ran | Advanced)]
        return {
            "runners": {
                runner.name: {
                    "role": chase.side_of(runner),
                    "status": FATES.get(runner.status, runner.status),
                    "distances": [each.distance for each in turns if each.runner == runner.id],
                }
                for runner in chase.field
            }
        }


def _amend(chase: Chase, action: Action) -> tuple[Chase, Events]:
    match action:
        case Enter():
            return sides.enter(chase, action)
        case sides.AddRival():
            return sides.add_rival(chase)
        case sides.ChangeSide(lane):
            after = sides.change_side(chase, lane)
            runner = chase.runner(lane)
            return after, (Adjusted(lane, "side", chase.side_of(runner), after.side_of(runner)),)
        case fitting.Fit():
            return fitting.apply_fit(chase, action), ()
        case AsWritten():
            chase = replace(chase, own_starts=())
        case Substitute(lane, _, npc=False) if lane in chase.paces:
            raise Refusal("A hazard has no player. Add them as a pursuer instead.")
        case Substitute(lane, character) if lane in chase.paces and not sides.is_numberless(character):
            raise Refusal(sides.ONLY_A_PACE)
        case Withdraw(lane) | Substitute(lane):
            adjustables.require_on_course(chase, lane)
            chase = sides.adopted(chase, lane)
    return amend(chase, action)


def _carried_on(chase: Chase, events: Events) -> tuple[Chase, Events]:
    if chase.phase == "lobby":
        return fitting.lined_up(sides.filled(chase)), events
    chase, following = turn.carry_on(chase)
    return chase, (*events, *following)


def _only(chase: Chase, lanes: set[str]) -> Chase:
    """Without what it holds on any other lane."""
    lists = {
        name: tuple(each for each in getattr(chase, name) if each in lanes)
        for name in ("quarry", "own_starts", "stand_ins")
    }
    return replace(chase, **lists, paces={lane: pace for lane, pace in chase.paces.items() if lane in lanes})


RULES = ChaseRules()
