"""Discord's HTTP API, as far as the bot uses it."""

import asyncio
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple
from urllib.parse import unquote

import msgspec
from aiohttp import web
from msgspec.structs import replace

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
        self.identifies = 0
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
        uploads: list[bytes] = []
        if body.startswith(b"--"):  # a form, whose first part is the JSON
            fields = (b"\r\n" + body).split(b"\r\n" + body[: body.index(b"\r\n")])[1:-1]
            body, *uploads = (each.partition(b"\r\n\r\n")[2] for each in fields)
        conditions = self.conditions
        if conditions.one_way:
            await asyncio.sleep(self.delay(conditions.one_way + bool(uploads) * conditions.upload))
        headers = {"Content-Type": "application/json", "Via": "1.1 stub"}
        try:
            status, reply = self._serve(self._route(request.method, parts[1:], body, uploads), headers)
        except Rejected as rejected:
            status, reply = rejected.status, rejected.body
        self.replies[status] += 1
        unwanted = parts[-1] == "callback" and request.query.get("with_response") not in ("1", "true")
        if status == 200 and (reply is None or unwanted):
            del headers["Content-Type"]
            response = web.Response(status=204, headers=headers)
        else:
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
                if route.limit is PER_TOKEN:
                    self._channels.violations["over 5 follow-ups in 2 seconds on one token"] += 1
                return _too_many(bucket.resets_at - now)
        if luck < conditions.failing:
            if luck < conditions.failing / 3:
                route.carry_out()
            return self._random.choice((500, 502, 503)), {"code": 0, "message": "Server error"}
        if luck < conditions.failing + conditions.throttled:
            return _too_many(RETRY_AFTER)
        return 200, route.carry_out()

    def _route(self, method: str, path: list[str], body: bytes, uploads: list[bytes]) -> _Route:
        channels = self._channels

        def written(write: Callable[[Content], payloads.Message]) -> Callable[[], payloads.Json]:
            def carry_out() -> payloads.Json:
                content = replace(msgspec.json.decode(body, type=Content), uploads=uploads)
                return payloads.message(write(content), self.origin)

            return carry_out

        match method, path:
            case "POST", ["interactions", number, _, "callback"]:
                return _Route("callback", lambda: self._callback(channels.taps[int(number)], body, uploads))
            case "POST" | "PATCH", ["webhooks", _, token, *rest]:
                tap = channels.taps[int(token.removeprefix("token"))]
                write = written(lambda content: channels.follow_up(tap, rest[-1] if rest else None, content))
                return _Route("webhook", write, tap.id, PER_TOKEN)
            case "DELETE", ["webhooks", _, token, "messages", message]:
                tap = channels.taps[int(token.removeprefix("token"))]
                delete = partial(channels.delete, tap.channel, channels.reached_by(tap, message))
                return _Route("webhook", delete, tap.id, PER_TOKEN)
            case "POST", ["channels", channel, "messages"]:
                write = written(partial(channels.post, channels.reach(int(channel))))
                return _Route("channel post", write, int(channel), PER_CHANNEL)
            case "PATCH", ["channels", channel, "messages", message]:
                write = written(partial(channels.edit, channels.reach(int(channel)), int(message)))
                return _Route("channel edit", write, int(channel), PER_CHANNEL)
            case "DELETE", ["channels", channel, "messages", message]:
                delete = partial(channels.delete, channels.reach(int(channel)), int(message))
                return _Route("channel delete", delete, int(channel), PER_CHANNEL)
            case "GET", ["channels", channel, "messages", message]:
                found = payloads.message(
                    channels.find(channels.reach(int(channel)), int(message)), self.origin
                )
                return _Route("channel read", lambda: found, int(channel), PER_CHANNEL)
            case "GET", ["channels", channel, "messages"]:
                latest = channels.public(channels.reach(int(channel)))[::-1]
                history = [payloads.message(each, self.origin) for each in latest]
                return _Route("channel read", lambda: history, int(channel), PER_CHANNEL)
            case "GET", ["channels", channel]:
                about = payloads.channel(channels.reach(int(channel)))
                return _Route("channel read", lambda: about, int(channel), PER_CHANNEL)
            case "POST", ["channels", channel, "threads"]:
                opened = partial(self._open_thread, channels.reach(int(channel)), body)
                return _Route("thread", opened, int(channel), PER_CHANNEL)
            case "GET", ["guilds", server, "threads", "active"]:
                return _Route("threads", partial(self._threads_in, int(server)), int(server), PER_CHANNEL)
            case "GET", ["users", "@me"]:
                return _Route("start-up", lambda: payloads.BOT)
            case "GET", ["oauth2", "applications", "@me"]:
                return _Route("start-up", payloads.application)
            case "GET", ["gateway", "bot"]:
                return _Route("start-up", lambda: payloads.gateway(gateway_url(self.origin), self.identifies))
            case "GET" | "PUT", ["applications", _, "commands"]:
                self.commands = msgspec.json.decode(body) if body else self.commands
                return _Route("start-up", lambda: payloads.registered(self.commands))
        channels.violations[f"a route that the stub lacks: {method} /{path[0]}/…/{path[-1]}"] += 1
        raise Rejected(404, 0, f"The stub has no {method} /{'/'.join(path)}")

    def _open_thread(self, channel: int, body: bytes) -> payloads.Json:
        asked = msgspec.json.decode(body)
        if asked.get("type") != payloads.PUBLIC_THREAD:
            self._channels.violations["a thread that is not public"] += 1
        return payloads.channel(self._channels.open_thread(channel, asked["name"]), name=asked["name"])

    def _threads_in(self, server: int) -> payloads.Json:
        threads = self._channels.threads.items()
        own = [
            payloads.channel(each, name=name) for each, name in threads if payloads.server_of(each) == server
        ]
        return {"threads": own, "members": [], "has_more": False}

    def _callback(self, tap: Tap, body: bytes, uploads: list[bytes]) -> payloads.Json:
        callback = msgspec.json.decode(body, type=_Callback)
        message = self._channels.respond(tap, callback.type, replace(callback.data, uploads=uploads))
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
