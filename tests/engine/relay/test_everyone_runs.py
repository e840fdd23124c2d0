"""The default relay gives every player a turn: a long last leg, a rival, two teams, and no early end."""

import pytest
from msgspec.structs import replace

from engine import games, queries
from engine.actions import COURSE, Adjust, Enter, Start, Substitute, Withdraw
from engine.odds import chances
from engine.relay.arithmetic import best_check
from engine.relay.course import EditLeg
from engine.relay.file import read
from engine.relay.tables import suited
from engine.relay.teams import AddRivals
from tests.engine.relay.parties import character, default_lobby, fitted, party
from tests.engine.relay.track import Track, legs, team
from tests.support.odds_races import after

RULES = games.rules_for("relay")


def lengths(race):
    return [leg.progress for leg in race.legs]


def sizes(race):
    return [sum(not runner.npc for runner in each.squad) for each in race.field]


def test_the_last_leg_is_half_as_long_again_whoever_comes_to_run_it():
    race = default_lobby(party(3))
    assert lengths(race) == [8, 8, 12]
    assert lengths(fitted(after(race, Enter(party(4)[3], npc=False)))) == [8, 8, 8, 12]
    assert lengths(default_lobby(party(6, 1, "weak", 6))) == [5, 5, 5, 5, 5, 8]


def test_a_last_leg_that_the_gm_has_measured_keeps_its_length():
    assert lengths(fitted(after(default_lobby(party(3)), EditLeg(2, progress=5)))) == [8, 8, 5]


def test_a_team_that_would_race_alone_gets_an_even_rival_at_the_start_and_the_lobbys_odds_know_it():
    lobby = default_lobby(party(4), rivals=0)
    assert chances.forecast(lobby).chances["t1"].first == pytest.approx(0.5, abs=0.07)
    rivals = after(lobby, Start()).teams[1]
    assert (rivals.side, [runner.matched for runner in rivals.runners]) == ("rival", [True] * 4)
    assert len(after(lobby, AddRivals(), Start()).teams) == 2
    assert len(after(lobby, Adjust(COURSE, "everyone_runs", "no"), Start()).teams) == 1


@pytest.mark.parametrize(("players", "teams"), [(6, [6]), (7, [4, 3]), (8, [4, 4])])
def test_seven_or_more_players_are_dealt_into_two_teams(players, teams):
    lobby = default_lobby(party(players), rivals=0)
    assert (sizes(lobby), len(lobby.legs)) == (teams, teams[0])
    assert len(after(lobby, Start()).teams) == 2


def test_players_who_name_their_team_stay_together():
    entries = (Enter(each, npc=False, team="Owls") for each in party(8))
    assert sizes(after(read({"fit": True, "everyone_runs": True}), *entries)) == [8]


def test_a_fitted_race_file_plays_as_it_did():
    race = after(default_lobby(party(7), rivals=0, everyone_runs=False), Start())
    assert (sizes(race), len(set(lengths(race)))) == ([7], 1)


def won_by_the_rivals(**keys):
    track = Track(start=False, order="rivals-first", teams=[team("Bears", "Tarn", side="rival")], **keys)
    for name in ("Wizard", "Monk"):
        track.do(Enter(character(name), npc=False))
    track.do(Start()).adjust("t1", leg=2).reach_line("t1")
    assert queries.winners(track.race) == ("t1",)
    return track


def test_a_player_is_not_played_out_until_they_have_had_a_turn_with_the_baton():
    track = won_by_the_rivals()
    assert not RULES.settled(track.reach_line("t2").race)
    assert not RULES.settled(track.step("standing").race)
    assert RULES.settled(track.step(check=2).race)
    assert not RULES.settled(track.do(Substitute("r3", character("Bard"), npc=False)).race)


def test_a_player_who_has_left_holds_nothing_up():
    assert RULES.settled(won_by_the_rivals().step(check=2).do(Withdraw("r3")).race)


def test_a_team_that_an_exchange_could_cost_its_place_is_not_played_out():
    race = Track(legs=legs(1, 1), order="rivals-first").adjust("t2", leg=2).step(check=20).race
    assert RULES.settled(race)
    assert not RULES.settled(replace(race, bad_exchange="disqualify"))


def test_the_last_leg_has_the_two_obstacles_of_its_track_that_its_runner_finds_hardest():
    anchor = default_lobby([character("Wizard"), character("Rogue")]).legs[-1]
    modifiers = {
        each.key: best_check(character("Rogue"), each.checks)[1] for each in suited(anchor.track_key)
    }
    assert len(set(modifiers.values())) == 3
    assert sorted(modifiers[each.key] for each in anchor.obstacles) == sorted(modifiers.values())[:2]
