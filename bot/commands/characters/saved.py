"""/character list, edit and delete."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Form, Style, control_id
from bot.board.markdown import Text
from bot.board.text import clip
from bot.commands.characters import choosing
from bot.commands.characters.choosing import characters_of
from bot.commands.characters.forms import form_for, read_form
from bot.discord.call import Call
from bot.discord.routing import control, group, slash
from bot.sheets import describe
from bot.store.characters import MOST_SAVED, Saved
from engine import games
from engine.characters import SYSTEMS, Character
from engine.errors import Refusal

character_group = group("character", "Your saved characters")


def numbers(character: Character) -> list[Text]:
    """Its name and numbers."""
    return [md.bold(character.name) + f" · {SYSTEMS[character.system]}", *describe(character)]


async def _by_id(call: Call, saved_id: str) -> Saved:
    for each in await characters_of(call).saved():
        if each.id == int(saved_id):
            return each
    raise Refusal("You no longer have that character. /character list shows the ones that you have.")


@slash(character_group, "list")
async def show(call: Call) -> None:
    """See your saved characters, and which ones Join will use."""
    saved = [each.character for each in await characters_of(call).saved()]
    if not saved:
        raise Refusal(f"You have no saved character. {choosing.NONE_YET}")
    joining = [
        next((each for each in saved if each.system in rules.systems), None) for rules in games.all_rules()
    ]
    headings = [
        md.bold(clip(each.name, 50)) + f" · {each.system}" + " · Join uses this one" * (each in joining)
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
    fields = form_for(saved.character)
    await call.reply.ask(Form(saved.character.name, control_id("character-edit", saved.id), fields))


@control("character-edit", race=False)
async def take_edit(call: Call, saved_id: str) -> None:
    async with call.services.locks.person(call.actor.id):
        saved = await _by_id(call, saved_id)
        character = read_form(saved.character.system, call.typed)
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
    async with call.services.locks.person(call.actor.id):
        saved = await _by_id(call, saved_id)
        await characters_of(call).delete([saved.id])
    await call.reply.confirm(f"{saved.character.name} is deleted.")
