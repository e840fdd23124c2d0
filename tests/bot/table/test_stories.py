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
