"""The load benchmark's verdict, on the real bot and on bots that are broken in one way each."""

import asyncio

import pytest

from benchmarks._table_goals import GOALS
from benchmarks.harness import games, seeding
from benchmarks.harness.conditions import INSTANT
from benchmarks.load import FAULTS, SHARES, hold, verdict
from engine.games import GAMES

SOUND = dict.fromkeys(FAULTS, 0) | dict.fromkeys(SHARES, 1)
MOST_TAPS = 100
LONG_ENOUGH = 1000  # seconds, for every turn to be judged


@pytest.fixture
def load(monkeypatch, lobbies={}):  # noqa: B006 (made once for all)
    make = seeding.default_lobbies

    async def default_lobbies(groups):
        lobbies.update(lobbies or await make(groups))
        return lobbies

    async def load(fault=None, taps=3, *, to_a_result=False):
        async def play_in_step(host, parties, *_):
            """Each tap waits for the bot to rest, so a busy machine changes no figure but the times."""
            for number in range(taps + MOST_TAPS * to_a_result):
                if number >= taps and host.stored.count(live=False):
                    break
                await asyncio.gather(*(party.tap() for party in parties))
                await host.rest()
            return {}

        monkeypatch.setattr("benchmarks.load._play", play_in_step)
        monkeypatch.setenv("BROKEN", fault or "")
        program = "tests.benchmarks.broken" if fault else "bot.cli"
        return await hold(4, LONG_ENOUGH, INSTANT, games=["footrace"], judging=1, program=program)

    monkeypatch.setattr(seeding, "default_lobbies", default_lobbies)
    return load


def test_every_game_has_its_row_and_its_goals():
    assert list(games.GAMES) == list(GOALS) == GAMES


def test_any_one_fault_or_shortfall_fails_the_verdict():
    assert verdict(SOUND) == {"holds": True, "falls_short_on": []}
    for key, value in [
        *((key, 1) for key in FAULTS),
        *((key, bad) for key in SHARES for bad in (0.89, None)),
    ]:
        assert verdict(SOUND | {key: value}) == {"holds": False, "falls_short_on": [key]}


async def test_the_real_bot_has_no_fault_and_its_pictures_and_odds_are_found_true(load):
    figures = await load(taps=6)
    untimed = set(FAULTS) - {"late", "results_without_replay"}  # tests may share a busy machine
    assert {key: figures[key] for key in untimed if figures[key]} == {}
    assert figures["with_picture"] > 0.3 and figures["with_odds"] > 0.3


@pytest.mark.parametrize(
    ("fault", "noticed"),
    [
        ("saves_fail", {"wrongly_refused", "errors_logged"}),
        ("saves_are_skipped", {"lost"}),
        ("choices_are_refused", {"wrongly_refused"}),
    ],
)
async def test_a_broken_bot_does_not_hold(load, fault, noticed):
    figures = await load(fault)
    assert not figures["holds"]
    assert noticed <= set(figures["falls_short_on"])


@pytest.mark.parametrize(
    ("fault", "share"), [("pictures_are_stale", "with_picture"), ("odds_are_stale", "with_odds")]
)
async def test_a_picture_or_odds_of_another_turn_does_not_count(load, fault, share):
    assert (await load(fault, taps=6))[share] < 0.3


async def test_a_result_without_its_replay_is_counted(load):
    figures = await load("replays_are_shed", to_a_result=True)
    assert figures["results_without_replay"] == figures["results"] > 0
