"""Turns and rounds."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.dice import Dice, Die, Key
from engine.events import Finished, RoundBegan, Spent, Started
from engine.footrace import arithmetic as rule
from engine.footrace.events import Jump, Ran, Roll
from engine.footrace.moves import MOVES, TRICK, Move, yards_given, yards_moved
from engine.footrace.state import Hurdle, OnFoot, R, Runner
from engine.state import LAST_ROUND, Events


def start(race: R) -> tuple[R, Events]:
    race, events = carry_on(under_way(race))
    return race, (Started(), *events)


def under_way(lobby: R) -> R:
    return replace(lobby, phase="running", runners=lobby.field, fitted=None, shelved=())


def step(race: R, choices: Mapping[str, str], dice: Dice) -> tuple[R, Events]:
    """The turn of the next runner, and of everyone level with them."""
    events: Events = ()
    for runner in race.next_to_run():
        race, ran = run(race, runner, chosen(runner, choices[runner.id]), dice)
        events += (ran,)
        if ran.distance >= race.goal:
            race = race.with_runner(replace(race.runner(runner.id), status="finished"))
            events += (Finished(runner.id),)
    race, following = carry_on(race)
    return race, (*events, *following)


def chosen(runner: Runner, option: str) -> Move:
    return MOVES[runner.trick if option == TRICK else option]


def run(race: R, runner: Runner, move: Move, dice: Dice, room: int = 0) -> tuple[R, Ran]:
    """The race after one runner's turn."""
    runner, ran = take_turn(race, runner, move, dice, room)
    return race.with_runner(runner).having_found(jump.hurdle for jump in ran.jumps), ran


def take_turn(race: OnFoot, runner: Runner, move: Move, dice: Dice, room: int = 0) -> tuple[Runner, Ran]:
    """`room` is the most that a helper's friend can be given."""
    athlete, tailwind = runner.athlete, race.tailwind
    if move.rests:
        runner = runner.rested()
    penalty = runner.penalty + move.cost

    die = None if move.face else dice.roll(Key(runner.id, race.round, "athletics"))
    effort = Roll(die, athlete.move_modifier, penalty, athlete.speed_bonus, tailwind)
    gamble = dice.roll(Key(runner.id, race.round, move.key)) if move.missed else None
    stride = move.stride_on(gamble.result) if gamble else move.stride
    yards = yards_moved(effort.total, stride, winded=runner.winded, jog=race.jog)
    given = yards_given(yards, room) if move.helps else 0
    distance = runner.distance + yards - given

    die = dice.roll(Key(runner.id, race.round, "endurance"))
    endurance = Roll(die, athlete.mover.endurance, penalty, tailwind=tailwind)
    if rule.tires(endurance.total):
        penalty += rule.TIRING_COST

    passed = race.hurdles_before(runner, distance)
    cleared = passed if stride.clears else ()
    jumps: list[Jump] = []
    for hurdle in () if stride.clears else passed:
        die = dice.roll(Key(runner.id, race.round, "acrobatics", len(jumps), at=str(hurdle.yard)))
        jumps.append(_jump(race, runner, hurdle, die, penalty))
        if jumps[-1].tripped:
            distance = hurdle.yard
            break

    after = replace(
        runner.past(*cleared, *(jump.hurdle for jump in jumps)),
        distance=distance,
        strain=penalty - athlete.starting_penalty,
        winded=rule.is_winded(endurance.total),
        tripped=any(jump.tripped for jump in jumps),
        tripped_at=(*runner.tripped_at, *(jump.hurdle.yard for jump in jumps if jump.tripped)),
        trick_used=runner.trick_used or move.is_trick,
        last_round=race.round,
        last_move=distance - runner.distance,
        last_choice=move.key,
    )
    return after, Ran(
        runner.id,
        effort,
        yards,
        endurance,
        distance,
        penalty,
        tuple(jumps),
        was_winded=runner.winded,
        choice=move.key,
        gamble=gamble,
        cleared=cleared,
        given=given,
    )


def _jump(race: OnFoot, runner: Runner, hurdle: Hurdle, die: Die, penalty: int) -> Jump:
    check = runner.athlete.best_check(hurdle.skills)
    roll = Roll(die, check.modifier, penalty, tailwind=race.tailwind * hurdle.tailwind)
    return Jump(
        hurdle.found(),
        roll,
        tripped=rule.trips(roll.total, hurdle.dc),
        instead="" if check.rolled_with == check.skill else check.rolled_with,
        skill="" if check.skill == hurdle.skill else check.skill,
        by_mount=check.by_mount,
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
        r if r.status in ("finished", "escaped") else replace(r, round_start=r.distance) for r in race.runners
    )
    return replace(race, round=race.round + 1, runners=lined_up), RoundBegan(race.round + 1)
