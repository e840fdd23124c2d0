import re

from msgspec.structs import replace

from bot.table.stories import ENTRIES_KEPT
from engine import queries


async def story_of(room):
    return [replace(entry, own=False, tapped_by=()) for entry in await room.table.story(await room.race())]


async def test_a_substitute_is_not_credited_with_earlier_rolls(room):
    await room.open(room.wren, room.moss)
    await room.tap(room.wren, "Push")
    await room.slash(room.gm, "gm substitute", runner="Wren", player=room.fen)
    *_, pushed, substituted = await story_of(room)
    assert [queries.names(entry.after)["r1"] for entry in (pushed, substituted)] == ["Wren", "Fen"]


async def test_undoing_one_step_leaves_the_turns_that_still_stand(room):
    await room.open(room.wren, room.moss)
    await room.tap(room.wren, "Push")
    standing = await story_of(room)
    await room.slash(room.gm, "gm next")
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)
    story = await story_of(room)
    assert story[: len(standing)] == standing
    assert [type(entry.events[0]).__name__ for entry in story[len(standing) :]] == ["Undone", "Paused"]
    assert "Push: d20" in room.text()


async def test_a_story_is_the_same_after_a_restart_however_many_steps_were_hidden(room):
    await room.open(room.wren, room.moss, goal=400)
    await room.play_until(lambda race: race.game.round == 8)
    for yard in range(380, 395):
        await room.slash(room.gm, "gm obstacle", yard=yard, hidden=True)
    before = await story_of(room)
    await room.restart()
    assert await story_of(room) == before
    assert len(before) == ENTRIES_KEPT


async def test_a_turn_that_comes_a_moment_after_its_tap_is_still_that_taps_result(room):
    await room.open(room.wren, start=False, goal=400)
    await room.tap(room.gm, "Add rival")
    await room.tap(room.gm, "Start")
    await room.tap(room.wren, "Autopilot")
    await room.tap(room.wren, "Push")  # the round is held back, as it asked nobody anything
    held = await room.race()
    assert held.choices
    await room.wait(room.settings.round_seconds)
    *_, own = (entry for entry in await room.table.story(await room.race()) if entry.own)
    assert (own.before.round, own.tapped_by) == (held.game.round, ("r1",))
    assert own.after.runner("r1").distance > own.before.runner("r1").distance


async def test_a_result_tells_the_last_tap_and_the_winning_turn_however_long_the_rest_took(room):
    await room.open(room.wren, start=False, goal=200, tailwind=10)
    await room.slash(room.gm, "gm npc", names="Bran, Rye")
    await room.slash(room.gm, "gm adjust", target="Wren", what="head_start", value="60")
    await room.tap(room.gm, "Start")
    # This round's order is set, so Wren runs first and is spent. Bran wins, and Rye runs on alone.
    await room.slash(room.gm, "gm adjust", target="Bran", what="distance", value="199")
    await room.slash(room.gm, "gm adjust", target="Rye", what="distance", value="0")
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="150")
    await room.slash(room.gm, "gm adjust", target="Wren", what="penalty", value="31")
    await room.tap(room.wren, "Pass")
    assert (await room.race()).over
    assert {"Wren", "Bran"} <= set(re.findall(r"^(?:-# )?\*\*(\w+)\*\* \w", room.markdown(), re.MULTILINE))
