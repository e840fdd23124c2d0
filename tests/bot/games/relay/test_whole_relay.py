from pathlib import Path

import pytest

from engine import queries
from engine.racefile import read_race
from tests.bot.games.relay.meet import gm_page, open_relay, pick, relay, whole_log

EXAMPLES = Path(__file__).parents[4] / "examples"


@pytest.mark.parametrize(
    ("order", "baton", "told"),
    [
        ("pcs-first", "stick", "Running: d20 1 + "),
        ("rivals-first", "ribbon", "Ribbon search"),
        ("passive", "tube", "The tube's blast"),
        ("round-based", "wand", "The wand regains"),
        ("popcorn", "stick", "calls Herons next"),
        ("barker", "tube", "Initiative for Wren"),
    ],
)
async def test_a_relay_reaches_its_end_under_every_order_and_baton(room, dice, order, baton, told):
    dice(exchange=[1, 1, 1])
    await open_relay(room, order=order, baton=baton, progress="doubling", legs=3, start=False)
    await room.slash(room.gm, "gm npc", team="Herons")
    await room.tap(room.gm, "Start")

    race = await room.finish("running")

    assert [each.status for each in queries.standings(race.game)] == ["finished"] * 3
    assert f"🏆 Victory for {queries.standings(race.game)[0].name}!" in room.text()
    assert told in await whole_log(room)
    assert "Initiative for" not in room.text()


async def test_the_first_minute_needs_no_options_and_one_tap_for_a_rival_team(room):
    await room.open(room.wren, command="relay new", start=False)
    await room.tap(room.gm, "Add rival")
    assert "The course suits your party" in room.text() and "DC 10" in room.text()
    await room.tap(room.gm, "Start")
    assert [len(team.runners) for team in (await relay(room)).teams] == [2, 2]
    assert {"Push", "Pass"} <= set(room.labels())
    assert "Passing opponents: STR (Athletics) +5 vs DC 10, or DC 15 with Push" in room.text()
    assert queries.winners((await room.finish()).game)


async def test_the_store_gives_back_every_state_that_it_was_given(room):
    await open_relay(room, course="rolled", legs=2, progress="equal", system="tov")
    await room.slash(room.gm, "gm zone", kind="brawl")
    await room.slash(room.gm, "gm obstacle", hidden=True, secret_dc=True, dc=17)
    await room.slash(room.gm, "gm pit")
    await room.slash(room.gm, "gm adjust", target="Wren", what="luck", value="5")
    await room.slash(room.spectator, "relay cast", spell="Gust", circle=1, target="Bran")
    for _ in range(8):
        stored = await room.race()
        assert stored == await room.table.race(stored.id)
        await room.take_turn()


async def test_standing_orders_roll_and_exchange_for_their_players(room):
    await open_relay(room, progress="doubling")
    for player in (room.moss, room.wren):
        await room.slash(player, "race autopilot", auto_roll=True, exchange="running")
    while not (await room.race()).over:
        assert await room.awaited() == []
        await room.take_turn()
    assert "↳ Running: d20" in await whole_log(room)


async def test_real_dice_ask_for_both_d20s_of_advantage(room):
    await open_relay(room, real_dice=True)
    await room.slash(room.gm, "gm adjust", target="Foxes", what="advantage", value="yes")
    await room.submit(room.wren, await room.tap(room.wren, "Roll"), check="3", advantage="14")
    assert "14 (manual) (advantage, not 3) + 5 STR (Athletics) = 19 vs DC 13 ✓ 3" in room.everything_public


async def test_a_standing_exchange_asks_for_no_real_die(room):
    await open_relay(room, real_dice=True, progress="doubling")
    await room.submit(room.wren, await room.tap(room.wren, room.labels()[0]), check="20")
    assert (await room.tap(room.moss, "Running exchange")).modal

    assert not (await room.tap(room.moss, "Standing exchange")).modal
    assert (await relay(room)).team("t1").leg == 1


async def test_the_largest_relay_with_the_longest_names_still_fits(room):
    await room.slash(room.gm, "relay new", legs=20, odds=False, pace="manual", dc=5, progress="equal")
    for number in range(8):
        await room.slash(room.gm, "gm npc", names="*_" * 40, count=10, team=f"{number}" + "~|" * 39)
    await room.tap(room.wren, "Join")
    await room.tap(room.gm, "Teams")
    # Popcorn order adds a menu of teams. It comes last, as it makes each check of the lobby a sampled one.
    await pick(room, room.gm, "relay-set", "popcorn", await gm_page(room, "Legs and rules"), "order")
    await room.tap(room.gm, "Start")
    await room.tap(room.gm, "Spell/Cheer")
    for label in ("Legs and rules", "Pits"):
        await gm_page(room, label)
    await room.take_turn()
    assert room.text().count("/8\n") == 8


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("relay*.toml")), ids=lambda path: path.name)
def test_the_example_files_read(path):
    assert read_race(path.read_bytes()).field


async def test_a_runner_who_taps_out_of_turn_is_told_who_is_up(room):
    await room.open(room.wren, room.moss, command="relay new")
    assert room.said(await room.tap(room.moss, "Push")).endswith("Wren is up next.")
