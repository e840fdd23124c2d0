"""Races and their logs."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, and_, bindparam, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.records.log import Entry
from bot.records.race import Race
from bot.store.codec import FORMAT, pack, unpack
from bot.store.database import Database
from bot.store.database.batcher import Batcher
from bot.store.derived import derived
from bot.store.errors import Conflict as Conflict
from bot.store.packed import WHOLE_EVERY, PackedLog, pack_entries
from bot.store.quota import require_room
from bot.store.schema import entries, races
from bot.store.writes import APPEND, CREATE, SAVE, UNDO, UPDATE, Writer
from engine.state import RaceState

RESULT_PAGE = -1
RACES_IN_A_BATCH = 100
# An edit is not recorded, so a crash leaves in doubt the board of any race played this shortly before it.
IN_PLAY_SECONDS = 30
_STORED = select(races.c.id, races.c.snapshot, races.c.board_message, races.c.board_page)
_BY_ID = _STORED.where(races.c.id.in_(bindparam("ids", expanding=True)))
_LIVE = select(races.c.id, races.c.channel_id, races.c.active_at).where(
    races.c.guild_id == bindparam("server"), races.c.live
)
_OF_RACE = entries.c.race_id == bindparam("race")
_LOG = select(entries.c.body, entries.c.undone).where(_OF_RACE).order_by(entries.c.number)
_EVERY_ENTRY = 2**31 - 1


def _latest_standing(among: ColumnElement[bool]) -> Executable:
    """The last so many entries that stand, each marked, and all the rows needed to unpack them."""
    wanted = and_(among, ~entries.c.undone)
    latest = select(entries.c.number).where(_OF_RACE, wanted).order_by(entries.c.number.desc())
    numbers = latest.limit(bindparam("most")).subquery()
    whole = (func.min(numbers.c.number) - 1) // WHOLE_EVERY * WHOLE_EVERY + 1
    return _LOG.add_columns(wanted).where(entries.c.number >= select(whole).scalar_subquery())


_STEPS, _TAIL = _latest_standing(entries.c.undoable), _latest_standing(true())


class Posted(NamedTuple):
    """The message that shows a page of a race."""

    message: int | None = None
    page: int | None = None


class LiveRace(NamedTuple):
    id: int
    channel_id: int
    active_at: float


class RaceStore:
    """`owned` picks out the servers whose timers and boards are this process's to look after."""

    def __init__(self, database: Database, owned: ColumnElement[bool] | None = None) -> None:
        self._database = database
        self._writer = Writer(database)
        self._rows: Batcher[int, Any] = Batcher(self._read_together)
        self.owned = true() if owned is None else owned

    async def create(self, race: Race, log: Sequence[Entry]) -> None:
        await require_room(self._database, race.guild_id)
        place = {"id": race.id, "guild_id": race.guild_id, "channel_id": race.channel_id}
        rows = entry_rows(race.id, log)
        created = place | race_row(race) | {"log_bytes": _size(rows)}
        await self._writer.write(race.id, {CREATE: [created], APPEND: rows, **derived(None, race)})

    async def save(
        self, before: Race, after: Race, log: Sequence[Entry], undo_from: int | None = None
    ) -> None:
        """One transaction, on condition that the stored race is still `before`."""
        assert after.game == (log[-1] if log else before).game, "the next entry's patch needs this one logged"
        rows = entry_rows(after.id, log, before.game)
        saved = race_row(after) | {"race": before.id, "seen": before.version, "added": _size(rows)}
        saved["next"] = saved.pop("version")
        undone = [] if undo_from is None else [{"race": after.id, "first": undo_from, "undone": True}]
        await self._writer.write(
            after.id, {SAVE: [saved], UNDO: undone, APPEND: rows, **derived(before, after)}
        )

    async def load(self, race_id: int) -> Race | None:
        row = await self._rows.ask(race_id)
        return unpack(Race, row.snapshot) if row else None

    async def _read_together(self, race_ids: list[int]) -> list[Any]:
        """After a restart every race is read at once, on its first click."""
        found = {row.id: row for row in await self._database.rows(_BY_ID, ids=race_ids)}
        return [found.get(race_id) for race_id in race_ids]

    async def live_in_guild(self, guild_id: int) -> list[LiveRace]:
        return [LiveRace(*row) for row in await self._database.rows(_LIVE, server=guild_id)]

    async def servers_with_live_races(self) -> list[int]:
        query = select(races.c.guild_id).where(races.c.live, self.owned).distinct()
        return [guild_id for (guild_id,) in await self._database.rows(query)]

    async def last_played(self) -> float:
        """When anyone last took part in a race that is live."""
        rows = await self._database.rows(select(func.max(races.c.active_at)).where(races.c.live, self.owned))
        return rows[0][0] or 0

    async def latest_in_channel(self, guild_id: int, channel_id: int) -> int | None:
        """The channel's live race, or failing that its last. Only the last can be reopened."""
        here = (races.c.guild_id == guild_id, races.c.channel_id == channel_id)
        rows = await self._database.rows(select(func.max(races.c.id)).where(*here))
        race_id: int | None = rows[0][0]
        return race_id

    async def superseded(self, race: Race) -> bool:
        """Whether another race has been opened in its channel since."""
        return await self.latest_in_channel(race.guild_id, race.channel_id) != race.id

    async def log(self, race_id: int) -> PackedLog:
        rows = await self._database.rows(_LOG, race=race_id)
        return PackedLog([(body, undone) for body, undone in rows])

    async def steps(self, race_id: int, most: int | None = None) -> PackedLog:
        """The entries that stand and could be undone, latest first."""
        return (await self._standing(race_id, most, _STEPS))[::-1]

    async def tail(self, race_id: int, most: int) -> PackedLog:
        """The last entries that stand, notes too, oldest first."""
        return await self._standing(race_id, most, _TAIL)

    async def _standing(self, race_id: int, most: int | None, query: Executable) -> PackedLog:
        rows = await self._database.rows(query, race=race_id, most=most or _EVERY_ENTRY)
        picked = [index for index, row in enumerate(rows) if row[2]]
        return PackedLog([(body, undone) for body, undone, _ in rows], picked[-most:] if most else picked)

    async def due(self, now: float) -> list[int]:
        query = select(races.c.id).where(races.c.wake_at <= now, self.owned).order_by(races.c.wake_at)
        return [row.id for row in await self._database.rows(query)]

    async def next_wake(self, after: float) -> float | None:
        query = select(races.c.wake_at).where(races.c.wake_at > after, self.owned)
        rows = await self._database.rows(query.order_by(races.c.wake_at).limit(1))
        return rows[0].wake_at if rows else None

    async def posted(self, race_id: int) -> Posted:
        row = await self._rows.ask(race_id)
        return Posted(row.board_message, row.board_page) if row else Posted()

    async def mark_posted(self, race_id: int, posted: Posted) -> None:
        row = {"race": race_id, "board_message": posted.message, "board_page": posted.page}
        await self._writer.write(race_id, {UPDATE: [row]})

    async def unannounced(self) -> list[int]:
        """Races whose page never reached its channel, and then those whose last edit may not have."""
        behind = races.c.board_page.is_distinct_from(races.c.page)
        live = (races.c.live, self.owned)
        last_played = select(func.max(races.c.active_at)).where(*live).correlate(None).scalar_subquery()
        in_play = and_(*live, races.c.active_at > last_played - IN_PLAY_SECONDS)
        query = select(races.c.id).where(behind | in_play, self.owned)
        return [row.id for row in await self._database.rows(query.order_by(behind.desc(), races.c.active_at))]


async def stored_races(connection: AsyncConnection, *among: ColumnElement[bool]) -> AsyncIterator[list[Race]]:
    """Every race that meets the conditions, a batch at a time."""
    query = first = _STORED.where(*among).order_by(races.c.id).limit(RACES_IN_A_BATCH)
    while rows := (await connection.execute(query)).all():
        yield [unpack(Race, row.snapshot) for row in rows]
        query = first.where(races.c.id > rows[-1].id)


def _size(rows: Sequence[dict[str, Any]]) -> int:
    return sum(len(row["body"]) for row in rows)


def race_row(race: Race) -> dict[str, Any]:
    return {
        "live": not race.over,
        "version": race.version,
        "page": RESULT_PAGE if race.over else race.page,
        "wake_at": race.wake_at,
        "active_at": race.active_at,
        "format": FORMAT,
        "snapshot": pack(race),
    }


def entry_rows(race_id: int, log: Sequence[Entry], before: RaceState | None = None) -> list[dict[str, Any]]:
    """`before` is the game as it stood before these entries."""
    return [
        {
            "race_id": race_id,
            "number": entry.number,
            "undoable": entry.kind != "note",
            "undone": entry.undone,
            "format": FORMAT,
            "body": body,
        }
        for entry, body in zip(log, pack_entries(log, before), strict=True)
    ]
