"""The private notes of early choices, which stand under the live board."""


def notes_of(room, member):
    private = [each for each in room.channel.history(viewer=member) if each.flags.ephemeral]
    return [room.text(each).partition(":")[0] for each in private if "noted" in room.text(each)]


async def test_an_early_choice_takes_away_the_note_of_the_one_before(room):
    await room.open(room.wren, room.moss, goal=400)
    ((leader, _),) = await room.awaited()
    trailer = room.moss if leader is room.wren else room.wren

    await room.tap(trailer, "Pass")
    await room.tap(trailer, "Push")
    assert notes_of(room, trailer) == ["Push"]


async def test_a_note_that_has_been_dismissed_does_not_spoil_the_next_choice(room):
    await room.open(room.wren, room.moss)
    ((leader, _),) = await room.awaited()
    trailer = room.moss if leader is room.wren else room.wren
    note = (await room.tap(trailer, "Pass")).response
    room.env.backend.delete_message(room.channel.id, note.id)

    result = await room.tap(trailer, "Push")

    assert "noted" in room.said(result) and not result.followups
