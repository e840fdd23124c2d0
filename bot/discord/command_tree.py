"""Turns the declared commands into discord.py's."""

import functools
import inspect
from typing import Any

import discord
from discord import app_commands

from bot.board.components import MENU_OPTIONS, Item
from bot.board.text import clip
from bot.discord.call import Call
from bot.discord.routing import GROUPS, Completion, SlashCommand, guarded
from bot.store.errors import StoreError
from engine.errors import Refusal
from engine.input.names import name_key


def command_groups() -> list[app_commands.Group]:
    built = []
    for group in GROUPS:
        built.append(
            app_commands.Group(
                name=group.name,
                description=group.description,
                allowed_contexts=app_commands.AppCommandContext(guild=True),
                allowed_installs=app_commands.AppInstallationType(guild=True),
            )
        )
        for declared in group.commands:
            built[-1].add_command(_command(declared))
    return built


def _command(declared: SlashCommand) -> app_commands.Command[Any, ..., None]:
    @functools.wraps(declared.handler)
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        call = Call(interaction)
        await guarded(call, declared.handler(call, **options))

    more = {option.name: option for option in declared.more_options()}
    signature = inspect.signature(declared.handler).parameters.values()
    parameters = [each for each in signature if each.kind != each.VAR_KEYWORD and each.name not in more]
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=option.kind)
        for name, option in more.items()
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    app_commands.describe(**{name: option.description for name, option in more.items()})(callback)
    command: app_commands.Command[Any, ..., None] = app_commands.command(name=declared.name)(callback)
    completions = {name: option.complete for name, option in more.items() if option.complete}
    for name, complete in {**declared.completions, **completions}.items():
        command.autocomplete(name)(_completer(complete))
    return command


def _completer(complete: Completion) -> Any:
    """`complete` offers everything that the caller may see, and this narrows it to what they have typed."""

    async def callback(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        call = Call(interaction)
        call.reply.close()  # suggestions cannot be deferred
        try:
            items = [Item(each, each) if isinstance(each, str) else each for each in await complete(call)]
        except (Refusal, StoreError):
            return []
        matching = (item for item in items if name_key(typed) in name_key(item.label))
        return [app_commands.Choice(name=clip(item.label, 100), value=item.value) for item in matching][
            :MENU_OPTIONS
        ]

    return callback
