"""Turns and rounds."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.dice import Dice, Key
from engine.events import Finished, RoundBegan, Spent, Started
from engine.footrace import arithmetic as rule
from engine.footrace.events import Jump, Ran, Roll
from engine.footrace.state import FootRace, R, Runner
from engine.state import LAST_ROUND, Events

PUSH, PASS = "push", "pass"


def start(race: R) -> tuple[R, Events]:
    race, events = carry_on(under_way(race))
    return race, (Started(), *events)


def under_way(lobby: R) -> R:
    return replace(lobby, phase="running", runners=lobby.field, fitted=None)


def step(race: R, choices: Mapping[str, str], dice: Dice) -> tuple[R, Events]:
    """The turn of the next runner, and of everyone level with them."""
    events: Events = ()
    for runner in race.next_to_run():
        race, own = run(race, runner, choices[runner.id] == PUSH, dice)
        events += own
    race, following = carry_on(race)
    return race, (*events, *following)


def run(race: R, runner: Runner, pushing: bool, dice: Dice) -> tuple[R, Events]:
    """The race after one runner's turn."""
    runner, ran = take_turn(race, runner, pushing, dice)
    race = _reveal(race.with_runner(runner), ran.jumps)
    return race, (ran, Finished(runner.id)) if runner.status == "finished" else (ran,)


def take_turn(race: FootRace, runner: Runner, pushing: bool, dice: Dice) -> tuple[Runner, Ran]:
    athlete, tailwind = runner.athlete, race.tailwind
    penalty = runner.penalty + (rule.PUSH_COST if pushing else 0)

    die = dice.roll(Key(runner.id, race.round, "athletics"))
    move = Roll(die, athlete.athletics, penalty, athlete.speed_bonus, tailwind)
    yards = rule.yards_moved(move.total, pushing=pushing, winded=runner.winded, jog=race.jog)
    distance = runner.distance + yards

    die = dice.roll(Key(runner.id, race.round, "endurance"))
    endurance = Roll(die, athlete.endurance, penalty, tailwind=tailwind)
    if rule.tires(endurance.total):
        penalty += rule.TIRING_COST

    jumps: list[Jump] = []
    for hurdle in race.hurdles_ahead(runner):
        if hurdle.yard >= distance:
            break
        die = dice.roll(Key(runner.id, race.round, "acrobatics", len(jumps)))
        roll = Roll(die, athlete.modifier(hurdle.skill), penalty, tailwind=tailwind)
        met = replace(hurdle, hidden=False, revealed=True) if hurdle.hidden else hurdle
        used = athlete.rolls_with(hurdle.skill)
        jumps.append(Jump(met, roll, rule.trips(roll.total, hurdle.dc), "" if used == hurdle.skill else used))
        if jumps[-1].tripped:
            distance = hurdle.yard

    after = replace(
        runner,
        status="finished" if distance >= race.goal else "running",
        distance=distance,
        strain=penalty - athlete.starting_penalty,
        winded=rule.is_winded(endurance.total),
        tripped=any(jump.tripped for jump in jumps),
        rolled_for=(*runner.rolled_for, *(jump.hurdle.yard for jump in jumps)),
        last_round=race.round,
        last_move=distance - runner.distance,
        pushed=pushing,
    )
    return after, Ran(
        runner.id, move, yards, endurance, distance, penalty, tuple(jumps), pushing, runner.winded
    )


def carry_on(race: R) -> tuple[R, Events]:
    """Retires the spent, then opens the next round or ends the race if this round has no turn left."""
    if race.phase != "running":
        return race, ()
    race, events = retire(race)
    if race.yet_to_run():
        return race, events
    if race.round >= LAST_ROUND:
        race, out_of_time = retire(race, everyone=True)
        events += out_of_time
    if all(runner.status != "running" for runner in race.runners):
        return replace(race, phase="over"), events
    race, began = next_round(race)
    return race, (*events, began)


def retire(race: R, *, everyone: bool = False) -> tuple[R, Events]:
    """Marks as spent those who cannot move, or else `everyone` who is still running."""
    spent = [r for r in race.runners if r.status == "running" and (everyone or race.cannot_move(r))]
    for runner in spent:
        race = race.with_runner(replace(runner, status="spent"))
    return race, tuple(Spent(runner.id) for runner in spent)


def next_round(race: R) -> tuple[R, RoundBegan]:
    lined_up = tuple(
        r if r.status == "finished" else replace(r, round_start=r.distance) for r in race.runners
    )
    return replace(race, round=race.round + 1, runners=lined_up), RoundBegan(race.round + 1)


def _reveal(race: R, jumps: tuple[Jump, ...]) -> R:
    if not jumps:
        return race
    met = {jump.hurdle.yard: jump.hurdle for jump in jumps}
    return replace(race, hurdles=tuple(met.get(hurdle.yard, hurdle) for hurdle in race.hurdles))
