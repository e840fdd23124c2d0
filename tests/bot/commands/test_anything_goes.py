"""Tricks, dealt obstacles, mounts, stunts and rulings, from buttons alone."""

import pytest

from bot.cli.verify import check_export
from bot.commands.game_commands import commands_for
from bot.commands.panel.rulings import _read_check
from bot.store.characters import CharacterStore
from engine import creatures, games
from engine.characters import Character5e
from engine.errors import BadInput
from tests.bot.commands.panel.test_panel import fill_in, panel, runner_page
from tests.support.payloads import walk

ROGUE = Character5e(name="Pip", abilities={"dex": 4}, expertise=("stealth",), class_name="rogue")
WIZARD = Character5e(name="Ilse", abilities={"int": 4}, skills=("arcana",), class_name="wizard")


def store(room, member):
    return CharacterStore(room.services.database, member.id)


async def lobby(room, command="race new", **options):
    await store(room, room.wren).save([ROGUE], 0)
    await store(room, room.moss).save([WIZARD], 0)
    await room.slash(room.gm, command, pace="manual", odds=False, **options)
    for player in (room.wren, room.moss):
        await room.tap(player, "Join")


async def game(room):
    return (await room.race()).game


async def runner(room, name):
    return next(each for each in (await game(room)).field if each.name == name)


def options(form, key):
    """A form's menu, as its values by their labels."""
    menu = next(each for each in walk(form.modal["components"]) if each.get("custom_id") == key)
    return {each["label"]: each["value"] for each in menu["options"]}


def starting(form, key, label):
    return [next(value for each, value in options(form, key).items() if each.startswith(label))]


async def undo(room):
    tools = await panel(room)
    await room.tap(room.gm, "Undo", tools)
    await room.tap(room.gm, "Undo", tools)


async def survives_a_restart_and_verifies(room):
    before = await room.race()
    await room.restart()
    assert (await room.race()).game == before.game
    await room.finish()
    export = room.files((await room.tap(room.wren, "Export")).response)
    check_export(export["race.json"], before.seeds[0].commitment)  # which raises if anything differs
    return export["race.txt"].decode()


async def test_a_party_races_dealt_dinosaurs(room):
    await lobby(room)
    await fill_in(room, await panel(room), "Mounts", mount=["dinosaurs"])
    await undo(room)
    assert not any(each.athlete.mount for each in (await game(room)).field)
    await fill_in(room, await panel(room), "Mounts", mount=["dinosaurs"])
    await room.tap(room.tarn, "Join")
    ridden = {each.athlete.mount.name for each in (await game(room)).field}
    assert len(ridden) == 3
    assert ridden <= {each.name for each in creatures.mounts("dinosaurs")}
    await room.tap(room.gm, "Start")
    await survives_a_restart_and_verifies(room)


async def test_a_party_flees_three_wolves_and_the_rogue_hides_by_the_gms_ruling(room):
    await lobby(room, "chase new")
    await fill_in(room, await panel(room), "Add NPCs", creature=["Wolf"], count="3")
    assert [each.name for each in (await game(room)).pursuers()] == ["Wolf", "Wolf 2", "Wolf 3"]
    await room.tap(room.gm, "Start")

    async def hide():
        form = await room.tap(room.gm, "Ruling", await panel(room))
        assert "Freed, after being caught" not in options(form, "effect")
        picks = {"runners": starting(form, "runners", "Pip"), "effect": ["escaped"]}
        await room.submit(room.gm, form, **picks, check="Stealth DC 9", story="Pip slips into a hollow log")

    await hide()
    assert (await runner(room, "Pip")).status == "escaped"
    assert "Pip slips into a hollow log" in room.text()
    await undo(room)
    assert (await runner(room, "Pip")).status == "running"
    await hide()
    assert "hollow log" in await survives_a_restart_and_verifies(room)


async def test_a_waiting_relay_players_stunt_changes_a_rivals_next_roll(room):
    await lobby(room, "relay new")
    await fill_in(room, await panel(room), "Settings", stunt_dc="DC 1")
    await room.tap(room.gm, "Start")
    race = await room.race()
    own, rivals = sorted(race.game.field, key=lambda team: team.holder.id not in race.seats)
    waiting = room.moss if race.seats[own.holder.id] == room.wren.id else room.wren

    async def hinder():
        form = await room.tap(waiting, "Stunt")
        await room.submit(waiting, form, words="I loose the geese", aim=starting(form, "aim", "Hinder"))

    await hinder()
    assert "I loose the geese" in room.text()
    assert "had your stunt" in room.said(await room.tap(waiting, "Stunt"))
    await undo(room)
    assert (await game(room)) == race.game
    await hinder()
    log = await survives_a_restart_and_verifies(room)
    after_it = log.rpartition("I loose the geese")[2].splitlines()
    turn = next(index for index, line in enumerate(after_it) if line.startswith(rivals.holder.name))
    assert "disadvantage" in next(line for line in after_it[turn:] if " vs DC " in line)


@pytest.mark.parametrize("key", games.GAMES)
async def test_the_stunt_form_shows_each_skills_chance_and_takes_a_real_die(room, key):
    await lobby(room, commands_for(key).opens_with, real_dice=True)
    await room.tap(room.gm, "Start")
    form = await room.tap(room.wren, "Stunt")
    assert [each["custom_id"] for each in walk(form.modal["components"]) if "custom_id" in each][1] == "aim"
    assert next(iter(options(form, "aim"))).startswith("Gain ")
    # The wizard's Arcana +6 is the middle player's best skill, so the DC is 15.
    assert list(options(form, "skill"))[:2] == ["Stealth +8 · 70%", "Acrobatics +4 · 50%"]
    await room.submit(room.wren, form, words="@everyone **look**", d20="7")
    assert "@everyone **look**" in room.text()
    assert "7 + 8 Stealth" in room.text().replace(" (manual)", "")
    assert "no runner" in room.said(await room.tap(room.spectator, "Stunt"))


async def test_a_ruling_moves_several_runners_by_an_amount_as_it_was_typed(room):
    await lobby(room)
    await room.tap(room.gm, "Start")
    before = {each.id: each.distance for each in (await game(room)).field}
    tools = await panel(room)
    await fill_in(room, tools, "Ruling", runners=list(before), effect=["gain"], amount="15 ft")
    assert [each.distance - before[each.id] for each in (await game(room)).field] == [5, 5]
    form = await room.tap(room.gm, "Ruling", await runner_page(room, "Pip"))
    assert 'not "-5"' in room.said(await room.submit(room.gm, form, effect=["gain"], amount="-5"))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("", ("", None)),
        ("stealth", ("stealth", None)),
        ("Stealth 15", ("stealth", 15)),
        ("DC 12 DEX save", ("dex_save", 12)),
        ("Dexterity (Stealth) vs. DC15", ("stealth", 15)),
        ("Sleight of Hand (DC 9)", ("sleight_of_hand", 9)),
    ],
)
def test_a_rulings_check_is_read_as_a_gm_writes_it(typed, read):
    assert _read_check(typed) == read


def test_a_dc_needs_a_check():
    with pytest.raises(BadInput, match="Stealth DC 15"):
        _read_check("DC 15")


async def test_the_default_race_is_dealt_and_evened_and_the_old_presets_stay(room):
    await lobby(room)
    race = await game(room)
    assert (race.tricks, race.stunts, race.even_odds) == (True, True, True)
    assert [bool(each.card) for each in race.hurdles] == [True] * 3
    await room.tap(room.gm, "Drop head starts")
    assert not any(each.head_start for each in (await game(room)).field)
    await room.slash(room.gm, "gm end")
    await room.slash(room.gm, "race new", preset="sprint")
    race = await game(room)
    assert (race.goal, race.hurdles, race.tricks, race.stunts) == (100, (), False, False)


async def test_an_empty_obstacle_form_deals_one_and_a_typed_one_has_no_tailwind(room):
    await lobby(room)
    tools, before = await panel(room), (await game(room)).hurdles
    said = await fill_in(room, tools, "Obstacle")
    (dealt,) = (each for each in (await game(room)).hurdles if not each.follows)
    assert dealt.card and dealt.name in said.splitlines()[0]
    await fill_in(room, tools, "Obstacle", name="Gate", yard="161", skill=["Stealth", "Arcana"], dc="13")
    gate = (await game(room)).hurdles[-1]
    assert (set(gate.skills), gate.dc, gate.tailwind) == ({"stealth", "arcana"}, 13, False)
    assert len((await game(room)).hurdles) == len(before) + 2


async def test_tricks_and_stunts_are_turned_off_in_the_settings(room):
    await lobby(room)
    await fill_in(room, await panel(room), "Settings", on=["odds"])
    race = await game(room)
    assert (race.stunts, [each.trick for each in race.field]) == (False, ["", ""])


async def test_a_player_names_another_trick_and_their_saved_character_remembers_it(room):
    await lobby(room)
    form = await room.tap(room.wren, "Trick and mount")
    await room.submit(room.wren, form, trick="blink", trick_name="Misty Step")
    (saved,) = await store(room, room.wren).saved()
    assert (saved.character.trick, saved.character.trick_name) == ("blink", "Misty Step")
    await room.tap(room.wren, "Leave")
    await room.tap(room.wren, "Join")
    assert ((await runner(room, "Pip")).trick, "Misty Step" in room.text()) == ("blink", True)


async def test_a_player_rides_a_creature_or_a_saved_character_or_flies(room):
    await store(room, room.wren).save([Character5e(name="Clover", speed_feet=55)], 0)
    await lobby(room)
    await store(room, room.tarn).save([Character5e(name="Kree", speed_feet=25, fly_feet=50)], 0)
    await room.tap(room.tarn, "Join")
    form = await room.tap(room.wren, "Trick and mount")
    await room.submit(room.wren, form, mount=starting(form, "mount", "Clover"))
    await room.submit(room.moss, await room.tap(room.moss, "Trick and mount"), creature="griffon")
    await room.submit(room.tarn, await room.tap(room.tarn, "Trick and mount"), mount=["flying"])
    movers = [each.athlete.mover for each in (await game(room)).field]
    assert [(each.name, each.speed) for each in movers] == [("Clover", 11), ("Griffon", 16), ("Kree", 10)]
    form = await room.tap(room.moss, "Trick and mount")
    assert 'Did you mean "Griffon"' in room.said(await room.submit(room.moss, form, creature="grifon"))


async def test_a_mount_is_suggested_as_one_types(room):
    suggested = await room.suggest(room.gm, "race new", "mount", "dino")
    assert suggested[0]["value"] == "dinosaurs"
    await lobby(room, mount="warhorse")
    assert {each.athlete.mount.name for each in (await game(room)).field} == {"Warhorse"}


async def test_a_standing_order_uses_the_trick(room):
    await lobby(room, goal=400)
    await room.slash(room.wren, "race autopilot", trick_within=400)
    await room.tap(room.gm, "Start")
    await room.play_until(lambda race: race.game.round == 3)
    assert (await runner(room, "Pip")).trick_used
