"""The JSON that Discord sends, with the fields that discord.py reads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord
from msgspec import Raw

Json = dict[str, Any]

APPLICATION = 1000
EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
IDENTIFIES_A_DAY = 1000
CHANNELS_PER_SERVER = 4
# A thread's id is FIRST_THREAD + THREADS_PER_CHANNEL * its channel + its number there.
FIRST_THREAD, THREADS_PER_CHANNEL = 10**15, 10_000
PUBLIC_THREAD = 11
COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
UPLOAD_LIMIT = 10 * 2**20
_THEN = "2026-01-01T00:00:00+00:00"
_PERMISSIONS = str(discord.Permissions.text().value | discord.Permissions(view_channel=True).value)
_MODERATOR = str(int(_PERMISSIONS) | discord.Permissions(manage_guild=True).value)


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    moderator: bool = False


NEWCOMER = Person(900_000_099, "Newcomer")  # whoever is picked from a menu of people


class File(NamedTuple):
    id: int
    checksum: int = 0
    moves: bool = False  # an animation


@dataclass(slots=True)
class Message:
    id: int
    channel: int
    components: bytes = b"[]"  # JSON, as the bot sent it
    content: str = ""
    flags: int = 0
    files: dict[str, File] = field(default_factory=dict)
    past_files: tuple[int, ...] = ()  # the ids of its last few


def parent_of(channel: int) -> int:
    """The channel that a thread is in, or any other channel itself."""
    return (channel - FIRST_THREAD) // THREADS_PER_CHANNEL if channel >= FIRST_THREAD else channel


def server_of(channel: int) -> int:
    return (1 + parent_of(channel) // CHANNELS_PER_SERVER) << 22


def user(person: Person) -> Json:
    return {"id": str(person.id), "username": person.name, "discriminator": "0", "avatar": None}


BOT = user(Person(APPLICATION, "Homestretch")) | {"bot": True}


def application() -> Json:
    about = {"id": str(APPLICATION), "name": "Homestretch", "description": "", "icon": None, "owner": BOT}
    return about | {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}


def gateway(url: str, identifies: int) -> Json:
    left = max(IDENTIFIES_A_DAY - identifies, 0)
    starts = {"total": IDENTIFIES_A_DAY, "remaining": left, "reset_after": 0, "max_concurrency": 1}
    return {"url": url, "shards": 1, "session_start_limit": starts}


def ready(url: str) -> Json:
    session = {"session_id": "session", "resume_gateway_url": url, "shard": [0, 1]}
    return session | {"v": 10, "user": BOT, "guilds": [], "application": application()}


def server(number: int) -> Json:
    first = ((number >> 22) - 1) * CHANNELS_PER_SERVER
    text = {"type": 0, "name": "races", "position": 0}
    channels = [text | {"id": str(each)} for each in range(first, first + CHANNELS_PER_SERVER)]
    return {
        "id": str(number),
        "name": "Server",
        "unavailable": False,
        "member_count": 5,
        "channels": channels,
    }


def message(shown: Message, origin: str) -> Json:
    """A Components V2 message lists no attachments: each one's id is on the component that shows it."""
    components = shown.components
    for name, file in shown.files.items():
        hosted = f'"{origin}/files/{file.id}/{name}","attachment_id":"{file.id}"'
        components = components.replace(f'"attachment://{name}"'.encode(), hosted.encode())
    listed = {} if shown.flags & COMPONENTS_V2 else shown.files
    return {
        "id": str(shown.id),
        "channel_id": str(shown.channel),
        "type": 0,
        "author": BOT,
        "content": shown.content,
        "components": Raw(components),
        "flags": shown.flags,
        "attachments": [attachment(file.id, name, 1, origin) for name, file in listed.items()],
        "timestamp": _THEN,
        "edited_timestamp": None,
        "mentions": [],
        "mention_roles": [],
        "embeds": [],
    }


def registered(commands: list[Json]) -> list[Json]:
    return [
        each | {"id": str(APPLICATION + n), "application_id": str(APPLICATION), "version": "1"}
        for n, each in enumerate(commands, 1)
    ]


def attachment(number: int, name: str, size: int, origin: str) -> Json:
    url = f"{origin}/files/{number}"
    return {"id": str(number), "filename": name, "size": size, "url": url, "proxy_url": url}


def channel(number: int, last_message: int | None = None, name: str = "races") -> Json:
    about: Json = {"id": str(number), "type": 0, "name": name, "guild_id": str(server_of(number))}
    about |= {"position": 0, "last_message_id": last_message and str(last_message)}
    if number < FIRST_THREAD:
        return about
    state = {"archived": False, "locked": False, "auto_archive_duration": 1440, "archive_timestamp": _THEN}
    about |= {"type": PUBLIC_THREAD, "parent_id": str(parent_of(number)), "owner_id": str(APPLICATION)}
    return about | {"thread_metadata": state, "message_count": 0, "member_count": 1}


def member(person: Person) -> Json:
    permissions = _MODERATOR if person.moderator else _PERMISSIONS
    return {"user": user(person), "roles": [], "joined_at": _THEN, "flags": 0, "permissions": permissions}


def resolved_newcomer() -> Json:
    return {"users": {str(NEWCOMER.id): user(NEWCOMER)}, "members": {str(NEWCOMER.id): member(NEWCOMER)}}


def interaction(
    number: int, kind: int, person: Person, where: int, data: Json, last_message: int | None
) -> Json:
    server = str(server_of(where))
    return {
        "id": str(number),
        "token": f"token{number}",
        "application_id": str(APPLICATION),
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": server,
        "guild": {"id": server, "locale": "en-US", "features": []},
        "channel_id": str(where),
        "channel": channel(where, last_message),
        "member": member(person),
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": UPLOAD_LIMIT,
        "authorizing_integration_owners": {"0": server},
        "context": 0,
        "locale": "en-US",
        "entitlements": [],
    }


def command(path: str, options: Mapping[str, Any], typing_in: str | None = None) -> Json:
    """`path` reads like "race new". A value is text, a number, a flag, a Person or an attachment."""
    resolved: dict[str, Json] = {"users": {}, "members": {}, "attachments": {}}
    given = []
    for name, value in options.items():
        kind = {str: 3, int: 4, bool: 5, Person: 6, dict: 11}[type(value)]
        if isinstance(value, Person):
            resolved["users"][str(value.id)], resolved["members"][str(value.id)] = user(value), member(value)
            value = str(value.id)
        elif isinstance(value, dict):
            resolved["attachments"][value["id"]] = value
            value = value["id"]
        given.append({"name": name, "type": kind, "value": value, "focused": name == typing_in})
    root, *below = path.split()
    for depth, name in enumerate(reversed(below)):
        given = [{"name": name, "type": 2 if depth else 1, "options": given}]
    return {"id": "1", "name": root, "type": 1, "options": given, "resolved": resolved}
