"""Races wherever a group plays, and where the bot lacks a permission."""

import discord
import pytest

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


async def deny(room, **permissions):
    with room.env.time_context():
        channel = room.bot.get_channel(room.channel.id)
        await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(**permissions))
    await room.env.settle()


async def move_to_thread(room):
    with room.env.time_context():
        await room.bot.get_channel(room.channel.id).create_thread(
            name="Heat", type=discord.ChannelType.public_thread
        )
    await room.env.settle()
    room.channel = room.channel.threads[0]


async def move_to_forum_post(room):
    forum = room.guild.create_forum_channel("tales")
    await room.env.settle()
    with room.env.time_context():
        await room.bot.get_channel(forum.id).create_thread(name="Heat", content="Line up!")
    await room.env.settle()
    room.channel = forum.threads[0]


async def move_to_voice_chat(room):
    room.channel = room.guild.create_voice_channel("tavern")


@pytest.mark.parametrize("move", [move_to_thread, move_to_forum_post, move_to_voice_chat])
async def test_a_race_runs_in_a_thread_a_forum_post_and_voice_chat(room, move):
    await move(room)
    await room.open(room.wren, room.moss, goal=60, pace="post")
    await room.wait(DAY)
    assert "round 3" in room.text()
    await room.finish()
    assert "🏆 Victory for" in room.text()


async def test_in_an_archived_thread_the_board_is_posted_anew_which_reopens_it(room):
    await move_to_thread(room)
    await room.open(room.wren, room.moss, pace="post")
    archived = room.board
    room.env.inject_error("PATCH", f"/channels/*/messages/{archived.id}", status=400, code=50083, times=None)
    await room.wait(12 * HOUR)
    assert room.board.id != archived.id
    assert "Waiting for Wren and Moss" in room.text()


async def change_thread(room, **changes):
    with room.env.time_context():
        await room.bot.http.edit_channel(room.channel.id, **changes)
    await room.env.settle()


async def turns_missed(room):
    return sum(each.missed for each in (await room.race()).attendance.values())


def refuse_everything(room, code):
    """Returns how to undo it."""
    before = list(room.env.backend.faults)
    for path in ("/channels/*", "/webhooks/*"):
        room.env.inject_error("*", path, status=403, code=code, times=None)
    return lambda: setattr(room.env.backend, "faults", before)


async def test_in_a_locked_thread_the_next_person_is_told_why_the_board_fell_behind(room):
    await move_to_thread(room)
    await room.open(room.wren, room.moss, pace="post")
    await room.wait(HOUR)
    room.env.inject_error("*", "/channels/*", status=403, code=160005, times=None)
    await room.slash(room.gm, "gm pause")
    answer = await room.slash(room.gm, "gm resume")
    assert "because this thread is locked" in room.text(answer.followups[0])


@pytest.mark.parametrize("code", [50001, 160005])
@pytest.mark.parametrize("lost_after", [0, 90], ids=["before the reminder", "after it"])
async def test_nobody_runs_out_of_time_while_the_bot_is_shut_out_and_play_goes_on_afterwards(
    room, code, lost_after
):
    await room.open(room.wren, room.moss)
    await room.wait(lost_after)
    let_in = refuse_everything(room, code)
    await room.wait(5 * MINUTE)
    await room.restart()
    await room.wait(5 * MINUTE)
    assert await turns_missed(room) == 0
    let_in()
    await room.wait(110)
    assert await turns_missed(room) == 0
    await room.wait(20 * MINUTE)
    assert room.pinged() and await turns_missed(room)


async def test_a_thread_that_is_unlocked_just_before_the_deadline_gives_the_whole_time_again(room):
    await move_to_thread(room)
    await room.open(room.wren, room.moss)
    await room.wait(70)
    await change_thread(room, locked=True)
    await room.wait(45)
    await change_thread(room, locked=False)
    await room.wait(115)
    assert await turns_missed(room) == 0
    await room.wait(5)
    assert await turns_missed(room)


async def test_no_deadline_passes_in_a_locked_thread_though_the_bot_can_post_there(room):
    await move_to_thread(room)
    await room.open(room.wren, room.moss)
    await change_thread(room, locked=True)
    await room.wait(10 * MINUTE)
    assert await turns_missed(room) == 0


async def test_a_race_does_not_open_in_a_locked_thread(room):
    await move_to_thread(room)
    await change_thread(room, locked=True)
    assert "This thread is locked" in room.said(await room.slash(room.gm, "race new"))


@pytest.mark.parametrize(("pace", "stays_archived"), [("live", False), ("manual", True)])
async def test_an_archived_forum_post_is_reopened_while_a_deadline_runs_in_it(room, pace, stays_archived):
    await move_to_forum_post(room)
    await room.open(room.wren, room.moss, pace=pace)
    await change_thread(room, archived=True)
    assert room.env.backend.channels[room.channel.id].thread_metadata.archived is stays_archived


async def test_no_deadline_passes_in_a_forum_post_that_stays_archived(room):
    await move_to_forum_post(room)
    await room.open(room.wren, room.moss)
    room.env.backend.channels[room.channel.id].thread_metadata.archived = True  # unannounced
    await room.wait(10 * MINUTE)
    assert await turns_missed(room) == 0


async def test_connect_is_named_when_a_voice_channels_chat_lacks_it(room):
    await move_to_voice_chat(room)
    await deny(room, connect=False)
    assert "I lack the Connect permission" in room.said(await room.slash(room.gm, "race new"))


async def test_a_missing_permission_is_named_before_a_race_opens(room):
    await deny(room, send_messages=False)
    assert "I lack the Send Messages permission" in room.said(await room.slash(room.gm, "race new"))


async def test_a_permission_lost_mid_race_is_named_and_the_clock_starts_again_when_it_is_back(room):
    await room.open(room.wren, room.moss, pace="post")
    await deny(room, send_messages=False)
    await room.wait(DAY + HOUR)
    assert await turns_missed(room) == 0
    await deny(room)
    await room.wait(15 * MINUTE)
    assert (await room.race()).wait.deadline > room.env.now().timestamp() + DAY - 20 * MINUTE
    await deny(room, send_messages=False)
    await room.take_turn()
    assert "I lack the Send Messages permission" in room.text()


async def test_without_attach_files_the_board_carries_on_as_text(room):
    await deny(room, attach_files=False)
    await room.open(room.wren, room.moss, goal=60)
    assert "I lack the Attach Files permission" in room.text()
    assert "win " in room.said(await room.slash(room.wren, "race odds"))
    await room.finish()
    assert "Attach Files" in room.said(await room.tap(room.wren, "Export"))
    assert not any(map(room.files, room.messages))


async def test_a_picture_refused_after_a_restart_is_left_out(room):
    await room.open(room.wren, room.moss, pace="post")
    await room.restart()
    await room.wait(23 * HOUR)
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await room.wait(HOUR)
    assert "round 3" in room.text()
    assert not room.files(room.board)
