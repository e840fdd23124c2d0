import json

from bot.cli.verify import check_export
from engine import queries


async def undo(room, steps=1, button="Undo"):
    preview = await room.slash(room.gm, "gm undo", steps=steps)
    await room.tap(room.gm, button, preview.response)


async def exported(room, member=None):
    return room.files((await room.slash(member or room.wren, "race export")).response)


async def test_undo_shows_what_it_will_take_back_and_the_log_keeps_it(room):
    await room.open(room.wren, room.moss)
    before = await room.race()
    await room.slash(room.gm, "gm obstacle", yard=30, name="Typo")
    preview = await room.slash(room.gm, "gm undo")
    assert "New on the course: Typo at 30 yd" in room.said(preview)
    assert (await room.race()).game != before.game
    await room.tap(room.gm, "Undo", preview.response)
    assert ((await room.race()).game, (await room.race()).paused) == (before.game, None)
    assert "(undone) 🚧 New on the course: Typo" in room.said(await room.slash(room.wren, "race log"))


async def test_undo_keeps_the_choices_and_the_dice_and_waits_for_the_gm(room):
    await room.open(room.wren, room.moss)
    await room.tap(room.wren, "Push")
    await room.tap(room.moss, "Pass")
    played = (await room.race()).game
    await undo(room, 2)
    assert "paused, so that the GM can make changes" in room.text()
    assert "kept the choice" in room.said(await room.tap(room.wren, "Pass"))
    await room.tap(room.gm, "Resume")
    assert (await room.race()).game == played


async def test_reopened_choices_are_asked_again_and_everyone_is_told_that_the_dice_were_seen(room):
    await room.open(room.wren, room.moss)
    await room.tap(room.wren, "Push")
    await undo(room, button="Undo and reopen")
    assert "their dice have been seen" in room.text()
    await room.tap(room.wren, "Pass")
    assert (await room.race()).game.runner("r1").last_choice == "pass"


async def test_a_preview_can_go_one_step_further_and_counts_only_once(room):
    await room.open(room.wren, room.moss)
    first, second = [await room.slash(room.gm, "gm undo") for _ in range(2)]
    further = await room.tap(room.gm, "One more step", first.response)
    assert "2 steps" in room.said(further)
    await room.tap(room.gm, "Undo", further.response)
    assert (await room.race()).game.phase == "lobby"
    assert "already been undone" in room.said(await room.tap(room.gm, "Undo", second.response))


async def test_undo_goes_back_as_far_as_the_empty_lobby(room):
    await room.open(room.wren, room.moss)
    await undo(room, 500)
    assert (await room.race()).seats == {}
    assert "nothing to undo" in room.said(await room.slash(room.gm, "gm undo"))


async def test_undoing_a_finish_keeps_drawn_rolls_and_commits_to_a_fresh_seed_for_the_rest(room):
    await room.open(room.wren, room.moss, goal=60)
    first = await room.finish()
    await undo(room)
    reopened = await room.race()
    log = (await room.tap(room.wren, "Log")).response
    assert reopened.seeds[1].commitment in room.said(await room.tap(room.wren, "Course and dice", log))
    await room.tap(room.gm, "Resume")
    assert (await room.finish()).game == first.game

    await undo(room)
    last = queries.names(first.game)[queries.due((await room.race()).game)[0].runner]
    await room.slash(room.gm, "gm adjust", target=last, what="distance", value="0")
    assert (await room.race()).seeds[2].secret not in str(await exported(room))
    await room.tap(room.gm, "Resume")
    await room.finish()
    export = (await exported(room))["race.json"]
    assert b'"seed":2' in export
    assert "drawn rolls match" in check_export(export, first.seeds[0].commitment)[0]
    assert [message.id for message in room.messages if room.controls(message)] == [room.board.id]


async def test_a_finished_race_cannot_be_reopened_under_a_newer_one(room):
    await room.open(room.wren, goal=10)
    preview = await room.slash(room.gm, "gm undo")
    await room.tap(room.gm, "Rematch")
    assert "Another race has been opened" in room.said(await room.tap(room.gm, "Undo", preview.response))


async def test_nothing_secret_reaches_a_player(room):
    await room.open(room.wren, room.moss)
    board = room.markdown()
    seen = [
        await exported(room),
        room.said(await room.tap(room.wren, "Log")),
        room.said(await room.tap(room.wren, "My odds")),
    ]
    picture = room.files(room.board)
    calls = len(room.env.http_requests)
    await room.slash(room.gm, "gm obstacle", yard=90, name="Tripwire", dc=47, hidden=True, secret_dc=True)
    await room.slash(room.gm, "gm move", obstacle="90", to="-2")
    await room.tap(room.moss, "Push")
    assert len(room.env.http_requests) == calls + 3  # not even an edit gives it away
    await room.slash(room.wren, "race board")
    assert (room.markdown(), room.files(room.board)) == (board, picture)
    assert seen == [
        await exported(room),
        room.said(await room.tap(room.wren, "Log")),
        room.said(await room.tap(room.wren, "My odds")),
    ]
    assert await room.suggest(room.wren, "gm move", "obstacle") == []
    assert await room.suggest(room.moderator, "gm move", "obstacle") == []
    assert (await room.suggest(room.gm, "gm move", "obstacle"))[0]["name"] == "88 yd: Tripwire (hidden)"
    assert "Tripwire at 88 yd (Acrobatics, secret DC 47, hidden)" in room.said(
        await room.slash(room.gm, "gm secrets")
    )

    await room.finish()
    files = await exported(room)
    assert "Tripwire at 88 yd: d20" in room.said(await room.tap(room.wren, "Log"))
    assert '"dc":47' not in files["race.json"].decode()
    for text in (
        room.everything_public,
        files["race.txt"].decode(),
        room.said(await room.tap(room.wren, "Log")),
    ):
        assert "vs 47" not in text
        assert "DC 47" not in text


async def test_a_rematch_by_a_player_does_not_hand_them_the_gms_secrets(room):
    await room.open(room.wren, start=False)
    await room.slash(room.gm, "gm obstacle", yard=90, name="Tripwire", hidden=True)
    await room.slash(room.gm, "gm end")
    await room.tap(room.wren, "Rematch")
    assert room.said(await room.slash(room.wren, "gm secrets")).startswith("Only")
    assert "Tripwire" not in room.everything_public + room.said(await room.slash(room.wren, "race log"))
    assert "Tripwire" in room.said(await room.slash(room.gm, "gm secrets"))


async def test_an_adjustment_shows_on_the_board_and_one_out_of_range_is_refused_with_the_range(room):
    await room.open(room.wren, room.moss)
    distance = (await room.race()).game.runner("r1").distance
    suggested = await room.suggest(room.gm, "gm adjust", "what", "dist", target="Wren")
    assert [choice["name"] for choice in suggested] == [f"distance in yards (now {distance})"]
    assert "from 0 to 99" in room.said(
        await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="140")
    )
    assert 'mean "Wren"' in room.said(
        await room.slash(room.gm, "gm adjust", target="Wran", what="distance", value="4")
    )
    await room.slash(room.gm, "gm adjust", target="Moss", what="winded", value="yes")
    await room.slash(room.gm, "gm adjust", target="course", what="goal", value="120")
    assert "The GM rules that Moss is winded." in room.text()
    assert "120 yd" in room.text()
    assert "You're winded, so you can't push" in room.said(await room.tap(room.moss, "Push"))


async def test_several_npcs_are_added_at_once_or_not_at_all(room):
    await room.open(start=False)
    await room.slash(room.gm, "gm npc", names="Imp, Ogre", count=2, temperament="reckless")
    assert "24 runners" in room.said(await room.slash(room.gm, "gm npc", count=21))
    assert [runner.name for runner in (await room.race()).game.field] == ["Imp", "Imp 2", "Ogre", "Ogre 2"]


async def test_a_player_is_added_or_substituted_mid_race_and_takes_this_rounds_turn(room):
    await room.open(room.wren, room.moss)
    await room.tap(room.moss, "Push")
    await room.slash(room.gm, "gm add", player=room.tarn)
    await room.slash(room.gm, "gm substitute", runner="Moss", player=room.fen)
    assert "already in this race as Wren" in room.said(await room.slash(room.gm, "gm add", player=room.wren))
    order = []
    while (await room.race()).game.round == 2:
        order.append((await room.awaited())[0][0])
        await room.take_turn("pass")
    assert order == [room.wren, room.fen, room.tarn]
    assert "no runner" in room.said(await room.slash(room.moss, "race push"))


async def test_the_gm_changes_any_runners_numbers_in_a_form(room):
    await room.open(room.wren, room.moss)
    await room.submit(
        room.gm,
        await room.slash(room.gm, "gm numbers", runner="Moss"),
        name="Mossy",
        abilities="+3 0 0 0 0 0",
        trained=[],
    )
    race = await room.race()
    assert (race.game.runner("r2").name, race.game.runner("r2").athlete.athletics) == ("Mossy", 3)
    assert race.seats["r2"] == room.moss.id


async def test_a_moderator_takes_over_with_a_public_notice(room):
    await room.open(room.wren)
    await room.slash(room.moderator, "gm takeover")
    assert "has taken over Sprint as its GM" in room.everything_public
    assert room.pinged() == [[room.gm.id]]
    assert "Only this race's GM" in room.said(await room.slash(room.gm, "gm next"))


async def test_typed_rolls_are_used_marked_as_manual_and_listed_by_verify(room):
    await room.open(room.wren, goal=20, hurdles="5 10", real_dice=True)
    assert "from 1 to 20" in room.said(
        await room.submit(room.wren, await room.tap(room.wren, "Pass"), athletics="31")
    )
    await room.submit(room.wren, await room.tap(room.wren, "Pass"), athletics="20", acrobatics="19, 18")
    log = room.said(await room.tap(room.wren, "Log"))
    assert "Move: d20 20 (manual) + 3 Athletics = 23" in log
    assert "d20 18 (manual) + 2 Acrobatics" in log
    found = check_export((await exported(room))["race.json"], None)
    assert "All 1 drawn rolls match" in found[0]
    assert sum(line.startswith("Unverifiable") for line in found) == 3


async def test_the_gm_can_end_the_race_once_it_is_won(room):
    await room.open(*room.players)
    await room.play_until(lambda race: queries.winners(race.game))
    assert "🏆 Victory for" in room.text()
    await room.slash(room.gm, "gm end")
    assert len(json.loads((await exported(room))["race.json"])["places"]) == 1


async def test_the_gm_can_turn_odds_off(room):
    await room.open(room.wren, room.moss)
    assert " · win " in room.text()
    old = room.controls()
    await room.slash(room.gm, "gm settings", odds=False)
    assert "%" not in room.text()
    assert len(room.controls()) == len(old) - 1
    assert "turned odds off" in room.said(await room.slash(room.wren, "race odds"))


async def test_an_npc_who_is_removed_and_added_again_keeps_their_numbers(room):
    await room.open(room.wren, start=False)
    await room.slash(room.gm, "gm npc", names="Ogre", level=10, speed="8", temperament="reckless")
    await room.tap(room.gm, "Start")
    await room.slash(room.gm, "gm pause")
    before = (await room.race()).game
    await room.slash(room.gm, "gm remove", runner="Ogre")
    await room.slash(room.gm, "gm npc", names="ogre")
    assert (await room.race()).game == before
    assert room.text().count("The race is paused") == 1


async def test_a_shorter_goal_says_which_hurdles_it_clears(room):
    await room.open(room.wren, goal=200, hurdles="50, 150")
    said = room.said(await room.slash(room.gm, "gm adjust", target="course", what="goal", value="100"))
    assert said == "The GM changes the goal in yards from 200 to 100.\nThe GM clears the hurdle at 150 yd."


async def test_an_export_that_uses_up_a_persons_allowance_of_work_still_arrives_whole(room, monkeypatch):
    await room.open(room.wren, room.moss)
    monkeypatch.setattr("bot.runtime.workers.limits.BURST", 0)
    assert (await exported(room)).keys() == {
        "race.json",
        "race.txt",
    }
    assert "asked for a lot" in room.said(await room.slash(room.wren, "race export"))
