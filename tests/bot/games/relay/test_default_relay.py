from engine import queries
from engine.odds import chances
from engine.relay.events import Carried
from tests.bot.games.relay.meet import relay


async def test_a_default_relay_is_fitted_as_people_join_and_is_played_by_push_and_pass(room):
    await room.open(room.wren, room.moss, room.tarn, command="relay new", start=False, pace="manual")
    await room.tap(room.gm, "Add rival")
    lobby = await relay(room)
    assert len(lobby.legs) == 3 and lobby.fit.rounds <= 10.5 and chances.fit(lobby) is None
    await room.tap(room.gm, "Start")
    assert {"Push", "Pass"} <= set(room.labels())
    assert queries.winners((await room.finish("push")).game)


async def test_a_standing_order_pushes_until_little_of_the_leg_is_left(room, dice):
    course = {"dc": 5, "progress": "ceremonial", "order": "pcs-first"}
    await room.open(room.wren, room.moss, command="relay new", pace="manual", **course)
    dice(check=[20, 1, 1, 1, 20])
    await room.slash(room.wren, "race autopilot", push_from=3)
    await room.wait(60)
    race = await room.race()
    log = await room.services.store.log(race.id)
    turns = [event for entry in log for event in entry.events if isinstance(event, Carried)]
    assert [(each.attempt.pushed, each.progress) for each in turns[:5:2]] == [
        (True, 10),
        (False, 10),
        (False, 12),
    ]
