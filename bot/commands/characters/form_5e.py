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
from engine.input.classes import known_classes, read_classes
from engine.input.numbers import whole_number
from engine.input.speeds import walking_and_flying
from engine.input.validation import changed, checked
from engine.input.words import known_keys, known_word

NUMBERS = ("proficiency", "ac", "hp", "bard_level", "initiative")
OTHER_NAMES = {
    "prof": "proficiency",
    "proficiency bonus": "proficiency",
    "armor class": "ac",
    "armour class": "ac",
    "hit points": "hp",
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
        fields.speed_field(
            character.speed_feet, "Such as 30, or 30, fly 50. Left empty, it is 30", character.fly_feet
        ),
        field(
            "others",
            "Class and other numbers",
            ", ".join(_others(character)).replace("_", " "),
            "Add any of: rogue, stealth x2 (expertise), bard level 3, initiative +7, con save +6",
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
        *[f"class {character.class_name}"] * bool(character.class_name),
        f"proficiency {character.proficiency:+}, AC {character.ac}, HP {character.hp}",
        *[f"bard level {character.bard_level}"] * bool(character.bard_level),
        *(f"{skill} x2" for skill in character.expertise),
        *(f"{key} {total:+}" for key, total in (initiative | character.totals).items()),
    ]


def read_form(typed: Mapping[str, Any]) -> Character5e:
    entries = fields.entries_in(typed.get("others", ""))
    doubled = {entry: match[1] for entry in entries if (match := _EXPERTISE.fullmatch(entry))}
    expertise = [known_word("skill", skill, SKILLS) for skill in doubled.values()]
    of_class = [entry for entry in entries if _names_a_class(entry)]
    classes = read_classes("/".join(of_class))
    numbered = [entry for entry in entries if entry not in (*doubled, *of_class)]
    numbers = fields.named_numbers(numbered, "initiative +7")
    renamed = {OTHER_NAMES.get(name, name): number for name, number in numbers.items()}
    given = known_keys(renamed, [*NUMBERS, *checks_by_key()], "number")
    trained = typed.get("trained") or ()
    walking, flying = walking_and_flying(typed.get("speed", ""))
    keys = {
        "name": typed["name"],
        "class": classes.main,
        "bard_level": classes.levels.get("bard", 0),
        "abilities": _abilities(typed["abilities"]),
        "skills": [skill for skill in SKILLS if skill in trained and skill not in expertise],
        "expertise": expertise,
        "saves": [ability for key, ability in SAVES.items() if key in trained],
        "speed_feet": fields.read_speed(walking),
        "fly_feet": flying or None,
        "totals": {key: total for key, total in given.items() if key not in NUMBERS},
    }
    return checked(Character5e, keys | {key: given[key] for key in NUMBERS if key in given})


def _names_a_class(entry: str) -> bool:
    """`rogue`, `bard 3` or `class blood hunter`. `bard level 3` is a number, and may be a second class's."""
    return entry.startswith("class") or (bool(known_classes(entry)) and not re.match("bard[ _]?level", entry))


def with_ticks_applied(before: Character5e, after: Character5e, typed: Mapping[str, Any]) -> Character5e:
    """Lets a changed tick count, though the skill's `x2` or its total was left as the form showed it."""
    unticked = set(before.expertise) - set(typed.get("trained") or ())
    after = changed(after, expertise=[skill for skill in after.expertise if skill not in unticked])
    totals = dict(after.totals)
    for key, total in after.totals.items() & before.totals.items():
        if check := checks_by_key().get(key):
            totals[key] = total + (after.training(check) - before.training(check)) * after.proficiency
    return changed(after, totals=totals)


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
