from pathlib import Path

import pytest

from bot.cli.verify import check_export

EXAMPLE = Path(__file__).parents[4] / "examples" / "rooftops.toml"


@pytest.mark.parametrize("preset", ["flee", "pursue", "boulder"])
async def test_a_preset_is_fitted_played_to_its_replay_and_verified(room, preset):
    await room.open(room.wren, room.moss, command="chase new", preset=preset, start=False)
    assert "Tailwind" in room.text()
    assert "fitted so that the quarry get away about" in room.text()
    await room.tap(room.gm, "Start")
    assert "escape ~" in room.text()
    assert "win" not in room.said(await room.slash(room.spectator, "race odds"))
    race = await room.finish(prefer="push")
    for runner in race.game.on_side("quarry"):
        fate = "Escaped" if runner.status == "finished" else "Caught"
        assert any(line.startswith(fate) and runner.name in line for line in room.text().splitlines())
    assert "replay.gif" in room.files(room.board)
    export = await room.tap(room.wren, "Export")
    assert check_export(room.files(export.response)["race.json"], race.seeds[0].commitment)
    assert "no results" in room.said(await room.slash(room.wren, "race standings"))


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
