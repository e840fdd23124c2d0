"""/character new, list, edit and delete."""

from typing import Literal

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Form, Style, control_id
from bot.board.markdown import Text
from bot.board.text import clip
from bot.commands.characters import choosing
from bot.commands.characters.choosing import characters_of, game_name
from bot.commands.game_commands import commands_for
from bot.discord.call import Call
from bot.discord.routing import control, group, slash
from bot.sheets import describe
from bot.store.characters import MOST_SAVED, Saved, game_of, identity
from engine import games
from engine.characters import Character
from engine.errors import Refusal
from engine.names import free_name

character_group = group("character", "Your saved characters")


def numbers(character: Character) -> list[Text]:
    """Its name and numbers."""
    return [md.bold(character.name) + f" · {game_name(character)}", *describe(character)]


async def _by_id(call: Call, saved_id: str) -> Saved:
    for each in await characters_of(call).saved():
        if each.id == int(saved_id):
            return each
    raise Refusal("You no longer have that character. /character list shows the ones that you have.")


async def _game_in_channel(call: Call) -> str:
    try:
        return games.rules_of((await call.race()).game).key
    except Refusal:
        return "footrace"


@slash(character_group, "new")
async def new(call: Call, game: Literal["footrace", "relay"] | None = None) -> None:
    """Type in a character for Join to use.

    Args:
        game: footrace: D&D 4e. relay: 5e or Tales of the Valiant. The default is this channel's game
    """
    key = game or await _game_in_channel(call)
    saved = await characters_of(call).saved()
    if len(saved) >= MOST_SAVED:
        raise Refusal(
            f"You have {MOST_SAVED} characters, which is the limit. Make room with /character delete."
        )
    taken = (each.character.name for each in saved if game_of(each.character) == key)
    rules = games.rules_for(key)
    blank = rules.ready_made(free_name(taken, choosing.runner_name(call.interaction.user)))
    await call.reply.ask(
        Form(
            f"New character for a {rules.name}",
            control_id("character-new", key),
            commands_for(key).form(blank),
        )
    )


@control("character-new", race=False)
async def take_new(call: Call, game: str) -> None:
    character = commands_for(game).read_form(call.typed)
    replaces = any(
        identity(each.character) == identity(character) for each in await characters_of(call).saved()
    )
    await choosing.keep(call, character)
    note = f"Saved{', in place of your other character of that name' * replaces}. Join will use it."
    await call.reply.show([ui.text(*numbers(character), md.small(note))])


@slash(character_group, "list")
async def show(call: Call) -> None:
    """See your saved characters, and which ones Join will use."""
    saved = [each.character for each in await characters_of(call).saved()]
    if not saved:
        raise Refusal(f"You have no saved character. {choosing.NONE_YET}")
    latest = {game_of(character): character for character in reversed(saved)}
    headings = [
        md.bold(clip(each.name, 50))
        + f" · {game_name(each)}"
        + " · Join uses this one" * (each in latest.values())
        for each in saved
    ]
    lines = [md.small(f"{len(saved)} of {MOST_SAVED} characters")]
    room = ui.MESSAGE_TEXT - md.size(md.lines(*lines, *headings))
    for heading, character in zip(headings, saved, strict=True):
        detail = md.lines(*map(md.small, describe(character)))
        room -= md.size(detail) + 1
        lines.append(md.lines(heading, detail if room >= 0 else None))
    await call.reply.show([ui.text(md.fit(lines, ui.MESSAGE_TEXT))])


@slash(character_group, "edit", character=choosing.own)
async def edit(call: Call, character: str) -> None:
    """Change a saved character. Races that it is already in stay as they are.

    Args:
        character: Which
    """
    saved = await choosing.named(call, character)
    fields = commands_for(game_of(saved.character)).form(saved.character)
    await call.reply.ask(Form(saved.character.name, control_id("character-edit", saved.id), fields))


@control("character-edit", race=False)
async def take_edit(call: Call, saved_id: str) -> None:
    async with call.table.lock(call.actor.id):
        saved = await _by_id(call, saved_id)
        character = commands_for(game_of(saved.character)).read_form(call.typed)
        await characters_of(call).edit(saved.id, character)
    note = md.small("Changed. Races that it is already in stay as they are.")
    await call.reply.show([ui.text(*numbers(character), note)])


@slash(character_group, "delete", character=choosing.own)
async def ask_to_delete(call: Call, character: str) -> None:
    """Delete a saved character. It asks first.

    Args:
        character: Which
    """
    saved = await choosing.named(call, character)
    confirm = ui.button("Delete", control_id("character-delete", saved.id), Style.DANGER)
    buttons = ui.rows(confirm, ui.button("Keep it", control_id("keep")))
    await call.reply.show([ui.text("Delete this character?", *numbers(saved.character)), *buttons])


@control("character-delete", race=False)
async def delete(call: Call, saved_id: str) -> None:
    async with call.table.lock(call.actor.id):
        saved = await _by_id(call, saved_id)
        await characters_of(call).delete([saved.id])
    await call.reply.confirm(f"{saved.character.name} is deleted.")
