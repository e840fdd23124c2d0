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


async def test_a_full_log_takes_no_more_changes_but_the_race_plays_out_and_is_measured(room, monkeypatch):
    await room.open(room.wren, room.moss, goal=40, pace="manual")
    monkeypatch.setattr(quota, "ENTRIES_A_RACE", (await room.race()).logged)
    assert "takes no more changes" in room.said(await room.slash(room.gm, "gm pause"))
    await room.finish()
    rows = room.bot.services.database.rows
    assert await rows(select(races.c.log_bytes)) == await rows(select(func.sum(func.length(entries.c.body))))
