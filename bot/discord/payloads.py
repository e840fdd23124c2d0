"""Messages as Discord's API takes and returns them. They are JSON already, and discord.py carries them."""

import io
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import discord
import msgspec

from bot.board.components import Component

Json = dict[str, Any]
Files = Mapping[str, bytes]

PRIVATE = 1 << 6
COMPONENTS_V2 = 1 << 15
MENU_TYPES = (3, 5, 6, 7, 8)
FILE_TYPES = (12, 13)  # a gallery and a file


class Body(NamedTuple):
    """A message to send, or what to edit one into."""

    json: Json
    files: Files = MappingProxyType({})

    def private(self) -> "Body":
        return Body(self.json | {"flags": self.json.get("flags", 0) | PRIVATE}, self.files)

    def without_files(self) -> "Body":
        return Body(self.json | {"attachments": [], "components": _without_files(self.json["components"])})


def _without_files(components: Iterable[Component]) -> list[Component]:
    """Leaves out pictures and files, and any card that held nothing else."""
    kept = (
        each | {"components": _without_files(each["components"])} if "components" in each else each
        for each in components
        if each["type"] not in FILE_TYPES
    )
    return [each for each in kept if each.get("components") != []]


def message(components: Sequence[Component], files: Files | None = None, kept: Sequence[Json] = ()) -> Body:
    """It pings nobody. As an edit, it leaves the message only these `files` and its `kept` ones."""
    uploads = [{"id": str(index), "filename": name} for index, name in enumerate(files or ())]
    fields = {"flags": COMPONENTS_V2, "components": list(components), "attachments": [*kept, *uploads]}
    return Body(fields | {"allowed_mentions": {"parse": []}}, files or {})


def ping(content: str, users: Iterable[int], buttons: Sequence[Component] = ()) -> Body:
    """Plain content, as a mention inside components gives a notification with no text."""
    mentions = {"parse": [], "users": [str(user) for user in users]}
    return Body({"content": content, "components": list(buttons), "allowed_mentions": mentions})


def multipart(body: Body) -> list[Json]:
    """The parts of a form, as discord.py lists them."""
    parts: list[Json] = [{"name": "payload_json", "value": msgspec.json.encode(body.json).decode()}]
    for index, (name, data) in enumerate(body.files.items()):
        described = {"filename": name, "content_type": "application/octet-stream"}
        parts.append({"name": f"files[{index}]", "value": data} | described)
    return parts


def opened(files: Files) -> list[discord.File]:
    return [discord.File(io.BytesIO(data), name) for name, data in files.items()]


def walk(components: Iterable[Component]) -> list[Component]:
    """These, and then all that is inside them."""
    found = list(components)
    for component in found:
        found += component.get("components", ())
        if inner := component.get("component") or component.get("accessory"):
            found.append(inner)
    return found


def files_of(posted: Json) -> list[Json]:
    """A message's files, as an edit must list them to keep them. Its own `attachments` is empty."""
    items = (item for each in walk(posted.get("components", ())) for item in each.get("items", ()))
    return [
        {"id": str(media["attachment_id"]), "filename": media["url"].partition("?")[0].rpartition("/")[2]}
        for item in items
        if (media := item["media"]).get("attachment_id")
    ]
