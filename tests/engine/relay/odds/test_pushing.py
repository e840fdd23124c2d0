import pytest
from msgspec.structs import astuple, replace

from engine import queries
from engine.actions import Adjust, Start
from engine.odds import chances
from engine.relay.odds import courses, passes
from tests.engine.relay.odds.steps import next_steps, until
from tests.engine.relay.parties import default_lobby, party
from tests.support.odds_races import after, relay

NEVER = {"push_from": 100, "exchange": "standing"}
ME = frozenset({"t1"})


def pushing(*teams, lengths=(8, 8), **keys):
    return relay(lengths, *teams, **{"push": True, "dc": 10, "order": "pcs-first", **keys})


def moments(lobby):
    race, seed = after(lobby, Start()), 0
    while race.phase == "running":
        yield race
        race = after(race, 1, seed=(seed := seed + 1))


def test_autopilot_pushes_better_than_any_plan():
    def first(plan):
        return chances.forecast(pushing({"exchange": "standing", **plan}, NEVER)).chances["t1"].first

    assert first({}) > max(first({"push_from": left}) for left in (1, 3, 4, 6, 100)) + 0.005


def test_a_plan_for_one_choice_leaves_the_other_to_autopilot():
    made = {
        chances.choices(each)[d.id]
        for each in moments(pushing({"push_from": 100}, NEVER, exchange_dc=2))
        for d in queries.due(each)
        if d.entrant == "t1"
    }
    assert made == {"pass", "running"}


@pytest.mark.parametrize("progress", [0, 7])
def test_the_advice_for_each_pace_is_the_average_of_the_best_chances_that_follow(progress):
    race = after(pushing({}, NEVER), Start(), Adjust("t1", "progress", str(progress)))
    (decision,) = queries.due(race)
    forecast = chances.forecast(race, advise=ME, precise=True)
    advice = forecast.advice[decision.id]
    for option in ("push", "pass"):
        later = [(p, chances.forecast(each, precise=True)) for p, each in next_steps(race, option)]
        assert advice[option] == pytest.approx(sum(p * f.chances["t1"].first for p, f in later), abs=1e-5)
    assert forecast.best[decision.id] == max(advice, key=advice.get)
    assert forecast.reachable == {}


def test_a_team_that_cannot_win_is_advised_by_the_place_it_can_reach():
    race = until(
        pushing({}, {"edge": 6}, NEVER),
        lambda now: (
            queries.winners(now) == ("t2",) and len(now.running()) == 2 and now.yet_to_go()[0].id == "t1"
        ),
    )
    (decision,) = queries.due(race)
    forecast = chances.forecast(race, advise=ME)
    assert set(forecast.advice[decision.id].values()) == {0}
    without = chances.forecast(replace(race, teams=race.teams[::2]), advise=ME)
    assert forecast.reachable[decision.id].place == 2
    assert forecast.reachable[decision.id].chances == pytest.approx(without.advice[decision.id], abs=0.002)


@pytest.mark.parametrize(("size", "rivals", "strength"), [(4, 1, "usual"), (6, 2, "weak"), (2, 3, "strong")])
def test_the_boards_odds_are_within_half_a_point_of_the_command_lines(size, rivals, strength):
    for race in list(moments(default_lobby(party(size, strength=strength), rivals)))[::3]:
        board, exact = (chances.forecast(race, precise=each) for each in (False, True))
        assert board.samples is None and board.best == exact.best
        for team, chance in exact.chances.items():
            assert astuple(board.chances[team]) == pytest.approx(astuple(chance), abs=0.005)
            assert board.chances[team].finish == pytest.approx(1)


def test_however_far_from_the_finish_autopilot_takes_the_best_advised_option():
    for race in list(moments(pushing({}, NEVER, lengths=[20] * 5)))[:24]:
        forecast = chances.forecast(race, ME)
        for decision in (each for each in queries.due(race) if each.entrant == "t1"):
            advice = forecast.advice[decision.id]
            assert advice[chances.choices(race)[decision.id]] == pytest.approx(max(advice.values()), abs=1e-5)


@pytest.mark.parametrize("keys", [{}, {"system": "tov"}, {"baton": "ribbon", "order": "barker"}])
def test_the_odds_are_the_same_whatever_was_asked_before(keys):
    races = list(moments(default_lobby(party(3), **keys)))[::4]
    in_turn = [chances.forecast(race, ME) for race in races]
    for race, forecast in zip(races, in_turn, strict=True):
        courses._chain.cache_clear()
        assert chances.forecast(race, ME) == forecast


def test_one_chain_serves_a_whole_default_race(monkeypatch):
    races = list(moments(default_lobby(party(4))))
    monkeypatch.delattr(passes, "Chain")
    assert all(chances.forecast(race).samples is None for race in races)
