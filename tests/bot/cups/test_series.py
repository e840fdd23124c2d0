import pytest

from engine import queries
from engine.cups import series
from engine.cups.state import Heat

DAY = 24 * 60 * 60


async def end_at(room, **yards):
    """Starts the race, puts each runner at a yard and ends it there, so that the places are known."""
    await room.tap(room.gm, "Start")
    for name, yard in yards.items():
        await room.slash(room.gm, "gm adjust", target=name, what="distance", value=str(yard))
    await room.slash(room.gm, "gm end")


async def undo(room):
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)


async def totals(cup):
    now = await cup.now()
    return [(now.cup.names[row.id], row.total) for row in series.table(now.cup, now.results)]


async def test_a_series_of_a_foot_race_a_relay_and_a_saved_course_adds_up_after_an_undo(room, cup):
    await room.open(room.wren, start=False, goal=300, hurdles="290")
    await room.slash(room.gm, "course save", name="Ferry dash")
    await room.slash(room.gm, "gm end")
    await cup.open(*room.players, prize="A ham")
    await cup.set_course("Race 2", "Relay")
    await cup.set_course("Race 3", "Ferry dash")
    assert "Prize: A ham" in cup.text

    await cup.tap(room.gm, "Start the cup")
    assert room.pinged() == [[each.id for each in room.players]]
    await end_at(room, Wren=58, Moss=56, Tarn=54, Fen=52)
    assert await totals(cup) == [("Wren", 5), ("Moss", 2), ("Tarn", 1), ("Fen", 0)]
    await undo(room)
    assert "Now: Race 1" in cup.text
    await room.slash(room.gm, "gm adjust", target="Fen", what="distance", value="59")
    await room.slash(room.gm, "gm end")
    assert "1 Fen · 5 points\n2 Wren · 2 points\n3 Moss · 1 point\n4 Tarn · 0 points" in cup.text
    assert cup.message == room.messages[-1]
    assert room.files(cup.message)["cup.png"].startswith(b"\x89PNG")

    await cup.tap(room.gm, "Next race")
    relay = await room.race()
    teams = {}
    for member in queries.members(relay.game).values():
        teams.setdefault(queries.names(relay.game)[member.entrant], []).append(member.name)
    assert teams == {"Reds": ["Fen", "Tarn"], "Blues": ["Wren", "Moss"]}
    await room.tap(room.gm, "Start")
    await room.slash(room.gm, "gm remove", runner="Reds")
    await room.slash(room.gm, "gm end")
    # Each of the Blues has two behind them, a teammate and first place: 2 + ½ + 2.
    assert await totals(cup) == [("Wren", 6.5), ("Moss", 5.5), ("Fen", 5), ("Tarn", 0)]
    assert "Wren needs a win." in cup.text
    assert "Tarn needs a win, with Wren 3rd or worse." in cup.text

    await cup.tap(room.gm, "Next race")
    assert (await room.race()).game.goal == 300
    await end_at(room, Moss=250, Fen=240, Tarn=230, Wren=220)
    assert "Moss is the champion!" in cup.text
    assert "1 Moss · 15½ points (1 + 4½ + 10)\n2 Fen · 9 points (5 + 0 + 4)\n3 Wren · 6½ points" in cup.text
    assert f"Cups won\n<@{room.moss.id}> · 1 cup" in room.said(await room.slash(room.fen, "race standings"))

    await undo(room)
    assert "champion" not in cup.text
    assert "Cups won" not in room.said(await room.slash(room.fen, "race standings"))


async def test_the_default_is_three_foot_races_on_different_dealt_courses(room, cup):
    await cup.open()
    courses = (await cup.now()).cup.courses
    assert len({course.scenery for course in courses}) == 3
    assert all(course.deal and course.hurdles for course in courses)


async def test_a_series_whose_gm_and_players_never_come_back_ends_by_itself_across_restarts(room, cup):
    await cup.open(room.wren, room.moss, races=2)
    await cup.fill_in("Name, prize", **{"break": ["900"]})
    await room.restart(downtime=8 * DAY)
    assert (await room.race()).game.phase == "lobby"
    await room.wait(15 * 60)
    await room.slash(room.gm, "gm settings", pace="manual")
    await room.slash(room.gm, "gm pause")
    await room.restart(downtime=DAY)
    await room.wait(14 * 60)
    assert (await room.race()).paused, "the time that the bot was away does not count"
    for _ in range(30):
        if (now := await cup.now()).champions:
            break
        await room.wait(5 * 60)
    assert now.champions
    assert len(now.results) == 2
    assert "champion" in cup.text or "share the cup" in cup.text


async def test_another_race_can_be_run_between_two_and_the_next_waits_for_it(room, cup):
    await cup.open(room.wren, room.moss)
    await cup.tap(room.gm, "Start the cup")
    await end_at(room, Wren=58, Moss=56)
    await room.slash(room.tarn, "race new")
    await cup.tap(room.gm, "Next race")
    assert "opens once the race in this channel is over" in cup.text
    await room.slash(room.tarn, "gm end")
    assert (await room.race()).cup
    await cup.tap(room.fen, "Enter")
    race = await room.race()
    assert set(race.seats.values()) == {room.wren.id, room.moss.id, room.fen.id}
    assert await totals(cup) == [("Wren", 3), ("Moss", 0), ("Fen", 0)]
    assert "opens once" not in cup.text


async def test_a_rerun_takes_the_place_of_a_result_and_an_ended_lobby_counts_for_nothing(room, cup):
    await cup.open(room.wren, room.moss)
    await cup.tap(room.gm, "Start the cup")
    await room.slash(room.gm, "gm end")
    assert not (await cup.now()).results
    await cup.tap(room.gm, "Next race")
    await end_at(room, Wren=58, Moss=56)
    panel = await cup.panel()
    await room.pick_from(room.gm, panel, "Run a race again", "Race 1")
    await room.tap(room.gm, "Run it again", panel)
    await end_at(room, Wren=56, Moss=58)
    assert await totals(cup) == [("Moss", 3), ("Wren", 0)]
    assert list((await cup.now()).results) == [Heat(0)]


async def test_the_gm_picks_a_relays_teams_and_a_4e_character_runs_it_on_ready_made_numbers(room, cup):
    await cup.open(room.moss, room.tarn)
    offer = (await cup.tap(room.wren, "Enter")).response
    await room.pick_from(room.wren, offer, "Run as", "Ready-made champion")
    panel = await cup.set_course("Race 1", "Relay")
    await room.tap(room.gm, "Pick the teams", panel)
    await room.pick_from(room.gm, panel, "Move to the Reds", "Wren")
    assert "Reds: Moss and Wren\nBlues: Tarn" in room.text(panel)
    await cup.tap(room.gm, "Start the cup")
    now = await cup.now()
    assert [[now.cup.names[each] for each in side] for side in now.sides(Heat(0))] == [
        ["Moss", "Wren"],
        ["Tarn"],
    ]


async def test_the_panel_is_for_the_gm_and_moderators_and_ending_crowns_the_leader(room, cup):
    await cup.open(room.wren)
    for label in ("GM", "Start the cup"):
        assert "Only this cup's GM" in room.said(await cup.tap(room.wren, label))
    assert "at least two entrants" in room.said(await cup.tap(room.gm, "Start the cup"))
    await cup.fill_in("Add NPCs", names="**Bramble, wolf, Quill")
    await cup.fill_in("Remove an entrant", name="quill")
    await cup.fill_in("Name, prize", title="Harvest Games", races="5")
    assert "Harvest Games\nA series of 5 races" in cup.text
    assert "**Bramble (NPC)\nWolf (NPC)" in cup.text
    await cup.tap(room.moderator, "Start the cup")
    await end_at(room, Wren=58, Wolf=56, **{"**Bramble": 54})
    await cup.tap(room.gm, "Next race")
    panel = await cup.panel()
    await room.tap(room.gm, "End the cup", panel)
    await room.tap(room.gm, "End the cup", panel)
    assert "Wren is the champion!" in cup.text
    assert (await room.race()).over


async def test_a_second_cup_in_a_channel_brings_back_the_message_of_the_first(room, cup):
    await cup.open(room.wren)
    room.env.backend.delete_message(room.channel.id, cup.message.id)
    assert "already has a cup" in room.said(await room.slash(room.moss, "cup new"))
    assert "1 entrant" in cup.text


@pytest.mark.parametrize("course", ["Foot race", "Relay"])
async def test_an_open_lobby_gains_whoever_enters_and_loses_whoever_withdraws(room, cup, course):
    await cup.open(room.wren, room.moss, room.tarn)
    await cup.set_course("Race 1", course)
    await cup.tap(room.gm, "Start the cup")
    await cup.tap(room.moss, "Withdraw")
    offer = (await cup.tap(room.fen, "Enter")).response
    await room.pick_from(room.fen, offer, "Run as", "Ready-made acrobat")
    race, now = await room.race(), await cup.now()
    assert set(race.seats.values()) == {room.wren.id, room.tarn.id, room.fen.id}
    assert race.own_runners(room.fen.id)[0].character == now.cup.contender("e4").character
    assert not race.unfitted
    await end_at(room)
    assert set((await cup.now()).results[Heat(0)].places) == {"e1", "e3", "e4"}


async def test_an_entrant_whom_the_gm_removes_gets_nothing_for_the_newcomer_in_their_lane(room, cup):
    await cup.open(room.wren, room.moss)
    await cup.tap(room.gm, "Start the cup")
    await room.slash(room.gm, "gm remove", runner="Moss")
    await room.slash(room.gm, "gm npc", names="Guest")
    await end_at(room, Wren=56, Guest=58)
    assert await totals(cup) == [("Wren", 1), ("Moss", 0)]


async def test_another_cup_keeps_those_who_stayed_and_deals_the_courses_afresh(room, cup):
    await cup.open(room.wren, room.moss, room.tarn, npcs=1, races=2, title="Harvest Cup", prize="A ham")
    await cup.tap(room.gm, "Start the cup")
    await end_at(room, Wren=90)
    await cup.tap(room.tarn, "Withdraw")
    await cup.tap(room.gm, "Next race")
    await end_at(room, Wren=90)
    old, result = (await cup.now()).cup, cup.message

    await room.tap(room.gm, "Another cup", result)
    opened = cup.messages[-1]
    cup.id = int(room.controls(opened)[0]["custom_id"].split(":")[1])
    new = (await cup.now()).hosted

    assert (new.cup.title, new.cup.prize, new.cup.rounds) == ("Harvest Cup", "", ())
    assert {new.cup.names[each]: user for each, user in new.seats.items()} == {
        "Wren": room.wren.id,
        "Moss": room.moss.id,
    }
    assert [each.npc for each in new.cup.contenders] == [False, False, True]
    for before, after in zip(old.courses, new.cup.courses, strict=True):
        assert before.scenery == after.scenery and before.hurdles != after.hurdles
    assert "Wren is the champion!" in room.text(cup.messages[0])
    assert "already has a cup" in room.said(await room.tap(room.gm, "Another cup", result))
    await room.tap(room.gm, "Start the cup", cup.messages[-1])
    assert len((await room.race()).game.field) == 3
