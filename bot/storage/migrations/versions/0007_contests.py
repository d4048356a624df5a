"""Scores for skill, the morning post, and contests."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _daily_skill()
    _morning_posts()
    _contests()


def _daily_skill() -> None:
    late = sa.Column("late", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("daily_entries", late)
    op.execute(
        "UPDATE daily_entries SET late = true WHERE EXISTS (SELECT 1 FROM daily_attempts AS a "
        "WHERE a.user_id = daily_entries.user_id AND a.day = daily_entries.day AND a.late)"
    )
    op.drop_column("daily_attempts", "late")
    op.drop_column("daily_deals", "hard_score")
    op.add_column("daily_attempts", sa.Column("skill", sa.Integer))
    op.add_column("daily_attempts", sa.Column("begun_at", sa.Double))
    op.add_column("daily_attempts", sa.Column("day_ends_at", sa.Double))


def _morning_posts() -> None:
    server = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    op.create_table(
        "morning_posts",
        sa.Column("guild_id", sa.BigInteger, server, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("day", sa.Integer, nullable=False),
        sa.Column("claimed_at", sa.Double),
    )


def _contests() -> None:
    op.create_table(
        "contests",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "guild_id",
            sa.BigInteger,
            sa.ForeignKey("servers.guild_id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("series", sa.Text, nullable=False),
        sa.Column("plan", sa.Text, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.Column("host_id", sa.BigInteger),
        sa.Column("guest_id", sa.BigInteger),
        sa.Column("winner_id", sa.BigInteger),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("shown", sa.Integer),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("told", sa.Integer, nullable=False),
        sa.Column("settled", sa.Boolean, nullable=False),
        sa.Column("spent", sa.Text, nullable=False),
        sa.Index("contests_by_winner", "guild_id", "winner_id"),
        sa.Index("contests_by_host", "host_id", "stage"),
        sa.Index("contests_by_series", "series", "ends_at"),
    )
    op.create_table(
        "contest_attempts",
        sa.Column(
            "contest_id",
            sa.Text,
            sa.ForeignKey("contests.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("deal", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("match_id", sa.Text),
        sa.Column("skill", sa.Integer),
        sa.Column("cards", sa.Integer),
        sa.Column("ended_at", sa.Double),
        sa.Index("contest_attempts_by_match", "match_id"),
        sa.Index("contest_attempts_by_user", "user_id", "ended_at"),
    )
