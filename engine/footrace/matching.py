"""Numbers for NPCs who were given none: each an even match for the middle of the players' field."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import fmean, median_low

from msgspec.structs import replace

from engine.characters import MODIFIERS, SPEEDS, Character5e
from engine.dice import D20
from engine.footrace import arithmetic as rule
from engine.footrace.athletes import STEERING, Athlete
from engine.footrace.ready_made import all_rounder
from engine.footrace.state import OnFoot
from engine.input.numbers import clamped
from engine.input.speeds import FEET_PER_SQUARE

# How each NPC in turn departs from the middle, in speed, Endurance and Acrobatics. Athletics makes it even.
_BUILDS = ((0, 0, 0), (1, -2, 1), (-1, 3, -2), (0, 2, 3), (1, 1, -3), (-1, -1, 2))
_MOST_ROUNDS = 60


def matches(race: OnFoot, only: str | None = None) -> dict[str, Athlete]:
    """By runner, for the matched NPCs. Without players they match the other NPCs, or a ready-made runner."""
    npcs = [runner for runner in race.field if runner.matched]
    if not npcs:
        return {}
    middle = middle_of(race)
    target = fmean(mean_move(race, each) for each in middle)
    made: dict[str, Athlete] = {}
    for number, npc in enumerate(npcs):
        if only not in (None, npc.id):
            continue
        lap, build = divmod(number, len(_BUILDS))
        speed, endurance, acrobatics = _BUILDS[build]
        athlete = _between(middle, npc.name, speed, endurance, acrobatics + (-1) ** lap * lap)
        if npc.athlete.mount:
            made[npc.id] = _as_a_rider(athlete, middle, npc.athlete.mount)
        else:
            made[npc.id] = _with_sheet(_evened(race, athlete, target))
    return made


def party_of(race: OnFoot) -> list[Athlete]:
    given = [runner.athlete for runner in race.players or race.field if not runner.matched]
    return given or [Athlete.of(all_rounder("Anyone"))]


def middle_of(race: OnFoot) -> list[Athlete]:
    """The middle one or two of the players' field, by speed over the course."""
    ranked = sorted(party_of(race), key=lambda each: mean_move(race, each))
    return ranked[(len(ranked) - 1) // 2 : len(ranked) // 2 + 1]


def mean_move(race: OnFoot, athlete: Athlete) -> float:
    """Roughly the yards that they make in a round, over the whole course."""
    *_, before, last = yards = mean_progress(race, athlete)
    if last < race.goal:
        return last / _MOST_ROUNDS
    return race.goal / (len(yards) - 2 + (race.goal - before) / (last - before))


def mean_progress(race: OnFoot, athlete: Athlete) -> tuple[float, ...]:
    """By the rounds run, roughly how far they have come, until they reach the goal.

    It follows their mean penalty where the odds follow every one, so it is quick enough for a click.
    """
    hurdles = tuple(
        (
            each.yard,
            rule.HURDLE_DC if each.secret_dc else each.dc,
            athlete.best_check(each.skills).modifier - race.tailwind * (not each.tailwind),
        )
        for each in race.hurdles
        if not each.hidden
    )
    penalty = athlete.starting_penalty - race.tailwind
    return _mean_progress(race.goal, race.jog, hurdles, athlete.move_bonus, athlete.mover.endurance, penalty)


@lru_cache(1024)
def _mean_progress(
    goal: int, jog: int, course: tuple[tuple[int, int, int], ...], bonus: int, endurance: int, penalty: float
) -> tuple[float, ...]:
    """Each hurdle of the `course` is its yard, its DC and their modifier for it."""
    distance = winded = 0.0
    hurdles, yards = list(reversed(course)), [distance]
    while distance < goal and len(yards) <= _MOST_ROUNDS:
        best = max(bonus + D20 - penalty, 0)
        faces = min(best, D20)  # those that move them at all
        move = max(faces * (best - (faces - 1) / 2) / D20 * (1 - winded / 2), jog)
        winded = _under(rule.WINDED_AT + 1, endurance - penalty)
        penalty += rule.TIRING_COST * _under(rule.ENDURANCE_DC, endurance - penalty)
        while hurdles and hurdles[-1][0] < distance + move:
            _, dc, modifier = hurdles.pop()
            distance -= move / 2 * _under(dc, modifier - penalty)
        distance += move
        yards.append(distance)
    return tuple(yards)


def _under(total: int, modifier: float) -> float:
    """The chance that a d20 with this modifier comes to less than `total`."""
    return min(max((total - 1 - modifier) / D20, 0), 1)


def _between(middle: Sequence[Athlete], name: str, speed: int, endurance: int, acrobatics: int) -> Athlete:
    """Halfway between the middle two, or like the middle one, but for these differences."""
    like = middle[0]

    def halfway(modifier: Callable[[Athlete], int]) -> int:
        net = fmean(modifier(each) - each.starting_penalty for each in middle)
        return round(net) + like.starting_penalty

    squares = clamped(median_low(each.mover.speed for each in middle) + speed, SPEEDS)
    moving = (
        round(fmean(each.speed_bonus for each in middle)) - replace(like.mover, speed=squares).speed_bonus
    )
    sheet = like.sheet_5e
    return Athlete(
        name=name,
        level=like.mover.level,
        speed=squares,
        athletics=clamped(halfway(lambda each: each.move_modifier) + moving, MODIFIERS),
        endurance=clamped(halfway(lambda each: each.mover.endurance) + endurance, MODIFIERS),
        acrobatics=clamped(halfway(lambda each: each.mover.acrobatics) + acrobatics, MODIFIERS),
        sheet_5e=sheet and Character5e(name=name, abilities=sheet.abilities),
    )


def _as_a_rider(like: Athlete, middle: Sequence[Athlete], mount: Athlete) -> Athlete:
    """One who steers as well as the middle of the field would."""
    steering = round(fmean(replace(each, mount=mount).move_modifier for each in middle))
    abilities = like.sheet_5e.abilities if like.sheet_5e else {}
    rider = Character5e(name=like.name, abilities=abilities, totals={STEERING: steering})
    return replace(Athlete.of(rider), mount=mount)


def _evened(race: OnFoot, athlete: Athlete, target: float) -> Athlete:
    """With the Athletics that comes nearest the target, and then a point of Endurance if that is nearer."""

    def miss(each: Athlete) -> float:
        return round(abs(mean_move(race, each) - target), 6)

    def nearest(each: Athlete, skill: str) -> Athlete:
        tried = (clamped(getattr(each, skill) + step, MODIFIERS) for step in (0, 1, -1))
        return min((replace(each, **{skill: number}) for number in tried), key=miss)

    while (nearer := nearest(athlete, "athletics")) != athlete:
        athlete = nearer
    return nearest(athlete, "endurance")


def _with_sheet(athlete: Athlete) -> Athlete:
    """The same numbers, on a sheet of the middle player's system that agrees with them."""
    if athlete.sheet_5e is None:
        return athlete
    totals = {"athletics": athlete.athletics, "acrobatics": athlete.acrobatics}
    totals |= dict.fromkeys(("con_save", "con_athletics"), athlete.endurance)
    feet = athlete.speed * FEET_PER_SQUARE
    abilities = athlete.sheet_5e.abilities
    return Athlete.of(Character5e(name=athlete.name, abilities=abilities, totals=totals, speed_feet=feet))
