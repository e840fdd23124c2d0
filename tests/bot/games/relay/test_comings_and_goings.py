"""Coaches, bystanders and runners who arrive or leave at awkward moments."""

import pytest

from engine import queries
from engine.errors import BadInput
from engine.relay.file import read
from tests.bot.games.relay.meet import let_them_coach, open_relay, panel, pick, relay, whole_log


async def adjust(room, target, what, value):
    return await room.slash(room.gm, "gm adjust", target=target, what=what, value=str(value))


async def foxes_finish(room, dice):
    """A third team has second place to run for, so the race goes on."""
    await room.slash(room.gm, "gm add", player=room.fen, team="Owls")
    await adjust(room, "Foxes", "leg", 2)
    await adjust(room, "Moss", "progress", 7)  # a runner stands for their team
    dice(check=[20, 1])
    await room.tap(room.moss, "Roll")
    assert queries.winners(await relay(room)) == ("t1",)


async def test_nobody_can_share_a_win_by_coaching_a_team_that_has_finished(room, dice):
    await open_relay(room)
    await room.slash(room.gm, "gm npc", names="Ash", team="Foxes")
    await foxes_finish(room, dice)
    assert "The race is over for Ash" in room.said(
        await room.slash(room.spectator, "relay coach", runner="Ash")
    )


async def test_a_coach_cannot_rewrite_move_or_remove_the_gms_npc(room):
    await open_relay(room, start=False)
    await room.slash(room.tarn, "relay coach", runner="Bran")
    await let_them_coach(room)
    millers = (await relay(room)).team("t2")
    form = await room.tap(room.tarn, "My numbers")
    assert "Bran" not in str(form.modal)
    await room.submit(room.tarn, form, abilities="+9 +9 +9 +9 +9 +9")
    await pick(room, room.tarn, "relay-team", "t1", await panel(room, room.tarn, "Teams"))
    await room.tap(room.tarn, "Leave")
    assert (await relay(room)).team("t2") == millers
    assert (await room.race()).runners_of(room.tarn.id) == []


async def test_leaving_does_not_buy_a_bystander_more_cheers(room):
    await open_relay(room)
    await room.slash(room.tarn, "relay cheer", runner="Wren")
    assert "nothing to leave" in room.said(await room.slash(room.tarn, "race leave"))
    assert "no cheers left" in room.said(await room.slash(room.tarn, "relay cheer", runner="Moss"))


async def test_a_bystander_whom_the_gm_brings_in_keeps_their_name_and_any_lane_that_they_had(room):
    await open_relay(room)
    await room.slash(room.gm, "gm remove", runner="Moss")
    await room.slash(room.moss, "relay cheer", runner="Wren")
    await room.slash(room.tarn, "relay cheer", runner="Bran")
    assert "in as Moss, for Foxes" in room.said(await room.slash(room.gm, "gm add", player=room.moss))
    await room.slash(room.gm, "gm substitute", runner="Rye", player=room.tarn)
    present = {member.id: member.name for member in queries.members(await relay(room)).values()}
    assert present == {"r1": "Wren", "r2": "Moss", "r3": "Bran", "r4": "Tarn"}


async def test_a_leg_that_the_gm_has_changed_outlasts_a_runner_leaving(room):
    await room.open(*room.players, command="relay new", start=False, fit=False)
    await adjust(room, "course", "leg_3", 17)
    for player in (room.fen, room.tarn):
        await room.tap(player, "Leave")
    assert [leg.progress for leg in (await relay(room)).legs] == [8, 8, 17]


async def test_removing_the_passer_at_the_line_leaves_the_receiver_their_leg(room, dice):
    await room.open(room.wren, room.moss, room.tarn, command="relay new", progress="doubling")
    dice(check=[20])
    await room.tap(room.wren, "Pass")
    await room.slash(room.gm, "gm remove", runner="Wren")
    team = (await relay(room)).team("t1")
    assert (team.holder.name, team.leg, team.progress) == ("Moss", 1, 0)


async def test_spells_and_places_in_a_pit_lapse_when_their_team_finishes(room, dice):
    await open_relay(room)
    for spell in ("Hast", "Haste"):  # the second replaces the first
        await room.slash(room.tarn, "relay cast", spell=spell, circle=3, target="Moss")
    assert [spell.name for spell in (await relay(room)).declared] == ["Haste"]
    await room.slash(room.gm, "gm pit")
    await pick(room, room.tarn, "relay-back", "t1", await panel(room, room.tarn, "Enter pit"), 3)
    await foxes_finish(room, dice)
    assert ((await relay(room)).declared, (await relay(room)).pits[0].gladiators) == ((), ())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"abilities": "16 14 12 10 8 -1"}, "mix scores and modifiers"),
        ({"others": "15, 24"}, "not a total"),
    ],
)
async def test_scores_and_armour_are_never_taken_for_modifiers(room, typed, cause):
    await open_relay(room, start=False)
    assert cause in room.said(await room.submit(room.wren, await room.tap(room.wren, "My numbers"), **typed))


def test_scores_in_a_race_file_are_refused():
    runner = {"name": "Wren", "abilities": {"str": 16, "dex": 14, "con": 12}}
    with pytest.raises(BadInput, match=r"runners\[1\].abilities: These look like scores"):
        read({"teams": [{"name": "Foxes", "runners": [runner]}]})


@pytest.mark.parametrize(
    "course",
    [
        b'rules = "footrace"\ngoal = 30',
        b'rules = "relay"\n[[legs]]\nprogress = 2\n'
        b'obstacles = [{name = "Tripwire", check = "DEX", hidden = true}]',
    ],
)
async def test_an_obstacle_that_was_revealed_is_hidden_again_in_a_rematch(room, course):
    await room.open(room.wren, file=("course.toml", course), start=False)
    if b"footrace" in course:
        await room.slash(room.gm, "gm obstacle", yard=5, name="Tripwire", hidden=True)
    await room.tap(room.gm, "Start")
    await room.finish()
    assert "Tripwire" in room.said(await room.slash(room.spectator, "race log"))
    await room.tap(room.gm, "Rematch")
    assert "Tripwire" not in room.text()
    assert "Tripwire" in room.said(await room.slash(room.gm, "gm secrets"))


async def test_removing_every_team_with_a_roll_in_hand_still_gives_a_result_a_log_and_an_export(room, dice):
    await open_relay(room)
    await adjust(room, "Wren", "inspiration", 6)
    dice(check=[9])
    await room.tap(room.wren, "Roll")
    assert (await relay(room)).pending
    for name in ("Foxes", "Millers"):
        await room.slash(room.gm, "gm remove", runner=name)
    assert "Rematch" in room.labels()
    assert "✓ 2 Progress" in await whole_log(room)
