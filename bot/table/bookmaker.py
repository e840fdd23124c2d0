"""Takes bets: at the odds of the race as it stands, and from points that the member has."""

from collections.abc import Callable
from contextlib import suppress

from bot.records.race import Actor, Bet, Race
from bot.store.database import Database
from bot.store.points import net_of
from bot.table import bets
from bot.table.advisor import Advisor
from bot.table.bets import Quote
from bot.table.draft import Draft
from bot.table.locks import Locks
from bot.table.service import Change, Table
from engine.errors import Refusal

ATTEMPTS = 3


class PriceMoved(Refusal):
    """The bet is on offer, but not as the member agreed to it."""

    def __init__(self, quote: Quote) -> None:
        super().__init__("The race has moved on, so that price has gone. Nothing was staked.")
        self.quote = quote


class _OddsOutOfDate(Exception):
    pass


class Bookmaker:
    def __init__(self, table: Table, advisor: Advisor, locks: Locks, database: Database) -> None:
        self._table = table
        self._advisor = advisor
        self._locks = locks
        self._database = database

    async def balance(self, guild_id: int, user: int) -> int:
        return bets.ALLOWANCE + await net_of(self._database, guild_id, user)

    async def quotes(self, race: Race, user: int) -> list[Quote]:
        bets.require_open(race, user)
        race = await self._table.fitted(race)
        return bets.quotes(race, (await self._advisor.outlook(race)).forecast)

    async def take(
        self,
        race_id: int,
        actor: Actor,
        entrant: str,
        stake: int,
        agreed: Callable[[Quote], bool] | None = None,
    ) -> Change[Bet]:
        """`agreed` says whether the member accepts the price at the moment when the bet is made."""

        async def place(draft: Draft) -> Bet:
            bets.require_open(draft.race, actor.id)
            known = self._advisor.known(draft.race)
            if known is None or draft.race.unfitted:
                raise _OddsOutOfDate
            quote = next((q for q in bets.quotes(draft.race, known.forecast) if q.entrant == entrant), None)
            if quote is None:
                raise Refusal("They can no longer win. Back someone else.")
            if agreed and quote.can_gain and not agreed(quote):
                raise PriceMoved(quote)
            return bets.place(draft, quote, stake, await self.balance(actor.guild_id, actor.id))

        # The member's lock keeps two races from spending the same points. Odds are never made under a race's.
        async with self._locks.person(actor.id):
            for _ in range(ATTEMPTS):
                await self.quotes(await self._table.race(race_id, actor), actor.id)
                with suppress(_OddsOutOfDate):
                    return await self._table.change(race_id, actor, place)
        raise Refusal("The race is moving faster than I can price it, so nothing was staked. Try again.")
