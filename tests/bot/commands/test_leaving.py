import asyncio
import zlib

import pytest

from bot.cli.verify import check_export
from bot.records.race import NOBODY, Actor
from bot.store import erasure as stored_erasure
from bot.store.database import StoreError
from bot.store.schema import metadata
from bot.table import playing
from engine import games, queries

NAME = "Isolde Quennell"


async def everything_stored(room):
    """Every row of every table, inflated."""
    found = {}
    for table in metadata.sorted_tables:
        rows = await room.bot.services.database.rows(table.select())
        values = (
            zlib.decompress(value).decode() if isinstance(value, bytes) else value
            for row in rows
            for value in row
        )
        found[table.name] = " ".join(map(str, values))
    return found


async def tables_with(room, *traces):
    return {
        name
        for name, text in (await everything_stored(room)).items()
        if any(str(each) in text for each in traces)
    }


async def create(room, member, name=NAME, game="footrace"):
    await room.submit(member, await room.slash(member, "character new", game=game), name=name)


async def forget(room, member):
    asked = await room.slash(member, "data delete-mine")
    assert room.said(await room.tap(member, "Delete", asked.response)) == "Your data is deleted."


async def verified(room):
    return check_export(room.files((await room.slash(room.gm, "race export")).response)["race.json"], None)


async def test_nothing_of_a_player_is_left_in_any_row(room):
    wren = room.wren
    await create(room, wren)
    await room.slash(wren, "race new")
    await room.slash(wren, "gm obstacle", yard=40, name="Tripwire", hidden=True)
    await room.slash(wren, "course save", name="Ambush")
    await room.slash(wren, "gm end")
    await room.slash(room.gm, "cup new")
    await room.tap(wren, "Enter")
    await room.open(room.moss, room.tarn, bets=True)
    await room.slash(wren, "race bet", on="Moss", stake=10)
    await room.slash(room.gm, "gm end")
    await room.open(wren, room.moss, goal=50)
    await room.slash(wren, "race autopilot")
    await room.finish()
    await room.slash(
        wren,
        "character import",
        file=("a.csv", f"Name,Level,Athletics,Endurance,Acrobatics\n{NAME},1,1,1,1".encode()),
    )
    assert await tables_with(room, wren.id) == set(metadata.tables) - {"key_values", "removals"}
    assert await tables_with(room, NAME) == {"characters", "races", "entries", "results", "cups"}
    before, dice = await room.race(), await verified(room)

    await forget(room, wren)

    assert await tables_with(room, wren.id, NAME) == set()
    assert "courses" not in await tables_with(room, "Tripwire")
    assert await verified(room) == dice
    after = await room.race()
    assert [(e.id, e.place) for e in queries.standings(after.game)] == [
        (e.id, e.place) for e in queries.standings(before.game)
    ]
    assert f"<@{room.moss.id}> · " in room.said(await room.slash(room.moss, "race standings"))
    assert "Ambush · a former member" in room.said(await room.slash(room.moss, "course list"))


@pytest.mark.parametrize(("command", "game"), [("race new", "footrace"), ("relay new", "relay")])
async def test_a_live_race_carries_on_undoes_and_verifies_without_them(room, command, game):
    await create(room, room.wren, game=game)
    await room.open(room.wren, room.moss, command=command, pace="manual")
    await room.play_until(lambda race: race.game.round >= 3)

    await forget(room, room.wren)

    assert NAME not in room.text()
    assert room.wren not in [member for member, _ in await room.awaited()]
    await room.finish()
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo", steps=4)).response)
    await room.slash(room.gm, "gm resume")
    await room.finish()
    assert "match the seed" in (await verified(room))[0]
    assert "Former runner" in room.said(await room.slash(room.gm, "race log", page=1))
    assert await tables_with(room, room.wren.id, NAME) == set()


async def test_a_race_that_was_waiting_only_for_them_moves_on(room):
    await room.open(room.wren, pace="manual")
    await room.play_until(lambda race: race.awaited())
    waiting = await room.race()
    await forget(room, room.wren)
    assert (await room.race()).game.round > waiting.game.round


async def test_every_name_that_their_runner_had_goes_even_from_rematches_that_they_were_not_in(room):
    await create(room, room.wren, "First Name")
    await room.open(room.wren, room.moss, start=False)
    await room.submit(room.wren, await room.tap(room.wren, "My numbers"), name=NAME)
    await room.tap(room.gm, "Start")
    await room.slash(room.wren, "race leave")
    for _ in range(2):
        await room.slash(room.gm, "gm end")
        await room.tap(room.gm, "Rematch")
    assert NAME in queries.names((await room.race()).game).values()
    await forget(room, room.wren)
    assert await tables_with(room, room.wren.id, NAME, "First Name") == set()


async def test_a_namesake_and_an_npc_whom_they_coached_keep_their_names(room):
    for member in (room.wren, room.moss):
        await create(room, member, game="relay")
    await room.open(room.wren, command="relay new", start=False)
    await room.tap(room.wren, "Leave")
    await room.tap(room.moss, "Join")
    await room.slash(room.gm, "gm npc", names="Pike")
    await room.slash(room.wren, "relay coach", runner="Pike")
    first = await room.race()
    await room.slash(room.wren, "race leave")
    await room.slash(room.gm, "gm end")
    await room.tap(room.gm, "Rematch")
    await forget(room, room.wren)
    for race in (await room.services.store.load(first.id), await room.race()):
        assert [member.name for member in games.rules_of(race.game).roster(race.game)] == [NAME, "Pike"]


async def test_a_forgotten_gms_race_passes_to_a_cohost_and_takes_no_more_bets(room):
    await room.open(room.wren, room.moss, bets=True)
    await room.slash(room.gm, "gm cohost", member=room.tarn)
    await forget(room, room.gm)
    race = await room.race()
    assert (race.gm, race.cohosts) == (room.tarn.id, ())
    assert "Betting has closed" in room.said(await room.slash(room.gm, "race bet", on="Wren", stake=5))

    await forget(room, room.tarn)
    assert (await room.race()).gm == NOBODY
    await room.slash(room.moderator, "gm takeover")
    assert (await room.race()).gm == room.moderator.id
    assert await tables_with(room, room.gm.id, room.tarn.id) == set()


async def test_a_turn_taken_during_the_deletion_is_kept_and_brings_nothing_back(room):
    await create(room, room.wren)
    await room.open(room.wren, room.moss, room.tarn, pace="manual")
    race = await room.play_until(lambda race: race.awaited())
    moss = Actor(room.moss.id, room.guild.id, request=1)
    await asyncio.gather(
        room.services.eraser.forget_person(room.wren.id),
        room.table.change(race.id, moss, lambda draft: playing.set_autopilot(draft, True)),
    )
    await room.tap(room.tarn, "Pass")
    assert (await room.race()).attendance_of(room.moss.id).autopilot
    assert await tables_with(room, room.wren.id, NAME) == set()


async def test_a_deletion_that_fails_part_way_says_so_and_a_second_tap_finishes_it(room, monkeypatch):
    async def fail(*_):
        raise StoreError("disk full")

    await create(room, room.wren)
    await room.open(room.wren, room.moss)
    asked = (await room.slash(room.wren, "data delete-mine")).response
    with monkeypatch.context() as patch:
        patch.setattr(stored_erasure, "rewrite_race", fail)
        assert "Tap again to finish" in room.said(await room.tap(room.wren, "Delete", asked))
    await room.tap(room.wren, "Delete", asked)
    assert await tables_with(room, room.wren.id, NAME) == set()


async def test_sqlites_files_keep_no_deleted_bytes(room):
    file = room.bot.services.database.file
    if not file:
        pytest.skip("only SQLite has files to read")

    def on_disk():
        return b"".join(each.read_bytes() for each in file.parent.glob(f"{file.name}*"))

    await create(room, room.wren)
    await room.open(room.wren, room.moss, goal=30)
    await room.finish()
    traces = NAME.encode(), room.wren.id.to_bytes(8, "big")
    assert all(trace in on_disk() for trace in traces)
    await forget(room, room.wren)
    assert not any(trace in on_disk() for trace in traces)


async def test_nothing_is_deleted_until_it_is_confirmed(room):
    await create(room, room.moderator)
    await room.open(room.moderator)
    before = await everything_stored(room)
    for command in ("data delete-mine", "data delete-server"):
        asked = await room.slash(room.moderator, command)
        assert room.said(await room.tap(room.moderator, "Keep it", asked.response)) == "Nothing was deleted."
    assert await everything_stored(room) == before


async def test_a_manager_deletes_the_servers_data_and_no_other(room, monkeypatch):
    monkeypatch.setattr(stored_erasure, "RACES_IN_A_BATCH", 1)
    home = room.guild, room.channel
    room.guild = room.env.create_guild()
    room.channel = room.guild.create_text_channel("elsewhere")
    await room.slash(stranger := room.member("Stranger"), "race new")
    await room.slash(stranger, "course save", name="Theirs")
    room.guild, room.channel = home
    await create(room, room.wren)
    before = await everything_stored(room)

    await room.open(room.wren, room.moss, goal=50, bets=True)
    await room.slash(room.spectator, "race bet", on="Moss", stake=10)
    await room.slash(room.gm, "course save", name="Dash")
    await room.finish()
    await room.open(room.wren, room.moss)
    asked = await room.slash(room.moderator, "data delete-server")
    await room.restart()
    await room.tap(room.wren, "Log")
    await room.tap(room.moderator, "Delete", asked.response)

    assert "no longer here" in room.said(await room.tap(room.wren, "Log"))
    await room.wait(300)
    assert await everything_stored(room) == before


async def test_only_a_member_who_still_has_manage_server_deletes_its_data(room):
    await room.open(room.wren)
    for member in (room.gm, room.wren, room.spectator):
        assert "Manage Server" in room.said(await room.slash(member, "data delete-server"))
    asked = await room.slash(room.moderator, "data delete-server")
    room.env.backend.get_member(room.guild.id, room.moderator.id).role_ids.clear()
    assert "Manage Server" in room.said(await room.tap(room.moderator, "Delete", asked.response))
    assert await room.race()
