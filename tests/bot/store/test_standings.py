import pytest
from sqlalchemy import insert

from bot.records.race import NOBODY
from bot.store.schema import results
from bot.store.standings import Record, Tally, records, tallies
from tests.support.stored import opened


@pytest.fixture
async def database(database_url):
    async with opened(database_url) as database:
        yield database


async def run(database, race_id, *finishers, guild=1, course="100 yd"):
    """Each finisher is a user and their rounds, in the order of their places."""
    shared = {
        "race_id": race_id,
        "guild_id": guild,
        "rules": "footrace",
        "course": course,
        "entrants": len(finishers),
    }
    rows = [
        shared
        | {"entrant": f"r{place}", "user_id": user, "name": f"N{user}", "place": place, "rounds": rounds}
        for place, (user, rounds) in enumerate(finishers, 1)
    ]
    async with database.transaction() as connection:
        await connection.execute(insert(results), rows)


async def test_tallies_leave_out_npcs_races_against_nobody_and_other_servers(database):
    await run(database, 1, (NOBODY, 4), (7, 5), (8, 5), (9, 6))
    await run(database, 2, (9, 5), (7, None))
    await run(database, 3, (8, 5))
    await run(database, 4, (8, 5), (7, 5), guild=2)
    assert await tallies(database, 1) == [Tally(9, 1, 1, 2), Tally(7, 0, 2, 2), Tally(8, 0, 1, 1)]


async def test_a_record_stays_with_whoever_set_it_first_and_the_latest_course_leads(database):
    await run(database, 1, (7, 6), (8, 6))
    await run(database, 2, (8, 5), (7, 5))
    await run(database, 3, (9, 5))
    await run(database, 4, (NOBODY, 9), course="200 yd")
    await run(database, 5, (7, None), course="2,000 yd")
    await run(database, 6, (7, 1), guild=2)
    assert await records(database, 1, 8) == [
        Record(4, 9, "N0", ()),
        Record(2, 5, "N8", (8,)),
    ]


async def test_when_the_winner_could_set_no_record_it_goes_to_the_next(database):
    await run(database, 1, (7, None), (8, 5), (9, 5))
    assert await records(database, 1, 8) == [Record(1, 5, "N8", (8,))]
