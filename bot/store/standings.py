"""A server's wins, podiums, cups and course records, from the results of its finished races and cups."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from bot.records.race import NOBODY
from bot.store.database import Database
from bot.store.schema import cup_people, results

PODIUM = 3


class Tally(NamedTuple):
    user: int
    wins: int
    podiums: int
    races: int


class Record(NamedTuple):
    race_id: int  # in which it was set, and which can describe the course
    rounds: int
    name: str
    users: tuple[int, ...]  # none for an NPC


async def tallies(database: Database, guild_id: int, game: str | None = None) -> list[Tally]:
    """Every player's, best first. A race against nobody does not count."""
    wins = func.count().filter(results.c.place == 1)
    podiums = func.count().filter(results.c.place <= PODIUM)
    query = (
        select(results.c.user_id, wins, podiums, func.count())
        .where(*_among(guild_id, game), results.c.user_id > NOBODY, results.c.entrants > 1)
        .group_by(results.c.user_id)
        .order_by(wins.desc(), podiums.desc(), func.count(), results.c.user_id)
    )
    return [Tally(*row) for row in await database.rows(query)]


async def cups_won(database: Database, guild_id: int) -> dict[int, int]:
    """How many each champion has won or shared, most first."""
    query = select(cup_people.c.user_id, func.count()).filter_by(guild_id=guild_id, won=True)
    ranked = query.group_by(cup_people.c.user_id).order_by(func.count().desc(), cup_people.c.user_id)
    return {row[0]: row[1] for row in await database.rows(ranked)}


async def records(database: Database, guild_id: int, most: int, game: str | None = None) -> list[Record]:
    """The fewest rounds on each of the courses finished most recently. The first to set a record keeps it."""
    query = (
        select(results.c.rules, results.c.course, func.min(results.c.rounds))
        .where(*_among(guild_id, game), results.c.rounds.is_not(None))
        .group_by(results.c.rules, results.c.course)
        .order_by(func.max(results.c.race_id).desc())
        .limit(most)
    )
    return [
        record for row in await database.rows(query) if (record := await _record(database, guild_id, *row))
    ]


async def _record(database: Database, guild_id: int, game: str, course: str, rounds: int) -> Record | None:
    """None if an undo has just taken it away."""
    fastest = (*_among(guild_id, game), results.c.course == course, results.c.rounds == rounds)
    earliest = select(func.min(results.c.race_id)).where(*fastest).correlate(None).scalar_subquery()
    query = select(results).where(*fastest, results.c.race_id == earliest)
    rows = await database.rows(query.order_by(results.c.place, results.c.entrant, results.c.user_id))
    rows = [row for row in rows if row.place == rows[0].place]
    if not rows:
        return None
    names = " and ".join(dict.fromkeys(row.name for row in rows))
    return Record(rows[0].race_id, rounds, names, tuple(row.user_id for row in rows if row.user_id != NOBODY))


def _among(guild_id: int, game: str | None) -> list[ColumnElement[Any]]:
    return [results.c.guild_id == guild_id, *([results.c.rules == game] if game else [])]
