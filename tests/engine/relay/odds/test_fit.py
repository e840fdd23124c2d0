from contextlib import suppress
from itertools import product

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import games, queries
from engine.actions import COURSE, Adjust, Enter, Start, Withdraw
from engine.characters import Character5e
from engine.checks import ABILITIES
from engine.errors import Refusal
from engine.odds import chances, lobby
from engine.odds.budget import PRECISE
from engine.relay.course import EditLeg, RollCourse, SetLegs, SetRule
from engine.relay.file import read
from engine.relay.lobby import ApplyFit
from engine.relay.obstacles import ListObstacle
from engine.relay.odds.field_odds import FieldOdds
from engine.relay.odds.start import lined_up
from engine.relay.tables import OBSTACLES
from tests.engine.relay.odds.steps import played_at_best
from tests.engine.relay.parties import default_lobby, fitted, party
from tests.engine.relay.strategies import acts, relays
from tests.support.odds_races import after

KINDS = [(1, "weak"), (5, "usual"), (20, "strong")]


def winners_round(race, dc, length):
    odds = FieldOdds(ApplyFit(dc, length, None).applied(lined_up(race)), PRECISE)
    return odds.winners_round(odds.best)


@pytest.mark.parametrize(("size", "kind"), list(product(range(1, 7), KINDS)))
def test_any_party_gets_a_brisk_and_even_race_with_no_warning(size, kind):
    race = default_lobby(party(size, *kind, seed=size))
    assert chances.fit(race) is None
    assert (len(race.legs), race.push, race.order) == (max(size, 2), True, "round-based")
    assert race.fit.rounds <= race.fit.limit == min(3.5 * len(race.legs), 15)
    check = lobby.check_course(race)
    assert check.warning == ""
    assert check.forecast.chances["t1"].first == pytest.approx(0.5, abs=0.07)
    timid = replace(race, teams=tuple(replace(team, push_from=100) for team in race.teams))
    assert chances.forecast(timid).chances["t1"].finish > 0.99


@pytest.mark.parametrize(("size", "strength", "rivals"), [(3, "usual", 1), (6, "weak", 1), (6, "weak", 0)])
def test_the_legs_are_the_longest_and_then_the_dc_the_highest_that_will_do(size, strength, rivals):
    race = default_lobby(party(size, 1, strength), rivals)
    tried = product(range(8, 3, -1), range(15, 7, -1))
    length, dc = next((n, dc) for n, dc in tried if winners_round(race, dc, n) <= race.fit.limit)
    assert ({leg.progress for leg in race.legs[:-1]}, race.dc) == ({length}, dc)
    assert (length < 8) == (size == 6)
    for start in (8, 15):
        assert fitted(replace(race, dc=start, legs=tuple(replace(x, progress=4) for x in race.legs))) == race


def test_the_winner_comes_home_when_the_fit_expects():
    race = default_lobby(party(2))
    ended = played_at_best(race, 250)
    rounds = [min(team.finish[0] for team in each.teams) for each in ended]
    assert sum(rounds) / len(rounds) == pytest.approx(race.fit.rounds, abs=0.5)


def test_when_nothing_will_do_the_course_is_the_easiest_and_says_how_long_to_expect():
    hopeless = Character5e(name="Slug", abilities=dict.fromkeys(ABILITIES, -9))
    race = default_lobby([hopeless])
    assert (race.dc, race.legs[0].progress) == (8, 4) and race.fit.rounds > race.fit.limit
    assert chances.fit(race) is None


def test_what_the_gm_sets_stays_and_the_rest_follows():
    race = default_lobby(party(5))
    hard = fitted(after(race, Adjust(COURSE, "dc", "12")))
    assert hard.dc == 12 and hard.legs[0].progress < race.legs[0].progress
    assert fitted(after(hard, Adjust(COURSE, "fit_dc", "yes"))) == race
    long = fitted(after(race, EditLeg(0, progress=24)))
    assert long.legs[0].progress == 24 and long.legs[1].progress < 8
    both = fitted(after(hard, SetRule("scheme", "equal")))
    assert both.fit is None and chances.fit(both) is None


def test_a_rolled_course_fits_only_its_dc():
    rolled = after(read({"fit": True}), RollCourse(), seed=3)
    races = [fitted(after(rolled, *(Enter(c, npc=False) for c in party(4, *kind)))) for kind in KINDS]
    assert all(race.legs == rolled.legs and 8 <= race.dc <= 15 and race.fit for race in races)


def test_a_race_file_is_not_fitted_unless_it_asks():
    runners = [{"name": "Wren"}, {"name": "Moss"}]
    race = read({"teams": [{"name": "Foxes", "runners": runners}]})
    assert chances.fit(race) is None
    assert (race.dc, race.push) == (13, False)
    assert [(leg.track, str(*leg.checks), len(leg.obstacles)) for leg in race.legs] == [
        ("Tilting-yard ring", "STR (Athletics)", 3),
        ("Woodland paths", "STR (Athletics)", 3),
    ]


def test_the_lobbys_odds_are_those_of_the_race_that_starts_with_its_empty_places_filled():
    first, *others = party(4)
    race = fitted(after(default_lobby(others, order="pcs-first"), Enter(first, npc=False, team="Solo")))
    started = after(race, Start())
    assert len(queries.members(started)) == len(queries.members(race)) + 2
    assert (started.legs, started.dc) == (race.legs, race.dc)
    for team, chance in chances.forecast(race).chances.items():
        assert chances.forecast(started).chances[team].win == pytest.approx(chance.win, abs=1e-3)


def test_a_hidden_obstacle_changes_nothing_that_is_fitted_even_when_its_leg_goes():
    race = default_lobby(party(4), rivals=0)
    secret = after(race, ListObstacle(3, replace(OBSTACLES["slippery"], hidden=True, dc=30)))
    for action in (SetLegs(None), Withdraw("r2"), Enter(party(8)[7], npc=True, matched=True)):
        race, secret = (fitted(after(each, action)) for each in (race, secret))
        assert queries.public(secret) == queries.public(race)
        assert games.rules_of(race).course_key(race) == games.rules_of(race).course_key(secret)
    assert len(secret.legs) == 3 and secret.legs[-1].obstacles[-1].hidden


@settings(
    max_examples=12,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
@given(st.data())
def test_one_fit_is_enough_whatever_is_done_to_a_lobby_and_the_race_starts_as_it_was_priced(data):
    race = data.draw(relays(fit=True))
    for _ in range(12):
        with suppress(Refusal):
            race = fitted(after(race, data.draw(acts(race))))
            assert chances.fit(race) is None
    if race.field:
        started, priced = after(race, Start()), lined_up(race)
        assert started.legs == priced.legs == race.legs
        assert started.everyone == priced.everyone
