"""Speeds' units, and the values that grow with a class's level, where dnd5e and Black Flag work alike."""

import re
from collections.abc import Mapping

from bot.sheets.foundry.actor import Actor, system_of
from bot.sheets.tree import Node
from engine.input.speeds import FEET_PER_SQUARE, METRES_PER_SQUARE


def in_feet(distance: float, units: str) -> float:
    if units in ("m", "meter"):
        return round(distance / METRES_PER_SQUARE * FEET_PER_SQUARE)
    return distance * FEET_PER_SQUARE if units == "space" else distance


def name_scales(actor: Actor, classes: Mapping[str, int]) -> None:
    """Defines each `@scale.monk.unarmored-movement` that is a plain number."""
    for item in actor.document["items"].each():
        system, kind = system_of(item), item["type"].value
        identifier = system["identifier"]
        is_table = isinstance(identifier.value, dict)
        owner = (identifier["value"] if is_table else identifier).text() or _slug(item["name"].text())
        parent = system["classIdentifier"].text() or identifier["class"].text()
        level = classes.get(owner if kind == "class" else parent, sum(classes.values()))
        for advancement in system["advancement"].each():
            if advancement["type"].value in ("ScaleValue", "scaleValue"):
                name = (advancement["configuration.identifier"] or advancement["identifier"]).text()
                key = f"scale.{owner}.{name or _slug(advancement['title'].text())}"
                if (value := _at_level(advancement["configuration.scale"], level)) is not None:
                    actor.variables |= dict.fromkeys((key, f"{key}.value"), value)


def _at_level(scale: Node, level: int) -> float | None:
    steps = {int(at): step["value"] for at, step in scale.entries().items() if re.fullmatch(r"\d\d?", at)}
    numbers = {at: value.number() for at, value in steps.items() if isinstance(value.value, int | float)}
    reached = [at for at in numbers if at <= level]
    return numbers[max(reached)] if reached else 0 if numbers else None


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name[:100].casefold().replace("'", "")))
