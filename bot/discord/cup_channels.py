"""What a cup asks of Discord: whether a channel can be played in, and a thread for each heat."""

from collections.abc import Callable

import discord

from bot.discord.posting.allowance import Allowance
from bot.discord.posting.channel import Channel, is_refusal
from bot.records.cup import HostedCup
from bot.table.cups.opener import Access
from engine.errors import Refusal

UNKNOWN_CHANNEL = 10003
_CANNOT_POST = "I lack the Send Messages in Threads permission"
_NO_THREAD = {
    50001: "I lack the Create Public Threads permission",
    50013: "I lack the Create Public Threads permission",
    50024: "a thread or a voice channel cannot hold threads",
    160006: "this server has as many active threads as Discord allows",
}


class CupChannels:
    def __init__(
        self, client: discord.Client, allowance: Allowance, channel: Callable[[int], Channel]
    ) -> None:
        self._client, self._allowance, self._channel = client, allowance, channel

    async def access(self, channel_id: int) -> Access:
        await self._allowance.take()
        try:
            channel = await self._client.fetch_channel(channel_id)
        except (discord.Forbidden, discord.NotFound) as error:
            return "gone" if error.code == UNKNOWN_CHANNEL else "shut"
        return "shut" if isinstance(channel, discord.Thread) and channel.locked else "open"

    async def threads(self, hosted: HostedCup) -> dict[int, str]:
        """Discord is asked, as just after a restart the gateway has yet to list them."""
        await self._allowance.take()
        assert self._client.user
        own = (hosted.channel_id, self._client.user.id)
        return {
            int(each["id"]): each["name"]
            for each in (await self._client.http.get_active_threads(hosted.guild_id))["threads"]
            if (int(each["parent_id"]), int(each["owner_id"])) == own
            and not each["thread_metadata"].get("locked")
        }

    async def open_thread(self, hosted: HostedCup, name: str) -> int:
        parent = self._client.get_channel(hosted.channel_id)
        # Discord would make the thread, and then refuse the board in it.
        if isinstance(parent, discord.TextChannel) and parent.guild.me:
            has = parent.permissions_for(parent.guild.me)
            if has.create_public_threads and not has.send_messages_in_threads:
                raise Refusal(_CANNOT_POST)
        try:
            return await self._channel(hosted.channel_id).open_thread(name)
        except discord.HTTPException as error:
            if not is_refusal(error):
                raise
            raise Refusal(
                _NO_THREAD.get(error.code, f"Discord refused me a thread (error {error.code})")
            ) from None
