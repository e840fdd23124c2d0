from tests.bot.games.relay.meet import (
    gm_page,
    let_them_coach,
    open_relay,
    panel,
    pick,
    progress,
    relay,
    whole_log,
)


async def approve(room, effect, **typed):
    form = await room.tap(room.gm, "Approve", await panel(room, room.gm, "Rule on a spell"))
    await room.submit(room.gm, form, effect=[effect], **typed)


async def test_a_coach_makes_an_npcs_choices(room, dice):
    await open_relay(room, progress="doubling")
    await pick(room, room.tarn, "relay-coach", "r4", await panel(room, room.tarn, "Spell/Cheer"))
    await let_them_coach(room)
    dice(check=[1, 20], exchange=[20])
    await room.tap(room.wren, "Roll")
    await room.play_until(lambda race: race.game.team("t2").progress > 0)
    await room.tap(room.tarn, "Running exchange")
    assert await progress(room) == [0, 1]  # left alone, the Millers stand and start at 0
    assert "already has a player" in room.said(await room.slash(room.fen, "relay coach", runner="Rye"))


async def test_a_spectators_cheer_turns_a_failure_into_progress(room, dice):
    await open_relay(room)
    await room.slash(room.spectator, "relay cheer", runner="Wren")
    dice(check=[5], inspiration=[4])
    await room.tap(room.wren, "Roll")
    assert (
        "Wren rolls for the Passing opponents: a failure, so far.\nd20 5 + 5 STR (Athletics) = 10 vs DC 13"
        in room.text()
    )
    assert "your roll for the Passing opponents is a failure. Keep it" in room.text()
    await room.tap(room.wren, "Add inspiration (d6)")
    assert (await progress(room))[0] == 2
    assert "d20 5 + 5 STR (Athletics) + 4 inspiration = 14 vs DC 13 ✓ 2 Progress" in room.everything_public


async def test_only_a_bard_is_offered_a_cheer(room):
    await open_relay(room)
    assert "cheer" not in str(room.components(await panel(room, room.wren, "Spell/Cheer"))).lower()
    await room.slash(room.gm, "gm adjust", target="Wren", what="bard_level", value="1")
    await pick(room, room.wren, "relay-cheer", "r2", await panel(room, room.wren, "Spell/Cheer"))
    assert "Wren cheers Moss on" in room.text()


async def test_a_spectator_is_offered_a_cheer_only_if_their_own_character_is_a_bard(room):
    await open_relay(room)
    assert "bard" not in room.text(await panel(room, room.spectator, "Spell/Cheer"))
    await room.slash(room.spectator, "relay cast", spell="Gust", circle=1, target="Bran")
    assert "bard" not in room.text(await panel(room, room.spectator, "Spell/Cheer"))

    sheet = ("lute.csv", b"Name,CHA modifier,Bard level\nLute,+3,1\n")
    await room.tap(room.fen, "Save", (await room.slash(room.fen, "character import", file=sheet)).response)
    assert "As a bard" in room.text(await panel(room, room.fen, "Spell/Cheer"))


async def test_recasting_a_spell_leaves_one_line_on_the_board(room):
    await open_relay(room)
    for spell in ("Gust", "Grease", "Haste"):
        await room.slash(room.wren, "relay cast", spell=spell, circle=1, target="Bran")
    assert room.text().count("✨") == 1
    assert "Haste" in room.text()


async def test_a_refused_cheer_spends_nothing_and_adds_nobody(room):
    await open_relay(room)
    await room.slash(room.spectator, "relay cheer", runner="Wren")
    before = await relay(room)
    assert "already holds" in room.said(await room.slash(room.tarn, "relay cheer", runner="Wren"))
    assert "not a bard" in room.said(await room.slash(room.wren, "relay cheer", runner="Moss"))
    assert "GM" in room.said(await room.slash(room.tarn, "relay cheer", runner="Moss", bard="Spectator"))
    assert await relay(room) == before


async def test_a_spell_awaits_approval_through_a_restart_and_then_changes_the_race(room):
    await open_relay(room, baton="wand")
    form = await pick(room, room.wren, "relay-cast", "r1", await panel(room, room.wren, "Spell/Cheer"))
    await room.submit(room.wren, form, spell="Longstrider", circle="2")
    assert "Awaiting the GM: Wren's Longstrider (circle 2, 3 charges) on Wren" in room.text()

    await room.restart()
    assert "Only this race's GM" in room.said(await room.tap(room.wren, "Rule on a spell"))
    await approve(room, "gain", amount="3 Progress")

    assert (
        "approves Wren's Longstrider (circle 2, 3 charges) on Wren.\nFor Foxes: +3 Progress." in room.text()
    )
    assert "makes a ruling" not in room.text()
    assert await progress(room) == [3, 0]
    assert "7 charges" in room.text()
    refusal = await room.slash(room.wren, "relay cast", spell="Wish", circle=9, target="Wren")
    assert "costs 10 charges, and the wand holds 7" in room.said(refusal)


async def test_a_bystander_caught_casting_costs_the_side_they_helped(room, dice):
    await open_relay(room, spells="frowned-on")
    await room.slash(room.spectator, "relay cast", spell="Guidance", circle=0, target="Moss")
    dice(sleight=[2])
    await approve(room, "bonus-die")
    assert await progress(room) == [-2, 0]
    assert "The judges catch Spectator casting." in room.text()
    assert "Off the baton: Moss (+d4)" in room.text()


async def test_luck_changes_a_result(room, dice):
    await open_relay(room, system="tov")
    await room.slash(room.gm, "gm adjust", target="Wren", what="luck", value="1")
    dice(check=[7])
    await room.tap(room.wren, "Roll")
    await room.tap(room.wren, "Spend 1 Luck")
    assert (await progress(room))[0] == 1


async def test_a_missile_zone_fells_a_holder_and_the_next_runner_takes_over(room, dice):
    await open_relay(room)
    await room.slash(room.gm, "gm zone", kind="missile", start=2, end=5, damage="1d4+30")
    dice(check=[20], attack=[19], damage=[2])
    await room.tap(room.wren, "Roll")
    foxes = (await relay(room)).team("t1")
    assert (foxes.progress, foxes.holder.name) == (3, "Moss")
    assert "knocks Wren out.\n↳ d20 19 + 4 to hit = 23 vs AC 13 · d4 2 + 30 bonus = 32" in await whole_log(
        room
    )


async def test_a_holder_strikes_a_rival_in_a_brawl(room, dice):
    await open_relay(room)
    await room.slash(room.gm, "gm zone", kind="brawl", attack=-100, damage="1d1+30")
    dice(check=[15, 1], attack=[2, 2])
    await room.tap(room.wren, "Strike Bran")
    assert await progress(room) == [0, -2]


async def test_a_huge_dice_expression_is_refused(room):
    await open_relay(room)
    assert "100 dice" in room.said(await room.slash(room.gm, "gm zone", kind="brawl", damage="999999d999999"))


async def test_a_gladiator_wins_the_windfall_for_the_team_that_they_back(room, dice):
    await open_relay(room)
    await room.slash(room.gm, "gm pit", progress=4)
    await pick(room, room.spectator, "relay-back", "t1", await panel(room, room.spectator, "Enter pit"), 1)
    await pick(room, room.gm, "relay-send", "t2", await panel(room, room.gm, "Enter pit"), 1)
    assert "Only the two gladiators" in room.said(await room.tap(room.tarn, "Fight in pit"))
    dice(pit=[15, 3, 2, 9, 11, 10])
    for _ in range(3):
        await room.tap(room.spectator, "Fight in pit")
    assert await progress(room) == [4, 0]
    assert "Spectator wins in the pit" in room.text()


async def test_the_gm_opens_and_closes_a_pit_from_the_panel(room):
    await open_relay(room)
    pits = await gm_page(room, "Pits")
    await room.pick_from(room.gm, pits, "Open a fighting pit", "An obstacle skipped")
    assert "Pit, for an obstacle skipped" in room.text()
    await pick(room, room.gm, "relay-close", "1", pits)
    assert "Enter pit" not in room.labels()


async def test_a_spell_that_is_turned_down_leaves_the_board(room):
    await open_relay(room)
    await room.slash(room.wren, "relay cast", spell="Wish", circle=9, target="Wren")
    await room.tap(room.gm, "Turn down", await panel(room, room.gm, "Rule on a spell"))
    assert "The GM turns down Wren's Wish" in room.text() and "Awaiting the GM" not in room.text()


async def offered(room, member, control):
    menus = room.controls(await panel(room, member, "Spell/Cheer"))
    return [
        row["label"] for menu in menus if menu["custom_id"].startswith(control) for row in menu["options"]
    ]


async def test_menus_offer_nothing_that_would_be_refused_or_wasted(room):
    await open_relay(room)
    await room.slash(room.gm, "gm adjust", target="Moss", what="bard_level", value="1")
    await room.slash(room.gm, "gm adjust", target="Millers", what="leg", value="2")
    assert await offered(room, room.moss, "relay-coach") == []
    assert await offered(room, room.spectator, "relay-coach") == ["Rye"]
    assert await offered(room, room.moss, "relay-cheer") == ["Wren", "Rye"]
    await room.slash(room.gm, "gm adjust", target="Foxes", what="leg", value="2")
    assert "Leg 1" not in repr(await room.suggest(room.gm, "gm move", "obstacle"))
    assert "Leg 2" in repr(await room.suggest(room.gm, "gm move", "obstacle"))
