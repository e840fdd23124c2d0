import discord
import pytest

from bot.table.cups.opener import Opener
from engine import games
from engine.cups.state import Heat


@pytest.fixture(autouse=True)
def short_courses(monkeypatch):
    """Races of a few rounds, with nothing to fit, keep these tests quick."""
    course = games.rules_for("footrace").read({"goal": 50})
    monkeypatch.setattr("bot.commands.cups.opening.default_courses", lambda count: [course] * count)


async def knockout(room, cup, *players, npcs):
    await cup.open(*players, npcs=npcs, kind="knockout")
    await cup.tap(room.gm, "Start the cup")
    return await cup.now()


async def wait_for(room, cup, reached):
    for _ in range(60):
        if reached(now := await cup.now()):
            return now
        await room.wait(60)
    raise AssertionError(f"the cup did not get there:\n{cup.text}")


async def lock(room, thread):
    with room.env.time_context():
        await room.bot.http.edit_channel(thread, locked=True)


async def test_a_knockout_of_20_ends_with_a_champion_though_one_thread_is_deleted_and_one_locked(room, cup):
    people = [room.member(f"Runner {n}") for n in range(20)]
    now = await knockout(room, cup, *people, npcs=0)
    first = [now.races[Heat(0, number)] for number in range(3)]
    assert sorted(len(race.seats) for race in first) == [6, 7, 7]
    assert sorted(map(sorted, room.pinged())) == sorted(sorted(race.seats.values()) for race in first)
    assert all(f"<#{race.channel_id}>" in cup.text for race in first)
    assert f"<#{first[2].channel_id}>" in room.said(
        await cup.tap(next(each for each in people if first[2].runners_of(each.id)), "Where am I?")
    )

    await room.wait(60)
    room.env.backend.delete_channel(first[0].channel_id)
    await lock(room, first[1].channel_id)
    now = await wait_for(room, cup, lambda now: Heat(1) in now.races)
    for number, lost in enumerate(first[:2]):
        again = now.races[Heat(0, number)]
        assert again.channel_id != lost.channel_id
        assert set(again.seats.values()) == set(lost.seats.values())
    assert now.races[Heat(0, 2)].id == first[2].id
    through = {each for n in range(3) for each, place in now.results[Heat(0, n)].places.items() if place <= 2}
    assert set(now.cup.rounds[1][0]) == through

    with cup.inside(first[2]):
        assert "next round has been drawn" in room.said(await room.slash(room.gm, "gm undo"))
    assert not any(each["custom_id"].startswith("cup-race") for each in room.controls(await cup.panel()))

    now = await wait_for(room, cup, lambda now: now.champions)
    assert all(now.results[Heat(1)].places[each] == 1 for each in now.champions)
    assert now.hosted.seed.secret in room.said(await cup.tap(room.wren, "Rules"))


@pytest.mark.parametrize("lacking", ["Create Public Threads", "Send Messages in Threads"])
async def test_without_threads_the_heats_run_one_after_another_and_the_cup_says_why(room, cup, lacking):
    denied = discord.PermissionOverwrite(**{lacking.lower().replace(" ", "_"): False})
    room.channel = room.guild.create_text_channel("plain", overwrites={room.guild.default_role: denied})
    now = await knockout(room, cup, npcs=11)
    assert [race.channel_id for race in now.live.values()] == [room.channel.id]
    assert f"one after another in this channel, as I lack the {lacking} permission" in cup.text
    assert now.hosted.seed.secret not in room.said(await cup.tap(room.wren, "Rules"))
    assert len((await wait_for(room, cup, lambda now: now.champions)).results) == 3


@pytest.mark.parametrize("step", ["before the booking", "before the race"])
async def test_a_crash_while_heats_are_being_opened_opens_none_twice(room, cup, monkeypatch, caplog, step):
    holder, name = (Opener, "_race_id") if step == "before the booking" else (type(room.table), "create")
    real, calls = getattr(holder, name), []

    async def fail_second(*args, **options):
        calls.append(name)
        if len(calls) == 2:
            raise OSError("the process died here")
        return await real(*args, **options)

    monkeypatch.setattr(holder, name, fail_second)
    assert len((await knockout(room, cup, room.wren, npcs=16)).live) == 1
    caplog.clear()
    await room.restart()
    races = await room.services.store.live_in_guild(room.guild.id)
    assert sorted(race.channel_id for race in races) == sorted(thread.id for thread in room.channel.threads)
    assert len(races) == len((await cup.now()).live) == 3
    assert room.pinged() == [[room.wren.id]]


async def test_heats_beyond_a_servers_limit_on_races_wait_for_room(room, cup):
    room.settings = room.settings.model_copy(update={"races_per_server": 2})
    await room.restart()
    assert len((await knockout(room, cup, npcs=17)).live) == 2
    assert "already has 2 races going" in cup.text
    await wait_for(room, cup, lambda now: len(now.results) == 3)


async def test_whoever_withdraws_is_asked_first_and_is_left_out_of_the_next_draw(room, cup):
    await knockout(room, cup, room.wren, npcs=10)
    await room.wait(60)
    await room.tap(room.wren, "Withdraw", (await cup.tap(room.wren, "Withdraw")).response)
    now = await wait_for(room, cup, lambda now: Heat(1) in now.races)
    assert now.hosted.entrant_of(room.wren.id) not in now.cup.rounds[1][0]
    assert now.races[Heat(1)].active_at - now.races[Heat(0)].active_at < 6 * 60, "nobody waited for them"


async def test_a_heat_takes_no_runner_from_another_and_its_thread_no_second_cup(room, cup):
    now = await knockout(room, cup, room.wren, npcs=10)
    with cup.inside(next(race for race in now.live.values() if not race.seats)):
        assert "two heats at once" in room.said(await room.slash(room.gm, "gm add", player=room.wren))
        assert "Moss is in" in room.said(await room.slash(room.gm, "gm add", player=room.moss))
        assert "a heat of another cup" in room.said(await room.slash(room.moss, "cup new"))


async def test_a_full_lobby_becomes_a_knockout_with_its_runners_entered(room, cup):
    await room.open(room.wren, start=False, goal=70)
    await room.slash(room.gm, "gm npc", count=23)
    await room.tap(room.gm, "Make it a knockout")
    assert (await room.race()).over
    await cup.tap(room.moss, "Enter")
    assert "25 entrants" in cup.text
