"""Keeps the slash commands that Discord has the same as ours."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.board.markdown import COMMAND_IDS
from engine.errors import BadInput

log = logging.getLogger(__name__)

# Discord adds fields of its own to a command, and leaves out those that are at their default.
_COMPARED = frozenset(
    {
        "type",
        "name",
        "description",
        "options",
        "contexts",
        "integration_types",
        "required",
        "choices",
        "value",
    }
    | {"autocomplete", "channel_types", "min_value", "max_value", "min_length", "max_length"}
)


async def differences(tree: app_commands.CommandTree[Any]) -> list[str]:
    """The names of the commands that Discord lacks, has in another form, or has though we do not."""
    return _differing(tree, await _live(tree))


async def sync(tree: app_commands.CommandTree[Any]) -> None:
    """Sends them only if they differ, as Discord limits how often commands are created. Keeps their ids."""
    live = await _live(tree)
    COMMAND_IDS.update((each["name"], int(each["id"])) for each in live)
    if not _differing(tree, live):
        return
    try:
        COMMAND_IDS.update((each.name, each.id) for each in await tree.sync())
    except discord.DiscordServerError:
        raise
    except discord.HTTPException as error:
        refusal = f"Discord refused the slash commands, which a restart will not mend: {error}"
        if not live:
            raise BadInput(refusal) from None
        log.error("%s. Races go on, with the commands that it had", refusal)
    else:
        log.info("Sent the slash commands to Discord")


async def _live(tree: app_commands.CommandTree[Any]) -> list[Any]:
    return await tree.client.http.get_global_commands(tree.client.application_id)  # type: ignore[no-any-return]


def _differing(tree: app_commands.CommandTree[Any], live: Iterable[Mapping[str, Any]]) -> list[str]:
    ours = {each.name: _essentials(each.to_dict(tree)) for each in tree.get_commands()}
    theirs = {each["name"]: _essentials(each) for each in live}
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def _essentials(value: Any) -> Any:
    if isinstance(value, list):
        return [_essentials(each) for each in value]
    if not isinstance(value, Mapping):
        return value
    given = (
        key for key in _COMPARED & value.keys() if value[key] not in (None, []) and value[key] is not False
    )
    return {key: _essentials(value[key]) for key in given}
