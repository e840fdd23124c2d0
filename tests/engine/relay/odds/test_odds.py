from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from engine import queries
from engine.actions import Adjust, Start
from engine.errors import Refusal
from engine.odds import chances
from engine.odds.budget import BOARD
from engine.relay.obstacles import DropObstacle, ListObstacle
from engine.relay.odds.forecast import forecast as forecast_with
from engine.relay.tables import OBSTACLES
from tests.engine.relay.odds.steps import assert_play_agrees, at_an_exchange, next_steps, until
from tests.engine.relay.strategies import acts, relays
from tests.engine.relay.track import Track, legs
from tests.support.odds_races import after, assert_odds_average_out, relay

BOLD, CAREFUL = {"exchange": "running"}, {"exchange": "standing", "edge": 1, "side": "rival"}
MISSILES = [{"kind": "missile", "attack": 8, "damage": "3d6"}]
FRAIL = Adjust("r1", "hp", "4")


@st.composite
def meddled(draw):
    """A short relay whose teams cannot affect each other, after all manner of spells and rulings."""
    race = draw(relays())
    plans = st.fixed_dictionaries(
        {"plan": st.sampled_from(("running", None)), "push_from": st.sampled_from((None, 3))}
    )
    teams = tuple(replace(team, **draw(plans)) for team in race.teams)
    race = after(replace(race, teams=teams), Start())
    for seed in range(draw(st.integers(3, 16))):
        with suppress(Refusal):
            if (changed := after(race, draw(st.just(1) | acts(race)), seed=seed)).phase == "running":
                race = changed
    legs = tuple(
        replace(
            leg,
            zones=tuple(replace(zone, kind="missile") for zone in leg.zones),
            obstacles=tuple(replace(each, secret_dc=False) for each in leg.obstacles),
        )
        for leg in queries.public(race).legs
    )
    teams = tuple(
        replace(team, dropped=tuple(replace(each, secret_dc=False) for each in team.dropped))
        for team in queries.public(race).teams
    )
    return replace(queries.public(race), legs=legs, teams=teams)


@settings(
    max_examples=15,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
@given(meddled())
def test_the_odds_are_the_average_of_the_odds_after_each_way_the_next_step_can_go(by_plan, race):
    assume(chances.forecast(race).samples is None and (outcomes := next_steps(race)))
    assume(all(chances.forecast(each).samples is None for _, each in outcomes))
    assert_odds_average_out(race, outcomes)


@pytest.mark.parametrize(
    "race",
    [
        relay([2, 3], BOLD, CAREFUL, order="barker", barker_target=12),
        relay([1], BOLD, CAREFUL, order="round-based"),
        at_an_exchange(relay([3, 2], BOLD, CAREFUL, bad_exchange="disqualify", baton="ribbon")),
        at_an_exchange(relay([3, 3], BOLD, baton="tube", exchange_dc=18)),
        replace(after(relay([9, 9], BOLD, CAREFUL, order="passive"), Start()), round=299),
        until(
            after(relay([6], BOLD, CAREFUL, luck=True), Adjust("r1", "luck", "4")), lambda now: now.pending
        ),
    ],
    ids=["barker", "initiative", "exchange", "tube alone", "round limit", "Luck in hand"],
)
def test_the_odds_are_exact_where_teams_cannot_affect_each_other(by_plan, race):
    assert chances.forecast(race).samples is None
    assert_odds_average_out(race, next_steps(race))


CROWDED = {"exchange_dc": 20, "dc": 9}
PLAYED = {
    "lobby": relay([4, 4], {}, BOLD, CAREFUL),
    "mid-race": after(relay([4, 5, 3], {}, BOLD, baton="ribbon", order="passive"), Start(), 3),
    "pushing": relay([7, 6], {}, BOLD | {"push_from": 3}, push=True, dc=9),
    "tube and pushing": relay([5, 5], {}, BOLD, baton="tube", push=True, dc=8),
    "missiles": after(relay([6], {}, BOLD, zones=MISSILES), FRAIL, Start(), 1),
    "Luck": after(relay([4, 4], {}, BOLD, luck=True, dc=16), Adjust("r1", "luck", "5"), Start()),
    "tube": relay([2, 2, 3], BOLD, BOLD, {}, baton="tube", order="barker", barker_target=14, **CROWDED),
    "tube mid-race": at_an_exchange(relay([2, 3], BOLD, BOLD, {}, baton="tube", **CROWDED)),
    "tube with saves to come": until(
        after(
            relay([1, 3], BOLD, BOLD, BOLD, baton="tube", luck=True, **CROWDED),
            *(Adjust(f"r{n}", "luck", "5") for n in range(1, 7)),
        ),
        lambda now: len(now.blast) > 2,
    ),
    "popcorn": relay([2, 2], {}, BOLD, CAREFUL, order="popcorn", dc=5),
    "popcorn mid-race": after(relay([6], {}, BOLD, CAREFUL, order="popcorn", dc=3), Start(), 3),
    "brawl": relay([4, 4], {}, BOLD, zones=[{"kind": "brawl", "damage": "4d6"}], bad_exchange="disqualify"),
}


@pytest.mark.parametrize("name", PLAYED)
def test_races_played_through_the_engine_agree_with_the_odds(name):
    race = PLAYED[name]
    assert (chances.forecast(race).samples is not None) == name.startswith(("tube", "popcorn", "brawl"))
    assert_play_agrees(race, 250)


def test_a_tube_that_nobody_will_drop_leaves_the_odds_exact():
    assert chances.forecast(relay([4, 4], CAREFUL, {}, baton="tube", exchange_dc=30)).samples is None


@pytest.mark.parametrize("name", ["lobby", "mid-race", "pushing", "missiles", "Luck"])
def test_past_the_budget_the_odds_are_sampled_and_say_so(by_plan, name):
    exact = chances.forecast(PLAYED[name])
    rough = forecast_with(PLAYED[name], (), replace(BOARD, plans=0, sampling=1e8))
    assert rough.samples > 5000
    for team, chance in exact.chances.items():
        assert astuple(rough.chances[team]) == pytest.approx(astuple(chance), abs=0.02)
    assert rough.rounds == pytest.approx(exact.rounds, rel=0.02)


def test_past_the_budget_an_exchange_is_still_advised_on():
    race = at_an_exchange(relay([4, 4], {}, CAREFUL, exchange_dc=6, luck=True))
    (decision,) = queries.due(race)
    rough = forecast_with(race, {"t1"}, replace(BOARD, plans=0, sampling=1e8))
    exact = chances.forecast(race, advise=frozenset({"t1"}))
    assert rough.advice[decision.id] == pytest.approx(exact.advice[decision.id], abs=0.03)
    assert rough.best == exact.best == {decision.id: "running"}


@pytest.mark.parametrize("bad_exchange", ["penalty", "disqualify"])
@pytest.mark.parametrize("exchange_dc", [8, 14, 20])
def test_autopilot_does_at_least_as_well_as_either_plan(exchange_dc, bad_exchange):
    def first(team):
        race = relay([5, 5, 5], team, CAREFUL, exchange_dc=exchange_dc, bad_exchange=bad_exchange)
        return chances.forecast(race).chances["t1"].first

    assert first({}) >= max(first({"exchange": plan}) for plan in ("running", "standing")) - 0.001


def test_the_advice_for_each_exchange_is_the_average_of_the_best_chances_that_follow():
    race, me = at_an_exchange(relay([4, 4, 4], {}, CAREFUL)), frozenset({"t1"})
    (decision,) = queries.due(race)
    forecast = chances.forecast(race, advise=me)
    advice = forecast.advice[decision.id]
    for option in ("running", "standing"):
        average = sum(p * chances.forecast(each).chances["t1"].first for p, each in next_steps(race, option))
        assert advice[option] == pytest.approx(average, abs=1e-4)
    assert chances.choices(race)[decision.id] == forecast.best[decision.id] == max(advice, key=advice.get)
    assert forecast.chances == chances.forecast(race).chances
    assert forecast.chances["t1"].first == pytest.approx(max(advice.values()))


@pytest.mark.parametrize("keys", [{"order": "popcorn"}, {"baton": "tube"}], ids=repr)
def test_where_teams_affect_each_other_the_advice_for_autopilots_choice_is_the_boards_figure(keys):
    race = until(relay([3, 3], {}, BOLD, push=True, **keys), lambda now: queries.due(now)[0].id == "1/r1")
    forecast = chances.forecast(race, frozenset({"t1"}))
    ((decision, option),) = forecast.best.items()
    assert forecast.samples
    assert forecast.advice[decision][option] == forecast.chances["t1"].first


def test_a_runner_who_may_spend_inspiration_is_advised_on_each_option():
    track = Track().adjust("r1", inspiration=6).step(check=9)
    forecast = chances.forecast(track.race, frozenset({"t1"}))
    advice = forecast.advice[track.due.id]
    assert advice["inspiration"] == pytest.approx(forecast.chances["t1"].first)
    assert advice["keep"] == pytest.approx(chances.forecast(track.step("keep").race).chances["t1"].first)
    assert advice["keep"] != pytest.approx(advice["inspiration"])


def test_the_board_takes_a_player_to_make_the_best_of_a_roll_in_hand():
    wall = {"name": "Wall", "check": "Athletics", "dc": 30, "secret_dc": True}
    track = Track(legs=legs(6, obstacles=[wall])).adjust("r1", inspiration=6).step(check=2)
    race = track.race.with_member(replace(track.race.member("r1"), npc=False))
    advice = chances.forecast(race, frozenset({"t1"})).advice[track.due.id]
    assert advice["keep"] > advice[track.due.default]
    assert chances.forecast(race).chances["t1"].first == pytest.approx(advice["keep"])


def test_exchanges_of_equal_worth_go_to_standing():
    race = at_an_exchange(relay([4, 4], {}))
    assert list(chances.choices(race).values()) == ["standing"]


@pytest.mark.parametrize("baton", ["stick", "tube"])
def test_a_hidden_obstacle_and_a_secret_dc_change_nothing_that_players_see(baton):
    race, heat = at_an_exchange(relay([4, 4], {}, BOLD, baton=baton, luck=True)), OBSTACLES["intense-heat"]
    hidden = replace(heat, hidden=True, dc=30, setback=5)
    plain = after(race, DropObstacle(heat))
    secret = after(
        race,
        DropObstacle(hidden),
        DropObstacle(replace(heat, dc=25, secret_dc=True)),
        ListObstacle(1, hidden),
    )
    forecast = chances.forecast(plain, frozenset({"t1"}))
    assert chances.forecast(secret, frozenset({"t1"})) == forecast
    assert chances.choices(secret) == forecast.best
    shown = after(plain, DropObstacle(replace(hidden, hidden=False)))
    assert chances.forecast(shown).rounds > forecast.rounds + 1


def test_a_disqualified_team_is_never_first_even_alone():
    race = relay([1, 1], BOLD, bad_exchange="disqualify", exchange_dc=60)
    assert astuple(chances.forecast(race, precise=True).chances["t1"]) == pytest.approx((0.05, 0, 0.05))


def test_a_failure_against_a_secret_dc_lowers_the_odds_while_it_waits_on_inspiration():
    wall = {"name": "Wall", "check": "Athletics", "dc": 30, "secret_dc": True}
    track = Track(legs=legs(6, obstacles=[wall])).adjust("r1", inspiration=6)
    before = chances.forecast(track.race).chances["t1"].first
    waiting = chances.forecast(track.step(check=17).race).chances["t1"].first
    assert track.race.pending
    assert chances.forecast(track.step("inspiration").race).chances["t1"].first < waiting < before
