"""Finding and remembering a person's characters, for /character and for the lobby."""

from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from bot.board.components import Item
from bot.board.text import clip
from bot.commands import lookup
from bot.discord.call import Call, Person
from bot.discord.routing import mark
from bot.records.race import Race
from bot.store.characters import CharacterStore, Saved, identity
from engine import games
from engine.characters import SYSTEMS, Character, systems_text, with_choices_of
from engine.errors import BadInput, Refusal, quoted
from engine.input.names import clean_name, name_key
from engine.rules import Rules

NONE_YET = "Save one with /character new or /character import."


def characters_of(call: Call) -> CharacterStore:
    return CharacterStore(call.services.database, call.actor.id)


def label(character: Character) -> str:
    return f"{clip(character.name, 80)} ({character.system})"


def runner_name(user: Person) -> str:
    try:
        return clean_name(user.display_name)
    except BadInput:
        return "Runner"


async def own(call: Call, systems: Collection[str] = SYSTEMS) -> list[Item]:
    """Completes an option with the caller's characters."""
    saved = await characters_of(call).saved()
    return [Item(str(each.id), label(each.character)) for each in saved if each.character.system in systems]


async def race_here(call: Call) -> Race | None:
    try:
        return await call.race()
    except Refusal:
        return None


async def joinable_games(call: Call) -> list[Rules[Any]]:
    """The game of this channel's race or, if none is open, every game."""
    race = await race_here(call)
    return [games.rules_of(race.game)] if race and not race.over else games.all_rules()


async def what_join_does(call: Call, saved: Sequence[Character]) -> str:
    """A sentence on which of these characters, who were just saved, Join will use."""
    joinable = await joinable_games(call)
    if usable := [each for each in saved if any(each.system in rules.systems for rules in joinable)]:
        return f"Join will use {usable[0].name}."
    game, takes = joinable[0].name, systems_text(joinable[0].systems)
    return f"A {game} takes {takes} characters, so Join cannot use {saved[0].name} in this one."


async def fitting(call: Call) -> list[Item]:
    """Completes an option with those that can run this channel's race."""
    return await own(call, games.rules_of((await call.race()).game).systems)


async def named(call: Call, typed: str, systems: Collection[str] = SYSTEMS) -> Saved:
    """The caller's character for a suggestion's id, or for a name that they typed instead."""
    if not (saved := await characters_of(call).saved()):
        raise Refusal(f"You have no saved character. {NONE_YET}")
    matches = [each for each in saved if typed in (str(each.id), label(each.character))]
    if not matches:
        name = lookup.find("character", typed, {each.character.name: each.character.name for each in saved})
        matches = [each for each in saved if name_key(each.character.name) == name_key(name)]
    usable, first = [each for each in matches if each.character.system in systems], matches[0].character
    if not usable:
        takes = systems_text(systems)
        raise Refusal(f"{first.name} is a {SYSTEMS[first.system]} character, and this race takes {takes}.")
    if len(usable) > 1:
        raise BadInput(f"You have more than one {quoted(first.name)}. Pick one of the suggestions.")
    return usable[0]


def fingerprint(*characters: Character) -> str:
    """Lets an old button tell whether the characters that it was shown for are still the saved ones."""
    return mark(msgspec.json.encode(characters).decode())


async def keep(call: Call, character: Character) -> bool:
    """Saves a character as the one that Join uses next, unless that would replace other numbers."""
    async with call.services.locks.person(call.actor.id):
        saved = (each.character for each in await characters_of(call).saved())
        if namesake := next((each for each in saved if identity(each) == identity(character)), None):
            character = with_choices_of(namesake, character)
            if character != namesake:
                return False
        await characters_of(call).save([character], call.services.clock.now())
    return True


async def mark_used(call: Call, saved: Saved) -> None:
    await characters_of(call).mark_used(saved.id, call.services.clock.now())
