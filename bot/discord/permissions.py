"""Whether the bot can post in a channel by itself, as it must once an interaction's token has expired."""

from typing import Any

import discord

from bot.board.text import listed
from engine.errors import Refusal


def missing_permissions(interaction: discord.Interaction[Any]) -> list[str]:
    """The permissions that the bot needs to post here and lacks, as Discord's settings name them."""
    has = interaction.app_permissions
    needed = {"View Channel": has.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = has.send_messages_in_threads
    elif isinstance(interaction.channel, discord.VoiceChannel | discord.StageChannel):
        needed |= {"Connect": has.connect, "Send Messages": has.send_messages}
    else:
        needed["Send Messages"] = has.send_messages
    return [name for name, granted in needed.items() if not granted]


async def require_posting(interaction: discord.Interaction[Any]) -> None:
    client, channel = interaction.client, interaction.channel
    member = client.get_guild(interaction.guild_id or 0) is not None
    private = channel is not None and channel.type is discord.ChannelType.private_thread
    # Permissions show neither of these, and the cache can be behind, so Discord is asked.
    if not member and not await _can_see(interaction):
        raise Refusal(
            "This server has added my commands but not me, so I could not keep a race moving. "
            "Ask a server manager to add me with my host's invite link."
        )
    if missing := missing_permissions(interaction):
        raise Refusal(
            f"I lack the {listed(missing)} permission here, so I could not keep a race moving. "
            "Ask a server manager to grant it, or use another channel."
        )
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal("This thread is locked, so I could not keep a race moving. Unlock it, or use another.")
    if private and not await _can_see(interaction):
        raise Refusal(
            "I am not in this private thread, so I could not keep a race moving. "
            "Mention me in a message here to add me, and then try again."
        )


async def _can_see(interaction: discord.Interaction[Any]) -> bool:
    try:
        await interaction.client.http.get_channel(interaction.channel_id or 0)
    except (discord.Forbidden, discord.NotFound):
        return False
    return True
