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
from engine.footrace.arithmetic import finish_order, is_within
from engine.footrace.events import FootRaceEvent, HurdleChanged, Ran, veil
from engine.footrace.moves import TRICK
from engine.footrace.state import FootRace, R, Runner
from engine.footrace.turn import PASS, PUSH
from engine.rules import Rules
from engine.state import Entrant, Events, Member


class FootRaceRules(Rules[R]):
    """A game that is built on the foot race's turn extends this."""

    key = "footrace"
    state: ClassVar[type[FootRace]] = FootRace
    events: ClassVar[Any] = FootRaceEvent
    scripted_choices = (PUSH, TRICK, "help")
    name = "foot race"
    systems = ("4e", "5e")
    scripted_rolls = ("athletics", "endurance", "acrobatics", "shortcut")
    orders = ("push_within", "trick_within", "help")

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
        return _planned(state, state.runner(decision.runner), orders) if orders else None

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
                finish=finish_order(runner.last_round, runner.round_start, runner.distance),
                eligible=runner.eligible,
            )
            for runner in state.runners
        )

    def public(self, state: R) -> R:
        if not any(hurdle.hidden or hurdle.secret_dc for hurdle in state.hurdles):
            return state
        hidden = {hurdle.yard for hurdle in state.hurdles if hurdle.hidden}
        return replace(
            state,
            hurdles=tuple(veil(hurdle) for hurdle in state.hurdles if not hurdle.hidden),
            runners=tuple(
                replace(r, rolled_for=tuple(y for y in r.rolled_for if y not in hidden))
                for r in state.runners
            ),
        )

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
            dice = [
                (event.move.die, "athletics"),
                (event.gamble, event.choice),
                (event.endurance.die, "endurance"),
            ]
            dice += [(jump.roll.die, "acrobatics") for jump in event.jumps]
            yield from (Claim(die, event.runner, (purpose,)) for die, purpose in dice if die)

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
    moves = race.open_moves(runner)
    labels = {PASS: "Pass (steady pace)", TRICK: runner.trick_label}
    options = {move.option: Option(move.option, labels.get(move.option, move.name)) for move in moves}
    barred = {}
    if no_push := race.why_no_push(runner):
        barred[PUSH] = f"{no_push}." + " You'll run at a steady pace." * (len(moves) == 1)
    if runner.trick and TRICK not in options:
        used = f"You have used {runner.trick_label}, and it works once a race."
        barred[TRICK] = used if runner.trick_used else "Nobody can use a trick in round 1."
    return Decision(
        moment=str(race.round),
        runner=runner.id,
        entrant=runner.id,
        due=due,
        options=tuple(options[key] for key in (PUSH, PASS, TRICK, "help") if key in options),
        default=_planned(race, runner, {}),
        advised=len(moves) > 1 and runner.push_within is None,
        automatic=len(moves) == 1,
        barred=barred,
        rolls=("athletics", "endurance", "acrobatics"),
    )


def _planned(race: FootRace, runner: Runner, orders: Orders) -> str:
    """Orders change the runner's plan, or say yes or no to an option outright."""
    plan: dict[str, Any] = {key: int(orders[key]) for key in ("push_within", "trick_within") if key in orders}
    runner = replace(runner, **plan)
    return next(
        move.option
        for move in reversed(race.open_moves(runner))
        if orders.get(
            move.option, move.option == PASS or is_within(runner.distance, race.goal, runner.within(move))
        )
    )


RULES = FootRaceRules[FootRace]()
