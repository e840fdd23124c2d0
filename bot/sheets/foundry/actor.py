"""An actor's stored values, with its effects applied as each is asked for."""

import json
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from bot.sheets.foundry.effects import CONDITIONAL, EffectChange
from bot.sheets.foundry.formula import DICE, LARGEST_RESULT, evaluate
from bot.sheets.sheet import Notes, named, not_a_character
from bot.sheets.tree import Node

MOST_RULES = 200
MOST_CHANGES = 4000
OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}


def system_of(document: Node) -> Node:
    """Before Foundry 10 this was called `data`."""
    return document["system"] or document["data"]


class Actor:
    def __init__(self, document: Node, changes: Iterable[EffectChange], notes: Notes) -> None:
        self.document = document
        self.name = document["name"].text()
        self.is_npc = document["type"].text().casefold() == "npc"
        self.system = system_of(document)
        self.notes = notes
        self.variables: dict[str, float] = {}
        """What an @name in a formula stands for. A reader adds to it as it goes."""
        self._changes: defaultdict[str, list[EffectChange]] = defaultdict(list)
        in_order = sorted(changes, key=lambda change: change.priority)
        if len(in_order) > MOST_CHANGES:
            raise not_a_character(f"an actor whose effects make more than {MOST_CHANGES:,} changes")
        for change in in_order:
            self._changes[change.key].append(change)
        self._asked: set[str] = set()
        self._numbers: dict[str, float] = {}
        self._texts: dict[str, str] = {}

    def items(self, kind: str) -> list[Node]:
        return [item for item in self.document["items"].each() if item["type"].value == kind]

    def changes(self, key: str) -> list[EffectChange]:
        """The changes in force, lowest priority first."""
        self._asked.add(key)
        changes = self._changes.get(key, [])
        for change in changes:
            if change.idle:
                note = self.notes.doubt if change.idle == CONDITIONAL else self.notes.leave_out
                note(f"{change.source} is not applied: {change.idle}.")
        return [change for change in changes if not change.idle]

    def number(self, key: str, default: float = 0) -> float:
        """A number or a formula, as effects leave it."""
        if key not in self._numbers:
            stored = self.system[key]
            self._numbers[key] = self.changed(key, self.formula(stored, key) if stored.given else default)
        return self._numbers[key]

    def moved(self, old_key: str, key: str) -> float:
        """A bonus whose field was renamed. Effects may still use the old name."""
        if old_key not in self._numbers:
            stored = self.system[key] if self.system[key].given else self.system[old_key]
            self._numbers[old_key] = self.changed(
                key, self.changed(old_key, self.formula(stored, stored.path[1:]))
            )
        return self._numbers[old_key]

    def score(self, key: str) -> float:
        if not self.system[key].given:
            self.notes.doubt(f"{key}: not in the file, so a score of 10 is used.")
        return self.changed(key, self.system[key].number(10))

    def changed(self, key: str, number: float) -> float:
        for change in self.changes(key):
            operation = OPERATIONS.get(change.mode)
            amount = self.worked_out(change.value, change.source) if operation else None
            if operation and amount is not None:
                number = min(max(operation(number, amount), -LARGEST_RESULT), LARGEST_RESULT)
            elif not operation:
                self.cannot_follow(change)
        return number

    def optional(self, key: str) -> float | None:
        return self.number(key) if self.system[key].given or self.changes(key) else None

    def text(self, key: str, default: str = "") -> str:
        if key not in self._texts:
            texts = [self.system[key], *(change.value for change in self.changes(key))]
            self._texts[key] = texts[-1].text().strip()
        return self._texts[key] or default

    def flag(self, key: str) -> bool:
        values = [self.document[key], *(change.value for change in self.changes(key))]
        return bool(values[-1]) and values[-1].value not in ("false", "0")

    def formula(self, node: Node, source: str) -> float:
        return self.worked_out(node, source) or 0

    def worked_out(self, node: Node, source: str) -> float | None:
        if not isinstance(node.value, str):
            return node.number()
        number = evaluate(node.value, self.variables)
        if number is None:
            self.notes.doubt(f"{source}: {named(node.value)} cannot be worked out, and is not counted.")
        elif DICE.search(node.value):
            self.notes.leave_out(f"{source}: the dice in {named(node.value)} are not counted.")
        return number

    def rules(self, key: str) -> list[tuple[str, Node]]:
        """A stored list with the entries that effects add to it as JSON, and where each comes from."""
        stored, changes = self.system[key].each(), self.changes(key)
        if len(stored) + len(changes) > MOST_RULES:
            raise not_a_character(f"an actor with more than {MOST_RULES} entries in {key}")
        rules = [(key, rule) for rule in stored]
        for change in changes:
            value = change.value.value
            try:
                rules.append(
                    (change.source, Node(json.loads(value) if isinstance(value, str) else value, key))
                )
            except (ValueError, RecursionError):
                self.cannot_follow(change)
        return rules

    def cannot_follow(self, change: EffectChange) -> None:
        self.notes.doubt(f"{change.source} changes {named(change.key)} in a way that is not counted.")

    def note_other_changes(self, totals: str, rolls: str | None = None) -> None:
        """Reports the effects on keys that nobody asked for, if they match one of these patterns."""
        for key in [key for key in self._changes if key not in self._asked]:
            for change in (change for change in self._changes[key] if change.idle in ("", CONDITIONAL)):
                if rolls and re.match(rolls, key):
                    self.notes.leave_out(f"{change.source}: advantage, rerolls and the like are not applied.")
                elif re.match(totals, key):
                    self.cannot_follow(change)
