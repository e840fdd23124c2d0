import itertools
import logging

import pytest

from bot.runtime.settings import sqlite_url
from tests.support import postgres
from tests.support.room import open_room, settings_for


@pytest.fixture
def database_url(request, tmp_path):
    """A new, empty database: on the server that TEST_POSTGRES_URL names, or else in SQLite."""
    if postgres.SERVER:
        return request.getfixturevalue("postgres_url")
    return sqlite_url(tmp_path / "homestretch.sqlite3")


@pytest.fixture
def postgres_url():
    with postgres.new_database() as url:
        yield url


@pytest.fixture
def settings(database_url):
    return settings_for(database_url)


@pytest.fixture
def fixed_seeds(monkeypatch):
    """Each new seed differs from the last, and every run of a test has the same ones."""
    numbers = itertools.count(1)
    monkeypatch.setattr("bot.table.undo.token_hex", lambda size: f"{next(numbers):0{2 * size}x}")


@pytest.fixture
async def room(settings, fixed_seeds, caplog):
    """Afterwards, checks every payload that was sent, and that no error was logged and left in `caplog`."""
    async with open_room(settings) as room:
        yield room
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors] == []
