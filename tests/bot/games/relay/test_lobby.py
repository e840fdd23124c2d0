from engine.creatures import creature
from tests.bot.games.relay.meet import open_relay, panel, pick, relay


async def squads(room):
    return {team.name: [runner.name for runner in team.squad] for team in (await relay(room)).field}


async def test_players_pick_a_team_found_one_and_set_their_place(room):
    await open_relay(room, start=False)
    await pick(room, room.tarn, "relay-team", "t2", await panel(room, room.tarn, "Teams"))
    await pick(room, room.moss, "relay-place", "0", await panel(room, room.moss, "Teams"), "r2")
    form = await room.tap(room.fen, "New team", await panel(room, room.fen, "Teams"))
    await room.submit(room.fen, form, team="@everyone **x")
    assert await squads(room) == {
        "Foxes": ["Moss", "Wren"],
        "Millers": ["Bran", "Rye", "Tarn"],
        "@everyone **x": ["Fen"],
    }
    assert "Moss → Wren" in room.text()
    assert "@everyone **x" in room.text()


async def test_the_gm_moves_any_runner_and_renames_a_team(room):
    await open_relay(room, start=False)
    teams = await panel(room, room.gm, "Teams")
    await pick(room, room.gm, "relay-teams", "r4", teams)
    await pick(room, room.gm, "relay-team", "t1", teams, "r4")
    form = await pick(room, room.gm, "relay-rename", "t1", teams)
    await room.submit(room.gm, form, name="Owls", side=["rival"])
    assert await squads(room) == {"Owls": ["Wren", "Moss", "Rye"], "Millers": ["Bran"]}


async def test_a_coach_cannot_end_up_playing_for_two_teams(room):
    await open_relay(room, start=False)
    await room.slash(room.gm, "gm npc", names="Ash", team="Foxes")
    await room.slash(room.wren, "relay coach", runner="Ash")
    moved = await pick(room, room.wren, "relay-team", "t2", await panel(room, room.wren, "Teams"), "r1")
    assert "already in this race as Ash" in room.said(moved)


async def test_a_rolled_course_keeps_what_the_gm_chose(room):
    await room.slash(room.gm, "relay new", course="rolled", baton="wand", legs=3, odds=False)
    game = await relay(room)
    assert (game.baton, len(game.legs), game.leg_each) == ("wand", 3, False)


async def test_a_player_enters_their_numbers_in_one_form(room):
    await open_relay(room, start=False)
    typed = {
        "abilities": "16 14 13 8 10 12",
        "trained": ["con_save"],
        "others": "Athletics x2; prof 3, bard 5",
    }
    await room.submit(room.wren, await room.tap(room.wren, "My numbers"), **typed)
    await room.tap(room.gm, "Start")
    assert "STR (Athletics) +9" in room.text()
    assert (await relay(room)).member("r1").character.bard_level == 5


async def test_relay_commands_say_so_in_a_foot_race(room):
    await room.open(room.wren, odds=False)
    assert "this is a foot race" in room.said(await room.slash(room.gm, "gm pit"))
    assert "this is a foot race" in room.said(await room.slash(room.moss, "relay cheer", runner="Wren"))


async def test_a_team_of_creatures_keeps_their_own_numbers_and_a_newcomer_is_not_one_who_left(room):
    await open_relay(room)
    await room.slash(room.gm, "gm npc", names="Wolf", count=2, team="Pack")
    await room.slash(room.gm, "gm adjust", target="Wolf 2", what="prone", value="yes")
    await room.slash(room.gm, "gm remove", runner="Wolf 2")
    await room.slash(room.gm, "gm npc", names="Wolf", team="Pack")
    wolf, newcomer = (await relay(room)).team("t3").squad
    assert (wolf.character, newcomer.name, newcomer.prone) == (creature("wolf"), "Wolf 3", False)
