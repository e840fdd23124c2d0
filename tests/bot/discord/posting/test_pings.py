"""People are told when there is something to choose, and a ping goes once it is stale."""

import pytest

from tests.bot.games.relay.meet import open_relay

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


async def test_play_by_post_pings_as_a_round_opens_and_removes_the_ping_once_all_have_chosen(room):
    await room.open(room.wren, room.moss, pace="post", title="Dash")
    (first,) = room.pings
    assert room.pinged() == [[room.wren.id, room.moss.id]]
    assert "Dash" in first.content and f"/{room.board.id})" in first.content
    await room.tap(room.moss, "Pass")
    assert room.pings == [first]
    await room.restart(downtime=HOUR)
    await room.tap(room.wren, "Pass")
    assert [ping.id != first.id for ping in room.pings] == [True]


async def test_the_reminder_replaces_the_first_ping_and_names_only_those_still_awaited(room):
    await room.open(room.wren, room.moss, pace="post")
    await room.tap(room.moss, "Pass")
    await room.wait(12 * HOUR)
    assert room.pinged()[1:] == [[room.wren.id]]
    assert ["is waiting for your choice" in ping.content for ping in room.pings] == [True]


@pytest.mark.parametrize("ending", ["gm pause", "gm end", "gm next"])
async def test_a_reminder_goes_when_its_turn_is_no_longer_awaited(room, ending):
    await room.open(room.wren, room.moss)
    await room.wait(MINUTE)
    assert len(room.pings) == 1
    await room.slash(room.gm, ending)
    assert room.pings == []


async def test_a_receiver_whose_choice_comes_late_in_the_round_is_pinged_and_has_the_whole_time(room):
    await open_relay(room, pace="post")
    await room.wait(DAY - MINUTE)
    await room.slash(room.gm, "gm adjust", target="Foxes", what="progress", value="7")
    await room.play_until(lambda race: [d.runner for d in race.awaited()] == ["r2"])
    assert room.pinged()[-1] == [room.moss.id]
    await room.wait(DAY - 1)
    assert "Time is up" not in room.text()


async def test_a_receiver_is_still_asked_after_the_holder_ran_out_of_time(room):
    await open_relay(room, pace="post")
    await room.slash(room.gm, "gm adjust", target="Foxes", what="progress", value="7")
    await room.wait(DAY)
    assert [decision.runner for decision in (await room.race()).awaited()] == ["r2"]
    assert room.pinged()[-1] == [room.moss.id]


async def test_the_gm_is_told_once_of_waiting_spells(room):
    await open_relay(room, pace="post")
    for spell in ("Haste", "Bless"):
        await room.slash(room.tarn, "relay cast", spell=spell, circle=1, target="Wren")
    assert room.pinged().count([room.gm.id]) == 1
    assert "awaits your ruling" in room.pings[-1].content
    await room.slash(room.gm, "gm end")
    assert room.pings == []


async def test_nobody_runs_out_of_time_while_their_ping_cannot_be_posted(room, caplog):
    await room.open(room.wren, room.moss)
    for path in ("/webhooks/*", "/channels/*"):
        room.env.inject_error("POST", path, status=503, times=None)
    await room.wait(10 * MINUTE)
    assert (await room.race()).game.round == 2
    assert "Time is up" not in room.text()
    caplog.clear()


async def test_the_gm_sets_the_deadlines_length(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm settings", deadline="1 hour")
    assert "The GM sets the deadline to 1 hour." in room.text()
    assert room.pinged() == [[room.wren.id]]  # nobody watches a board for that long
    await room.wait(HOUR - 1)
    assert "Time is up" not in room.text()
    await room.wait(1)
    assert "Time is up" in room.text()
    await room.slash(room.gm, "gm settings", pace="post")
    assert (await room.race()).options.seconds == DAY


async def test_the_notice_of_a_takeover_stays(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.moderator, "gm takeover")
    await room.restart()
    await room.slash(room.moderator, "gm end")
    assert ["has taken over" in ping.content for ping in room.pings] == [True]
