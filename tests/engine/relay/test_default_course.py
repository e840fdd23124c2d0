"""What follows the field without any odds: tracks, obstacles and NPCs; and what outlasts a race."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import games, queries
from engine.actions import COURSE, Adjust, Enter, Start, Substitute, Withdraw
from engine.relay.arithmetic import best_check
from engine.relay.course import EditLeg, PickTrack, SetLegs
from engine.relay.file import read
from engine.relay.obstacles import ListObstacle, MoveObstacle
from engine.relay.ready_made import ready_made
from engine.relay.state import Relay, RelayCourse
from engine.relay.tables import OBSTACLES, TRACKS
from engine.relay.teams import AddRivals
from tests.engine.relay.parties import SPREADS, character, party
from tests.engine.relay.track import Track, legs, team
from tests.support.odds_races import after

RULES = games.rules_for("relay")


def lobby(players, teams=1):
    entries = (Enter(each, npc=False, team=f"Team {n % teams}") for n, each in enumerate(players))
    return after(read({"fit": True}), *entries)


@settings(max_examples=12)
@given(st.integers(2, 4), st.integers(1, 2), st.sampled_from(list(SPREADS)), st.integers(0, 99))
def test_tracks_are_dealt_so_that_the_players_modifiers_add_up_to_the_most(size, teams, strength, seed):
    race = lobby(party(size * teams, 3, strength, seed), teams)
    modifiers = [
        {
            key: sum(best_check(t.squad[n].character, row.checks)[1] for t in race.teams)
            for key, row in TRACKS.items()
        }
        for n in range(size)
    ]

    def total(deal):
        return sum(each[key] for each, key in zip(modifiers, deal, strict=True))

    assert total([leg.track_key for leg in race.legs]) == max(map(total, permutations(TRACKS, size)))
    for leg in race.legs:
        keys = [each.key for each in leg.obstacles]
        assert leg.checks == TRACKS[leg.track_key].checks
        assert len(keys) == len(set(keys) & set(TRACKS[leg.track_key].obstacles)) in (1, 2)


def test_no_track_comes_twice_until_all_eight_are_used():
    tracks = [leg.track_key for leg in after(lobby(party(3)), SetLegs(20), PickTrack(5, "lava")).legs]
    assert set(tracks[:8]) == set(tracks[8:16]) == set(TRACKS) and len(set(tracks[16:])) == 4


@pytest.mark.parametrize(
    "edit", [PickTrack(0, "swim"), EditLeg(0, track="The moat"), MoveObstacle(0, 0, None)], ids=repr
)
def test_a_leg_that_the_gm_has_chosen_is_not_dealt_again(edit):
    race = after(lobby([character("Wizard"), character("Druid")]), edit)
    later = after(race, Substitute("r1", character("Monk")), Substitute("r2", character("Fighter")))
    assert later.legs[0] == race.legs[0] and later.legs[1] != race.legs[1]


def test_an_obstacle_that_the_gm_adds_stays_when_its_leg_is_dealt_again():
    race = after(lobby([character("Wizard")]), ListObstacle(0, OBSTACLES["slippery"]))
    later = after(race, Substitute("r1", character("Druid")))
    assert later.legs[0].track_key == "woodland" and later.legs[0].obstacles[-1] == OBSTACLES["slippery"]


def test_rivals_follow_the_middle_of_the_field_and_differ_from_each_other():
    levels = {"Fighter": (20, "strong"), "Rogue": (1, "weak"), "Wizard": (5, "usual")}
    race = after(read({"fit": True}), AddRivals(), AddRivals(), AddRivals())
    race = after(
        race, *(Enter(character(n, *kind), npc=False, team=n) for n, kind in levels.items()), Start()
    )
    checks = race.legs[0].checks
    weak, middle, strong = sorted(best_check(each.holder.character, checks)[1] for each in race.teams[3:])
    assert weak + 1 < middle < strong - 1
    assert all(abs(best_check(each.holder.character, checks)[1] - middle) <= 1 for each in race.teams[:3])
    sheets = [repr({**vars(each.character), "name": ""}) for each in race.everyone if each.matched]
    assert len(set(sheets)) == len(sheets) == 9


def test_an_npc_is_matched_on_entering_mid_race_and_nobody_elses_numbers_move():
    race = after(lobby(party(2, 1, "weak")), AddRivals(), Start())
    later = after(race, Enter(ready_made("Latecomer"), matched=True, team="Owls"), Withdraw("r2"))
    assert later.teams[1] == race.teams[1]
    newcomer, player = (
        best_check(later.member(each).character, race.legs[0].checks)[1] for each in ("r5", "r1")
    )
    assert abs(newcomer - player) <= 1


@pytest.mark.parametrize("start", [[], [Start()]], ids=["lobby", "mid-race"])
@pytest.mark.parametrize("npc", [False, True])
def test_numbers_that_the_gm_set_outlast_removing_and_adding_again(npc, start):
    sheet = character("Monk")
    entry = Enter(sheet, npc=npc, matched=npc, team="Team 0")
    race = after(
        lobby([character("Wizard")]), entry, *start, Adjust("r2", "ac", "30"), Adjust("r2", "luck", "3")
    )
    set_up = race.member("r2")
    race = after(race, Withdraw("r2"), Enter(character("Bard"), npc=False, team="Other"))
    assert after(race, entry).member("r2") == set_up
    assert after(race, Enter(character("Monk", 9), npc=npc)).member("r2").character == character("Monk", 9)


def test_a_rematch_keeps_no_field_that_is_not_the_courses():
    track = Track(order="popcorn").step().adjust("t1", progress=3).do(ListObstacle(0, OBSTACLES["slippery"]))
    rematch, blank = RULES.rematch(track.race), Relay(title="", legs=())
    others = set(Relay.__struct_fields__) - set(RelayCourse.__struct_fields__) - {"teams"}
    assert any(getattr(track.race, name) != getattr(blank, name) for name in others)
    assert rematch == Track(order="popcorn", start=False).race


def test_a_rematch_keeps_its_rivals_and_their_plans():
    owls = (Enter(ready_made(name), "reckless", "Owls", matched=True) for name in ("Ash", "Elm", "Yew"))
    race = after(lobby(party(3)), *owls, Adjust("r4", "ac", "19"), Start(), 3)
    (rivals,) = (team for team in RULES.rematch(race).teams if team.side == "rival")
    assert (rivals.push_from, rivals.progress, rivals.holder.character.ac) == (1, 0, 19)
    assert [each.matched for each in rivals.runners] == [False, True, True]
    assert [member.rival for member in queries.members(race).values()] == [False] * 3 + [True] * 3


def test_a_course_key_follows_the_numbers_but_no_wording_and_no_secret():
    def key(*actions, **leg):
        return RULES.course_key(after(Track(legs=legs(8, 8, **leg)).race, *actions))

    bog, hidden = {"name": "Bog", "check": "STR save"}, {"name": "slippery", "hidden": True}
    assert key(obstacles=[bog]) == key(obstacles=[bog | {"name": "Mire", "description": "Wet"}], track="Fen")
    assert key() == key(obstacles=[hidden]) == key(1, obstacles=[hidden])
    assert key(obstacles=[bog]) == key(obstacles=[bog | {"dc": 19, "secret_dc": True}])
    others = (key(obstacles=[bog]), key(check="Arcana"), key(Adjust(COURSE, "push", "yes")))
    assert len({key(), *others}) == 4


def test_a_team_that_the_gm_has_adjusted_sets_no_record():
    race = Track(start=False).adjust("r2", advantage="yes").race
    assert [each.eligible for each in RULES.entrants(race)] == [False, True]
    assert all(each.eligible for each in RULES.entrants(RULES.rematch(race)))


@pytest.mark.parametrize(
    ("sides", "settled"), [(["pc"], True), (["rival"] * 2, True), (["pc", "rival"], False)]
)
def test_a_race_is_settled_once_it_is_won_and_no_player_has_a_place_to_run_for(sides, settled):
    others = [team(f"Team {n}", f"Runner {n}", side=side) for n, side in enumerate(sides)]
    track = Track(legs=legs(1), teams=[team("Foxes", "Wren"), *others])
    assert not RULES.settled(track.race)
    assert RULES.settled(track.step(check=20).race) == settled
    assert not RULES.settled(replace(track.race, teams=track.race.teams[1:]))
