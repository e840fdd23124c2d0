"""The lobby's buttons, Join aside."""

from collections.abc import Callable, Iterable
from typing import Any

from bot.board.components import Form, control_id
from bot.commands.characters import choosing
from bot.commands.characters.forms import beginner, form_for, read_form
from bot.commands.characters.imports import ask_before_replacing
from bot.commands.entering import character_for
from bot.commands.game_commands import commands_of
from bot.discord.call import Call
from bot.discord.routing import control, race_group, slash
from bot.records.race import Race
from bot.table import access, playing
from bot.table.draft import Draft
from engine import reducer
from engine.actions import COURSE, Action, Adjust, Enter, Start
from engine.characters import Character
from engine.errors import Refusal


@slash(race_group, "leave")
@control("leave")
async def leave(call: Call) -> None:
    """Leave this channel's race. Once it has started, your runner carries on as an NPC."""
    await call.change(playing.leave, "You have left the race.")


@slash(race_group, "start", for_gm=True)
@control("start")
async def start(call: Call) -> None:
    """Start the race (GM)."""
    await call.act(Start(), "They're off!")


async def act_as_gm(call: Call, actions: Callable[[Any], Iterable[Action]], done: str) -> None:
    """Answers a lobby button that is the GM's, with the `actions` for the lobby as it then stands."""

    def edit(draft: Draft) -> None:
        access.require_gm(draft.race, call.actor)
        reducer.require_phase(draft.race.game, Start)
        for action in actions(draft.race.game):
            playing.act(draft, action)

    await call.change(edit, done)


@control("rival")
async def add_rival(call: Call) -> None:
    await act_as_gm(call, lambda lobby: [commands_of(lobby).rival(lobby)], "A rival has joined.")


@control("fix")
async def fix_course(call: Call, *settings: str) -> None:
    fixes = [Adjust(COURSE, *pair) for pair in zip(settings[::2], settings[1::2], strict=True)]
    await act_as_gm(call, lambda _: fixes, "The course is changed.")


@control("numbers")
async def ask_numbers(call: Call, system: str | None = None) -> None:
    race = await call.race()
    reducer.require_phase(race.game, Start)
    character = await _shown(call, race, system)
    submit = control_id("numbered", race.id, character.system)
    await call.reply.ask(Form(f"Your {character.system} numbers", submit, form_for(character)))


@control("numbered")
async def take_numbers(call: Call, system: str, *_: str) -> None:
    """Changes the caller's runner, or joins with these numbers."""
    character = read_form(system, call.typed, await _shown(call, await call.race(), system))

    def enter(draft: Draft) -> None:
        if own := draft.race.own_runners(call.actor.id):
            playing.change_character(draft, own[0].id, character)
        else:
            playing.join(draft, Enter(character, npc=False))

    await call.change(enter, f"You are in as {character.name}.")
    try:
        if not await choosing.keep(call, character):
            news = "Those numbers count for this race. Your saved character has others, and is as it was."
            await ask_before_replacing(call, character, news)
    except Refusal as refusal:
        await call.reply.tell(f"Those numbers count for this race, but are not saved for the next. {refusal}")


async def _shown(call: Call, race: Race, system: str | None) -> Character:
    """The character whom the caller's form starts from: their runner, or else whoever Join would enter."""
    own = race.own_runners(call.actor.id)
    character = own[0].character if own else await character_for(call, race, call.interaction.user)
    return character if system in (None, character.system) else beginner(str(system), character.name)
