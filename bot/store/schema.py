"""The tables. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()


def _id(name: str, *, key: bool = False) -> Column[int]:
    return Column(name, BigInteger, primary_key=key, nullable=False, autoincrement=False)


races = Table(
    "races",
    metadata,
    _id("id", key=True),
    _id("guild_id"),
    _id("channel_id"),
    Column("live", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("page", Integer, nullable=False),
    Column("wake_at", Double),
    Column("active_at", Double, nullable=False),
    Column("board_message", BigInteger),
    Column("board_page", Integer),
    Column("format", Integer, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Column("log_bytes", BigInteger, nullable=False, server_default="0"),
    Index("races_by_channel", "guild_id", "channel_id", "id"),
    Index(
        "one_live_race_a_channel",
        "guild_id",
        "channel_id",
        unique=True,
        sqlite_where=text("live = 1"),
        postgresql_where=text("live"),
    ),
    Index(
        "races_by_wake",
        "wake_at",
        sqlite_where=text("wake_at IS NOT NULL"),
        postgresql_where=text("wake_at IS NOT NULL"),
    ),
)

entries = Table(
    "entries",
    metadata,
    _id("race_id", key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("undoable", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("format", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# The next three are derived from a race's snapshot, and rewritten in the transaction that changes it.
people = Table(
    "people", metadata, _id("race_id", key=True), _id("user_id", key=True), Index("people_by_user", "user_id")
)

results = Table(
    "results",
    metadata,
    _id("race_id", key=True),
    Column("entrant", Text, primary_key=True),
    _id("user_id", key=True),
    _id("guild_id"),
    Column("rules", Text, nullable=False),
    Column("course", Text, nullable=False),  # its key
    Column("name", Text, nullable=False),
    Column("entrants", Integer, nullable=False),
    Column("place", Integer),
    Column("rounds", Integer),  # null unless they finished, and could set a record
    # Each holds every column that its half of the standings reads.
    Index("results_by_member", "guild_id", "user_id", "rules", "entrants", "place"),
    Index("results_by_course", "guild_id", "rules", "course", "rounds", "race_id"),
)

stakes = Table(
    "stakes",
    metadata,
    _id("race_id", key=True),
    _id("user_id", key=True),
    _id("guild_id"),
    Column("net", BigInteger, nullable=False),  # what their bets on this race returned, less what they staked
    Index("stakes_by_member", "guild_id", "user_id"),
)

characters = Table(
    "characters",
    metadata,
    _id("id", key=True),
    _id("user_id"),
    Column("system", Text, nullable=False),
    Column("used_at", Double, nullable=False),
    Column("upload", BigInteger),  # the import that it came in, until that is confirmed
    Column("review", LargeBinary),  # and what its preview says of it
    Column("format", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("characters_by_user", "user_id"),
    Index("characters_by_upload", "upload"),
)

courses = Table(
    "courses",
    metadata,
    _id("guild_id", key=True),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    _id("user_id"),
    Column("rules", Text, nullable=False),
    Column("format", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("private", Boolean, nullable=False, server_default=false()),  # only its saver knows of it
)

cups = Table(
    "cups",
    metadata,
    _id("id", key=True),
    _id("guild_id"),
    _id("channel_id"),
    Column("live", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("wake_at", Double),
    Column("format", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("cups_by_server", "guild_id"),
    Index("cups_by_wake", "wake_at"),
)

# Derived from a cup's body, and rewritten in the transaction that changes it.
cup_people = Table(
    "cup_people",
    metadata,
    _id("cup_id", key=True),
    _id("user_id", key=True),
    _id("guild_id"),
    Column("won", Boolean, nullable=False),
    Index("cup_people_by_user", "user_id"),
    Index("cup_people_by_server", "guild_id", "won"),
)

removals = Table(
    "removals", metadata, _id("guild_id", key=True), Column("noticed_at", Double, nullable=False)
)

key_values = Table(
    "key_values", metadata, Column("key", Text, primary_key=True), Column("value", Text, nullable=False)
)
