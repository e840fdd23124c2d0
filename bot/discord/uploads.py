"""Sends a form with files in one piece. aiohttp's own way, part by part, doubles the cost of a request."""

import secrets
from collections.abc import Iterator
from typing import Any, NamedTuple

import aiohttp

from bot.discord.payloads import Json

_BOUNDARY = secrets.token_hex(16)
_HEADERS = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


class Upload(NamedTuple):
    """Stands for the session in one of discord.py's requests. No file is named by a user."""

    session: aiohttp.ClientSession
    parts: list[Json]

    def request(self, method: str, url: str, *, headers: dict[str, str], **options: Any) -> Any:
        options["data"] = b"".join(self._pieces())
        return self.session.request(method, url, headers=headers | _HEADERS, **options)

    def _pieces(self) -> Iterator[bytes]:
        for part in self.parts:
            named = f'; filename="{part["filename"]}"' if "filename" in part else ""
            yield (
                f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{part["name"]}"{named}\r\n'
                f"Content-Type: {part.get('content_type', 'application/json')}\r\n\r\n"
            ).encode()
            yield part["value"] if named else part["value"].encode()
            yield b"\r\n"
        yield f"--{_BOUNDARY}--\r\n".encode()
