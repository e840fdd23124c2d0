"""What tricks, Help, stunts and rulings mean for early choices, real dice, bets and a player's data."""

import pytest

from bot.cli.verify import check_export
from bot.store.characters import CharacterStore
from engine.characters import Character5e
from tests.bot.commands.test_real_dice import typed_dice
from tests.support.payloads import walk

ROGUE = Character5e(name="Pip", class_name="rogue")
WIZARD = Character5e(name="Ilse", class_name="wizard", trick_name="Misty Step")


async def start(room, command="race new", **options):
    """Wren runs as Pip and Moss as Ilse, and every stunt succeeds."""
    for player, character in ((room.wren, ROGUE), (room.moss, WIZARD)):
        await CharacterStore(room.services.database, player.id).save([character], 0)
    await room.open(room.wren, room.moss, command=command, preset=None, start=False, **options)
    await room.slash(room.gm, "gm adjust", target="course", what="stunt_dc", value="1")
    await room.tap(room.gm, "Start")


async def first_and_second(room):
    """The player whose turn it is, and the one who follows."""
    await room.play_until(lambda race: race.awaited())
    ((first, _),) = await room.awaited()
    return first, room.moss if first == room.wren else room.wren


def fields(form):
    return {each["custom_id"]: each for each in walk(form.modal["components"]) if "custom_id" in each}


async def stunt(room, player, aim, words="I loose the geese"):
    form = await room.tap(player, "Stunt")
    value = next(each["value"] for each in fields(form)["aim"]["options"] if each["label"].startswith(aim))
    await room.submit(player, form, words=words, aim=[value])


async def ruling(room, runner, effect, **more):
    form = await room.tap(room.gm, "Ruling", (await room.tap(room.gm, "GM")).response)
    await room.submit(room.gm, form, runners=[runner], effect=[effect], **more)


async def test_a_player_whose_early_push_a_stunt_rules_out_is_asked_again_with_all_their_time(room):
    await start(room, pace="post")
    race = await room.race()
    due = next(race.seats[each.runner] for each in race.awaited() if each.due)
    first, second = sorted((room.wren, room.moss), key=lambda player: player.id != due)
    await room.tap(second, "Push")
    await room.wait(23 * 3600)
    await stunt(room, first, "Hinder")
    assert room.pinged()[-1] == [second.id]
    await room.wait(23 * 3600)
    assert "Time is up" not in room.everything_public


async def test_a_trick_can_be_chosen_early_and_anothers_button_never_spends_it(room):
    await start(room, pace="manual")
    first, second = await first_and_second(room)
    labels = {room.wren: "Shortcut", room.moss: "Misty Step"}
    own = await room.tap(second, labels[first])
    assert (await room.race()).choices == {}
    assert "noted" in room.said(await room.tap(second, labels[second], own.response))
    await room.tap(first, "Pass")
    race = await room.race()
    assert race.game.runner(*race.runners_of(second.id)).trick_used


async def test_with_real_dice_a_shortcut_takes_its_own_die_and_a_blink_none_for_the_move(room):
    await start(room, pace="manual")
    await room.slash(room.gm, "gm settings", real_dice=True)
    forms = {}
    for player, trick in ((room.wren, "Shortcut"), (room.moss, "Misty Step")):
        page = None if trick in room.labels() else (await room.tap(player, "Choose early")).response
        forms[trick] = await room.tap(player, trick, page)
    assert list(fields(forms["Shortcut"])) == ["athletics", "shortcut", "endurance", "acrobatics"]
    assert list(fields(forms["Misty Step"])) == ["endurance"]
    await room.submit(room.wren, forms["Shortcut"], shortcut="11")
    await room.submit(room.moss, forms["Misty Step"], endurance="9")
    assert sorted(await typed_dice(room)) == [("endurance", 9), ("shortcut", 11)]


async def test_an_order_to_help_gives_a_friend_ground_and_the_export_verifies(room):
    await start(room, "chase new", pace="manual")
    first, _ = await first_and_second(room)
    await room.slash(first, "race autopilot", help=True)
    race = await room.finish()
    log = await room.services.store.log(race.id)
    assert any(getattr(event, "given", 0) for entry in log for event in entry.events)
    export = room.files((await room.tap(room.wren, "Export")).response)["race.json"]
    assert "were replayed by the rules" in check_export(export, race.seeds[0].commitment)[1]


async def test_a_stunt_leaves_bets_standing_and_a_ruling_refunds_them(room):
    await start(room, bets=True, pace="manual")
    await room.slash(room.spectator, "race bet", on="Pip", stake=100)
    await stunt(room, room.moss, "Hinder")
    assert [bet.outcome for bet in (await room.race()).bets] == ["open"]
    await ruling(room, "r1", "gain")
    assert [bet.outcome for bet in (await room.race()).bets] == ["refunded"]


async def test_a_ruling_pings_only_those_whom_it_is_about(room):
    await start(room, pace="manual")
    first, second = await first_and_second(room)
    race = await room.race()
    await ruling(room, *race.runners_of(first.id), "rested")
    assert room.pinged() == []
    await ruling(room, *race.runners_of(second.id), "rested")
    assert room.pinged() == [[second.id]]


@pytest.mark.parametrize("command", ["race new", "relay new", "chase new"])
async def test_peoples_own_words_go_with_their_data_and_the_race_still_verifies(room, command):
    await start(room, command, pace="manual")
    await stunt(room, room.moss, "", "I loose the geese")
    await stunt(room, room.wren, "", "I vault the rail")
    await ruling(room, "r1", "gain", story="The ground shakes")
    await room.slash(room.gm, "gm end")
    for person in (room.moss, room.gm):
        await room.tap(person, "Delete my data", (await room.slash(person, "data delete-mine")).response)
    race = await room.race()
    files = room.files((await room.slash(room.wren, "race export")).response)
    for text in files.values():
        assert [words in text for words in (b"geese", b"shakes", b"Misty", b"vault")] == [
            False,
            False,
            False,
            True,
        ]
    assert not [
        line for line in check_export(files["race.json"], race.seeds[0].commitment) if "as given" in line
    ]


async def test_a_stunt_is_not_rolled_against_another_dc_than_its_form_showed(room):
    await start(room)
    form = await room.tap(room.wren, "Stunt")
    await room.slash(room.gm, "gm adjust", target="course", what="stunt_dc", value="30")
    assert "from 1 to 30" in room.said(await room.submit(room.wren, form, words="I leap"))
    assert not (await room.race()).game.stunts_used


async def test_my_odds_tells_a_runner_who_is_out_of_a_chase_what_became_of_them(room):
    await start(room, "chase new")
    await ruling(room, next(iter((await room.race()).runners_of(room.wren.id))), "caught")
    assert "You have been caught." in room.said(await room.tap(room.wren, "My odds"))
