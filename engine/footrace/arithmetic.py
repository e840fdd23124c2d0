"""The foot race's arithmetic, written once. Each function takes single rolls or NumPy arrays of them."""

from typing import Any, TypeVar

N = TypeVar("N", int, Any)  # Any stands for an array, so that play need not import NumPy

BASE_SPEED = 6
PUSH_COST = 2
TIRING_COST = 2
ENDURANCE_DC = 10
WINDED_AT = 5
HURDLE_DC = 15
# The rule of thumb of a runner with no plan, in yards from the goal.
USUAL_PUSH_WITHIN = 30
USUAL_TRICK_WITHIN = 80


def check_total(roll: N, modifier: int | N, penalty: int | N) -> N:
    return roll + modifier - penalty


def tires(endurance_total: N) -> Any:
    return endurance_total < ENDURANCE_DC


def is_winded(endurance_total: N) -> Any:
    return endurance_total <= WINDED_AT


def trips(total: N, dc: int | N) -> Any:
    return total < dc


def is_spent(bonus: int | N, penalty: N, jog: int) -> Any:
    """Whether even a 20 would move them 0 yards, before any halving."""
    return (bonus + 20 - penalty <= 0) & (jog == 0)


def finish_order(round_number: int | N, round_start: int | N, distance: N) -> tuple[Any, Any, Any]:
    """What ranks finishers, lowest first: the round, then the greater start, then the greater distance."""
    return round_number, -round_start, -distance


def is_within(distance: N, goal: int, yards: int | N) -> Any:
    return goal - distance <= yards


def at_least(value: N, floor: int | N) -> N:
    return value + (floor - value) * (value < floor)
