"""Armour class and hit points, where dnd5e and Black Flag work alike."""

from collections.abc import Iterable, Mapping

from bot.sheets.foundry.actor import Actor
from bot.sheets.tree import Node


def best_armour(actor: Actor, built_in: Iterable[Mapping[str, object]], worn: Mapping[str, bool]) -> float:
    """The highest formula, built in or the actor's own, whose `armored` and `shielded` fit what is worn."""
    rules = [*(("AC", Node(rule)) for rule in built_in), *actor.rules("attributes.ac.formulas")]
    fitting = [
        actor.formula(rule["formula"], source)
        for source, rule in rules
        if all(rule[fact].value in (None, value) for fact, value in worn.items())
    ]
    return max(fitting, default=actor.variables["attributes.ac.flat"])


def hit_die_gain(choice: Node, sides: int) -> float:
    if choice.value in ("max", "avg"):
        return sides if choice.value == "max" else sides // 2 + 1
    return choice.number()


def total_hit_points(actor: Actor, gains: list[float], level: float, con: float) -> float | None:
    if not gains:
        return None
    if len(gains) != level:
        actor.notes.doubt("Hit points have not been chosen for every level.")
    per_level, overall = (actor.number(f"attributes.hp.bonuses.{kind}") for kind in ("level", "overall"))
    return sum(max(gain + con, 1) for gain in gains) + per_level * level + overall
