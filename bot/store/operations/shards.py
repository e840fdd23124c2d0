"""Which rows belong to a process that runs only some of Discord's shards."""

from collections.abc import Collection

from sqlalchemy import BigInteger, ColumnElement, column

ID_TIMESTAMP_UNIT = 1 << 22


def on_shards(shard_ids: Collection[int], shard_count: int) -> ColumnElement[bool]:
    """Discord's own rule, for any table with a `guild_id`: a server is on shard (id >> 22) % count."""
    return (column("guild_id", BigInteger) // ID_TIMESTAMP_UNIT % shard_count).in_(shard_ids)
