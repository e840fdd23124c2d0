import pytest

from bot.commands.game_commands import commands_for
from bot.store.schema import courses
from engine import games, queries


async def prepare(room, game):
    tools = (await room.slash(room.gm, "course prepare", game=game, title="Ambush at the mill")).response
    await room.submit(room.gm, await room.tap(room.gm, "Add NPCs", tools), names="Miller")
    trap = {"name": "Millrace\nBlack water roars below", "secrecy": ["hidden"]}
    skill = [commands_for(game).obstacle_skills[0]]
    await room.submit(room.gm, await room.tap(room.gm, "Obstacle", tools), **trap, skill=skill)
    return tools


@pytest.mark.parametrize("game", games.GAMES)
async def test_a_race_is_built_unseen_in_a_busy_channel_and_opened_another_day(room, game):
    await room.open(room.wren)
    seen = room.everything_public
    await prepare(room, game)
    assert room.everything_public == seen
    assert "no saved course" in room.said(await room.slash(room.moderator, "course list"))
    opener = commands_for(game).opens_with
    assert "Ambush" not in str(await room.suggest(room.wren, opener, "course"))

    await room.slash(room.gm, "gm end")
    await room.restart(downtime=86_400)
    listing = (await room.slash(room.gm, "course list")).response
    await room.pick_from(room.gm, listing, "Open or change", "Ambush")
    await room.tap(room.gm, "Open it here", listing)
    lobby = (await room.race()).game
    assert "Miller" in queries.names(lobby).values()
    assert "Black water roars below" in str(lobby)
    assert "Ambush at the mill" in room.text()
    assert "Millrace" not in room.everything_public


async def test_with_no_options_it_asks_which_game(room):
    shown = await room.submit(room.gm, await room.slash(room.gm, "course prepare"), game="relay")
    assert "Preparing" in room.said(shown)
    assert "Legs and rules" in room.labels(shown.response)


async def test_a_shared_course_opens_for_others_without_its_secrets(room):
    tools = await prepare(room, "footrace")
    await room.tap(room.gm, "Rename, share", tools)
    await room.tap(room.gm, "Share it", tools)
    await room.slash(room.wren, "race new", course="ambush at the mill")
    lobby = (await room.race()).game
    assert [runner.name for runner in lobby.field] == ["Miller"]
    assert "Millrace" not in str(lobby)


async def test_a_private_name_is_not_given_away_by_a_clash(room):
    await prepare(room, "footrace")
    await room.slash(room.wren, "race new")
    assert "is saved" in room.said(await room.slash(room.wren, "course save", name="Ambush at the mill"))


async def test_keeping_a_race_keeps_its_npcs_and_not_its_players(room):
    await room.open(room.wren, start=False)
    await room.slash(room.gm, "gm npc", names="Old Nan")
    await room.tap(room.gm, "Start")
    tools = (await room.tap(room.gm, "GM")).response
    await room.tap(room.gm, "Keep for later", tools)
    assert "Old Nan" in room.text(tools)
    assert "Wren" not in room.text(tools)


async def test_saving_over_a_namesake_asks_first_even_for_another_game(room):
    await prepare(room, "relay")
    await room.open(room.wren, start=False)
    asked = await room.slash(room.gm, "course save", name="AMBUSH at the mill")
    assert "You already have a relay" in room.said(asked)
    assert "relay" in room.said(await room.slash(room.gm, "course list"))
    await room.tap(room.gm, "Replace it", asked.response)
    assert "relay" not in room.said(await room.slash(room.gm, "course list"))


async def test_deleting_your_data_deletes_what_you_prepared(room):
    await prepare(room, "footrace")
    asked = await room.slash(room.gm, "data delete-mine")
    await room.tap(room.gm, "Delete my data", asked.response)
    assert not await room.bot.services.database.rows(courses.select())
