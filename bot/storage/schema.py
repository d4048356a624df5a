"""The tables as the newest migration leaves them. Times are seconds since 1970, in UTC."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData()

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text),
    Column("left_at", Double),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", ForeignKey("servers.guild_id", ondelete="CASCADE"), nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("live", Boolean, nullable=False),
    Column("format", Integer, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("snapshot", Text),  # Null once the match is closed with no result, or pruned.
    Column("saved_at", Double, nullable=False),
    Column("run_id", Text, nullable=False),
    Column("downtime", Double, nullable=False),  # Since the snapshot was saved.
    Index(
        "one_live_match_a_channel",
        "channel_id",
        unique=True,
        sqlite_where=text("live = 1"),  # As queries spell it, or SQLite would not use the index.
        postgresql_where=text("live"),
    ),
    Index("matches_by_channel", "guild_id", "channel_id"),
)

# One row for every change to a match. The key is what refuses a second process's write.
moves = Table(
    "moves",
    metadata,
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("cause", Text, nullable=False),
    Column("lines", Text, nullable=False),
    sqlite_with_rowid=False,
)

results = Table(
    "results",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("match_id", ForeignKey("matches.id", ondelete="CASCADE"), nullable=False),
    Column("seat", Integer, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger),  # Null for the computer. See `results.FORGOTTEN`.
    Column("mode", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("place", Integer, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("wars_won", Integer, nullable=False),
    Column("biggest_pot", Integer, nullable=False),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Column("level", Text),  # Of the match's computers. Null reads as normal.
    UniqueConstraint("match_id", "seat", name="one_result_a_seat"),
    # It holds all that a leaderboard reads, which saves a jump into the table for each row.
    Index(
        "results_by_member",
        "guild_id",
        "user_id",
        "id",
        "ranked",
        "mode",
        "ended_at",
        "outcome",
        "wars_won",
        "biggest_pot",
    ),
)

members = Table(
    "members",
    metadata,
    Column("guild_id", ForeignKey("servers.guild_id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Index("members_by_user", "user_id"),
)

# When each bot process was last known to be running, which is how downtime is measured.
runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("alive_at", Double, nullable=False),
)

notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
