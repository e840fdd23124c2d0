"""Black Flag's modifiers: bonuses, each with a filter that says which rolls it fits."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from bot.sheets.foundry.actor import Actor

LONGEST_FILTERS = 20_000
Roll = Mapping[str, object]
JOINS: dict[str, Callable[[list[bool]], bool]] = {
    "AND": all,
    "OR": any,
    "NAND": lambda fits: not all(fits),
    "NOR": lambda fits: not any(fits),
    "XOR": lambda fits: sum(fits) == 1,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "_": operator.eq,
    "exact": operator.eq,
    "in": lambda fact, allowed: isinstance(allowed, list) and fact in allowed,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}


class Bonuses:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._rules = actor.rules("modifiers")
        if sum(len(str(rule["filter"].value)) for _, rule in self._rules) > LONGEST_FILTERS:
            raise actor.system["modifiers"].wrong("a short list")
        self._amounts: dict[int, float] = {}

    def total(self, *rolls: Roll) -> float:
        """The sum of the bonuses that fit any of these descriptions of one roll."""
        total = 0.0
        for index, (source, rule) in enumerate(self._rules):
            try:
                if not any(_all_fit(rule["filter"].value or [], roll) for roll in rolls):
                    continue
            except (AttributeError, KeyError, RecursionError, TypeError):
                self._actor.notes.doubt(
                    f"{source} has a condition that we cannot follow, and is not counted."
                )
                continue
            if rule["type"].value == "bonus":
                if index not in self._amounts:
                    self._amounts[index] = self._actor.formula(rule["formula"], source)
                total += self._amounts[index]
            elif rule["type"].value in ("min", "note"):
                self._actor.notes.leave_out(f"{source}: advantage, minimums and the like are not applied.")
        return total


def _all_fit(tests: Any, roll: Roll) -> bool:
    return all(_fits(test, roll) for test in tests)


def _fits(test: Any, roll: Roll) -> bool:
    operation = test.get("o") or "_"
    if operation == "NOT":
        return not _fits(test["v"], roll)
    if operation in JOINS:
        return JOINS[operation]([_fits(part, roll) for part in test["v"]])
    return test["k"] in roll and COMPARISONS[operation](roll[test["k"]], test["v"])
