import re

import pytest
import simcord

from bot.app import Homestretch
from engine import queries
from tests.support.room import Room

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
BOTH_GAMES = pytest.mark.parametrize("command", ["race new", "relay new"])


async def play_without(room, absent):
    """Everyone else answers at once. Returns how many deadlines the table sat through."""
    deadlines = 0
    while not (await room.race()).over:
        awaited = [member for member, _ in await room.awaited()]
        if awaited[:1] == [absent]:
            deadlines += 1
            await room.wait(2 * MINUTE)
        else:
            await room.take_turn("pass")
    return deadlines


@BOTH_GAMES
async def test_a_four_player_race_in_which_one_never_answers_still_ends(room, command):
    await room.open(*room.players, command=command, odds=False)
    assert await play_without(room, room.fen) == 2
    assert room.pinged() == [[room.fen.id]] * 2
    assert queries.standings((await room.race()).game)[-1].status == "finished"


async def test_the_bots_own_clock_rings_the_reminder_at_half_time_and_the_deadline_at_two_minutes(
    settings, fixed_seeds
):
    room = Room(settings)
    room.bots.append(Homestretch(settings, shard_count=1))
    async with simcord.run(room.bot) as room.env:
        room.furnish()
        await room.open(room.wren, room.moss)
        await room.wait(59)
        assert room.pinged() == []
        await room.wait(60)
        assert room.pinged() == [[room.wren.id]]
        assert "Time is up" not in room.text()
        await room.wait(1)
        assert "Time is up, so autopilot chooses for Wren." in room.text()
    await room.bot.release()


async def test_after_two_missed_deadlines_a_player_is_on_autopilot_until_they_next_click(room):
    await room.open(room.wren, room.moss, goal=400, odds=False)
    while not (await room.race()).attendance_of(room.wren.id).away:
        awaited = [member for member, _ in await room.awaited()]
        await (room.wait(2 * MINUTE) if awaited == [room.wren] else room.take_turn("pass"))
    assert f"On autopilot: <@{room.wren.id}>" in room.text()
    await room.tap(room.wren, "Push")  # whether or not there is a turn to take
    race = await room.play_until(lambda race: [d.runner for d in race.awaited()] == ["r1"])
    assert not race.attendance_of(room.wren.id).away


@BOTH_GAMES
async def test_a_race_in_which_nobody_answers_pauses_and_any_participant_can_resume_it(room, command):
    await room.open(room.wren, room.moss, command=command, odds=False)
    await room.wait(HOUR)
    paused = await room.race()
    assert "paused, as nobody has answered" in room.text()
    await room.wait(DAY)
    assert await room.race() == paused
    assert "Only this race's GM" in room.said(await room.tap(room.spectator, "Resume"))
    await room.tap(room.moss, "Resume")
    assert (await room.finish()).over


async def test_a_gm_who_only_looks_keeps_the_race_from_pausing(room):
    await room.open(room.wren, goal=60)
    while not (race := await room.race()).over:
        assert not race.paused
        await room.slash(room.gm, "race log")
        await room.wait(MINUTE)


@pytest.mark.parametrize(("command", "course"), [("race new", {"goal": 220}), ("relay new", {"legs": 6})])
async def test_a_play_by_post_race_runs_over_a_week_with_restarts_between_turns(room, command, course):
    await room.open(room.wren, room.moss, command=command, pace="post", odds=False, **course)
    began = room.env.now()
    while (room.env.now() - began).days < 7:
        await room.restart(downtime=7 * HOUR)
        await room.wait(4 * HOUR)
        assert not (await room.race()).over
        await room.take_turn("pass")
    await room.finish()
    assert "Time is up" not in room.everything_public


async def test_play_by_post_has_one_deadline_for_the_round_which_a_restart_keeps(room):
    await room.open(*room.players, pace="post")
    await room.take_turn("pass")
    absent = [(await room.race()).seats[d.runner] for d in (await room.race()).awaited()]
    await room.restart(downtime=HOUR)
    await room.wait(23 * HOUR - 1)
    assert room.pinged()[1:] == [absent]  # after the ping that opened the round
    assert (await room.race()).game.round == 2
    await room.wait(1)
    assert (await room.race()).game.round == 3


@pytest.mark.parametrize(
    ("pace", "downtime", "again"),
    [("live", 100, 2 * MINUTE), ("live", DAY, 2 * MINUTE), ("post", 2 * DAY, DAY)],
)
async def test_after_downtime_players_get_their_time_again(room, pace, downtime, again):
    await room.open(room.wren, room.moss, pace=pace)
    await room.restart(downtime=downtime)
    await room.wait(again - 1)
    assert "Time is up" not in room.everything_public
    await room.wait(1)
    assert "Time is up" in room.everything_public


async def test_the_manual_pace_waits_until_the_gm_moves_it_on(room):
    await room.open(room.wren, room.moss, pace="manual")
    await room.wait(DAY)
    assert "Waiting for Wren" in room.text()
    await room.slash(room.gm, "gm next")
    assert "The GM has autopilot choose for Wren.\nWren " in room.text()
    await room.slash(room.gm, "gm act", runner="moss", choice="PUSH")
    assert re.search(r"The GM chooses for Moss.\nMoss .*\nPush: d20", room.text())


async def test_rounds_that_ask_nobody_advance_at_a_readable_pace_and_never_pause(room):
    await room.open(start=False, goal=200, odds=False)
    await room.slash(room.gm, "gm npc", count=2)
    await room.tap(room.gm, "Start")
    for expected in (2, 3, 4):
        assert (await room.race()).game.round == expected
        await room.wait(room.settings.round_seconds)
    await room.wait(HOUR)
    assert (await room.race()).over


async def test_a_pause_stops_the_clock_and_keeps_choices_for_the_resume(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.moderator, "gm pause")
    await room.tap(room.wren, "Push")
    await room.wait(HOUR)
    assert "Push: d20" not in room.text()
    assert "Only this race's GM" in room.said(await room.tap(room.wren, "Resume"))
    await room.slash(room.gm, "gm resume")
    assert "Push: d20" in room.text()


async def test_a_standing_order_takes_the_turns_and_nobody_else_sees_it(room):
    await room.open(room.wren, room.moss, start=False)
    await room.slash(room.wren, "race autopilot", push_within=60)
    await room.tap(room.gm, "Start")
    assert "On autopilot" not in room.text()
    await room.finish()
    log = await room.services.store.log((await room.race()).id)
    turns = [
        event
        for entry in log
        for event in entry.events
        if getattr(event, "yards", None) and event.runner == "r1"
    ]
    assert [turn.pushed for turn in turns] == [
        turn.distance - turn.yards >= 40 and not turn.was_winded for turn in turns
    ]


async def test_autopilot_follows_the_advice(room):
    await room.open(room.wren, room.moss)
    while not (race := await room.race()).over:
        own = [d for d in queries.due(race.game) if d.runner == "r1" and not d.automatic]
        if not own:
            await room.take_turn("pass")
            continue
        best = (await room.services.advisor.advice(race, "r1")).best[own[0].id]
        await room.slash(room.gm, "gm next")
        log = await room.services.store.log(race.id)
        assert [entry.choices[own[0].id].option for entry in log if own[0].id in entry.choices] == [best]


async def test_each_autopilot_button_switches_one_way_however_often_it_is_tapped(room):
    await room.open(room.wren, room.moss)
    for _ in range(2):
        told = await room.tap(room.moss, "Autopilot")
        assert "Autopilot is on" in room.said(told)
    assert "Autopilot is off" in room.said(await room.tap(room.moss, "Autopilot off", told.response))
    assert not (await room.race()).attendance_of(room.moss.id).away


async def test_resuming_after_silence_waits_for_the_players_again(room):
    await room.open(room.wren, room.moss, pace="post", goal=300, odds=False)
    await room.wait(3 * DAY)
    paused = await room.race()
    await room.tap(room.gm, "Resume")
    await room.wait(HOUR)
    assert (await room.race()).game.round == paused.game.round


async def test_an_order_for_the_other_game_is_refused(room):
    await room.open(room.wren)
    assert "another game" in room.said(await room.slash(room.wren, "race autopilot", auto_roll=True))
