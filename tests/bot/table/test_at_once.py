"""Things that happen at the same moment, which simcord cannot stage."""

import asyncio

import pytest

from bot.store.database import StoreError
from bot.table import hosting, playing
from bot.table.service import Repeated
from engine.errors import Refusal
from tests.support.footrace import athlete, lobby
from tests.support.table import GM, Bench, actor

WREN, MOSS = 2, 3
PAIR = lobby(athlete("Wren", athletics=40), athlete("Moss"), goal=1000)


@pytest.fixture
async def bench(settings, fixed_seeds):
    async with Bench(settings) as bench:
        yield bench


def push(bench, race_id, who):
    return bench.table.change(race_id, who, lambda draft: playing.choose(draft, "2", "push"))


async def turns_of_wren(bench, race_id):
    log = await bench.services.store.log(race_id)
    return [
        event for entry in log for event in entry.events if hasattr(event, "yards") and event.runner == "r1"
    ]


async def test_two_clicks_on_one_button_at_once_take_one_turn(bench):
    race_id = await bench.start(PAIR, [WREN, MOSS])
    outcomes = await asyncio.gather(
        *(push(bench, race_id, actor(WREN)) for _ in range(2)), return_exceptions=True
    )
    assert sorted(isinstance(outcome, Refusal) for outcome in outcomes) == [False, True]
    assert [turn.pushed for turn in await turns_of_wren(bench, race_id)] == [False, True]


async def test_an_interaction_delivered_twice_counts_once_even_across_a_restart(bench):
    race_id = await bench.start(PAIR, [WREN, MOSS])
    once = actor(GM)
    await bench.table.change(race_id, once, hosting.hurry)
    await bench.restart()
    with pytest.raises(Repeated):
        await bench.table.change(race_id, once, hosting.hurry)
    assert (await bench.stored(race_id)).game.round == 2


@pytest.mark.parametrize("head_start", [0, 0.001, 0.005, 0.02, 0.3])
async def test_a_click_just_as_the_deadline_passes_is_counted_once_or_refused(bench, head_start):
    race_id = await bench.start(PAIR, [WREN, MOSS])
    await bench.pass_time(60)
    timer = asyncio.create_task(bench.pass_time(60))
    await asyncio.sleep(head_start)
    (outcome,) = await asyncio.gather(push(bench, race_id, actor(WREN)), return_exceptions=True)
    await timer
    await bench.settle()
    _, turn = await turns_of_wren(bench, race_id)
    # Autopilot would not push with 900 yards to go, so the turn shows whose choice it was.
    assert turn.pushed != isinstance(outcome, Refusal)


async def test_a_race_in_one_server_does_not_wait_for_a_race_in_another(bench):
    stuck, free = await bench.start(PAIR, [WREN, MOSS]), await bench.start(PAIR, [WREN, MOSS], guild=20)
    release = asyncio.Event()
    blocked = asyncio.create_task(bench.table.change(stuck, actor(GM), lambda draft: release.wait()))
    await asyncio.wait_for(push(bench, free, actor(WREN, guild=20)), 30)
    assert not blocked.done()
    release.set()
    await blocked


async def test_no_power_reaches_a_race_in_another_server(bench):
    race_id = await bench.start(PAIR, [WREN, MOSS])
    for outsider in (actor(GM, guild=20), actor(9, guild=20, moderator=True)):
        with pytest.raises(Refusal, match="no longer here"):
            await bench.table.change(race_id, outsider, hosting.end)
        with pytest.raises(Refusal, match="no longer here"):
            await bench.table.race(race_id, outsider)


async def test_a_click_that_cannot_be_saved_changes_nothing_and_can_be_made_again(bench, monkeypatch):
    race_id = await bench.start(PAIR, [WREN, MOSS])
    before = await bench.stored(race_id)

    async def fail(*_):
        raise StoreError("disk full")

    with monkeypatch.context() as broken, pytest.raises(StoreError):
        broken.setattr(bench.services.store, "save", fail)
        await push(bench, race_id, actor(WREN))
    assert await bench.table.race(race_id) == before
    assert (await push(bench, race_id, actor(WREN))).race.version == before.version + 1


async def test_a_table_with_an_out_of_date_copy_reloads_rather_than_overwrites(bench):
    race_id = await bench.start(PAIR, [WREN, MOSS])
    stale = bench.table
    await bench.restart()
    await push(bench, race_id, actor(WREN))
    await stale.change(race_id, actor(MOSS), lambda draft: playing.choose(draft, "2", "pass"))
    assert (await bench.stored(race_id)).game.round == 3
    assert len(await turns_of_wren(bench, race_id)) == 2
