"""What people typed, set or won survives whatever they do next."""

import pytest

from engine import queries
from tests.bot.games.relay.meet import open_relay
from tests.support.payloads import walk


def filled(shown):
    return {each["custom_id"]: each["value"] for each in walk(shown.modal["components"]) if "value" in each}


async def test_a_winner_who_leaves_after_finishing_keeps_the_win_and_the_record(room):
    await room.open(room.wren, room.moss, room.tarn, tailwind=0, real_dice=True, goal=20)
    for player, die in ((room.wren, "20"), (room.moss, "1"), (room.tarn, "1")):
        await room.submit(player, await room.tap(player, "Pass"), athletics=die)
    assert "your result stands" in room.said(await room.slash(room.wren, "race leave"))
    assert "the result is theirs" in room.said(
        await room.slash(room.gm, "gm substitute", runner="Wren", player=room.fen)
    )
    await room.slash(room.gm, "gm end")
    standings = room.markdown((await room.slash(room.wren, "race standings")).response)
    assert f"<@{room.wren.id}> · 1 win" in standings
    assert standings.count(f"<@{room.wren.id}>") == 2


async def test_real_dice_survive_a_change_of_choice(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm settings", real_dice=True)
    await room.submit(room.moss, await room.tap(room.moss, "Push"), athletics="17", endurance="3")
    again = await room.tap(room.moss, "Pass")
    assert filled(again) == {"athletics": "17", "endurance": "3"}
    await room.submit(room.moss, again)
    (choice,) = (await room.race()).choices.values()
    assert (choice.option, choice.rolls) == ("pass", {"athletics": (17,), "endurance": (3,)})


@pytest.mark.parametrize(
    ("typed", "cause"),
    [({"athletics": "1 7"}, "Athletics takes one d20"), ({"acrobatics": "4 5 6"}, "at most 2 d20s")],
)
async def test_too_many_dice_are_refused(room, typed, cause):
    await room.open(room.wren, room.moss, real_dice=True, hurdles="30 60")
    assert cause in room.said(await room.submit(room.wren, await room.tap(room.wren, "Pass"), **typed))
    assert (await room.race()).choices == {}


async def test_one_die_of_two_with_advantage_is_refused(room):
    await open_relay(room, real_dice=True)
    await room.slash(room.gm, "gm adjust", target="Wren", what="advantage", value="yes")
    assert "Type both" in room.said(
        await room.submit(room.wren, await room.tap(room.wren, "Roll"), check="9")
    )


async def test_a_form_with_a_typo_reopens_with_all_that_was_typed_and_picked(room):
    form = await room.slash(room.wren, "character new", game="relay")
    refusal = await room.submit(
        room.wren, form, name="Lark", abilities="+3 x", trained=["athletics"], speed="25"
    )
    again = await room.tap(room.wren, "Reopen the form", refusal.response)
    assert filled(again).items() >= {"name": "Lark", "abilities": "+3 x", "speed": "25"}.items()
    await room.submit(room.wren, again, abilities="+3 0 0 0 0 0")
    await room.open(room.wren, start=False)
    character = queries.members((await room.race()).game)["r1"].character
    assert (character.name, character.skills, character.speed_feet) == ("Lark", ("athletics",), 25)


async def test_after_a_restart_a_refusal_still_shows_what_was_typed(room):
    form = await room.slash(room.wren, "character new", game="relay")
    await room.restart()
    assert "Lark · +3 x" in room.said(await room.submit(room.wren, form, name="Lark", abilities="+3 x"))


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "running"])
@pytest.mark.parametrize("command", ["race new", "relay new"])
async def test_a_player_who_is_removed_and_added_again_keeps_the_gms_numbers(room, command, start):
    await room.open(room.wren, room.moss, command=command, start=start)
    await room.submit(
        room.gm, await room.slash(room.gm, "gm numbers", runner="Wren"), name="Lark", speed="45 ft"
    )
    (before,) = (await room.race()).own_runners(room.wren.id)
    await room.slash(room.gm, "gm remove", runner="Lark")
    await room.slash(room.gm, "gm add", player=room.wren)
    (after,) = (await room.race()).own_runners(room.wren.id)
    assert after.character == before.character
    assert after.name == "Lark"


async def test_a_player_cannot_overwrite_the_gms_choice(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm act", runner="Moss", choice="push")
    assert "The GM has made this turn's choice" in room.said(await room.tap(room.moss, "Pass"))
    assert [choice.option for choice in (await room.race()).choices.values()] == ["push"]


@pytest.mark.parametrize("stored", ["course", "character", "deletion"])
async def test_a_reply_that_fails_after_a_save_says_that_it_was_saved(room, caplog, stored):
    await room.open(room.wren, start=False)
    form = await room.slash(room.wren, "character new", game="relay")
    question = (await room.slash(room.wren, "data delete-mine")).response
    room.env.inject_error("POST", "/interactions/*", status=500)
    match stored:
        case "course":
            result = await room.slash(room.gm, "course save", name="Ferry")
        case "character":
            result = await room.submit(room.wren, form, name="Lark")
        case "deletion":
            result = await room.tap(room.wren, "Delete my data", question)
    assert "That was saved and it counts" in room.said(result)
    caplog.clear()


@pytest.mark.parametrize(("answer", "seated"), [("Let them coach", True), ("Refuse", False)])
async def test_coaching_a_rival_needs_the_gms_consent(room, answer, seated):
    await open_relay(room)
    assert "I have asked the GM" in room.said(await room.slash(room.spectator, "relay coach", runner="Bran"))
    (request,) = room.pings
    assert room.pinged() == [[room.gm.id]]
    assert "Only this race's GM" in room.said(await room.tap(room.spectator, "Let them coach", request))
    assert not (await room.race()).runners_of(room.spectator.id)
    await room.tap(room.gm, answer, request)
    assert bool((await room.race()).runners_of(room.spectator.id)) is seated
    assert room.pings == []


@pytest.mark.parametrize("command", ["race new", "chase new"])
async def test_numbers_that_the_gm_set_outlast_an_edit_that_leaves_them_alone(room, command):
    async def numbers(name):
        (athlete,) = (each.athlete for each in (await room.race()).game.runners if each.name == name)
        return athlete.athletics, athlete.speed

    await room.open(room.wren, room.moss, command=command, start=False)
    for what, value in (("athletics", "9"), ("speed", "8")):
        await room.slash(room.gm, "gm adjust", target="Wren", what=what, value=value)
    await room.submit(room.wren, await room.tap(room.wren, "My numbers"))
    assert await numbers("Wren") == (9, 8)
    await room.submit(room.gm, await room.slash(room.gm, "gm numbers", runner="Wren"), name="Ren", speed="25")
    assert await numbers("Ren") == (9, 5)
    await room.slash(room.gm, "gm substitute", runner="Ren", npc="Bran")
    assert await numbers("Bran") == (9, 5)
    await room.slash(room.gm, "gm substitute", runner="Bran", player=room.tarn)
    assert await numbers("Tarn") == await numbers("Moss")


@pytest.mark.parametrize("command", ["race new", "relay new", "chase new"])
async def test_a_form_for_one_runner_does_not_overwrite_their_substitute(room, command):
    await room.open(room.wren, room.moss, command=command, start=False)
    form = await room.slash(room.gm, "gm numbers", runner="Wren")
    await room.slash(room.gm, "gm substitute", runner="Wren", player=room.tarn)
    assert "Tarn has that place now" in room.said(await room.submit(room.gm, form))
    assert "Tarn" in queries.names((await room.race()).game).values()


@pytest.mark.parametrize("command", ["race new", "chase new"])
async def test_a_player_cannot_escape_the_gms_choice_by_leaving(room, command):
    await room.open(room.wren, room.moss, command=command, pace="manual")
    await room.play_until(lambda race: race.awaited())
    await room.slash(room.gm, "gm pause")
    ((player, decision), *_) = await room.awaited()
    await room.slash(room.gm, "gm act", runner=player.name, choice="pass")
    await room.slash(player, "race leave")
    assert (await room.race()).standing_choice(decision).option == "pass"
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)
    assert (await room.race()).standing_choice(decision).option == "pass"


async def test_a_new_coach_cannot_overwrite_the_gms_choice(room):
    await open_relay(room, fit=True)
    await room.slash(room.gm, "gm pause")
    await room.slash(room.wren, "race leave")
    await room.slash(room.gm, "gm act", runner="Wren", choice="push")
    await room.slash(room.spectator, "relay coach", runner="Wren")
    assert "The GM has made this turn's choice" in room.said(await room.tap(room.spectator, "Pass"))


async def test_leaving_and_coaching_does_not_reopen_a_choice_whose_dice_have_been_seen(room):
    await open_relay(room, fit=True)
    await room.tap(room.wren, "Push")
    race = await room.race()
    steps = sum(entry.kind == "turn" for entry in await room.services.store.log(race.id))
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo", steps=steps)).response)
    await room.slash(room.wren, "race leave")
    await room.slash(room.wren, "relay coach", runner="Wren")
    assert "The undo kept the choice" in room.said(await room.tap(room.wren, "Pass"))


async def test_a_substitute_makes_their_own_choice(room):
    await room.open(room.wren, room.moss)
    await room.slash(room.gm, "gm act", runner="Moss", choice="push")
    await room.slash(room.gm, "gm substitute", runner="Moss", player=room.tarn)
    assert (await room.race()).choices == {}
