"""A 5e or Tales of the Valiant character in one short form."""

import re
from collections.abc import Mapping
from typing import Any

from bot.board.components import Component, Item, field, labelled, select
from bot.commands.characters import form_fields as fields
from bot.sheets.characters import score_modifier
from engine.characters import HIGHEST_MODIFIER, USUAL_FEET, Character5e
from engine.checks import ABILITIES, SKILLS, Check, checks_by_key
from engine.errors import BadInput
from engine.input.numbers import whole_number
from engine.input.validation import checked
from engine.input.words import known_keys, known_word

NUMBERS = ("proficiency", "ac", "hp", "bard_level", "initiative")
OTHER_NAMES = {
    "prof": "proficiency",
    "proficiency bonus": "proficiency",
    "armor class": "ac",
    "armour class": "ac",
    "hit points": "hp",
    "bard": "bard_level",
    "init": "initiative",
}
SAVES = {Check(ability, save=True).key: ability for ability in ABILITIES}
SCORES = (1, 30)
# No modifier in play is this high, and hardly any character's best score is lower.
LEAST_BEST_SCORE = 8
_EXPERTISE = re.compile(r"(.{1,40}?) ?\(?([x×] ?2|expertise)\)?")


def beginner(name: str) -> Character5e:
    return Character5e(name=name, speed_feet=USUAL_FEET)


def form(character: Character5e) -> list[Component]:
    return [
        fields.name_field(character.name),
        field(
            "abilities",
            "STR DEX CON INT WIS CHA",
            " ".join(f"{character.abilities[ability]:+}" for ability in ABILITIES),
            "Six modifiers, such as +3 +2 +1 0 +1 -1, or six scores",
        ),
        labelled("Proficient in", _proficiencies(character), "Tick your saving throws and skills"),
        fields.speed_field(character.speed_feet),
        field(
            "others",
            "Other numbers",
            ", ".join(_others(character)).replace("_", " "),
            "Add any of: stealth x2 (expertise), bard level 3, initiative +7, con save +6",
            required=False,
            longest=4000,
        ),
    ]


def _proficiencies(character: Character5e) -> Component:
    trained = (*character.skills, *character.expertise)
    items = [
        *(Item(key, f"{each.upper()} save", chosen=each in character.saves) for key, each in SAVES.items()),
        *(Item(key, key.replace("_", " ").capitalize(), chosen=key in trained) for key in SKILLS),
    ]
    return select("trained", "None", items, most=len(items), least=0) | {"required": False}


def _others(character: Character5e) -> list[str]:
    initiative = {} if character.initiative is None else {"initiative": character.initiative}
    return [
        f"proficiency {character.proficiency:+}, AC {character.ac}, HP {character.hp}",
        *[f"bard level {character.bard_level}"] * bool(character.bard_level),
        *(f"{skill} x2" for skill in character.expertise),
        *(f"{key} {total:+}" for key, total in (initiative | character.totals).items()),
    ]


def read_form(typed: Mapping[str, Any]) -> Character5e:
    entries = fields.entries_in(typed.get("others", ""))
    doubled = {entry: match[1] for entry in entries if (match := _EXPERTISE.fullmatch(entry))}
    expertise = [known_word("skill", skill, SKILLS) for skill in doubled.values()]
    numbers = fields.named_numbers([entry for entry in entries if entry not in doubled], "initiative +7")
    renamed = {OTHER_NAMES.get(name, name): number for name, number in numbers.items()}
    given = known_keys(renamed, [*NUMBERS, *checks_by_key()], "number")
    trained = typed.get("trained") or ()
    keys = {
        "name": typed["name"],
        "abilities": _abilities(typed["abilities"]),
        "skills": [skill for skill in SKILLS if skill in trained and skill not in expertise],
        "expertise": expertise,
        "saves": [ability for key, ability in SAVES.items() if key in trained],
        "speed_feet": fields.read_speed(typed.get("speed", "")),
        "totals": {key: total for key, total in given.items() if key not in NUMBERS},
    }
    return checked(Character5e, keys | {key: given[key] for key in NUMBERS if key in given})


def _abilities(text: str) -> dict[str, object]:
    given = fields.numbers_in(text)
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
