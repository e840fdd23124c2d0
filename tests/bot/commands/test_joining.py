from bot.store.characters import CharacterStore
from engine import queries
from engine.characters import Character4e, Character5e

WIZARD = Character5e(name="Ilse", abilities={"str": -1, "int": 4}, speed_feet=25)
WARDEN = Character4e(name="Brock", level=4, athletics=11, endurance=9, acrobatics=2)


async def save(room, member, *characters):
    for character in characters:
        await CharacterStore(room.bot.services.database, member.id).save([character], 0)


async def running(room):
    return [member.character for member in queries.members((await room.race()).game).values()]


async def test_a_saved_character_of_either_system_runs_a_foot_race_in_one_tap(room):
    await save(room, room.wren, WIZARD)
    await save(room, room.moss, WARDEN)
    await room.open(start=False)
    assert not (await room.tap(room.wren, "Join")).followups
    await room.tap(room.moss, "Join")
    assert await running(room) == [WIZARD, WARDEN]


async def test_a_character_who_cannot_run_this_game_is_named(room):
    await save(room, room.wren, WARDEN)
    await room.open(command="relay new", start=False)
    (offer,) = (await room.tap(room.wren, "Join")).followups
    assert offer.ephemeral
    assert "I could not use Brock" in room.text(offer)


async def test_the_last_used_character_is_named_when_an_older_one_runs_instead(room):
    await save(room, room.wren, WIZARD, WARDEN)
    await save(room, room.moss, WARDEN, WIZARD)
    await room.open(command="relay new", start=False)
    (offer,) = (await room.tap(room.wren, "Join")).followups
    assert "running as Ilse" in room.text(offer) and "I could not use Brock" in room.text(offer)
    assert not (await room.tap(room.moss, "Join")).followups


async def test_someone_with_no_character_picks_a_ready_made_one(room):
    await room.open(start=False)
    (offer,) = (await room.tap(room.wren, "Join")).followups
    (first,) = await running(room)
    await room.pick_from(room.wren, offer, "Run as", "Ready-made sprinter")
    (second,) = await running(room)
    assert (first.name, first.speed, second.name, second.speed) == ("Wren", 6, "Wren", 7)


async def test_someone_with_several_characters_can_switch_and_is_remembered(room):
    await save(room, room.wren, WIZARD, WARDEN)
    await room.open(start=False)
    (offer,) = (await room.tap(room.wren, "Join")).followups
    assert await running(room) == [WARDEN]
    await room.pick_from(room.wren, offer, "Run as", "Ilse")
    await room.tap(room.wren, "Leave")
    await room.tap(room.wren, "Join")
    assert await running(room) == [WIZARD]
