"""A race belongs to its hosts and runners, and a character to its player."""

import pytest

from bot.records.race import Actor
from engine import queries

EVERY_GAME = pytest.mark.parametrize("command", ["race new", "relay new", "chase new"])
FERRY = b"""
rules = "footrace"
goal = 60
runners = [{ name = "Ferryman", level = 1, athletics = 9, endurance = 9, acrobatics = 5 }]
"""


async def saved_names(room):
    await room.slash(room.gm, "course save", name="Dash")
    (course,) = await room.services.prepared.known_to(Actor(room.gm.id, room.guild.id))
    return set(queries.names(course.lobby).values())


async def rematch_by_wren(room, command="race new"):
    await room.open(room.wren, room.moss, command=command)
    await room.slash(room.gm, "gm cohost", member=room.fen)
    await room.slash(room.gm, "gm end")
    assert "Only this race's hosts and runners" in room.said(await room.tap(room.spectator, "Rematch"))
    await room.tap(room.wren, "Rematch")


@EVERY_GAME
async def test_a_runners_rematch_keeps_its_hosts_and_that_runner_can_start_it_but_no_more(room, command):
    await rematch_by_wren(room, command)
    race = await room.race()
    assert (race.gm, race.cohosts, race.game.phase) == (room.gm.id, (room.fen.id,), "lobby")
    assert room.gm.id in race.insiders
    assert room.said(await room.tap(room.wren, "GM")).startswith("Only")
    assert room.said(await room.tap(room.moss, "Start")).startswith("Only")
    await room.tap(room.wren, "Start")
    assert room.said(await room.slash(room.wren, "gm end")).startswith("Only")
    assert (await room.race()).game.phase == "running"


async def test_the_runner_who_opened_a_rematch_can_call_it_off(room):
    await rematch_by_wren(room)
    assert room.said(await room.slash(room.moss, "gm end")).startswith("Only")
    await room.slash(room.wren, "gm end")
    assert (await room.race()).over


async def test_the_runner_who_opened_a_rematch_cannot_start_it_once_the_gm_has_taken_them_out(room):
    await rematch_by_wren(room)
    await room.slash(room.gm, "gm remove", runner="Wren")
    assert room.said(await room.tap(room.wren, "Start")).startswith("Only")
    await room.services.eraser.forget_person(room.wren.id)
    assert str(room.wren.id) not in repr(await room.race())


async def test_a_rematch_of_a_race_whose_gm_is_forgotten_goes_to_the_runner_without_the_secrets(room):
    await room.open(room.wren, start=False)
    await room.slash(room.gm, "gm obstacle", yard=90, name="Tripwire", hidden=True)
    await room.slash(room.gm, "gm end")
    await room.services.eraser.forget_person(room.gm.id)
    await room.tap(room.wren, "Rematch")
    race = await room.race()
    assert (race.gm, race.game.hurdles) == (room.wren.id, ())


@EVERY_GAME
async def test_whoever_the_gm_removes_stays_out_until_the_gm_adds_them(room, command):
    await room.open(room.wren, room.moss, command=command, start=False)
    await room.slash(room.gm, "gm remove", runner="Wren")
    await room.tap(room.tarn, "Join")  # who may get their lane
    await room.restart()
    assert "The GM took you out" in room.said(await room.tap(room.wren, "Join"))
    assert "The GM took you out" in room.said(
        await room.submit(room.wren, await room.tap(room.wren, "My numbers"))
    )
    await room.slash(room.gm, "gm add", player=room.wren)
    await room.tap(room.wren, "Leave")
    await room.tap(room.wren, "Join")
    assert (await room.race()).own_runners(room.wren.id)


async def test_a_removed_runner_cannot_come_back_to_a_relay_from_the_stands(room):
    await room.open(room.wren, room.moss, command="relay new")
    await room.slash(room.gm, "gm remove", runner="Wren")
    assert "The GM took you out" in room.said(await room.slash(room.wren, "relay cheer", runner="Moss"))


async def test_undoing_a_join_turns_nobody_away(room):
    await room.open(room.wren, start=False)
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)
    await room.tap(room.wren, "Join")
    assert (await room.race()).own_runners(room.wren.id)


@EVERY_GAME
async def test_a_saved_course_has_the_npcs_that_started_and_nobodys_character(room, command):
    await room.open(room.wren, room.moss, command=command, start=False, pace="manual")
    await room.slash(room.gm, "gm npc", names="Bran")
    await room.tap(room.gm, "Start")
    await room.slash(room.wren, "race leave")
    await room.slash(room.gm, "gm npc", names="Latecomer")
    assert "Latecomer" in queries.names((await room.race()).game).values()
    assert await saved_names(room) & {"Wren", "Moss", "Bran", "Latecomer"} == {"Bran"}


async def test_a_course_saved_from_a_rematch_has_its_files_runners_and_not_a_player_who_left(room):
    await room.open(room.wren, room.moss, file=("ferry.toml", FERRY), pace="manual")
    await room.slash(room.wren, "race leave")
    await room.slash(room.gm, "gm end")
    await room.tap(room.gm, "Rematch")
    assert await saved_names(room) & {"Wren", "Moss", "Ferryman"} == {"Ferryman"}


async def test_a_saved_course_keeps_the_obstacles_that_the_gm_was_dealt(room):
    await room.open(room.wren, room.moss, preset=None)
    dealt = [(each.yard, each.name) for each in (await room.race()).game.hurdles]
    await room.slash(room.gm, "course save", name="Dash")
    await room.slash(room.gm, "gm end")
    await room.open(room.tarn, course="Dash")
    assert [(each.yard, each.name) for each in (await room.race()).game.hurdles] == dealt


async def test_the_ping_about_a_changed_course_is_the_same_whoever_chose_early(room):
    await room.open(*room.players, pace="manual")
    due = [member for member, _ in await room.awaited()]
    later = [player for player in room.players if player not in due]
    await room.slash(room.gm, "gm obstacle", yard=91)
    await room.tap(later[0], "Push")
    await room.slash(room.gm, "gm obstacle", yard=92)
    without, with_a_choice = room.pinged()
    assert without == with_a_choice
    assert later[0].id in without


async def test_that_ping_is_one_line_and_leaves_out_whoever_is_due_and_whoever_made_the_change(room):
    await room.open(*room.players, pace="manual")
    due = [member for member, _ in await room.awaited()]
    host, *others = (player for player in room.players if player not in due)
    await room.slash(room.gm, "gm cohost", member=host)
    await room.slash(host, "gm obstacle", yard=91)
    assert sorted(*room.pinged()) == [each.id for each in others]
    assert room.pings[0].content.endswith("> The GM has stepped in. You can change an early choice.")
