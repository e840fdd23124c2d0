"""Which races belong to a process that runs only some of Discord's shards."""

from collections.abc import Collection

from sqlalchemy import ColumnElement

from bot.store.schema import races

ID_TIMESTAMP_UNIT = 1 << 22


def on_shards(shard_ids: Collection[int], shard_count: int) -> ColumnElement[bool]:
    """Discord's own rule: a server is on shard (id >> 22) % count."""
    return (races.c.guild_id // ID_TIMESTAMP_UNIT % shard_count).in_(shard_ids)
