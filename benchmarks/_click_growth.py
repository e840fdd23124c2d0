"""Whether a click's answer slows as its race grows long, or as the database fills."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from statistics import median

from benchmarks.harness import seeding
from benchmarks.harness.characters import NAMES
from benchmarks.harness.games import GAMES, lobby_from
from benchmarks.harness.host import Host, hosting
from benchmarks.harness.party import Party
from benchmarks.harness.turns import next_turn
from bot.records.race import Options
from bot.store import schema

FIRST_STORED_CHANNEL = 10_000
EARLY_ROUND, LATE_ROUND = 2, 200
WARM_UP = 3


async def measure(games: Sequence[str], clicks: int = 150, stored: int = 100_000) -> dict[str, object]:
    async with hosting() as fresh, hosting() as full:
        await _store_finished(full, games, stored)
        stored_bytes = full.database.stat().st_size
        stages = {"early": (fresh, EARLY_ROUND), "late": (fresh, LATE_ROUND), "stored": (full, EARLY_ROUND)}
        cases = [(game, stage) for game in games for stage in stages]
        parties = [await _long_race(game, n, *stages[stage]) for n, (game, stage) in enumerate(cases, 1)]
        fresh.settings = full.settings = {"ROUND_SECONDS": "0"}
        await asyncio.gather(fresh.start(), full.start())
        times = defaultdict(list)
        for _ in range(WARM_UP + clicks):
            for (game, stage), party in zip(cases, parties, strict=True):
                times[game, stage].append(await next_turn(stages[stage][0], party))

    def against_early(stage: str) -> dict[str, float]:
        return {
            g: round(median(times[g, stage][WARM_UP:]) / median(times[g, "early"][WARM_UP:]), 2)
            for g in games
        }

    return {
        "round_200_to_round_2": against_early("late"),
        "stored_to_empty": against_early("stored"),
        "stored_races": stored,
        "kb_per_stored_race": round(stored_bytes / stored / 1000),
    }


async def _long_race(game: str, channel: int, host: Host, to_round: int) -> Party:
    """Odds are off, as they come after a click's answer."""
    course = lobby_from(game, GAMES[game].slow(NAMES[:3]))
    start = seeding.lobby(host.stub.channels.new_id(), channel, course, Options(odds=False))
    under_way = seeding.played(start, to_round=to_round)
    assert to_round <= under_way.race.game.round < to_round + 10 and not under_way.race.over
    await seeding.install(host, [under_way])
    return Party(host.stub, channel, game=game, stored=host.stored)


async def _store_finished(host: Host, games: Sequence[str], count: int) -> None:
    """Copies of one finished race of each game, logs included, spread over 500 servers."""
    lobbies = (await seeding.default_lobbies(seeding.groups(len(games), games))).values()
    starts = (seeding.lobby(n, FIRST_STORED_CHANNEL + n, each) for n, each in enumerate(lobbies))
    await seeding.install(host, [seeding.played(each) for each in starts])
    more = count // len(games) - 1
    copies = f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT {more})"
    moved = {
        "id": f"id + {len(games)} * n",
        "race_id": f"race_id + {len(games)} * n",
        "guild_id": "(1 + n % 500) << 22",
    }
    with closing(sqlite3.connect(host.database)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")  # the bot turns its log back on
        for table, key in ((schema.races, "id"), (schema.entries, "race_id"), (schema.people, "race_id")):
            columns = [column.name for column in table.columns]
            values = ", ".join(moved.get(name, name) for name in columns)
            originals = f"(SELECT * FROM {table.name} WHERE {key} < {len(games)})"
            connection.execute(
                f"{copies} INSERT INTO {table.name} ({', '.join(columns)}) "
                f"SELECT {values} FROM copies CROSS JOIN {originals}"
            )
        connection.commit()
