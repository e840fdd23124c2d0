"""Two real bots on one PostgreSQL, each with its own gateway to the same channels."""

import asyncio
import time
from collections import Counter

import pytest
from msgspec.structs import replace
from sqlalchemy import make_url, text

from benchmarks.harness import payloads, reading
from benchmarks.harness.channels import Channels
from benchmarks.harness.host import hosting
from benchmarks.harness.party import Party, people_in
from bot.records.notes import TimedOut
from bot.store.races import RaceStore
from tests.support.hosted import CHANNEL, answer_to, until
from tests.support.stored import opened

WAITING_TO_SAVE = """
    SELECT DISTINCT application_name FROM pg_stat_activity
    WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE 'UPDATE races%snapshot%'
"""


@pytest.fixture
async def hosts(postgres_url):
    async with hosting() as first, hosting() as second:
        channels = Channels()
        for number, host in enumerate((first, second)):
            named = make_url(postgres_url).update_query_dict({"application_name": f"bot{number}"})
            host.settings["DATABASE_URL"] = named.render_as_string(hide_password=False)
            host.stub.channels = host.stub.api._channels = channels
        yield first, second


async def start(hosts):
    await asyncio.gather(*(host.start() for host in hosts))  # on an empty database, so both migrate


async def started_race(stub):
    party = Party(stub, CHANNEL)
    party.wants_rival = False
    opening = await party.tap()
    while (await party.tap()).control.partition(":")[0] != "start":
        pass
    return opening.id


async def copies_about_to_time_out(store, race_id, guilds):
    """Races that neither process has in memory, all with one deadline a moment from now."""
    race, soon = await store.load(race_id), time.time() + 4
    wait = replace(race.wait, since=soon, deadline=soon, reminded=True)
    log = await store.log(race_id)
    for guild in guilds:
        await store.create(
            replace(race, id=guild, guild_id=guild, channel_id=guild, wait=wait, wake_at=soon), log
        )


async def fired(store, race_ids):
    logs = {race_id: await store.log(race_id) for race_id in race_ids}
    return Counter(
        n for n, log in logs.items() for entry in log for e in entry.events if isinstance(e, TimedOut)
    )


async def all_fired(store, race_ids):
    return len(await fired(store, race_ids)) == len(race_ids)


async def look_at_the_deadlines(*hosts):
    for host in hosts:
        await host.stub._dispatch("RESUMED", {})


async def test_when_both_own_a_server_no_click_is_applied_twice_or_lost(hosts, postgres_url):
    await start(hosts)
    first, second = (host.stub for host in hosts)
    race_id = await started_race(first)
    await hosts[0].rest()
    board = first.channels.board(CHANNEL)
    page = reading.read(board.components)
    # An early choice can be made again and again, and each one applied moves the race's version by one.
    control = page.named("choose")[0].id

    async def to_both(*event, deliver=first._dispatch):
        await asyncio.gather(deliver(*event), second._dispatch(*event))

    async with opened(postgres_url) as database:
        store = RaceStore(database)
        before = await store.load(race_id)
        awaited = {before.seats[decision.runner] for decision in before.awaited()}
        player = next(each for each in people_in(CHANNEL)[1:] if each.id not in awaited)
        taps = []
        for _ in range(15):  # two clicks at once, one to each
            taps += [await stub.click(player, board, control) for stub in (first, second)]
            assert "counted" in [await answer_to(tap) for tap in taps[-2:]]
        assert all(reading.acknowledged(tap) or b"Try again" in tap.answer.components for tap in taps)
        first._dispatch = to_both
        for _ in range(15):  # one click, to both
            taps.append(await first.click(player, board, control))
            assert await answer_to(taps[-1]) == "counted"
        for host in hosts:
            await host.rest()
        after = await store.load(race_id)
    assert after.version - before.version == sum(map(reading.acknowledged, taps))
    assert after.requests[-15:] == tuple(tap.id for tap in taps[-15:])
    assert not any(host.errors() for host in hosts)


async def test_when_both_own_a_server_no_deadline_fires_twice(hosts, postgres_url):
    await start(hosts)
    guilds = [number << 22 for number in range(1, 21)]
    async with opened(postgres_url) as database:
        store = RaceStore(database)
        await copies_about_to_time_out(store, await started_race(hosts[0].stub), guilds)
        await look_at_the_deadlines(*hosts)

        async def both_are_saving():
            return len(await database.rows(text(WAITING_TO_SAVE))) == 2

        async with database.transaction(long=True) as holder:  # until each has decided to fire
            await holder.execute(text("SELECT id FROM races FOR UPDATE"))
            await until(both_are_saving)

        await until(lambda: all_fired(store, guilds))
        for host in hosts:
            await host.rest()
        assert await fired(store, guilds) == dict.fromkeys(guilds, 1)
    assert not any(host.errors() for host in hosts)


async def test_each_process_fires_only_its_own_shards_deadlines_and_sees_to_the_commands(
    hosts, postgres_url, monkeypatch
):
    ready = payloads.ready
    for shard in (1, 0):
        monkeypatch.setattr(payloads, "ready", lambda url, n=shard: ready(url) | {"shard": [n, 2]})
        hosts[shard].settings |= {"SHARD_COUNT": "2", "SHARD_IDS": str(shard)}
        await hosts[shard].start()
    assert hosts[0].stub.api.commands == hosts[1].stub.api.commands != []  # each has a stub of its own

    guilds = [number << 22 for number in range(1, 9)]
    async with opened(postgres_url) as database:
        store = RaceStore(database)
        await copies_about_to_time_out(store, await started_race(hosts[0].stub), guilds)
        await look_at_the_deadlines(hosts[1])
        await until(lambda: all_fired(store, guilds[::2]))
        await hosts[1].rest()
        assert await fired(store, guilds) == dict.fromkeys(guilds[::2], 1)
        hosts[1].kill()
        await copies_about_to_time_out(store, guilds[1], later := [number << 22 for number in range(11, 19)])
        await look_at_the_deadlines(hosts[0])
        await until(lambda: all_fired(store, later[1::2]))
        await hosts[0].rest()
        assert await fired(store, later) == dict.fromkeys(later[1::2], 1)
