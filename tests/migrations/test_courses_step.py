from migrations.format3.courses import course, left_behind


def runner(lane, name, **more):
    return {"id": lane, "athlete": {"name": name, "athletics": 3}, **more}


def test_a_chase_loses_a_departed_player_and_a_stand_in_but_keeps_its_files_runners_and_its_npcs():
    runners = [
        runner("r1", "Ferryman"),
        runner("r2", "Wren"),
        runner("r3", "Former runner 2"),
        runner("r4", "Guard", npc=True),
    ]
    log = [
        {"events": [{"event": "Seated", "runner": "r1"}]},
        {"events": [{"event": "Seated", "runner": "r2", "taken": False}]},
    ]
    departed = left_behind({"game": {"runners": runners}}, log)
    old = {"rules": "chase", "runners": runners, "quarry": ["r1", "r2"], "figures": {"r2": "beast"}}
    assert course(old, departed) == {
        "rules": "chase",
        "runners": [runners[0], runners[3]],
        "quarry": ["r1"],
        "figures": {},
    }


def test_a_relay_loses_every_runner_who_is_no_npc_and_any_team_that_this_empties():
    teams = [
        {"id": "t1", "runners": [{"id": "r1", "npc": False}]},
        {"id": "t2", "runners": [{"id": "r2", "npc": False}, {"id": "r3"}]},
    ]
    new = course({"rules": "relay", "teams": teams}, [])
    assert new["teams"] == [{"id": "t2", "runners": [{"id": "r3"}]}]
