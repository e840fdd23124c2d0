"""What a GM's slip, or a number typed as people write it, must not cost."""

import pytest

from bot.commands.game_commands import commands_for
from bot.store.characters import CharacterStore
from engine import games, queries
from engine.characters import Character5e
from tests.bot.commands.panel.test_panel import fill_in, menus, panel, runner_page


async def runner(room, name):
    return next(each for each in (await room.race()).game.field if each.name == name)


async def adjust(room, target, what, value):
    return await room.slash(room.gm, "gm adjust", target=target, what=what, value=value)


@pytest.mark.parametrize("game", games.GAMES)
async def test_next_turn_tapped_twice_takes_one_turn(room, game):
    await room.open(room.wren, room.moss, command=commands_for(game).opens_with, pace="manual")
    while not await room.awaited():
        await room.take_turn()
    first, second = await panel(room), await panel(room)
    await room.tap(room.gm, "Next turn", first)
    taken = await room.race()
    await room.tap(room.gm, "Next turn", second)
    assert (await room.race()).logged == taken.logged
    assert "That turn has been taken" in room.text(second)


async def test_a_choice_picked_on_an_old_page_is_not_made_for_a_later_round(room):
    await room.open(room.wren, goal=500)
    while not await room.awaited():
        await room.take_turn()
    tools = await runner_page(room, "Wren")
    await room.take_turn("pass")
    before = (await room.race()).game
    await room.pick_from(room.gm, tools, "Make their next choice", "Pass")
    assert (await room.race()).game == before


async def test_a_signed_value_is_a_change_in_the_command_and_the_panel(room):
    await room.open(room.wren, preset="sprint", start=False)
    await adjust(room, "Wren", "distance", "28")
    await adjust(room, "Wren", "distance", "+10")
    assert (await runner(room, "Wren")).distance == 38
    tools = await runner_page(room, "Wren")
    await room.submit(
        room.gm, await room.pick_from(room.gm, tools, "Change a number", "Distance"), value="-8"
    )
    assert (await runner(room, "Wren")).distance == 30


async def test_a_signed_modifier_is_a_change_and_one_tap_makes_it_the_value(room):
    await room.open(room.wren, preset="sprint", start=False)
    await adjust(room, "Wren", "athletics", "4")
    answer = await adjust(room, "Wren", "athletics", "-1")
    assert (await runner(room, "Wren")).athlete.athletics == 3
    await room.tap(room.gm, "I meant: set it to −1", answer.response)
    assert (await runner(room, "Wren")).athlete.athletics == -1


async def test_obstacles_take_their_units(room):
    await room.open(room.wren, start=False, hurdles="20 yards and 90 ft")
    tools = await panel(room)
    await fill_in(room, tools, "Obstacle", name="Cart", yard="50 yards", dc="DC 15")
    await room.tap(room.gm, "Course", tools)
    await room.pick_from(room.gm, tools, "Move or clear", "50 yd")
    await fill_in(room, tools, "Move", to="+10 yd")
    hurdles = (await room.race()).game.hurdles
    assert ([each.yard for each in hurdles], hurdles[-1].dc) == ([20, 30, 60], 15)


@pytest.mark.parametrize("game", games.GAMES)
async def test_a_new_npc_does_not_take_the_place_of_a_removed_one_by_its_number(room, game):
    await room.open(room.wren, command=commands_for(game).opens_with, start=False)
    await room.slash(room.gm, "gm npc", names="Kobold", count=2)
    await room.slash(room.gm, "gm remove", runner="Kobold 2")
    assert "Added Kobold 3" in room.said(await room.slash(room.gm, "gm npc", names="Kobold"))


async def test_a_new_npc_starts_at_the_start_and_one_named_again_carries_on(room):
    await room.open(room.wren, goal=400, pace="manual", start=False)
    await room.slash(room.gm, "gm npc", names="Kobold", count=2)
    await room.tap(room.gm, "Start")
    await room.slash(room.gm, "gm pause")
    await adjust(room, "Kobold 2", "distance", "200")
    await room.slash(room.gm, "gm remove", runner="Kobold 2")
    await room.slash(room.gm, "gm npc", names="Kobold")
    await room.slash(room.gm, "gm npc", names="Kobold 2")
    assert [(await runner(room, name)).distance for name in ("Kobold 3", "Kobold 2")] == [0, 200]


async def test_a_second_join_offers_the_character_saved_since_the_first(room):
    await room.open(room.wren, start=False)
    await CharacterStore(room.services.database, room.wren.id).save([Character5e(name="Ilse")], 0)
    offer = (await room.tap(room.wren, "Join")).response
    await room.pick_from(room.wren, offer, "Run as", "Ilse")
    assert [each.name for each in queries.members((await room.race()).game).values()] == ["Ilse"]


async def test_a_prepared_race_keeps_an_obstacle_that_a_shorter_goal_leaves_out(room):
    tools = (await room.slash(room.gm, "course prepare", game="footrace")).response
    await fill_in(room, tools, "Obstacle", name="Millrace", yard="88")
    await room.tap(room.gm, "Course", tools)
    for goal, on_the_course in (("80", False), ("+40 yards", True)):
        form = await room.pick_from(room.gm, tools, "Change a number", "Goal")
        await room.submit(room.gm, form, value=goal)
        assert ("88 yd: Millrace" in menus(room, tools)["Move or clear an obstacle"]) == on_the_course


async def test_guards_who_are_removed_from_a_prepared_chase_stay_removed(room):
    tools = (await room.slash(room.gm, "course prepare", game="chase")).response
    await room.tap(room.gm, "Runners", tools)
    for name in ("Sergeant", "Guard", "Watchman"):
        await room.pick_from(room.gm, tools, "Change a runner", name)
        await room.tap(room.gm, "Remove", tools)
    await room.tap(room.gm, "Back", tools)
    await room.tap(room.gm, "Open it here", tools)
    await room.tap(room.wren, "Join")
    assert not (await room.race()).game.pursuers()


async def test_a_chase_in_which_the_party_pursues_can_be_prepared(room):
    form = await room.slash(room.gm, "course prepare")
    tools = (await room.submit(room.gm, form, game="Chase: the players pursue")).response
    assert "Quarry: Thief" in room.text(tools)
    await room.tap(room.gm, "Open it here", tools)
    await room.tap(room.wren, "Join")
    assert (await room.race()).game.side_of(await runner(room, "Wren")) == "pursuer"


async def test_the_panel_shows_and_changes_sides_and_starts_the_race(room):
    await room.open(room.wren, room.moss, command="chase new", start=False)
    tools, again = await runner_page(room, "Moss"), await runner_page(room, "Moss")
    assert "Player · Quarry" in room.text(tools)
    await room.tap(room.gm, "Change side", tools)
    await room.tap(room.gm, "Change side", again)
    await room.tap(room.gm, "Back", tools)
    assert "Quarry: Wren\n" in room.text(tools) + "\n"
    await room.tap(room.gm, "Back", tools)
    await room.tap(room.gm, "Start", tools)
    assert (await room.race()).game.phase != "lobby"
    assert "lobby" not in room.text()


async def test_the_panel_offers_nothing_that_would_be_refused_or_wasted(room):
    await room.open(goal=400, hurdles="20, 300", pace="manual", start=False)
    assert not {"Start", "Undo"} & set(room.labels(await panel(room)))
    await room.tap(room.wren, "Join")
    await room.tap(room.gm, "Start")
    await adjust(room, "Wren", "distance", "100")
    tools = await panel(room)
    await room.tap(room.gm, "Course", tools)
    assert menus(room, tools)["Move or clear an obstacle"] == ["300 yd: Hurdle"]


async def test_an_obstacle_that_only_a_boulder_has_yet_to_pass_is_refused(room):
    await room.open(room.wren, command="chase new", preset="boulder", gap=200, goal=600, pace="manual")
    form = await room.tap(room.gm, "Obstacle", await panel(room))
    assert "Every runner is past 150 yd" in room.said(await room.submit(room.gm, form, yard="150"))
