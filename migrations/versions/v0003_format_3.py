"""Rewrites foot races, chases and saved courses in format 3."""

import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from migrations import format3
from migrations.format3 import Json, courses

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _rewrite_courses()  # first, as it reads the races in format 2
    for race_id, race in _races("SELECT id FROM races"):
        if race["game"]["rules"] in format3.CHANGED_GAMES:
            _run(
                "UPDATE races SET snapshot = :new WHERE id = :id", id=race_id, new=_packed(format3.race(race))
            )
            _rewrite_log(race_id)
    for table in ("races", "entries", "courses", "characters"):
        _run(f"UPDATE {table} SET format = 3")


def _rewrite_log(race_id: int) -> None:
    rows = [{"id": race_id, "n": each["number"], "new": _packed(each)} for each in format3.log(_log(race_id))]
    if rows:
        op.get_bind().execute(
            sa.text("UPDATE entries SET body = :new WHERE race_id = :id AND number = :n"), rows
        )
    _run(
        "UPDATE races SET log_bytes = :size WHERE id = :id", id=race_id, size=sum(len(r["new"]) for r in rows)
    )


def _rewrite_courses() -> None:
    for guild in _run("SELECT DISTINCT guild_id FROM courses").scalars().all():
        left_behind = [
            character
            for race_id, race in _races("SELECT id FROM races WHERE guild_id = :guild", guild=guild)
            for character in courses.left_behind(race, list(_log(race_id)))
        ]
        for key, body in _run("SELECT key, body FROM courses WHERE guild_id = :guild", guild=guild).all():
            new = _packed(format3.state(courses.course(_unpacked(body), left_behind)))
            _run(
                "UPDATE courses SET body = :new WHERE guild_id = :guild AND key = :key",
                guild=guild,
                key=key,
                new=new,
            )


def _races(query: str, **values: Any) -> Iterator[tuple[int, Json]]:
    """The races whose ids a query gives, read one at a time."""
    for race_id in _run(query, **values).scalars().all():
        yield race_id, _unpacked(_run("SELECT snapshot FROM races WHERE id = :id", id=race_id).scalar_one())


def _log(race_id: int) -> Iterator[Json]:
    bodies = _run("SELECT body FROM entries WHERE race_id = :id ORDER BY number", id=race_id).scalars().all()
    return map(_unpacked, bodies)


def _run(statement: str, **values: Any) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)


def _packed(value: Json) -> bytes:
    return zlib.compress(msgspec.json.encode(value), 1)


def _unpacked(body: bytes) -> Json:
    return msgspec.json.decode(zlib.decompress(body), type=Json)
