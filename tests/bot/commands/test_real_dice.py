"""A die that a player types serves the roll that it was typed for, and no other."""

import pytest

from bot.records.log import dice_in

ON_FOOT = pytest.mark.parametrize("command", ["race new", "chase new"])


async def typed_dice(room):
    """Those of the steps that stand, as each one's purpose and result."""
    log = await room.services.store.log((await room.race()).id)
    dice = dice_in(entry.events for entry in log if not entry.undone)
    return [(die.key.split("|")[2], die.result) for die in dice if die.source == "manual"]


@ON_FOOT
async def test_the_die_for_a_visible_hurdle_is_not_spent_on_a_hidden_one_before_it(room, command):
    await room.open(room.wren, command=command, real_dice=True, pace="manual")
    start = (await room.race()).game.runner(*(await room.race()).runners_of(room.wren.id)).distance
    await room.slash(room.gm, "gm obstacle", yard=start + 2, dc=1, hidden=True)
    await room.slash(room.gm, "gm obstacle", yard=start + 4, dc=1)
    await room.submit(room.wren, await room.tap(room.wren, "Pass"), athletics="20", acrobatics="17")
    log = await room.services.store.log((await room.race()).id)
    hidden, visible, *_ = next(
        event.jumps for entry in log for event in entry.events if hasattr(event, "jumps")
    )
    assert (hidden.roll.die.source, visible.roll.die.source, visible.roll.die.result) == (
        "seed",
        "manual",
        17,
    )


@pytest.mark.parametrize(("command", "purpose"), [("race new", "athletics"), ("relay new", "check")])
async def test_after_an_undo_a_mistyped_die_can_be_corrected_but_not_the_choice(room, command, purpose):
    await room.open(room.wren, command=command, real_dice=True, pace="manual")
    await room.play_until(lambda race: race.awaited())
    before = (await room.race()).logged
    await room.submit(room.wren, await room.tap(room.wren, "Pass"), **{purpose: "2"})
    since = (await room.services.store.log((await room.race()).id))[before:]
    preview = await room.slash(room.gm, "gm undo", steps=sum(entry.kind != "note" for entry in since))
    assert "its player taps the same choice" in room.said(preview)
    await room.tap(room.gm, "Undo", preview.response)
    await room.submit(room.wren, await room.tap(room.wren, "Pass"), **{purpose: "12"})
    if "Push" in room.labels():
        assert "To change your dice, tap Pass" in room.said(await room.tap(room.wren, "Push"))
    await room.tap(room.gm, "Resume")
    assert await typed_dice(room) == [(purpose, 12)]


async def test_a_restart_loses_no_early_choice_typed_die_deadline_bet_or_prepared_race(room):
    await room.slash(room.gm, "course prepare", game="relay", title="Harvest")
    await room.open(room.wren, room.moss, room.tarn, bets=True)
    await room.slash(room.gm, "gm settings", real_dice=True)
    await room.slash(room.spectator, "race bet", on="Moss", stake=100)
    due = [member for member, _ in await room.awaited()]
    early = next(player for player in room.players[:3] if player not in due)
    await room.submit(early, await room.tap(early, "Push"), athletics="19", endurance="3")
    await room.wait(20)
    before = await room.race()

    await room.restart()
    after = await room.race()
    assert (after.choices, after.wait, after.bets) == (before.choices, before.wait, before.bets)
    assert "Harvest" in room.said(await room.slash(room.gm, "course list"))
    while "Time is up" not in room.everything_public:
        await room.wait(20)
    for _ in room.players:
        if not await typed_dice(room):
            await room.slash(room.gm, "gm next")
    assert await typed_dice(room) == [("athletics", 19), ("endurance", 3)]
    await room.slash(room.gm, "gm settings", real_dice=False)
    assert [bet.outcome in ("won", "lost") for bet in (await room.finish()).bets] == [True]
