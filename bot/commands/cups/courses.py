"""The GM chooses what each race of a cup is run on, and the teams of one that has those."""

import asyncio

from msgspec.structs import replace

from bot.board.components import Item
from bot.board.cups import panel
from bot.commands.cups.changing import change_as_gm, read_as_gm
from bot.commands.game_commands import commands_for
from bot.discord.call import Call
from bot.discord.routing import control
from bot.records.cup import CupAndRaces, HostedCup
from bot.table.cups import edits, lobbies
from engine import games, queries
from engine.cups.naming import has_teams
from engine.cups.state import Heat
from engine.errors import Refusal
from engine.looks import scenery_of
from engine.state import RaceState

# Each title suggests another scenery, and so another deck of obstacles.
TITLES = (
    "Across the green",
    "Into the forest",
    "Over the rooftops",
    "Down the caverns",
    "Round the track",
)


def default_courses(count: int, first: int = 0) -> list[RaceState]:
    """The first game's default course, dealt afresh in another place for each race from `first` on."""
    default = next(iter(commands_for(games.GAMES[0]).presets().values()))
    return [
        lobbies.emptied(replace(default, title=TITLES[race % len(TITLES)], scenery=""))
        for race in range(first, count)
    ]


async def _choices(call: Call, now: CupAndRaces) -> dict[Item, RaceState]:
    """Each game's presets, and the saved courses that the caller knows, as far as this cup can use them."""
    offered = {
        Item(f"{rules.key} {number}", label, "A new course"): lobby
        for rules in games.all_rules()
        if rules.has_places
        for number, (label, lobby) in enumerate(commands_for(rules.key).presets().items())
    }
    for saved in await call.services.prepared.known_to(call.actor):
        lobby = saved.lobby
        if saved.private:  # the cup's message lists its courses by title
            lobby = replace(lobby, title="The GM's own course", scenery=scenery_of(lobby))
        offered[Item(str(saved.id), saved.name, f"A saved {games.rules_of(lobby).name}")] = lobby
    return {
        item: lobby
        for item, lobby in offered.items()
        if games.rules_of(lobby).has_places and (now.cup.kind == "series" or not has_teams(lobby))
    }


@control("cup-race", race=False)
async def show_race(call: Call, cup_id: str) -> None:
    now = await read_as_gm(call, cup_id)
    await call.reply.replace(panel.race_page(now, int(call.picked[0]), list(await _choices(call, now))))


@control("cup-course", race=False)
async def choose_course(call: Call, cup_id: str, race: str, _menu: str) -> None:
    now, index = await read_as_gm(call, cup_id), int(race)
    choices = await _choices(call, now)
    chosen = next((lobby for item, lobby in choices.items() if item.value == call.picked[0]), None)
    if chosen is None:
        raise Refusal("That course is no longer there. Pick another.")
    if call.actor.id != now.hosted.gm:  # or the GM would learn a moderator's secrets
        chosen = queries.public(chosen)
    course = lobbies.emptied(chosen)
    await _rehearse(now, index, course)

    def put(now: CupAndRaces) -> HostedCup:
        if now.cup.kind == "series" and index >= len(now.cup.courses):
            raise Refusal("The series no longer has that race.")
        courses = [now.cup.course(each) for each in range(max(len(now.cup.courses), index + 1))]
        return edits.set_courses(now, [*courses[:index], course, *courses[index + 1 :]])

    now = await change_as_gm(call, cup_id, put)
    await call.reply.replace(panel.race_page(now, index, list(choices), "The course is changed."))


async def _rehearse(now: CupAndRaces, race: int, course: RaceState) -> None:
    """Refuses now what would keep a series' field from running on the course."""
    if now.cup.kind == "series":
        await asyncio.to_thread(lobbies.filled, now, Heat(race), course)


@control("cup-teams", race=False)
async def show_teams(call: Call, cup_id: str, race: str) -> None:
    await call.reply.replace(panel.teams_page(await read_as_gm(call, cup_id), int(race)))


@control("cup-team", race=False)
async def move_to_team(call: Call, cup_id: str, race: str, team: str) -> None:
    def move(now: CupAndRaces) -> HostedCup:
        return edits.move_to_team(now, int(race), int(team), call.picked)

    now = await read_as_gm(call, cup_id)
    await _rehearse(await call.services.cups.with_races(move(now)), int(race), now.cup.course(int(race)))
    await call.reply.replace(panel.teams_page(await change_as_gm(call, cup_id, move), int(race)))


@control("cup-deal", race=False)
async def deal_teams(call: Call, cup_id: str, race: str) -> None:
    def forget_picks(now: CupAndRaces) -> HostedCup:
        picked = {index: teams for index, teams in now.cup.picked_teams.items() if index != int(race)}
        return edits.with_cup(now.hosted, picked_teams=picked)

    await call.reply.replace(panel.teams_page(await change_as_gm(call, cup_id, forget_picks), int(race)))
