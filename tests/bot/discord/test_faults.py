"""Faults that users of other game bots have reported. Those that need two things at once are in table/."""

import asyncio
import logging
import re
from types import SimpleNamespace

import discord
import pytest

from bot.discord import reply
from bot.discord.posting.channel import Channel
from bot.store.races import Conflict
from engine import queries
from engine.footrace.events import Ran

HOUR = 3600


def turns_taken(race):
    return {runner.name: runner.last_round for runner in race.game.field}


async def test_a_second_click_on_one_button_takes_no_second_turn(room):
    await room.open(room.wren, room.moss)
    board = room.board
    await room.tap(room.wren, "Push", board)
    once = await room.race()
    assert "Moss is up next" in room.said(await room.tap(room.wren, "Push", board))
    assert await room.race() == once


async def test_a_button_from_an_earlier_round_or_someone_elses_is_refused_privately(room):
    await room.open(room.wren, room.moss)
    old = room.board
    room.env.inject_error("PATCH", "*", status=403, code=50001, times=None)  # so the old buttons stay
    await room.slash(room.wren, "race pass")
    await room.slash(room.moss, "race pass")
    before = await room.race()
    assert before.game.round == 3
    assert "That turn is over" in room.said(await room.tap(room.wren, "Push", old))
    assert "no runner in this race" in room.said(await room.tap(room.spectator, "Push"))
    assert await room.race() == before


async def test_a_click_on_an_older_board_counts_while_its_decision_is_open(room):
    await room.open(room.wren, room.moss)
    old = room.board
    room.env.inject_error("PATCH", "*", status=403, code=50001)
    await room.slash(room.wren, "race board")
    assert "your turn is taken" in room.said(await room.tap(room.wren, "Push", old))
    assert "Push: d20" in room.text()


async def test_a_click_after_a_restart_and_hours_later_works(room):
    await room.open(room.wren, room.moss, pace="manual")
    await room.restart(downtime=5 * HOUR)
    await room.wait(5 * HOUR)
    await room.tap(room.wren, "Push")
    assert "Push: d20" in room.text()


async def test_a_timer_that_fires_after_the_tokens_15_minutes_still_updates_the_board(room):
    await room.open(room.wren, room.moss, pace="post")
    await room.wait(24 * HOUR)
    assert "round 3" in room.text()
    assert [message.id for message in room.messages if room.controls(message)] == [room.board.id]


@pytest.mark.parametrize("code", [10015, 50027])
async def test_a_token_that_dies_early_falls_back_to_the_channel(room, code):
    await room.open(room.wren, room.moss)
    room.env.inject_error("*", "/webhooks/*", status=404, code=code, times=None)
    await room.play_until(lambda race: race.game.round == 3)
    assert "round 3" in room.text()


async def test_removing_a_runner_who_is_level_with_another_skips_nobody(room):
    await room.open(room.wren, room.moss, room.tarn, real_dice=True)
    await room.submit(room.wren, await room.tap(room.wren, "Pass"))
    await room.slash(room.gm, "gm remove", runner="Moss")
    assert "Waiting for Tarn" in room.text()
    await room.submit(room.tarn, await room.tap(room.tarn, "Pass"))
    assert turns_taken(await room.race()) == {"Wren": 1, "Tarn": 1}


async def test_overtaking_during_a_round_moves_nobody_twice(room):
    await room.open(room.wren, room.moss, room.tarn, goal=300)
    await room.take_turn()
    order = [decision.runner for decision in queries.decisions((await room.race()).game)]
    await room.slash(
        room.gm,
        "gm adjust",
        target=queries.names((await room.race()).game)[order[-1]],
        what="distance",
        value="200",
    )
    assert [decision.runner for decision in queries.decisions((await room.race()).game)] == order
    await room.play_until(lambda race: race.game.round == 3)
    log = await room.services.store.log((await room.race()).id)
    moved = [event.runner for entry in log for event in entry.events if isinstance(event, Ran)]
    assert sorted(moved) == ["r1", "r1", "r2", "r2", "r3", "r3"]


async def test_an_obstacle_dropped_while_a_choice_is_pending_leaves_the_buttons_working(room):
    await room.open(room.wren, room.moss)
    assert "noted" in room.said(await room.tap(room.moss, "Push"))
    await room.slash(room.gm, "gm obstacle", yard=26)
    assert room.pinged() == [[room.moss.id]]
    await room.tap(room.moss, "Pass")
    await room.tap(room.wren, "Pass")
    assert "Push: d20" not in room.said(await room.tap(room.wren, "Log"))
    assert "Hurdle at 26 yd: d20" in room.said(await room.tap(room.wren, "Log"))


async def test_a_negative_modifier_is_plain_arithmetic(room):
    await room.open(start=False, tailwind=0)
    await room.slash(room.gm, "gm npc", names="Slug", level=4, speed="5", athletics=-3, endurance=-20)
    await room.tap(room.gm, "Start")
    move = re.search(r"d20 (\d+) − 3 Athletics − 2 speed − 2 level = (\d+) yd", room.everything_public)
    assert int(move[2]) == int(move[1]) - 7


async def test_a_rounds_text_over_the_limit_is_shortened_with_the_rest_in_the_log(room):
    await room.open(start=False, goal=200, hurdles=" ".join(map(str, range(1, 101))))
    await room.slash(room.gm, "gm npc", names="*_" * 38, count=24, acrobatics=40, temperament="cautious")
    await room.tap(room.gm, "Start")
    assert "more in the Log" in room.everything_public
    page = await room.slash(room.wren, "race log", page=2)
    assert "page 2 of" in room.said(page)
    assert "page 3 of" in (later := room.said(await room.tap(room.wren, "Later", page.response)))
    assert "Hurdle at" in later


@pytest.mark.parametrize(
    "name", ["@everyone", "Race {1}", "**x", "<@1> [a](https://b.c) `d` ||e|| :f:", "# g", "1. h"]
)
async def test_a_name_is_shown_as_typed_and_pings_nobody(room, name):
    await room.open(start=False, title=name)
    await room.slash(room.gm, "gm npc", names=name)
    await room.tap(room.gm, "Start")
    assert f"{name} · round" in room.text()
    assert f"\n{name} " in room.everything_public
    assert "<@1>" not in room.markdown()
    assert room.pinged() == []


async def test_a_deleted_board_is_posted_again(room):
    await room.open(room.wren, room.moss)
    room.env.backend.delete_message(room.channel.id, room.board.id)
    await room.wait(60)
    assert "Waiting for Wren" in room.text()
    await room.tap(room.wren, "Push")


async def test_a_board_that_was_saved_but_never_posted_appears_after_a_restart(room, caplog):
    await room.open(room.wren, start=False)
    room.env.inject_error("POST", "/webhooks/*", status=500)
    await room.tap(room.gm, "Start")
    assert not any(map(room.controls, room.messages))
    await room.restart()
    assert "round 2" in room.text()
    caplog.clear()


async def test_a_result_that_was_held_up_never_lands_below_the_next_races_board(room, caplog):
    await room.open(start=False, title="First", goal=10)
    await room.slash(room.gm, "gm npc", names="Flash", athletics=40)
    room.env.inject_error("POST", "/webhooks/*", status=503)
    await room.tap(room.gm, "Start")
    await room.open(start=False, title="Second")
    await room.restart()
    headings = [room.text(each).splitlines()[0] for each in room.messages if room.controls(each)]
    assert headings == ["First · result", "Second · lobby"]
    caplog.clear()


async def test_a_board_that_discord_fails_to_take_is_tried_again(room, caplog):
    await room.open(room.wren, start=False)
    room.env.inject_error("POST", "/webhooks/*", status=503, times=2)
    await room.tap(room.gm, "Start")
    await room.wait(40)
    assert "round 2" in room.text()
    caplog.clear()


async def test_a_click_whose_answer_is_lost_still_counts_and_reaches_the_board(room):
    await room.open(room.wren, room.moss)
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.wren.click(room.board, label="Push")
    assert "Push: d20" in room.text()


async def test_a_board_that_has_lost_its_picture_still_answers_a_click(room):
    await room.open(room.wren, room.moss)
    room.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert not (await room.tap(room.wren, "Push")).ephemeral
    assert "Push: d20" in room.text()
    assert list(room.files(room.board)) == ["track.png"]


def refuse_next_edit(monkeypatch, code, meanwhile):
    send = Channel._timed

    async def refuse(_, call):
        call.close()
        monkeypatch.setattr(Channel, "_timed", send)
        meanwhile()
        raise discord.HTTPException(SimpleNamespace(status=400, reason="Bad Request"), {"code": code})

    monkeypatch.setattr(Channel, "_timed", refuse)


async def test_an_edit_that_a_click_overtook_and_robbed_of_its_picture_is_no_trouble(
    room, monkeypatch, caplog
):
    await room.open(room.wren, room.moss)
    race, boards = await room.race(), room.services.boards
    board = await boards.board(race)
    refuse_next_edit(monkeypatch, 50035, lambda: setattr(board, "pictured", None))
    await room.slash(room.gm, "gm pause")
    assert "paused" in room.text()
    assert not room.files(room.board)
    assert not boards.take_trouble(race.id)
    assert "refused its board" not in caplog.text


async def test_a_refused_edit_does_not_take_with_it_the_change_that_was_waiting(room, monkeypatch):
    await room.open(room.wren, room.moss)
    race, boards = await room.race(), room.services.boards
    before = room.files(room.board)
    refuse_next_edit(monkeypatch, 0, lambda: boards.refresh(race.id))
    await room.tap(room.wren, "Push")
    assert room.files(room.board)["track.png"] != before["track.png"]


async def test_slow_work_is_deferred_and_answered_after_the_commit(room, monkeypatch):
    await room.open(room.wren, room.moss)
    save = room.services.store.save

    async def slow_save(*args):
        await asyncio.sleep(0.05)
        await save(*args)

    monkeypatch.setattr(reply, "DEFER_AFTER", 0.01)
    monkeypatch.setattr(room.services.store, "save", slow_save)
    early = await room.tap(room.moss, "Push")
    assert early.deferred
    assert "noted" in room.text(early.followups[0])
    assert early.followups[0].ephemeral
    await room.tap(room.wren, "Push")
    assert "round 3" in room.text()


async def test_an_unexpected_error_answers_the_user_changes_nothing_and_is_logged_with_its_race(
    room, monkeypatch, caplog
):
    await room.open(room.wren, room.moss)
    before = await room.race()
    monkeypatch.setattr("engine.footrace.turn.take_turn", lambda *_: 1 / 0)
    assert "nothing was changed" in room.said(await room.tap(room.wren, "Push"))
    assert await room.race() == before
    assert [str(before.id) in r.getMessage() for r in caplog.records if r.levelno == logging.ERROR] == [True]
    caplog.clear()


async def test_a_timer_that_keeps_losing_to_another_process_logs_no_error_and_looks_again(room, monkeypatch):
    await room.open(room.wren, room.moss)

    async def overtaken(*_):
        raise Conflict

    with monkeypatch.context() as patch:
        patch.setattr(room.services.store, "save", overtaken)
        await room.wait(61)
    assert room.pinged() == []
    await room.wait(10)
    assert room.pinged() == [[room.wren.id]]


async def test_a_picture_that_cannot_be_drawn_does_not_hold_up_the_board(room, monkeypatch, caplog):
    monkeypatch.setattr("bot.board.odds_and_picture.draw_track", lambda *_: 1 / 0)
    await room.open(room.wren, room.moss)
    assert "round 2" in room.text()
    assert not room.files(room.board)
    caplog.clear()


async def test_odds_that_cannot_be_worked_out_do_not_cost_the_board_its_picture(room, monkeypatch, caplog):
    monkeypatch.setattr("engine.odds.lobby.outlook", lambda *_: 1 / 0)
    await room.open(room.wren, room.moss)
    assert "win " not in room.text() and "track.png" in room.files(room.board)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_board_that_meets_one_503_is_sent_again_a_second_later_and_logs_no_error(room, caplog):
    await room.open(room.wren, room.moss)
    room.env.inject_error("PATCH", "*", status=503)
    await room.slash(room.wren, "race push")
    assert "Push: d20" not in room.text()
    await room.wait(1)
    assert "Push: d20" in room.text()
    assert [each.levelname for each in caplog.records if "its board" in each.message] == ["WARNING"]
