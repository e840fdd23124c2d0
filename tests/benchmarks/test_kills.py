from benchmarks.kills import survive


async def test_acknowledged_clicks_outlive_kills_and_every_race_reaches_its_end():
    figures = await survive(kills=2, races=3, within=400)
    assert figures["clicks"] > 10
    assert figures["races_finished"] >= 3
    faults = ("lost", "applied_twice", "half_applied", "races_unfinished", "stale_boards", "boards_asked_for")
    assert {name: figures[name] for name in faults} == dict.fromkeys(faults, 0)
