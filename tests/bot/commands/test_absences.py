"""Autopilot stands in for whoever is away or has nothing left to decide, and holds up nobody else."""

import pytest

from bot.records.notes import Paused, PlayedOut
from bot.table import log_limit
from engine import queries
from tests.bot.games.relay.meet import open_relay

MINUTE, HOUR = 60, 3600


async def events_of(room):
    return [
        event for entry in await room.services.store.log((await room.race()).id) for event in entry.events
    ]


async def test_a_relays_absent_holder_does_not_pause_it_for_teammates_who_have_had_no_turn(room):
    await open_relay(room, pace="live")
    while [member for member, _ in await room.awaited()] != [room.moss]:
        assert not (await room.race()).paused
        await room.wait(MINUTE)
    assert (await room.race()).attendance_of(room.wren.id).away


async def test_an_absent_runner_does_not_pause_a_race_whose_other_player_has_left_orders(room):
    await room.open(room.wren, room.moss, goal=200)
    await room.slash(room.moss, "race autopilot", push_within=30)
    await room.wait(HOUR)
    assert (await room.race()).over
    assert Paused("idle") not in await events_of(room)


@pytest.mark.parametrize("command", ["race new", "relay new", "chase new"])
async def test_one_players_resume_leaves_another_on_autopilot(room, command):
    await room.open(room.wren, room.moss, command=command)
    await room.wait(HOUR)
    assert (await room.race()).attendance_of(room.wren.id).away
    await room.tap(room.moss, "Resume")
    race = await room.race()
    assert [race.attendance_of(each.id).away for each in (room.wren, room.moss)] == [True, False]


async def test_an_undo_that_keeps_the_choices_leaves_an_absent_player_on_autopilot(room):
    await room.open(room.wren, room.moss, goal=400)
    while not (await room.race()).attendance_of(room.wren.id).away:
        awaited = [member for member, _ in await room.awaited()]
        await (room.wait(2 * MINUTE) if awaited == [room.wren] else room.take_turn("pass"))
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)
    assert (await room.race()).attendance_of(room.wren.id).away


async def test_the_last_runner_is_played_out_for_the_finish_and_the_board_says_who_played(room):
    await room.open(room.wren, room.moss, goal=100, tailwind=8, pace="manual")
    await room.slash(room.gm, "gm pause")
    for target, what, value in (("Moss", "distance", 71), ("Moss", "penalty", 18), ("Wren", "distance", 99)):
        await room.slash(room.gm, "gm adjust", target=target, what=what, value=str(value))
    await room.slash(room.gm, "gm resume")
    race = await room.finish()
    log = await room.services.store.log(race.id)
    assert PlayedOut(("r2",)) in await events_of(room)
    assert "autopilot ran the rest for Moss" in room.text()
    first = next(n for n, entry in enumerate(log) if PlayedOut(("r2",)) in entry.events)
    (decision,) = queries.due(log[first].game)
    assert log[first + 1].choices[decision.id].option != "push"


@pytest.mark.parametrize("pause", ["gm", "idle"])
async def test_a_race_whose_log_is_full_takes_no_changes_but_can_be_resumed_and_finished(
    room, monkeypatch, pause
):
    await room.open(room.wren, room.moss, goal=150)
    await (room.slash(room.gm, "gm pause") if pause == "gm" else room.wait(HOUR))
    assert (await room.race()).paused == pause
    monkeypatch.setattr(log_limit, "MOST_ENTRIES", (await room.race()).logged)
    await room.tap(room.gm, "Resume")
    assert "takes no more changes" in room.said(await room.slash(room.gm, "gm obstacle", yard=149))
    assert "Autopilot takes the turn" in room.said(await room.slash(room.gm, "gm next"))
    assert queries.winners((await room.finish()).game)
