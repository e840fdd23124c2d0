"""The database or the gateway fails in the middle of a race, and comes back."""

import logging
from contextlib import asynccontextmanager

from sqlalchemy import text

from bot.discord.outages import LOOK_AGAIN_SECONDS
from bot.records.notes import TimedOut
from bot.store import database as databases
from bot.store.errors import Uncertain
from tests.support.stored import contents, opened

MINUTE = 60


@asynccontextmanager
async def locked(room, caplog):
    """Another program holds the database, so that reads work and writes do not."""
    async with opened(room.settings.database_url) as other, other.transaction(long=True) as holder:
        await holder.execute(
            text("BEGIN IMMEDIATE" if other.file else "LOCK races, key_values IN EXCLUSIVE MODE")
        )
        yield
    assert any(record.levelno == logging.ERROR for record in caplog.records)
    caplog.clear()


async def gateway(room, event, shard):
    with room.env._bot_scope():  # so that the timers that it sets follow simcord's clock
        room.bot.dispatch(event, shard)
    await room.env.settle()


async def timeouts(room):
    log = await room.services.store.log((await room.race()).id)
    return sum(isinstance(event, TimedOut) for entry in log for event in entry.events)


async def wait(room, seconds):
    for _ in range(0, seconds, 10):
        await room.wait(10)


async def assert_a_fresh_clock_runs(room):
    await wait(room, 100)
    assert await timeouts(room) == 0
    await wait(room, 100)
    assert await timeouts(room) == 1


async def test_a_click_on_a_locked_database_is_refused_truly_and_works_afterwards(room, caplog):
    await room.open(room.wren, room.moss)
    before = await contents(room.bot.services.database)
    async with locked(room, caplog):
        assert "that did not count" in room.said(await room.take_turn("pass"))
    assert await contents(room.bot.services.database) == before
    await room.wait(LOOK_AGAIN_SECONDS)
    await room.finish()


async def test_a_player_whom_the_database_kept_out_gets_their_time_again(room, caplog):
    await room.open(room.wren, room.moss)
    await room.wait(110)
    async with locked(room, caplog):
        await room.take_turn("pass")
        await room.wait(1)
    await assert_a_fresh_clock_runs(room)


async def test_a_deadline_that_meets_a_locked_database_is_not_lost(room, caplog):
    await room.open(room.wren, room.moss)
    await room.wait(119)
    async with locked(room, caplog):
        await room.wait(2)
    await assert_a_fresh_clock_runs(room)


async def test_a_commit_of_unknown_fate_is_not_denied_and_is_shown_and_timed_if_it_landed(
    room, monkeypatch, caplog
):
    await room.open(room.wren, room.moss)
    [(first, _)] = await room.awaited()
    await room.slash(room.gm, "gm pause")
    await room.wait(20 * MINUTE)
    paused, commit = room.text(), databases.Database.write

    async def lose_the_answer(database, statements):
        monkeypatch.setattr(databases.Database, "write", commit)
        await commit(database, statements)
        database.on_failure()
        raise Uncertain("the connection was lost")

    monkeypatch.setattr(databases.Database, "write", lose_the_answer)
    said = room.said(await room.slash(room.gm, "gm resume"))
    assert "can't tell whether it counted" in said
    caplog.clear()
    await room.wait(1)
    assert room.text() != paused
    await wait(room, 70)
    assert room.pinged() == [[first.id]]


async def test_nobody_runs_out_of_time_while_the_gateway_is_down(room):
    await room.open(room.wren, room.moss)
    await room.wait(110)
    await gateway(room, "shard_disconnect", 0)
    await wait(room, 20)  # too short for the bell to count as late
    assert await timeouts(room) == 0
    await gateway(room, "shard_resumed", 0)
    await assert_a_fresh_clock_runs(room)


async def test_while_one_shard_of_two_is_down_turns_go_on_and_nobody_runs_out_of_time(room):
    room.bot.shard_ids = (0, 1)
    await gateway(room, "shard_connect", 0)
    await room.open(room.wren, start=False)
    await room.tap(room.gm, "Add rival")
    await room.tap(room.gm, "Start")
    await room.play_until(lambda race: race.game.round == 2 and race.wait)
    await wait(room, 3 * MINUTE)
    assert await timeouts(room) == 0
    await gateway(room, "shard_connect", 1)
    await wait(room, 4 * MINUTE)
    assert await timeouts(room) > 0
