import json

from tests.bot.games.relay.meet import open_relay, relay

TRAP = {"name": "Tripwire", "skill": "DEX save", "dc": 47, "hidden": True, "secret_dc": True}


async def all_that_a_player_can_see(room):
    seen = []
    for label in ("Spell/Cheer", "GM", "Log"):
        seen.append(json.dumps(room.components((await room.tap(room.wren, label)).response)))
    seen.append(repr(await room.suggest(room.wren, "gm move", "obstacle")))
    seen.append(room.said(await room.slash(room.wren, "gm secrets")))
    files = room.files((await room.slash(room.wren, "race export")).response)
    seen += [content.decode() for content in files.values()]
    await room.slash(room.wren, "race board")
    return "\n".join([*seen, room.everything_public])


async def test_nothing_secret_reaches_a_player(room, dice):
    await open_relay(room)
    board = room.markdown()
    await room.slash(room.gm, "gm obstacle", **TRAP)
    assert room.markdown() == board
    assert "Tripwire (secret DC 47, hidden)" in room.said(await room.slash(room.gm, "gm secrets"))
    assert "Tripwire" not in await all_that_a_player_can_see(room)

    dice(check=[12])
    await room.tap(room.wren, "Roll")
    seen = await all_that_a_player_can_see(room)
    assert "Tripwire: d20 12 + 3 DEX save = 15 vs secret DC ✗" in seen
    assert not any(leak in seen.replace(" ", "") for leak in ("DC47", "vs47", '"dc":47'))
    assert "vs DC 47" in room.said(await room.tap(room.gm, "Log"))


async def test_an_obstacle_is_listed_rolled_or_made_up_for_one_team_or_all(room, dice):
    await open_relay(room)
    dice(obstacle=[4])
    await room.slash(room.gm, "gm obstacle", team="Foxes", dc=9, setback=2)
    await room.slash(room.gm, "gm obstacle", name="intense heat")
    await room.slash(room.gm, "gm obstacle", name="Geese", skill="Animal Handling", team="Millers")
    assert [[each.name for each in team.dropped] for team in (await relay(room)).teams] == [
        ["Archery practice", "Intense heat"],
        ["Intense heat", "Geese"],
    ]
    assert "Archery practice: CHA save +1 vs DC 9. A failure costs 2 Progress." in room.text()
    assert 'mean "slippery"' in room.said(await room.slash(room.gm, "gm obstacle", name="slipery"))


async def test_the_gm_clears_a_dropped_obstacle_and_moves_a_listed_one(room):
    await open_relay(room)
    await room.slash(room.gm, "gm obstacle", **TRAP)
    await room.slash(room.gm, "gm move", obstacle="tripwire")
    await room.slash(room.gm, "gm move", obstacle="0 1", to="2")
    game = await relay(room)
    assert (game.team("t1").dropped, game.legs[1].obstacles[-1].name) == ((), "Archery practice")


async def test_a_typed_die_is_the_turns_one_roll_and_the_obstacle_that_was_shown_is_still_ahead(room):
    await open_relay(room, real_dice=True)
    await room.slash(room.gm, "gm obstacle", **TRAP, team="Foxes")
    await room.submit(room.wren, await room.tap(room.wren, "Roll"), check="12")
    assert "Tripwire: d20 12 (manual)" in room.everything_public
    assert (await relay(room)).team("t1").met == 0


async def test_an_obstacle_needs_only_a_name_or_only_a_check(room):
    await open_relay(room)
    await room.slash(room.gm, "gm obstacle", name="Hay cart")
    await room.slash(room.gm, "gm obstacle", skill="DEX (Stealth)")
    cart, test = (await relay(room)).team("t1").dropped
    assert (cart.name, [check.key for check in cart.checks]) == ("Hay cart", ["athletics", "acrobatics"])
    assert test.name == "Test of Stealth"


async def test_the_board_says_what_a_ruling_gave_and_not_what_was_asked(room):
    await open_relay(room)
    form = await room.tap(room.gm, "Ruling", (await room.tap(room.gm, "GM")).response)
    await room.submit(room.gm, form, runners=["r1"], effect=["gain"], amount="100")
    assert "For Foxes: +8 Progress." in room.text()
