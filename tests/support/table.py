"""The table service on a real store, with no Discord and a clock that moves only when told."""

import asyncio
import itertools
from types import SimpleNamespace

from bot.records.race import Actor, Options
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.store.operations.migrate import migrate
from bot.store.races import RaceStore
from bot.table import playing
from bot.table.backend import Backend
from bot.table.timers import Clock
from engine import queries
from engine.actions import Start

GM = 1
_requests = itertools.count(1000)


def actor(user, guild=10, **more):
    return Actor(user, guild, request=next(_requests), **more)


class Bench:
    def __init__(self, settings):
        self.settings = settings
        self.now = 1_800_000_000.0
        self.database = Database(settings.database_url)
        self.workers = Workers(0)
        self.table = None

    async def __aenter__(self):
        await migrate(self.database)
        await self.restart()
        return self

    async def __aexit__(self, *_):
        await self.services.timekeeper.stop()
        await self.workers.close()
        await self.database.close()

    async def restart(self):
        """Forgets everything that is not in the store."""
        if self.table:
            await self.services.timekeeper.stop()
        clock = Clock(lambda: self.now, lambda *_: SimpleNamespace(cancel=lambda: None))
        self.services = Backend(self.settings, self.database, RaceStore(self.database), self.workers, clock)
        self.table = self.services.table
        self.services.timekeeper.start()
        await self.settle()

    async def settle(self):
        timers = self.services.timekeeper._timers
        while tasks := [*timers._sweeps, *timers._waking.values()]:
            await asyncio.wait(tasks)

    async def pass_time(self, seconds):
        self.now += seconds
        self.services.timekeeper.look_again()
        await self.settle()

    async def start(self, game, players, guild=10, **options):
        """Seats `players` on the first members, starts the race and returns its id."""
        seats = dict(zip(queries.members(game), players, strict=False))
        race = await self.table.create(actor(GM, guild), next(_requests), game, Options(**options), seats)
        await self.table.change(race.id, actor(GM, guild), lambda draft: playing.act(draft, Start()))
        await self.settle()
        return race.id

    async def stored(self, race_id):
        return await self.services.store.load(race_id)
