"""A PDF's form fields, under the names of Wizards' 2014 sheet whichever sheet it is."""

import json
import subprocess
import sys

from bot.sheets.pdf import widgets
from bot.sheets.sheet import not_a_character
from engine.checks import ABILITY_NAMES, SKILLS
from engine.errors import BadInput
from engine.input.words import fold

INSTEAD = "Or type the numbers into /character new."
TOO_MUCH = "a PDF with far more in it than a character sheet has"

BEYOND_NAMES = {"init": "initiative", "maxhp": "hpmax", "animal": "animalhandling"}
# The 2014 sheet's check boxes.
MARKS_2014 = {
    **dict(zip(ABILITY_NAMES, (11, 18, 19, 20, 21, 22), strict=True)),
    **{fold(skill): number for number, skill in enumerate(SKILLS, start=23)},
}
TEXTS_2024 = {
    "charactername": 1, "classlevel": 7, "level": 11, "ac": 13, "hpmax": 16, "profbonus": 19,
    "initiative": 26, "speed": 27,
    "strmod": 21, "dexmod": 22, "conmod": 24, "intmod": 20, "wismod": 23, "chamod": 25,
    "ststrength": 91, "stdexterity": 87, "stconstitution": 86, "stintelligence": 69, "stwisdom": 75,
    "stcharisma": 81,
    "arcana": 70, "history": 71, "investigation": 72, "nature": 73, "religion": 74, "animalhandling": 76,
    "insight": 77, "medicine": 78, "perception": 79, "survival": 80, "deception": 82, "intimidation": 83,
    "performance": 84, "persuasion": 85, "acrobatics": 88, "sleightofhand": 89, "stealth": 90,
    "athletics": 92,
}  # fmt: skip
WIZARDS_2024 = "Wizards' 2024 sheet"


def read_fields(data: bytes) -> tuple[str, dict[str, str]]:
    """Which sheet it is, and its fields by folded name."""
    found: dict[str, str] = {}
    for name, value in _widgets(data):
        key = BEYOND_NAMES.get(fold(name), fold(name))
        found[key] = found.get(key) or ("" if value == "/Off" else value.strip())
    if not found:
        raise BadInput(
            "This PDF is flattened: it has no form fields, so its numbers cannot be read. Printing to PDF "
            f"does that. Export it again from D&D Beyond, or save the fillable sheet itself. {INSTEAD}"
        )
    if "strmod" in found and "strprof" in found:
        return "D&D Beyond", found
    if "strmod" in found and "ststrength" in found:
        marks = {f"{key}prof": found.get(f"checkbox{number}", "") for key, number in MARKS_2014.items()}
        return "Wizards' 2014 sheet", found | marks
    if all(f"text{number}" in found for number in TEXTS_2024.values()):
        return WIZARDS_2024, {key: found[f"text{number}"] for key, number in TEXTS_2024.items()}
    raise not_a_character("a PDF form, but neither D&D Beyond's nor Wizards' fillable 5e sheet")


def _widgets(data: bytes) -> list[tuple[str, str]]:
    # No timeout, which would refuse a good file on a busy machine: the reader stops itself.
    done = subprocess.run(
        [sys.executable, "-P", widgets.__file__],
        input=data,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        check=False,
    )
    if done.returncode == widgets.ENCRYPTED:
        raise BadInput(f"This PDF is encrypted. Save a copy without a password or protection. {INSTEAD}")
    if done.returncode == widgets.TOO_MUCH:
        raise not_a_character(TOO_MUCH)
    if done.returncode:
        raise not_a_character("a PDF that is cut short or damaged. Export it again")
    fields: list[tuple[str, str]] = json.loads(done.stdout)
    return fields
