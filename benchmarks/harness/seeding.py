"""Races already under way, made by the table's own functions and written before the bot starts."""

import random
from collections.abc import Iterable, Mapping, Sequence
from time import time
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import insert

from benchmarks.harness.channels import Content
from benchmarks.harness.host import Host
from benchmarks.harness.party import game_in, people_in
from benchmarks.harness.payloads import server_of
from bot.board import layout
from bot.records.log import Entry
from bot.records.notes import Opened
from bot.records.race import Actor, Choice, Options, Race
from bot.runtime.settings import sqlite_url
from bot.store import schema
from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.races import entry_row, race_row
from bot.table import pace, playing
from bot.table.draft import Draft
from engine import games, queries
from engine.actions import Enter, Start
from engine.dice import Seed
from engine.footrace.file import PRESETS
from engine.state import RaceState

USUAL_COURSES: dict[str, Mapping[str, Any]] = {"footrace": PRESETS["sprint"], "relay": {}}
COMPONENTS_V2 = 1 << 15
MOST_STEPS = 20_000


class Played(NamedTuple):
    race: Race
    log: list[Entry]


def lobby(
    race_id: int, channel: int, game: RaceState | None = None, options: Options | None = None
) -> Played:
    """The channel's party in a lobby. In `game` they take its first runners; else they join, with a rival."""
    gm, *players = people_in(channel)
    rules = games.rules_for(game_in(channel))
    race = Race(
        id=race_id,
        guild_id=server_of(channel),
        channel_id=channel,
        game=game or rules.read(USUAL_COURSES[rules.key]),
        seeds=(Seed(f"{channel:064x}"),),
        options=options or Options(),
        gm=gm.id,
        active_at=time(),
    )
    draft = Draft(race, Actor(gm.id, race.guild_id), time())
    draft.admit(gm.id, insider=True)
    draft.note(Opened(), undoable=True)
    if game:
        named = {member.name: member.id for member in queries.members(game).values()}
        for player in players:
            if player.name in named:
                playing.seat(draft, named[player.name], player.id)
    else:
        for player in players:
            playing.join(draft, Enter(rules.ready_made(player.name), npc=False), player.id)
        playing.act(draft, Enter(rules.ready_made("Rival")))
    return Played(draft.race, draft.entries)


def played(start: Played, *, turns: int = MOST_STEPS, to_round: int = MOST_STEPS) -> Played:
    """Plays on by rule of thumb until players have had `turns` turns, or that round waits for one."""
    race, log, now = start.race, list(start.log), time()
    for _ in range(MOST_STEPS):
        draft = Draft(replace(race, hold_until=0), Actor(race.gm, race.guild_id), now)
        if race.game.phase == "lobby":
            playing.act(draft, Start())
        elif awaited := race.awaited():
            if turns <= 0 or race.game.round >= to_round:
                break
            turns -= 1
            draft.set(choices={each.id: Choice(each.default) for each in awaited})
        elif race.over:
            break
        pace.advance(draft, lambda _, decision: decision.default, 0)
        race = draft.race
        log += draft.entries
    return Played(race, log)


def at_every_stage(host: Host, channels: Iterable[int], seed: int) -> list[Played]:
    """A live race a channel, spread from lobby to last round as on a bot that has been up for a while."""
    chance, races = random.Random(seed), []
    for channel in channels:
        stages = [lobby(host.stub.channels.new_id(), channel)]
        while not stages[-1].race.over:
            stages.append(played(stages[-1], turns=int(len(stages) > 1)))
        races.append(chance.choice(stages[:-1]))
    return races


async def install(host: Host, races: Sequence[Played]) -> None:
    """Saves races, and puts the board of each in its channel."""
    rows, entries, people = [], [], []
    for race, log in races:
        components = msgspec.Raw(msgspec.json.encode(layout.board(race, layout.Extras())))
        board = host.stub.channels.post(race.channel_id, Content(components=components, flags=COMPONENTS_V2))
        row = race_row(race) | {"id": race.id, "guild_id": race.guild_id, "channel_id": race.channel_id}
        rows.append(row | {"board_message": board.id, "board_page": row["page"]})
        entries += [entry_row(race.id, entry) for entry in log]
        people += [{"race_id": race.id, "user_id": user} for user in race.people]
    database = Database(sqlite_url(host.database))
    try:
        await migrate(database)
        async with database.transaction() as connection:
            for table, values in ((schema.races, rows), (schema.entries, entries), (schema.people, people)):
                await connection.execute(insert(table), values)
    finally:
        await database.close()
