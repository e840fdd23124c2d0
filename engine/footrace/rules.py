"""The foot race, behind the interface that both games share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Enter, Start, Step, Substitute, Withdraw
from engine.adjustable import Adjustable
from engine.characters import Character, Character4e
from engine.decisions import Decision, Option, Orders
from engine.dice import Claim, Dice
from engine.errors import Refusal
from engine.events import Event
from engine.footrace import adjustables, file, hurdles, runners, turn
from engine.footrace.arithmetic import USUAL_PUSH_WITHIN, plan_pushes
from engine.footrace.events import FootRaceEvent, HurdleChanged, Ran, veil
from engine.footrace.state import FootRace, Runner
from engine.footrace.turn import PASS, PUSH
from engine.rules import Rules
from engine.state import Entrant, Events, Member

_STEADY = (Option(PASS, "Pass (steady pace)"),)
_EITHER = (Option(PUSH, "Push"), *_STEADY)


class FootRaceRules(Rules[FootRace]):
    key = "footrace"
    state = FootRace
    events = FootRaceEvent
    scripted_choice = (PUSH, PASS)
    name = "foot race"
    systems = ("4e",)
    scripted_rolls = ("athletics", "endurance", "acrobatics")
    orders = ("push_within",)

    def read(self, data: Mapping[str, Any]) -> FootRace:
        return file.read(data)

    def apply(self, state: FootRace, action: Action, dice: Dice) -> tuple[FootRace, Events]:
        match action:
            case Start():
                return turn.start(state)
            case Step(choices):
                return turn.step(state, choices, dice)
            case Enter(team=str()):
                raise Refusal("Only a relay has teams. Leave the team out.")
            case Enter(Character4e() as athlete, temperament):
                state, events = runners.enter(state, athlete, runners.PLANS[temperament])
            case Withdraw(runner):
                state, events = runners.withdraw(state, runner)
            case Substitute(runner, Character4e() as athlete):
                state, events = runners.substitute(state, runner, athlete)
            case hurdles.DropHurdle(hurdle):
                state, events = hurdles.drop(state, hurdle)
            case hurdles.MoveHurdle(yard, to):
                state, events = hurdles.move(state, yard, to)
            case _:
                raise Refusal("That belongs to a relay, and this is a foot race.")
        state, following = turn.carry_on(state)
        return state, (*events, *following)

    def decisions(self, state: FootRace) -> tuple[Decision, ...]:
        waiting = state.yet_to_run()
        return tuple(_decision(state, r, due=r.round_start == waiting[0].round_start) for r in waiting)

    def ordered(self, state: FootRace, decision: Decision, orders: Orders) -> str | None:
        if (push_within := orders.get("push_within")) is None:
            return None
        return PASS if decision.barred else _planned(state, state.runner(decision.runner), int(push_within))

    def roster(self, state: FootRace) -> tuple[Member, ...]:
        return tuple(Member(r.id, r.athlete, r.id, r.status == "withdrawn") for r in state.runners)

    def entrants(self, state: FootRace) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(
                id=runner.id,
                name=runner.name,
                status=runner.status,
                progress=runner.distance,
                finish=(runner.last_round, -runner.round_start, -runner.distance),
            )
            for runner in state.runners
        )

    def public(self, state: FootRace) -> FootRace:
        if not any(hurdle.hidden or hurdle.secret_dc for hurdle in state.hurdles):
            return state
        return replace(state, hurdles=tuple(veil(hurdle) for hurdle in state.hurdles if not hurdle.hidden))

    def adjustables(self, state: FootRace, target: str) -> tuple[Adjustable, ...]:
        return adjustables.adjustables(state, target)

    def adjust(self, state: FootRace, target: str, dial: str, value: int) -> tuple[FootRace, Events]:
        after, events = turn.carry_on(adjustables.adjust(state, target, dial, value))
        past_the_goal = (HurdleChanged(old=hurdle) for hurdle in state.hurdles[len(after.hurdles) :])
        return after, (*past_the_goal, *events)

    def recast(self, state: FootRace, runner: str, character: Character) -> FootRace:
        return replace(
            state,
            runners=tuple(replace(r, athlete=character) if r.id == runner else r for r in state.runners),
        )

    def ready_made(self, name: str) -> Character4e:
        return Character4e(name=name, level=1, athletics=10, endurance=9, acrobatics=8)

    def rematch(self, state: FootRace) -> FootRace:
        return replace(
            self.course(state), runners=tuple(Runner(r.id, r.athlete, r.push_within) for r in state.field)
        )

    def course(self, state: FootRace) -> FootRace:
        as_set = tuple(
            replace(h, hidden=h.hidden or h.revealed, revealed=False) for h in state.hurdles if not h.dropped
        )
        return FootRace(title=state.title, goal=state.goal, jog=state.jog, hurdles=as_set)

    def course_name(self, state: FootRace) -> str:
        yards = ", ".join(str(hurdle.yard) for hurdle in self.public(state).hurdles if not hurdle.dropped)
        parts = (f"{state.goal:,} yd", yards and f"hurdles at {yards}", state.jog and f"jog {state.jog}")
        return " · ".join(str(part) for part in parts if part)

    def claims(self, event: Event) -> Iterable[Claim]:
        if isinstance(event, Ran):
            yield Claim(event.move.die, event.runner, ("athletics",))
            yield Claim(event.endurance.die, event.runner, ("endurance",))
            yield from (Claim(jump.roll.die, event.runner, ("acrobatics",)) for jump in event.jumps)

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


RULES = FootRaceRules()
