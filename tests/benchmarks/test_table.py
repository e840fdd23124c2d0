from benchmarks._table_goals import GOALS
from benchmarks.harness.characters import Kind
from benchmarks.table import KINDS, measure
from engine.games import GAMES


def test_the_parties_span_sizes_levels_systems_and_strengths():
    assert len(set(KINDS)) >= 20
    assert {kind.players for kind in KINDS} == set(range(1, 9))
    assert {kind.level for kind in KINDS} >= {1, 20}
    assert len({(kind.system, kind.edge) for kind in KINDS}) == 6


async def test_an_ordinary_party_is_measured_against_every_goal_of_every_game():
    figures = await measure(GAMES, [Kind("5e", 3, 4)], trials=5, contests=1)
    for game in GAMES:
        assert {name for name, each in figures[game].items() if "median" in each} == {
            g.name for g in GOALS[game]
        }
        assert figures[game]["lobby_warns"]["worst"] == figures[game]["choices_refused"]["worst"] == 0
    assert figures["errors_logged"] == figures["discord_violations"] == {}


async def test_a_bot_that_refuses_half_of_the_choices_and_draws_no_pictures_misses_its_goals(monkeypatch):
    monkeypatch.setenv("BROKEN", "half_refused_and_no_pictures")
    figures = await measure(["footrace"], [Kind("5e", 3, 2)], 0, 1, program="tests.benchmarks.broken")
    assert {"footrace: choices_refused", "footrace: turns_with_their_picture"} <= set(figures["goals_missed"])
