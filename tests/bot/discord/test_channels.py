"""Races wherever a group plays, and where the bot lacks a permission."""

import discord
import pytest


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
    await room.wait(24 * 3600)
    assert "round 3" in room.text()
    await room.finish()
    assert "🏆 Victory for" in room.text()


async def test_in_an_archived_thread_the_board_is_posted_anew_which_reopens_it(room):
    await move_to_thread(room)
    await room.open(room.wren, room.moss, pace="post")
    archived = room.board
    room.env.inject_error("PATCH", f"/channels/*/messages/{archived.id}", status=400, code=50083, times=None)
    await room.wait(12 * 3600)
    assert room.board.id != archived.id
    assert "Waiting for Wren and Moss" in room.text()


async def test_in_a_locked_thread_the_next_person_is_told_why_the_board_fell_behind(room):
    await move_to_thread(room)
    await room.open(room.wren, room.moss, pace="post")
    room.env.inject_error("*", "/channels/*", status=403, code=160005, times=None)
    await room.wait(24 * 3600)
    answer = await room.slash(room.wren, "race pass")
    assert "because this thread is locked" in room.text(answer.followups[0])
    await room.slash(room.wren, "race board")
    assert "round 3" in room.text()


async def test_a_missing_permission_is_named_before_a_race_opens(room):
    await deny(room, send_messages=False)
    assert "I lack the Send Messages permission" in room.said(await room.slash(room.gm, "race new"))


async def test_a_permission_lost_mid_race_is_named_and_the_board_carries_on_in_place(room):
    await room.open(room.wren, room.moss, pace="post")
    await deny(room, send_messages=False)
    await room.wait(24 * 3600)
    assert "round 3" in room.text()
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
    await room.wait(23 * 3600)
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await room.wait(3600)
    assert "round 3" in room.text()
    assert not room.files(room.board)
