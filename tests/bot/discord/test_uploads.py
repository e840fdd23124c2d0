import json
from functools import partial

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.discord.payloads import Body, multipart
from bot.discord.uploads import Upload

MESSAGE = {"content": 'Ærin says "go" 🏁\r\n--'}
FILES = {"track.png": bytes(range(256)) + b"\r\n--\r\n", "race.txt": b""}


async def test_a_server_reads_the_same_form_as_from_aiohttps_own_writer(monkeypatch):
    async def echo(request):
        read = [
            [part.name, part.filename, (await part.read()).hex()] async for part in await request.multipart()
        ]
        return web.Response(body=json.dumps(read), headers={"Content-Type": "application/json"})

    app = web.Application()
    app.router.add_post("/form", echo)
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        monkeypatch.setattr(Route, "BASE", str(server.make_url("")))
        send = partial(AsyncWebhookAdapter().request, Route("POST", "/form"))
        usual = await send(session, multipart=multipart(Body(MESSAGE, FILES)))
        ours = await send(Upload(session, FILES), payload=MESSAGE)
    assert ours == usual
    assert json.loads(bytes.fromhex(ours[0][2])) == MESSAGE
    assert {name: bytes.fromhex(data) for _, name, data in ours[1:]} == FILES
