import re

import pytest

from engine import queries

DROPS = b"""
rules = "relay"
bad_exchange = "disqualify"
exchange_dc = 20
legs = [{ progress = 4 }, { progress = 4 }]
teams = [
    { name = "Foxes", exchange = "running", runners = [{ name = "Reed" }, { name = "Rush" }] },
    { name = "Millers", exchange = "running", runners = [{ name = "Bran" }, { name = "Rye" }] },
]
"""


async def level_race(room, **options):
    """Wren and Moss are certain to dead-heat."""
    await room.open(room.wren, room.moss, goal=300, jog=100, bets=True, pace="manual", **options)


async def stake_form(room, member, name):
    prices = (await room.tap(member, "Bet")).response
    (menu,) = room.controls(prices)
    value = next(option["value"] for option in menu["options"] if option["label"].startswith(name))
    return await room.pick(member, "back", [value], prices)


async def account(room, member):
    return room.said(await room.slash(member, "race bet"))


async def test_a_spectator_picks_a_price_stakes_and_sees_how_it_came_out(room):
    await level_race(room)
    form = await stake_form(room, room.spectator, "Wren · ×2.00")
    await room.restart()
    assert "1,000 on Wren: pays 2,000. You have 0 points left" in room.said(
        await room.submit(room.spectator, form, stake="1,000")
    )
    await room.finish()
    assert f"Bets: <@{room.spectator.id}> +0" in room.text()
    assert "You have 1,000 points on this server.\n1,000 on Wren: paid 1,000" in await account(
        room, room.spectator
    )


async def test_the_result_shows_what_each_bettor_gained_or_lost_and_pings_nobody(room):
    await room.open(room.wren, room.moss, bets=True, start=False, pace="manual")
    await room.slash(room.spectator, "race bet", on="Wren", stake=100)
    await room.slash(room.moderator, "race bet", on="Moss", stake=100)
    await room.tap(room.gm, "Start")
    race = await room.finish()
    (won,) = (bet for bet in race.bets if bet.entrant in queries.winners(race.game))
    (lost,) = (bet for bet in race.bets if bet is not won)
    assert f"Bets: <@{won.user}> +100; <@{lost.user}> −100" in room.text()
    assert f"<@{won.user}> · 1,100\n<@{lost.user}> · 900" in room.said(
        await room.slash(room.fen, "race standings")
    )
    assert room.pinged() == []


async def test_a_price_that_has_worsened_is_offered_again_and_not_taken(room):
    await room.open(room.wren, room.moss, goal=300, bets=True, pace="manual")
    form = await stake_form(room, room.spectator, "Wren")
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="+25")
    moved = await room.submit(room.spectator, form, stake="100 points")
    pays = int(re.search(r"Wren is now ×1\.\d\d, so 100 pays (\d+)", room.said(moved))[1])
    assert (await room.race()).bets == ()
    await room.tap(room.spectator, "Bet 100", moved.response)
    assert [(bet.stake, bet.pays) for bet in (await room.race()).bets] == [(100, pays)]


async def test_a_bet_never_lands_on_someone_who_has_since_taken_the_lane(room):
    await level_race(room, start=False)
    form = await stake_form(room, room.spectator, "Wren")
    await room.tap(room.wren, "Leave")
    await room.tap(room.tarn, "Join")
    assert "Tarn is now" in room.said(await room.submit(room.spectator, form, stake="50"))
    assert (await room.race()).bets == ()


async def test_betting_is_off_unless_the_gm_turns_it_on(room):
    await room.open(room.wren, room.moss)
    assert "Bet" not in room.labels()
    assert "Betting is off" in room.said(await room.slash(room.spectator, "race bet", on="Wren", stake=5))


async def test_runners_and_hosts_are_refused_at_every_control(room):
    await level_race(room)
    for member in (room.gm, room.wren):
        shown = await room.tap(member, "Bet")
        assert "Only spectators" in room.said(shown)
        assert room.controls(shown.response) == []
        assert "Only spectators" in room.said(await room.slash(member, "race bet", on="Moss", stake=5))
    form = await stake_form(room, room.spectator, "Wren")
    await room.slash(room.gm, "gm cohost", member=room.spectator)
    assert "Only spectators" in room.said(await room.submit(room.spectator, form, stake="5"))
    assert (await room.race()).bets == ()


async def test_a_bad_stake_is_refused_with_the_way_out(room):
    await level_race(room)
    for stake, way_out in (
        ("1001", "Stake from 1 to 1,000"),
        ("-5", "whole number"),
        ("2,5", "whole number"),
    ):
        form = await stake_form(room, room.spectator, "Wren")
        assert way_out in room.said(await room.submit(room.spectator, form, stake=stake))
    assert (await room.race()).bets == ()


async def test_a_cancelled_race_refunds_its_bets(room):
    await level_race(room)
    await room.slash(room.spectator, "race bet", on="Wren", stake=40)
    await room.slash(room.gm, "gm end")
    assert "Bets: all refunded." in room.text()
    assert "You have 1,000 points on this server.\n40 refunded" in await account(room, room.spectator)


async def test_a_hidden_hurdle_moves_no_price_and_no_bet(room):
    await room.open(room.wren, room.moss, bets=True)
    await room.slash(room.spectator, "race bet", on="Wren", stake=100)
    await room.slash(room.gm, "gm obstacle", yard=90, dc=40, hidden=True)
    await room.slash(room.spectator, "race bet", on="Wren", stake=100)
    before, after = (await room.race()).bets
    assert (before.outcome, before.pays) == ("open", after.pays)


async def test_a_spectator_backs_a_relay_team(room):
    await room.open(room.wren, command="relay new", bets=True, start=False)
    await room.tap(room.gm, "Add rival")
    said = room.said(
        await room.submit(room.spectator, await stake_form(room, room.spectator, "Foxes"), stake="10")
    )
    assert "10 on Foxes" in said
    await room.tap(room.moss, "Join")
    assert "10 refunded" in await account(room, room.spectator)


async def test_a_hurdle_hidden_in_the_lobby_does_not_give_itself_away_by_a_refund(room):
    await room.open(room.wren, room.moss, bets=True, start=False)
    await room.slash(room.spectator, "race bet", on="Wren", stake=100)
    await room.slash(room.gm, "gm obstacle", yard=40, hidden=True)
    assert "You have 900 points" in await account(room, room.spectator)
    await room.slash(room.gm, "gm obstacle", yard=50)
    assert "You have 1,000 points" in await account(room, room.spectator)


async def undo(room):
    await room.tap(room.gm, "Undo", (await room.slash(room.gm, "gm undo")).response)


@pytest.mark.parametrize("load", [0, 0.2], ids=["fitted", "with the fit put off"])
async def test_undoing_a_hidden_obstacle_in_a_lobby_leaves_its_bets_and_its_fit(room, load):
    room.load = load
    await room.open(room.wren, room.moss, preset=None, bets=True, start=False)
    await room.tap(room.gm, "Add")
    assert "hidden" in room.said(await room.slash(room.gm, "gm obstacle", yard=41, hidden=True))
    backed = queries.standings((await room.race()).game)[0]
    await room.slash(room.spectator, "race bet", on=backed.name, stake=100)
    before = await room.race()
    await undo(room)
    after = await room.race()
    assert (after.game, after.unfitted) == (queries.public(before.game), False)
    assert after.game != before.game
    assert [bet.outcome for bet in after.bets] == ["open"]


async def test_an_undo_closes_betting_only_if_it_takes_back_a_roll(room):
    await room.open(room.wren, room.moss, room.tarn, bets=True, start=False, pace="manual")
    await undo(room)
    assert "bets open" in room.text()
    assert "Your bet is on" in room.said(await room.slash(room.spectator, "race bet", on="Wren", stake=100))
    await room.tap(room.gm, "Start")
    await room.slash(room.gm, "gm obstacle", yard=91)
    await undo(room)
    assert "Your bet is on" in room.said(await room.slash(room.spectator, "race bet", on="Moss", stake=100))
    await undo(room)
    assert "has closed" in room.said(await room.slash(room.spectator, "race bet", on="Wren", stake=100))


async def test_a_bet_that_could_gain_nothing_is_refused(room):
    await level_race(room)
    await room.slash(room.gm, "gm adjust", target="Wren", what="distance", value="299")
    prices = await room.tap(room.spectator, "Bet")
    assert "Wren is all but sure to win" in room.said(prices)
    assert room.controls(prices.response) == []
    assert "would gain nothing" in room.said(await room.slash(room.spectator, "race bet", on="Wren", stake=9))


async def test_backing_every_team_gains_nothing_where_all_may_be_disqualified(room):
    await room.open(command="relay new", file=("drops.toml", DROPS), bets=True, start=False)
    race = await room.race()
    forecast = (await room.services.advisor.outlook(race)).forecast
    assert sum(chance.first for chance in forecast.chances.values()) < 0.8
    quotes = await room.services.bookmaker.quotes(race, room.spectator.id)
    assert sum(100 / quote.price for quote in quotes) == pytest.approx(1.005, abs=0.005)
