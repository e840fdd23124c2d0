"""The queries behind /race standings on one busy server, against reading its results into Python."""

import asyncio
import random
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path

from sqlalchemy import insert, select

from bot.commands.standings import RECORDS_SHOWN
from bot.runtime.settings import sqlite_url
from bot.store.database import Database
from bot.store.operations.migrate import migrate
from bot.store.schema import results
from bot.store.standings import records, tallies

GUILD, MEMBERS, COURSES, RUNNERS = 1, 500, 200, 4
REPEATS = 5


def run(quick: bool) -> dict[str, object]:
    sizes = (10_000, 100_000) if quick else (10_000, 100_000, 1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        return {f"{size} results": asyncio.run(_measure(Path(folder) / f"{size}", size)) for size in sizes}


async def _measure(file: Path, size: int) -> dict[str, float]:
    database = Database(sqlite_url(file))
    await migrate(database)
    async with database.transaction() as connection:
        await connection.execute(insert(results), list(_results(size)))

    async def standings() -> Counter[int]:
        await records(database, GUILD, RECORDS_SHOWN)
        return Counter({tally.user: tally.wins for tally in await tallies(database, GUILD)})

    async def baseline() -> Counter[int]:
        rows = await database.rows(select(results).filter_by(guild_id=GUILD))
        return Counter(row.user_id for row in rows if row.place == 1)

    assert await standings() == await baseline()
    ours, theirs = await _best_ms(standings), await _best_ms(baseline)
    await database.close()
    return {"ms": round(ours, 1), "baseline_ms": round(theirs, 1), "ratio": round(ours / theirs, 3)}


async def _best_ms(work: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(REPEATS):
        began = time.process_time()
        await work()
        times.append(time.process_time() - began)
    return 1000 * min(times)


def _results(size: int) -> Iterator[dict[str, object]]:
    chance = random.Random(size)
    for race in range(size // RUNNERS):
        course, rounds = f"{100 + chance.randrange(COURSES)} yd", chance.randint(4, 9)
        shared = {
            "race_id": race,
            "guild_id": GUILD,
            "rules": "footrace",
            "course": course,
            "entrants": RUNNERS,
        }
        for place, user in enumerate(chance.sample(range(1, MEMBERS + 1), RUNNERS), 1):
            runner = {"entrant": f"r{place}", "user_id": user, "name": f"Runner {user}"}
            yield shared | runner | {"place": place, "rounds": rounds + place // 2}
