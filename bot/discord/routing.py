"""Routes commands, controls and autocomplete to their handlers, and answers whatever goes wrong in one."""

import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.board.components import MENU_OPTIONS, Item
from bot.board.text import clip
from bot.discord.call import Call
from bot.discord.reply import ALREADY_ANSWERED
from bot.store.errors import StoreError, Uncertain
from engine.errors import Refusal

Handler = Callable[..., Coroutine[Any, Any, None]]
H = TypeVar("H", bound=Handler)
Command = app_commands.Command[Any, ..., None]

log = logging.getLogger(__name__)

ANSWERED_TOO_LATE = 10062
GROUPS: list[app_commands.Group] = []
CONTROLS: dict[str, Handler] = {}
_WITHOUT_RACE: set[str] = set()


def group(name: str, description: str) -> app_commands.Group:
    servers = app_commands.AppCommandContext(guild=True)
    installed = app_commands.AppInstallationType(guild=True)
    GROUPS.append(
        app_commands.Group(
            name=name, description=description, allowed_contexts=servers, allowed_installs=installed
        )
    )
    return GROUPS[-1]


race_group = group("race", "Run and play a race")
gm_group = group("gm", "The GM's controls for this channel's race")


def slash(parent: app_commands.Group, name: str, /, **completions: Any) -> Callable[[H], H]:
    """Makes `handler(call, **options)` a command. Its docstring describes it and, under Args, its options."""

    def register(handler: H) -> H:
        @functools.wraps(handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            call = Call(interaction)
            await _guarded(call, handler(call, **options))

        command: Command = parent.command(name=name)(callback)
        for option, complete in completions.items():
            command.autocomplete(option)(_completer(complete))
        return handler

    return register


def control(name: str, *, race: bool = True) -> Callable[[H], H]:
    """Makes `handler(call, *args)` answer the buttons, menus and forms whose id is `name:race_id:args`.

    With `race` False the id is `name:args`.
    """

    def register(handler: H) -> H:
        assert name not in CONTROLS, name
        CONTROLS[name] = handler
        if not race:
            _WITHOUT_RACE.add(name)
        return handler

    return register


async def route(interaction: discord.Interaction[Any]) -> None:
    """Handles the use of any control, however old the message that it is on."""
    data: Any = interaction.data
    name, *args = data["custom_id"].split(":")
    call = Call(interaction)
    await _guarded(call, _dispatch(call, name, args))


async def _dispatch(call: Call, name: str, args: list[str]) -> None:
    if name not in CONTROLS:
        raise Refusal("That button no longer does anything. /race board shows the current ones.")
    if name not in _WITHOUT_RACE:
        call.race_id = int(args.pop(0))
    await CONTROLS[name](call, *args)


async def _guarded(call: Call, work: Awaitable[None]) -> None:
    try:
        try:
            await work
        except Refusal as refusal:
            await call.reply.tell(str(refusal))
        except Exception as error:
            if isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
                return
            if isinstance(error, discord.HTTPException) and error.code == ANSWERED_TOO_LATE:
                raise  # there is nobody left to tell
            log.exception("Race %s: %s failed", call.race_id, _what(call.interaction))
            await call.reply.tell(_apology(error, saved=call.saved))
    except discord.HTTPException as error:
        log.warning("Race %s: %s could not be answered: %s", call.race_id, _what(call.interaction), error)
    finally:
        call.reply.close()


def _apology(error: Exception, *, saved: bool) -> str:
    if saved:
        return "That was saved and it counts, but I couldn't show it. /race board shows the race."
    if isinstance(error, Uncertain):
        return (
            "My database failed while saving that, so I can't tell whether it counted. "
            "Look again in a moment before you repeat it: /race board shows the race."
        )
    if isinstance(error, StoreError):
        return "I can't use my database right now, so that did not count. Try again in a moment."
    return "Something went wrong on my side, and nothing was changed. Try again, or tell whoever hosts me."


def _what(interaction: discord.Interaction[Any]) -> str:
    data: Any = interaction.data
    return f"/{interaction.command.qualified_name}" if interaction.command else str(data.get("custom_id"))


def _completer(complete: Callable[[Call], Awaitable[Iterable[Item | str]]]) -> Any:
    """`complete` offers everything that the caller may see, and this narrows it to what they have typed."""

    async def callback(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        call = Call(interaction)
        call.reply.close()  # suggestions cannot be deferred
        try:
            items = [Item(each, each) if isinstance(each, str) else each for each in await complete(call)]
        except (Refusal, StoreError):
            return []
        matching = (item for item in items if typed.casefold() in item.label.casefold())
        return [app_commands.Choice(name=clip(item.label, 100), value=item.value) for item in matching][
            :MENU_OPTIONS
        ]

    return callback
