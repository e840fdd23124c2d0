"""What the commands work with."""

from dataclasses import dataclass, field

from bot.discord.chat import Chat
from bot.discord.forms import OpenForms
from bot.discord.posting.queue import Boards
from bot.discord.token import Token
from bot.runtime.recent import Recent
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
    chat: Chat
    forms: OpenForms = field(default_factory=OpenForms)
    # By message: the token that can edit a private message with a menu, and its name for that message.
    private_menus: Recent[tuple[Token, str]] = field(default_factory=Recent)
