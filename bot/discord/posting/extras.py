"""What the workers make for a board: its odds and picture, and at the end its replay."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from typing import TypeVar

from bot.board.finale import Finale, finale
from bot.board.pictures import draw_track
from bot.discord.avatars import Avatars
from bot.discord.posting.bare import BareBoards
from bot.discord.posting.board import Board
from bot.records.log import Entry
from bot.records.race import Race
from bot.runtime.workers import Workers
from bot.table.advisor import ODDS_LOAD, Advisor
from engine import queries
from engine.odds.forecasts import CourseCheck

T = TypeVar("T")
log = logging.getLogger(__name__)

# A board goes out without its picture and odds rather than wait longer than this for them.
EXTRAS_SECONDS = 5


class ExtrasMaker:
    def __init__(self, advisor: Advisor, workers: Workers, avatars: Avatars, later: BareBoards) -> None:
        self._later = later
        self._advisor = advisor
        self._workers = workers
        self._avatars = avatars

    async def odds_and_picture(
        self, race: Race, board: Board, *, anew: bool
    ) -> tuple[CourseCheck | None, bytes | None]:
        """As far as they are wanted, and there is time for them."""
        state, load = queries.public(race.game), self._workers.load(race.guild_id)
        standings = queries.standings(state)
        self._later.discard(race.id)
        if race.over or not standings or board.channel.held_up(None if anew else board.message):
            return self._advisor.known(race), None
        has_odds = (
            not race.unfitted if state.phase == "lobby" else race.options.odds and not standings[0].place
        )
        lacks_odds = has_odds and not self._advisor.known(race)
        lacks_picture = bool(board.channel.upload_limit) and (anew or board.pictured != state)
        wants_odds, wants_picture = lacks_odds and load < ODDS_LOAD, lacks_picture and load < 1
        if (wants_odds, wants_picture) != (lacks_odds, lacks_picture):
            self._later.add(race.id)
        if not (wants_odds or wants_picture):
            return self._advisor.known(race), None
        faces = self._avatars.faces(race)
        outlook, picture = await asyncio.gather(
            _optional(race, self._advisor.outlook(race) if wants_odds else None),
            _optional(
                race, self._workers.for_board(race, draw_track, state, faces) if wants_picture else None
            ),
        )
        return outlook or self._advisor.known(race), picture

    async def finale(self, race: Race, steps: Sequence[Entry], upload_limit: int) -> Finale:
        faces = self._avatars.faces(race)
        return await self._workers.when_free(
            race, finale, steps, odds=race.options.odds, upload_limit=upload_limit, faces=faces
        )


async def _optional(race: Race, work: Awaitable[T] | None) -> T | None:
    try:
        async with asyncio.timeout(EXTRAS_SECONDS):
            return await work if work else None
    except TimeoutError:
        return None
    except Exception:
        log.exception("Race %s: its board goes out without a picture or odds", race.id)
        return None
