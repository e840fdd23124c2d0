"""Signing in to Discord, and what to tell the host when that fails."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.commands.tree import all_commands
from bot.discord import command_sync
from bot.discord.connecting import connector
from engine.errors import BadInput

PATIENCE_SECONDS = 8
AUTHENTICATION_FAILED = 4004
TOO_FEW_SHARDS = (4010, 4011)
WRONG_TOKEN = (
    "Discord does not accept DISCORD_TOKEN. Open https://discord.com/developers/applications, choose your "
    "application, then Bot, then Reset Token, and paste the new token into .env. "
    "The client secret and the public key are not the token."
)


class Unreachable(Exception):
    """Discord is out of reach, which may pass by itself."""


@contextmanager
def explained(token: str) -> Iterator[None]:
    """Turns a failure to connect into a sentence. None quotes the error, which may hold a request."""
    if not (token.isascii() and token.isprintable()):
        raise BadInput(WRONG_TOKEN)
    try:
        yield
    except discord.LoginFailure:
        raise BadInput(WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise BadInput(WRONG_TOKEN) from None
        if closed.code in TOO_FEW_SHARDS:
            raise BadInput("Discord refused these shards. Raise SHARD_COUNT, or leave it empty.") from None
        raise Unreachable(f"Discord closed the connection with code {closed.code}. Start again.") from None
    except discord.HTTPException as error:
        raise Unreachable(
            f"Discord answered with error {error.status}. See https://discordstatus.com, and try again later."
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Unreachable(
            "This machine does not trust the certificate that it was shown for Discord. Check its date, "
            "update its root certificates, and look for a proxy or virus scanner that inspects connections."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise Unreachable(
            "Discord cannot be reached. Check this machine's internet connection and firewall, and try again."
        ) from None


async def look_up(token: str) -> tuple[discord.AppInfo, list[str]]:
    """The token's application, and its commands that differ from ours. The bot does not come online."""
    with explained(token):
        async with discord.Client(intents=discord.Intents.none(), connector=connector()) as client:
            tree = discord.app_commands.CommandTree(client)
            for group in all_commands():
                tree.add_command(group)
            async with asyncio.timeout(PATIENCE_SECONDS):
                await client.login(token)
                assert client.application
                return client.application, await command_sync.differences(tree)


def obstacles(application: discord.AppInfo) -> Iterator[str]:
    """Settings in the developer portal that would keep the bot from working."""
    if application.interactions_endpoint_url:
        yield "Clear Interactions Endpoint URL on its General Information page, or no command will arrive."
    if application.bot_require_code_grant:
        yield "Turn off Requires OAuth2 Code Grant on its Bot page, or the invite link will fail."
