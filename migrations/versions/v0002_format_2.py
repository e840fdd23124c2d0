"""Rewrites every stored value in format 2. The derived rows are worked out afresh afterwards."""

import zlib
from collections.abc import Callable
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from migrations import format2
from migrations.format2 import Json, characters

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("courses", sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("races", sa.Column("log_bytes", sa.BigInteger, nullable=False, server_default="0"))
    op.rename_table("marks", "key_values")
    op.create_table(
        "removals",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("noticed_at", sa.Double, nullable=False),
    )
    _rewrite("races", ["id"], lambda row: {"snapshot": _stepped(format2.race, row.snapshot)})
    _rewrite("entries", ["race_id", "number"], lambda row: {"body": _stepped(format2.entry, row.body)})
    _rewrite("courses", ["guild_id", "key"], lambda row: {"body": _stepped(format2.course, row.body)})
    _rewrite("characters", ["id"], _character)
    op.alter_column("characters", "rules", new_column_name="system")
    op.execute(
        "UPDATE races SET log_bytes = "
        "(SELECT coalesce(sum(length(body)), 0) FROM entries WHERE race_id = races.id)"
    )


def _character(row: Any) -> dict[str, Any]:
    return {
        "rules": characters.system(row.rules),
        "body": _stepped(characters.character, row.body),
        "review": row.review and _stepped(characters.review, row.review),
    }


def _rewrite(name: str, key: list[str], columns_of: Callable[[Any], dict[str, Any]]) -> None:
    """Goes through a table in order of its key, holding one batch of rows at a time."""
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    keys = [table.c[each] for each in key]
    update = table.update().where(*(each == sa.bindparam(f"old_{each.name}") for each in keys))
    query = first = table.select().order_by(*keys).limit(format2.ROWS_IN_A_BATCH)
    while rows := connection.execute(query).all():
        found = [{f"old_{each}": getattr(row, each) for each in key} for row in rows]
        new = [at | columns_of(row) | {"format": 2} for at, row in zip(found, rows, strict=True)]
        connection.execute(update, new)
        last = (sa.literal(value, each.type) for each, value in zip(keys, found[-1].values(), strict=True))
        query = first.where(sa.tuple_(*keys) > sa.tuple_(*last))


def _stepped(step: Callable[[Json], Json], body: bytes) -> bytes:
    return zlib.compress(msgspec.json.encode(step(_unpacked(body))), 1)


def _unpacked(body: bytes) -> Json:
    return msgspec.json.decode(zlib.decompress(body), type=Json)
