"""A character's form, chosen by system. Put the system in the form's control id, to read it back with."""

from collections.abc import Mapping
from typing import Any

from bot.board.components import Component
from bot.commands.characters import form_4e, form_5e
from engine.characters import Character, Character4e


def form_for(character: Character) -> list[Component]:
    """The fields, filled in."""
    return form_4e.form(character) if isinstance(character, Character4e) else form_5e.form(character)


def read_form(system: str, typed: Mapping[str, Any]) -> Character:
    return form_4e.read_form(typed) if system == Character4e.system else form_5e.read_form(typed)


def beginner(system: str, name: str) -> Character:
    """What the form for a new character starts from."""
    return form_4e.beginner(name) if system == Character4e.system else form_5e.beginner(name)
