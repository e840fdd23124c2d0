"""Rows that are worked out from a race, so that questions across races need not open each one."""

from collections import Counter
from typing import Any

from sqlalchemy import Table, delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.records.race import NOBODY, Race
from bot.store.schema import people, results, stakes
from engine import games

Rows = list[dict[str, Any]]


async def rewrite_derived(connection: AsyncConnection, before: Race | None, after: Race) -> None:
    """Rewrites what differs from `before`, or everything if that is None."""
    if before is None or before.people != after.people:
        await _replace(connection, people, after, [{"user_id": user} for user in after.people])
    if before is None or before.bets != after.bets:
        await _replace(connection, stakes, after, _stakes(after))
    if before is None or before.over != after.over:
        await _replace(connection, results, after, _results(after))


async def _replace(connection: AsyncConnection, table: Table, race: Race, rows: Rows) -> None:
    await connection.execute(delete(table).where(table.c.race_id == race.id))
    if rows:
        await connection.execute(insert(table), [row | {"race_id": race.id} for row in rows])


def _stakes(race: Race) -> Rows:
    net: Counter[int] = Counter()
    for bet in race.bets:
        net[bet.user] += bet.returned - bet.stake
    return [{"guild_id": race.guild_id, "user_id": user, "net": points} for user, points in net.items()]


def _results(race: Race) -> Rows:
    if not race.over or not games.winners(race.game):
        return []
    rules = games.rules_of(race.game)
    standings = games.standings(race.game)
    members = games.members(race.game).values()
    shared = {"guild_id": race.guild_id, "rules": rules.key, "course": rules.course_name(race.game)}
    return [
        shared
        | {
            "entrant": entrant.id,
            "user_id": user,
            "name": entrant.name,
            "entrants": len(standings),
            "place": entrant.place,
            "rounds": entrant.finish[0] if entrant.status == "finished" else None,
        }
        for entrant in standings
        for user in {race.seats[m.id] for m in members if m.entrant == entrant.id and m.id in race.seats}
        or {NOBODY}
    ]
