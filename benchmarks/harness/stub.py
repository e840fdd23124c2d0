"""The stand-in for Discord: a gateway that delivers what people do, and the API beside it."""

import asyncio
import contextlib
import itertools
import ssl
from collections.abc import AsyncIterator, Sequence
from time import perf_counter
from typing import Any

import msgspec
from aiohttp import WSMsgType, web

from benchmarks.harness import payloads
from benchmarks.harness.api import Api, gateway_url
from benchmarks.harness.channels import Channels, Tap
from benchmarks.harness.conditions import INSTANT, Conditions
from benchmarks.harness.payloads import Json, Message, Person

AUTHENTICATION_FAILED = 4004
GUILD_MESSAGES = 1 << 9  # an intent
LOOPBACK = "127.0.0.1"
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Stub:
    def __init__(self, conditions: Conditions, seed: int) -> None:
        self.channels = Channels()
        self.api = Api(self.channels, conditions, seed)
        self.connected = asyncio.Event()
        self.servers: set[int] = set()  # that the bot is told it is in, when it connects
        self.repeat_every = 0  # delivers every nth interaction twice
        self._socket: web.WebSocketResponse | None = None
        self._sequence = itertools.count(1)
        self._pong = asyncio.Event()
        self._intents = 0
        self._echoes: set[asyncio.Task[None]] = set()
        self.channels.echo = self._echo

    async def slash(self, person: Person, channel: int, path: str, /, **options: Any) -> Tap:
        data = payloads.command(path, options)
        return await self._interact(payloads.COMMAND, person, channel, f"/{path}", data)

    async def suggest(self, person: Person, channel: int, path: str, option: str, /, **given: Any) -> Tap:
        data = payloads.command(path, given | {option: ""}, option)
        return await self._interact(payloads.AUTOCOMPLETE, person, channel, f"/{path} {option}:", data)

    async def click(self, person: Person, message: Message, control: str, picked: Sequence[str] = ()) -> Tap:
        data: Json = {"custom_id": control, "component_type": 2}
        data |= {"component_type": 3, "values": picked} if picked else {}
        if str(payloads.NEWCOMER.id) in picked:
            data |= {"component_type": 5, "resolved": payloads.resolved_newcomer()}
        name = ":".join((control, *picked))
        return await self._interact(payloads.COMPONENT, person, message.channel, name, data, message)

    async def submit(
        self, person: Person, channel: int, form: str, fields: Sequence[Json], on: Message | None
    ) -> Tap:
        data: Json = {"custom_id": form, "components": [{"type": 18, "component": each} for each in fields]}
        data |= {"resolved": payloads.resolved_newcomer()}
        return await self._interact(payloads.FORM, person, channel, form, data, on)

    def attach(self, name: str, data: bytes) -> Json:
        number = self.channels.new_id()
        self.api.files[number] = data
        return payloads.attachment(number, name, len(data), self.api.origin)

    async def ping(self) -> float:
        """Seconds for a ping to come back, which the bot's event loop has to get round to."""
        assert self._socket is not None
        self._pong.clear()
        began = perf_counter()
        await self._socket.ping()
        await asyncio.wait_for(self._pong.wait(), 30)
        return perf_counter() - began

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            return await (self._gateway(request) if request.path == "/gateway" else self.api.handle(request))
        except ConnectionError:  # the bot was killed in the middle of a request
            return web.Response(status=400)

    async def _interact(
        self, kind: int, person: Person, channel: int, name: str, data: Json, on: Message | None = None
    ) -> Tap:
        number = self.channels.new_id()
        event = payloads.interaction(
            number, kind, person, channel, data, self.channels.last_message.get(channel)
        )
        event |= {"message": payloads.message(on, self.api.origin)} if on else {}
        encoded = msgspec.Raw(msgspec.json.encode(event))
        tap = self.channels.taps[number] = Tap(number, person, channel, name, on)
        repeated = self.repeat_every and len(self.channels.taps) % self.repeat_every == 0
        for _ in range(2 if repeated else 1):
            if self.api.conditions.one_way:
                await asyncio.sleep(self.api.delay(self.api.conditions.one_way))
            await self._dispatch("INTERACTION_CREATE", encoded)
        return tap

    def _echo(self, event: str, message: Message) -> None:
        """A bot that listens for messages hears its own, and pays for reading them."""
        if self._intents & GUILD_MESSAGES and self.connected.is_set():
            heard = payloads.message(message, self.api.origin)
            heard["guild_id"] = str(payloads.server_of(message.channel))
            self._echoes.add(task := asyncio.create_task(self._dispatch(event, heard)))
            task.add_done_callback(self._echoes.discard)

    async def _dispatch(self, event: str, data: object) -> None:
        await self._send({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def _send(self, frame: Json) -> None:
        if self._socket is not None:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)

    async def _gateway(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = self._socket = web.WebSocketResponse(autoping=False, compress=False)
        await socket.prepare(request)
        await self._send({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.PONG:
                self._pong.set()
            elif frame.type is WSMsgType.TEXT:
                await self._hear(frame.json())
        if self._socket is socket:
            self._socket = None
            self.connected.clear()
        return socket

    async def _hear(self, frame: Json) -> None:
        op = frame["op"]
        if op == HEARTBEAT:
            await self._send({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY and self._socket and self.api.identifies >= payloads.IDENTIFIES_A_DAY:
            self.channels.violations["so many identifies that the token is reset"] += 1
            await self._socket.close(code=AUTHENTICATION_FAILED)
        elif op in (IDENTIFY, RESUME):
            self.api.identifies += op == IDENTIFY
            self._intents = frame["d"].get("intents", self._intents)
            ready = payloads.ready(gateway_url(self.api.origin))
            ready["guilds"] = [{"id": str(each), "unavailable": True} for each in self.servers]
            await (self._dispatch("READY", ready) if op == IDENTIFY else self._dispatch("RESUMED", {}))
            for server in self.servers if op == IDENTIFY else ():
                await self._dispatch("GUILD_CREATE", payloads.server(server))
            self.connected.set()


@contextlib.asynccontextmanager
async def listening(
    conditions: Conditions = INSTANT, seed: int = 1, tls: ssl.SSLContext | None = None
) -> AsyncIterator[Stub]:
    stub = Stub(conditions, seed)
    runner = web.ServerRunner(web.Server(stub.handle, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0, ssl_context=tls, backlog=4096).start()
        stub.api.origin = f"{'https' if tls else 'http'}://{LOOPBACK}:{runner.addresses[0][1]}"
        yield stub
    finally:
        await runner.cleanup()


async def answered(tap: Tap, seconds: float = 30) -> Tap:
    """Waits for the answer, or until it is plain that none will come."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await tap.done.wait()
    return tap
