import msgspec

from bot.table.prepared import MOST_COURSES


async def save_and_end(room, name):
    saved = await room.slash(room.gm, "course save", name=name)
    await room.slash(room.gm, "gm end")
    return room.said(saved)


async def suggested(room, member, command, option):
    return [each["name"] for each in await room.suggest(member, command, option)]


async def test_anyone_starts_from_a_saved_course_with_nobody_in_it(room):
    await room.open(room.wren, room.moss, goal=150, hurdles="30, 60")
    await save_and_end(room, "Ferry dash")
    await room.restart()
    assert await suggested(room, room.tarn, "race new", "course") == ["Ferry dash"]
    await room.slash(room.tarn, "race new", course="ferry DASH")
    game = (await room.race()).game
    assert (game.title, game.phase, game.goal, game.runners) == ("Ferry dash", "lobby", 150, ())
    assert [hurdle.yard for hurdle in game.hurdles] == [30, 60]


async def test_a_relays_course_is_saved_and_offered_for_relays_only(room):
    await room.open(room.wren, command="relay new", start=False, course="rolled", dc=15)
    legs = (await room.race()).game.legs
    await save_and_end(room, "Harvest")
    assert await suggested(room, room.tarn, "relay new", "course") == ["default", "rolled", "Harvest"]
    assert await suggested(room, room.tarn, "race new", "course") == []
    await room.slash(room.tarn, "relay new", course="Harvest", title="Second harvest")
    game = (await room.race()).game
    assert (game.title, game.legs, game.dc, game.teams) == ("Second harvest", legs, 15, ())


async def test_a_courses_secrets_reach_only_its_saver(room):
    await room.open(start=False)
    await room.slash(room.gm, "gm obstacle", yard=37, name="Tripwire", hidden=True)
    await room.slash(room.gm, "gm obstacle", yard=60, name="Ditch", dc=23, secret_dc=True)
    hurdles = (await room.race()).game.hurdles
    assert "apply only when you open the race" in await save_and_end(room, "Ambush")
    assert "hurdles at 60" in room.said(await room.slash(room.moderator, "course list"))

    await room.slash(room.moderator, "race new", course="Ambush")
    game = (await room.race()).game
    assert [(hurdle.name, hurdle.dc) for hurdle in game.hurdles] == [("Ditch", 15)]
    assert b"Tripwire" not in msgspec.json.encode(game)
    await room.slash(room.moderator, "gm end")
    await room.slash(room.gm, "race new", course="Ambush")
    assert (await room.race()).game.hurdles == hurdles


async def test_only_the_gm_saves_and_only_the_saver_or_a_moderator_deletes(room):
    await room.open(room.wren, start=False)
    for member in (room.wren, room.spectator, room.moderator):
        assert "Only this race's GM" in room.said(await room.slash(member, "course save", name="Mine"))
    for name in ("First", "Second"):
        await room.slash(room.gm, "course save", name=name)
    assert await suggested(room, room.wren, "course delete", "name") == []
    assert "Only whoever saved" in room.said(await room.slash(room.wren, "course delete", name="First"))
    for member, name in ((room.gm, "First"), (room.moderator, "Second")):
        asked = await room.slash(member, "course delete", name=name)
        assert name in room.said(await room.slash(room.wren, "course list"))
        await room.tap(member, "Delete", asked.response)
    assert "no saved course" in room.said(await room.slash(room.wren, "course list"))


async def test_only_its_saver_replaces_a_course(room):
    await room.open(start=False, goal=150)
    await room.slash(room.gm, "course save", name="Dash")
    await room.slash(room.gm, "gm cohost", member=room.wren)
    assert "Someone else has saved" in room.said(await room.slash(room.wren, "course save", name="DASH"))
    asked = await room.slash(room.gm, "course save", name="dash")
    assert "Dash is saved" in room.said(await room.tap(room.gm, "Replace it", asked.response))


async def test_a_course_stays_on_its_server(room):
    await room.open(start=False)
    await save_and_end(room, "Dash")
    room.guild = room.env.create_guild()
    room.channel = room.guild.create_text_channel("elsewhere")
    assert "no saved course" in room.said(
        await room.slash(room.member("Stranger"), "race new", course="Dash")
    )


async def test_a_server_keeps_a_limited_number_of_courses(room):
    await room.open(start=False)
    for n in range(MOST_COURSES):
        await room.slash(room.gm, "course save", name=f"{n}{'*' * 78}")
    assert "at most 25" in room.said(await room.slash(room.gm, "course save", name="One more"))
    assert room.said(await room.slash(room.wren, "course list")).count("100 yd") == MOST_COURSES


async def test_a_wrong_name_or_a_clash_of_options_opens_no_race(room):
    await room.open(start=False)
    assert "built-in" in room.said(await room.slash(room.gm, "course save", name="Rolled"))
    await save_and_end(room, "Ferry dash")
    assert 'mean "Ferry dash"' in room.said(await room.slash(room.gm, "race new", course="fery dash"))
    assert "not both" in room.said(await room.slash(room.gm, "race new", course="Ferry dash", goal=50))
    assert (await room.race()).over
