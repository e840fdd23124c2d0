"""What the commands work with."""

import discord

from bot.discord.chat import Chat
from bot.discord.cup_channels import CupChannels
from bot.discord.forms import OpenForms
from bot.discord.posting.allowance import Allowance
from bot.discord.posting.cups import CupMessages
from bot.discord.posting.queue import Boards
from bot.discord.reach import Reach
from bot.discord.token import Token
from bot.runtime.recent import Recent
from bot.runtime.settings import Settings
from bot.runtime.workers import Workers
from bot.store.database import Database
from bot.store.races import RaceStore
from bot.table.backend import Backend
from bot.table.cups.scheduler import CupScheduler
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
        self.chat = Chat(client)
        self.forms = OpenForms()
        # By message: the token that can edit a private message with a menu, and its name for that message.
        self.private_menus: Recent[tuple[Token, str]] = Recent()
        # By person: the same for the private note of their latest early choice.
        self.choice_notes: Recent[tuple[Token, str]] = Recent()
        self.allowance = Allowance(settings.share_of_shards)
        self.boards = Boards(client, self, self.allowance, self.chat)
        self.reach = Reach(client, self, self.boards, self.allowance)
        self.table.on_change = self.boards.announce
        self.timekeeper.can_reach = self.reach.can_reach
        self.cup_messages = CupMessages(self, self.boards.channel)
        self.cup_scheduler = CupScheduler(self, CupChannels(client, self.allowance, self.boards.channel))
        self.cup_scheduler.on_look = self.cup_messages.refresh
