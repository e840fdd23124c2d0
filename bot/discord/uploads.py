"""Sends a message with files, or without them if Discord refuses them."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.discord.payloads import Body

T = TypeVar("T")
log = logging.getLogger(__name__)

FILES_REFUSED = (
    20009,  # by a server's filter for explicit content
    40005,  # too large
    50013,  # no Attach Files permission
    50035,  # by a filter, or an edit lists a file that the message has lost
    400001,  # Discord has limited this server's uploads
)


async def send_text_regardless(send: Callable[[Body], Awaitable[T]], body: Body) -> tuple[T, bool]:
    """Returns what `send` does, and whether the message went whole."""
    try:
        return await send(body), True
    except discord.HTTPException as error:
        if not (body.json.get("attachments") and error.code in FILES_REFUSED):
            raise
        log.info("A message is sent again without its files: %s", error)
    return await send(body.without_files()), False
