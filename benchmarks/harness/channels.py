"""What Discord keeps: messages and interactions, and the rules on answering one."""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from time import perf_counter
from typing import NamedTuple

from msgspec import Raw, Struct

from benchmarks.harness.payloads import EPHEMERAL, Json, Message, Person

FIRST_RESPONSE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
REPLY, THINKING, DEFERRED_EDIT, EDIT = 4, 5, 6, 7
_FIRST_ID = 1_400_000_000_000_000_000


class Rejected(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        self.status, self.body = status, {"code": code, "message": message}


class Content(Struct):
    """The body of a request that writes a message, opens a form or offers suggestions."""

    content: str | None = None
    components: Raw = Raw()
    flags: int | None = None
    attachments: list[dict[str, object]] | None = None
    custom_id: str = ""
    choices: list[Json] = []


class Answer(NamedTuple):
    at: float
    components: bytes
    message: Message | None = None
    form: str = ""
    choices: Sequence[Json] = ()

    @property
    def public(self) -> bool:
        return self.message is not None and not self.message.flags & EPHEMERAL


@dataclass(slots=True)
class Tap:
    """One use of a command or control. A deferral is a first response, but no answer."""

    id: int
    person: Person
    channel: int
    control: str
    original: Message | None
    sent_at: float = field(default_factory=perf_counter)
    responded_at: float | None = None
    deferred: bool = False
    answer: Answer | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seconds(self) -> float:
        assert self.answer, f"{self.control} was not answered"
        return self.answer.at - self.sent_at


class Channels:
    def __init__(self) -> None:
        self.taps: dict[int, Tap] = {}
        self.on_write: Callable[[Message], None] = lambda message: None
        self._messages: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        self._ids = itertools.count(_FIRST_ID, 1 << 22)

    def new_id(self) -> int:
        return next(self._ids)

    def board(self, channel: int) -> Message | None:
        """The lowest message with controls that everyone in the channel can see."""
        public = (each for each in reversed(self._messages[channel].values()) if not each.flags & EPHEMERAL)
        return next((each for each in public if b'"custom_id"' in each.components), None)

    def post(self, channel: int, content: Content) -> Message:
        message = Message(self.new_id(), channel)
        self._messages[channel][message.id] = message
        return self._write(message, content)

    def edit(self, channel: int, message: int, content: Content) -> Message:
        if message not in self._messages[channel]:
            raise Rejected(404, 10008, "Unknown Message")
        return self._write(self._messages[channel][message], content)

    def respond(self, tap: Tap, kind: int, content: Content) -> Message | None:
        if tap.responded_at is not None:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if perf_counter() - tap.sent_at > FIRST_RESPONSE_SECONDS:
            raise Rejected(404, 10062, "Unknown interaction")
        tap.responded_at, tap.deferred = perf_counter(), kind in (THINKING, DEFERRED_EDIT)
        if kind in (REPLY, THINKING):
            tap.original = self.post(tap.channel, content)
        elif kind == EDIT and tap.original:
            self._write(tap.original, content)
        written = tap.original if kind in (REPLY, THINKING, EDIT) else None
        if not tap.deferred:
            self._answer(tap, content, written)
        return written

    def follow_up(self, tap: Tap, message: str | None, content: Content) -> Message:
        """Posts with an interaction's token, or edits `message`, which is an id or @original."""
        if tap.responded_at is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        if perf_counter() - tap.sent_at > TOKEN_SECONDS:
            raise Rejected(401, 50027, "Invalid Webhook Token")
        if message is None:
            written = self.post(tap.channel, content)
        else:
            number = tap.original.id if tap.original and message == "@original" else int(message)
            written = self.edit(tap.channel, number, content)
        self._answer(tap, content, written)
        return written

    def _write(self, message: Message, content: Content) -> Message:
        message.components = bytes(content.components) or message.components
        message.content = message.content if content.content is None else content.content
        message.flags |= content.flags or 0
        if content.attachments is not None:
            message.files = tuple(str(each.get("filename")) for each in content.attachments)
        self.on_write(message)
        return message

    def _answer(self, tap: Tap, content: Content, message: Message | None) -> None:
        if tap.answer is None:
            said = bytes(content.components)
            tap.answer = Answer(perf_counter(), said, message, content.custom_id, content.choices)
            tap.done.set()
