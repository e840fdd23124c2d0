"""Reads from each interaction what discord.py would drop, or spend time on."""

from typing import Any

import discord

from bot.discord.chat import Chat
from bot.discord.payloads import Json

_EVENT = "INTERACTION_CREATE"
_SOURCE = "source_message"


def read_interactions(client: discord.Client, chat: Chat) -> None:
    """From now on an interaction's `message` is None, and `source_of` has it as it came."""
    parsers = client._connection.parsers
    parse = parsers[_EVENT]

    def read(event: Json) -> None:
        channel = event.get("channel") or {}
        if last := channel.get("last_message_id"):
            chat.saw_last(int(channel["id"]), int(last))
        if "message" in event:
            data = event["data"] | {_SOURCE: event["message"]}
            event = {key: value for key, value in event.items() if key != "message"} | {"data": data}
        parse(event)

    parsers[_EVENT] = read


def source_of(interaction: discord.Interaction[Any]) -> Json | None:
    """The message whose control was used, or that a submitted form was opened from."""
    data: Any = interaction.data or {}
    source: Json | None = data.get(_SOURCE)
    return source
