"""The foot race, behind the interface that every game has."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, cast

from msgspec.structs import replace

from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.adjustable import Adjustable
from engine.characters import Character
from engine.decisions import Decision, Option, Orders
from engine.dice import Claim, Dice
from engine.errors import Refusal
from engine.events import Event
from engine.footrace import adjustables, courses, file, fitting, hurdles, places, ready_made, runners, turn
from engine.footrace.arithmetic import USUAL_PUSH_WITHIN, plan_pushes
from engine.footrace.events import FootRaceEvent, HurdleChanged, Ran, veil
from engine.footrace.state import FootRace, R, Runner
from engine.footrace.turn import PASS, PUSH
from engine.rules import Rules
from engine.state import Entrant, Events, Member

_STEADY = (Option(PASS, "Pass (steady pace)"),)
_EITHER = (Option(PUSH, "Push"), *_STEADY)


class FootRaceRules(Rules[R]):
    """A game that is built on the foot race's turn extends this."""

    key = "footrace"
    state: ClassVar[type[FootRace]] = FootRace
    events: ClassVar[Any] = FootRaceEvent
    scripted_choice = (PUSH, PASS)
    name = "foot race"
    systems = ("4e", "5e")
    scripted_rolls = ("athletics", "endurance", "acrobatics")
    orders = ("push_within",)

    def read(self, data: Mapping[str, Any]) -> R:
        return cast(R, file.read(data))

    def apply(self, state: R, action: Action, dice: Dice) -> tuple[R, Events]:
        match action:
            case Start():
                return turn.start(state)
            case Step(choices):
                return turn.step(state, choices, dice)
        state, events = amend(state, action)
        state, following = turn.carry_on(state)
        return state, (*events, *following)

    def decisions(self, state: R) -> tuple[Decision, ...]:
        waiting = state.yet_to_run()
        return tuple(_decision(state, r, due=r.round_start == waiting[0].round_start) for r in waiting)

    def ordered(self, state: R, decision: Decision, orders: Orders) -> str | None:
        if (push_within := orders.get("push_within")) is None:
            return None
        return PASS if decision.barred else _planned(state, state.runner(decision.runner), int(push_within))

    def roster(self, state: R) -> tuple[Member, ...]:
        return tuple(
            Member(r.id, r.athlete.character, r.id, r.status == "withdrawn", r.npc) for r in state.runners
        )

    def entrants(self, state: R) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(
                id=runner.id,
                name=runner.name,
                status=runner.status,
                progress=runner.distance,
                finish=(runner.last_round, -runner.round_start, -runner.distance),
                eligible=runner.eligible,
            )
            for runner in state.runners
        )

    def public(self, state: R) -> R:
        if not any(hurdle.hidden or hurdle.secret_dc for hurdle in state.hurdles):
            return state
        return replace(state, hurdles=tuple(veil(hurdle) for hurdle in state.hurdles if not hurdle.hidden))

    def adjustables(self, state: R, target: str) -> tuple[Adjustable, ...]:
        return adjustables.adjustables(state, target)

    def adjust(self, state: R, target: str, setting: str, value: int) -> tuple[R, Events]:
        after, events = turn.carry_on(adjustables.adjust(state, target, setting, value))
        past_the_goal = (HurdleChanged(old=hurdle) for hurdle in state.hurdles[len(after.hurdles) :])
        return after, (*past_the_goal, *events)

    def recast(self, state: R, runner: str, character: Character) -> R:
        return replace(
            state,
            runners=tuple(runners.recast(r, character) if r.id == runner else r for r in state.runners),
        )

    def ready_made(self, name: str) -> Character:
        return ready_made.champion(name)

    def ready_mades(self, name: str) -> Mapping[str, Character]:
        return ready_made.ready_mades(name)

    def roll_name(self, purpose: str) -> str:
        """Every hurdle's die has the one purpose, whichever check the hurdle asks for."""
        return "Hurdle" if purpose == "acrobatics" else super().roll_name(purpose)

    def most_dice(self, state: R, decision: Decision, purpose: str) -> int:
        ahead = len(state.hurdles_ahead(state.runner(decision.runner)))
        return max(ahead, 1) if purpose == "acrobatics" else 1

    def settled(self, state: R) -> bool:
        return places.settled(state)

    def rematch(self, state: R) -> R:
        return courses.rematch(state)

    def course_name(self, state: R) -> str:
        return courses.name(state)

    def course_key(self, state: R) -> str:
        return courses.key(state)

    def claims(self, event: Event) -> Iterable[Claim]:
        if isinstance(event, Ran):
            yield Claim(event.move.die, event.runner, ("athletics",))
            yield Claim(event.endurance.die, event.runner, ("endurance",))
            yield from (Claim(jump.roll.die, event.runner, ("acrobatics",)) for jump in event.jumps)

    def report(self, history: Sequence[tuple[R, Events]]) -> dict[str, Any]:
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


def amend(race: R, action: Action) -> tuple[R, Events]:
    """The race after a change to its field or its course. The caller moves the round on."""
    match action:
        case Enter(team=str()):
            raise Refusal("This race has no teams. Leave the team out.")
        case Enter(character, temperament):
            plan = runners.PLANS[temperament]
            return runners.enter(race, character, plan, npc=action.npc, matched=action.matched)
        case Withdraw(runner):
            return runners.withdraw(race, runner)
        case Substitute(runner, character, npc):
            return runners.substitute(race, runner, character, npc)
        case hurdles.DropHurdle(hurdle):
            return hurdles.drop(race, hurdle)
        case hurdles.MoveHurdle(yard, to):
            return hurdles.move(race, yard, to)
        case fitting.Fit():
            return fitting.apply_fit(race, action), ()
        case fitting.AsWritten():
            return fitting.as_written(race), ()
    raise Refusal("That belongs to another game, and cannot be done in this race.")


def _decision(race: FootRace, runner: Runner, *, due: bool) -> Decision:
    no_push = race.why_no_push(runner)
    plan = USUAL_PUSH_WITHIN if runner.push_within is None else runner.push_within
    return Decision(
        moment=str(race.round),
        runner=runner.id,
        entrant=runner.id,
        due=due,
        options=_STEADY if no_push else _EITHER,
        default=PASS if no_push else _planned(race, runner, plan),
        advised=not no_push and runner.push_within is None,
        automatic=bool(no_push),
        barred={PUSH: f"{no_push}. You'll run at a steady pace."} if no_push else {},
        rolls=FootRaceRules.scripted_rolls,
    )


def _planned(race: FootRace, runner: Runner, push_within: int) -> str:
    return PUSH if plan_pushes(runner.distance, race.goal, push_within) else PASS


RULES = FootRaceRules[FootRace]()
