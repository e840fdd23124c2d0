"""Undo at a table where play goes on and people come and go."""

from tests.bot.commands.test_gm import undo


async def test_undo_never_takes_back_more_than_it_showed(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm obstacle", yard=90)
    preview = await room.slash(room.gm, "gm undo")
    await room.tap(room.wren, "Push")
    before = await room.race()
    again = await room.tap(room.gm, "Undo", preview.response)
    assert await room.race() == before
    assert "moved on" in room.said(again)
    assert "2 steps" in room.said(again)
    await room.tap(room.gm, "Undo", again.response)
    assert (await room.race()).game.hurdles == ()


async def test_a_newcomer_to_a_lane_is_not_held_to_the_choices_kept_for_another(room):
    await room.open(room.wren, room.moss, goal=300)
    await room.slash(room.gm, "gm add", player=room.tarn)
    await room.play_until(lambda race: race.game.round == 4, "push")
    await undo(room, 7)
    await room.slash(room.gm, "gm add", player=room.fen)
    await room.slash(room.gm, "gm substitute", runner="Wren", player=room.spectator)
    assert {key.partition("/")[2] for key in (await room.race()).choices} == {"r2"}


async def test_undo_does_not_call_back_a_player_who_has_left(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm obstacle", yard=90)
    await room.slash(room.moss, "race leave")
    await undo(room, 2)
    assert (await room.race()).seats == {"r1": room.wren.id}


async def test_reopening_turns_that_timed_out_asks_the_player_again(room):
    await room.open(room.wren, goal=300)
    await room.wait(240)
    assert (await room.race()).attendance_of(room.wren.id).away
    await undo(room, 2, "Undo and reopen")
    await room.slash(room.gm, "gm resume")
    assert "Waiting for Wren" in room.text()


async def test_undoing_a_hidden_obstacle_shows_players_nothing(room):
    await room.open(room.wren, room.moss)
    before = room.everything_public, room.said(await room.tap(room.wren, "Log"))
    await room.slash(room.gm, "gm obstacle", yard=90, hidden=True)
    await undo(room)
    assert (await room.race()).game.hurdles == ()
    assert (room.everything_public, room.said(await room.tap(room.wren, "Log"))) == before


async def test_the_gm_choosing_for_a_player_keeps_the_dice_that_they_typed(room):
    await room.open(room.wren, real_dice=True)
    await room.submit(room.wren, await room.tap(room.wren, "Pass"), athletics="12")
    await undo(room)
    await room.slash(room.gm, "gm act", runner="Wren", choice="pass")
    await room.slash(room.gm, "gm resume")
    assert "Move: d20 12 (manual)" in room.text()
