"""What the commands work with."""

from dataclasses import dataclass

from bot.discord.posting.queue import Boards
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.table.prepared import PreparedRaces
from bot.table.service import Table


@dataclass(frozen=True)
class Services:
    table: Table
    boards: Boards
    workers: Workers
    database: Database
    prepared: PreparedRaces
