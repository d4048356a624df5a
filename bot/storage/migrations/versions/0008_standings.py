"""Exclusions, and what boards, profiles and reports read."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    _exclusions()
    _boards()
    _profiles()


def _exclusions() -> None:
    server = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    op.create_table(
        "exclusions",
        sa.Column("guild_id", sa.BigInteger, server, primary_key=True, autoincrement=False),
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("told", sa.Boolean, nullable=False),
        sa.Index("exclusions_by_user", "user_id", "guild_id"),
    )


def _boards() -> None:
    pass


def _profiles() -> None:
    pass
