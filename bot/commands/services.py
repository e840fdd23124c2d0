"""What the commands work with."""

from dataclasses import dataclass

from bot.commands.posting.queue import Boards
from bot.store.database import Database
from bot.table.service import Table
from bot.workers import Workers


@dataclass(frozen=True)
class Services:
    table: Table
    boards: Boards
    workers: Workers
    database: Database
