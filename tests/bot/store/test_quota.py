import pytest
from sqlalchemy import func, select

from bot.store import quota
from bot.store.schema import entries, races
from engine.errors import Refusal
from tests.support.stored import add_race


async def test_a_full_server_opens_no_race_and_another_still_can(database, monkeypatch):
    await add_race(database, 1)
    monkeypatch.setattr(quota, "MEGABYTES_A_SERVER", 0.0002)
    with pytest.raises(Refusal, match="the most that I store"):
        await add_race(database, 2)
    await add_race(database, 3, guild_id=2)


async def test_a_races_row_counts_the_bytes_of_its_log(room):
    await room.open(room.wren, room.moss, goal=40, pace="manual")
    await room.finish()
    rows = room.bot.services.database.rows
    assert await rows(select(races.c.log_bytes)) == await rows(select(func.sum(func.length(entries.c.body))))
