import pytest

from bot.commands.game_commands import commands_for
from engine import games, queries


async def panel(room, member=None):
    return (await room.tap(member or room.gm, "GM")).response


async def fill_in(room, message, button, **typed):
    await room.submit(room.gm, await room.tap(room.gm, button, message), **typed)
    return room.text(message)


@pytest.mark.parametrize("game", games.GAMES)
async def test_a_gm_runs_a_race_from_lobby_to_rematch_typing_one_command(room, game):
    await room.open(room.wren, room.moss, command=commands_for(game).opens_with, start=False)
    tools = await panel(room)
    assert "Added Goblin and Ogre" in await fill_in(room, tools, "Add NPCs", names="Goblin, Ogre")
    await room.tap(room.gm, "Start")

    await room.play_until(lambda race: race.game.round == 2)
    tools = await panel(room)
    skill = [commands_for(game).obstacle_skills[1]]
    said = await fill_in(
        room, tools, "Obstacle", name="Hay cart\nStraw everywhere", skill=skill, secrecy=["hidden"]
    )
    assert "in place, and hidden" in said
    assert "Hay cart" in said
    assert "Hay cart" not in room.everything_public

    await room.tap(room.gm, "Undo", tools)
    assert "Hay cart" in room.text(tools)
    await room.tap(room.gm, "Undo", tools)
    assert "Undone." in room.text(tools)
    assert "Hay cart" not in room.text(tools)

    before = (await room.race()).game
    await room.tap(room.gm, "Next turn", tools)
    assert (await room.race()).game != before

    first = await room.finish()
    await room.tap(room.gm, "Rematch")
    again = await room.race()
    assert (again.game.phase, again.seats) == ("lobby", first.seats)
    commands = [each for each in room.env.backend.interactions.values() if each.type == 2]
    assert len(commands) == 1


async def test_ending_asks_first(room):
    await room.open(room.wren)
    tools = await panel(room)
    await room.tap(room.gm, "End", tools)
    assert not (await room.race()).over
    await room.tap(room.gm, "End the race", tools)
    assert (await room.race()).over


async def test_a_moderator_who_is_not_the_gm_can_pause_but_sees_no_secret(room):
    await room.open(room.wren)
    await room.slash(room.gm, "gm obstacle", yard=90, name="Pitfall", hidden=True)
    tools = await panel(room, room.moderator)
    await room.tap(room.moderator, "Pause", tools)
    assert (await room.race()).paused
    assert "Pitfall" not in room.text(tools)
    assert room.labels(tools) == ["Take over", "End"]


async def test_settings_and_cohosts_are_one_form(room):
    await room.open(room.wren, start=False)
    tools = await panel(room)
    await fill_in(room, tools, "Settings", pace="post", on=["odds", "bets"], cohosts=[room.fen])
    race = await room.race()
    assert (race.options.pace, race.options.bets, race.cohosts) == ("post", True, (room.fen.id,))


async def test_an_obstacle_is_moved_and_cleared_and_the_course_is_changed(room):
    await room.open(room.wren, start=False, hurdles="30, 60")
    tools = await panel(room)
    await room.tap(room.gm, "Course", tools)
    await room.pick_from(room.gm, tools, "Move or clear", "30 yd")
    await fill_in(room, tools, "Move", to="35")
    await room.pick_from(room.gm, tools, "Move or clear", "60 yd")
    await room.tap(room.gm, "Clear", tools)
    await room.submit(room.gm, await room.pick_from(room.gm, tools, "Change a number", "Goal"), value="80")
    await room.pick_from(room.gm, tools, "Scenery", "Cavern")
    game = (await room.race()).game
    assert ([each.yard for each in game.hurdles], game.goal, game.scenery) == ([35], 80, "cavern")


async def test_runners_are_added_changed_and_removed(room):
    await room.open(room.wren, start=False)
    tools = await panel(room)
    await fill_in(room, tools, "Add NPCs", names="Boar", count="2")
    await room.tap(room.gm, "Runners", tools)
    await room.pick_from(room.gm, tools, "Add a player", room.moss)
    await room.pick_from(room.gm, tools, "Change a runner", "Boar 2")
    await room.pick_from(room.gm, tools, "Hand their place", room.tarn)
    await room.pick_from(room.gm, tools, "Change a runner", "Boar")
    await room.pick_from(room.gm, tools, "Figure", "Beast")
    assert (await room.race()).game.figures == {"r2": "beast"}
    await room.tap(room.gm, "Remove", tools)
    race = await room.race()
    assert [each.name for each in queries.members(race.game).values()] == ["Wren", "Tarn", "Moss"]
    assert set(race.seats.values()) == {room.wren.id, room.tarn.id, room.moss.id}
    assert race.game.figures == {}


async def test_every_runner_of_the_largest_relay_can_be_reached(room):
    await room.open(command="relay new", start=False)
    for team in ("A", "B", "C"):
        await room.slash(room.gm, "gm npc", names=f"Imp {team}", count=10, team=team)
    tools = await panel(room)
    await room.tap(room.gm, "Runners", tools)
    await room.tap(room.gm, "More", tools)
    await room.pick_from(room.gm, tools, "Change a runner", "Imp C 10")
    assert room.text(tools).startswith("Imp C 10")


async def runner_page(room, name):
    tools = await panel(room)
    await room.tap(room.gm, "Runners", tools)
    await room.pick_from(room.gm, tools, "Change a runner", name)
    return tools


def menus(room, message):
    """Each menu's options, by its placeholder."""
    found = (each for each in room.controls(message) if "placeholder" in each)
    return {each["placeholder"]: [option["label"] for option in each.get("options", ())] for each in found}


@pytest.mark.parametrize("start", [False, True])
async def test_a_hazards_page_offers_its_name_and_pace_but_no_numbers_or_player(room, start):
    await room.open(room.wren, command="chase new", preset="boulder", gap=100, start=start)
    tools = await runner_page(room, "Boulder")
    assert room.labels(tools) == ["Rename", "Remove", "Back"]
    assert list(menus(room, tools)) == ["Change a number or condition", "Figure in the picture"]
    assert (await fill_in(room, tools, "Rename", name="Flood")).startswith("✅ Flood is changed.\nFlood")


async def test_the_page_of_a_runner_who_was_caught_offers_nothing_that_would_be_refused(room):
    await room.open(room.wren, room.moss, command="chase new", preset="boulder", gap=1, start=False)
    await room.slash(room.gm, "gm adjust", target="Boulder", what="pace", value="40")
    await room.slash(room.gm, "gm adjust", target="Moss", what="distance", value="90")
    await room.tap(room.gm, "Start")
    tools = await runner_page(room, "Wren")
    assert (room.labels(tools), list(menus(room, tools))) == (["Ruling", "Back"], ["Figure in the picture"])
    assert "has been caught" in room.said(await room.slash(room.gm, "gm numbers", runner="Wren"))


async def test_a_relay_offers_a_wands_charges_only_with_a_wand(room):
    await room.open(room.wren, command="relay new", start=False)
    assert "Wand's charges" not in str(menus(room, await runner_page(room, "Wren")))
    tools = await panel(room)
    await room.tap(room.gm, "Legs and rules", tools)
    await room.pick_from(room.gm, tools, "Baton", "Wand")
    assert "Wand's charges" in str(menus(room, await runner_page(room, "Wren")))


async def test_a_dropped_obstacle_is_confirmed_and_can_be_cleared_but_not_moved(room):
    await room.open(room.wren, command="relay new")
    tools = await panel(room)
    said = await fill_in(room, tools, "Obstacle", name="Slippery", team=["Foxes"])
    assert said.startswith("✅ The obstacle is in place. Foxes: Slippery.")
    await room.tap(room.gm, "Course", tools)
    await room.pick_from(room.gm, tools, "Move or clear", "Foxes")
    assert room.labels(tools) == ["Clear", "Back"]
    await room.tap(room.gm, "Clear", tools)
    log = room.said(await room.tap(room.wren, "Log"))
    assert "The GM clears an obstacle from the path of Foxes: Slippery." in log


async def test_a_change_is_told_as_a_sentence_and_no_raw_key_is_shown(room):
    await room.open(room.wren, command="relay new", start=False)
    tools = await panel(room)
    await room.tap(room.gm, "Course", tools)
    await room.pick_from(room.gm, tools, "Change a number", "NPCs in empty places")
    assert room.text(tools).startswith("✅ The GM turns NPCs in empty places off.")
    form = await room.pick_from(room.gm, tools, "Change a number", "Length of the longest leg")
    assert room.said(await room.submit(room.gm, form, value="far")).startswith("Give a whole number")
    suggested = await room.suggest(room.gm, "gm adjust", "what", target="(the course)")
    assert suggested and not any("_" in each["name"] for each in suggested)


@pytest.mark.parametrize(
    ("opening", "said"),
    [
        ({"command": "race new"}, "Added Ogre."),
        ({"command": "relay new"}, "Added Ogre, for Herons."),
        ({"command": "chase new", "preset": "boulder"}, "Added Ogre, in place of Boulder."),
    ],
)
async def test_adding_npcs_says_whom_they_run_for_and_who_gave_way(room, opening, said):
    await room.open(room.wren, start=False, **opening)
    assert said in await fill_in(room, await panel(room), "Add NPCs", names="Ogre")


async def test_ending_a_lobby_speaks_of_no_places(room):
    await room.open(room.wren, start=False)
    tools = await panel(room)
    await room.tap(room.gm, "End", tools)
    assert room.text(tools) == "End the race before it starts?"


async def test_undo_lists_a_turn_without_the_next_rounds_heading(room):
    await room.open(room.wren)
    tools = await panel(room)
    await room.tap(room.gm, "Undo", tools)
    assert "Wren" in room.text(tools)
    assert "Round" not in room.text(tools)


async def test_a_moderator_is_not_told_to_take_over_a_race_that_is_over(room):
    await room.open(room.wren)
    await room.slash(room.gm, "gm end")
    assert "takeover" not in room.said(await room.tap(room.moderator, "GM"))


async def test_asking_for_a_hazards_numbers_shows_its_page(room):
    await room.open(room.wren, command="chase new", preset="boulder", start=False)
    page = (await room.slash(room.gm, "gm numbers", runner="Boulder")).response
    assert "Rename" in room.labels(page)
