"""An NPC of whom the GM has typed only some of the numbers."""

from collections.abc import Mapping
from typing import Any

from engine.characters import Character, Character4e
from engine.input.validation import changed, checked
from engine.skills import RUNNING_SKILLS, plain_modifier

_TOTALS_5E = {
    "athletics": ("athletics",),
    "acrobatics": ("acrobatics",),
    "endurance": ("con_save", "con_athletics"),
}


def with_numbers(like: Character, typed: Mapping[str, Any]) -> Character:
    """The character with these options of /gm npc. Only a 4e character has a level."""
    if isinstance(like, Character4e) or "level" in typed:
        level = typed.get("level", getattr(like, "level", 0))
        # They stay as good at any level, as a 4e sheet's totals hold half of it.
        totals = {skill: plain_modifier(like, skill) + level // 2 for skill in RUNNING_SKILLS}
        return checked(
            Character4e, {"name": like.name, "level": level, "speed": like.speed, **totals, **typed}
        )
    totals = {key: typed[skill] for skill, keys in _TOTALS_5E.items() if skill in typed for key in keys}
    character = changed(like, totals=like.totals | totals)
    if "speed" not in typed:
        return character
    speeds = checked(type(like), {"name": like.name, "speed": typed["speed"]})
    return changed(character, speed_feet=speeds.speed_feet, fly_feet=speeds.fly_feet, flying=True)
