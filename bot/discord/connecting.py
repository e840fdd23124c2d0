"""How the bot connects to Discord: whose certificates it trusts, and how soon it may try."""

import asyncio
import logging
import ssl
import sys

import aiohttp
import discord

log = logging.getLogger(__name__)

# Shares of the day's sessions, of which Discord gives 1,000. It resets the token of a bot that uses more.
USED_FREELY = 0.25
KEPT_FOR_RECONNECTING = 0.1


def connector() -> aiohttp.TCPConnector:
    """Makes the bot's connections, which trust the certificates that the system trusts."""
    if sys.platform == "linux":  # where truststore would read them again for every connection
        trust = ssl.create_default_context()
    else:  # python.org's Python comes with no certificates on macOS
        import truststore

        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return aiohttp.TCPConnector(limit=0, ssl=trust)


async def back_off(client: discord.AutoShardedClient) -> None:
    """Waits if the bot keeps being restarted, for long enough that the day's sessions cannot run out."""
    limits = await client.fetch_session_start_limits()
    if seconds := delay(limits, len(client.shard_ids or ()) or client.shard_count or 1):
        log.warning(
            "The bot has connected %s times today, of the %s that Discord allows. Waiting %.0f s",
            *(limits.total - limits.remaining, limits.total, seconds),
        )
        await asyncio.sleep(seconds)


def delay(limits: discord.SessionStartLimits, shards: int) -> float:
    if limits.remaining > limits.total * (1 - USED_FREELY):
        return 0
    starts = (limits.remaining - limits.total * KEPT_FOR_RECONNECTING) / shards
    return limits.reset_after / 1000 / max(starts, 1)
