from sqlalchemy import text

from bot.runtime.settings import sqlite_url
from tests.support.stored import opened

FULL = 2


async def test_both_ways_of_writing_to_sqlite_sync_each_commit(tmp_path):
    async with opened(sqlite_url(tmp_path / "homestretch.sqlite3")) as database:
        assert database._disk.connection().execute("PRAGMA synchronous").fetchone() == (FULL,)
        async with database.transaction() as connection:
            assert await connection.scalar(text("PRAGMA synchronous")) == FULL
