from engine.checks import read_checks
from engine.relay.file import read
from tests.bot.games.relay.meet import open_relay, panel, pick, relay


async def editor(room, **options):
    await open_relay(room, start=False, **options)
    course = await panel(room, room.gm, "GM")
    await room.tap(room.gm, "Legs and rules", course)
    return course


async def test_a_new_relay_is_the_fitted_course_unless_the_gm_asks_for_the_classic_one(room):
    await room.slash(room.gm, "relay new")
    assert await relay(room) == read({"fit": True, "everyone_runs": True, "stunts": True})
    await room.slash(room.gm, "gm end")
    await room.slash(room.gm, "relay new", fit=False)
    assert await relay(room) == read({"stunts": True})


async def test_the_gm_changes_the_whole_course_from_menus(room):
    gm, course = room.gm, await editor(room)
    await pick(room, gm, "relay-legs", "3", course)
    for setting, value in {"scheme": "hill", "order": "passive", "baton": "ribbon"}.items():
        await pick(room, gm, "relay-set", value, course, setting)
    await room.submit(gm, await room.tap(gm, "DCs", course), dc="11")
    await room.tap(gm, "More rules", course)
    await pick(room, gm, "relay-set", "banned", course, "spells")
    await room.tap(gm, "Luck: off", course)
    await room.tap(gm, "Push or Pass: off", course)
    await room.tap(gm, "Back", course)

    await pick(room, gm, "relay-leg", "0", course)
    await pick(room, gm, "relay-track", "lava", course, 0)
    assert (await relay(room)).legs[0].checks == read_checks("Acrobatics or CON save")
    form = await room.tap(gm, "Length, name and check", course)
    await room.submit(gm, form, progress="15", distance="a furlong", check="stealth")
    for _ in (await relay(room)).legs[0].obstacles:
        await pick(room, gm, "relay-unlist", "0", course, 0)
    await pick(room, gm, "relay-list", "slippery", course, 0)
    await room.submit(gm, await pick(room, gm, "relay-describe", "0", course, 0), description="Black  ice")
    await room.submit(gm, await pick(room, gm, "relay-obstacle", "0", course, 0), dc="9", secrecy=["open"])
    own = await pick(room, gm, "relay-list", "own", course, 0)
    await room.submit(gm, own, name="Bog", check="str save", setback="2", secrecy=["secret"])
    await room.submit(gm, await room.tap(gm, "Add a zone", course), kind=["brawl"], start="3")

    game = await relay(room)
    settings = (len(game.legs), game.dc, game.baton, game.order, game.spells, game.luck, game.push)
    assert settings == (3, 11, "ribbon", "passive", "banned", True, True)
    leg = game.legs[0]
    assert (leg.progress, leg.summit, leg.track_key, leg.distance) == (15, 12, "lava", "a furlong")
    assert leg.checks == read_checks("DEX (Stealth)")
    assert [(o.key, o.name, o.dc, o.secret_dc, o.setback, o.description) for o in leg.obstacles] == [
        ("slippery", "Slippery", 9, False, 0, "Black ice"),
        ("", "Bog", None, True, 2, ""),
    ]
    assert [(zone.kind, zone.start, zone.end) for zone in leg.zones] == [("brawl", 3, 15)]
    await room.tap(gm, "Clear zones", course)
    assert not (await relay(room)).legs[0].zones


async def test_the_gm_is_asked_before_a_roll_or_fewer_legs_throw_work_away(room):
    gm, course = room.gm, await editor(room, legs=3)
    await pick(room, gm, "relay-leg", "2", course)
    await pick(room, gm, "relay-list", "slippery", course, 2)
    await room.tap(gm, "Back", course)
    before = await relay(room)
    await room.tap(gm, "Roll the whole course", course)
    await room.tap(gm, "Keep it as it is", course)
    await pick(room, gm, "relay-legs", "2", course)
    assert await relay(room) == before
    await room.tap(gm, "Change it", course)
    assert len((await relay(room)).legs) == 2
    await room.tap(gm, "Roll the whole course", course)
    await room.tap(gm, "Roll it", course)
    assert len((await relay(room)).legs) in (4, 6, 8, 10)


async def test_an_empty_field_leaves_the_dc_and_a_length_to_the_fit(room):
    gm, course = room.gm, await editor(room, fit=True)
    await room.submit(gm, await room.tap(gm, "DCs", course), exchange_dc="9")
    assert (await relay(room)).fit_dc
    for typed, fitted in ((str((await relay(room)).dc), False), ("", True)):
        await room.submit(gm, await room.tap(gm, "DCs", course), dc=typed)
        assert (await relay(room)).fit_dc == fitted
    await pick(room, gm, "relay-leg", "0", course)
    for typed, fitted in (("8", False), ("", True)):
        await room.submit(gm, await room.tap(gm, "Length, name and check", course), progress=typed)
        leg = (await relay(room)).legs[0]
        assert (leg.fit_length, leg.deal_track) == (fitted, True)


async def test_the_editors_forms_read_units_and_take_a_signed_number_as_a_change(room):
    gm, course = room.gm, await editor(room)
    await room.submit(gm, await room.tap(gm, "DCs", course), dc="DC 15", exchange_dc="-2")
    await pick(room, gm, "relay-leg", "0", course)
    await room.submit(gm, await room.tap(gm, "Length, name and check", course), progress="+2 Progress")
    await room.submit(gm, await pick(room, gm, "relay-obstacle", "0", course, 0), dc="dc 9", setback="-2")
    game = await relay(room)
    assert (game.dc, game.exchange_dc, game.legs[0].progress) == (15, 11, 10)
    assert (game.legs[0].obstacles[0].dc, game.legs[0].obstacles[0].setback) == (9, 2)
