"""Cups. Each is one row, beside a row for each of its people, which says whether they won it."""

from sqlalchemy import ColumnElement, bindparam, case, delete, func, insert, select, true, update

from bot.records.cup import HostedCup
from bot.records.race import NOBODY
from bot.store.codec import FORMAT, pack, unpack
from bot.store.database import Database
from bot.store.database.statements import Row, Statement
from bot.store.quota import require_room
from bot.store.schema import cup_people, cups

_CREATE = insert(cups)
# A version that has moved becomes NULL, which the table refuses, as asyncpg counts no rows.
_SAVE = (
    update(cups)
    .where(cups.c.id == bindparam("cup"))
    .values(version=case((cups.c.version == bindparam("seen"), bindparam("next", type_=cups.c.version.type))))
)
_LEAVE = delete(cup_people).filter_by(cup_id=bindparam("cup"), user_id=bindparam("user"))
_JOIN = insert(cup_people)


class CupStore:
    """`owned` picks out the servers whose deadlines are this process's to look after."""

    def __init__(self, database: Database, owned: ColumnElement[bool] | None = None) -> None:
        self._database = database
        self._owned = true() if owned is None else owned

    async def create(self, hosted: HostedCup) -> None:
        await require_room(self._database, hosted.guild_id)
        place = {"id": hosted.id, "guild_id": hosted.guild_id, "channel_id": hosted.channel_id}
        created = Statement(_CREATE, [place | _row(hosted) | {"version": hosted.version}], contested=True)
        await self._database.write([created, *_people_changes(hosted, {})])

    async def save(self, before: HostedCup, after: HostedCup) -> None:
        """One transaction, on condition that the stored cup is still `before`."""
        row = _row(after) | {"cup": before.id, "seen": before.version, "next": after.version}
        saved = Statement(_SAVE, [row], contested=True)
        await self._database.write([saved, *_people_changes(after, _people(before))])

    async def load(self, cup_id: int) -> HostedCup | None:
        rows = await self._database.rows(select(cups.c.body).filter_by(id=cup_id))
        return unpack(HostedCup, rows[0].body) if rows else None

    async def delete(self, cup_id: int) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(delete(cups).filter_by(id=cup_id))
            await connection.execute(delete(cup_people).filter_by(cup_id=cup_id))

    async def in_server(self, guild_id: int) -> list[int]:
        return await self._ids(cups.c.guild_id == guild_id)

    async def of_person(self, user: int) -> list[int]:
        return await self._ids(cups.c.id.in_(select(cup_people.c.cup_id).filter_by(user_id=user)))

    async def live(self) -> list[int]:
        return await self._ids(cups.c.live, self._owned)

    async def live_by_channel(self, guild_id: int) -> dict[int, int]:
        query = select(cups.c.channel_id, cups.c.id).where(cups.c.guild_id == guild_id, cups.c.live)
        return {row.channel_id: row.id for row in await self._database.rows(query.order_by(cups.c.id))}

    async def due(self, now: float) -> list[int]:
        return await self._ids(cups.c.wake_at <= now, self._owned)

    async def next_wake(self, after: float) -> float | None:
        query = select(func.min(cups.c.wake_at)).where(cups.c.wake_at > after, self._owned)
        wake_at: float | None = (await self._database.rows(query))[0][0]
        return wake_at

    async def last_played(self) -> float:
        """Cups keep no such time, so only a running bot notices that its clock has been set back."""
        return 0

    async def _ids(self, *among: ColumnElement[bool]) -> list[int]:
        return [row.id for row in await self._database.rows(select(cups.c.id).where(*among))]


def _row(hosted: HostedCup) -> Row:
    return {"live": not hosted.over, "wake_at": hosted.wake_at, "format": FORMAT, "body": pack(hosted)}


def _people(hosted: HostedCup) -> dict[int, bool]:
    """Everyone whose id is in the cup, and whether they won it."""
    won = {user: entrant in (hosted.champions or ()) for entrant, user in hosted.seats.items()}
    others = dict.fromkeys((hosted.gm, *hosted.removed), False)
    return {user: each for user, each in (others | won).items() if user != NOBODY}


def _people_changes(hosted: HostedCup, before: dict[int, bool]) -> list[Statement]:
    after, place = _people(hosted), {"cup_id": hosted.id, "guild_id": hosted.guild_id}
    return [
        Statement(_LEAVE, [{"cup": hosted.id, "user": user} for user, _ in before.items() - after.items()]),
        Statement(
            _JOIN, [place | {"user_id": user, "won": won} for user, won in after.items() - before.items()]
        ),
    ]
