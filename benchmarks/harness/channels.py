"""What Discord keeps: messages and interactions, and the rules on answering one."""

import asyncio
import itertools
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from time import perf_counter, time
from typing import NamedTuple

from msgspec import Raw, Struct

from benchmarks.harness import payloads
from benchmarks.harness.payloads import COMPONENTS_V2, EPHEMERAL, File, Json, Message, Person

FIRST_RESPONSE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
REPLY, THINKING, DEFERRED_EDIT, EDIT = 4, 5, 6, 7
_FIRST_ID = 1_400_000_000_000_000_000
_CLOCKS_APART = time() - perf_counter()
_ATTACHED = re.compile(rb'"attachment://([^"]+)"')


def wall_time(counted: float) -> float:
    """A reading of `perf_counter` as a Unix time."""
    return counted + _CLOCKS_APART


class Rejected(Exception):
    def __init__(self, status: int, code: int, message: str) -> None:
        self.status, self.body = status, {"code": code, "message": message}


class Content(Struct):
    """The body of a request that writes a message, opens a form or offers suggestions."""

    content: str | None = None
    components: Raw = Raw()
    flags: int | None = None
    attachments: list[dict[str, object]] | None = None
    allowed_mentions: Json | None = None
    uploads: Sequence[bytes] = ()  # from the other parts of a form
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
    thinking: bool = False  # its message still says so
    private: bool = False  # it was answered with a form, or with a message that only they see
    answer: Answer | None = None
    followed_by: Message | None = None  # its latest private follow-up
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def seconds(self) -> float:
        assert self.answer, f"{self.control} was not answered"
        return self.answer.at - self.sent_at


class Channels:
    def __init__(self) -> None:
        self.taps: dict[int, Tap] = {}
        self.last_message: dict[int, int] = {}  # by channel; as in Discord, it may since have been deleted
        self.threads: dict[int, str] = {}  # each one's name
        self.out_of_reach: set[int] = set()  # the bot can answer there, but not post by itself
        self.violations: Counter[str] = Counter()  # what Discord refuses, or takes and shows badly
        self.on_write: Callable[[Message], None] = lambda message: None
        self.echo: Callable[[str, Message], None] = lambda event, message: None  # to the gateway
        self._messages: defaultdict[int, dict[int, Message]] = defaultdict(dict)
        self._ids = itertools.count(_FIRST_ID, 1 << 22)

    def new_id(self) -> int:
        return next(self._ids)

    def public(self, channel: int) -> list[Message]:
        return [each for each in self._messages[channel].values() if not each.flags & EPHEMERAL]

    def board(self, channel: int) -> Message | None:
        """The lowest message with controls that everyone in the channel can see."""
        public = (each for each in reversed(self._messages[channel].values()) if not each.flags & EPHEMERAL)
        return next((each for each in public if b'"custom_id"' in each.components), None)

    def reach(self, channel: int) -> int:
        """For a call that the bot makes by itself, with no interaction's token."""
        if channel in self.out_of_reach:
            raise Rejected(403, 50001, "Missing Access")
        return channel

    def open_thread(self, channel: int, name: str) -> int:
        if channel in self.threads:
            raise Rejected(400, 50024, "Cannot execute action on this channel type")
        earlier = sum(payloads.parent_of(each) == channel for each in self.threads)
        thread = payloads.FIRST_THREAD + payloads.THREADS_PER_CHANNEL * channel + earlier
        self.threads[thread] = name
        return thread

    def post(self, channel: int, content: Content) -> Message:
        allowed = {"parse": ["users"]} if content.allowed_mentions is None else content.allowed_mentions
        if (content.flags or 0) & (COMPONENTS_V2 | EPHEMERAL) == COMPONENTS_V2:
            mentions = b"<@" in bytes(content.components)
            if mentions and any(allowed.get(kind) for kind in ("parse", "users", "roles")):
                self.violations["a ping inside Components V2"] += 1
        message = self._write(Message(self.new_id(), channel), content, "MESSAGE_CREATE")
        self._messages[channel][message.id] = message
        if not message.flags & EPHEMERAL:
            self.last_message[channel] = message.id
        return message

    def find(self, channel: int, message: int) -> Message:
        if message not in self._messages[channel]:
            raise Rejected(404, 10008, "Unknown Message")
        return self._messages[channel][message]

    def edit(self, channel: int, message: int, content: Content) -> Message:
        return self._write(self.find(channel, message), content)

    def delete(self, channel: int, message: int) -> None:
        del self._messages[channel][self.find(channel, message).id]

    def respond(self, tap: Tap, kind: int, content: Content) -> Message | None:
        if tap.responded_at is not None:
            raise Rejected(400, 40060, "Interaction has already been acknowledged.")
        if perf_counter() - tap.sent_at > FIRST_RESPONSE_SECONDS:
            raise Rejected(404, 10062, "Unknown interaction")
        if kind in (REPLY, THINKING):
            tap.original = self.post(tap.channel, content)
        elif kind == EDIT and tap.original:
            self._write(tap.original, content)
        tap.responded_at, tap.deferred = perf_counter(), kind in (THINKING, DEFERRED_EDIT)
        tap.thinking = kind == THINKING
        tap.private = kind > EDIT or bool(tap.original and tap.original.flags & EPHEMERAL)
        written = tap.original if kind in (REPLY, THINKING, EDIT) else None
        if not tap.deferred:
            self._answer(tap, content, written)
        return written

    def follow_up(self, tap: Tap, message: str | None, content: Content) -> Message:
        """Posts with an interaction's token, or edits `message`, which is an id or @original."""
        if message is None:
            self._require_token(tap)
            if tap.thinking:
                self.violations["a follow-up in place of editing the deferred answer"] += 1
            if tap.private and not (content.flags or 0) & EPHEMERAL:
                self.violations["a public post on a private interaction's token"] += 1
            written = self.post(tap.channel, content)
            tap.followed_by = written if written.flags & EPHEMERAL else tap.followed_by
        else:
            written = self.edit(tap.channel, self.reached_by(tap, message), content)
        tap.thinking = False
        self._answer(tap, content, written)
        return written

    def reached_by(self, tap: Tap, message: str) -> int:
        self._require_token(tap)
        return (tap.original.id if tap.original else 0) if message == "@original" else int(message)

    def _require_token(self, tap: Tap) -> None:
        if tap.responded_at is None:
            raise Rejected(404, 10015, "Unknown Webhook")
        if perf_counter() - tap.sent_at > TOKEN_SECONDS:
            raise Rejected(401, 50027, "Invalid Webhook Token")

    def _write(self, message: Message, content: Content, event: str = "MESSAGE_UPDATE") -> Message:
        components = bytes(content.components) or message.components
        files = self._files(message, content)
        if any(name.decode() not in files for name in _ATTACHED.findall(components)):
            # An edit that another overtook lists a file that the message has just lost, through no fault.
            if not any(int(str(each["id"])) in message.past_files for each in content.attachments or ()):
                self.violations["a picture that the message does not hold"] += 1
            raise Rejected(400, 50035, "Invalid Form Body")
        message.past_files = (*message.past_files[-2:], *(file.id for file in message.files.values()))
        message.components, message.files = components, files
        message.content = message.content if content.content is None else content.content
        message.flags |= content.flags or 0
        self.on_write(message)
        if not message.flags & EPHEMERAL:
            self.echo(event, message)
        return message

    def _files(self, message: Message, content: Content) -> dict[str, File]:
        """A message keeps the files that an edit lists by id. An upload's id is its place in the form."""
        if content.attachments is None:
            if message.files:  # reports differ on whether Discord keeps them
                self.violations["an edit that does not list its attachments"] += 1
            return message.files
        listed = {int(str(each["id"])): str(each.get("filename")) for each in content.attachments}
        return {name: file for name, file in message.files.items() if file.id in listed} | {
            listed[n]: File(self.new_id(), zlib.crc32(data), data.startswith(b"GIF") or b"ANIM" in data[:64])
            for n, data in enumerate(content.uploads)
            if n in listed
        }

    def _answer(self, tap: Tap, content: Content, message: Message | None) -> None:
        if tap.answer is None:
            said = bytes(content.components)
            tap.answer = Answer(perf_counter(), said, message, content.custom_id, content.choices)
            tap.done.set()
