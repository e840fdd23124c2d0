import asyncio

import pytest

from bot.table import bets, coaching, hosting, playing
from engine import games, queries
from engine.actions import Adjust, Enter
from engine.errors import Refusal
from engine.odds.forecasts import Chance
from tests.support.bookies import GM, RUNNERS, Bookies

FAN = 31


@pytest.fixture
async def bookies(database_url, fixed_seeds):
    async with Bookies(database_url) as bookies:
        yield bookies


@pytest.mark.parametrize(
    ("win", "tie", "price"),
    [
        (0.5, 0, 200),
        (0.1 + 0.1 + 0.05 + 1e-16, 0, 400),
        (0.3, 0, 333),
        (0, 1, 200),
        (1, 0, 100),
        (1e-9, 0, 10_000),
    ],
)
def test_a_price_is_fair_rounded_down_and_at_most_a_hundred_times_the_stake(win, tie, price):
    assert bets.price(Chance(win, tie, 1)) == price


async def test_a_dead_heat_divides_the_payout(bookies):
    race = await bookies.open(runners=2, jog=100)
    assert (await bookies.bet(race, FAN, "r1", 101)).pays == 202
    assert queries.winners((await bookies.finish(race)).game) == ("r1", "r2")
    assert await bookies.balance(FAN) == 1000


async def test_bets_on_two_races_at_once_cannot_spend_the_same_points(bookies):
    races = [await bookies.open(), await bookies.open()]
    outcomes = await asyncio.gather(
        *(bookies.bet(race, FAN, "r1", 600) for race in races), return_exceptions=True
    )
    assert ["You have 400 points" in str(outcome) for outcome in outcomes].count(True) == 1
    assert await bookies.balance(FAN) == 400


async def test_a_race_that_moves_while_it_is_being_priced_is_priced_again(bookies, monkeypatch):
    race = await bookies.open(runners=2, jog=100)
    outlook = bookies.services.advisor.outlook

    async def overtaken(seen):
        monkeypatch.undo()
        stale = await outlook(seen)
        await bookies.change(race, GM, playing.act, Adjust("r1", "distance", "299"))
        return stale

    monkeypatch.setattr(bookies.services.advisor, "outlook", overtaken)
    with pytest.raises(Refusal, match="sure to win"):  # it was ×2.00 before r1 went clear
        await bookies.bet(race, FAN, "r1", 100)


async def test_nobody_can_back_an_entrant_who_cannot_win(bookies):
    race = await bookies.open(runners=2, jog=100)
    await bookies.change(race, GM, playing.act, Adjust("r1", "distance", "299"))
    with pytest.raises(Refusal, match="no longer win"):
        await bookies.bet(race, FAN, "r2", 100)


async def test_a_bet_delivered_twice_is_staked_once(bookies):
    race, request = await bookies.open(), bookies.actor(FAN)
    await bookies.bookmaker.take(race, request, "r1", 100)
    with pytest.raises(Refusal, match="already been counted"):
        await bookies.bookmaker.take(race, request, "r1", 100)
    assert await bookies.balance(FAN) == 900


async def test_those_who_once_ran_or_hosted_still_cannot_bet(bookies):
    race = await bookies.open()
    await bookies.change(race, RUNNERS[0], playing.leave)
    await bookies.change(race, GM, hosting.cohost, FAN, added=True)
    await bookies.change(race, GM, hosting.cohost, FAN, added=False)
    await bookies.change(race, 32, hosting.take_over)
    for user in (RUNNERS[0], FAN, GM, 32):
        with pytest.raises(Refusal, match="Only spectators"):
            await bookies.bet(race, user, "r2", 1)


async def test_coaching_is_no_way_out_of_a_bet(bookies):
    race = await bookies.open()
    npc = games.rules_of((await bookies.race(race)).game).ready_made("Pike")
    await bookies.change(race, GM, playing.act, Enter(npc))
    await bookies.bet(race, FAN, "r1", 100)
    with pytest.raises(Refusal, match="You have a bet on this race"):
        await bookies.change(race, FAN, coaching.coach, "r4")
    assert await bookies.balance(FAN) == 900


async def test_refunded_bets_do_not_count_towards_the_limit(bookies):
    race = await bookies.open()
    for _ in range(bets.MOST_BETS_EACH):
        await bookies.bet(race, FAN, "r1", 1)
    with pytest.raises(Refusal, match="10 from one person"):
        await bookies.bet(race, FAN, "r1", 1)
    await bookies.change(race, GM, playing.act, Adjust("course", "jog", "28"))
    await bookies.bet(race, FAN, "r1", 1)
    assert await bookies.balance(FAN) == 999


async def test_points_belong_to_one_server(bookies):
    await bookies.bet(await bookies.open(), FAN, "r1", 100)
    assert await bookies.bookmaker.balance(bookies.guild + 1, FAN) == 1000
