"""Rows that are worked out from a race, so that questions across races need not open each one."""

from collections import Counter

from sqlalchemy import Table, UpdateBase, bindparam, delete, insert

from bot.records.race import NOBODY, Race
from bot.store.database.statements import Row
from bot.store.schema import people, results, stakes
from bot.store.writes import Write
from engine import games, queries

Rows = list[Row]

_STATEMENTS = {
    table: (delete(table).where(table.c.race_id == bindparam("race")), insert(table))
    for table in (people, stakes, results)
}


def derived(before: Race | None, after: Race) -> Write:
    """Rewrites the race's rows in each table where they differ from `before`, or in all if that is None."""
    write: dict[UpdateBase, Rows] = {}

    def rewrite(table: Table, rows: Rows) -> None:
        clear, fill = _STATEMENTS[table]
        write[clear], write[fill] = [{"race": after.id}], [row | {"race_id": after.id} for row in rows]

    if before is None or before.people != after.people:
        rewrite(people, [{"user_id": user} for user in after.people])
    if before is None or before.bets != after.bets:
        rewrite(stakes, _stakes(after))
    if before is None or _counts(before) != _counts(after):
        rewrite(results, _results(after))
    return write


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
