"""Races already under way, made by the table's own functions and written before the bot starts."""

import asyncio
import random
from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from time import time
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from benchmarks.harness import characters
from benchmarks.harness.channels import Content
from benchmarks.harness.characters import USUAL_KINDS, Kind
from benchmarks.harness.games import FIRST_GAME, GAMES, lobby_from
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import Party, people_in
from benchmarks.harness.payloads import COMPONENTS_V2, server_of
from bot.board import layout
from bot.records.log import Entry
from bot.records.notes import Opened
from bot.records.race import Actor, Choice, Options, Race
from bot.store import schema
from bot.store.characters import CharacterStore
from bot.store.database import Database
from bot.store.operations.migrate import migrate
from bot.store.races import entry_rows, race_row
from bot.table import pace, playing
from bot.table.draft import Draft
from engine import games, queries, reducer
from engine.actions import Enter, Start, Substitute
from engine.characters import Character
from engine.dice import Seed, SeededDice
from engine.odds import chances
from engine.state import RaceState

MOST_STEPS = 20_000
MOST_LOBBY_TAPS = 30


class Played(NamedTuple):
    race: Race
    log: list[Entry]


class Group(NamedTuple):
    """Who plays what in one channel."""

    channel: int
    game: str
    kind: Kind

    def characters(self) -> list[Character]:
        return characters.party(self.game, self.kind, self.channel)

    def party(self, host: Host, seed: int = 1) -> Party:
        party = Party(host.stub, self.channel, seed, self.game, host.stored)
        party.players = list(people_in(self.channel, self.kind.players)[1:])
        return party


def groups(count: int, played: Sequence[str], kinds: Sequence[Kind] = USUAL_KINDS) -> list[Group]:
    """One a channel, taking the games and the kinds of party in turn."""
    return [Group(n + 1, played[n % len(played)], kinds[n // len(played) % len(kinds)]) for n in range(count)]


def lobby(
    race_id: int, channel: int, game: RaceState | str = FIRST_GAME, options: Options | None = None
) -> Played:
    """The channel's party in a lobby, as their namesakes there. A game's key stands for a plain lobby."""
    gm, *players = people_in(channel)
    race = Race(
        id=race_id,
        guild_id=server_of(channel),
        channel_id=channel,
        game=lobby_from(game, GAMES[game].plain) if isinstance(game, str) else game,
        seeds=(Seed(f"{channel:064x}"),),
        options=options or Options(),
        gm=gm.id,
        active_at=time(),
    )
    draft = Draft(race, Actor(gm.id, race.guild_id), time())
    draft.admit(gm.id, insider=True)
    draft.note(Opened(), undoable=True)
    rules = games.rules_of(race.game)
    named = {member.name: member for member in queries.members(race.game).values()}
    for player in players:
        if namesake := named.get(player.name):
            if namesake.npc:
                playing.act(draft, Substitute(namesake.id, namesake.character, npc=False))
            playing.seat(draft, namesake.id, player.id)
        else:
            playing.join(draft, Enter(rules.ready_made(player.name), npc=False), player.id)
    # A player who is alone on a team runs all of it, so that a long race keeps coming back to them.
    members, seats = queries.members(draft.race.game), draft.race.seats
    teams = [members[runner].entrant for runner in seats]
    alone = {team: user for team, user in zip(teams, seats.values(), strict=True) if teams.count(team) == 1}
    for member in members.values():
        if member.entrant in alone:
            playing.seat(draft, member.id, alone[member.entrant])
    if not named:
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


async def default_lobbies(some: Iterable[Group]) -> dict[tuple[str, Kind], RaceState]:
    """For each game and kind of party, the lobby that the real bot makes for them on default settings."""
    examples = {(group.game, group.kind): group for group in some}

    async def opened(party: Party) -> int:
        for _ in range(MOST_LOBBY_TAPS):
            if not await party.tap(may_start=False):
                return party.race_id
        raise RuntimeError(f"The lobby in channel {party.channel} never filled:\n{host.log}")

    async with hosting() as host:
        await save_characters(host, examples.values())
        await host.start()
        race_ids = await asyncio.gather(*(opened(group.party(host)) for group in examples.values()))
        races = {race.id: race for race in host.stored.races()}
    # Here, as a bot that is busy puts its fits off.
    return {key: fitted(races[race_id].game) for key, race_id in zip(examples, race_ids, strict=True)}


def fitted(lobby: RaceState) -> RaceState:
    fit = chances.fit(lobby)
    return reducer.apply(lobby, fit, SeededDice(Seed("unused")))[0] if fit else lobby


async def at_every_stage(host: Host, some: Sequence[Group], seed: int) -> dict[int, int]:
    """Installs a live race for each group, from lobby to last round as on a bot that has been up a while.

    Returns the length of each one's log.
    """
    lobbies, chance, races = await default_lobbies(some), random.Random(seed), []
    turns = {key: _turns_in(played(lobby(1, 1, state))) for key, state in lobbies.items()}
    for group in some:
        state = _recast(lobbies[group.game, group.kind], group.characters())
        start = lobby(host.stub.channels.new_id(), group.channel, state)
        stage = chance.randrange(-1, turns[group.game, group.kind])
        under_way = played(start, turns=stage) if stage >= 0 else start
        races.append(played(start, turns=0) if under_way.race.over else under_way)
    await save_characters(host, some)
    await install(host, races)
    return {race.id: race.logged for race, _ in races}


def _turns_in(finished: Played) -> int:
    return sum(any(key.rpartition("/")[2] in e.seats for key in e.choices) for e in finished.log)


def _recast(state: RaceState, cast: Iterable[Character]) -> RaceState:
    lanes = {member.name: member.id for member in queries.members(state).values()}
    for character in cast:
        state = games.rules_of(state).recast(state, lanes[character.name], character)
    return state


def board_of(race: Race) -> bytes:
    return msgspec.json.encode(layout.board(race, layout.Extras()))


async def install(host: Host, races: Sequence[Played]) -> None:
    """Saves races, and puts the board of each in its channel."""
    rows, entries, people = [], [], []
    for race, log in races:
        content = Content(components=msgspec.Raw(board_of(race)), flags=COMPONENTS_V2, allowed_mentions={})
        board = host.stub.channels.post(race.channel_id, content)
        row = race_row(race) | {"id": race.id, "guild_id": race.guild_id, "channel_id": race.channel_id}
        rows.append(row | {"board_message": board.id, "board_page": row["page"]})
        host.stub.servers.add(race.guild_id)
        entries += entry_rows(race.id, log)
        people += [{"race_id": race.id, "user_id": user} for user in race.people]
    async with _writing(host) as (_, connection):
        for table, values in ((schema.races, rows), (schema.entries, entries), (schema.people, people)):
            await connection.execute(insert(table), values)


async def save_characters(host: Host, some: Collection[Group], others: Mapping[int, Character] = {}) -> None:
    """Gives each player a saved character, with which Join enters them."""
    host.stub.servers |= {server_of(group.channel) for group in some}
    owned = dict(others) | {
        player.id: character
        for group in some
        for player, character in zip(
            people_in(group.channel, group.kind.players)[1:], group.characters(), strict=True
        )
    }
    async with _writing(host) as (database, connection):  # in one go, as there are thousands
        rows = [CharacterStore(database, user)._row(user, each, time()) for user, each in owned.items()]
        await connection.execute(insert(schema.characters), rows)


@asynccontextmanager
async def _writing(host: Host) -> AsyncIterator[tuple[Database, AsyncConnection]]:
    database = Database(host.database_url)
    try:
        await migrate(database)
        async with database.transaction() as connection:
            yield database, connection
    finally:
        await database.close()
