"""Finding and remembering a person's characters, for /character and for the lobby."""

from bot.board.components import Item
from bot.board.text import clip
from bot.commands import lookup
from bot.discord.call import Call, Person
from bot.store.characters import CharacterStore, Saved, game_of
from engine import games
from engine.characters import Character
from engine.errors import BadInput, Refusal, quoted
from engine.input.names import clean_name

NONE_YET = "Save one with /character new or /character import."


def characters_of(call: Call) -> CharacterStore:
    return CharacterStore(call.services.database, call.actor.id)


def game_name(character: Character) -> str:
    return games.rules_for(game_of(character)).name


def runner_name(user: Person) -> str:
    try:
        return clean_name(user.display_name)
    except BadInput:
        return "Runner"


async def own(call: Call, game: str | None = None) -> list[Item]:
    """Completes an option with the caller's characters."""
    saved = await characters_of(call).saved(game)
    return [
        Item(str(each.id), f"{clip(each.character.name, 80)} ({game_name(each.character)})") for each in saved
    ]


async def fitting(call: Call) -> list[Item]:
    """Completes an option with those that can run this channel's race."""
    return await own(call, games.rules_of((await call.race()).game).key)


async def named(call: Call, typed: str, game: str | None = None) -> Saved:
    """The caller's character for a suggestion's id, or for a name that they typed instead."""
    saved = await characters_of(call).saved(game)
    if not saved:
        raise Refusal(
            f"You have no saved character{f' for a {games.rules_for(game).name}' if game else ''}. {NONE_YET}"
        )
    if picked := next((each for each in saved if str(each.id) == typed), None):
        return picked
    name = lookup.find("character", typed, {each.character.name: each.character.name for each in saved})
    found, *others = (each for each in saved if each.character.name.casefold() == name.casefold())
    if others:
        raise BadInput(f"You have {quoted(name)} in both games. Pick one of the suggestions.")
    return found


async def keep(call: Call, character: Character) -> None:
    """Saves a character as the one that Join uses next."""
    async with call.table.lock(call.actor.id):
        await characters_of(call).save([character], call.table.clock.now())


async def mark_used(call: Call, saved: Saved) -> None:
    await characters_of(call).mark_used(saved.id, call.table.clock.now())
