"""What the workers make for a board: its odds and picture, and at the end its replay."""

import asyncio
import logging
from collections.abc import Sequence
from traceback import format_exc

from bot.board.finale import Finale, finale
from bot.board.odds_and_picture import Made, odds_and_picture
from bot.board.pictures import Picture
from bot.discord.avatars import Avatars
from bot.discord.posting.board import Board
from bot.discord.posting.late_extras import LateExtras
from bot.records.log import Entry
from bot.records.race import Race
from bot.runtime.workers import CALM_WAIT_SECONDS, Workers
from bot.table.advisor import Advisor
from engine import queries
from engine.odds.forecasts import CourseCheck

log = logging.getLogger(__name__)

# A board goes out without its picture and odds rather than wait longer than this for them.
EXTRAS_SECONDS = 5
# Odds cost several pictures each, so they give way first: when a job would wait this long for a worker.
ODDS_WAIT_SECONDS = 0.25


class ExtrasMaker:
    def __init__(self, advisor: Advisor, workers: Workers, avatars: Avatars, later: LateExtras) -> None:
        self._later = later
        self._advisor = advisor
        self._workers = workers
        self._avatars = avatars

    async def odds_and_picture(
        self, race: Race, board: Board, *, anew: bool
    ) -> tuple[CourseCheck | None, Picture | None]:
        """As far as they are wanted, and there is time for them."""
        state = queries.public(race.game)
        standings = queries.standings(state)
        self._later.discard(race.id)
        if race.over or not standings or board.channel.held_up(None if anew else board.message):
            return self._advisor.known(race), None
        has_odds = (
            not race.unfitted if state.phase == "lobby" else race.options.odds and not standings[0].place
        )
        lacks_odds = has_odds and not self._advisor.known(race)
        lacks_picture = bool(board.channel.upload_limit) and (anew or board.pictured != state)
        wants_odds = lacks_odds and self._workers.load(race.guild_id) < ODDS_WAIT_SECONDS
        wants_picture = lacks_picture and not self._workers.busy(race.guild_id)
        if (wants_odds, wants_picture) != (lacks_odds, lacks_picture):
            self._later.add(race.id)
        if not (wants_odds or wants_picture):
            return self._advisor.known(race), None
        made = await self._make(race, odds=wants_odds, picture=wants_picture)
        if made.faults:
            log.error("Race %s: its board goes without a picture or odds\n%s", race.id, "".join(made.faults))
        if made.outlook:
            self._advisor.remember(race, made.outlook)
        return self._advisor.known(race), made.picture

    async def _make(self, race: Race, *, odds: bool, picture: bool) -> Made:
        state, faces = queries.public(race.game), self._avatars.faces(race)
        try:
            async with asyncio.timeout(EXTRAS_SECONDS):
                return await self._workers.for_board(
                    race, odds_and_picture, state, faces, odds=odds, picture=picture
                )
        except TimeoutError:
            return Made()
        except Exception:
            return Made(faults=(format_exc(),))

    async def finale(self, race: Race, steps: Sequence[Entry], upload_limit: int) -> Finale:
        """While boards are waiting for the workers, its replay is a brief one."""
        faces, brief = self._avatars.faces(race), self._workers.load() >= CALM_WAIT_SECONDS
        return await self._workers.when_free(
            race, finale, steps, odds=race.options.odds, upload_limit=upload_limit, faces=faces, brief=brief
        )
