from pathlib import Path

import pytest

from bot.cli.verify import check_export

EXAMPLE = Path(__file__).parents[4] / "examples" / "rooftops.toml"


@pytest.mark.parametrize("preset", ["flee", "pursue", "boulder"])
async def test_a_preset_is_fitted_played_to_its_replay_and_verified(room, preset):
    await room.open(room.wren, room.moss, command="chase new", preset=preset, start=False)
    assert "Tailwind" in room.text()
    assert f"🎯 {'A catch' if preset == 'pursue' else 'All escape'}: ~" in room.text()
    assert "Rules as written" not in room.labels()
    await room.tap(room.gm, "Start")
    assert "escape ~" in room.text()
    assert "win" not in room.said(await room.slash(room.spectator, "race odds"))
    race = await room.finish(prefer="push")
    for runner in race.game.on_side("quarry"):
        fate = "Escaped" if runner.status == "escaped" else "Caught"
        assert any(line.startswith(fate) and runner.name in line for line in room.text().splitlines())
    assert "hurdle" not in room.text().splitlines()[1]
    assert "replay.gif" in room.files(room.board)
    export = await room.tap(room.wren, "Export")
    assert check_export(room.files(export.response)["race.json"], race.seeds[0].commitment)
    standings = room.said(await room.slash(room.wren, "race standings"))
    assert "no results" in standings
    assert "/chase" not in standings
    assert "no standings" in room.said(await room.slash(room.wren, "race standings", game="chase"))


async def test_players_take_either_side_and_are_advised_for_it(room):
    await room.open(room.wren, room.moss, command="chase new", start=False)
    await room.tap(room.moss, "Change side")
    game = (await room.race()).game
    assert [(each.name, game.side_of(each)) for each in game.field] == [
        ("Wren", "quarry"),
        ("Moss", "pursuer"),
    ]
    await room.tap(room.gm, "Start")
    assert "to escape" in room.said(await room.tap(room.wren, "My odds"))
    assert "to make the catch" in room.said(await room.tap(room.moss, "My odds"))


async def test_a_chase_with_nobody_fleeing_says_so_at_the_start(room):
    await room.open(command="chase new", start=False)
    assert "nobody is fleeing" in room.said(await room.tap(room.gm, "Start"))


async def test_a_gap_at_the_goal_is_refused_with_the_cause(room):
    assert "already safe" in room.said(await room.slash(room.gm, "chase new", gap=150))


async def test_a_chase_takes_no_bets(room):
    await room.open(room.wren, command="chase new", start=False)
    assert "no winner" in room.said(await room.slash(room.gm, "gm settings", bets=True))
    assert "no winner" in room.said(await room.slash(room.spectator, "race bet", on="Wren", stake=5))


async def test_a_file_opens_with_its_hidden_hurdle_unseen_and_players_join_the_quarry(room):
    await room.open(room.tarn, command="chase new", file=("rooftops.toml", EXAMPLE.read_bytes()), start=False)
    assert [each.name for each in (await room.race()).game.on_side("quarry")] == ["Wren", "Moss", "Tarn"]
    assert "Gap between roofs" in room.text()
    assert "Loose slates" not in room.everything_public


async def test_real_dice_and_undo_work_as_on_foot(room):
    await room.open(room.wren, command="chase new", real_dice=True, gap=40, tailwind=5)
    await room.submit(room.wren, await room.tap(room.wren, "Pass"), athletics="1", endurance="20")
    assert (await room.race()).game.players[0].distance == 49
    preview = await room.slash(room.gm, "gm undo", steps=2)
    await room.tap(room.gm, "Undo and reopen", preview.response)
    assert (await room.race()).game.players[0].distance == 40


async def test_caught_quarry_are_listed_above_the_pursuers(room):
    await room.open(room.wren, command="chase new", preset="boulder", gap=1, start=False)
    await room.slash(room.gm, "gm adjust", target="Boulder", what="pace", value="100")
    await room.tap(room.gm, "Start")
    assert room.text().index("🔒 Wren") < room.text().index("🪨 Boulder")


@pytest.mark.parametrize(
    ("preset", "opponents"),
    [("flee", ["Thief"]), ("boulder", ["Thief"]), ("pursue", ["Sergeant", "Guard", "Watchman"])],
)
async def test_a_party_that_changes_sides_still_has_someone_against_it(room, preset, opponents):
    async def others():
        game = (await room.race()).game
        return [each.name for each in game.field if game.side_of(each) != game.side_of(game.players[0])]

    await room.open(room.wren, command="chase new", preset=preset, start=False)
    at_first = await others()
    await room.tap(room.wren, "Change side")
    assert await others() == opponents
    await room.tap(room.wren, "Change side")
    assert await others() == at_first


async def test_the_lobby_gives_the_gaps_that_the_quarry_really_have(room):
    await room.open(room.wren, room.moss, command="chase new", start=False)
    assert "Flees from" not in room.text()
    assert room.text().count("Pursues · matched to the party") == 3
    await room.slash(room.gm, "gm adjust", target="Wren", what="athletics", value="9")
    await room.tap(room.gm, "Even the odds")
    wren, moss = (each.distance for each in (await room.race()).game.players)
    assert f"Gap: {wren} to {moss} yd" in room.text()
    assert f"Flees from {wren} yd" in room.text()


async def test_a_hazard_refuses_numbers_that_it_would_ignore(room):
    await room.open(room.wren, command="chase new", preset="boulder", start=False)
    assert "no numbers" in room.said(await room.slash(room.gm, "gm npc", team="hazard", athletics=4))


async def test_a_relays_command_names_the_chase_that_it_was_used_in(room):
    await room.open(room.wren, command="chase new")
    assert "this is a chase" in room.said(await room.slash(room.gm, "gm pit"))


async def test_real_dice_ask_for_a_hurdles_die_whatever_its_check(room):
    await room.open(room.wren, command="chase new", real_dice=True, gap=55)
    form = await room.tap(room.wren, "Pass")
    assert "Hurdle d20" in str(form.modal)
    assert room.said(await room.submit(room.wren, form, acrobatics="21")).startswith("Hurdle: ")


async def test_removing_the_only_pursuer_ends_on_a_board_a_log_and_an_export(room):
    await room.open(room.wren, room.moss, command="chase new", preset="boulder", gap=60, goal=400)
    await room.play_until(lambda race: race.game.round == 2)
    await room.slash(room.gm, "gm remove", runner="Boulder")
    await room.finish()
    await room.restart()
    assert "Everyone got away!" in room.text()
    assert "a clean escape for Wren and Moss" in room.said(await room.tap(room.wren, "Log"))
    assert "race.txt" in room.files((await room.tap(room.wren, "Export")).response)


async def test_an_npc_can_take_the_lane_of_a_boulder_that_has_given_way(room):
    await room.open(room.wren, command="chase new", preset="boulder", start=False)
    await room.slash(room.gm, "gm npc", names="Captain")
    await room.slash(room.gm, "gm npc", names="Hound")
    game = (await room.race()).game
    assert [each.name for each in game.on_side("pursuer")] == ["Captain", "Hound"]
    assert not game.live_hazards
