import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

from benchmarks.harness import reading, seeding
from benchmarks.harness.audit import Findings, audit, stale_boards
from benchmarks.harness.channels import Rejected
from benchmarks.harness.conditions import INSTANT, Conditions
from benchmarks.harness.host import hosting
from benchmarks.harness.party import Party
from benchmarks.harness.stub import answered

CHANNELS = range(1, 21)


async def boards_catch_up(host):
    for _ in range(900):
        if not stale_boards(host.stored, host.stub.channels):
            return True
        await asyncio.sleep(0.1)
    return False


async def under_way(host, channels):
    races = [seeding.played(seeding.lobby(host.stub.channels.new_id(), n), to_round=2) for n in channels]
    await seeding.install(host, races)
    return {race.id: race.logged for race, _ in races}


async def test_through_429s_and_5xxs_nothing_is_half_applied_and_boards_recover_unaided():
    async with hosting(Conditions(limits=True, throttled=0.2, failing=0.2)) as host:
        seeded = await under_way(host, CHANNELS)
        await host.start()
        host.stub.repeat_every = 5

        async def play(party):
            for _ in range(4):
                await party.tap()

        await asyncio.gather(*(play(Party(host.stub, channel, stored=host.stored)) for channel in CHANNELS))
        host.stub.api.conditions = INSTANT
        assert await boards_catch_up(host)
        taps = host.stub.channels.taps.values()
        assert all(host.stub.api.replies[status] for status in (429, 500, 502, 503))
        assert sum(map(reading.acknowledged, taps)) > len(CHANNELS)
        assert audit(host.stored, taps, seeded) == Findings()


async def test_a_turn_that_was_saved_just_before_a_crash_is_shown_after_the_restart():
    async with hosting() as host:
        await under_way(host, [2])
        await host.start()
        await asyncio.sleep(0.2)
        await host.rest()
        host.stub.api.conditions = replace(INSTANT, throttled=1)
        party = Party(host.stub, 2, stored=host.stored)
        party.early_share = 0
        tap = await party.tap()
        host.kill()
        assert (await answered(tap, 0)).answer is None
        assert stale_boards(host.stored, host.stub.channels)
        host.stub.api.conditions = INSTANT
        await host.start()
        assert await boards_catch_up(host)


async def test_a_click_is_answered_when_its_deferral_took_effect_but_got_a_5xx(monkeypatch):
    async with hosting() as host:
        await under_way(host, [2])
        await host.start()
        await host.rest()
        respond = host.stub.channels.respond

        def respond_and_fail(*args):
            respond(*args)
            raise Rejected(502, 0, "Server error")

        monkeypatch.setattr(host.stub.channels, "respond", respond_and_fail)
        party = Party(host.stub, 2, stored=host.stored)
        with closing(sqlite3.connect(host.database)) as other:
            other.execute("BEGIN IMMEDIATE")  # holds up the save until the bot has deferred
            tapping = asyncio.create_task(party.tap())
            while not any(tap.deferred for tap in host.stub.channels.taps.values()):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        assert reading.acknowledged(await tapping)
