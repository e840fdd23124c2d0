"""The part of a game's interface that follows from the foot race's turn, for any game that takes it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine.actions import Action, Enter, Substitute, Withdraw
from engine.characters import Character
from engine.decisions import Decision, Option, Orders
from engine.dice import Claim
from engine.effects import Affect, Effect, EffectOption
from engine.errors import Refusal
from engine.events import Event
from engine.footrace import courses, effects, hurdles, mounts, runners, turn
from engine.footrace.arithmetic import is_within
from engine.footrace.events import Ran
from engine.footrace.moves import HELP, PASS, PUSH, TRICK, TRICKS, Move
from engine.footrace.ready_made import champion
from engine.footrace.state import OnFoot, R, Runner
from engine.real_dice import RealRoll
from engine.rules import Rules
from engine.skills import RUNNING_SKILLS, skill_name
from engine.state import Events, Member

_BUTTON_ORDER = (PUSH.key, PASS.key, TRICK, HELP.key)


class OnFootRules(Rules[R]):
    systems = ("4e", "5e")
    scripted_rolls = ("athletics", "endurance", "acrobatics", *(key for key in TRICKS if TRICKS[key].missed))
    scripted_choices = (PUSH.key, TRICK, HELP.key)

    ready_made = staticmethod(champion)
    course_name = staticmethod(courses.name)
    course_key = staticmethod(courses.key)

    def decisions(self, state: R) -> Iterable[Decision]:
        leading = state.turn_comes_from()
        return (_decision(state, r, due=r.round_start == leading) for r in state.yet_to_run())

    def ordered(self, state: R, decision: Decision, orders: Orders) -> str | None:
        if not orders:
            return None
        # They change the runner's plan, or say yes or no to an option outright.
        plan: dict[str, Any] = {
            key: int(orders[key]) for key in ("push_within", "trick_within") if key in orders
        }
        runner = replace(state.runner(decision.runner), **plan)
        return _planned(state, runner, state.open_moves(runner), orders)

    def roster(self, state: R) -> tuple[Member, ...]:
        return tuple(map(_member, state.runners))

    def public(self, state: R) -> R:
        return state.as_players_know_it()

    def effects(self, state: R) -> Sequence[EffectOption]:
        return effects.options(state)

    def recast(self, state: R, runner: str, character: Character) -> R:
        return replace(
            state,
            runners=tuple(runners.renamed(r, character) if r.id == runner else r for r in state.runners),
        )

    def real_rolls(self, state: R, decision: Decision, option: str) -> Sequence[RealRoll]:
        runner = state.runner(decision.runner)
        move = turn.chosen(runner, option)
        rolls = [] if move.face else [RealRoll("athletics", skill_name(runner.athlete.move_skill))]
        if move.missed:
            rolls.append(RealRoll(move.key, move.name))
        rolls.append(RealRoll("endurance", "Endurance"))
        yards = tuple(str(hurdle.yard) for hurdle in state.hurdles_ahead(runner))
        if yards and not all(stride.clears for _, stride in move.strides()):
            rolls.append(RealRoll("acrobatics", "Hurdle", yards))
        return rolls

    def claims(self, event: Event) -> Iterable[Claim]:
        if isinstance(event, Ran):
            dice = [
                (event.move.die, "athletics"),
                (event.gamble, event.choice),
                (event.endurance.die, "endurance"),
                *((jump.roll.die, "acrobatics") for jump in event.jumps),
            ]
            yield from (Claim(die, event.runner, (purpose,)) for die, purpose in dice if die)


def amend(
    race: R, action: Action, affect: Callable[[R, str, Effect], tuple[R, Events]] = effects.affect
) -> tuple[R, Events]:
    """The race after a change to its field or its course. The caller moves the round on."""
    match action:
        case Enter(team=str()):
            raise Refusal("This race has no teams. Leave the team out.")
        case Enter():
            return runners.enter_as(race, action)
        case Withdraw(runner):
            return runners.withdraw(race, runner)
        case Substitute(runner, character, npc):
            return runners.substitute(race, runner, character, npc)
        case hurdles.DropHurdle(hurdle):
            return hurdles.drop(race, hurdle)
        case hurdles.MoveHurdle(yard, to):
            return hurdles.move(race, yard, to)
        case mounts.MountField(stable):
            return mounts.mount_field(race, stable)
        case mounts.Mount(runner, mount):
            return mounts.mount(race, runner, mount)
        case Affect():
            events: Events = ()
            for lane, effect in action.effects:
                race, own = affect(race, lane, effect)
                events += own
            return race, events
    raise Refusal("That belongs to another game, and cannot be done in this race.")


def _member(runner: Runner) -> Member:
    athlete = runner.athlete
    set_by_gm = (skill for skill in runner.set_by_gm if skill in RUNNING_SKILLS)
    modifiers = {skill: athlete.modifier(skill) - athlete.level // 2 for skill in set_by_gm}
    withdrawn = runner.status == "withdrawn"
    return Member(runner.id, athlete.character, runner.id, withdrawn, runner.npc, set_by_gm=modifiers)


def _decision(race: OnFoot, runner: Runner, *, due: bool) -> Decision:
    moves = race.open_moves(runner)
    labels = {move.option: runner.trick_label if move.is_trick else move.name for move in moves}
    barred = {}
    if no_push := race.why_no_push(runner):
        barred[PUSH.key] = f"{no_push}." + " You'll run at a steady pace." * (len(moves) == 1)
    if runner.trick and TRICK not in labels:
        used = f"You have used {runner.trick_label}, and it works once a race."
        barred[TRICK] = used if runner.trick_used else "Nobody can use a trick in round 1."
    if HELP.key not in labels:
        barred[HELP.key] = "Help needs a friend who is fleeing behind you, and a round after the first."
    return Decision(
        moment=str(race.round),
        runner=runner.id,
        entrant=runner.id,
        due=due,
        options=tuple(Option(key, labels[key]) for key in _BUTTON_ORDER if key in labels),
        default=_planned(race, runner, moves, {}),
        advised=len(moves) > 1 and runner.push_within is None,
        automatic=len(moves) == 1,
        barred=barred,
    )


def _planned(race: OnFoot, runner: Runner, moves: Sequence[Move], orders: Orders) -> str:
    """The boldest of these moves that the orders, or else the runner's plan, call for."""
    return next(
        move.option
        for move in reversed(moves)
        if orders.get(move.option, move == PASS or is_within(runner.distance, race.goal, runner.within(move)))
    )
