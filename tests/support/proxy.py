"""A proxy on loopback between the bot and the tests' PostgreSQL, which can be made to fail."""

import asyncio
from contextlib import asynccontextmanager, suppress

from sqlalchemy import make_url


class Proxy:
    def __init__(self, url):
        self.server = make_url(url)
        self.url = None
        self.silent = False  # swallows everything, like a network that has gone
        self.lose_answer_to_commit = False  # once
        self._sockets = []

    def cut(self):
        while self._sockets:
            self._sockets.pop().close()

    async def _join(self, from_bot, to_bot):
        from_server, to_server = await asyncio.open_connection(self.server.host, self.server.port)
        self._sockets += (to_bot, to_server)
        await asyncio.gather(self._carry(from_bot, to_server), self._carry(from_server, to_bot))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if self.lose_answer_to_commit and b"C\0\0\0\x0bCOMMIT\0" in data:
                    self.lose_answer_to_commit = False
                    break
                if not self.silent:
                    writer.write(data)
        writer.close()


@asynccontextmanager
async def proxied(url):
    proxy = Proxy(url)
    async with await asyncio.start_server(proxy._join, "127.0.0.1", 0) as server:
        relayed = proxy.server.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
        proxy.url = relayed.update_query_dict({"sslmode": "disable"}).render_as_string(hide_password=False)
        try:
            yield proxy
        finally:
            proxy.cut()
