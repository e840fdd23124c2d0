"""One live board, which stays near the foot of the channel and always shows a tap's own result."""

import itertools
import re

import pytest

from bot.board.pictures import draw_track


def own_messages(room):
    return [message for message in room.messages if message.author.bot]


async def test_in_a_quiet_channel_one_board_is_edited_from_the_start_to_the_result(room):
    await room.open(*room.players)
    board = room.board
    await room.tap(room.spectator, "Log")  # a private answer buries nothing
    await room.finish()
    lobby, result = room.messages
    assert result.id == board.id
    assert not room.controls(lobby)


async def test_a_board_that_chat_has_buried_moves_down_and_leaves_the_taps_result_behind(room):
    await room.open(room.wren, room.moss)
    buried = room.board
    await room.spectator.send(room.channel, "Go on!")
    answer = await room.tap(room.wren, "Push")
    assert answer.response.id == buried.id
    assert "Push: d20" in room.text(buried) and not room.controls(buried)
    assert room.messages[-1].id == room.board.id
    assert "Push: d20" in room.text() and room.files(room.board)


@pytest.mark.parametrize("restart", [False, True])
async def test_chat_buries_a_board_even_if_the_bots_own_reminder_came_after_it(room, restart):
    await room.open(room.wren, room.moss)
    buried = room.board
    await room.spectator.send(room.channel, "Go on!")
    await room.wait(60)
    assert room.messages[-1] in room.pings
    if restart:
        await room.restart()
    await room.tap(room.wren, "Push")
    assert room.messages[-1].id == room.board.id != buried.id


async def test_after_a_restart_the_bots_own_pings_and_answers_bury_nothing(room):
    await room.open(room.wren, room.moss)
    board = room.board
    await room.wait(60)
    await room.tap(room.spectator, "Log")
    await room.restart()
    await room.tap(room.wren, "Push")
    assert room.board.id == board.id


@pytest.mark.parametrize("command", ["race new", "relay new"])
async def test_however_much_people_chat_a_race_leaves_three_messages(room, command):
    await room.open(*room.players, command=command, odds=False)
    for turn in itertools.takewhile(lambda _: "Rematch" not in room.labels(), range(400)):
        if turn % 4 == 0:
            await room.spectator.send(room.channel, "Go on!")
        await room.take_turn("pass")
    assert (await room.race()).over
    assert len(own_messages(room)) == 3
    assert sum(bool(room.controls(each)) for each in room.messages) == 1


async def test_a_taps_own_result_stays_on_the_board_however_many_run_after_it(room):
    await room.open(room.wren, start=False, goal=300)
    await room.slash(room.gm, "gm npc", count=20)
    await room.tap(room.gm, "Start")
    await room.play_until(lambda race: race.awaited())
    before = await room.race()
    await room.tap(room.wren, "Push")
    assert (await room.race()).logged > before.logged + 5
    assert re.search(r"^Wren .*\nPush: d20 ", room.text(), re.MULTILINE)


async def test_a_turn_taken_by_command_shows_its_result_in_the_answer(room):
    await room.open(room.wren, room.moss)
    assert "Push: d20" in room.said(await room.slash(room.wren, "race push"))


async def test_a_result_whose_replay_a_restart_cut_off_gets_it_afterwards(room, monkeypatch):
    await room.open(room.wren, room.moss, goal=60)
    with monkeypatch.context() as patch:
        patch.setattr(room.services.workers, "busy", lambda guild_id: True)
        patch.setattr(room.services.boards, "_finish", lambda *_: room.services.store.posted(0))
        await room.finish()
    assert "replay.gif" not in room.files(room.board)
    await room.restart()
    assert "replay.gif" in room.files(room.board)


async def test_a_result_gets_its_replay_however_busy_the_workers_are(room, monkeypatch):
    monkeypatch.setattr("bot.runtime.workers.PAUSE_SECONDS", 0)
    await room.open(room.wren, room.moss, goal=60)
    room.load = 9
    await room.finish()
    assert "replay.gif" in room.files(room.board)


async def test_a_board_gets_the_picture_and_odds_that_it_went_without_once_there_is_time(room):
    await room.open(room.wren, room.moss, start=False)
    room.load = 9
    await room.tap(room.gm, "Start")
    await room.wait(1)
    assert "%" not in room.text() and not room.files(room.board)
    room.load = 0
    await room.wait(1)
    assert "win " in room.text() and "track.png" in room.files(room.board)


async def test_a_busy_lobby_is_fitted_once_it_is_still_or_at_its_start_and_never_warns_meanwhile(room):
    room.load = 0.5
    await room.open(room.wren, start=False)
    room.load = 0
    await room.wait(1)
    assert (await room.race()).unfitted and "⚠️" not in room.text()
    await room.wait(10)
    assert "Tailwind" in room.text()
    room.load = 0.5
    await room.tap(room.gm, "Add rival")
    assert (await room.race()).unfitted
    await room.tap(room.gm, "Start")
    assert not (race := await room.race()).unfitted and race.game.phase == "running"


async def test_results_that_wait_their_turn_for_a_replay_all_get_one(room, monkeypatch):
    monkeypatch.setattr("bot.discord.posting.queue.MOST_FINALES", 1)
    channels = [room.guild.create_text_channel(name) for name in "abc"]
    with monkeypatch.context() as patch:
        patch.setattr(room.services.boards, "_finish", lambda *_: room.services.store.posted(0))
        for room.channel in channels:
            await room.open(room.wren, goal=20)
            await room.finish()
    await room.restart()
    for room.channel in channels:
        assert "replay.gif" in room.files(room.board)


async def test_a_pictures_description_is_true_of_it_even_while_the_board_is_a_turn_ahead(room, monkeypatch):
    def described():
        return next(
            each["items"][0]["description"] for each in room.components(room.board) if "items" in each
        )

    await room.open(room.wren, room.moss)
    pictured = draw_track((await room.race()).game).description
    with monkeypatch.context() as patch:
        patch.setattr(room.services.boards, "refresh", lambda race_id: None)
        await room.play_until(lambda race: race.game.round == 3)
    assert described() == pictured
    await room.play_until(lambda race: race.game.round == 4)
    assert described() == draw_track((await room.race()).game).description != pictured
