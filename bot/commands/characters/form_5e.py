"""A 5e or Tales of the Valiant character in one short form."""

import re
from collections.abc import Mapping
from typing import Any

from bot.board.components import Component, field
from bot.sheets.characters import score_modifier
from engine.characters import HIGHEST_MODIFIER, Character5e
from engine.checks import ABILITIES, ABILITY_NAMES
from engine.errors import BadInput, quoted
from engine.input.numbers import whole_number
from engine.input.validation import checked

NUMBERS = ("proficiency", "ac", "hp", "bard_level")
SCORES = (1, 30)
# No modifier in play is this high, and hardly any character's best score is lower.
LEAST_BEST_SCORE = 8
_NUMBER = r"[+−–-]?\d+"


def form(character: Character5e) -> list[Component]:
    trained = (
        *(skill for skill in character.skills if skill not in character.expertise),
        *(f"{skill} x2" for skill in character.expertise),
        *(f"{ability} save" for ability in character.saves),
    )
    totals = {} if character.initiative is None else {"initiative": character.initiative}
    return [
        field("name", "Name", character.name, longest=80),
        field(
            "abilities",
            "STR DEX CON INT WIS CHA",
            " ".join(f"{character.abilities[ability]:+}" for ability in ABILITIES),
            "Six modifiers, such as +3 +2 +1 0 +1 -1, or six scores",
        ),
        field(
            "trained",
            "Skills and saves that you are proficient in",
            ", ".join(trained).replace("_", " "),
            "With x2 for expertise: athletics, acrobatics x2, con save",
            required=False,
            longest=500,
        ),
        field(
            "numbers",
            "Proficiency bonus, AC, hit points, bard level",
            ", ".join(str(getattr(character, key)) for key in NUMBERS),
            "Such as 2, 15, 24, 0",
        ),
        field(
            "totals",
            "Any total that those would not give",
            ", ".join(
                f"{key.replace('_', ' ')} {total:+}" for key, total in (totals | character.totals).items()
            ),
            "Such as initiative +7, con save +6",
            required=False,
            longest=4000,
        ),
    ]


def read_form(typed: Mapping[str, Any]) -> Character5e:
    numbers = re.findall(r"[^\s,;/]+", typed["numbers"])
    no_bonus = numbers and numbers[0].isdecimal() and int(numbers[0]) > HIGHEST_MODIFIER  # they began at AC
    if no_bonus or not 1 <= len(numbers) <= len(NUMBERS):
        raise BadInput("Give your proficiency bonus, AC, hit points and bard level, such as: 2, 15, 24, 0")
    totals = dict(map(_total, _entries(typed.get("totals", ""))))
    keys = {
        "name": typed["name"],
        "abilities": _abilities(typed["abilities"]),
        "initiative": totals.pop("initiative", None),
        "totals": totals,
    }
    return checked(
        Character5e, keys | _training(typed.get("trained", "")) | dict(zip(NUMBERS, numbers, strict=False))
    )


def _entries(text: str) -> list[str]:
    return [" ".join(entry.split()) for entry in re.split(r"[,;\n]", text.casefold()) if entry.strip()]


def _abilities(text: str) -> dict[str, object]:
    given = re.findall(r"[^\s,;/]+", text)
    if len(given) != len(ABILITIES):
        raise BadInput("Give six numbers, for STR, DEX, CON, INT, WIS and CHA, such as: +3 +2 +1 0 +1 -1")
    if not (
        all(re.fullmatch(r"\d{1,3}", each) for each in given) and max(map(int, given)) >= LEAST_BEST_SCORE
    ):
        if any(each.isdecimal() and len(each) < 4 and int(each) > HIGHEST_MODIFIER for each in given):
            raise BadInput("Those mix scores and modifiers. Give six of one, such as: +3 +2 +1 0 +1 -1")
        return dict(zip(ABILITIES, given, strict=True))
    try:
        return {
            a: score_modifier(whole_number(each, *SCORES)) for a, each in zip(ABILITIES, given, strict=True)
        }
    except BadInput as error:
        raise BadInput(f"Those read as ability scores. {error} For modifiers, write + or - signs.") from None


def _training(text: str) -> dict[str, object]:
    groups: dict[str, list[str]] = {"skills": [], "expertise": [], "saves": []}
    for entry in _entries(text):
        if match := re.fullmatch(r"(.+) (saves?|saving throws?)", entry):
            groups["saves"].append(match[1])
        elif entry in ABILITY_NAMES or entry in ABILITY_NAMES.values():
            groups["saves"].append(entry)
        elif match := re.fullmatch(r"(.+?) ?\(?([x×] ?2|expertise)\)?", entry):
            groups["expertise"].append(match[1])
        else:
            groups["skills"].append(entry)
    return dict(groups)


def _total(entry: str) -> tuple[str, object]:
    if match := re.fullmatch(rf"(\D+?)[ :=]*({_NUMBER})", entry):
        return match[1], match[2]
    raise BadInput(f"{quoted(entry)} is not a total. Write it like: initiative +7")
