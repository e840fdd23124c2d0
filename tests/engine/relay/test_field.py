import pytest

from engine import queries
from engine.actions import Enter, Start, Substitute, Withdraw
from engine.creatures import creature
from engine.errors import Refusal
from engine.relay.ready_made import ready_made
from engine.relay.teams import AddRivals, TakePlace
from tests.engine.relay.track import Track, legs, team


def player(name, team=None):
    return Enter(ready_made(name), team=team, npc=False)


def lobby(*names, **keys):
    track = Track(start=False, **{"legs": None, "teams": None, **keys})
    for name in names:
        track.do(player(name))
    return track


def waiting(track):
    return [decision.runner for decision in queries.decisions(track.race)]


def test_the_default_course_has_a_leg_for_each_runner_of_the_largest_team_and_at_least_two():
    assert [len(lobby(*"ABCDE"[:size]).race.legs) for size in (0, 1, 2, 5)] == [2, 2, 2, 5]
    for leg in lobby(*"ABCDEFGH").race.legs:
        assert leg.progress == 8
        assert len({obstacle.checks[0].ability for obstacle in leg.obstacles}) == 3


def test_npcs_fill_empty_places_at_the_start_but_not_in_a_files_teams():
    track = lobby("A").do(AddRivals()).do(player("B")).do(player("C")).do(Start())
    assert [(t.side, len(t.runners)) for t in track.race.teams] == [("pc", 3), ("rival", 3)]
    assert Track(teams=[team("Foxes", "Wren")]).names("t1") == ["Wren"]


def test_a_player_who_would_get_no_leg_starts_another_team():
    track = lobby("A", "B", "C", legs=legs(8, 8))
    assert (track.names("t1"), track.names("t2")) == (["A", "B"], ["C"])
    with pytest.raises(Refusal, match="Every leg has a runner"):
        track.do(player("D", "t1"))


def test_an_npc_gives_up_their_leg_to_a_player():
    assert Track(start=False).do(player("Ash")).names("t1") == ["Wren", "Ash", "Moss"]
    assert Track().do(player("Ash")).reach_line().due.runner == "r5"


def test_a_new_name_makes_a_new_team():
    track = lobby("A").do(player("B", "Night Owls")).do(player("C", "night owls"))
    assert (track.race.team("t2").name, track.names("t2")) == ("Night Owls", ["B", "C"])


def test_runners_set_their_place_and_change_team_in_the_lobby():
    track = lobby("A", "B", "C").do(TakePlace("r3", 0))
    assert track.names("t1") == ["C", "A", "B"]
    track.do(TakePlace("r1", team="Owls"))
    assert (track.names("t1"), track.names("t2"), len(track.race.legs)) == (["C", "B"], ["A"], 2)
    assert len(track.do(TakePlace("r1", team="t1")).race.field) == 1


def test_the_limits_on_teams_and_runners():
    track = lobby(*"ABCDEFGHIJ")
    with pytest.raises(Refusal, match="at most 10 runners"):
        track.do(player("K", "t1"))
    for _ in range(7):
        track.do(AddRivals())
    with pytest.raises(Refusal, match="at most 8 teams"):
        track.do(AddRivals())


def test_a_removed_holder_hands_on_the_baton_and_the_turn():
    track = Track().do(Withdraw("r1"))
    assert (waiting(track), track.at()) == (["r2", "r3"], (1, 0))
    assert waiting(Track().step().do(Withdraw("r1"))) == ["r3"]


def test_a_team_removed_and_added_again_keeps_its_lanes_its_position_and_its_spent_turn():
    track = Track().step(check=15).do(Withdraw("t1")).do(Enter(ready_made("Moss")))
    assert (track.race.team("t1").holder.id, track.at(), waiting(track)) == ("r2", (1, 3), ["r3"])


def test_a_substitute_takes_the_lane_and_the_turn():
    track = Track().do(Substitute("r1", ready_made("Ash")))
    assert (track.names("t1"), waiting(track)) == (["Ash", "Moss"], ["r1", "r3"])


def test_a_team_added_mid_race_goes_last_in_the_round():
    assert [t.id for t in Track().do(AddRivals()).race.yet_to_go()] == ["t1", "t2", "t3"]


def test_a_roll_in_hand_stands_when_its_runner_is_removed():
    track = Track(luck=True).adjust("r1", luck=1).step(check=14).do(Withdraw("r1"))
    assert (track.at(), waiting(track)) == ((1, 2), ["r3"])


def test_a_finished_team_cannot_be_removed():
    with pytest.raises(Refusal, match="that result stands"):
        Track(legs=legs(1)).step(check=20).do(Withdraw("t1"))


def test_newcomers_never_take_the_automatic_names_of_those_who_were_removed():
    race = Track().do(AddRivals()).do(Withdraw("t3")).do(AddRivals()).race
    gone, new = ([each.name for each in (team, *team.runners)] for team in race.teams[2:])
    assert not set(gone) & set(new)


def test_a_files_runner_can_be_a_creature_by_name():
    pack = [{"creature": "wolf"}, {"creature": "wolf"}, {"creature": "wolf", "name": "Fang", "ac": 19}]
    first, second, fang = Track(teams=[team("Pack", *pack)]).race.everyone
    assert (first.character, second.name) == (creature("wolf"), "Wolf 2")
    assert (fang.character.ac, fang.character.abilities) == (19, first.character.abilities)
