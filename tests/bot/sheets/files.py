"""Small character files of each format, built in code."""

import json

from bot.sheets import read_sheet, runner_keys
from engine.checks import ABILITY_NAMES

SCORES = {"str": 14, "dex": 16, "con": 12, "int": 10, "wis": 8, "cha": 18}


def read(file):
    data = file if isinstance(file, bytes) else (file if isinstance(file, str) else json.dumps(file)).encode()
    return read_sheet(data).characters[0]


def totals(file, *keys):
    found = [runner_keys(read(file).character)["totals"][key] for key in keys]
    return found if len(found) > 1 else found[0]


def says(notes, words):
    return any(words in note for note in notes)


def nested(document, changes):
    """Sets values by dotted path."""
    for path, value in (changes or {}).items():
        *parents, last = path.split(".")
        table = document
        for parent in parents:
            table = table.setdefault(parent, {})
        table[last] = value
    return document


def effect(key, value, mode=2, **more):
    return {
        "name": "Charm",
        "changes": [{"key": key, "mode": mode, "value": value}],
        "transfer": True,
        **more,
    }


def item(kind, system=None, *effects, name="Thing", **more):
    return {
        "_id": name,
        "name": name,
        "type": kind,
        "system": nested({}, system),
        "effects": [*effects],
        **more,
    }


def actor(kind, system, changes, items, more):
    return {"name": "Wren", "type": kind, "system": nested(system, changes), "items": list(items), **more}


def dnd5e(changes=None, *items, level=5, rules="2014", kind="character", **more):
    system = {
        "abilities": {ability: {"value": score, "proficient": 0} for ability, score in SCORES.items()},
        "attributes": {"hp": {"max": 30}, "movement": {"walk": 30}},
    }
    bard = [item("class", {"levels": level, "source.rules": rules}, name="Bard")] if level else []
    return actor(kind, system, changes, [*bard, *items], more)


def dnd4e(changes=None, *items, kind="Player Character", **more):
    system = {
        "abilities": {ability: {"value": score} for ability, score in SCORES.items()},
        "defences": {"ac": {}},
        "details": {"level": 5},
        "movement": {"base": {"base": 6}},
    }
    return actor(kind, system, changes, items, more)


def black_flag(changes=None, *items, gains=(), level=5):
    """`gains` are the class's advancements, each with what the player chose for it."""
    advancements = {str(n): {"_id": str(n), **gain} for n, (gain, _) in enumerate(gains)}
    system = {
        "abilities": {ABILITY_NAMES[ability]: {"base": score} for ability, score in SCORES.items()},
        "proficiencies": {"skills": {}},
        "progression": {
            "levels": {str(n + 1): {"class": "Bard"} for n in range(level)},
            "advancement": {"Bard": {str(n): chosen for n, (_, chosen) in enumerate(gains)}},
        },
    }
    return actor(
        "pc", system, changes, [item("class", {"advancement": advancements}, name="Bard"), *items], {}
    )


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, "restriction": "", "isGranted": False, **more}


def beyond(*modifiers, changes=None, **more):
    bard = {"level": 5, "isStartingClass": True, "definition": {"name": "Bard", "hitDice": 8}}
    document = {
        "name": "Wren",
        "stats": [{"id": n, "value": score} for n, score in enumerate(SCORES.values(), start=1)],
        "classes": [bard],
        "baseHitPoints": 25,
        "modifiers": {"class": list(modifiers)},
        **more,
    }
    return nested(document, changes)


def builder(stats=None, details="<name> Wren </name><Level> 4 </Level>"):
    numbers = {"Speed": 6, "Athletics": 11, "Endurance": 9, "Acrobatics": -1}
    usual = "".join(
        f'<Stat value="{value}"><alias name="{name}"/><statadd value="50"/></Stat>'
        for name, value in numbers.items()
    )
    sheet = f"<Details>{details}</Details><StatBlock>{usual if stats is None else stats}</StatBlock>"
    return f"<D20Character><CharacterSheet>{sheet}</CharacterSheet></D20Character>"
