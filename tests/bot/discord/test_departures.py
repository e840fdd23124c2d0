"""A channel is deleted, or the bot is removed from a server."""

import discord
import pytest

from bot.store.points import net_of
from tests.support.stored import contents

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def few_timers(monkeypatch):
    monkeypatch.setattr("bot.table.timers.LONGEST_SLEEP", 100 * DAY)
    monkeypatch.setattr("bot.discord.departures.LOOK_AGAIN_SECONDS", 5 * DAY)


async def offline(room, meanwhile):
    old = room.bot
    await room.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True), shard_count=1))
    await old.release()
    meanwhile()
    await room.restart()


async def online(room, meanwhile):
    meanwhile()
    await room.env.settle()


WHETHER_ONLINE = pytest.mark.parametrize("happen", [online, offline])


async def in_thread(room):
    thread = room.env.backend.create_thread(room.channel.id, "Heat", room.gm.id)
    await room.env.settle()
    room.channel = next(each for each in room.channel.threads if each.id == thread.id)


async def race_with_a_bet(room):
    await room.open(room.wren, room.moss, bets=True, pace="manual")
    await room.slash(room.spectator, "race bet", on="Wren", stake=100)
    assert await net_of(room.bot.services.database, room.guild.id, room.spectator.id) == -100


@WHETHER_ONLINE
@pytest.mark.parametrize("deleted", ["channel", "thread", "thread's parent"])
async def test_deleting_its_channel_ends_a_race_refunds_its_stakes_and_frees_its_slot(room, happen, deleted):
    parent, elsewhere = room.channel, room.guild.create_text_channel("elsewhere")
    room.channel = elsewhere
    await room.open(start=False)
    room.channel = parent
    if deleted != "channel":
        await in_thread(room)
    await race_with_a_bet(room)

    def delete():
        if deleted == "thread's parent":  # Discord deletes the thread with it, and says nothing
            del room.env.backend.channels[room.channel.id]
            room.env.backend.get_guild(room.guild.id).thread_ids.remove(room.channel.id)
        room.env.backend.delete_channel(room.channel.id if deleted == "thread" else parent.id)

    await happen(room, delete)
    assert (await room.race()).over
    assert await net_of(room.bot.services.database, room.guild.id, room.spectator.id) == 0
    assert [race.channel_id for race in await room.services.store.live_in_guild(room.guild.id)] == [
        elsewhere.id
    ]
    assert (await room.race()).id not in await room.services.store.unannounced()


@pytest.mark.parametrize("status", [None, 403, 500])
async def test_a_race_in_a_thread_that_is_only_unlisted_carries_on(room, status):
    await in_thread(room)
    await race_with_a_bet(room)
    guild = room.bot.get_guild(room.guild.id)
    guild._remove_thread(guild.get_thread(room.channel.id))  # as when it is archived
    if status:
        room.env.inject_error("GET", "/channels/*", status=status, code=50001, times=None)
    await room.wait(5 * DAY)
    assert any(each.path == f"/channels/{room.channel.id}" for each in room.env.http_requests)
    assert not (await room.race()).over


async def stored(room):
    held = await contents(room.bot.services.database)
    return {table for table, rows in held.items() if rows} - {"key_values"}


@WHETHER_ONLINE
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(room, happen):
    await race_with_a_bet(room)
    await room.slash(room.gm, "course save", name="Lane")
    await room.wait(DAY)
    await happen(room, lambda: room.env.backend.remove_guild(room.guild.id))
    await room.wait(29 * DAY)
    assert await stored(room) >= {"races", "entries", "courses", "stakes"}
    await room.restart()
    await room.wait(5 * DAY)
    assert await stored(room) == set()


@WHETHER_ONLINE
async def test_adding_the_bot_again_keeps_it(room, happen, monkeypatch):
    monkeypatch.setattr(room.env.backend, "reserve_id", int)  # simcord would not reuse the id
    await race_with_a_bet(room)
    await online(room, lambda: room.env.backend.remove_guild(room.guild.id))
    await room.wait(20 * DAY)
    await happen(room, lambda: room.env.create_guild(id=room.guild.id))
    assert "removals" not in await stored(room)
    await room.wait(40 * DAY)
    assert "races" in await stored(room)


async def test_an_outage_is_no_removal(room):
    await race_with_a_bet(room)
    await online(
        room, lambda: room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id), "unavailable": True})
    )
    assert room.bot.get_guild(room.guild.id).unavailable
    await room.wait(40 * DAY)
    assert not (await room.race()).over


async def test_a_server_that_a_new_session_does_not_list_has_removed_the_bot(room):
    await race_with_a_bet(room)
    for event in ("shard_disconnect", "shard_connect", "shard_ready"):
        with room.env._bot_scope():
            room.bot.dispatch(event, 0)
        await room.env.settle()
    assert "removals" in await stored(room)


async def test_a_server_on_another_process_is_left_to_it(room):
    await race_with_a_bet(room)
    guild_id = room.guild.id
    room.bot.shard_count = next(count for count in range(2, 100) if (guild_id >> 22) % count)
    await online(room, lambda: room.env.backend.remove_guild(guild_id))
    await room.wait(40 * DAY)
    assert "races" in await stored(room)
