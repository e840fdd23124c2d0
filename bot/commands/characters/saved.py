"""/character list, edit and delete, and the buttons under a saved character."""

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Component, Form, Style, control_id
from bot.board.markdown import Text
from bot.board.text import clip
from bot.commands.characters import choosing
from bot.commands.characters.choosing import characters_of
from bot.commands.characters.forms import form_for, read_form
from bot.commands.confirming import ask_first
from bot.discord.call import Call
from bot.discord.routing import control, group, slash
from bot.sheets import describe
from bot.store.characters import MOST_SAVED, Saved, identity
from engine import games
from engine.characters import SYSTEMS, Character, Character5e
from engine.errors import Refusal
from engine.input.validation import changed

character_group = group("character", "Your saved characters")


def numbers(character: Character) -> list[Text]:
    """Its name and numbers."""
    return [md.bold(character.name) + f" · {SYSTEMS[character.system]}", *describe(character)]


async def buttons_for(call: Call, character: Character) -> list[Component]:
    """The rows under a character that was just saved: to put it in the lobby, and to choose to fly."""
    saved = await characters_of(call).saved()
    buttons = [
        button
        for each in saved
        if identity(each.character) == identity(character)
        for button in (*await _run_as_button(call, each), *_flying_button(each))
    ]
    return ui.rows(*buttons)


async def _run_as_button(call: Call, saved: Saved) -> list[Component]:
    """One, if the player is in this channel's lobby as someone else or with other numbers."""
    if not (race := await choosing.race_here(call)):
        return []
    running = [each.character for each in race.own_runners(call.actor.id)]
    fits = race.game.phase == "lobby" and saved.character.system in games.rules_of(race.game).systems
    if not fits or not running or saved.character in running:
        return []
    return [ui.button(f"Run as {saved.character.name}", control_id("run-as", race.id, saved.id), Style.GO)]


def _flying_button(saved: Saved) -> list[Component]:
    """One, if the character would be faster flying. It says which way it will switch."""
    character = saved.character
    if not (isinstance(character, Character5e) and character.is_faster_flying):
        return []
    label = f"Have {clip(character.name, 30)} race {'on foot' if character.flying else 'flying'}"
    return [ui.button(label, control_id("character-flying", saved.id, int(not character.flying)))]


@control("character-flying", race=False)
async def set_flying(call: Call, saved_id: str, flying: str) -> None:
    async with call.services.locks.person(call.actor.id):
        saved = await _by_id(call, saved_id)
        character = changed(saved.character, flying=flying == "1")
        await characters_of(call).edit(saved.id, character)
    await call.reply.replace(await _changed_note(call, character))


async def _changed_note(call: Call, character: Character) -> list[Component]:
    note = md.small("Changed. Races that it is already in stay as they are.")
    return [ui.text(*numbers(character), note), *await buttons_for(call, character)]


async def _by_id(call: Call, saved_id: str) -> Saved:
    for each in await characters_of(call).saved():
        if each.id == int(saved_id):
            return each
    raise Refusal("You no longer have that character. /character list shows the ones that you have.")


@slash(character_group, "list")
async def show(call: Call) -> None:
    """See your saved characters, and which ones Join will use."""
    stored = await characters_of(call).saved()
    saved = [each.character for each in stored]
    if not saved:
        raise Refusal(f"You have no saved character. {choosing.NONE_YET}")
    joinable = await choosing.joinable_games(call)
    joining = [next((each for each in saved if each.system in rules.systems), None) for rules in joinable]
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
    flyers = [button for each in stored for button in _flying_button(each)]
    await call.reply.show([ui.text(md.fit(lines, ui.MESSAGE_TEXT)), *ui.rows(*flyers)])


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
        character = read_form(saved.character.system, call.typed, saved.character)
        await characters_of(call).edit(saved.id, character)
    await call.reply.show(await _changed_note(call, character))


@slash(character_group, "delete", character=choosing.own)
async def ask_to_delete(call: Call, character: str) -> None:
    """Delete a saved character. It asks first.

    Args:
        character: Which
    """
    saved = await choosing.named(call, character)
    deleting = control_id("character-delete", saved.id, choosing.fingerprint(saved.character))
    await ask_first(call, "Delete", deleting, "Delete this character?", *numbers(saved.character))


@control("character-delete", race=False)
async def delete(call: Call, saved_id: str, shown: str = "") -> None:
    async with call.services.locks.person(call.actor.id):
        saved = await _by_id(call, saved_id)
        if choosing.fingerprint(saved.character) != shown:
            raise Refusal(
                f"{saved.character.name} has changed since I asked, so nothing is deleted. "
                "Use /character delete again."
            )
        await characters_of(call).delete([saved.id])
    await call.reply.confirm(f"{saved.character.name} is deleted.")
