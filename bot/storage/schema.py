"""The tables as the newest migration leaves them. Times are seconds since 1970, in UTC."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData()


def _server(primary_key: bool = True) -> Column[int]:
    owner = ForeignKey("servers.guild_id", ondelete="CASCADE")
    return Column("guild_id", owner, primary_key=primary_key, nullable=False)


def _key(name: str, kind: type[Integer] = BigInteger) -> Column[int]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _tournament() -> Column[str]:
    owner = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament_id", owner, primary_key=True)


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
    Column("guild_id", ForeignKey("servers.guild_id", ondelete="CASCADE")),  # Its place, if any.
    Column("channel_id", BigInteger),  # Of its public table, if any.
    Column("live", Boolean, nullable=False),
    Column("format", Integer, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("snapshot", Text),  # Null once the match is closed with no result, or pruned.
    Column("saved_at", Double, nullable=False),
    Column("run_id", Text, nullable=False),
    Column("downtime", Double, nullable=False),  # Since the snapshot was saved.
    # The member who plays it alone, while it is live. With 0, it holds its channel.
    Column("solo_id", BigInteger, nullable=False, server_default="0"),
    Column("rests_until", Double),  # While it is out of memory. It is closed then.
    Index(
        "one_live_match_a_channel",
        "channel_id",
        "solo_id",
        unique=True,
        sqlite_where=text("live = 1"),  # As queries spell it, or SQLite would not use the index.
        postgresql_where=text("live"),
    ),
    Index(
        "resting_matches",
        "rests_until",
        sqlite_where=text("rests_until IS NOT NULL"),
        postgresql_where=text("rests_until IS NOT NULL"),
    ),
    # It holds all that a start asks of a live match, so one that is not awake is never read.
    Index(
        "live_matches",
        "rests_until",
        "channel_id",
        "format",
        "rules_version",
        sqlite_where=text("live = 1"),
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
    Column("variant", Text),  # The code of the saved variant that was played.
    # These three are null if the match was pruned before they were kept.
    Column("rounds", Integer),
    Column("cards", Integer),  # Held at the end.
    Column("resigned", Boolean),
    UniqueConstraint("match_id", "seat", name="one_result_a_seat"),
    Index("results_by_time", "guild_id", "ended_at"),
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
        "rating_after",
        "variant",
        "level",
    ),
)

members = Table(
    "members",
    metadata,
    _server(),
    _key("user_id"),
    Column("name", Text, nullable=False),
    Column("mu", Double),
    Column("sigma", Double),
    Index("members_by_user", "user_id"),
)

# What a member's results add up to, so far. It can always be worked out again from them.
careers = Table(
    "careers", metadata, _server(), _key("user_id"), Column("totals", Text, nullable=False)
)

# Members who are kept off a server's boards. See `exclusions.py`.
exclusions = Table(
    "exclusions",
    metadata,
    _server(),
    Column("token", Text, primary_key=True),  # A keyed hash of their id.
    Column("user_id", BigInteger),  # Null from when they are forgotten until they play again.
    Column("told", Boolean, nullable=False),
    Index("exclusions_by_user", "user_id", "guild_id"),
)

# A member's figures on one board: a copy that `bot/storage/totals.py` keeps.
totals = Table(
    "totals",
    metadata,
    _key("guild_id"),
    _key("user_id"),
    Column("scope", Text, primary_key=True),
    Column("since", Double, primary_key=True),
    Column("until", Double, primary_key=True),
    *(Column(name, Integer) for name in ("played", "win", "loss", "draw", "wars", "pot")),
    Column("streak", Integer),  # The longest run of wins.
    Column("run", Integer),  # The current one.
    Column("points", Integer),  # Of rating gained, or of the daily deal's skill.
    Column("cards", Integer),
    Index("totals_by_wins", "guild_id", "scope", "since", "until", "win", "user_id"),
    ForeignKeyConstraint(
        ["guild_id", "user_id"], ["members.guild_id", "members.user_id"], ondelete="CASCADE"
    ),
)

variants = Table(
    "variants",
    metadata,
    _server(),
    Column("key", Text, primary_key=True),  # Its name, folded.
    Column("definition", Text, nullable=False),
)

# A day is counted from 1970. Its deal, and a user's one attempt at it, belong to no server.
daily_deals = Table(
    "daily_deals",
    metadata,
    _key("day", Integer),
    Column("seed", Text, nullable=False),
)

daily_attempts = Table(
    "daily_attempts",
    metadata,
    _key("user_id"),
    _key("day", Integer),
    Column("score", Integer),  # Its cards. Null until it is finished.
    Column("match_id", Text),  # Null once its match has been pruned.
    Column("skill", Integer),  # Null if it is unranked, or from before skill was scored.
    Column("begun_at", Double),  # This and the next are null if it is from before skill.
    Column("day_ends_at", Double),  # In the place where it was begun.
    Index("daily_attempts_by_match", "match_id"),
)

# The servers in which an attempt has been opened, and so is on the board.
daily_entries = Table(
    "daily_entries",
    metadata,
    _server(),
    _key("day", Integer),
    _key("user_id"),
    Column("shared", Boolean, nullable=False),
    Column("late", Boolean, nullable=False, server_default=false()),  # Finished after its day here.
    Index("daily_entries_by_user", "user_id", "guild_id"),
)

# What is left of a forgotten user's attempt until its day is over, so that they get no second one.
daily_spent = Table(
    "daily_spent", metadata, _key("day", Integer), Column("token", Text, primary_key=True)
)

# Its columns are told in `cogs/contests/contest.py`.
contests = Table(
    "contests",
    metadata,
    Column("id", Text, primary_key=True),
    _server(primary_key=False),
    Column("series", Text, nullable=False),
    Column("plan", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("ends_at", Double, nullable=False),
    Column("host_id", BigInteger),
    Column("guest_id", BigInteger),
    Column("winner_id", BigInteger),
    Column("seq", Integer, nullable=False),
    Column("shown", Integer),
    Column("message_id", BigInteger),
    Column("told", Integer, nullable=False),
    Column("settled", Boolean, nullable=False),
    Column("spent", Text, nullable=False),  # Tokens of forgotten players, while it is open.
    Index("contests_by_winner", "guild_id", "winner_id"),
    Index("contests_by_host", "host_id", "stage"),
    Index("contests_by_series", "series", "ends_at"),
)

contest_attempts = Table(
    "contest_attempts",
    metadata,
    Column("contest_id", ForeignKey("contests.id", ondelete="CASCADE"), primary_key=True),
    _key("user_id"),
    _key("deal", Integer),
    Column("name", Text, nullable=False),
    Column("match_id", Text),  # Null once its match has been pruned.
    Column("skill", Integer),  # Null if it is unranked.
    Column("cards", Integer),  # Null unless it was finished in time.
    Column("ended_at", Double),
    Index("contest_attempts_by_match", "match_id"),
    Index("contest_attempts_by_user", "user_id", "ended_at"),
)

# A row lasts until the tournament's end has been told. Its snapshot knows entrants by number.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    _server(primary_key=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("host_id", BigInteger),
    Column("seq", Integer, nullable=False),
    Column("snapshot", Text, nullable=False),
    UniqueConstraint("channel_id", name="one_tournament_a_channel"),
)

entrants = Table(
    "entrants",
    metadata,
    _tournament(),
    _key("user_id"),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
)

# How each of a tournament's matches ended. It is committed with the match's last change.
verdicts = Table(
    "verdicts",
    metadata,
    _tournament(),
    Column("match_id", Text, primary_key=True),
    Column("how", Text, nullable=False),
    Column("seat", Integer, nullable=False),
)

titles = Table(
    "titles",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    _server(primary_key=False),
    Column("user_id", BigInteger, nullable=False),
    Column("mode", Text, nullable=False),
    Column("variant", Text),
    Column("won_at", Double, nullable=False),
    Index("titles_by_member", "guild_id", "user_id"),
)

# A row for each match that holds a feat, so that voiding one leaves what the others earned.
badges = Table(
    "badges",
    metadata,
    _server(),
    _key("user_id"),
    Column("feat", Text, primary_key=True),  # A badge, or a step towards one.
    Column("match_id", Text, primary_key=True),  # No foreign key: a daily deal's match is deleted.
    Column("day", Integer, nullable=False),
    Column("is_new", Boolean, nullable=False),  # So that match's summary shows it.
    Column("begun_at", Double),  # This and the next are as in `daily_attempts`, for a run of days.
    Column("day_ends_at", Double),
    Index("badges_by_user", "user_id"),
    Index("badges_by_match", "match_id"),
    Index("badges_by_day", "guild_id", "user_id", "feat", "day"),
)

seasons = Table(
    "seasons",
    metadata,
    _server(),
    Column("channel_id", BigInteger, nullable=False),
    Column("role_id", BigInteger),
    Column("month", Integer, nullable=False),  # The first that is still to be announced.
    Column("claimed_at", Double),  # When a process began to announce it.
)

morning_posts = Table(
    "morning_posts",
    metadata,
    _server(),
    Column("channel_id", BigInteger, nullable=False),
    Column("day", Integer, nullable=False),  # The first whose podium is still to be posted.
    Column("claimed_at", Double),  # When a process began to post it.
)

# Who has been given which champion's role, so that it can be taken back.
champions = Table("champions", metadata, _server(), _key("user_id"), _key("role_id"))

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
