"""Keeps the pings in a race's channel to those that the race holds: posts the new, and deletes the stale."""

from bot.board import markdown as md
from bot.board import notices
from bot.discord import payloads
from bot.discord.posting.board import Board
from bot.records.race import Ping, Race
from bot.table import pings
from bot.table.service import Table


class PingPoster:
    def __init__(self, table: Table, board: Board) -> None:
        self._table = table
        self._board = board
        self._unsaved: dict[str, int] = {}  # posted, but the race does not know it yet

    def owed(self, race: Race) -> list[Ping]:
        return [ping for ping in race.pings if ping.key not in (race.ping_messages.keys() | self._unsaved)]

    async def update(self, race: Race) -> None:
        channel, wanted = self._board.channel, {ping.key for ping in race.pings}
        removed: list[str] = []
        try:
            for ping in self.owed(race):
                content = md.source(notices.ping(race, ping, self._board.message))
                posted = await channel.post(payloads.ping(content, ping.users, notices.buttons(race, ping)))
                self._unsaved[ping.key] = int(posted["id"])
            for key, message in {**race.ping_messages, **self._unsaved}.items():
                if key not in wanted:
                    await channel.delete(message)
                    removed.append(key)
        finally:
            if self._unsaved or removed:
                await self._table.change(
                    race.id, None, lambda draft: pings.record_posted(draft, self._unsaved, removed)
                )
                self._unsaved.clear()
