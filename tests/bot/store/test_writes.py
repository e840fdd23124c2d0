import asyncio
import pickle

import pytest
from msgspec.structs import replace

from bot.records.log import Entry
from bot.records.notes import Resumed
from bot.store.errors import StoreError
from bot.store.races import Conflict, Posted, RaceStore
from bot.store.writes import POSTGRES_WRITERS
from tests.support.stored import add_race, transactions_of


@pytest.fixture
async def races(database):
    return [await add_race(database, number) for number in range(1, 9)]


@pytest.fixture
def store(database):
    return RaceStore(database)


def noting(store, race, number=2):
    note = Entry(number=number, kind="note", events=(Resumed(),), game=race.game)
    return store.save(race, replace(race, version=race.version + 1, logged=number), [note])


async def saved(store, races):
    return [((await store.load(race.id)).version, len(await store.log(race.id))) for race in races]


async def test_saves_that_arrive_together_share_a_commit(database, store, races):
    commits = transactions_of(database)
    await asyncio.gather(*(noting(store, race) for race in races))
    assert len(commits) == (1 if database.file else POSTGRES_WRITERS) < len(races)
    assert await saved(store, races) == [(1, 2)] * len(races)


async def test_a_stale_save_fails_alone(store, races):
    races[3] = replace(races[3], version=7)
    outcomes = await asyncio.gather(*(noting(store, race) for race in races), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes if outcome] == [Conflict]
    assert await saved(store, races) == [(1, 2)] * 3 + [(0, 1)] + [(1, 2)] * 4


async def test_a_save_whose_log_is_refused_fails_alone_and_whole(store, races):
    saves = (noting(store, race, number=1 if race is races[0] else 2) for race in races)
    first, *others = await asyncio.gather(*saves, return_exceptions=True)
    assert isinstance(first, StoreError) and not any(others)
    assert await saved(store, races) == [(0, 1)] + [(1, 2)] * 7


async def test_of_two_saves_of_one_version_only_one_counts(store, races):
    outcomes = await asyncio.gather(noting(store, races[0]), noting(store, races[0]), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {Conflict, type(None)}
    assert await saved(store, races[:1]) == [(1, 2)]


async def test_a_caller_that_gives_up_does_not_hold_up_the_rest(store, races):
    first, *others = (asyncio.create_task(noting(store, race)) for race in races)
    await asyncio.sleep(0)
    first.cancel()
    await asyncio.gather(*others)
    assert await saved(store, races[1:]) == [(1, 2)] * 7


async def test_after_a_crash_unposted_boards_come_first_and_then_those_last_in_play(store, races):
    for race, played_at in zip(races, (1000, 990, 900, 0), strict=False):
        await store.save(race, replace(race, active_at=race.active_at + played_at), [])
    for race in races[:3] + races[4:]:
        await store.mark_posted(race.id, Posted(message=1, page=race.page))
    assert await store.unannounced() == [4, 2, 1]


async def test_a_log_reads_the_same_in_a_worker(store, races):
    await noting(store, races[0])
    log = pickle.loads(pickle.dumps(await store.log(1)))
    assert [entry.number for entry in log] == [1, 2]
    assert list(log[1:]) == [log[-1]] == list(reversed(log))[:1]
