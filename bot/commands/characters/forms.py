"""A character's form, chosen by system. Put the system in the form's control id, to read it back with."""

from collections.abc import Mapping
from typing import Any

from bot.board.components import Component
from bot.commands.characters import form_4e, form_5e
from engine.characters import Character, Character4e, Character5e, with_choices_of


def form_for(character: Character) -> list[Component]:
    """The fields, filled in."""
    return form_4e.form(character) if isinstance(character, Character4e) else form_5e.form(character)


def read_form(system: str, typed: Mapping[str, Any], before: Character | None = None) -> Character:
    """The character that was typed. `before` is the one that the form showed, whose choices it keeps."""
    character = form_4e.read_form(typed) if system == Character4e.system else form_5e.read_form(typed)
    if isinstance(before, Character5e) and isinstance(character, Character5e):
        character = form_5e.with_ticks_applied(before, character, typed)
    return with_choices_of(before, character) if before else character


def beginner(system: str, name: str) -> Character:
    """What the form for a new character starts from."""
    return form_4e.beginner(name) if system == Character4e.system else form_5e.beginner(name)
