"""The relay's arithmetic, written once for play and for the odds. `natural` is the face of the d20."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from engine.characters import Character5e
from engine.checks import Check
from engine.dice import D20
from engine.relay.state import Attempt, Leg, Obstacle, Relay, System, Team
from engine.relay.tables import RIBBON_SEARCH

DROPPED, BEST_START = -2, 2
PUSH_DC = 5
PUSH_FACTOR = 2
MOST_EARNED = 5
MOST_GAINED = MOST_EARNED * PUSH_FACTOR
FALSE_START = -1
TUBE_DC = 15
TUBE_REACH = 1
PASSIVE_BASE = 10
RELIEF_COST = 2
CAUGHT_COST = 2
MOST_LUCK = 5
REROLL_COST = 3
_BARD_STEPS: dict[System, tuple[int, ...]] = {"5e": (5, 10, 15), "tov": (5, 9, 14)}


def best_check(character: Character5e, checks: Sequence[Check]) -> tuple[Check, int]:
    """The choice with the highest modifier, and that modifier."""
    check = checks[0] if len(checks) == 1 else max(checks, key=character.modifier)
    return check, character.modifier(check)


def obstacle_faced(leg: Leg, *, searching: bool, dropped: Sequence[Obstacle], met: int) -> Obstacle:
    if searching:
        return RIBBON_SEARCH
    if dropped:
        return dropped[0]
    return leg.obstacles[met] if met < len(leg.obstacles) else leg.open_track


def is_searching(race: Relay, team: Team) -> bool:
    return race.baton == "ribbon" and not team.ribbon_found


def next_obstacle(race: Relay, team: Team) -> Obstacle:
    leg = race.legs[team.leg]
    return obstacle_faced(leg, searching=is_searching(race, team), dropped=team.dropped, met=team.met)


def progress_earned(natural: int, total: int, dc: int) -> int:
    """The row of the Progress table. 0 is a failure."""
    margin = total - dc
    if natural == 20 or (natural != 1 and margin >= 10):
        return MOST_EARNED
    if natural == 1 or margin < 0:
        return 0
    return 3 if margin >= 5 else 2 if margin >= 1 else 1


def check_dc(dc: int, *, pushed: bool) -> int:
    return dc + PUSH_DC * pushed


def progress_gained(earned: int, setback: int, *, prone: bool, pushed: bool) -> int:
    if earned == 0:
        return -setback
    earned *= PUSH_FACTOR if pushed else 1
    return earned // 2 if prone else earned


def gain_of(attempt: Attempt, *, prone: bool) -> int:
    """The Progress that a check brings as it stands, before any that is spare is lost."""
    assert attempt.obstacle is not None
    return progress_gained(attempt.outcome, attempt.obstacle.setback, prone=prone, pushed=attempt.pushed)


def left_of_leg(race: Relay, team: Team) -> int:
    return race.legs[team.leg].progress - team.progress


def plans_to_push(push_from: int | None, left: int, margin: int, setback: int, prone: bool) -> bool:
    """By the team's plan or, with none, by rule of thumb. `margin` is the modifier less the DC."""
    if push_from is not None:
        return left >= push_from
    return _push_gains_more(min(left, MOST_GAINED), margin, setback, prone)


@lru_cache(maxsize=4096)
def _push_gains_more(left: int, margin: int, setback: int, prone: bool) -> bool:
    def total(*, pushed: bool) -> int:
        rows = (progress_earned(n, n + margin, check_dc(0, pushed=pushed)) for n in range(1, D20 + 1))
        return sum(min(progress_gained(each, setback, prone=prone, pushed=pushed), left) for each in rows)

    return total(pushed=True) > total(pushed=False)


def exchange_result(natural: int, total: int, dc: int) -> int:
    """The row of the exchange table: where the next leg starts, or DROPPED."""
    margin = total - dc
    if natural == 20 or (natural != 1 and margin >= 5):
        return BEST_START
    if natural == 1 or margin <= -5:
        return DROPPED
    return 1 if margin >= 0 else -1


def head_start(start: int, length: int) -> int:
    return min(start, length - 1)


def succeeds(total: int, dc: int) -> bool:
    """For the tube's save and Sleight of Hand, where a natural 1 or 20 means nothing."""
    return total >= dc


def hits(natural: int, total: int, armour_class: int) -> bool:
    return natural == 20 or (natural != 1 and total >= armour_class)


def strike_bonus(character: Character5e) -> int:
    return character.proficiency + max(character.abilities["str"], character.abilities["dex"])


def in_blast(total_progress: int, line: int) -> bool:
    return abs(total_progress - line) <= TUBE_REACH


def order_key(race: Relay, team: Team, entered: int, modifier: int, face: int) -> tuple[int, ...]:
    """Sorts a round's teams, lowest first, given each holder's initiative modifier and d20."""
    if race.order in ("pcs-first", "rivals-first"):
        return team.side != ("pc" if race.order == "pcs-first" else "rival"), entered
    if race.order == "popcorn":
        return (entered,)
    total = modifier + (PASSIVE_BASE if race.order == "passive" else face)
    if race.order == "barker" and is_false_start(total, race.barker_target):
        return 1, total, -modifier, entered
    return 0, -total, -modifier, entered


def is_false_start(total: int, target: int) -> bool:
    return total > target


def pick_key(is_own_team: Any, on_other_side: Any, total_progress: Any) -> Any:
    """Whom an NPC calls in popcorn order, lowest first: their own side, the hindmost, and themselves last.

    It takes numbers, or arrays of them.
    """
    return ((is_own_team * 2 + on_other_side) << 30) + total_progress


def keeps_second(first: int, second: int, *, advantage: bool) -> bool:
    """Of two d20s, rolled with advantage or with disadvantage."""
    return second > first if advantage else second < first


def luck_after_failed_save(luck: int) -> int | None:
    """None where it overflows, and a die resets it."""
    return luck + 1 if luck < MOST_LUCK else None


def spell_cost(circle: int) -> int:
    return circle + 1 if circle else 0


def inspiration_die(bard_level: int, system: System) -> int:
    return 6 + 2 * sum(bard_level >= level for level in _BARD_STEPS[system])


def cheers_allowed(bard: Character5e) -> int:
    return max(1, bard.abilities["cha"])
