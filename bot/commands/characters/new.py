"""/character new."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Form, Item, control_id
from bot.commands.characters import choosing
from bot.commands.characters.forms import beginner, form_for, read_form
from bot.commands.characters.imports import ask_before_replacing
from bot.commands.characters.saved import buttons_for, character_group, numbers
from bot.discord.call import Call
from bot.discord.routing import control, slash
from bot.store.characters import MOST_SAVED, Saved
from engine import games
from engine.characters import SYSTEMS, Character5e
from engine.errors import Refusal, unknown
from engine.input.words import fold
from engine.names import free_name


async def _systems(call: Call) -> list[Item]:
    return [Item(system, name) for system, name in SYSTEMS.items()]


def _named_system(word: str) -> str:
    """A race's own key stands for the first system that it takes."""
    words = {rules.key: rules.systems[0] for rules in games.all_rules()}
    words |= {each: system for system, name in SYSTEMS.items() for each in (system, name)}
    for each, system in words.items():
        if fold(each) == fold(word):
            return system
    raise unknown("game", word, SYSTEMS)


async def _likely_system(call: Call, saved: list[Saved]) -> str:
    """That of the character used last, or else 5e, among those that the channel's race takes."""
    race = await choosing.race_here(call)
    systems = games.rules_of(race.game).systems if race else tuple(SYSTEMS)
    likely = (*(each.character.system for each in saved), Character5e.system, *systems)
    return next(system for system in likely if system in systems)


@slash(character_group, "new", game=_systems)
async def new(call: Call, game: str | None = None) -> None:
    """Type in a character for Join to use.

    Args:
        game: 5e (which covers Tales of the Valiant) or 4e. The default is your last character's, or 5e
    """
    saved = await choosing.characters_of(call).saved()
    if len(saved) >= MOST_SAVED:
        raise Refusal(
            f"You have {MOST_SAVED} characters, which is the limit. Make room with /character delete."
        )
    system = _named_system(game) if game else await _likely_system(call, saved)
    name = free_name((each.character.name for each in saved), choosing.runner_name(call.interaction.user))
    fields = form_for(beginner(system, name))
    await call.reply.ask(
        Form(f"New {SYSTEMS[system]} character", control_id("character-new", system), fields)
    )


@control("character-new", race=False)
async def take_new(call: Call, system: str) -> None:
    character = read_form(system, call.typed)
    if await choosing.keep(call, character):
        note = md.small(f"Saved. {await choosing.what_join_does(call, [character])}")
        await call.reply.show([ui.text(*numbers(character), note), *await buttons_for(call, character)])
    else:
        await ask_before_replacing(call, character, "You already have a character of this name.")
