"""A D&D 4e character in one short form."""

import re
from collections.abc import Mapping
from typing import Any

from bot.board.components import Component, field
from bot.commands.characters import form_fields as fields
from engine.characters import USUAL_FEET, Character4e
from engine.errors import BadInput
from engine.input.speeds import FEET_PER_SQUARE
from engine.input.validation import checked

SKILLS = ("athletics", "endurance", "acrobatics")


def beginner(name: str) -> Character4e:
    return Character4e(name=name, level=1, athletics=5, endurance=5, acrobatics=5)


def form(character: Character4e) -> list[Component]:
    return [
        fields.name_field(character.name),
        field(
            "level",
            "Class and level",
            f"{character.class_name} {character.level}".strip(),
            "Such as ranger 4",
        ),
        field(
            "skills",
            "Athletics, Endurance, Acrobatics",
            " ".join(f"{getattr(character, skill):+}" for skill in SKILLS),
            "The three totals on your sheet, such as +11 +9 +7",
        ),
        fields.speed_field(character.speed * FEET_PER_SQUARE, "Left empty, it is 30"),
        field(
            "others",
            "Other skills, for obstacles that ask for them",
            ", ".join(f"{skill} {total:+}" for skill, total in character.totals.items()),
            "Such as perception +8, stealth +5",
            required=False,
            longest=500,
        ),
    ]


def read_form(typed: Mapping[str, Any]) -> Character4e:
    totals = fields.numbers_in(typed["skills"])
    if len(totals) != len(SKILLS):
        raise BadInput("Give three totals, for Athletics, Endurance and Acrobatics, such as: +11 +9 +7")
    levels = re.findall(r"[+−–-]?\d+", typed["level"])
    if len(levels) != 1:
        raise BadInput("Give one level, with a class before it if you like, such as: ranger 4")
    keys = {
        "name": typed["name"],
        "class": typed["level"],
        "level": levels[0],
        "speed": (fields.read_speed(typed.get("speed", "")) or USUAL_FEET) // FEET_PER_SQUARE,
        "totals": fields.named_numbers(fields.entries_in(typed.get("others", "")), "perception +8"),
    }
    return checked(Character4e, keys | dict(zip(SKILLS, totals, strict=True)))
