"""What people do around a cup's races does not undo the cup."""

import pytest

from bot.board.cups.words import names_in
from engine import queries
from engine.characters import Character5e
from engine.cups import entries
from tests.bot.cups.test_data import delete
from tests.bot.cups.test_series import end_at
from tests.support.cups import cup_of


async def start(room, cup, **options):
    await cup.open(room.wren, room.moss, **options)
    await cup.tap(room.gm, "Start the cup")


async def test_a_character_or_trick_that_is_changed_in_a_lobby_stays_for_the_next_race(room, cup):
    await start(room, cup, races=2)
    await room.submit(room.wren, await room.tap(room.wren, "My numbers"), name="Pip")
    await room.submit(room.moss, await room.tap(room.moss, "Trick"), trick="blink", trick_name="Misty")
    await end_at(room, Pip=58, Moss=56)
    assert "1 Pip · 3 points" in cup.text
    assert "Whoever wins the last race takes the cup." in cup.text
    await cup.tap(room.gm, "Next race")
    wren, moss = (each.character for each in queries.members((await room.race()).game).values())
    assert (wren.name, moss.trick, moss.trick_name) == ("Pip", "blink", "Misty")


@pytest.mark.parametrize("started", [False, True])
async def test_whoever_is_removed_from_a_cup_stays_out_until_the_gm_lets_them_back(room, cup, started):
    await cup.open(room.wren, room.moss, room.tarn)
    if started:
        await cup.tap(room.gm, "Start the cup")
    await cup.fill_in("Remove an entrant", name="Tarn")
    assert "The GM took you out" in room.said(await cup.tap(room.tarn, "Enter"))
    await room.pick_from(room.gm, await cup.panel(), "Let someone back in", "Tarn")
    assert "You are in the cup" in room.said(await cup.tap(room.tarn, "Enter"))


async def test_entering_again_is_no_way_back_into_a_lobby_that_one_was_removed_from(room, cup):
    await start(room, cup)
    await room.slash(room.gm, "gm remove", runner="Moss")
    await cup.tap(room.moss, "Withdraw")
    await cup.tap(room.moss, "Enter")
    assert list((await room.race()).seats.values()) == [room.wren.id]


async def test_another_lobby_holds_a_series_up_for_a_quarter_of_an_hour_at_most(room, cup):
    await cup.open(room.wren, room.moss)
    await room.slash(room.tarn, "race new")
    await cup.tap(room.gm, "Start the cup")
    await room.wait(10 * 60)
    await room.tap(room.tarn, "Join")
    assert not (await room.race()).cup
    await room.wait(6 * 60)
    assert (await room.race()).cup


async def test_a_finished_race_has_no_ping_or_rematch_and_leaves_the_standings_when_run_again(room, cup):
    await start(room, cup)
    assert any("You are running in" in room.text(each) for each in room.messages)
    await room.tap(room.gm, "Start")
    for player in (room.wren, room.moss):
        await room.slash(player, "race autopilot")
    assert not any("You are running in" in room.text(each) for each in room.messages)
    assert "has no rematch" in room.said(await room.slash(room.wren, "race rematch"))
    assert str(room.wren.id) in room.said(await room.slash(room.fen, "race standings"))
    panel = await cup.panel()
    await room.pick_from(room.gm, panel, "Run a race again", "Race 1")
    await room.tap(room.gm, "Run it again", panel)
    assert str(room.wren.id) not in room.said(await room.slash(room.fen, "race standings"))


async def test_only_the_gm_changes_the_teams_of_a_cups_relay(room, cup):
    await cup.open(room.wren, room.moss, room.gm)
    await cup.set_course("Race 1", "Relay")
    await cup.tap(room.gm, "Start the cup")

    async def found_team(member):
        panel = (await room.tap(member, "Teams")).response
        return await room.submit(member, await room.tap(member, "New team", panel), team="Rebels")

    assert "only the GM can change the teams" in room.said(await found_team(room.moss))
    assert "Rebels" not in queries.names((await room.race()).game).values()
    await found_team(room.gm)
    assert "Rebels" in queries.names((await room.race()).game).values()


async def test_a_cup_keeps_a_private_courses_name_to_itself(room, cup):
    form = await room.slash(room.gm, "course prepare", game="footrace", title="The traitor's ambush")
    assert "The traitor's ambush" in room.said(form)
    await cup.open(room.wren)
    await cup.set_course("Race 1", "The traitor's ambush")
    assert "The GM's own course" in cup.text
    assert "traitor" not in cup.text


async def test_a_cup_that_is_ended_before_any_result_says_only_that(room, cup):
    await start(room, cup)
    assert "start level" in cup.text
    panel = await cup.panel()
    await room.tap(room.gm, "End the cup", panel)
    await room.tap(room.gm, "End the cup", panel)
    assert "start level" not in cup.text


def test_entrants_go_by_their_short_names_unless_two_would_be_alike():
    cup = cup_of("series", 0)
    for name in ("Randal (Human Fighter)", "Pip (Elf)", "Pip (Orc)"):
        cup, _ = entries.enter(cup, Character5e(name=name))
    assert list(names_in(cup).values()) == ["Randal", "Pip (Elf)", "Pip (Orc)"]


async def test_someone_who_was_removed_from_a_cup_is_forgotten_with_their_data(room, cup):
    await cup.open(room.wren, room.tarn)
    await cup.fill_in("Remove an entrant", name="Tarn")
    assert (await cup.now()).hosted.removed == {room.tarn.id: "Tarn"}
    await delete(room, room.tarn, "data delete-mine")
    assert not (await cup.now()).hosted.removed
