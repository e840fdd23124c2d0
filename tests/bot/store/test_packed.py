import pickle

import pytest
from msgspec.structs import replace

from benchmarks.harness import seeding
from benchmarks.harness.games import GAMES, largest_lobby
from bot.records.notes import Resumed
from bot.store.codec import pack
from bot.store.packed import WHOLE_EVERY, PackedLog, pack_entries, unpack_log
from bot.store.races import RaceStore


@pytest.fixture(scope="module", params=GAMES)
def played(request):
    """Longer than two blocks of rows, with a note after each seventh entry."""
    race, log = seeding.played(seeding.lobby(1, 1, largest_lobby(request.param)), to_round=30)
    assert len(log) > 2 * WHOLE_EVERY
    noted = []
    for entry in log:
        noted += [entry, *[replace(entry, kind="note", events=(Resumed(),))] * (entry.number % 7 == 0)]
    return race, [replace(entry, number=number) for number, entry in enumerate(noted, 1)]


def test_a_log_reads_back_the_same_in_any_order_and_in_a_worker(played):
    _, log = played
    packed = PackedLog([(body, False) for body in pack_entries(log)])
    assert list(packed) == log
    assert list(reversed(packed)) == log[::-1]
    assert list(pickle.loads(pickle.dumps(packed[100:3:-17]))) == log[100:3:-17]


def test_it_goes_back_as_well_as_forward_as_after_an_undo(played):
    _, log = played
    shuffled = [replace(entry, game=log[entry.number * 37 % len(log)].game) for entry in log]
    assert unpack_log(pack_entries(shuffled)) == shuffled


def test_patches_may_follow_entries_that_an_earlier_format_stored_whole(played):
    _, log = played
    assert unpack_log([*map(pack, log[:10]), *pack_entries(log[10:], log[9].game)]) == log


def test_patches_take_a_fraction_of_the_room(played):
    _, log = played
    assert sum(map(len, pack_entries(log))) < sum(len(pack(entry)) for entry in log) / 2


async def test_the_end_of_a_log_is_read_without_its_beginning(played, database):
    race, log = played
    store = RaceStore(database)
    await store.create(race, log)
    await store.save(race, race, [], undo_from=len(log) - 20)
    standing = [entry for entry in log if entry.kind == "note" or entry.number < len(log) - 20]
    steps = [entry for entry in reversed(standing) if entry.kind != "note"]
    for most in (1, 12, WHOLE_EVERY + 1, 100_000):
        assert list(await store.tail(race.id, most)) == standing[-most:]
        assert list(await store.steps(race.id, most)) == steps[:most]
    assert list(await store.steps(race.id)) == steps
    assert len((await store.tail(race.id, 12)).rows) < WHOLE_EVERY + 12 + 21
    assert list(await store.tail(404, 12)) == []
