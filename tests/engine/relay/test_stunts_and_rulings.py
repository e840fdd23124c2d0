import pytest

from engine import games, queries, stunts
from engine.actions import Withdraw
from engine.characters import Character5e
from engine.errors import Refusal
from engine.relay.events import Carried, ObstacleSkipped
from engine.relay.members import Watch
from engine.relay.support import Cast
from engine.rulings import Ruling
from engine.stunts import Stunt
from tests.engine.relay.track import Track, legs

RULES = games.rules_for("relay")
GAIN = Stunt("r2", "I clear the path", "athletics", "gain", "r2")  # Moss waits for the baton
HINDER = Stunt("r2", "I let the geese out", "animal_handling", "hinder", "t2")


def aims(track):
    return [aim.kind for aim in stunts.terms(track.race, "r2").aims]


def at_a_disadvantage(track):
    return [runner.name for runner in track.race.everyone if runner.disadvantage]


def test_a_race_file_has_no_stunts_unless_it_asks():
    with pytest.raises(Refusal, match="Stunts are off"):
        Track().do(GAIN)


@pytest.mark.parametrize(("before", "after"), [(0, 2), (5, 7), (6, 7)])
def test_a_stunt_gains_2_progress_and_stops_short_of_the_legs_end(before, after):
    track = Track(stunts=True).adjust("t1", progress=before).do(GAIN, stunt=9)
    assert (track.at(), track.due.runner) == ((1, after), "r1")


def test_ground_gained_at_a_line_counts_on_the_next_leg():
    assert Track(stunts=True).reach_line().do(GAIN, stunt=20).step("standing").at() == (2, 2)


def test_no_aim_is_offered_that_would_do_nothing():
    assert aims(Track(stunts=True)) == ["gain", "hinder"]
    assert aims(Track(stunts=True).adjust("t1", progress=7)) == ["hinder"]
    assert aims(Track(stunts=True).adjust("t2", disadvantage="yes")) == ["gain"]
    assert aims(Track(stunts=True).do(Withdraw("t2"))) == ["gain"]


def test_a_hindered_team_makes_its_next_check_with_disadvantage():
    track = Track(stunts=True).do(HINDER, stunt=9).step(check=2).step(check=19, disadvantage=2)
    assert (track.told(Carried)[0].gained, at_a_disadvantage(track)) == (0, [])


def test_a_failed_stunt_hinders_whoever_rolls_next_for_the_team():
    assert at_a_disadvantage(Track(stunts=True).do(HINDER, stunt=8)) == ["Wren"]
    assert at_a_disadvantage(Track(stunts=True).reach_line().do(GAIN, stunt=8)) == ["Moss"]
    in_hand = Track(stunts=True).adjust("t1", progress=7).adjust("r1", inspiration=6).step(check=9)
    assert at_a_disadvantage(in_hand.do(HINDER, stunt=8).step("inspiration")) == ["Moss"]


def test_a_team_that_gained_ground_sets_no_record_but_one_that_was_hindered_may():
    def eligible(stunt):
        return [each.eligible for each in RULES.entrants(Track(stunts=True).do(stunt, stunt=20).race)]

    assert (eligible(GAIN), eligible(HINDER)) == ([False, True], [True, True])


def test_only_a_runner_who_is_still_in_the_race_can_try_a_stunt():
    for track, runner, why in [
        (Track(stunts=True).do(Watch(Character5e(name="Piper"))), "r5", "only watching"),
        (Track(stunts=True).adjust("r2", hp=0), "r2", "down"),
        (Track(stunts=True, legs=legs(1)).step(check=20), "r2", "too late"),
    ]:
        with pytest.raises(Refusal, match=why):
            stunts.terms(track.race, runner)


def test_a_rematch_has_every_stunt_to_try_again():
    assert RULES.rematch(Track(stunts=True).do(GAIN).race) == Track(stunts=True, start=False).race


def test_a_ruling_for_several_runners_moves_each_of_their_teams_once():
    track = Track().do(Ruling(("r1", "r2", "r4"), "gain", 3))
    assert (track.at(), track.at("t2")) == ((1, 3), (1, 3))


def test_a_spell_that_its_target_resists_is_still_cast_and_paid_for():
    track = Track(baton="wand").do(Cast("r1", "Grease", 1, "r3"))
    race = track.do(Ruling(("r3",), "prone", skill="dex_save", dc=12, answers=1), ruling=12).race
    assert (race.declared, race.team("t1").charges, race.member("r3").prone) == ((), 8, False)


def test_a_skip_looks_the_same_to_players_with_a_hidden_obstacle_as_without():
    trap = {"name": "Trap", "check": "DEX save", "hidden": True}
    plain, trapped = (
        Track(legs=legs(8, obstacles=each)).do(Ruling(("r1",), "skip")) for each in ([], [trap])
    )
    assert queries.public(trapped.race) == queries.public(plain.race)
    assert [event.veiled() for event in trapped.told(ObstacleSkipped)] == [None]
