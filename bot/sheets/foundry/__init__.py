"""Foundry VTT actors. They store no totals, so each reader adds up as its game system does."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.sheets.foundry.actor import system_of
from bot.sheets.foundry.black_flag import read_black_flag
from bot.sheets.foundry.dnd4e import read_dnd4e
from bot.sheets.foundry.dnd5e import read_dnd5e
from bot.sheets.sheet import Notes, Sheet, named, not_a_character
from bot.sheets.tree import Node
from engine.characters import Character, at_best_speed


class GameSystem(NamedTuple):
    title: str
    creatures: tuple[str, ...]
    read: Callable[[Node, Notes], Character]
    newest: tuple[int, ...]
    """The last line of releases whose arithmetic the reader follows."""


SYSTEMS = {
    "dnd4e": GameSystem("D&D 4e", ("Player Character", "NPC"), read_dnd4e, (0, 9)),
    "dnd5e": GameSystem("D&D 5e", ("character", "npc"), read_dnd5e, (6,)),
    "black-flag": GameSystem("Tales of the Valiant", ("pc", "npc"), read_black_flag, (2,)),
}


def is_foundry(document: Node) -> bool:
    is_typed = document["type"].given and isinstance(system_of(document).value, dict)
    return is_typed or bool(_stamp(document, "systemId", "system"))


def read_foundry(document: Node) -> Sheet:
    identifier = _stamp(document, "systemId", "system").casefold().removesuffix("beta") or _guess(document)
    if identifier not in SYSTEMS:
        game = (
            f"the game system {named(identifier)}" if identifier else "no character of a system that we know"
        )
        raise not_a_character(f"a Foundry VTT file that holds {game}")
    system, kind = SYSTEMS[identifier], document["type"].text()
    if kind not in system.creatures or not system_of(document)["abilities"]:
        what = f"a Foundry VTT file of the type {named(kind)}" if kind else "a Foundry VTT file"
        raise not_a_character(f"{what}, with no creature in it")
    notes = Notes()
    version = _stamp(document, "systemVersion", "systemVersion")
    if tuple(map(int, re.findall(r"\d{1,6}", version)[: len(system.newest)])) > system.newest:
        notes.doubt(f"Version {named(version)} of {identifier} is newer than we know. Check every number.")
    character = system.read(document, notes)
    if kind.casefold() == "npc":
        character = at_best_speed(character)
    return Sheet(f"Foundry VTT ({system.title})", (notes.on(character),))


def _stamp(document: Node, key: str, old_key: str) -> str:
    exported = document["_stats.exportSource"][key].text() or document["flags.exportSource"][old_key].text()
    return document["_stats"][key].text() or exported


def _guess(document: Node) -> str:
    """Compendium files name no system."""
    system = system_of(document)
    if system["abilities.strength"] and (system["proficiencies"] or system["attributes.cr"].given):
        return "black-flag"
    if system["defences"] or document["type"].value == "Player Character":
        return "dnd4e"
    marks = ("abilities.str.proficient", "skills.ath.value", "attributes.movement")
    return "dnd5e" if system["abilities.str"] and any(system[mark].given for mark in marks) else ""
