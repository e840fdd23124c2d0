"""However much a race holds, its messages stay within Discord's limits and name everyone."""

import pytest

from bot.board import layout
from bot.cli.play import run_race
from bot.records.race import Habit, Options, Race
from engine import queries
from engine.dice import Seed, SeededDice
from engine.games import rules_for
from engine.odds.forecasts import Chance, CourseCheck, Fix, Forecast
from tests.support.payloads import check_limits, walk
from tests.support.room import plain

LARGEST_ID = 2**63 - 1


def largest_footrace(filler):
    numbers = {
        "level": 60,
        "speed": 20,
        "athletics": 100,
        "endurance": -100,
        "acrobatics": 100,
        "push_within": 0,
    }
    runners = [{"name": f"{n:02}{filler * 78}", **numbers} for n in range(24)]
    return rules_for("footrace").read(
        {"title": filler * 80, "goal": 400, "hurdles": list(range(101, 201)), "runners": runners}
    )


def largest_relay(filler):
    obstacle = {"name": filler * 80, "check": "DEX (Sleight of Hand) or WIS (Animal Handling)", "setback": 1}
    legs = [{"progress": 1, "track": filler * 80, "obstacles": [obstacle] * 3} for _ in range(20)]
    teams = [
        {
            "name": f"{team:02}{filler * 78}",
            "exchange": "running",
            "runners": [{"name": f"{team}{n}r{filler * 77}"} for n in range(10)],
        }
        for team in range(8)
    ]
    return rules_for("relay").read(
        {"title": filler * 80, "dc": 5, "baton": "tube", "luck": True, "legs": legs, "teams": teams}
    )


@pytest.mark.parametrize("filler", ["W", "*", "🐉"])
@pytest.mark.parametrize("largest", [largest_footrace, largest_relay])
def test_the_largest_races_shed_detail_and_never_fail(largest, filler):
    lobby = largest(filler)
    log = run_race(lobby, SeededDice(Seed("large")))
    seats = {member: LARGEST_ID - n for n, member in enumerate(queries.members(lobby))}
    chances = {entrant.id: Chance(0.001, 0, 0.999) for entrant in queries.standings(lobby)}
    fixes = tuple(Fix("x" * 80, (("goal", 1000 + n), ("jog", 100))) for n in range(6))
    outlook = CourseCheck(
        Forecast(chances=chances, rounds=300, playbook=None, samples=100), filler * 900, fixes
    )
    story = tuple(event for entry in log[:40] for event in entry.events)[:80]
    for game in (lobby, *(entry.game for entry in log[:: len(log) // 8 or 1]), log[-1].game):
        for away in (False, True):
            race = Race(
                id=LARGEST_ID,
                guild_id=1,
                channel_id=1,
                game=game,
                seeds=(Seed("0" * 64),) * 2,
                options=Options("post", bets=True, real_dice=True),
                gm=LARGEST_ID,
                seats=seats,
                habits=dict.fromkeys(seats.values(), Habit(autopilot=away)),
                story=story,
                last_story=story,
                paused="idle" if away else None,
            )
            board = layout.board(race, layout.Extras(outlook, picture=True, notice="n" * 120))
            check_limits(board)
            check_limits(layout.record(race))
            shown = plain("\n".join(each.get("content", "") for each in walk(board)))
            assert all(entrant.name[:3] in shown for entrant in queries.standings(game))
