"""Black Flag's modifiers: bonuses, each with a filter that says which rolls it fits."""

import json
import operator
from collections.abc import Callable, Mapping
from typing import Any

from bot.sheets.foundry.actor import Actor
from bot.sheets.sheet import not_a_character
from bot.sheets.tree import Node

MOST_RULES = 200
LONGEST_RULE = 2000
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


def listed(actor: Actor, key: str) -> list[tuple[str, Node]]:
    """A stored list of rules with those that effects add to it as JSON, and where each comes from."""
    stored, changes = actor.system[key].each(), actor.changes(key)
    if len(stored) + len(changes) > MOST_RULES:
        raise not_a_character(f"an actor with more than {MOST_RULES} entries in {key}")
    rules = [(key, rule) for rule in stored]
    for change in changes:
        try:
            value = change.value.value
            rules.append((change.source, Node(json.loads(value) if isinstance(value, str) else value, key)))
        except (ValueError, RecursionError):
            actor.cannot_follow(change)
    return rules


class Bonuses:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._rules = listed(actor, "modifiers")
        for _, rule in self._rules:
            if len(str(rule["filter"].value)) > LONGEST_RULE:
                raise rule["filter"].wrong("a short filter")

    def total(self, *rolls: Roll) -> float:
        """The sum of the bonuses that fit any of these descriptions of one roll."""
        total = 0.0
        for source, rule in self._rules:
            try:
                if not any(_all_fit(rule["filter"].value or [], roll) for roll in rolls):
                    continue
            except (AttributeError, KeyError, TypeError):
                self._actor.notes.doubt(
                    f"{source} has a condition that we cannot follow, and is not counted."
                )
                continue
            if rule["type"].value == "bonus":
                total += self._actor.formula(rule["formula"], source)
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
