"""Discord's HTTP API, as far as the bot uses it."""

import asyncio
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgspec
from aiohttp import web

from benchmarks.harness import payloads
from benchmarks.harness.channels import Channels, Content, Rejected, Tap
from benchmarks.harness.conditions import GLOBAL, PER_CHANNEL, PER_TOKEN, Bucket, Conditions, Limit

SPREAD = 0.5  # of the logarithm of a delay, which puts the 99th percentile at 3.2 times the median
RETRY_AFTER = 0.3


class _Callback(msgspec.Struct):
    type: int
    data: Content = msgspec.field(default_factory=Content)


class _Route(NamedTuple):
    name: str
    carry_out: Callable[[], Any]
    scope: int = 0
    limit: Limit | None = None


class Api:
    def __init__(self, channels: Channels, conditions: Conditions, seed: int) -> None:
        self.conditions = conditions
        self.origin = ""
        self.files: dict[int, bytes] = {}
        self.commands: list[payloads.Json] = []
        self.requests: Counter[str] = Counter()  # by kind of route
        self.replies: Counter[int] = Counter()  # by status
        self._channels = channels
        self._random = random.Random(seed)
        self._global = Bucket(GLOBAL)
        self._buckets: defaultdict[str, dict[int, Bucket]] = defaultdict(dict)

    def delay(self, median: float) -> float:
        return median and median * self._random.lognormvariate(0, SPREAD)

    async def handle(self, request: web.BaseRequest) -> web.Response:
        body = await request.content.read()
        parts = unquote(request.raw_path.partition("?")[0]).split("/")[1:]
        if parts[0] == "files":
            return web.Response(body=self.files[int(parts[1])])
        uploading = body.startswith(b"--")
        if uploading:  # the JSON is a form's first part, and holds no line break
            start = body.index(b"\r\n\r\n") + 4
            body = body[start : body.index(b"\r\n", start)]
        conditions = self.conditions
        if conditions.one_way:
            await asyncio.sleep(self.delay(conditions.one_way + uploading * conditions.upload))
        headers = {"Content-Type": "application/json", "Via": "1.1 stub"}
        try:
            status, reply = self._serve(self._route(request.method, parts[1:], body), headers)
        except Rejected as rejected:
            status, reply = rejected.status, rejected.body
        self.replies[status] += 1
        response = web.Response(status=status, body=msgspec.json.encode(reply), headers=headers)
        if conditions.one_way:
            await asyncio.sleep(self.delay(conditions.one_way))
        return response

    def _serve(self, route: _Route, headers: dict[str, str]) -> tuple[int, Any]:
        self.requests[route.name] += 1
        if route.name == "start-up":
            return 200, route.carry_out()
        now, conditions, luck = perf_counter(), self.conditions, self._random.random()
        if conditions.limits and route.limit:
            if route.limit is PER_CHANNEL and not self._global.take(now):
                return _too_many(self._global.resets_at - now, everywhere=True)
            bucket = self._buckets[route.name].setdefault(route.scope, Bucket(route.limit))
            allowed = bucket.take(now)
            headers |= bucket.headers(route.name, now)
            if not allowed:
                return _too_many(bucket.resets_at - now)
        if luck < conditions.failing:
            if luck < conditions.failing / 3:
                route.carry_out()
            return self._random.choice((500, 502, 503)), {"code": 0, "message": "Server error"}
        if luck < conditions.failing + conditions.throttled:
            return _too_many(RETRY_AFTER)
        return 200, route.carry_out()

    def _route(self, method: str, path: list[str], body: bytes) -> _Route:
        channels = self._channels

        def written(write: Callable[[Content], payloads.Message]) -> Callable[[], payloads.Json]:
            return lambda: payloads.message(write(msgspec.json.decode(body, type=Content)), self.origin)

        match method, path:
            case "POST", ["interactions", number, _, "callback"]:
                return _Route("callback", lambda: self._callback(channels.taps[int(number)], body))
            case "POST" | "PATCH", ["webhooks", _, token, *rest]:
                tap = channels.taps[int(token.removeprefix("token"))]
                write = written(lambda content: channels.follow_up(tap, rest[-1] if rest else None, content))
                return _Route("webhook", write, tap.id, PER_TOKEN)
            case "POST", ["channels", channel, "messages"]:
                write = written(lambda content: channels.post(int(channel), content))
                return _Route("channel post", write, int(channel), PER_CHANNEL)
            case "PATCH", ["channels", channel, "messages", message]:
                write = written(lambda content: channels.edit(int(channel), int(message), content))
                return _Route("channel edit", write, int(channel), PER_CHANNEL)
            case "GET", ["users", "@me"]:
                return _Route("start-up", lambda: payloads.BOT)
            case "GET", ["oauth2", "applications", "@me"]:
                return _Route("start-up", payloads.application)
            case "GET", ["gateway", "bot"]:
                return _Route("start-up", lambda: payloads.gateway(gateway_url(self.origin)))
            case "PUT", ["applications", _, "commands"]:
                self.commands = msgspec.json.decode(body)
                return _Route("start-up", list)
        raise Rejected(404, 0, f"The stub has no {method} /{'/'.join(path)}")

    def _callback(self, tap: Tap, body: bytes) -> payloads.Json:
        callback = msgspec.json.decode(body, type=_Callback)
        message = self._channels.respond(tap, callback.type, callback.data)
        if message is None:
            return {"interaction": {"id": str(tap.id)}}
        return {
            "interaction": {"id": str(tap.id), "response_message_id": str(message.id)},
            "resource": {"type": callback.type, "message": payloads.message(message, self.origin)},
        }


def gateway_url(origin: str) -> str:
    return f"{origin.replace('http', 'ws')}/gateway"


def _too_many(seconds: float, *, everywhere: bool = False) -> tuple[int, payloads.Json]:
    return 429, {"message": "You are being rate limited.", "retry_after": seconds, "global": everywhere}
