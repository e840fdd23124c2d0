"""What the commands work with."""

import discord

from bot.discord import gateway
from bot.discord.chat import Chat
from bot.discord.forms import OpenForms
from bot.discord.posting.allowance import Allowance
from bot.discord.posting.queue import Boards
from bot.discord.token import Token
from bot.runtime.recent import Recent
from bot.runtime.settings import Settings
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.store.races import RaceStore
from bot.table.backend import Backend
from bot.table.timers import Clock


class Services(Backend):
    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        database: Database,
        store: RaceStore,
        workers: Workers,
        clock: Clock,
    ) -> None:
        super().__init__(settings, database, store, workers, clock)
        self.chat = Chat()
        self.forms = OpenForms()
        # By message: the token that can edit a private message with a menu, and its name for that message.
        self.private_menus: Recent[tuple[Token, str]] = Recent()
        # By person: the same for the private note of their latest early choice.
        self.choice_notes: Recent[tuple[Token, str]] = Recent()
        self.boards = Boards(client, self, Allowance(settings.share_of_shards), self.chat)
        self.table.on_change = self.boards.announce
        gateway.read_interactions(client, self.chat)
