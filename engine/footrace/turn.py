"""Turns and rounds."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.dice import Dice, Key
from engine.events import Event, Finished, RoundBegan, Spent, Started
from engine.footrace import arithmetic as rule
from engine.footrace.events import Jump, Ran, Roll
from engine.footrace.state import FootRace, Runner
from engine.state import LAST_ROUND, Events

PUSH, PASS = "push", "pass"


def start(race: FootRace) -> tuple[FootRace, Events]:
    race, events = carry_on(replace(race, phase="running", runners=race.field))
    return race, (Started(), *events)


def step(race: FootRace, choices: Mapping[str, str], dice: Dice) -> tuple[FootRace, Events]:
    """The turn of the next runner, and of everyone level with them."""
    events: list[Event] = []
    for runner in race.next_to_run():
        runner, ran = take_turn(race, runner, choices[runner.id] == PUSH, dice)
        race = _reveal(race.with_runner(runner), ran.jumps)
        events.append(ran)
        if runner.status == "finished":
            events.append(Finished(runner.id))
    race, following = carry_on(race)
    return race, (*events, *following)


def take_turn(race: FootRace, runner: Runner, pushing: bool, dice: Dice) -> tuple[Runner, Ran]:
    athlete = runner.athlete
    penalty = runner.penalty + (rule.PUSH_COST if pushing else 0)

    die = dice.roll(Key(runner.id, race.round, "athletics"))
    move = Roll(die, athlete.athletics, penalty, rule.speed_bonus(athlete))
    yards = rule.yards_moved(move.total, pushing=pushing, winded=runner.winded, jog=race.jog)
    distance = runner.distance + yards

    endurance = Roll(dice.roll(Key(runner.id, race.round, "endurance")), athlete.endurance, penalty)
    if rule.tires(endurance.total):
        penalty += rule.TIRING_COST

    jumps: list[Jump] = []
    for hurdle in race.hurdles_ahead(runner):
        if hurdle.yard >= distance:
            break
        die = dice.roll(Key(runner.id, race.round, "acrobatics", len(jumps)))
        roll = Roll(die, getattr(athlete, hurdle.skill), penalty)
        met = replace(hurdle, hidden=False, revealed=True) if hurdle.hidden else hurdle
        jumps.append(Jump(met, roll, rule.trips(roll.total, hurdle.dc)))
        if jumps[-1].tripped:
            distance = hurdle.yard

    after = replace(
        runner,
        status="finished" if distance >= race.goal else "running",
        distance=distance,
        strain=penalty - rule.starting_penalty(athlete),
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


def carry_on(race: FootRace) -> tuple[FootRace, Events]:
    """Retires the spent, then opens the next round or ends the race if this round has no turn left."""
    if race.phase != "running":
        return race, ()
    out_of_time = race.round >= LAST_ROUND and not race.yet_to_run()
    events: list[Event] = []
    for runner in race.runners:
        if runner.status == "running" and (out_of_time or cannot_move(race, runner)):
            race = race.with_runner(replace(runner, status="spent"))
            events.append(Spent(runner.id))
    if race.yet_to_run():
        return race, tuple(events)
    if all(runner.status != "running" for runner in race.runners):
        return replace(race, phase="over"), tuple(events)
    if race.round >= LAST_ROUND:
        race, limit = carry_on(race)
        return race, (*events, *limit)
    lined_up = tuple(
        r if r.status == "finished" else replace(r, round_start=r.distance) for r in race.runners
    )
    return replace(race, round=race.round + 1, runners=lined_up), (*events, RoundBegan(race.round + 1))


def cannot_move(race: FootRace, runner: Runner) -> bool:
    return bool(rule.is_spent(rule.move_bonus(runner.athlete), runner.penalty, race.jog))


def _reveal(race: FootRace, jumps: tuple[Jump, ...]) -> FootRace:
    if not jumps:
        return race
    met = {jump.hurdle.yard: jump.hurdle for jump in jumps}
    return replace(race, hurdles=tuple(met.get(hurdle.yard, hurdle) for hurdle in race.hurdles))
