import pytest

from bot.cli.verify import check_export
from tests.support.toy import plugged_in


@pytest.fixture(autouse=True)
def toy():
    with plugged_in():
        yield


async def yards(room):
    return [hopper.yards for hopper in (await room.race()).game.hoppers]


async def test_a_game_that_no_shared_file_knows_plays_from_lobby_to_rematch(room):
    await room.open(room.wren, room.moss, command="sack new", start=False)
    assert "in a sack" in room.text()
    await room.tap(room.gm, "Start")
    await room.tap(room.wren, "Hop")
    await room.tap(room.moss, "Hop")
    assert await yards(room) == [1, 1]
    assert "Wren bounces 1 yd." in room.everything_public
    assert room.files(room.board)

    preview = await room.slash(room.gm, "gm undo")
    await room.tap(room.gm, "Undo and reopen", preview.response)
    assert await yards(room) == [0, 0]

    await room.restart()
    race = await room.finish(prefer="leap")
    assert max(await yards(room)) >= race.game.goal
    export = await room.tap(room.wren, "Export")
    assert check_export(room.files(export.response)["race.json"], race.seeds[0].commitment)
    assert "sack race" in room.said(await room.slash(room.wren, "race standings", game="sack"))

    await room.tap(room.gm, "Rematch")
    assert await yards(room) == [0, 0]
