"""The creatures that can be raced or ridden by name. Their figures and their credit are in creatures.csv."""

import csv
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from engine.characters import Character5e, at_best_speed
from engine.checks import ABILITIES, checks_by_key, read_ability
from engine.errors import unknown
from engine.input.names import LONGEST_NAME
from engine.input.validation import changed, checked
from engine.input.words import fold
from engine.names import free_name

MOUNT_GROUPS = ("horses", "dinosaurs", "flyers", "odd beasts")
FIGURES = ("runner", "horse", "beast", "heavy", "dinosaur", "flyer", "crawler")
MOST_SUGGESTIONS = 25
_ARTICLE_OR_NUMBER = re.compile(r"^\s*(an?|the)\s+|[\s#(]*\d+\)?\s*$", re.IGNORECASE)
_IRREGULAR_PLURALS = {"y": "ies", "f": "ves", "us": "i", "man": "men"}


class _Entry(NamedTuple):
    character: Character5e
    figure: str
    groups: list[str]
    names: list[str]  # the document's, then what else people call it


def creature(name: str) -> Character5e | None:
    """The creature that a GM means by `name`, such as "wolves" or "Kobold 2", under its own name."""
    entry = _find(name)
    return entry.character if entry else None


def known_creature(name: str) -> Character5e:
    """The creature that `name` means, or BadInput that offers the nearest."""
    if found := creature(name):
        return found
    raise unknown("creature", name, [entry.character.name for entry in _entries()])


def with_creature(row: dict[str, Any], taken: Iterable[str]) -> dict[str, Any]:
    """A race file's runner, filled in with the name and numbers of the `creature` that it names, if any."""
    given = {fold(key): value for key, value in row.items()}
    if "creature" not in given:
        return row
    beast = known_creature(str(given["creature"]))
    usual = vars(beast) | {"name": free_name(taken, beast.name)}
    if given.keys() & {"speed", "speedfeet"}:
        usual = {
            key: value for key, value in usual.items() if key not in ("speed_feet", "fly_feet", "flying")
        }
    if given.keys() & {"abilities", "proficiency", "skills", "saves", "expertise"}:
        del usual["totals"]  # which would hide the change
    own = {key: value for key, value in row.items() if fold(key) != "creature"}
    for key, abilities in own.items():
        if fold(key) == "abilities" and isinstance(abilities, dict):
            own[key] = beast.abilities | {read_ability(name): each for name, each in abilities.items()}
    return {key: value for key, value in usual.items() if fold(key) not in given} | own


def figure_of(name: str) -> str | None:
    """Which of `FIGURES` the creature that `name` means is drawn as."""
    entry = _find(name)
    return entry.figure if entry else None


def mounts(group: str | None = None) -> list[Character5e]:
    """The creatures in one of `MOUNT_GROUPS`, or in any of them."""
    wanted = {group} if group else set(MOUNT_GROUPS)
    return [entry.character for entry in _entries() if wanted.intersection(entry.groups)]


def suggestions(typed: str) -> list[str]:
    """The names of creatures that begin with or hold what is `typed` so far, or else are spelt like it."""
    part = _key(typed)
    spellings = _by_spelling()
    holding = sorted(
        (spelling for spelling in spellings if part in spelling),
        key=lambda spelling: (spelling != part, not spelling.startswith(part)),
    )
    found = holding or get_close_matches(part, spellings, cutoff=0.75)
    return list(dict.fromkeys(spellings[spelling].character.name for spelling in found))[:MOST_SUGGESTIONS]


def _find(name: str) -> _Entry | None:
    return _by_spelling().get(_key(name))


def _key(name: str) -> str:
    return fold(_ARTICLE_OR_NUMBER.sub("", name[:LONGEST_NAME]).replace(".", ""))


@cache
def _by_spelling() -> dict[str, _Entry]:
    return {
        fold(spelling): entry
        for entry in _entries()
        for name in entry.names
        for spelling in (name, *_plurals(name))
    }


def _plurals(name: str) -> list[str]:
    """Every way that `name` might be made plural, right or wrong."""
    noun, of, rest = name.partition(" of ")
    irregular = [
        noun.removesuffix(end) + new for end, new in _IRREGULAR_PLURALS.items() if noun.endswith(end)
    ]
    return [plural + of + rest for plural in (f"{noun}s", f"{noun}es", *irregular)]


@cache
def _entries() -> list[_Entry]:
    lines = files("engine").joinpath("creatures.csv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(line for line in lines if not line.startswith("#"))
    return [
        _Entry(
            _character(row), row["figure"], _list(row["groups"]), [row["name"], *_list(row["also_called"])]
        )
        for row in rows
    ]


def _character(row: dict[str, str]) -> Character5e:
    skills, saves = (dict(map(str.split, _list(row[column]))) for column in ("skills", "saves"))
    numbers = {
        **{column: row[column] for column in ("name", "proficiency", "ac", "hp")},
        "abilities": {ability: row[ability] for ability in ABILITIES},
        "skills": list(skills),
        "saves": list(saves),
        "speed_feet": row["walk"],
        "fly_feet": row["fly"] or None,
    }
    derived = checked(Character5e, numbers)
    # Totals are kept only where training does not give them, so that a GM's later edits take effect.
    listed = skills | {f"{ability}_save": total for ability, total in saves.items()}
    totals = {
        key: total for key, total in listed.items() if int(total) != derived.modifier(checks_by_key()[key])
    }
    initiative = None if row["initiative"] == row["dex"] else row["initiative"]
    return at_best_speed(changed(derived, totals=totals, initiative=initiative))


def _list(cell: str) -> list[str]:
    return cell.split(";") if cell else []
