"""Joining, leaving and starting."""

import discord

from bot.board.components import Form, control_id
from bot.commands import lookup
from bot.commands.characters import choosing
from bot.commands.game_commands import commands_of
from bot.discord.call import Call
from bot.discord.routing import control, race_group, slash
from bot.records.race import Race
from bot.table import access, playing
from bot.table.draft import Draft
from bot.table.service import Change
from engine import games, queries, reducer
from engine.actions import COURSE, Adjust, Enter, Start
from engine.characters import Character
from engine.errors import Refusal
from engine.input.validation import changed
from engine.names import free_name
from engine.odds import chances


async def character_for(call: Call, race: Race, user: discord.User | discord.Member) -> Character:
    """The character with which a person enters a race."""
    return await choosing.last_used(call, user, games.rules_of(race.game).key)


def entering(race: Race, character: Character, team: str | None) -> Enter:
    """A player's entry. Two players can share a name, so it is numbered if need be."""
    name = free_name(lookup.runner_ids(race.game), character.name)
    return Enter(changed(character, name=name), team=team, npc=False)


def entered_as(change: Change[str]) -> str:
    """The name of the runner that a change entered, and their team if they have one."""
    names = queries.names(change.race.game)
    team = queries.members(change.race.game)[change.result].entrant or change.result
    return names[change.result] + f", for {names[team]}" * (team != change.result)


@slash(race_group, "join", character=choosing.fitting)
@control("join")
async def join(call: Call, character: str | None = None, team: str | None = None) -> None:
    """Join this channel's race.

    Args:
        character: One of your saved characters. The default is the one that you used last
        team: The team or side to join, in a game that has those
    """
    race = await call.race()
    saved = await choosing.named(call, character, games.rules_of(race.game).key) if character else None
    chosen = saved.character if saved else await character_for(call, race, call.interaction.user)
    team = next(iter(call.picked), team)

    def enter(draft: Draft) -> str:
        if own := draft.race.own_runners(call.actor.id):
            raise Refusal(f"You are already in this race as {own[0].name}. Leave first to change.")
        return playing.join(draft, entering(draft.race, chosen, team))

    await call.change(enter, lambda change: f"You are in as {entered_as(change)}.")
    if saved:
        await choosing.mark_used(call, saved)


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


@control("rival")
async def add_rival(call: Call) -> None:
    race = await call.race_as_gm()
    reducer.require_phase(race.game, Start)
    # A second tap waits for the first, so that it sees that rival's name and strength.
    async with call.table.lock(race.channel_id):
        rival = await call.services.workers.for_person(
            call.actor, chances.even_rival, (await call.race()).game
        )
        change = await call.save(lambda draft: playing.act(draft, rival))
    await call.announce(change, lambda: call.reply.confirm("A rival has joined."))


@control("fix")
async def fix_course(call: Call, *settings: str) -> None:
    def adjust(draft: Draft) -> None:
        access.require_gm(draft.race, call.actor)
        reducer.require_phase(draft.race.game, Start)
        for dial, value in zip(settings[::2], settings[1::2], strict=True):
            playing.act(draft, Adjust(COURSE, dial, value))

    await call.change(adjust, "The course is changed.")


@control("numbers")
async def ask_numbers(call: Call) -> None:
    race = await call.race()
    reducer.require_phase(race.game, Start)
    own = race.own_runners(call.actor.id)
    character = own[0].character if own else await character_for(call, race, call.interaction.user)
    await call.reply.ask(
        Form("Your numbers", control_id("numbered", race.id), commands_of(race.game).form(character))
    )


@control("numbered")
async def take_numbers(call: Call) -> None:
    """Changes the caller's runner, or joins with these numbers."""
    character = commands_of((await call.race()).game).read_form(call.typed)

    def enter(draft: Draft) -> None:
        if own := draft.race.own_runners(call.actor.id):
            playing.change_character(draft, own[0].id, character)
        else:
            playing.join(draft, Enter(character, npc=False))

    await call.change(enter, f"You are in as {character.name}.")
    try:
        await choosing.keep(call, character)
    except Refusal as refusal:
        await call.reply.tell(f"Those numbers count for this race, but are not saved for the next. {refusal}")
