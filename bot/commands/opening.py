"""Opening a race from a file or from the last one."""

import asyncio

import discord

from bot.commands.call import Call
from bot.commands.routing import control, race_group, slash
from engine import games
from engine.errors import BadInput, Refusal
from engine.games import State
from engine.racefile import read_race, require_race_file_size


async def read_race_file(file: discord.Attachment) -> State:
    try:
        require_race_file_size(file.size)
        return await asyncio.to_thread(read_race, await file.read())
    except Refusal as refusal:
        raise BadInput(f"{file.filename}: {refusal}") from None


@slash(race_group, "rematch")
@control("rematch")
async def rematch(call: Call) -> None:
    """Open a lobby for the same course and runners as the last race here, with fresh dice."""
    race = await call.race()
    if not race.over:
        raise Refusal("This race is still going. A rematch can start once it is over.")
    # Whoever taps becomes the GM, and must not learn another GM's secrets that way.
    known = race.game if race.is_gm(call.actor.id) else games.public(race.game)
    lobby = games.rules_of(known).rematch(known)
    seats = {runner: user for runner, user in race.seats.items() if runner in games.members(lobby)}
    await call.open_race(lobby, race.options, seats)
