"""Whether anyone else has written in a channel since one of the bot's messages.

Discord tells the bot who wrote each message and where. Nothing looks at what a message says.
"""

import discord

LOOKED_BACK = 20  # messages


class Chat:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._latest: dict[int, int] = {}  # by channel, the last message that was not the bot's

    def heard(self, message: discord.Message) -> None:
        if message.author != self._client.user:
            self._latest[message.channel.id] = max(message.id, self._latest.get(message.channel.id, 0))

    def buries(self, channel: int, message: int) -> bool:
        return self._latest.get(channel, 0) > message

    def may_have_missed(self, channel: int, message: int) -> bool:
        """Whether something follows this message that was not heard, though it may be the bot's own."""
        last = getattr(self._client.get_channel(channel), "last_message_id", None) or 0
        return last > message and not self.buries(channel, message)

    async def look_back(self, channel: int) -> None:
        """Finds out who wrote the latest messages, as after a restart."""
        async for message in self._client.get_partial_messageable(channel).history(limit=LOOKED_BACK):
            self.heard(message)
