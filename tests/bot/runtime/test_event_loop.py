import asyncio
from types import SimpleNamespace

import pytest

from bot.discord.posting.allowance import Allowance
from bot.runtime.workers import Workers
from tests.support.room import settings_for


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("bot.runtime.event_loop.perf_counter", lambda: now[0])
    monkeypatch.setattr("bot.discord.posting.allowance.monotonic", lambda: now[0])
    return now


@pytest.fixture
def workers():
    return Workers(2)


async def busy_after_waits(workers, clock, waits):
    for wait in waits:
        workers.load(1)
        clock[0] += wait
        await asyncio.sleep(0)
    return workers.busy(1)


async def test_optional_work_gives_way_while_the_event_loop_is_behind(workers, clock):
    assert await busy_after_waits(workers, clock, [0.06] * 50)
    assert not await busy_after_waits(workers, clock, [0.001] * 100)


async def test_one_long_pause_is_not_overload(workers, clock):
    assert not await busy_after_waits(workers, clock, [0.001, 2, 0.001])


async def test_strain_is_forgotten_once_nobody_clicks(workers, clock):
    await busy_after_waits(workers, clock, [0.06] * 50)
    await asyncio.sleep(0)
    clock[0] += 10
    assert not workers.busy(1)


async def test_a_crowd_of_requests_is_spread_to_under_fifty_a_second(clock, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    allowance = Allowance()
    for _ in range(200):
        await allowance.take()
    times = [0] * (200 - len(waits)) + waits
    assert all(later - earlier > 1 for earlier, later in zip(times, times[50:], strict=False))
    assert allowance.used_up
    clock[0] += 10
    assert not allowance.used_up


async def test_a_process_with_a_quarter_of_the_shards_makes_a_quarter_of_the_requests(clock, monkeypatch):
    async def sleep(seconds):
        clock[0] += seconds

    monkeypatch.setattr("bot.discord.posting.allowance.asyncio", SimpleNamespace(sleep=sleep))
    settings = settings_for("postgresql://unused", shard_count=8, shard_ids="2-3")
    allowance, began = Allowance(settings.share_of_shards), clock[0]
    for _ in range(350):
        await allowance.take()
    assert clock[0] - began == pytest.approx(40, abs=0.5)
