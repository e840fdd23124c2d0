import zlib

import pytest
from sqlalchemy import func, select

from bot.records.race import NOBODY
from bot.store import quota
from bot.store.cups import CupStore
from bot.store.errors import Conflict
from bot.store.operations.removals import stored_servers
from bot.store.schema import cup_people, cups, races
from bot.table.cups import service
from bot.table.restoring import reseed


async def count(room, table):
    return (await room.services.database.rows(select(func.count()).select_from(table)))[0][0]


async def delete(room, member, command):
    await room.tap(member, "Delete", (await room.slash(member, command)).response)


async def test_deleting_ones_data_takes_id_and_name_out_of_a_cup_which_goes_on(room, cup):
    await cup.open(room.wren, room.gm, room.moss, room.tarn)
    await delete(room, room.tarn, "data delete-mine")
    await cup.tap(room.gm, "Start the cup")
    await room.tap(room.gm, "Start")
    await room.slash(room.gm, "gm end")
    results = (await cup.now()).results
    for member in (room.wren, room.gm):
        await delete(room, member, "data delete-mine")
    [(body,)] = await room.services.database.rows(select(cups.c.body))
    for trace in ("Wren", "Tarn", "Gamemaster", room.wren.id, room.tarn.id, room.gm.id):
        assert str(trace).encode() not in zlib.decompress(body)
    assert await room.services.database.rows(select(cup_people.c.user_id)) == [(room.moss.id,)]
    assert (await cup.now()).results == results
    await cup.tap(room.moderator, "Next race")
    race = await room.race()
    assert (race.gm, list(race.seats.values()), race.over) == (NOBODY, [room.moss.id], False)


async def test_deleting_a_servers_data_deletes_its_cups_and_none_opens_another_race(room, cup):
    await cup.open(room.wren, room.moss)
    await cup.tap(room.gm, "Start the cup")
    await delete(room, room.moderator, "data delete-server")
    await room.restart(downtime=8 * 24 * 60 * 60)
    assert [await count(room, table) for table in (cups, cup_people, races)] == [0, 0, 0]
    assert "no longer here" in room.said(await cup.tap(room.tarn, "Enter"))


async def test_a_server_with_only_a_cup_is_known_to_the_purge_and_counts_towards_its_limits(
    room, cup, monkeypatch
):
    await cup.open()
    assert await stored_servers(room.services.database) == [room.guild.id]
    room.channel = room.guild.create_text_channel("other")
    monkeypatch.setattr(service, "MOST_CUPS", 1)
    assert "which is the limit" in room.said(await room.slash(room.gm, "cup new"))
    monkeypatch.setattr(quota, "MEGABYTES_A_SERVER", 0.0001)
    assert "the most that I store" in room.said(await room.slash(room.gm, "race new"))


async def test_a_cup_whose_channel_is_deleted_ends(room, cup):
    await cup.open(room.wren, room.moss)
    await cup.tap(room.gm, "Start the cup")
    room.env.backend.delete_channel(room.channel.id)
    for _ in range(2):
        await room.restart(downtime=8 * 24 * 60 * 60)
    assert (await cup.now()).hosted.champions == ()


async def test_a_restored_cup_gets_a_fresh_seed_and_a_stale_save_is_refused(room, cup):
    await cup.open(room.wren, kind="knockout")
    before, store = (await cup.now()).hosted, CupStore(room.services.database)
    await reseed(room.services.database)
    after = await store.load(cup.id)
    assert after.seed != before.seed
    assert (after.retired_seeds, after.cup) == ((before.seed,), before.cup)
    with pytest.raises(Conflict):
        await store.save(before, after)
