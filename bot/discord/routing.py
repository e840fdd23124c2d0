"""Declares commands and controls, routes each control to its handler, and answers what goes wrong in one."""

import logging
from bisect import insort
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import discord

from bot.board import components as ui
from bot.board import markdown as md
from bot.board.components import Item
from bot.discord.call import Call
from bot.discord.forms import control_of
from bot.discord.reply import ALREADY_ANSWERED
from bot.store.errors import StoreError, Uncertain
from engine.errors import Refusal

Handler = Callable[..., Coroutine[Any, Any, None]]
H = TypeVar("H", bound=Handler)
Completion = Callable[[Call], Awaitable[Iterable[Item | str]]]


class CommandOption(NamedTuple):
    """An optional option that is not in a handler's signature, as it depends on the list of games."""

    name: str
    kind: Any  # the annotation that discord.py reads
    description: str
    complete: Completion | None = None


class SlashCommand(NamedTuple):
    name: str
    handler: Handler
    completions: Mapping[str, Completion]
    more_options: Callable[[], Iterable[CommandOption]]
    for_gm: bool


class Group(NamedTuple):
    name: str
    description: str
    for_gm: bool
    commands: list[SlashCommand]


log = logging.getLogger(__name__)

ANSWERED_TOO_LATE = 10062
RETYPE = "retype"
GROUPS: list[Group] = []
CONTROLS: dict[str, Handler] = {}
_WITHOUT_RACE: set[str] = set()


def group(name: str, description: str, *, for_gm: bool = False) -> Group:
    GROUPS.append(Group(name, description, for_gm, []))
    return GROUPS[-1]


race_group = group("race", "Run and play a race")
gm_group = group("gm", "The GM's controls for this channel's race", for_gm=True)


def slash(
    parent: Group,
    name: str,
    /,
    *,
    more_options: Callable[[], Iterable[CommandOption]] = tuple,
    for_gm: bool = False,
    **completions: Completion,
) -> Callable[[H], H]:
    """Makes `handler(call, **options)` a command. Its docstring describes it and, under Args, its options.

    `for_gm` only sorts it in the help: the table checks each person's powers.
    """

    def register(handler: H) -> H:
        command = SlashCommand(name, handler, completions, more_options, for_gm or parent.for_gm)
        # By name, or two processes that import in another order would think their commands differ.
        insort(parent.commands, command, key=lambda each: each.name)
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


def mark(shown: str) -> str:
    """Stands for some text in a control's id, so that its handler can tell whether that has changed."""
    return f"{crc32(shown.encode()):x}"


async def route(interaction: discord.Interaction[Any]) -> None:
    """Handles the use of any control, however old the message that it is on."""
    data: Any = interaction.data
    name, *args = control_of(data["custom_id"]).split(":")
    call = Call(interaction)
    await guarded(call, _dispatch(call, name, args))


async def _dispatch(call: Call, name: str, args: list[str]) -> None:
    if name not in CONTROLS:
        raise Refusal("That button no longer does anything. /race board shows the current ones.")
    if name not in _WITHOUT_RACE:
        call.race_id = int(args.pop(0))
    await CONTROLS[name](call, *args)


async def guarded(call: Call, work: Awaitable[None]) -> None:
    try:
        try:
            await work
            if call.warning:
                await call.reply.tell(call.warning)
        except Refusal as refusal:
            await _refuse(call, str(refusal))
        except Exception as error:
            if isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED:
                return
            if isinstance(error, discord.HTTPException) and error.code == ANSWERED_TOO_LATE:
                raise  # there is nobody left to tell
            log.exception("Race %s: %s failed", call.race_id, _what(call.interaction))
            await _refuse(call, _apology(error, call))
        await call.reset_menu()
    except discord.HTTPException as error:
        log.warning("Race %s: %s could not be answered: %s", call.race_id, _what(call.interaction), error)
    finally:
        call.reply.close()


async def _refuse(call: Call, reason: str) -> None:
    """Of a form, it keeps what was typed: in the form itself, and as text in case of a restart."""
    if call.saved or call.interaction.type is not discord.InteractionType.modal_submit:
        await call.reply.tell(reason)
        return
    data: Any = call.interaction.data
    key, typed = call.interaction.id, call.typed
    texts = " · ".join(text for text in typed.values() if text and isinstance(text, str))
    half = ui.MESSAGE_TEXT // 2 - 20
    parts = [
        ui.text(
            call.reply.linked(reason, half), texts and md.small(f"You typed: {md.shortened(texts, half)}")
        )
    ]
    if call.services.forms.keep(key, call.actor.id, control_of(data["custom_id"]), typed):
        parts += ui.rows(ui.button("Reopen the form", ui.control_id(RETYPE, key), ui.Style.PRIMARY))
    await call.reply.show(parts)


def _apology(error: Exception, call: Call) -> str:
    if call.changed_race:
        return "That was saved and it counts, but I couldn't show it. /race board shows the race."
    if call.saved and isinstance(error, discord.HTTPException):
        return "That was saved and it counts, but I couldn't show it."
    if call.saved:
        return "Some or all of that was saved before something failed on my side. Look before you repeat it."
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
