"""Hands ready-made components to discord.py, which then keeps nothing of them in memory."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.board.components import Component, Form

Files = Mapping[str, bytes]


class Layout(discord.ui.LayoutView):
    def __init__(self, components: Sequence[Component]) -> None:
        super().__init__(timeout=None)
        self._components = list(components)
        self.stop()

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class Modal(discord.ui.Modal):
    def __init__(self, form: Form) -> None:
        super().__init__(title=form.title, custom_id=form.control)
        self._form = form
        self.stop()

    def to_dict(self) -> Component:
        return self._form.payload()


def uploads(files: Files) -> list[discord.File]:
    return [discord.File(io.BytesIO(data), name) for name, data in files.items()]


def sent(components: Sequence[Component], files: Files | None = None) -> dict[str, Any]:
    """The arguments of any call that sends a message."""
    return {"view": Layout(components)} | ({"files": uploads(files)} if files else {})


def edited(components: Sequence[Component], files: Files | None) -> dict[str, Any]:
    """The arguments of any call that edits one. With None, its files stay."""
    # An edit through the channel ignores the client's default, and would let every mention ping.
    arguments = {"view": Layout(components), "allowed_mentions": discord.AllowedMentions.none()}
    return arguments | ({} if files is None else {"attachments": uploads(files)})


def missing_permissions(interaction: discord.Interaction[Any]) -> list[str]:
    """What the bot lacks in order to post here by itself, under the names in Discord's settings."""
    has = interaction.app_permissions
    if isinstance(interaction.channel, discord.Thread):
        needed = {"View Channel": has.view_channel, "Send Messages in Threads": has.send_messages_in_threads}
    else:
        needed = {"View Channel": has.view_channel, "Send Messages": has.send_messages}
    return [name for name, granted in needed.items() if not granted]
