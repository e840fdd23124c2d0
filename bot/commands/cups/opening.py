"""Opening a cup: with /cup new, after another, or from a lobby that has filled up."""

from collections.abc import Sequence
from typing import Literal

from discord.app_commands import Range
from msgspec.structs import replace

from bot.board.cups.message import cup_message
from bot.commands.cups.changing import read_as_gm
from bot.commands.cups.courses import default_courses
from bot.discord.call import Call
from bot.discord.permissions import require_posting
from bot.discord.routing import control, group, slash
from bot.records.cup import CupAndRaces, HostedCup
from bot.records.race import Options
from bot.table import hosting
from bot.table.cups import edits
from bot.table.cups.lobbies import emptied
from bot.table.cups.service import ChannelHasCup
from bot.table.undo import new_seed
from engine import games, queries, reducer
from engine.actions import Start
from engine.cups import entries
from engine.cups.naming import has_teams
from engine.cups.state import Cup, Kind
from engine.errors import BadInput, Refusal
from engine.input.names import clean_name
from engine.state import RaceState

_WEEK = 7 * 24 * 60 * 60
ENTRY_SECONDS = _WEEK
# A series may stop for the night at any race, while a knockout has a whole server waiting.
BREAK_SECONDS = {"series": _WEEK, "knockout": 2 * 60}
TITLES = {"series": "The Festival Cup", "knockout": "The Knockout Cup"}
USUAL_RACES = 3
KNOCKOUT_ROUNDS = 4  # that the largest field takes

cup_group = group("cup", "Several races with one champion", for_gm=True)


@slash(cup_group, "new")
async def new(
    call: Call,
    kind: Kind = "series",
    races: Range[int, 2, 12] | None = None,
    title: Range[str, 1, 80] | None = None,
    prize: Range[str, 1, 80] | None = None,
    pace: Literal["live", "post"] = "live",
    bets: bool = False,
) -> None:
    """Open a cup, with you as its GM. With no options it is a series of three races.

    Args:
        kind: series: points over several races, for up to 24. knockout: heats and a final, for up to 200
        races: How many races a series has. The default is 3
        title: The cup's name
        prize: What the champion wins, in your own words
        pace: live: minutes for a choice. post: 24 hours a round
        bets: Let spectators bet play points on its races (default: no)
    """
    if races and kind == "knockout":
        raise BadInput("A knockout has as many rounds as its field needs. Leave races out.")
    courses = default_courses(races or (USUAL_RACES if kind == "series" else KNOCKOUT_ROUNDS))
    hosted = _hosted(call, kind, title or TITLES[kind], courses, Options(pace=pace, bets=bets))
    hosted = edits.with_cup(hosted, prize=clean_name(prize) if prize else "")
    await _create(call, hosted)
    await _announce(call, hosted)


@control("cup-again", race=False)
async def again(call: Call, cup_id: str) -> None:
    """Opens a cup like one that is over. A series keeps its entrants, and a knockout asks its server anew."""
    old = (await read_as_gm(call, cup_id)).hosted
    courses = old.cup.courses
    if call.actor.id != old.gm:  # or a moderator would learn the GM's secrets
        courses = tuple(map(queries.public, courses))
    hosted = _hosted(call, old.cup.kind, old.cup.title, [emptied(each) for each in courses], old.options)
    staying = {
        each.id: each for each in old.cup.contenders if old.cup.kind == "series" and not each.withdrawn
    }
    hosted = replace(
        edits.with_cup(hosted, contenders=tuple(staying.values())),
        seats={entrant: user for entrant, user in old.seats.items() if entrant in staying},
        break_seconds=old.break_seconds,
    )
    await _create(call, hosted)
    await _announce(call, hosted)


@control("cup-from-lobby")
async def from_lobby(call: Call) -> None:
    """Ends a lobby, and opens a knockout on its course with its runners entered."""
    race = await call.race_as_gm()
    reducer.require_phase(race.game, Start)
    if race.cup or not games.rules_of(race.game).has_places or has_teams(race.game):
        raise Refusal("This race cannot become a knockout. /cup new starts one.")
    options = replace(race.options, pace="live") if race.options.pace == "manual" else race.options
    courses = [emptied(race.game)]
    while len(courses) < KNOCKOUT_ROUNDS:
        courses.append(emptied(courses[-1]))  # any dealt obstacles are dealt again, as in a rematch
    hosted = _hosted(call, "knockout", race.game.title, courses, options)
    for member in queries.members(race.game).values():
        if member.id in race.seats and not member.npc:
            hosted = edits.enter(hosted, race.seats[member.id], member.character)
        else:
            hosted = replace(hosted, cup=entries.enter(hosted.cup, member.character, npc=True)[0])
    await _create(call, hosted)
    try:
        call.services.boards.announce(await call.save(hosting.end))
    finally:
        await _announce(call, hosted)


def _hosted(call: Call, kind: Kind, title: str, courses: Sequence[RaceState], options: Options) -> HostedCup:
    closes_at = call.services.clock.now() + ENTRY_SECONDS
    return HostedCup(
        id=call.actor.request,
        guild_id=call.actor.guild_id,
        channel_id=call.interaction.channel_id or 0,
        gm=call.actor.id,
        cup=Cup(title=clean_name(title), kind=kind, courses=tuple(courses)),
        spare_course=default_courses(1)[0],
        seed=new_seed(),
        options=options,
        break_seconds=BREAK_SECONDS[kind],
        next_at=closes_at,
        wake_at=closes_at,
    )


async def _create(call: Call, hosted: HostedCup) -> None:
    await require_posting(call.interaction)
    cups = call.services.cups
    try:
        await cups.create(hosted)
    except ChannelHasCup as taken:  # whoever asks may have lost sight of it
        await cups.change(taken.cup_id, call.actor, lambda now: replace(now.hosted, page=now.hosted.page + 1))
        raise


async def _announce(call: Call, hosted: HostedCup) -> None:
    try:
        if message := await call.reply.publish(cup_message(CupAndRaces(hosted, {}))):
            await call.services.cup_messages.note_posted(hosted.id, message, hosted.page)
        else:
            await call.reply.tell("Here comes the cup.")
    finally:
        call.services.cup_scheduler.look_at(hosted.id)
