import pytest
from msgspec.structs import replace

from engine import games, queries
from engine.actions import COURSE
from engine.errors import BadInput, Refusal
from engine.relay.course import EditLeg, RollCourse, SetLegs, SetRule
from engine.relay.events import Carried
from engine.relay.file import read
from engine.relay.obstacles import ROLLED, ClearDrop, DropObstacle, ListObstacle, MoveObstacle
from engine.relay.state import Zone
from engine.relay.tables import OBSTACLES, TRACKS
from engine.relay.zones import AddZone
from tests.engine.relay.track import Track, legs, team
from tests.support.odds_races import after

AMBUSH = replace(OBSTACLES["slippery"], hidden=True, secret_dc=True, dc=17)


@pytest.mark.parametrize(
    ("scheme", "lengths"),
    [("equal", [8] * 6), ("ceremonial", [12] * 6), ("doubling", [1, 2, 4, 8, 1, 2]), ("hill", [20] * 6)],
)
def test_a_scheme_sets_the_length_of_every_leg(scheme, lengths):
    race = Track(start=False).do(SetRule("scheme", scheme)).do(SetLegs(6)).race
    assert [leg.progress for leg in race.legs] == lengths
    assert race.legs[0].summit == (12 if scheme == "hill" else None)


def test_a_whole_course_is_rolled_from_the_tables_in_die_order():
    dice = {"legs": 2, "scheme": 2, "order": 5, "baton": 3, "track": [8], "obstacle": [2]}
    race = Track(start=False).do(RollCourse(), **dice).race
    assert (len(race.legs), race.legs[0].progress, race.order, race.baton) == (6, 12, "popcorn", "tube")
    assert race.legs[0].track == "Lava leaps"
    assert [o.name for o in race.legs[0].obstacles] == ["Broken ground", "Intense heat"]
    for leg in race.legs:
        track = TRACKS[leg.track_key]
        assert leg.checks == track.checks
        assert len({each.key for each in leg.obstacles} & set(track.obstacles)) == len(leg.obstacles) == 2


def test_the_course_cannot_shrink_under_a_team():
    track = Track(legs=legs(8, 8, 8)).adjust("t2", progress=5).reach_line().step("standing")
    with pytest.raises(Refusal, match="from 6 to 100"):
        track.do(EditLeg(0, progress=5))
    with pytest.raises(Refusal, match="reached leg 2"):
        track.do(SetLegs(1))


def test_a_dropped_obstacle_falls_on_one_team_or_all_and_can_be_rolled_or_cleared():
    track = Track().do(DropObstacle(ROLLED, "t2"), obstacle=5).do(DropObstacle(OBSTACLES["slippery"]))
    assert [[o.name for o in t.dropped] for t in track.race.teams] == [
        ["Slippery"],
        ["Intense heat", "Slippery"],
    ]
    assert [len(t.dropped) for t in track.do(ClearDrop(2)).race.teams] == [0, 1]


@pytest.mark.parametrize("action", [DropObstacle(AMBUSH), ListObstacle(0, AMBUSH)])
def test_a_hidden_obstacle_leaves_no_trace_until_its_first_roll(action):
    track = Track()
    before = queries.public(track.race)
    track.do(action)
    assert (queries.public(track.race), [event.veiled() for event in track.events]) == (before, [None])
    seen = track.step(check=16).told(Carried)[0].veiled().attempt
    assert (seen.obstacle.name, seen.dc, seen.obstacle.dc, seen.outcome) == ("Slippery", None, None, 0)
    known = queries.public(track.race)
    assert [o.name for o in (*known.legs[0].obstacles, *known.team("t2").dropped)] == ["Slippery"]


def test_moving_an_obstacle_that_a_team_has_passed_skips_none_of_the_rest():
    track = Track(teams=[team("Foxes", "Wren")], legs=legs(50, 8, obstacles=["slippery", "intense-heat"]))
    track.step().do(MoveObstacle(0, 0, to=1)).step()
    assert track.told(Carried)[0].attempt.obstacle.name == "Intense heat"
    assert len(track.race.legs[1].obstacles) == 3


def test_a_rematch_leaves_out_what_was_added_mid_race():
    track = Track(start=False)
    lobby = track.race
    track = Track().step().do(ListObstacle(0, AMBUSH)).do(AddZone(1, Zone("brawl", 0, 3))).adjust("r1", hp=3)
    assert games.rules_of(lobby).rematch(track.race) == lobby


def test_every_dial_reads_back_what_it_was_set_to():
    track = Track(legs=legs(8, 8, obstacles=["slippery"]))
    rules = games.rules_of(track.race)
    for target in (COURSE, "t1", "r1"):
        for name in [dial.name for dial in rules.adjustables(track.race, target)]:
            high = next(dial.high for dial in rules.adjustables(track.race, target) if dial.name == name)
            track.adjust(target, **{name: high})
            assert {dial.name: dial.value for dial in rules.adjustables(track.race, target)}[name] == high


def test_one_dial_shortens_every_leg_that_is_longer():
    track = Track(legs=legs(4, 8, 12)).adjust(COURSE, longest_leg=6)
    assert [leg.progress for leg in track.race.legs] == [4, 6, 6]


def test_a_step_opens_the_round_that_an_adjustment_ended():
    track = Track(teams=[team("Foxes", "Wren"), team("Bears", "Tarn")]).step(check=2).adjust("r2", hp=0)
    assert queries.decisions(track.race) == ()
    assert track.step().race.round == 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"order": "popcron"}, 'order: .* mean "popcorn"'),
        ({"legs": legs(101)}, r"legs\[1\].progress: .* 1 to 100"),
        ({"legs": legs(*[8] * 21)}, "legs: .* 1 to 20"),
        ({"legs": []}, "legs: .* 1 to 20"),
        ({"legs": legs(8, obstacles=["slipery"])}, r'legs\[1\].obstacles\[1\]: .* mean "slippery"'),
        (
            {"legs": legs(8, obstacles=[{"name": "Bog", "check": "DEX (Acrobatcs)"}])},
            'check: .* "acrobatics"',
        ),
        ({"legs": legs(8, zones=[{"kind": "brawl", "damage": "999999d999999"}])}, "damage: .* 100 dice"),
        ({"legs": legs(8, zones=[{"kind": "brawl", "end": 9}])}, r"zones\[1\]: .* 0 to 8"),
        ({"teams": [team(f"T{n}", f"R{n}") for n in range(9)]}, r"teams\[9\]: .* 8 teams"),
        ({"teams": [team("Foxes", *"ABCDEFGHIJK")]}, r"teams\[1\].runners: .* 1 to 10"),
        (
            {"teams": [team("Foxes", "Wren"), team("Bears", "wren")]},
            r"teams\[2\].runners\[1\].name: .* already",
        ),
        ({"batton": "tube"}, 'mean "baton"'),
    ],
)
def test_a_bad_file_names_the_key_and_the_cause(keys, message):
    with pytest.raises(BadInput, match=message):
        read(keys)


def test_keys_and_fixed_words_are_read_in_any_case():
    loud = {"ORDER": "PCs First", "Legs": [{"Progress": 8, "OBSTACLES": ["Broken Ground"]}]}
    assert read(loud) == read({"order": "pcs-first", "legs": legs(8, obstacles=["broken-ground"])})


@pytest.mark.parametrize(
    "action", [ListObstacle(0, AMBUSH), MoveObstacle(1, 0, to=0), AddZone(0, Zone("brawl", 0, 3))]
)
def test_nothing_can_be_put_on_a_leg_that_every_team_has_left(action):
    track = Track(legs=legs(8, 8, obstacles=["slippery"])).adjust("t1", leg=2)
    after(track.race, action)
    with pytest.raises(Refusal, match="Every team is past leg 1"):
        track.adjust("t2", leg=2).do(action)


def test_a_leg_that_is_shortened_and_lengthened_again_has_its_zones_back():
    track = Track(start=False, legs=legs(8, zones=[{"kind": "brawl", "start": 5}]))
    lobby = track.race
    assert track.do(EditLeg(0, progress=4)).race.legs[0].zones_in_reach == ()
    assert track.do(EditLeg(0, progress=8)).race == lobby
