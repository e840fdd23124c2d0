"""Opening a race of any game: from options, a file, a saved course or the last race."""

from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord.app_commands import Range
from msgspec.structs import replace

from bot.commands import courses
from bot.discord.call import Call
from bot.discord.routing import CommandOption, control, race_group, slash
from bot.records.race import NOBODY, Options, Pace
from bot.table import access
from bot.table.draft import Draft
from engine import games, queries
from engine.errors import BadInput, Refusal
from engine.input.names import clean_name
from engine.input.validation import blaming
from engine.racefile import read_race, require_race_file_size, spelling_doubt
from engine.state import RaceState


def shared_options(game: str) -> Callable[[], list[CommandOption]]:
    """For the `more_options` of a game's `new` command. Pass them on to `open_lobby`."""
    bets = CommandOption("bets", bool, "Let spectators bet play points (default: no)")
    return lambda: [
        CommandOption("title", Range[str, 1, 80], "The race's name"),
        CommandOption("file", discord.Attachment, "A race file (.toml), in place of the course options"),
        CommandOption("pace", Pace, "live: 2 minutes a turn. post: 24 hours a round. manual: no deadlines"),
        CommandOption("odds", bool, "Show live odds (default: yes)"),
        *[bets] * games.rules_for(game).has_places,
        CommandOption("real_dice", bool, "Players roll their own dice and type the results (default: no)"),
    ]


async def open_lobby(
    call: Call, saved: str | None, build: Callable[[], RaceState], shared: Mapping[str, Any], *, altered: bool
) -> None:
    """Opens the file's lobby, the saved course's, or else what `build` makes of the game's own options."""
    given = {name: value for name, value in shared.items() if value is not None}
    title, file = given.pop("title", None), given.pop("file", None)
    if (file and saved) or ((file or saved) and altered):
        source = "race file" if file else "saved course"
        raise BadInput(f"A {source} sets the whole course. Give it or the other course options, not both.")
    if file:
        game = await read_file(call, file)
    else:
        game = (await courses.named(call, saved)).lobby if saved else build()
    await call.open_race(replace(game, title=clean_name(title)) if title else game, Options(**given))


async def read_file(call: Call, file: discord.Attachment) -> RaceState:
    with blaming(file.filename):
        require_race_file_size(file.size)
        data = await file.read()
        game = await call.services.workers.for_person(call.actor, read_race, data)
    call.warning = spelling_doubt(data)
    return game


@slash(race_group, "rematch")
@control("rematch")
async def rematch(call: Call) -> None:
    """Open a lobby like the last race here, with the same runners and fresh dice."""
    race = await call.race()
    if race.cup:
        raise Refusal(
            "A cup's race has no rematch. Its GM can run it again from the cup's message, "
            "and /race new opens a race of your own."
        )
    if not race.over:
        raise Refusal("This race is still going. A rematch can start once it is over.")
    access.require_host_or_runner(race, call.actor)
    lobby = games.rules_of(race.game).rematch(race.game)
    seats = {runner: user for runner, user in race.seats.items() if runner in queries.members(lobby)}
    if race.gm == NOBODY:  # the caller becomes the GM, and must not learn another's secrets that way
        lobby = queries.public(lobby)

    def carry_over(draft: Draft) -> None:
        draft.set(gm=race.gm or call.actor.id, cohosts=race.cohosts)
        draft.set(rematch_by=call.actor.id, from_file=race.from_file)

    await call.open_race(lobby, race.options, seats, carry_over)
