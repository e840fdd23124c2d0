"""One queue per race for everything that is not the answer to a click.

It always shows the latest version, so a burst of changes costs one edit.
"""

import asyncio
import logging
from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.board import notices
from bot.board.finale import finale
from bot.board.pictures import draw_track
from bot.discord.avatars import Avatars
from bot.discord.posting.allowance import Allowance
from bot.discord.posting.board import Board
from bot.discord.posting.channel import Channel
from bot.records.race import Race
from bot.runtime.recent import Recent
from bot.runtime.workers import Workers
from bot.store.races import RESULT_PAGE, Posted
from bot.table.advisor import ODDS_LOAD
from bot.table.draft import Ping
from bot.table.service import Change, Table
from engine import queries
from engine.errors import Refusal
from engine.odds.forecasts import CourseCheck

T = TypeVar("T")
log = logging.getLogger(__name__)

RETRY_SECONDS = (10, 30, 60, 300, 900)
# A board goes out without its picture and odds rather than wait longer than this for them.
EXTRAS_SECONDS = 5


@dataclass
class _Line:
    board: Board
    saved: Posted
    pings: list[Ping] = field(default_factory=list)
    failures: int = 0
    trouble: str = ""


class Boards:
    def __init__(self, client: discord.Client, table: Table, workers: Workers, allowance: Allowance) -> None:
        self._client = client
        self._table = table
        self._workers = workers
        self.avatars = Avatars(workers)
        self._lines: Recent[_Line] = Recent()
        self._working: dict[int, asyncio.Task[None]] = {}
        self._wanted: dict[int, list[Ping]] = {}
        self._allowance = allowance
        self._catching_up: asyncio.Task[None] | None = None
        self._stopped = False

    async def board(self, race: Race) -> Board:
        return (await self._line(race)).board

    def take_trouble(self, race_id: int) -> str:
        """Why the channel could not be reached lately, to tell the next person who turns up."""
        line = self._lines.get(race_id)
        if line is None:
            return ""
        trouble, line.trouble = line.trouble, ""
        return trouble

    def announce(self, change: Change[Any]) -> None:
        self.refresh(change.race.id, *change.pings)

    def refresh(self, race_id: int, *pings: Ping) -> None:
        self._wanted.setdefault(race_id, []).extend(pings)
        if race_id not in self._working and not self._stopped:
            self._working[race_id] = asyncio.create_task(self._work(race_id))

    async def catch_up(self) -> None:
        """Posts what was saved but never announced, as after a crash."""
        behind = await self._table.store.unannounced()
        if self._catching_up:
            self._catching_up.cancel()
        self._catching_up = asyncio.create_task(self._refresh_in_turn(behind))

    async def _refresh_in_turn(self, race_ids: list[int]) -> None:
        for race_id in race_ids:
            self.refresh(race_id)
            await self._allowance.leave_room()

    async def stop(self) -> None:
        self._stopped = True
        self.avatars.stop()
        if self._catching_up:
            self._catching_up.cancel()
        await asyncio.gather(*self._working.values(), return_exceptions=True)

    async def _line(self, race: Race) -> _Line:
        if line := self._lines.get(race.id):
            return line
        posted = await self._table.store.posted(race.id)
        channel = Channel(self._client, race.channel_id, self._table.clock.now, self._allowance)
        return self._lines.get(race.id) or self._lines.put(race.id, _Line(Board(channel, posted), posted))

    async def _work(self, race_id: int) -> None:
        try:
            while race_id in self._wanted:
                await self._table.timers.settled(race_id)
                await self._bring_up_to_date(race_id)
        except Refusal:  # the race has been deleted
            self._wanted.pop(race_id, None)
        except Exception as error:
            self._wanted.pop(race_id, None)
            self._failed(race_id, error)
        finally:
            del self._working[race_id]

    async def _bring_up_to_date(self, race_id: int) -> None:
        race = await self._table.race(race_id)
        line = await self._line(race)
        board = line.board
        line.pings += self._wanted.pop(race_id)
        outlook, picture = await self._extras(race, board)
        if race_id in self._wanted and (latest := await self._table.race(race_id)) != race:
            if queries.public(latest.game) != queries.public(race.game):
                if board.is_for(latest):
                    return  # these are for an older version, and the next pass has the newer one
                outlook = picture = None
            race = latest
        if line.pings:
            board.doubt()  # finds out whether the board has been deleted
        if race.over and not board.is_for(race) and await self._table.store.superseded(race):
            board.stay_put(race)  # a new message would bury the next race's board
        await board.show(race, outlook, picture)
        while line.pings:
            ping = line.pings[0]
            await board.channel.post(notices.ping(race, ping.reason, ping.users), ping=ping.users)
            del line.pings[0]
        await self._remember(race, line, Posted(board.message, RESULT_PAGE if race.over else board.page))
        line.failures = 0
        if race.over and race_id not in self._wanted:
            await self._add_finale(race, board)
            if race_id not in self._wanted:
                self._lines.drop(race_id)

    async def _remember(self, race: Race, line: _Line, posted: Posted) -> None:
        if posted != line.saved:
            await self._table.store.mark_posted(race.id, posted)
            line.saved = posted

    async def _extras(self, race: Race, board: Board) -> tuple[CourseCheck | None, bytes | None]:
        """The odds and a new picture, as far as they are wanted and there is time for them."""
        state = queries.public(race.game)
        standings = queries.standings(state)
        held_up = board.channel.held_up(board.message if board.is_for(race) else None)
        if race.over or not standings or held_up or self._workers.busy(race.guild_id):
            return self._table.advisor.known(race), None
        wants_odds = state.phase == "lobby" or (
            race.options.odds and not standings[0].place and self._workers.load(race.guild_id) < ODDS_LOAD
        )
        wants_picture = board.channel.upload_limit and (board.pictured != state or not board.is_for(race))
        faces = self.avatars.faces(race)
        outlook, picture = await asyncio.gather(
            _optional(race, self._table.advisor.outlook(race) if wants_odds else None),
            _optional(
                race, self._workers.for_board(race, draw_track, state, faces) if wants_picture else None
            ),
        )
        return outlook or self._table.advisor.known(race), picture

    async def _add_finale(self, race: Race, board: Board) -> None:
        if (
            not queries.winners(race.game)
            or self._workers.busy(race.guild_id)
            or board.channel.held_up(board.message)
        ):
            return
        steps = await self._table.store.steps(race.id)
        made = await self._workers.when_free(
            race,
            finale,
            steps,
            odds=race.options.odds,
            upload_limit=board.channel.upload_limit,
            faces=self.avatars.faces(race),
        )
        if race.id not in self._wanted:  # or it has been reopened or posted anew meanwhile
            await board.show_finale(race, made)

    def _failed(self, race_id: int, error: Exception) -> None:
        line = self._lines.get(race_id)
        if isinstance(error, discord.HTTPException) and error.status in (400, 403, 404):
            log.warning("Race %s: Discord refused its board: %s", race_id, error)
            if line:
                line.pings.clear()
                line.trouble = notices.trouble(error.code)
            return
        log.error("Race %s: its board could not be posted", race_id, exc_info=error)
        failures = line.failures if line else 0
        if line:
            line.failures += 1
        delay = RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)]
        self._table.clock.call_later(delay, lambda: self.refresh(race_id))


async def _optional(race: Race, work: Awaitable[T] | None) -> T | None:
    try:
        async with asyncio.timeout(EXTRAS_SECONDS):
            return await work if work else None
    except TimeoutError:
        return None
    except Exception:
        log.exception("Race %s: its board goes out without a picture or odds", race.id)
        return None
