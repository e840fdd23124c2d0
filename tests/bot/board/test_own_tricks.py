"""Through the real bot: whoever taps, they only ever spend their own trick."""

from engine.footrace.moves import TRICK


async def test_a_tap_on_anothers_trick_offers_ones_own_which_can_be_chosen_early(room):
    await room.open(room.wren, room.moss, preset=None, start=False)
    for player, name in ((room.wren, "Zip"), (room.moss, "Zoom")):
        await room.submit(player, await room.tap(player, "Trick and mount"), trick_name=name)
    await room.slash(room.gm, "gm adjust", target="Wren", what="head_start", value="40")
    await room.tap(room.gm, "Start")
    await room.play_until(lambda race: race.game.round == 2)
    assert "Zip" in room.labels() and "Zoom" not in room.labels()

    page = await room.tap(room.moss, "Zip")
    assert "Zoom, once: " in room.said(page) and not (await room.race()).choices
    assert "Zoom, once: " in room.said(await room.tap(room.moss, "Choose early"))
    await room.tap(room.moss, "Zoom", page.response)
    assert [choice.option for choice in (await room.race()).choices.values()] == [TRICK]

    await room.tap(room.wren, "Zip")
    assert all(runner.trick_used for runner in (await room.race()).game.field)
    assert "Zip: " in room.text()
