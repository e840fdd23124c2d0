"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _id(name: str, *, key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=key, nullable=False, autoincrement=False)


def _packed(name: str) -> tuple[sa.Column[int], sa.Column[bytes]]:
    return sa.Column("format", sa.Integer, nullable=False), sa.Column(name, sa.LargeBinary, nullable=False)


def _text(name: str, *, key: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text, primary_key=key, nullable=False)


def upgrade() -> None:
    op.create_table(
        "races",
        _id("id", key=True),
        _id("guild_id"),
        _id("channel_id"),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("page", sa.Integer, nullable=False),
        sa.Column("wake_at", sa.Double),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("board_message", sa.BigInteger),
        sa.Column("board_page", sa.Integer),
        *_packed("snapshot"),
    )
    op.create_index("races_by_channel", "races", ["guild_id", "channel_id", "id"])
    op.create_index(
        "one_live_race_a_channel",
        "races",
        ["guild_id", "channel_id"],
        unique=True,
        sqlite_where=sa.text("live = 1"),
        postgresql_where=sa.text("live"),
    )
    waking = sa.text("wake_at IS NOT NULL")
    op.create_index("races_by_wake", "races", ["wake_at"], sqlite_where=waking, postgresql_where=waking)

    op.create_table(
        "entries",
        _id("race_id", key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        *_packed("body"),
    )

    op.create_table("people", _id("race_id", key=True), _id("user_id", key=True))
    op.create_index("people_by_user", "people", ["user_id"])

    op.create_table(
        "results",
        _id("race_id", key=True),
        _text("entrant", key=True),
        _id("user_id", key=True),
        _id("guild_id"),
        *map(_text, ("rules", "course", "name")),
        sa.Column("entrants", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer),
        sa.Column("rounds", sa.Integer),
    )
    op.create_index("results_by_member", "results", ["guild_id", "user_id", "rules", "entrants", "place"])
    op.create_index("results_by_course", "results", ["guild_id", "rules", "course", "rounds", "race_id"])

    op.create_table("stakes", _id("race_id", key=True), _id("user_id", key=True), _id("guild_id"), _id("net"))
    op.create_index("stakes_by_member", "stakes", ["guild_id", "user_id"])

    op.create_table(
        "characters",
        _id("id", key=True),
        _id("user_id"),
        _text("rules"),
        sa.Column("used_at", sa.Double, nullable=False),
        sa.Column("upload", sa.BigInteger),
        sa.Column("review", sa.LargeBinary),
        *_packed("body"),
    )
    op.create_index("characters_by_user", "characters", ["user_id"])
    op.create_index("characters_by_upload", "characters", ["upload"])

    op.create_table(
        "courses",
        _id("guild_id", key=True),
        _text("key", key=True),
        _text("name"),
        _id("user_id"),
        _text("rules"),
        *_packed("body"),
    )
    op.create_table("marks", _text("key", key=True), _text("value"))
