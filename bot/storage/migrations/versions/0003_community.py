"""The daily deal, tournaments, seasons and saved variants."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_READ_BY_BOARDS = ["ranked", "mode", "ended_at", "outcome", "wars_won", "biggest_pot"]


def _server(primary_key: bool) -> sa.Column[int]:
    owner = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    return sa.Column("guild_id", sa.BigInteger, owner, primary_key=primary_key, nullable=False)


def _key(name: str, kind: type[sa.Integer]) -> sa.Column[int]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _tournament() -> sa.Column[str]:
    owner = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", sa.Text, owner, primary_key=True)


def upgrade() -> None:
    op.add_column("results", sa.Column("variant", sa.Text))
    op.drop_index("results_by_member", "results")
    op.create_index(
        "results_by_member",
        "results",
        ["guild_id", "user_id", "id", *_READ_BY_BOARDS, "rating_after", "variant", "level"],
    )
    op.create_table(
        "variants",
        _server(primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("definition", sa.Text, nullable=False),
    )
    op.create_table(
        "daily_deals",
        _key("day", sa.Integer),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("hard_score", sa.Integer),
    )
    op.create_table(
        "daily_attempts",
        _key("user_id", sa.BigInteger),
        _key("day", sa.Integer),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("snapshot", sa.Text),
        sa.Column("lines", sa.Text),
        sa.Column("score", sa.Integer),
        sa.Column("late", sa.Boolean, nullable=False),
    )
    op.create_table(
        "daily_entries",
        _server(primary_key=True),
        _key("day", sa.Integer),
        _key("user_id", sa.BigInteger),
        sa.Column("shared", sa.Boolean, nullable=False),
        sa.Index("daily_entries_by_user", "user_id", "guild_id"),
    )
    op.create_table(
        "daily_spent", _key("day", sa.Integer), sa.Column("token", sa.Text, primary_key=True)
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text, primary_key=True),
        _server(primary_key=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("host_id", sa.BigInteger),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("snapshot", sa.Text, nullable=False),
        sa.UniqueConstraint("channel_id", name="one_tournament_a_channel"),
    )
    op.create_table(
        "entrants",
        _tournament(),
        _key("user_id", sa.BigInteger),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "verdicts",
        _tournament(),
        sa.Column("match_id", sa.Text, primary_key=True),
        sa.Column("how", sa.Text, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
    )
    op.create_table(
        "titles",
        sa.Column("tournament_id", sa.Text, primary_key=True),
        _server(primary_key=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("mode", sa.Text, nullable=False),
        sa.Column("variant", sa.Text),
        sa.Column("won_at", sa.Double, nullable=False),
        sa.Index("titles_by_member", "guild_id", "user_id"),
    )
    op.create_table(
        "seasons",
        _server(primary_key=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("role_id", sa.BigInteger),
        sa.Column("month", sa.Integer, nullable=False),
        sa.Column("claimed_at", sa.Double),
    )
    op.create_table(
        "champions",
        _server(primary_key=True),
        _key("user_id", sa.BigInteger),
        _key("role_id", sa.BigInteger),
    )
