"""The real table, store and bookmaker without Discord, with races that often end in a dead heat."""

import itertools

from bot.records.race import Actor, Options
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.store.operations.migrate import migrate
from bot.store.races import RaceStore
from bot.table import playing, undo
from bot.table.backend import Backend
from bot.table.timers import Clock
from engine import games, queries
from engine.actions import Enter, Start
from engine.footrace.state import FootRace
from tests.support.room import settings_for

GM, RUNNERS = 10, (21, 22, 23)
_ids = itertools.count(1000)


class Bookies:
    def __init__(self, database_url):
        self.url = database_url
        self.guild = next(_ids)

    async def __aenter__(self):
        self.database, self.workers = Database(self.url), Workers(0)
        await migrate(self.database)
        clock = Clock(lambda: 1.0, None)  # its timers are never started
        settings = settings_for(self.url, round_seconds=0)
        self.services = Backend(settings, self.database, RaceStore(self.database), self.workers, clock)
        self.table, self.bookmaker = self.services.table, self.services.bookmaker
        return self

    async def __aexit__(self, *_):
        await self.workers.close()
        await self.database.close()

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    def actor(self, user):
        return Actor(user, self.guild, moderator=True, request=next(_ids))

    async def open(self, runners=3, jog=27):
        """Level runners, whom the jog carries equally far on most turns. It returns in round 2."""
        game = FootRace(title="Level pegging", goal=3 * jog, jog=jog)
        race = await self.table.create(self.actor(GM), next(_ids), game, Options("manual", bets=True))
        for user in RUNNERS[:runners]:
            entry = Enter(games.rules_of(game).ready_made(f"Runner {user}"), npc=False)
            await self.change(race.id, user, playing.join, entry)
        await self.change(race.id, GM, playing.act, Start())
        return race.id

    async def race(self, race_id):
        return await self.services.store.load(race_id)

    async def change(self, race_id, user, edit, *args, **options):
        return await self.table.change(race_id, self.actor(user), lambda draft: edit(draft, *args, **options))

    async def step(self, race_id):
        """Everyone whose turn it is passes."""
        race = await self.race(race_id)
        awaited = [decision for decision in queries.due(race.game) if not race.standing_choice(decision)]
        if race.paused and not race.over:
            await self.change(race_id, GM, playing.resume)
        elif not awaited:
            await self.services.advisor.prepare(race)
            await self.table.change(race_id, None, lambda draft: None)
        else:
            for decision in awaited:
                await self.change(race_id, race.seats[decision.runner], playing.choose, None, "pass")

    async def finish(self, race_id):
        while not (race := await self.race(race_id)).over:
            await self.step(race_id)
        return race

    async def undo(self, race_id, steps=1):
        log = await self.services.store.log(race_id)
        first = (await self.services.store.steps(race_id, steps))[-1].number
        return await self.change(race_id, GM, undo.undo, log, first, len(log), reopen=True)

    async def bet(self, race_id, user, entrant, stake):
        return (await self.bookmaker.take(race_id, self.actor(user), entrant, stake)).result

    async def balance(self, user):
        return await self.bookmaker.balance(self.guild, user)
