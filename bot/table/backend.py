"""Every part of the bot that knows nothing of Discord, put together."""

from bot.runtime.settings import Settings
from bot.runtime.workers import Workers
from bot.store.cups import CupStore
from bot.store.database import Database
from bot.store.races import RaceStore
from bot.table.advisor import Advisor
from bot.table.bookmaker import Bookmaker
from bot.table.cups.service import Cups
from bot.table.erasure import Eraser
from bot.table.locks import Locks
from bot.table.prepared import PreparedRaces
from bot.table.service import Table
from bot.table.timekeeper import Timekeeper
from bot.table.timers import Clock


class Backend:
    def __init__(
        self, settings: Settings, database: Database, store: RaceStore, workers: Workers, clock: Clock
    ) -> None:
        self.database = database
        self.store = store
        self.workers = workers
        self.clock = clock
        self.locks = Locks()
        self.advisor = Advisor(workers)
        self.table = Table(store, self.advisor, self.locks, clock, settings)
        self.timekeeper = Timekeeper(self.table, store, self.advisor, clock, settings.round_seconds)
        self.bookmaker = Bookmaker(self.table, self.advisor, self.locks, database)
        self.prepared = PreparedRaces(database, self.locks)
        self.cups = Cups(CupStore(database, store.owned), store, self.locks)
        self.table.check_with_cup = self.cups.require_one_heat
        self.eraser = Eraser(self.table, self.cups, store, self.locks, database, workers, clock)
