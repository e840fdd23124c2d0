import pytest

from bot.commands.game_commands import commands_for
from bot.commands.npcs import read_names
from bot.store.characters import CharacterStore
from engine import games, queries
from engine.characters import Character4e
from engine.errors import BadInput
from tests.bot.commands.panel.test_panel import fill_in, panel


async def characters(room):
    return {each.name: each.character for each in queries.members((await room.race()).game).values()}


@pytest.mark.parametrize("game", games.GAMES)
async def test_wolf_three_times_gives_three_wolves_and_the_gm_is_told_what_was_listed(room, game):
    await room.open(room.wren, command=commands_for(game).opens_with, start=False)
    said = room.said(await room.slash(room.gm, "gm npc", names="Wolf, wolf, Wolf, Old Nan"))
    field = await characters(room)
    assert [field[name].speed_feet for name in ("Wolf", "Wolf 2", "Wolf 3")] == [40] * 3
    assert "has the numbers of the listed Wolf" in said
    assert "Old Nan is not a listed creature, so is matched to the field" in said


async def test_the_form_takes_a_picked_creature_and_a_count_before_a_plural(room):
    await room.open(room.wren, start=False)
    await fill_in(room, await panel(room), "Add NPCs", creature=["Griffon"], names="2 owlbears, 7 Seas")
    field = await characters(room)
    assert list(field) == ["Wren", "Griffon", "Owlbear", "Owlbear 2", "7 Seas"]
    assert field["Griffon"].speed == 16


async def test_the_last_name_of_a_list_is_completed_as_one_types(room):
    await room.open(start=False)
    suggested = await room.suggest(room.gm, "gm npc", "names", "Old Nan, 3 dire w")
    assert [each["value"] for each in suggested] == ["Old Nan, 3 dire w", "Old Nan, 3 Dire Wolf"]


async def test_a_hazard_named_like_a_creature_is_still_a_hazard(room):
    await room.open(room.wren, command="chase new", start=False)
    said = room.said(await room.slash(room.gm, "gm npc", names="Swarm of Rats", team="hazard"))
    assert "Swarm of Rats is matched to the field" in said


async def test_an_npc_with_some_numbers_gets_the_rest_from_the_fields_system_and_level(room):
    await room.open(room.wren, start=False)
    said = room.said(await room.slash(room.gm, "gm npc", names="Dobbin", speed="60 ft", athletics=3))
    wren, dobbin = (each.athlete for each in (await room.race()).game.field)
    assert (dobbin.character.system, dobbin.speed, dobbin.athletics) == ("5e", 12, 3)
    assert abs(dobbin.endurance - wren.endurance) <= 1
    assert "Dobbin has your numbers, and the rest are an even match for the field: speed 60 ft" in said
    assert f"Acrobatics +{dobbin.acrobatics} · Athletics +3 · Endurance +{dobbin.endurance}" in said


async def test_an_npc_among_4e_runners_is_a_4e_runner_of_their_level(room):
    brock = Character4e(name="Brock", level=10, athletics=14, endurance=12, acrobatics=9)
    await CharacterStore(room.services.database, room.wren.id).save([brock], 0)
    await room.open(room.wren, start=False)
    await room.slash(room.gm, "gm npc", names="Dobbin", athletics=3)
    dobbin = (await characters(room))["Dobbin"]
    assert (dobbin.level, dobbin.athletics, dobbin.acrobatics) == (10, 3, 9)


def test_a_count_before_a_creature_may_be_a_word():
    assert read_names("Three wolves, two apes, a wolf", 1) == ["Wolf"] * 3 + ["Ape"] * 2 + ["Wolf"]
    assert read_names("a dozen wolves", 1) == ["Wolf"] * 12
    assert read_names("Two Rivers, A Stranger", 1) == ["Two Rivers", "A Stranger"]


@pytest.mark.parametrize("typed", ["0 wolves", "100 wolves", "Wolf x100"])
def test_a_count_out_of_range_is_refused_and_is_no_name(typed):
    with pytest.raises(BadInput, match=r"number of [Ww]ol.*from 1 to 24"):
        read_names(typed, 1)


@pytest.mark.parametrize("game", games.GAMES)
async def test_a_listed_creature_steps_in_with_its_own_numbers_and_anyone_else_keeps_the_lanes(room, game):
    await room.open(room.wren, command=commands_for(game).opens_with, start=False)
    said = room.said(await room.slash(room.gm, "gm substitute", runner="Wren", npc="Griffon"))
    assert "the listed Griffon" in said
    said = room.said(await room.slash(room.gm, "gm substitute", runner="Griffon", npc="Old Nan"))
    assert "not a listed creature" in said
    assert (await characters(room))["Old Nan"].speed == 16
