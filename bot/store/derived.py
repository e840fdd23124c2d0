"""Rows that are worked out from a race, so that questions across races need not open each one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Table, bindparam, delete, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.records.race import NOBODY, Race
from bot.store.database.statements import Row, Statement, execute
from bot.store.schema import people, results, stakes
from engine import games, queries

Rows = list[Row]

_STATEMENTS = {
    table: (delete(table).where(table.c.race_id == bindparam("race")), insert(table))
    for table in (people, stakes, results)
}


class Derived(NamedTuple):
    """All of one race's rows in one table."""

    table: Table
    race_id: int
    rows: Rows


def derived(before: Race | None, after: Race) -> list[Derived]:
    """What differs from `before`, or everything if that is None."""
    changed = []
    if before is None or before.people != after.people:
        changed.append(Derived(people, after.id, [{"user_id": user} for user in after.people]))
    if before is None or before.bets != after.bets:
        changed.append(Derived(stakes, after.id, _stakes(after)))
    if before is None or _counts(before) != _counts(after):
        changed.append(Derived(results, after.id, _results(after)))
    return changed


def replacing(changed: Sequence[Derived]) -> Iterator[Statement]:
    for table, (clear, fill) in _STATEMENTS.items():
        if own := [each for each in changed if each.table is table]:
            yield Statement(clear, [{"race": each.race_id} for each in own])
            yield Statement(fill, [row | {"race_id": each.race_id} for each in own for row in each.rows])


async def rewrite_derived(connection: AsyncConnection, before: Race | None, after: Race) -> None:
    await execute(connection, replacing(derived(before, after)))


def _stakes(race: Race) -> Rows:
    net: Counter[int] = Counter()
    for bet in race.bets:
        net[bet.user] += bet.returned - bet.stake
    return [{"guild_id": race.guild_id, "user_id": user, "net": points} for user, points in net.items()]


def _counts(race: Race) -> bool:
    """Whether it belongs in the standings. A cup's race that is run again does not."""
    return race.over and not (race.cup and race.abandoned)


def _results(race: Race) -> Rows:
    if not _counts(race) or not queries.winners(race.game):
        return []
    rules = games.rules_of(race.game)
    standings = queries.standings(race.game)
    members = queries.members(race.game).values()
    shared = {"guild_id": race.guild_id, "rules": rules.key, "course": rules.course_key(race.game)}
    return [
        shared
        | {
            "entrant": entrant.id,
            "user_id": user,
            "name": entrant.name,
            "entrants": len(standings),
            "place": entrant.place,
            "rounds": entrant.finish[0] if entrant.status == "finished" and entrant.eligible else None,
        }
        for entrant in standings
        for user in {race.seats[m.id] for m in members if m.entrant == entrant.id and m.id in race.seats}
        or {NOBODY}
    ]
