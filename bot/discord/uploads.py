"""Sends a form with files in one piece. aiohttp's own way builds, and then writes, each part by itself."""

import secrets
from collections.abc import Iterator
from typing import Any, NamedTuple

import aiohttp

from bot.discord.payloads import Files

_BOUNDARY = secrets.token_hex(16)
_HEADERS = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"}


class Upload(NamedTuple):
    """Stands for the session in one of discord.py's requests, to add files. No user names one."""

    session: aiohttp.ClientSession
    files: Files

    def request(self, method: str, url: str, *, data: str, headers: dict[str, str], **options: Any) -> Any:
        form = b"".join(self._pieces(data))
        return self.session.request(method, url, data=form, headers=headers | _HEADERS, **options)

    def _pieces(self, json: str) -> Iterator[bytes]:
        yield from _part('name="payload_json"', "application/json", json.encode())
        for index, (name, data) in enumerate(self.files.items()):
            yield from _part(f'name="files[{index}]"; filename="{name}"', "application/octet-stream", data)
        yield f"--{_BOUNDARY}--\r\n".encode()


def _part(names: str, kind: str, data: bytes) -> tuple[bytes, ...]:
    head = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\nContent-Type: {kind}\r\n\r\n"
    return head.encode(), data, b"\r\n"
