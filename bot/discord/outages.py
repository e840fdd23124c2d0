"""Holds the timers while players cannot get through, and picks up afterwards."""

import asyncio
import logging
from collections.abc import Callable, Collection
from typing import Any

from sqlalchemy import ColumnElement

from bot.discord.services import Services
from bot.records.race import Race
from bot.store.database import Database
from bot.store.errors import Replaced, StoreError, Uncertain
from bot.store.operations.key_values import write_value
from bot.store.races import RaceStore
from bot.table.timers import Timer

log = logging.getLogger(__name__)

LOOK_AGAIN_SECONDS = 3


class WatchedStore(RaceStore):
    """Remembers the races that may have moved on without anyone being told."""

    def __init__(self, database: Database, owned: ColumnElement[bool] | None = None) -> None:
        super().__init__(database, owned)
        self.uncertain: set[int] = set()

    async def save(self, before: Race, *args: Any, **kwargs: Any) -> None:
        try:
            await super().save(before, *args, **kwargs)
        except Uncertain:
            self.uncertain.add(before.id)
            raise


class Outages:
    def __init__(self, services: Services, store: WatchedStore, give_up: Callable[[Exception], None]) -> None:
        self._give_up = give_up
        self._services = services
        self._store = store
        self._shards_up: set[int] = set()
        self._shards_down: set[int] = set()
        self._database_suspect = False
        self._database_down = False
        self._owed_time = True  # players may have been kept out since the timers last started
        self._owed_boards = True
        self._timer: Timer | None = None
        self._checks: set[asyncio.Task[None]] = set()
        self._checking = asyncio.Lock()
        self._stopped = False

    async def shard_up(self, shard_id: int, shard_ids: Collection[int]) -> None:
        if shard_id in self._shards_down:
            log.info("Shard %s is connected", shard_id)
        self._shards_up.add(shard_id)
        self._shards_down = set(shard_ids) - self._shards_up
        self._owed_time = True
        await self._check()

    async def shard_down(self, shard_id: int) -> None:
        if shard_id in self._shards_up and not self._stopped:
            log.info("Shard %s is reconnecting. Nobody runs out of time meanwhile", shard_id)
            self._shards_up.remove(shard_id)
            self._shards_down.add(shard_id)
            await self._check()

    def database_failed(self) -> None:
        self._database_suspect = True
        self._check_later(0)

    async def stop(self) -> None:
        """Stops the timers for good, as nobody can click any more."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        for check in self._checks:
            check.cancel()
        await self._stop_timers()

    async def _stop_timers(self) -> None:
        await asyncio.gather(self._services.timekeeper.stop(), self._services.cup_scheduler.stop())

    def _check_later(self, seconds: float) -> None:
        if not self._timer and not self._stopped:
            self._timer = self._services.clock.call_later(seconds, self._look_now)

    def _look_now(self) -> None:
        self._timer = None
        self._owed_boards |= not self._shards_up  # more than a blip, so posts may have failed too
        check = asyncio.create_task(self._check())
        self._checks.add(check)
        check.add_done_callback(self._checks.discard)

    async def _check(self) -> None:
        async with self._checking:
            if self._shards_down or self._database_suspect:
                self._check_later(LOOK_AGAIN_SECONDS)
            if self._database_suspect:
                await self._try_the_database()
            if self._stopped:
                return
            if self._database_down or not self._shards_up:
                await self._stop_timers()
            else:
                await self._carry_on()

    async def _try_the_database(self) -> None:
        """With a write, which a full disk or a lock refuses while reads still work."""
        self._database_suspect, self._owed_boards = False, True
        try:
            await write_value(self._services.database, "last checked", str(self._services.clock.now()))
        except StoreError as error:
            if isinstance(error, Replaced):
                self._give_up(error)
            elif not self._database_down:
                log.error("The database cannot be used: %s. Races wait until it is back", error)
            self._database_down = self._owed_time = True
        else:
            if self._database_down:
                log.info("The database is back")
            self._database_down = False

    async def _carry_on(self) -> None:
        timekeeper, boards = self._services.timekeeper, self._services.boards
        # While only some shards are down the rest must move, so every check gives players their time again.
        if self._owed_time or self._shards_down:
            timekeeper.start()
            self._services.cup_scheduler.start()
        else:
            timekeeper.look_again()  # finds any deadline that an uncertain commit has set
        self._owed_time = False
        while self._store.uncertain:
            boards.refresh(self._store.uncertain.pop())
        if self._owed_boards:
            self._owed_boards = False
            try:
                await boards.catch_up()
                await self._services.cup_scheduler.look_at_all()
            except StoreError as error:  # which brings another check
                log.warning("Could not look for boards that were never posted: %s", error)
